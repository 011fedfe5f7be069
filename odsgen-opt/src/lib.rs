//! An `mlir-opt` for your own dialects: it reads MLIR, verifies it, runs passes on it and prints it.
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
mod passes;
mod round_trip;
mod session;

use std::io::{self, Write};
use std::process::ExitCode;

pub use clap;
use clap::{Arg, ArgMatches, Command};
use odsgen_ir::{Context, Op, Pass, Result, Source};
use odsgen_passes::{PassManager, Pipeline, Registry, Step};

use session::{Session, Status};

/// Runs the tool on the process's arguments, with the dialects that `register` adds to a context.
///
/// The status is 0, 1 for bad input, or 2 for bad usage.
pub fn main(register: fn(&mut Context)) -> ExitCode {
    main_with_passes(register, &[])
}

/// Like [`main`], with an option for each of `passes` beside the general ones, such as `--canonicalize`.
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
    Tool::new(register).passes(passes).main()
}

type FrontEnd = dyn Fn(&ArgMatches, Source, &mut Context) -> Option<Result<Op>>;
type Configure = dyn Fn(&ArgMatches, &mut PassManager) -> Result<()>;

/// An opt tool with passes, flags or a front end of its own.
#[must_use = "a tool does nothing until `main` is called"]
pub struct Tool {
    register: Box<dyn Fn(&mut Context)>,
    registry: Registry,
    command: Command,
    absent: &'static [(&'static str, &'static str)],
    front_end: Option<Box<FrontEnd>>,
    configure: Option<Box<Configure>>,
}

impl Tool {
    /// A tool with the dialects that `register` adds to a context, and the general passes.
    pub fn new(register: impl Fn(&mut Context) + 'static) -> Self {
        let (register, registry, command) = (Box::new(register), Registry::new(), args::command());
        Self { register, registry, command, absent: &[], front_end: None, configure: None }
    }

    /// Offers a pass, in the place of any earlier one with its name.
    pub fn pass(mut self, pass: impl Into<Step>) -> Self {
        self.registry.add(pass);
        self
    }

    /// Offers several passes, such as the `PASSES` of a `Passes.td`.
    pub fn passes(self, passes: &[Pass]) -> Self {
        passes.iter().copied().fold(self, Self::pass)
    }

    /// Offers a whole pipeline under one name.
    pub fn pipeline(mut self, name: &'static str, summary: &'static str, pipeline: Pipeline) -> Self {
        self.registry.add_pipeline(name, summary, pipeline);
        self
    }

    /// Names dialects that this build of the tool lacks, each with a note on how to get it. The note is added to
    /// the error about input that uses the dialect.
    pub fn absent_dialects(self, absent: &'static [(&'static str, &'static str)]) -> Self {
        Self { absent, ..self }
    }

    /// Adds an option, which [`Self::front_end`] and [`Self::configure`] can read.
    pub fn arg(mut self, arg: Arg) -> Self {
        self.command = self.command.arg(arg);
        self
    }

    /// Lets `read` make the IR of each piece of input, which is then verified. If it gives `None`, the piece is
    /// read as MLIR.
    pub fn front_end(
        self,
        read: impl Fn(&ArgMatches, Source, &mut Context) -> Option<Result<Op>> + 'static,
    ) -> Self {
        Self { front_end: Some(Box::new(read)), ..self }
    }

    /// Lets `configure` change the pass manager that the command line has set up, before any input is read.
    pub fn configure(
        self,
        configure: impl Fn(&ArgMatches, &mut PassManager) -> Result<()> + 'static,
    ) -> Self {
        Self { configure: Some(Box::new(configure)), ..self }
    }

    /// Runs the tool on the process's arguments. The status is 0, 1 for bad input, or 2 for bad usage.
    pub fn main(self) -> ExitCode {
        let command = self.command.clone().args(passes::options(&self.registry));
        #[cfg(feature = "load")]
        let command = command.args(load::options());
        let status = Session::run(&self, &args::matches(command)).unwrap_or_else(|error| {
            report(&format!("{error}\n"));
            Status::BadInput
        });
        ExitCode::from(status as u8)
    }
}

/// Unlike `eprint!`, this does not panic when nobody listens.
fn report(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
