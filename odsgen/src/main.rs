//! The `odsgen` command.

/// A run makes millions of small values in milliseconds. This allocator is quicker at that, and takes huge pages.
#[cfg(all(feature = "mimalloc", target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    odsgen::cli::main()
}
