//! An `mlir-opt` for the toy dialect. From the project's root:
//! `cargo run -p toy -- examples/toy/tests/lit/power.mlir --inline --toy-infer-shapes --toy-lower`

fn main() -> std::process::ExitCode {
    let register = |ctx: &mut _| {
        toy::register(ctx);
        odsgen_dialects::register(ctx);
    };
    odsgen_opt::main_with_passes(register, toy::PASSES)
}
