//! Changing IR: folding, patterns, the greedy driver, and the passes that every dialect gets.

mod blocks;
mod bound;
mod constants;
mod cse;
mod cycles;
mod edges;
mod fold;
mod greedy;
mod nests;
mod patterns;
mod regions;
mod rewriter;
mod rule;
mod worklist;

pub use bound::{Bound, FromBound};
pub use cse::{CseCounts, cse, cse_with_counts};
pub use fold::{FoldResult, Folded};
pub use greedy::DriverOptions;
pub use patterns::{Pattern, Patterns};
pub use rewriter::Rewriter;
pub use rule::Rule;

use crate::{Context, Op, Result};

/// Applies the [canonical patterns](Patterns::canonical) of all registered dialects inside `root`.
pub fn canonicalize(root: impl Into<Op>, ctx: &mut Context) -> Result<()> {
    Patterns::canonical(ctx).apply(root, ctx)
}
