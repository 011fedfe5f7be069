//! Canonical forms for any op that says how values move through its regions.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewriter;
use super::edges::{Edge, erase_edges};
use crate::interfaces::{BranchPoint, DynLoopLike, DynRegionBranch, DynRegionTerminator};
use crate::ods::Handle;
use crate::{Context, Op, Region, Use, Value};

impl Rewriter<'_> {
    /// Replaces an op by the body of one of its regions, which has one block or none, and runs once with these
    /// arguments. It does nothing if the op would be replaced by its own results, as it might in a graph.
    pub fn replace_op_with_region(
        &mut self,
        op: impl Handle<Base = Op>,
        region: Region,
        arguments: &[Value],
    ) -> Option<()> {
        let (op, body) = (op.base(), region.entry(self));
        let yielded = region.yielded(self);
        let is_own = |value: &Value| value.defining_op(self) == Some(op);
        let fits = body.is_none() || region.has_one_block(self);
        (fits && yielded.len() == op.results(self).len() && !yielded.iter().chain(arguments).any(is_own))
            .then_some(())?;
        let values = self.at(crate::InsertionPoint::Before(op), |rw| {
            body.map_or(Vec::new(), |body| rw.inline_body(body, arguments))
        });
        self.replace_op(op, &values);
        Some(())
    }

    /// A pattern for a [loop](crate::interfaces::LoopLike) that is known to run no time: its results are the values
    /// that it starts with.
    pub fn skip_loop(&mut self, op: impl Handle<Base = Op>) -> Option<()> {
        let op = op.base().cast::<DynLoopLike>(self)?;
        let inits = op.inits(self).to_vec();
        let fits = inits.len() == op.results(self).len() && inits.iter().all(|&it| is_outer(*op, it, self));
        fits.then(|| self.replace_op(op, &inits))
    }

    /// A pattern for a [loop](crate::interfaces::LoopLike) that is known to run: a result that is always yielded
    /// from outside is that value.
    pub fn forward_last_yields(&mut self, op: impl Handle<Base = Op>) -> Option<()> {
        let op = op.base().cast::<DynLoopLike>(self)?;
        let pairs = op.loop_results(self)?.iter().copied().zip(op.yielded_values(self).iter().copied());
        let pairs: Vec<_> =
            pairs.filter(|&(old, new)| !old.is_unused(self) && is_outer(*op, new, self)).collect();
        pairs.iter().for_each(|&(old, new)| old.replace_all_uses_with(self, new));
        (!pairs.is_empty()).then_some(())
    }

    /// A pattern for a [`RegionBranch`](crate::interfaces::RegionBranch) whose results and region arguments mean
    /// nothing but what is passed to them. One that always gets the same outer value, or the same as another,
    /// gives way to that. Those that nothing needs are erased, with the operands that go to them.
    pub fn simplify_passed_values(&mut self, op: impl Handle<Base = Op>) -> Option<()> {
        let op = op.base();
        let edges = edges_of(op.cast(self)?, self).filter(|edges| !edges.is_empty())?;
        let mut replacements = invariants(op, &edges, self);
        if replacements.is_empty() {
            replacements = repeats(&edges, self);
        }
        if replacements.is_empty() {
            let dead = unneeded(&edges, self);
            return (!dead.is_empty()).then(|| erase_edges(&dead, self));
        }
        replacements.into_iter().for_each(|(old, new)| old.replace_all_uses_with(self, new));
        Some(())
    }
}

/// Whether a value that the op or one of its terminators uses is neither a result of the op nor defined inside it.
fn is_outer(op: Op, value: Value, ctx: &Context) -> bool {
    value.defining_op(ctx) != Some(op) && value.parent_block(ctx).and_then(|it| it.parent_op(ctx)) != Some(op)
}

