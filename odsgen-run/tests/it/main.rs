//! Programs, run from Rust and by the command.

mod arithmetic;
mod calling;
mod command_line;
mod control;
mod faults;
mod manual;
mod memory;
mod printing;
mod structured;

use odsgen_ir::{Context, Result, Source};
use odsgen_run::{Compiler, Program};

fn compile_with<'h>(compiler: Compiler<'h>, text: &str) -> Result<Program<'h>> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    ctx.allow_unregistered(true);
    let module = Source::new("in", text).parse(ctx).unwrap_or_else(|error| panic!("{error}\n{text}"));
    compiler.compile(ctx, module)
}

fn compile(text: &str) -> Program<'static> {
    compile_with(Compiler::new(), text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
