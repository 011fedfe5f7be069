//! Reads, verifies, transforms and prints MLIR, with the shipped dialects.

fn main() -> std::process::ExitCode {
    odsgen_opt::main_with_passes(odsgen_dialects::register, odsgen_dialects::PASSES)
}
