//! Operands that control flow passes on, to the arguments of a block or the results of an op.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::ods::segments::erase_operands;
use crate::{Context, Op, Use, Value, ValueDef};

/// An operand, and a value that receives it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Use,
    pub to: Value,
}

impl Edge {
    /// The edges from `passed`, which is a slice of the operands of `op`, to as many values.
    pub fn all(ctx: &Context, op: Op, passed: &[Value], to: &[Value]) -> Option<Vec<Edge>> {
        let positions = if passed.is_empty() { 0..0 } else { op.operand_positions(ctx, passed)? };
        let edges = positions.zip(to).map(|(index, &to)| Edge { from: Use { op, index }, to });
        (passed.len() == to.len()).then(|| edges.collect())
    }
}

/// Erases both ends of the edges. Nothing else may use what they lead to.
pub(super) fn erase_edges(edges: &[Edge], ctx: &mut Context) {
    let operands: FxHashSet<Use> = edges.iter().map(|edge| edge.from).collect();
    let (mut seen_ops, mut seen_values) = (FxHashSet::default(), FxHashSet::default());
    for op in edges.iter().map(|edge| edge.from.op).filter(|&op| seen_ops.insert(op)) {
        erase_operands(ctx, op, |index| operands.contains(&Use { op, index }));
    }
    let mut receivers: Vec<_> =
        edges.iter().filter(|edge| seen_values.insert(edge.to)).map(|edge| edge.to.def(ctx)).collect();
    receivers.sort_by_key(|&(ValueDef::Result(_, index) | ValueDef::Argument(_, index))| Reverse(index));
    for receiver in receivers {
        match receiver {
            ValueDef::Result(op, index) => op.splice_results(ctx, index..index + 1, &[]),
            ValueDef::Argument(block, index) => block.erase_argument(ctx, index),
        }
    }
}
