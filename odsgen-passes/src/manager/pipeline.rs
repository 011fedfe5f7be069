//! Pipelines: passes in order, and the ops that each runs on.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use odsgen_ir::ods::{Flags, OpDef};
use odsgen_ir::pass::Anchor;
use odsgen_ir::{Context, Diagnostic, Op, Result};

use super::Step;

/// Passes that run in order on one op, and pipelines that run on the ops directly inside it.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// `None` is `any`.
    pub(super) anchor: Option<String>,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub work: Work,
    /// The time that it has taken, over all threads.
    pub nanoseconds: AtomicU64,
}

#[derive(Clone)]
pub(super) enum Work {
    Pass(Step),
    Nested(Pipeline),
}

impl From<Work> for Entry {
    fn from(work: Work) -> Self {
        Self { work, nanoseconds: AtomicU64::new(0) }
    }
}

impl Clone for Entry {
    fn clone(&self) -> Self {
        Self { work: self.work.clone(), nanoseconds: self.nanoseconds.load(Ordering::Relaxed).into() }
    }
}

impl Pipeline {
    /// A pipeline for any op that all its passes accept.
    pub fn new() -> Self {
        Self::default()
    }

    /// A pipeline for the ops with this name.
    pub fn on(op_name: &str) -> Self {
        Self { anchor: (op_name != "any").then(|| op_name.to_owned()), entries: Vec::new() }
    }

    /// Appends a pass. One that is declared for other ops runs on those directly inside.
    #[must_use]
    pub fn pass(mut self, pass: impl Into<Step>) -> Self {
        self.entries.push(Work::Pass(pass.into()).into());
        self
    }

    /// Appends a pipeline for the ops directly inside, which must be isolated from above.
    #[must_use]
    pub fn nest(mut self, inner: Pipeline) -> Self {
        self.entries.push(Work::Nested(inner).into());
        self
    }

    /// Appends the passes and pipelines that are directly in `other`, whatever op that is for.
    #[must_use]
    pub fn then(mut self, other: Pipeline) -> Self {
        self.entries.extend(other.entries);
        self
    }

    /// How many passes and pipelines are directly in it.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has nothing to run.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Its passes and those of the pipelines in it, in order.
    pub fn steps(&self) -> Vec<&Step> {
        let steps = self.entries.iter().flat_map(|entry| match &entry.work {
            Work::Pass(step) => vec![step],
            Work::Nested(inner) => inner.steps(),
        });
        steps.collect()
    }

    pub(super) fn anchor_name(&self) -> &str {
        self.anchor.as_deref().unwrap_or("any")
    }

    /// Whether it runs on this op when it is nested.
    pub(super) fn accepts(&self, op: Op, ctx: &Context) -> bool {
        let Some(def) = op.def(ctx).filter(|def| is_isolated(def)) else { return false };
        match &self.anchor {
            Some(name) => def.name == name,
            None => self.entries.iter().all(|entry| match &entry.work {
                Work::Pass(step) => step.anchor.accepts(ctx, def),
                Work::Nested(_) => true,
            }),
        }
    }

    /// Nests each pass that does not accept the op `own`, and joins neighbours that run on the same ops, so that
    /// an op goes through all their passes at once.
    pub(super) fn arrange(&mut self, own: Option<&OpDef>, ctx: &Context) -> Result<()> {
        let mut arranged: Vec<Entry> = Vec::new();
        for Entry { mut work, nanoseconds } in self.entries.clone() {
            if let Work::Pass(step) = &mut work {
                step.anchor = resolved(step, ctx)?;
                if own.is_some_and(|own| !step.anchor.accepts(ctx, own)) {
                    let anchor = step.anchor.op(ctx).map_or("any", |def| def.name);
                    work = Work::Nested(Pipeline::on(anchor).pass(step.clone()));
                }
            }
            if let Work::Nested(inner) = &mut work {
                let def = inner.anchor.as_deref().map(|name| nestable(name, ctx)).transpose()?;
                inner.arrange(def, ctx)?;
            }
            match (arranged.last_mut().map(|last| &mut last.work), work) {
                (Some(Work::Nested(last)), Work::Nested(next))
                    if next.anchor.is_some() && next.anchor == last.anchor =>
                {
                    last.entries.extend(next.entries);
                }
                (_, work) => arranged.push(Entry { work, nanoseconds }),
            }
        }
        self.entries = arranged;
        Ok(())
    }
}

fn is_isolated(def: &OpDef) -> bool {
    def.flags.has(Flags::ISOLATED_FROM_ABOVE)
}

/// The anchor of a pass, with the name of its op in the place of a C++ class.
pub(super) fn resolved(step: &Step, ctx: &Context) -> Result<Anchor> {
    let Anchor::Op(written) = step.anchor else { return Ok(step.anchor) };
    let unknown = || {
        Diagnostic::new(format!("the pass `{}` runs on `{written}`, which is no registered op", step.name()))
    };
    step.anchor.op(ctx).map(|def| Anchor::Op(def.name)).ok_or_else(unknown)
}

/// The op with this name, if a nested pipeline can run on it.
pub(super) fn nestable(name: &str, ctx: &Context) -> Result<&'static OpDef> {
    let candidates = || ctx.op_defs().filter(|def| is_isolated(def)).map(|def| def.name).chain(["any"]);
    match ctx.op_def(name) {
        Some(def) if is_isolated(def) => Ok(def),
        Some(_) => Err(Diagnostic::new(format!("a pipeline cannot run on `{name}`"))
            .note("it needs an op that is isolated from above, such as a function or a module")),
        None => Err(Diagnostic::new(format!("`{name}` is no registered op")).suggest(name, candidates())),
    }
}

/// The text that `--pass-pipeline` takes. With `{:#}`, each pass has a line.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_tall = f.alternate();
        let entries = self.entries.iter().map(|entry| match &entry.work {
            Work::Pass(step) => step.to_string(),
            Work::Nested(inner) if is_tall => format!("{inner:#}").replace('\n', "\n  "),
            Work::Nested(inner) => inner.to_string(),
        });
        let (anchor, entries) = (self.anchor_name(), entries.collect::<Vec<_>>());
        match is_tall {
            true => write!(f, "{anchor}(\n  {}\n)", entries.join(",\n  ")),
            false => write!(f, "{anchor}({})", entries.join(",")),
        }
    }
}
