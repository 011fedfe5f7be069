//! Removing unrealized casts that undo each other.

use odsgen_ir::builtin::UnrealizedConversionCastOp;
use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Makes the users of each chain of casts in `root` that comes back to earlier types use those earlier values, and
/// erases the casts that are unused then.
pub fn reconcile_unrealized_casts(root: Op, ctx: &mut Context) {
    let casts: Vec<_> =
        root.walk(ctx).skip(1).filter(|op| op.is::<UnrealizedConversionCastOp>(ctx)).collect();
    reconcile(ctx, &casts);
}

enum Step {
    Enter(Op),
    Leave(Vec<Type>),
}

pub(super) fn reconcile(ctx: &mut Context, casts: &[Op]) {
    let members: FxHashSet<_> = casts.iter().copied().collect();
    // A cast follows another if it takes just that one's results. This makes a forest.
    let (mut roots, mut followers) = (Vec::new(), FxHashMap::<Op, Vec<Op>>::default());
    for &cast in casts {
        let source = cast.operands(ctx).first().and_then(|input| input.defining_op(ctx));
        match source.filter(|it| members.contains(it) && it.results(ctx) == cast.operands(ctx)) {
            Some(source) => followers.entry(source).or_default().push(cast),
            None => roots.push(cast),
        }
    }
    // The earliest values of each list of types on the way to the current cast.
    let mut earliest = FxHashMap::<Vec<Type>, Vec<Value>>::default();
    let mut steps: Vec<_> = roots.into_iter().rev().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(types) => _ = earliest.remove(&types),
            Step::Enter(cast) => {
                earliest.entry(cast.operand_types(ctx).collect()).or_insert_with_key(|types| {
                    steps.push(Step::Leave(types.clone()));
                    cast.operands(ctx).to_vec()
                });
                if let Some(values) = earliest.get(&Vec::from_iter(cast.result_types(ctx))) {
                    cast.replace_all_uses_with(ctx, values);
                }
                steps.extend(followers.remove(&cast).into_iter().flatten().map(Step::Enter));
            }
        }
    }
    erase_unused(ctx, casts.to_vec(), |op| members.contains(&op));
}

/// Erases the unused members among `pending`, and the members that only they kept in use.
pub(super) fn erase_unused(ctx: &mut Context, mut pending: Vec<Op>, is_member: impl Fn(Op) -> bool) {
    while let Some(op) = pending.pop() {
        if is_member(op) && !op.is_erased(ctx) && op.is_unused(ctx) {
            pending.extend(op.operands(ctx).iter().filter_map(|input| input.defining_op(ctx)));
            op.erase(ctx);
        }
    }
}
