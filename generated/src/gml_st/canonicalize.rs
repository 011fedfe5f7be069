//! What loops simplify to.

use odsgen_ir::prelude::*;

use super::{LoopOp, hooks};
use crate::shaped::sizes::only_forgets;
use crate::{memref, tensor};

/// A loop that never runs gives its outputs as they are.
impl Fold for LoopOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let is_empty = |(&lower, &upper): (&Value, &Value)| {
            lower == upper
                || lower.constant_i64(ctx).zip(upper.constant_i64(ctx)).is_some_and(|(low, high)| low >= high)
        };
        let never_runs = self.lower_bound(ctx).iter().zip(self.upper_bound(ctx)).any(is_empty);
        never_runs.then(|| Self::tensors(ctx, self.outputs(ctx)).collect())
    }
}

impl Canonicalize for LoopOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let mut operands = self.tied_operands(rw);
        operands.find_map(|operand| drop_idle(self, operand, rw).or_else(|| absorb_cast(self, operand, rw)))
    }
}

impl CanonicalPatterns for hooks::Dialect {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: tensor::DimOp, rw: &mut Rewriter| {
            shaped_like(rw, op.source(rw)).map(|outer| op.set_source(rw, outer))
        });
        patterns.add(|op: memref::DimOp, rw: &mut Rewriter| {
            shaped_like(rw, op.source(rw)).map(|outer| op.set_source(rw, outer))
        });
    }
}

/// Drops a tensor input that is not used, or a tensor output that is yielded as it came.
fn drop_idle(op: LoopOp, operand: Use, rw: &mut Rewriter) -> Option<()> {
    let (value, argument) = (operand.get(rw), op.tied_block_argument(rw, operand)?);
    match op.tied_yielded_value(rw, operand) {
        Some(yielded) if yielded.get(rw) == argument => {
            op.tied_op_result(rw, operand)?.replace_all_uses_with(rw, value)
        }
        None if value.ty(rw).is_tensor(rw) && argument.is_unused(rw) => {}
        _ => return None,
    }
    op.erase_operand(rw, operand);
    Some(())
}

/// Moves a cast that forgets sizes into the body, where its users may absorb it.
fn absorb_cast(op: LoopOp, operand: Use, rw: &mut Rewriter) -> Option<()> {
    let value = operand.get(rw);
    let maker =
        value.defining_op(rw).filter(|op| op.is::<tensor::CastOp>(rw) || op.is::<memref::CastOp>(rw))?;
    let source = maker.operand(rw, 0);
    let (exact, loose) = (source.ty(rw), value.ty(rw));
    if exact == loose || !only_forgets(rw, exact, loose) || !keeps_shape(rw, op, operand) {
        return None;
    }
    let argument = op.tied_block_argument(rw, operand)?;
    if let Some((result, yielded)) = op.tied_op_result(rw, operand).zip(op.tied_yielded_value(rw, operand)) {
        let next = rw.at(InsertionPoint::Before(yielded.op), |b| cast(b, yielded.get(b), exact));
        yielded.set(rw, next);
        rw.at(InsertionPoint::after(rw, *op), |b| retype(b, result, exact));
    }
    rw.at(InsertionPoint::start(rw, op.body(rw)), |b| retype(b, argument, exact));
    operand.set(rw, source);
    Some(())
}

/// Gives a value another type, and its users a cast of it to the old one.
fn retype(b: &mut Builder, value: Value, ty: Type) {
    let (old, users) = (value.ty(b), value.uses(b).collect::<Vec<_>>());
    value.set_type(b, ty);
    let restored = cast(b, value, old);
    users.into_iter().for_each(|user| user.set(b, restored));
}

fn cast(b: &mut Builder, value: Value, ty: Type) -> Value {
    if ty.is_tensor(b) {
        b.create(tensor::CastOp::build(ty, value)).dest(b)
    } else {
        b.create(memref::CastOp::build(ty, value)).dest(b)
    }
}

/// The operand of a loop that always has the shape of this block argument or result.
fn shaped_like(ctx: &Context, value: Value) -> Option<Value> {
    let owner = value.defining_op(ctx).or_else(|| value.parent_block(ctx)?.parent_op(ctx));
    let op = owner?.cast::<LoopOp>(ctx)?;
    let operand = op.tied_operand(ctx, value)?;
    keeps_shape(ctx, op, operand).then(|| operand.get(ctx))
}

/// Whether an operand has one shape in all iterations: the body only updates it, or does not yield it at all.
fn keeps_shape(ctx: &Context, op: LoopOp, operand: Use) -> bool {
    let Some(yielded) = op.tied_yielded_value(ctx, operand) else { return true };
    let updated = |&value: &Value| {
        let ValueDef::Result(maker, position) = value.def(ctx) else { return None };
        let maker = Some(maker).filter(|maker| maker.parent_op(ctx) == Some(*op))?;
        let destination = || maker.cast::<DynDestinationStyle>(ctx)?.dps_inits(ctx).get(position).copied();
        let uncast = || Some(maker.cast::<tensor::CastOp>(ctx)?.source(ctx));
        destination().or_else(uncast).or_else(|| shaped_like(ctx, value))
    };
    std::iter::successors(Some(yielded.get(ctx)), updated).last() == op.tied_block_argument(ctx, operand)
}
