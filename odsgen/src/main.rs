//! The `odsgen` command.

fn main() -> std::process::ExitCode {
    odsgen::cli::main()
}
