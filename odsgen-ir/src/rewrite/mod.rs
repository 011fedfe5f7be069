//! Changing IR: folding, patterns, the greedy driver, and the passes that every dialect gets.

mod bound;
mod constants;
mod cse;
mod fold;
mod greedy;
mod patterns;
mod rewriter;
mod rule;

pub use bound::{Bound, FromBound};
pub use cse::cse;
pub use fold::{FoldResult, Folded};
pub use patterns::{Pattern, Patterns};
pub use rewriter::Rewriter;
pub use rule::Rule;

use crate::{Context, Op, Result};

/// A transformation that a tool offers under a name.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The name of its option, without the dashes.
    pub name: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// Transforms what is inside an op that has verified.
    pub run: fn(Op, &mut Context) -> Result<()>,
}

impl Pass {
    /// [`canonicalize`]
    pub const CANONICALIZE: Pass =
        Pass::new("canonicalize", "Fold ops and bring them to their canonical forms", canonicalize);
    /// [`cse`]
    pub const CSE: Pass = Pass::new("cse", "Remove ops that repeat an earlier one", |root, ctx| {
        cse(root, ctx);
        Ok(())
    });

    /// The pass that `--name` runs.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        run: fn(Op, &mut Context) -> Result<()>,
    ) -> Pass {
        Pass { name, summary, run }
    }
}

/// Applies the [canonical patterns](Patterns::canonical) of all registered dialects inside `root`.
pub fn canonicalize(root: Op, ctx: &mut Context) -> Result<()> {
    Patterns::canonical(ctx).apply(root, ctx)
}
