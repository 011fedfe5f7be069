//! Reads, verifies, transforms and prints MLIR, with the bindings and the shipped dialects.

fn register(ctx: &mut odsgen_ir::Context) {
    odsgen_dialects::register(ctx);
    odsgen_bindings::register(ctx);
}

fn main() -> std::process::ExitCode {
    odsgen_opt::main_with_passes(register, odsgen_dialects::PASSES)
}
