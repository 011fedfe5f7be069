//! The pass manager: runs a [`Pipeline`] of [`Step`]s, which a [`Registry`] can read from text.

mod dumps;
mod pipeline;
mod registry;
mod reports;
mod standard;
mod step;
mod syntax;

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use dumps::{Dumps, Selection};
use odsgen_ir::{Context, Diagnostic, Diagnostics, Op, Result, Severity, ensure};
pub use pipeline::Pipeline;
use pipeline::Work;
pub use registry::Registry;
pub use reports::{Layout, Timing};
pub use standard::{CSE, Canonicalizer, RegionSimplify};
pub(crate) use step::Holds;
pub use step::Step;

/// Runs a pipeline, and keeps the times and the statistics of all its runs.
pub struct PassManager {
    pipeline: Pipeline,
    /// The name of the op for which the passes have been nested.
    arranged_for: Option<String>,
    /// Whether the op is verified after each pass, as it is by default.
    pub verify_each: bool,
    /// When to show the IR.
    pub dumps: Dumps,
}

/// Where dumps go.
type Sink<'s> = dyn Write + Send + 's;

/// A pass has failed, and the context has been told why.
#[derive(Clone, Copy)]
struct Failed;

impl PassManager {
    /// A manager for this pipeline.
    pub fn new(pipeline: Pipeline) -> Self {
        Self { pipeline, arranged_for: None, verify_each: true, dumps: Dumps::default() }
    }

    /// The pipeline, whose steps have the statistics.
    pub fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    /// Runs the pipeline on an op that has verified, until a pass fails.
    ///
    /// Either way it gives what the passes have emitted. Dumps go to standard error.
    pub fn run(&mut self, root: impl Into<Op>, ctx: &mut Context) -> Result<Diagnostics, Diagnostics> {
        self.run_with_dumps_to(root.into(), ctx, &mut io::stderr())
    }

    /// Like [`Self::run`], with another place for dumps.
    pub fn run_with_dumps_to(
        &mut self,
        root: Op,
        ctx: &mut Context,
        out: &mut (dyn Write + Send),
    ) -> Result<Diagnostics, Diagnostics> {
        let (outcome, emitted) = ctx.collect_diagnostics(|ctx| {
            self.prepare(root, ctx).map_err(|error| fail(ctx, [error]))?;
            self.run_pipeline(&self.pipeline, root, ctx, out)
        });
        if outcome.is_ok() { Ok(emitted) } else { Err(emitted) }
    }

    /// Registers the dialects that the passes depend on.
    pub fn register_dialects(&self, ctx: &mut Context) {
        self.pipeline.steps().into_iter().for_each(|step| step.register_dialects(ctx));
    }

    /// Registers those dialects, and nests the passes that are for other ops than `root`. [`Self::run`] does this
    /// by itself.
    pub fn prepare(&mut self, root: Op, ctx: &mut Context) -> Result<()> {
        self.register_dialects(ctx);
        let name = root.name(ctx);
        if let Some(anchor) = self.pipeline.anchor.as_deref().filter(|&anchor| anchor != name) {
            let error = root.error(ctx, format_args!("is not the op that the pipeline runs on, `{anchor}`"));
            return Err(error.note(format!("did you mean `{name}({})`?", self.pipeline)));
        }
        if self.arranged_for.as_deref() != Some(name) {
            self.pipeline.arrange(root.def(ctx), ctx)?;
            self.arranged_for = Some(name.to_owned());
        }
        Ok(())
    }

    /// The time that each entry of the pipeline has taken.
    pub fn timings(&self) -> Vec<Timing> {
        self.pipeline.timings(Duration::MAX)
    }

    /// What `--mlir-pass-statistics` shows.
    pub fn statistics_report(&self, layout: Layout) -> String {
        self.pipeline.statistics_report(layout)
    }

    fn run_pipeline(
        &self,
        pipeline: &Pipeline,
        op: Op,
        ctx: &mut Context,
        out: &mut Sink,
    ) -> Result<(), Failed> {
        pipeline.entries.iter().try_for_each(|entry| {
            let start = Instant::now();
            let outcome = match &entry.work {
                Work::Pass(step) => self.run_pass(step, op, ctx, out),
                Work::Nested(inner) => self.run_nested(inner, op, ctx, out),
            };
            entry.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
            outcome
        })
    }

