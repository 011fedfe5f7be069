//! One run of a tool: each piece of the input is read, verified, transformed and printed.

use std::error::Error;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use odsgen_ir::{Context, Diagnostic, Op, Result, Source, bytecode};
use odsgen_passes::{PassManager, Pipeline, Timing};

use crate::args::{Args, is_set};
use crate::input::{self, Bytes, Input};
use crate::output::Output;
use crate::{Tool, expectations, passes, report, round_trip};

/// How a run ends, in the order of the exit statuses.
pub enum Status {
    Success,
    BadInput,
    BadUsage,
}

pub struct Session<'t> {
    tool: &'t Tool,
    matches: &'t ArgMatches,
    args: Args,
    #[cfg(feature = "load")]
    loaded: odsgen_load::Dialects,
    start: Instant,
    parsing: Duration,
    printing: Duration,
}

impl<'t> Session<'t> {
    /// Errors in the IR and in the pipeline are reported on the way; those of files are returned.
    pub fn run(tool: &'t Tool, matches: &'t ArgMatches) -> Result<Status, Box<dyn Error>> {
        let args = Args::from_matches(matches);
        let mut session = Session {
            tool,
            matches,
            start: Instant::now(),
            #[cfg(feature = "load")]
            loaded: crate::load::Loading::from_matches(matches).load(args.output.as_deref())?,
            args,
            parsing: Duration::ZERO,
            printing: Duration::ZERO,
        };
        let mut ctx = session.context()?;
        #[cfg(feature = "load")]
        session.loaded.replacements(&ctx).iter().for_each(|it| report(&format!("note: {it}\n")));
        let mut manager = match passes::manager(matches, &tool.registry, session.args.printing, &mut ctx) {
            Ok(manager) => manager,
            Err(text) => {
                report(&text);
                return Ok(Status::BadUsage);
            }
        };
        if let Some(configure) = &tool.configure {
            configure(matches, &mut manager)?;
        }
        let is_success = session.process_all(ctx, &mut manager)?;
        session.show_reports(&manager);
        Ok(if is_success { Status::Success } else { Status::BadInput })
    }

    fn context(&self) -> Result<Context, Box<dyn Error>> {
        let mut ctx = Context::new();
        ctx.allow_unregistered(self.args.allows_unregistered);
        ctx.set_threads(if self.args.is_threaded { 0 } else { 1 });
        #[cfg(feature = "load")]
        self.loaded.register(&mut ctx)?;
        (self.tool.register)(&mut ctx);
        Ok(ctx)
    }

    /// Whether all went well.
    fn process_all(&mut self, first: Context, manager: &mut PassManager) -> Result<bool, Box<dyn Error>> {
        let (input, mut binary) = Input::open(self.args.input.as_deref(), self.args.output.as_deref())?;
        let text = input.text();
        let whole = Source::new(&input.name, &text);
        let mut output = Output::open(self.args.output.as_deref())?;
        let (mut is_success, mut is_whole, mut first) = (true, true, Some(first));
        let pieces =
            self.args.input_marker.as_ref().map_or(vec![whole], |marker| input::split(whole, marker));
        if self.args.emits_bytecode && pieces.len() > 1 {
            return Err(Diagnostic::new(
                "a file of bytecode holds one module, but the input has several pieces",
            )
            .into());
        }
        for (index, &piece) in pieces.iter().enumerate() {
            if index > 0 {
                output.write(|out| writeln!(out, "{}", self.args.output_marker))?;
            }
            let is_last = index + 1 == pieces.len();
            let mut ctx = first.take().map_or_else(|| self.context(), Ok)?;
            let (root, emitted) = ctx.collect_diagnostics(|ctx| {
                let start = Instant::now();
                manager.register_dialects(ctx);
                let root = self.read(piece, binary.take(), ctx);
                if is_last {
                    input.release();
                }
                let root = self.checked(root, ctx);
                self.parsing += start.elapsed();
                self.transform(root?, manager, ctx)
            });
            match root.filter(|_| !emitted.has_errors()) {
                Some(root) => self.print(root, &ctx, &mut output)?,
                None => is_whole = false,
            }
            let shown = match self.args.verifies_diagnostics {
                Some(strictness) => expectations::mismatches(piece, &emitted, strictness),
                None => emitted.into_iter().collect(),
            };
            if is_last {
                // The process is about to end, and freeing would only delay that.
                std::mem::forget(ctx);
            }
            is_success &= !shown.iter().any(Diagnostic::is_error);
            let quoter = odsgen_ir::Quoter::new(piece);
            shown.iter().for_each(|error| report(&quoter.render(error)));
        }
        if is_success {
            if let Some(path) = self.args.output.as_deref().filter(|_| !is_whole) {
                odsgen_output::spare_inputs(path, input.file().into_iter()).map_err(|refusal| {
                    Diagnostic::new(refusal).note("the output lacks whatever has an announced error")
                })?;
            }
            output.commit()?;
        }
        Ok(is_success)
    }

