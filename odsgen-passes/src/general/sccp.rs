//! Sparse conditional constant propagation.

use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::is_tied_to_parent;
use crate::analysis::{Analysis, Constant, Constants};

/// Replaces each value inside `root` that is always the same by a constant, and erases the ops that this leaves
/// without a purpose. It looks through branches, regions and calls, and says how many values it replaced.
pub fn propagate_constants(root: Op, ctx: &mut Context) -> usize {
    let solution = Constants.solve(root, ctx);
    let (mut pool, mut replaced, mut spent) = (Pool::default(), 0, Vec::new());
    // Each block comes with the block where its constants go.
    let mut pending = blocks_in(root, ctx, None);
    while let Some((block, home)) = pending.pop() {
        let mut replace = |ctx: &mut Context, value: Value| {
            let constant = solution.fact(value).copied().flatten().filter(|_| !value.is_unused(ctx));
            if let Some(new) =
                constant.and_then(|it| pool.get(ctx, home, it, value)).filter(|&new| new != value)
            {
                value.replace_all_uses_with(ctx, new);
                replaced += 1;
            }
        };
        let ops: Vec<_> = block.ops(ctx).collect();
        block.arguments(ctx).to_vec().into_iter().for_each(|argument| replace(ctx, argument));
        for op in ops {
            let results = op.results(ctx).to_vec();
            if op.constant_value(ctx).is_none() || !is_tied_to_parent(op, ctx) && op.attrs(ctx).is_empty() {
                results.iter().for_each(|&result| replace(ctx, result));
            }
            if !results.is_empty() && results.iter().all(|&it| matches!(solution.fact(it), Some(Some(_)))) {
                spent.push(op);
            }
            pending.extend(blocks_in(op, ctx, Some(home)));
        }
    }
    // Inner ops and users go first, which leaves the others less to look at and unused.
    for op in spent
        .into_iter()
        .rev()
        .chain(pool.0.values().filter_map(|it| it.defining_op(ctx)).collect::<Vec<_>>())
    {
        if !op.is_erased(ctx) && op.is_trivially_dead(ctx) {
            op.erase(ctx);
        }
    }
    replaced
}

fn blocks_in(op: Op, ctx: &Context, home: Option<Block>) -> Vec<(Block, Block)> {
    let home = home.filter(|_| !op.may_have_flag(ctx, Flags::ISOLATED_FROM_ABOVE));
    let blocks =
        op.regions(ctx).iter().flat_map(|region| region.blocks(ctx).map(move |block| (region, block)));
    blocks.rev().filter_map(|(region, block)| Some((block, home.or(region.entry(ctx))?))).collect()
}

/// One op for each constant, at the start of an isolated region.
#[derive(Default)]
struct Pool(FxHashMap<(Block, &'static str, Attr, Type), Value>);

impl Pool {
    /// The value that stands for `old`, which is `old` itself for the first op that is that constant.
    fn get(&mut self, ctx: &mut Context, home: Block, constant: Constant, old: Value) -> Option<Value> {
        let key = (home, constant.dialect, constant.value, old.ty(ctx));
        if let Some(&known) = self.0.get(&key) {
            return Some(known);
        }
        let op = match old.defining_op(ctx).filter(|_| old.constant(ctx).is_some()) {
            Some(op) => op,
            None => {
                let b = &mut Builder::at_start(ctx, home);
                b.set_loc(old.loc(b));
                let op = b.materialize_constant(constant.dialect, constant.value, key.3)?.defining_op(b)?;
                // A dialect may use the constants of another.
                let twin = self.0.get(&(home, op.def(b)?.dialect(), key.2, key.3)).copied();
                if twin.is_some() || op.result(b, 0).ty(b) != key.3 {
                    op.erase(b);
                    return twin;
                }
                op
            }
        };
        op.move_to(ctx, InsertionPoint::start(ctx, home));
        let value = op.result(ctx, 0);
        self.0.extend([key.1, op.def(ctx)?.dialect()].map(|dialect| ((home, dialect, key.2, key.3), value)));
        Some(value)
    }
}
