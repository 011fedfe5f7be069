//! Reads, verifies, transforms and prints MLIR, with the bindings and the shipped dialects.

fn main() -> std::process::ExitCode {
    odsgen_opt::main(|ctx| {
        odsgen_dialects::register(ctx);
        odsgen_bindings::register(ctx);
    })
}
