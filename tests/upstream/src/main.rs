//! An opt tool that knows all of MLIR's own dialects.

fn main() -> std::process::ExitCode {
    odsgen_opt::main(upstream_opt::register)
}
