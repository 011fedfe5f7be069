//! The general passes as a tool offers them, with their options and statistics.

use odsgen_ir::pass::{DeclaredPass, OptionField, Statistic};
use odsgen_ir::prelude::*;
use odsgen_ir::{Source, declare_pass};

use super::{Inlining, erase_dead_symbols, hoist_loop_invariants, propagate_constants};
use crate::conversion::reconcile_unrealized_casts;
use crate::manager::Holds;
use crate::{PassManager, Registry, Step};

/// The passes of this module.
pub const PASSES: [Pass; 5] = [
    Inline::PASS,
    LoopInvariantCodeMotion::PASS,
    ReconcileUnrealizedCasts::PASS,
    SCCP::PASS,
    SymbolDCE::PASS,
];

const CANONICALIZE: &str = "canonicalize";

declare_pass! {
    /// `--inline`
    pub struct Inline("inline", "Replace calls by the bodies that they call") on Anchor::Any;
    options {
        default_pipeline: String = CANONICALIZE.into(), "default-pipeline", "The passes that simplify a function";
        op_pipelines: Vec<String> = Vec::new(), "op-pipelines", "Other passes for some ops, as in func.func(cse)";
        max_iterations: usize = Inlining::default().max_iterations, "max-iterations", "How often to start over";
        inlining_threshold: Option<usize> = None, "inlining-threshold",
            "The largest size of a callee, in percent of its caller's";
        max_copied_ops: usize = Inlining::default().max_copied_ops, "max-copied-ops",
            "The largest callee that is copied";
    }
}

impl RunPass for Inline {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        self.run_among(&Registry::new(), root, ctx)
    }
}

impl Inline {
    /// This pass, with the passes that its pipelines can name. On its own, it knows those of this crate.
    pub fn among(self, registry: &Registry) -> Step {
        let mut step = Step::from(InlineAmong(self, registry.clone()));
        step.pipeline_options = &[("default-pipeline", Holds::Passes), ("op-pipelines", Holds::Pipeline)];
        step
    }

    fn run_among(&self, registry: &Registry, root: Op, ctx: &mut Context) -> Result<()> {
        let Self { max_iterations, inlining_threshold: threshold, max_copied_ops, .. } = *self;
        let inlining = Inlining { max_iterations, threshold, max_copied_ops };
        if self.default_pipeline == CANONICALIZE && self.op_pipelines.is_empty() {
            // All functions share one set of patterns.
            let patterns = Patterns::canonical(ctx);
            return inlining.run(root, ctx, |function, ctx| patterns.apply(function, ctx));
        }
        let mut managers = Vec::new();
        let default = format!("any({})", self.default_pipeline);
        let own = self.op_pipelines.iter().map(|text| ("op-pipelines", text));
        for (option, text) in own.chain([("default-pipeline", &default)]) {
            let manager = PassManager::new(registry.parse(Source::new(option, text), ctx)?);
            managers.push((text.split('(').next().unwrap_or_default().trim(), manager));
        }
        inlining.run(root, ctx, |function, ctx| {
            let mut fitting = managers.iter_mut().filter(|it| it.0 == function.name(ctx) || it.0 == "any");
            let Some((_, manager)) = fitting.next() else { return Ok(()) };
            let outcome = manager.run(function, ctx);
            let has_failed = outcome.is_err();
            outcome.unwrap_or_else(|emitted| emitted).into_iter().for_each(|it| ctx.emit(it));
            ensure!(!has_failed, function.error(ctx, "could not be simplified"));
            Ok(())
        })
    }
}

#[derive(Clone)]
struct InlineAmong(Inline, Registry);

impl DeclaredPass for InlineAmong {
    fn pass(&self) -> Pass {
        Inline::PASS
    }

    fn options(&mut self) -> Vec<&mut dyn OptionField> {
        self.0.options()
    }

    fn statistics(&self) -> Vec<&Statistic> {
        self.0.statistics()
    }

    fn instance(&self) -> Box<dyn DeclaredPass> {
        Box::new(self.clone())
    }

    fn execute(&self, root: Op, ctx: &mut Context) -> Result<()> {
        self.0.run_among(&self.1, root, ctx)
    }
}

declare_pass! {
    /// `--loop-invariant-code-motion`
    pub struct LoopInvariantCodeMotion("loop-invariant-code-motion", "Move what a loop does not change out of it")
        on Anchor::Any;
    statistics { moved, "num-moved", "Ops that left a loop"; }
}

impl RunPass for LoopInvariantCodeMotion {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        self.moved.add(hoist_loop_invariants(root, ctx));
        Ok(())
    }
}

declare_pass! {
    /// `--reconcile-unrealized-casts`
    pub struct ReconcileUnrealizedCasts("reconcile-unrealized-casts", "Remove unrealized casts that undo each other")
        on Anchor::Any;
}

impl RunPass for ReconcileUnrealizedCasts {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        reconcile_unrealized_casts(root, ctx);
        Ok(())
    }
}

declare_pass! {
    /// `--sccp`
    #[allow(clippy::upper_case_acronyms)]
    pub struct SCCP("sccp", "Propagate constants along the branches that can be taken") on Anchor::Any;
    statistics { replaced, "num-replaced", "Values that gave way to a constant"; }
}

impl RunPass for SCCP {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        self.replaced.add(propagate_constants(root, ctx));
        Ok(())
    }
}

declare_pass! {
    /// `--symbol-dce`
    pub struct SymbolDCE("symbol-dce", "Erase private symbols that nothing needs") on Anchor::Any;
    statistics { erased, "num-dce'd", "Symbols that were erased"; }
}

impl RunPass for SymbolDCE {
    fn run(&self, root: Op, ctx: &mut Context) -> Result<()> {
        self.erased.add(erase_dead_symbols(root, ctx));
        Ok(())
    }
}
