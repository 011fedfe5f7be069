//! An `mlir-opt` for your own dialects: it reads MLIR, verifies it and prints it.
//!
//! ```no_run
//! # mod sparse { pub fn register(_: &mut odsgen_ir::Context) {} }
//! fn main() -> std::process::ExitCode {
//!     odsgen_opt::main(sparse::register)
//! }
//! ```
//!
//! Depend on it with `default-features = false` to leave out the shipped dialects and `--load`. The feature `load`
//! brings that option back.

mod args;
mod expectations;
mod input;
#[cfg(feature = "load")]
mod load;
mod output;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use odsgen_ir::{Context, Diagnostic, Op, Pass, Source};

use args::Args;
use input::Input;
use output::Output;

/// Runs the tool on the process's arguments, with the dialects that `register` adds to a context.
///
/// The status is 0, 1 for bad input, or 2 for bad usage.
pub fn main(register: fn(&mut Context)) -> ExitCode {
    main_with_passes(register, &[])
}

/// Like [`main`], with an option for each of `passes` beside `--canonicalize` and `--cse`.
///
/// Passes run on the module in the order of the command line, and it is verified after each.
///
/// ```no_run
/// # use odsgen_ir::{Context, Op, Pass, Result};
/// # fn register(_: &mut Context) {}
/// fn lower(module: Op, ctx: &mut Context) -> Result<()> {
///     Ok(())
/// }
///
/// fn main() -> std::process::ExitCode {
///     odsgen_opt::main_with_passes(register, &[Pass::new("toy-lower", "Lower toy ops to loops", lower)])
/// }
/// ```
pub fn main_with_passes(register: fn(&mut Context), passes: &[Pass]) -> ExitCode {
    let args = Args::from_process(&[&[Pass::CANONICALIZE, Pass::CSE], passes].concat());
    match run(&args, register) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            report(&format!("{error}\n"));
            ExitCode::FAILURE
        }
    }
}

/// Unlike `eprint!`, this does not panic when nobody listens.
fn report(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// Whether all went well. Errors in the IR are reported on the way; those of files are returned.
fn run(args: &Args, register: fn(&mut Context)) -> Result<bool, Box<dyn Error>> {
    #[cfg(feature = "load")]
    let loaded = args.loading.load()?;
    let input = Input::open(args.input.as_deref())?;
    let whole = input.source()?;
    let mut output = Output::open(args.output.as_deref())?;
    let (mut is_success, mut is_whole) = (true, true);
    let pieces = if args.splits_input { input::split(whole) } else { vec![whole] };
    for (index, &piece) in pieces.iter().enumerate() {
        if index > 0 {
            output.write(|out| writeln!(out, "{}", input::SEPARATOR))?;
        }
        let mut ctx = Context::new();
        ctx.allow_unregistered(args.allows_unregistered);
        #[cfg(feature = "load")]
        loaded.register(&mut ctx)?;
        register(&mut ctx);
        let mut errors = match process(&mut ctx, piece, &args.passes) {
            Ok(module) => {
                let gap = if args.printing.local_scope { "" } else { "\n" };
                output.write(|out| {
                    module.print_to(&ctx, args.printing, out).and_then(|()| out.write_all(gap.as_bytes()))
                })?;
                Vec::new()
            }
            Err(errors) => errors,
        };
        is_whole &= errors.is_empty();
        if args.verifies_diagnostics {
            errors = expectations::mismatches(piece, &errors);
        }
        if index + 1 == pieces.len() {
            // The process is about to end, and freeing would only delay that.
            std::mem::forget(ctx);
        }
        is_success &= errors.is_empty();
        errors.iter().for_each(|error| report(&error.render(piece)));
    }
    if is_success {
        if let Some(path) = args.output.as_deref().filter(|path| !is_whole && input.is_from(path)) {
            let error = format!("`{}` is the input, so it will not be overwritten", path.display());
            return Err(Diagnostic::new(error)
                .note("the output lacks whatever has an announced error")
                .into());
        }
        output.commit()?;
    }
    Ok(is_success)
}

/// The verified module of one piece of input, after the passes.
fn process(ctx: &mut Context, source: Source, passes: &[Pass]) -> Result<Op, Vec<Diagnostic>> {
    let module = *source.parse_unverified(ctx).map_err(|error| vec![error])?;
    let mut errors = module.verify_all(ctx);
    for pass in passes {
        if !errors.is_empty() {
            break;
        }
        (pass.run)(module, ctx)
            .map_err(|error| vec![error.note(format!("in the pass `--{}`", pass.name))])?;
        let blame =
            |error: Diagnostic| error.note(format!("the IR was valid before the pass `--{}`", pass.name));
        errors = module.verify_all(ctx).into_iter().map(blame).collect();
    }
    if errors.is_empty() { Ok(module) } else { Err(errors) }
}
