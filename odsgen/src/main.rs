//! The `odsgen` command.

/// A run makes millions of small values in milliseconds. This allocator is quicker at that, and takes huge pages.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    odsgen::cli::main()
}
