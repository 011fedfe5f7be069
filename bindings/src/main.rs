//! Reads, verifies, transforms and prints MLIR, with the bindings and the shipped dialects.

fn register(ctx: &mut odsgen_ir::Context) {
    odsgen_dialects::register(ctx);
    odsgen_bindings::register(ctx);
}

fn main() -> std::process::ExitCode {
    odsgen_opt::Tool::new(register)
        .passes(odsgen_dialects::PASSES)
        .absent_dialects(odsgen_bindings::ABSENT)
        .main()
}
