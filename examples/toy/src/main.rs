//! An `mlir-opt` for the toy dialect: `cargo run -p toy -- examples/toy/square.mlir --toy-lower`.

fn main() -> std::process::ExitCode {
    let register = |ctx: &mut _| {
        toy::register(ctx);
        odsgen_dialects::arith::register(ctx);
        odsgen_dialects::func::register(ctx);
    };
    odsgen_opt::main_with_passes(register, &[toy::LOWER])
}
