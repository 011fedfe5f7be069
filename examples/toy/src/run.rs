//! Runs a toy program as native code. From the project's root:
//! `cargo run -p toy --bin toy-run examples/toy/tests/lit/power.mlir`

use std::process::ExitCode;
use std::{env, fs};

use odsgen_dialects::func::FuncOp;
use odsgen_ir::Source;
use odsgen_ir::prelude::*;
use odsgen_passes::general::Inline;
use odsgen_run::Program;
use toy::{InferShapes, Lower};

fn run(source: Source) -> Result<()> {
    let ctx = &mut Context::new();
    toy::register(ctx);
    odsgen_dialects::register(ctx);
    let module = source.parse(ctx)?;
    Inline::default().run(*module, ctx)?;
    for function in Vec::from_iter(module.walk(ctx).filter(|op| op.is::<FuncOp>(ctx))) {
        InferShapes::default().run(function, ctx)?;
    }
    Lower::default().run(*module, ctx)?;
    Program::compile(ctx, module)?.call("main", ())
}

fn main() -> ExitCode {
    let Some(path) = env::args().nth(1) else {
        eprintln!("usage: toy-run FILE");
        return ExitCode::from(2);
    };
    match fs::read_to_string(&path) {
        Ok(text) => match run(Source::new(&path, &text)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => eprint!("{}", error.render(Source::new(&path, &text))),
        },
        Err(error) => eprintln!("error: cannot read `{path}`: {error}"),
    }
    ExitCode::FAILURE
}
