//! Simplifying regions of several blocks: blocks that nothing reaches, and arguments that say nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edges::{Edge, erase_edges};
use crate::interfaces::DynBranchLike;
use crate::{Block, Context, Op, Region, Use, Value};

/// Simplifies the regions of `ops`, and says whether it changed any.
///
/// `ops` has inner ops first, whose unreachable blocks may use the values of any outer block.
pub(super) fn simplify(ops: &[Op], ctx: &mut Context) -> bool {
    let regions = ops.iter().flat_map(|op| op.regions(ctx)).copied();
    let regions: Vec<_> = regions.filter(|it| !it.is_empty(ctx) && !it.has_one_block(ctx)).collect();
    let mut has_changed = false;
    for region in regions {
        has_changed |= erase_unreachable(region, ctx);
        has_changed |= forward_arguments(region, ctx);
        has_changed |= erase_dead_values(region, ctx);
    }
    has_changed
}

fn erase_unreachable(region: Region, ctx: &mut Context) -> bool {
    let mut pending = Vec::from_iter(region.entry(ctx));
    let mut reached = FxHashSet::from_iter(pending.clone());
    while let Some(block) = pending.pop() {
        pending.extend(block.successors(ctx).iter().filter(|&&next| reached.insert(next)));
    }
    let dead: Vec<_> = region.blocks(ctx).filter(|block| !reached.contains(block)).collect();
    let inside: Vec<_> = dead.iter().flat_map(|block| block.walk(ctx)).collect();
    inside.into_iter().for_each(|op| op.drop_references(ctx));
    dead.iter().for_each(|block| block.erase(ctx));
    !dead.is_empty()
}

/// The operands that go to the arguments of each block, if all the branches to it say that.
fn incoming(region: Region, ctx: &Context) -> Vec<(Block, Vec<Edge>)> {
    let mut lists = FxHashMap::default();
    let edges_to = |block: Block| {
        let (arguments, mut edges) = (block.arguments(ctx), Vec::new());
        for (op, index) in block.branches(ctx) {
            let branch = op.cast::<DynBranchLike>(ctx)?;
            let passed = lists.entry(op).or_insert_with(|| branch.all_successor_operands(ctx))[index];
            // This fails for a branch that makes the first arguments itself.
            edges.extend(Edge::all(ctx, op, passed, arguments)?);
        }
        Some((block, edges))
    };
    region.blocks(ctx).skip(1).filter(|block| !block.arguments(ctx).is_empty()).filter_map(edges_to).collect()
}

/// Replaces the uses of each argument that only ever gets one value.
fn forward_arguments(region: Region, ctx: &mut Context) -> bool {
    let mut has_changed = false;
    for (block, edges) in incoming(region, ctx) {
        let arguments = block.arguments(ctx).to_vec();
        for (index, &argument) in arguments.iter().enumerate() {
            let passed = edges.iter().skip(index).step_by(arguments.len()).map(|edge| edge.from.get(ctx));
            let mut others = passed.filter(|&value| value != argument);
            let only = others.next().filter(|&first| others.all(|other| other == first));
            if let Some(only) = only.filter(|it| it.ty(ctx) == argument.ty(ctx) && !argument.is_unused(ctx)) {
                argument.replace_all_uses_with(ctx, only);
                has_changed = true;
            }
        }
    }
    has_changed
}

/// Erases the arguments and ops that no effect depends on, even if they feed each other round a loop.
fn erase_dead_values(region: Region, ctx: &mut Context) -> bool {
    let edges: Vec<_> = incoming(region, ctx).into_iter().flat_map(|(_, edges)| edges).collect();
    if edges.is_empty() {
        return false;
    }
    let passed: FxHashSet<Use> = edges.iter().map(|edge| edge.from).collect();
    let mut sources = FxHashMap::<Value, Vec<Use>>::default();
    edges.iter().for_each(|edge| sources.entry(edge.to).or_default().push(edge.from));
    let needs = |op: Op| {
        let uses =
            op.walk(ctx).flat_map(|op| (0..op.operands(ctx).len()).map(move |index| Use { op, index }));
        uses.filter(|it| !passed.contains(it)).map(|it| it.get(ctx))
    };
    let is_root = |op: &Op| !op.is_dead_if_unused(ctx);
    let mut live_ops: FxHashSet<Op> = region.ops(ctx).filter(is_root).collect();
    let mut pending: Vec<Value> = live_ops.iter().flat_map(|&op| needs(op)).collect();
    let mut live = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if value.parent_region(ctx) == Some(region) && live.insert(value) {
            pending.extend(sources.get(&value).into_iter().flatten().map(|it| it.get(ctx)));
            pending
                .extend(value.defining_op(ctx).filter(|&op| live_ops.insert(op)).into_iter().flat_map(needs));
        }
    }
    // One operand may go to several successors, and then it stays for all if one needs it.
    let kept: FxHashSet<Use> = edges.iter().filter(|it| live.contains(&it.to)).map(|it| it.from).collect();
    let dead: Vec<_> = edges.into_iter().filter(|edge| !live.contains(&edge.to)).collect();
    if dead.is_empty() || dead.iter().any(|edge| kept.contains(&edge.from)) {
        return false;
    }
    let dead_ops: Vec<_> = region.ops(ctx).filter(|op| !live_ops.contains(op)).collect();
    let inside: Vec<_> = dead_ops.iter().flat_map(|op| op.walk(ctx)).collect();
    inside.into_iter().for_each(|op| op.drop_references(ctx));
    erase_edges(&dead, ctx);
    dead_ops.into_iter().for_each(|op| op.erase(ctx));
    true
}
