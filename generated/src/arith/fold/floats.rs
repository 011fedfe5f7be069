//! Floating-point arithmetic.

use odsgen_ir::Float;
use odsgen_ir::prelude::*;
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Quad;

use super::float::{Operator, negated, to_attr, widened};
use super::{evaluate, folders, operands_of, value_if};
use crate::arith::*;

/// The result for two constants, unless a NaN or an infinity turns up where the flags rule it out.
fn constants(
    ctx: &Context,
    op: Op,
    flags: FastMathFlags,
    compute: impl Fn(Float, Float) -> Option<Float>,
) -> Option<FoldResult> {
    evaluate(ctx, op, 0, |[a, b]| {
        let (a, b) = (a.as_float(ctx)?, b.as_float(ctx)?);
        let result = compute(a, b)?;
        (!is_poison(flags, &[a, b, result])).then(|| to_attr(ctx, result))
    })
}

pub(crate) fn is_poison(flags: FastMathFlags, values: &[Float]) -> bool {
    let any = |test: fn(Quad) -> bool| values.iter().any(|&value| test(widened(value)));
    flags.contains(FastMathFlags::NNAN) && any(Quad::is_nan)
        || flags.contains(FastMathFlags::NINF) && any(Quad::is_infinite)
}

/// The left operand, if the right one is a constant that passes `is_neutral`.
fn identity(ctx: &Context, op: Op, is_neutral: impl Fn(Quad) -> bool) -> Option<FoldResult> {
    value_if(is_neutral(widened(op.operand(ctx, 1).constant_scalar(ctx)?.as_float(ctx)?)), op.operand(ctx, 0))
}

fn is_one(value: Quad) -> bool {
    value == Quad::from_u128(1).value
}

fn arithmetic(
    ctx: &Context,
    op: Op,
    flags: FastMathFlags,
    operator: Operator,
    is_neutral: fn(Quad) -> bool,
) -> Option<FoldResult> {
    identity(ctx, op, is_neutral).or_else(|| constants(ctx, op, flags, |a, b| operator.apply(a, b)))
}

/// A product with zero is that zero, if NaNs and the sign of a zero do not matter.
fn times_zero(ctx: &Context, op: MulFOp) -> Option<FoldResult> {
    let is_zero = widened(op.rhs(ctx).constant_scalar(ctx)?.as_float(ctx)?).is_zero();
    value_if(is_zero && op.fastmath(ctx).contains(FastMathFlags::NNAN | FastMathFlags::NSZ), op.rhs(ctx))
}

/// The larger or the smaller operand, where `-0.0` is less than `0.0`.
fn extreme(
    ctx: &Context,
    op: Op,
    flags: FastMathFlags,
    wants_larger: bool,
    nan_wins: bool,
) -> Option<FoldResult> {
    let pick = |a, b| {
        let (x, y) = (widened(a), widened(b));
        let takes_first = match () {
            () if x.is_nan() => nan_wins,
            () if y.is_nan() => !nan_wins,
            () if x == y => x.is_negative() != wants_larger,
            () => (x > y) == wants_larger,
        };
        Some(if takes_first { a } else { b })
    };
    let never_wins =
        |it: Quad| if nan_wins { it.is_infinite() && it.is_negative() == wants_larger } else { it.is_nan() };
    value_if(op.operand(ctx, 0) == op.operand(ctx, 1), op.operand(ctx, 0))
        .or_else(|| identity(ctx, op, never_wins))
        .or_else(|| constants(ctx, op, flags, pick))
}

folders! {
    AddFOp => |op, ctx| arithmetic(ctx, *op, op.fastmath(ctx), Operator::Add, Quad::is_neg_zero);
    SubFOp => |op, ctx| arithmetic(ctx, *op, op.fastmath(ctx), Operator::Sub, Quad::is_pos_zero);
    MulFOp => |op, ctx| arithmetic(ctx, *op, op.fastmath(ctx), Operator::Mul, is_one).or_else(|| times_zero(ctx, op));
    DivFOp => |op, ctx| arithmetic(ctx, *op, op.fastmath(ctx), Operator::Div, is_one);
    RemFOp => |op, ctx| arithmetic(ctx, *op, op.fastmath(ctx), Operator::Rem, |_| false);
    MaximumFOp => |op, ctx| extreme(ctx, *op, op.fastmath(ctx), true, true);
    MinimumFOp => |op, ctx| extreme(ctx, *op, op.fastmath(ctx), false, true);
    MaxNumFOp => |op, ctx| extreme(ctx, *op, op.fastmath(ctx), true, false);
    MinNumFOp => |op, ctx| extreme(ctx, *op, op.fastmath(ctx), false, false);
    NegFOp => |op, ctx| operands_of::<NegFOp, 1>(ctx, op.operands(ctx)[0])
        .map(|[inner]| inner.into())
        .or_else(|| evaluate(ctx, *op, 0, |[value]| Some(to_attr(ctx, negated(value.as_float(ctx)?)?))));
}