    fn run_pass(&self, step: &Step, op: Op, ctx: &mut Context, out: &mut Sink) -> Result<(), Failed> {
        let (name, was) = (step.name(), self.dumps.before(step, op, ctx, out));
        let version = ctx.ir_version();
        let outcome = run_step(step, op, ctx).and_then(|()| {
            let errors = if self.must_verify(version, ctx) { op.verify_all(ctx) } else { Vec::new() };
            blame(errors, format_args!("the pass `--{name}`"), ctx)
        });
        match outcome {
            Ok(()) => self.dumps.after(step, op, was, ctx, out),
            Err(Failed) if op.is_erased(ctx) => {}
            Err(Failed) => self.dumps.after_failure(step, op, ctx, out),
        }
        outcome
    }

    fn must_verify(&self, verified_version: u64, ctx: &Context) -> bool {
        self.verify_each && ctx.ir_version() != verified_version
    }

    /// A failure on one op does not keep the pipeline from the others, so that all their errors are seen.
    fn run_nested(&self, inner: &Pipeline, op: Op, ctx: &mut Context, out: &mut Sink) -> Result<(), Failed> {
        let inside = op.regions(ctx).iter().flat_map(|region| region.ops(ctx));
        let targets: Vec<_> = inside.filter(|&it| inner.accepts(it, ctx)).collect();
        let (version, mut outcome) = (ctx.ir_version(), Ok(()));
        if self.dumps.module_scope {
            targets.iter().for_each(|&it| outcome = self.run_pipeline(inner, it, ctx, out).and(outcome));
        } else {
            // A lone thread holds back no dump, so the last one shows where a pass has crashed.
            let (is_alone, out) = (ctx.threads() == 1 || targets.len() == 1, Mutex::new(out));
            let out = || out.lock().unwrap_or_else(PoisonError::into_inner);
            let work = |target, ctx: &mut Context| {
                let mut held_back = Vec::new();
                let outcome = match is_alone {
                    true => self.run_pipeline(inner, target, ctx, *out()),
                    false => self.run_pipeline(inner, target, ctx, &mut held_back),
                };
                (outcome, held_back)
            };
            let agreement = ctx.for_each_isolated(&targets, work, |(next, dumps)| {
                _ = out().write_all(&dumps);
                outcome = outcome.and(next);
            });
            agreement.map_err(|error| fail(ctx, [error]))?;
        }
        outcome?;
        let is_verified = |it: Op| it.parent_op(ctx) == Some(op) && inner.accepts(it, ctx);
        let errors =
            if self.must_verify(version, ctx) { op.verify_except(ctx, &is_verified) } else { Vec::new() };
        blame(errors, format_args!("the pipeline `{inner}`"), ctx)
    }
}

/// A pass fails by giving an error, or by emitting one.
fn run_step(step: &Step, op: Op, ctx: &mut Context) -> Result<(), Failed> {
    let loc = op.loc(ctx);
    let ((), emitted) = ctx.collect_diagnostics(|ctx| match step.run(op, ctx) {
        Err(error) => ctx.emit(error.with_severity(Severity::Error)),
        Ok(()) if op.is_erased(ctx) => {
            ctx.emit(Diagnostic::error(ctx, loc, "a pass has erased the op that it runs on"))
        }
        Ok(()) => {}
    });
    let has_failed = emitted.has_errors();
    for it in emitted {
        ctx.emit(if it.is_error() { it.note(format!("in the pass `--{}`", step.name())) } else { it });
    }
    if has_failed { Err(Failed) } else { Ok(()) }
}

/// Fails with the errors that the verifier has found after `culprit`, if there are any.
fn blame(errors: Vec<Diagnostic>, culprit: std::fmt::Arguments, ctx: &Context) -> Result<(), Failed> {
    let with_note = |error: Diagnostic| error.note(format!("the IR was valid before {culprit}"));
    ensure!(errors.is_empty(), fail(ctx, errors.into_iter().map(with_note)));
    Ok(())
}

fn fail(ctx: &Context, errors: impl IntoIterator<Item = Diagnostic>) -> Failed {
    errors.into_iter().for_each(|error| ctx.emit(error));
    Failed
}