    /// The outermost op of one piece of input, after the passes. Errors are emitted.
    fn transform(&self, root: Op, manager: &mut PassManager, ctx: &mut Context) -> Option<Op> {
        if self.args.verifies_round_trip {
            let new_context = || {
                let mut other = self.context().map_err(|error| Diagnostic::new(error.to_string()))?;
                manager.register_dialects(&mut other);
                Ok(other)
            };
            round_trip::check(root, ctx, new_context).map_err(|error| ctx.emit(error)).ok()?;
        }
        if is_set(self.matches, "dump-pass-pipeline") {
            manager.prepare(root, ctx).map_err(|error| ctx.emit(error)).ok()?;
            let pipeline = Pipeline::on(root.name(ctx)).then(manager.pipeline().clone());
            report(&format!("Pass Manager with {} passes:\n{pipeline:#}\n\n", pipeline.len()));
        }
        let outcome = manager.run(root, ctx);
        let is_success = outcome.is_ok();
        outcome.unwrap_or_else(|failure| failure).into_iter().for_each(|it| ctx.emit(it));
        is_success.then_some(root)
    }

    fn read(&self, source: Source, binary: Option<Bytes>, ctx: &mut Context) -> Result<Op> {
        if let Some(bytes) = binary {
            return match self.args.has_implicit_module {
                true => bytecode::read_unverified(ctx, source.name, bytes).map(Op::from),
                false => bytecode::read_op_unverified(ctx, source.name, bytes),
            };
        }
        let from_front_end = self.tool.front_end.as_ref().and_then(|read| read(self.matches, source, ctx));
        from_front_end.unwrap_or_else(|| match self.args.has_implicit_module {
            true => source.parse_unverified(ctx).map(Op::from),
            false => source.parse_op_unverified(ctx),
        })
    }

    /// The op that was read, if it verifies. Errors are emitted.
    fn checked(&self, read: Result<Op>, ctx: &Context) -> Option<Op> {
        let emit = |error| ctx.emit(self.advise(error));
        let root = read.map_err(emit).ok()?;
        let errors = root.verify_all(ctx);
        let is_valid = errors.is_empty();
        errors.into_iter().for_each(emit);
        is_valid.then_some(root)
    }

    /// Says how to get a dialect for want of which the input was refused.
    fn advise(&self, error: Diagnostic) -> Diagnostic {
        match self.tool.absent.iter().find(|(dialect, _)| error.lacking_dialect() == Some(dialect)) {
            Some(&(_, advice)) => error.note(advice),
            #[cfg(feature = "load")]
            None => crate::load::advise(error),
            #[cfg(not(feature = "load"))]
            None => error,
        }
    }

    fn print(&mut self, root: Op, ctx: &Context, output: &mut Output) -> Result<()> {
        let (start, mut printing) = (Instant::now(), self.args.printing);
        // The hooks that print ops rely on their being valid.
        printing.generic |= self.matches.get_one("verify-each") == Some(&false) && root.verify(ctx).is_err();
        let gap = if printing.local_scope { "" } else { "\n" };
        output.write(|out| match self.args.emits_bytecode {
            true => bytecode::write(ctx, root, out),
            false => root.print_to(ctx, printing, out).and_then(|()| out.write_all(gap.as_bytes())),
        })?;
        self.printing += start.elapsed();
        Ok(())
    }

    fn show_reports(&self, manager: &PassManager) {
        if let Some(layout) = passes::report_layout(self.matches, "mlir-pass-statistics") {
            report(&manager.statistics_report(layout));
        }
        if let Some(layout) = passes::report_layout(self.matches, "mlir-timing") {
            let (first, last) = (Timing::new("Parser", self.parsing), Timing::new("Output", self.printing));
            let parts = [vec![first], manager.timings(), vec![last]].concat();
            report(&Timing { parts, ..Timing::new("Total", self.start.elapsed()) }.report(layout));
        }
    }
}
