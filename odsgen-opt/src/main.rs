//! Reads, verifies and prints MLIR, with the shipped dialects.

fn main() -> std::process::ExitCode {
    odsgen_opt::main(odsgen_dialects::register)
}
