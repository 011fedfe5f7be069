//! Sparse forward dataflow: a fact about each value, which follows from facts about the values before it.

mod constants;
mod solver;

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use constants::{Constant, Constants};

/// A lattice of facts, and what ops do to them. The solver knows branches, regions and calls by their interfaces.
#[allow(unused_variables)]
pub trait Analysis {
    /// What is known of one value.
    type Fact: Clone + PartialEq;

    /// How often the fact of one value may grow before it becomes [`Self::unknown`]. This ends the search where
    /// facts can grow without end, as ranges do in a loop.
    const MAX_CHANGES: usize = 64;

    /// What holds of a value of which nothing is known but its type. Joined with any fact, it stays the same.
    fn unknown(&self, ctx: &Context, value: Value) -> Self::Fact;

    /// What holds of a value of which one of two facts holds.
    fn join(&self, ctx: &Context, first: &Self::Fact, second: &Self::Fact) -> Self::Fact;

    /// A fact for each result of an op, from one for each operand. Results that it leaves out are unknown.
    fn transfer(&mut self, ctx: &mut Context, op: Op, operands: &[Self::Fact]) -> Vec<Self::Fact>;

    /// The one value that a fact allows, if it is so. Branches on it then go one way only.
    fn constant(&self, ctx: &Context, fact: &Self::Fact) -> Option<Attr> {
        None
    }

    /// What becomes of a fact that is passed to a value of another type.
    fn retyped(&self, ctx: &Context, fact: &Self::Fact, to: Value) -> Self::Fact {
        self.unknown(ctx, to)
    }

    /// Finds the facts of all values inside `root`. The IR does not change.
    fn solve(&mut self, root: Op, ctx: &mut Context) -> Solution<Self::Fact>
    where
        Self: Sized,
    {
        solver::solve(self, root, ctx)
    }
}

/// What an [`Analysis`] has found.
pub struct Solution<F> {
    /// With how often each has changed.
    facts: FxHashMap<Value, (F, usize)>,
    reached: FxHashSet<Block>,
}

impl<F> Solution<F> {
    /// What holds of a value; `None` if the program never computes it.
    pub fn fact(&self, value: Value) -> Option<&F> {
        self.facts.get(&value).map(|(fact, _)| fact)
    }

    /// Whether a block may run.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.reached.contains(&block)
    }
}
