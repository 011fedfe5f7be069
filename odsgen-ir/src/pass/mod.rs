//! What a pass says of itself: its name, options and statistics, and the ops that it runs on.
//!
//! The crate `odsgen-passes` has the pass manager that runs them.

mod declare;
mod option;

use std::sync::atomic::{AtomicU64, Ordering};

pub use option::{OptionField, OptionValue};

use crate::ods::OpDef;
use crate::{Context, Op, Result, rewrite};

/// A transformation that a tool offers under a name.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The name of its option, without the dashes.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// Transforms what is inside an op that has verified. Options have their defaults.
    pub run: fn(Op, &mut Context) -> Result<()>,
    /// What `Passes.td` or [`declare_pass!`](crate::declare_pass) says besides.
    pub def: Option<&'static PassDef>,
}

impl Pass {
    /// [`rewrite::canonicalize`]
    pub const CANONICALIZE: Pass =
        Pass::new("canonicalize", "Fold ops and bring them to their canonical forms", rewrite::canonicalize);
    /// [`rewrite::cse`]
    pub const CSE: Pass = Pass::new("cse", "Remove ops that repeat an earlier one", |root, ctx| {
        rewrite::cse(root, ctx);
        Ok(())
    });

    /// The pass that `--name` runs.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        run: fn(Op, &mut Context) -> Result<()>,
    ) -> Pass {
        Pass { name, summary, run, def: None }
    }
}

/// The declaration of a pass that is a struct.
pub struct PassDef {
    /// The name of the struct, which reports show.
    pub type_name: &'static str,
    /// The ops that it runs on.
    pub anchor: Anchor,
    /// Its options, in the order of [`DeclaredPass::options`].
    pub options: &'static [Field],
    /// Its statistics, in the order of [`DeclaredPass::statistics`].
    pub statistics: &'static [Field],
    /// The `register` of each dialect whose ops it makes.
    pub dialects: &'static [fn(&mut Context)],
    /// Makes the struct with its default options.
    pub make: fn() -> Box<dyn DeclaredPass>,
}

/// An option or a statistic.
pub struct Field {
    /// Its name on the command line and in reports.
    pub name: &'static str,
    /// What it means.
    pub help: &'static str,
}

/// The struct of a pass, as a pass manager sees it.
pub trait DeclaredPass: Send + Sync + 'static {
    /// Its name and declaration.
    fn pass(&self) -> Pass;
    /// Its options.
    fn options(&mut self) -> Vec<&mut dyn OptionField>;
    /// Its statistics.
    fn statistics(&self) -> Vec<&Statistic>;
    /// A struct of the pass with these options, which counts on its own.
    fn instance(&self) -> Box<dyn DeclaredPass>;
    /// Calls its [`RunPass`](crate::hooks::RunPass).
    fn execute(&self, op: Op, ctx: &mut Context) -> Result<()>;
}

/// A constant stands for its struct with the default options, if it has a struct.
impl DeclaredPass for Pass {
    fn pass(&self) -> Pass {
        *self
    }

    fn options(&mut self) -> Vec<&mut dyn OptionField> {
        Vec::new()
    }

    fn statistics(&self) -> Vec<&Statistic> {
        Vec::new()
    }

    fn instance(&self) -> Box<dyn DeclaredPass> {
        self.def.map_or(Box::new(*self), |def| (def.make)())
    }

    fn execute(&self, op: Op, ctx: &mut Context) -> Result<()> {
        (self.run)(op, ctx)
    }
}

/// The ops that a pass runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Any.
    Any,
    /// One, by its name (`func.func`) or its C++ class (`func::FuncOp`).
    Op(&'static str),
    /// Those with the interface of this C++ class.
    Interface(&'static str),
}

impl Anchor {
    /// Whether ops with this definition are among them.
    pub fn accepts(self, ctx: &Context, def: &OpDef) -> bool {
        match self {
            Self::Any => true,
            Self::Op(_) => self.op(ctx).is_some_and(|it| it.name == def.name),
            Self::Interface(name) => crate::ods::dispatch::declares(def.interfaces, name),
        }
    }

    /// The one op that this names, if that is registered.
    pub fn op(self, ctx: &Context) -> Option<&'static OpDef> {
        let Self::Op(written) = self else { return None };
        // As in C++, a class may lack its outer namespaces, and the one that lacks the fewest is meant.
        let scope = |def: &OpDef| {
            let scope = def.cpp_name.strip_suffix(written.trim_start_matches("::"))?;
            (scope.is_empty() || scope.ends_with("::")).then_some(scope.len())
        };
        let by_class = || ctx.op_defs().filter_map(|def| Some((scope(def)?, def))).min_by_key(|it| it.0);
        ctx.op_def(written).or_else(|| Some(by_class()?.1))
    }
}

/// A counter of a pass, which `--mlir-pass-statistics` shows. Threads may share it.
#[derive(Debug, Default)]
pub struct Statistic(AtomicU64);

impl Statistic {
    /// Counts `count` more.
    pub fn add(&self, count: usize) {
        self.0.fetch_add(count as u64, Ordering::Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Statistic {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

/// [`Pass::run`] of a declared pass: it runs on the outermost ops that its anchor accepts, from `root` down.
#[doc(hidden)]
pub fn run_with_defaults(def: &PassDef, root: Op, ctx: &mut Context) -> Result<()> {
    def.dialects.iter().for_each(|register| register(ctx));
    let anchor = def.anchor.op(ctx).map_or(def.anchor, |op| Anchor::Op(op.name));
    let (mut walk, mut targets) = (root.walk(ctx), Vec::new());
    while let Some(op) = walk.next() {
        if anchor == Anchor::Any || op.def(ctx).is_some_and(|it| anchor.accepts(ctx, it)) {
            targets.push(op);
            walk.skip_regions();
        }
    }
    drop(walk);
    let pass = (def.make)();
    targets.into_iter().try_for_each(|op| pass.execute(op, ctx))
}

/// The error of a pass whose optional hook is not there.
#[doc(hidden)]
pub fn not_implemented(pass: Pass) -> Result<()> {
    Err(crate::Diagnostic::new(format!("the pass `{}` has no `impl RunPass`", pass.name)))
}
