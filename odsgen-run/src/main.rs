//! Runs a function of an MLIR file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use odsgen_ir::{Context, Result, Source};
use odsgen_run::Compiler;

fn command() -> Command {
    Command::new("odsgen-run")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles an MLIR module to native code and runs it")
        .arg(
            arg!([FILE] "The module; standard input if it is `-` or left out")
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
    let report = match path.map_or_else(|| io::read_to_string(io::stdin()), std::fs::read_to_string) {
        Ok(text) => match run(&args, Source::new(&name, &text)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => error.render(Source::new(&name, &text)),
        },
        Err(error) => format!("error: cannot read `{name}`: {error}\n"),
    };
    _ = io::stderr().write_all(report.as_bytes());
    ExitCode::FAILURE
}

fn run(args: &ArgMatches, source: Source) -> Result<()> {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    // So that an op which was not lowered gets the compiler's advice.
    ctx.allow_unregistered(true);
    let module = source.parse_unverified(ctx).map_err(|error| odsgen_run::explain_read_error(ctx, error))?;
    let mut compiler = Compiler::new();
    if args.get_flag("no-bounds-checks") {
        #[allow(unsafe_code, reason = "the user vouches for the program")]
        let unchecked = unsafe { compiler.without_bounds_checks() };
        compiler = unchecked;
    }
    let entry = args.get_one::<String>("entry-point").expect("it has a default");
    compiler.compile(ctx, module)?.call(entry, ())
}
