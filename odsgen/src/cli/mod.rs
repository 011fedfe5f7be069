//! The `odsgen` command.

mod args;
mod new;
mod origin;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;

use crate::diagnostic::{self, Diagnostic};
use crate::stack::with_large_stack;
use crate::{Compiler, Error, Options, emit, output, reference};

const STANDARD_OUTPUT: &str = "-";

/// Runs the `odsgen` command on the arguments of this process.
pub fn main() -> ExitCode {
    // Even the arguments are read there, since each thread that allocates takes pages of its own.
    let outcome = with_large_stack(|| match args::command().get_matches().subcommand() {
        #[cfg(feature = "lsp")]
        Some(("lsp", _)) => Outcome::Serve,
        Some((command, args)) => Outcome::Exit(run_and_report(command, args)),
        None => Outcome::Exit(ExitCode::from(2)),
    });
    match outcome {
        #[cfg(feature = "lsp")]
        Outcome::Serve => crate::lsp::serve(),
        Outcome::Exit(status) => status,
    }
}

enum Outcome {
    /// The server takes a new large stack for each analysis.
    #[cfg(feature = "lsp")]
    Serve,
    Exit(ExitCode),
}

fn run_and_report(command: &str, args: &ArgMatches) -> ExitCode {
    let mut compiler = Compiler::default();
    let result = match command {
        "new" => new::run(args),
        _ => configure(&mut compiler, args).and_then(|()| run(command, args, &mut compiler)),
    };

    let errors = result.as_ref().err().map_or(&[][..], Error::diagnostics);
    let messages: Vec<Diagnostic> = [compiler.notes(), errors].concat();
    let text = match one::<String>(args, "message-format").is_some_and(|format| format == "json") {
        true => messages.iter().map(|message| message.to_json(compiler.sources()) + "\n").collect(),
        false => diagnostic::render(&messages, compiler.sources()),
    };
    // There is nowhere left to report a failure of this.
    let _ = io::stderr().write_all(text.as_bytes());
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The value of an option, which the subcommand need not have.
fn one<'a, T: Clone + Send + Sync + 'static>(args: &'a ArgMatches, id: &str) -> Option<&'a T> {
    args.try_get_one(id).ok().flatten()
}

fn many<T: Clone + Send + Sync + 'static>(args: &ArgMatches, id: &str) -> Vec<T> {
    args.get_many(id).into_iter().flatten().cloned().collect()
}

fn configure(compiler: &mut Compiler, args: &ArgMatches) -> Result<(), Error> {
    compiler.configure_as_command(one(args, "config").cloned())?;
    let (includes, defines) = (many(args, "include"), many(args, "define"));
    let given = Options { includes, defines, dialect: one(args, "dialect").cloned(), ..Default::default() };
    compiler.options.overlay(given, one::<String>(args, "hooks").and_then(|mode| mode.parse().ok()));
    Ok(())
}

fn run(command: &str, args: &ArgMatches, compiler: &mut Compiler) -> Result<(), Error> {
    let files: Vec<PathBuf> = many(args, "files");
    if matches!(command, "gen" | "stubs") {
        let output = one::<PathBuf>(args, "output").and_then(|file| file.parent());
        compiler.generate_for(output.unwrap_or(Path::new("")));
    }
    let text = match command {
        "records" => {
            let records = never_freed(compiler.records(&files)?);
            return print(|out| match args.get_flag("count") {
                true => writeln!(out, "{}", records.defs().len()),
                false => records.write_json(compiler.sources(), &mut *out).and_then(|()| writeln!(out)),
            });
        }
        "gen" if args.get_flag("no-format") => compiler.rust(&files)?,
        "gen" => compiler.formatted_rust(&files)?,
        "doc" => reference::markdown(&compiler.model(&files)?),
        _ => {
            let (model, is_reading) = (compiler.model(&files)?, args.get_flag("reading"));
            let mut hooks = match () {
                () if is_reading => model.hooks_for_reading(),
                () if args.get_flag("checks") => model.hooks_for_checks(),
                () => model.hooks.iter().collect(),
            };
            hooks.retain(|hook| model.lender(hook).is_none());
            match command {
                "stubs" => emit::stubs_of(&model, &hooks),
                _ => summary::describe(&model, &hooks, !is_reading, compiler.sources()),
            }
        }
    };
    deliver(&text, command, args, compiler)
}

/// Sends a command's text where the options say.
fn deliver(text: &str, command: &str, args: &ArgMatches, compiler: &Compiler) -> Result<(), Error> {
    let path = one::<PathBuf>(args, "output").map_or(Path::new(STANDARD_OUTPUT), PathBuf::as_path);
    let depfile = one::<PathBuf>(args, "depfile");
    let refuse = |why: &str| Err(Error::new(format!("`{}` {why}", path.display())));
    let is_file = path != STANDARD_OUTPUT;
    if one(args, "check") == Some(&true) {
        return match (is_file, output::holds(path, text)) {
            (false, _) => refuse("stands for standard output, which `--check` cannot compare"),
            (true, false) => refuse("is out of date; run this without `--check`"),
            (true, true) => Ok(()),
        };
    }
    if depfile.is_some_and(|depfile| odsgen_output::is_same_file(depfile, path)) {
        return refuse("cannot be both the output and the depfile");
    }
    if command == "stubs" && is_file && odsgen_output::has_contents(path) && !output::holds(path, text) {
        return refuse("may hold hooks that you wrote, so it will not be overwritten; name a new file");
    }
    let rule = depfile.map(|depfile| (depfile.as_path(), dependencies(path, compiler)));
    let outputs = || [(path, text)].into_iter().chain(rule.as_ref().map(|(path, rule)| (*path, &**rule)));
    for (path, _) in outputs().filter(|&(path, _)| path != STANDARD_OUTPUT) {
        odsgen_output::spare_inputs(path, compiler.inputs()).map_err(Error::new)?;
    }
    outputs().try_for_each(|(path, text)| match path == STANDARD_OUTPUT {
        true => print(|out| out.write_all(text.as_bytes())),
        false => output::write_if_changed(path, text),
    })
}

/// The process is about to end, and freeing would only delay that.
fn never_freed<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// A make rule for `target`.
fn dependencies(target: &Path, compiler: &Compiler) -> String {
    let escape = |path: &Path| {
        let text = path.to_string_lossy().replace('$', "$$");
        [' ', '#', ':'].iter().fold(text, |text, special| text.replace(*special, &format!("\\{special}")))
    };
    let inputs: String = compiler.inputs().map(|input| format!(" {}", escape(&input))).collect();
    format!("{}:{inputs}\n", escape(target))
}

/// Writes to standard output. A reader that has had enough is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