fn edges_of(op: DynRegionBranch, ctx: &Context) -> Option<Vec<Edge>> {
    let blocks = op.regions(ctx).iter().flat_map(|region| region.blocks(ctx));
    let exits = blocks.filter_map(|block| block.last_op(ctx)).filter(|last| last.successors(ctx).is_empty());
    let mut lists = Vec::new();
    op.successor_regions(ctx, BranchPoint::Entry, &mut |to, inputs| {
        lists.push(Edge::all(ctx, *op, op.entry_operands(ctx, to), inputs));
    });
    for exit in exits {
        let terminator = exit.cast::<DynRegionTerminator>(ctx)?;
        op.successor_regions(ctx, BranchPoint::Terminator(exit), &mut |to, inputs| {
            lists.push(Edge::all(ctx, exit, terminator.forwarded_operands(ctx, to), inputs));
        });
    }
    Some(lists.into_iter().collect::<Option<Vec<_>>>()?.concat())
}

/// Each receiver that is used and only ever holds one value from outside the op, with that value.
fn invariants(op: Op, edges: &[Edge], ctx: &Context) -> Vec<(Value, Value)> {
    let receivers: FxHashSet<Value> = edges.iter().map(|edge| edge.to).collect();
    let (mut onward, mut pending) = (FxHashMap::<Value, Vec<Value>>::default(), Vec::new());
    for edge in edges {
        match edge.from.get(ctx) {
            passed if receivers.contains(&passed) => onward.entry(passed).or_default().push(edge.to),
            passed => pending.push((edge.to, Some(passed).filter(|&it| is_outer(op, it, ctx)))),
        }
    }
    // `None` is a receiver that varies.
    let mut held = FxHashMap::<Value, Option<Value>>::default();
    while let Some((receiver, value)) = pending.pop() {
        let joined = held.get(&receiver).map_or(value, |&known| known.filter(|_| known == value));
        if held.insert(receiver, joined) != Some(joined) {
            pending.extend(onward.get(&receiver).into_iter().flatten().map(|&next| (next, joined)));
        }
    }
    let pairs = edges.iter().filter_map(|edge| Some((edge.to, held.remove(&edge.to)??)));
    pairs.filter(|&(old, new)| !old.is_unused(ctx) && old.ty(ctx) == new.ty(ctx)).collect()
}

/// Each receiver that is used and gets just what an earlier one beside it gets, with that one.
fn repeats(edges: &[Edge], ctx: &Context) -> Vec<(Value, Value)> {
    let mut passed = FxHashMap::<Value, Vec<(Op, Value)>>::default();
    edges.iter().for_each(|edge| passed.entry(edge.to).or_default().push((edge.from.op, edge.from.get(ctx))));
    let mut first = FxHashMap::default();
    let repeat = |edge: &Edge| {
        let receiver = Some(edge.to).filter(|it| !it.is_unused(ctx))?;
        match first.entry((receiver.parent_block(ctx), receiver.ty(ctx), passed.remove(&receiver)?)) {
            Entry::Occupied(earlier) => Some((receiver, *earlier.get())),
            Entry::Vacant(entry) => {
                entry.insert(receiver);
                None
            }
        }
    };
    edges.iter().filter_map(repeat).collect()
}

/// The edges that lead to nothing but each other. Receivers that share an operand stay or go together.
fn unneeded(edges: &[Edge], ctx: &Context) -> Vec<Edge> {
    let mut receivers = FxHashMap::<Use, Vec<Value>>::default();
    let mut sources = FxHashMap::<Value, Vec<Use>>::default();
    for edge in edges {
        receivers.entry(edge.from).or_default().push(edge.to);
        sources.entry(edge.to).or_default().push(edge.from);
    }
    let is_read = |value: &Value| value.uses(ctx).any(|it| !receivers.contains_key(&it));
    let mut pending: Vec<_> = sources.keys().copied().filter(is_read).collect();
    while let Some(needed) = pending.pop() {
        for operand in sources.remove(&needed).unwrap_or_default() {
            pending.push(operand.get(ctx));
            pending.extend(&receivers[&operand]);
        }
    }
    edges.iter().copied().filter(|edge| sources.contains_key(&edge.to)).collect()
}
