//! Runs a function of an MLIR file.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use odsgen_ir::{Context, ModuleOp, Result, Source, bytecode};
use odsgen_run::Compiler;

fn command() -> Command {
    Command::new("odsgen-run")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles an MLIR module to native code and runs it")
        .arg(
            arg!([FILE] "The module, as text or bytecode; standard input if it is `-` or left out")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            arg!(-e --"entry-point" <NAME> "The function to run, which takes and gives nothing")
                .default_value("main"),
        )
        .arg(arg!(--"no-bounds-checks" "Trust indices and views to stay in bounds"))
}

fn main() -> ExitCode {
    let args = command().get_matches();
    let path = args.get_one::<PathBuf>("FILE").filter(|path| path.as_os_str() != "-");
    let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
    let from_stdin = || {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    };
    let mut text = String::new();
    let outcome = path.map_or_else(from_stdin, std::fs::read).map(|bytes| {
        run(&args, |ctx| {
            if bytecode::is_bytecode(&bytes) {
                return bytecode::read_unverified(ctx, &name, bytes);
            }
            text = odsgen_ir::decode(bytes);
            Source::new(&name, &text).parse_unverified(ctx)
        })
    });
    let report = match outcome {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => error.render(Source::new(&name, &text)),
        Err(error) => format!("error: cannot read `{name}`: {error}\n"),
    };
    _ = io::stderr().write_all(report.as_bytes());
    ExitCode::FAILURE
}

fn run(args: &ArgMatches, read: impl FnOnce(&mut Context) -> Result<ModuleOp>) -> Result<()> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    // So that an op which was not lowered gets the compiler's advice.
    ctx.allow_unregistered(true);
    let module = read(ctx).map_err(|error| odsgen_run::explain_read_error(ctx, error))?;
    let mut compiler = Compiler::new();
    if args.get_flag("no-bounds-checks") {
        #[allow(unsafe_code, reason = "the user vouches for the program")]
        let unchecked = unsafe { compiler.without_bounds_checks() };
        compiler = unchecked;
    }
    let entry = args.get_one::<String>("entry-point").expect("it has a default");
    compiler.compile(ctx, module)?.call(entry, ())
}
