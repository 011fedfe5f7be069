//! Values that depend on themselves, as they may in a graph region or in a loop that can no longer be reached.
//!
//! A pattern that looks through the op before it finds no end there, however sound it is.

use rustc_hash::FxHashMap;

use crate::{Context, Op};

/// How many rewrites in a row an op may come from, where there may be a cycle.
const MAX_GENERATION: u32 = 16;

/// How many rewrites each op comes from.
#[derive(Default)]
pub(super) struct Generations(FxHashMap<Op, u32>);

impl Generations {
    pub fn is_spent(&self, op: Op) -> bool {
        self.0.get(&op).is_some_and(|&generation| generation >= MAX_GENERATION)
    }

    pub fn record(&mut self, rewritten: Op, made: impl Iterator<Item = Op>) {
        let next = self.0.get(&rewritten).map_or(1, |generation| generation + 1);
        self.0.extend(made.chain([rewritten]).map(|op| (op, next)));
    }
}

/// Whether a graph region of `op` uses a value before defining it, as each cycle does somewhere.
pub(super) fn uses_ahead(op: Op, ctx: &Context) -> bool {
    let is_used_ahead = |definition: Op| {
        let is_beside = |it: &Op| it.parent_block(ctx) == definition.parent_block(ctx);
        let users = definition.results(ctx).iter().flat_map(|result| result.users(ctx));
        users
            .filter_map(|user| user.ancestors(ctx).find(is_beside))
            .any(|user| user == definition || user.is_before(ctx, definition))
    };
    op.regions(ctx).iter().any(|region| region.is_graph(ctx) && region.ops(ctx).any(is_used_ahead))
}
