//! Integer arithmetic.

use num_bigint::BigInt;
use num_integer::Integer;
use odsgen_ir::prelude::*;

use super::int::{Bits, fits, unless_poison};
use super::{evaluate, folders, int_if, int_like, is_int, operands_of, value_if};
use crate::arith::*;

/// One result of an op on two constants. What `compute` gives wraps around to fit it.
fn result_of(
    ctx: &Context,
    op: Op,
    result: usize,
    compute: impl Fn(Bits, Bits) -> Option<BigInt>,
) -> Option<FoldResult> {
    evaluate(ctx, op, result, |[a, b]| {
        let ty = op.result(ctx, result).ty(ctx).element_type_or_self(ctx);
        Some(Attr::wide_int(ctx, ty, compute(Bits::of(ctx, a)?, Bits::of(ctx, b)?)?))
    })
}

fn constants(ctx: &Context, op: Op, compute: impl Fn(Bits, Bits) -> Option<BigInt>) -> Option<FoldResult> {
    result_of(ctx, op, 0, compute)
}

fn wrapping(
    ctx: &Context,
    op: Op,
    flags: impl Fn() -> IntegerOverflowFlags,
    compute: fn(BigInt, BigInt) -> BigInt,
) -> Option<FoldResult> {
    constants(ctx, op, |a, b| {
        unless_poison(flags(), a.width, compute(a.signed, b.signed), &compute(a.unsigned, b.unsigned))
    })
}

/// The left operand, if the right one is `neutral`.
fn identity(ctx: &Context, op: Op, neutral: i64) -> Option<FoldResult> {
    value_if(is_int(ctx, op.operand(ctx, 1), neutral), op.operand(ctx, 0))
}

/// The right operand, if it is `absorbing`.
fn absorbed(ctx: &Context, op: Op, absorbing: i64) -> Option<FoldResult> {
    value_if(is_int(ctx, op.operand(ctx, 1), absorbing), op.operand(ctx, 1))
}

fn has_equal_operands(ctx: &Context, op: Op) -> bool {
    op.operand(ctx, 0) == op.operand(ctx, 1)
}

fn either_way<T>(ctx: &Context, op: Op, test: impl Fn(Value, Value) -> Option<T>) -> Option<T> {
    let (lhs, rhs) = (op.operand(ctx, 0), op.operand(ctx, 1));
    test(lhs, rhs).or_else(|| test(rhs, lhs))
}

/// The other operand of the `T` that defines `value`, if one is `known`.
fn other_operand<T: Handle<Base = Op>>(ctx: &Context, value: Value, known: Value) -> Option<FoldResult> {
    let [a, b] = operands_of::<T, 2>(ctx, value)?;
    value_if(b == known, a).or(value_if(a == known, b))
}

/// Whether one operand is the other with all bits flipped.
fn has_opposite_operands(ctx: &Context, op: Op) -> bool {
    let is_flipped =
        |a, b| operands_of::<XOrIOp, 2>(ctx, a).filter(|&[x, mask]| x == b && is_int(ctx, mask, -1));
    either_way(ctx, op, is_flipped).is_some()
}

/// `(a * b) / b` is `a`, if the product has `flag`.
fn undone_product(ctx: &Context, op: Op, flag: IntegerOverflowFlags) -> Option<FoldResult> {
    let product = op.operand(ctx, 0);
    product.defined_by::<MulIOp>(ctx).filter(|it| it.overflow_flags(ctx).contains(flag))?;
    other_operand::<MulIOp>(ctx, product, op.operand(ctx, 1))
}

/// A quotient of two constants, unless the divisor is zero, it overflows, or it is not as exact as promised.
fn quotient(
    ctx: &Context,
    op: Op,
    signed: bool,
    is_exact: bool,
    divide: fn(&BigInt, &BigInt) -> BigInt,
) -> Option<FoldResult> {
    let computed = constants(ctx, op, |a, b| {
        let (width, (a, b)) = (a.width, if signed { (a.signed, b.signed) } else { (a.unsigned, b.unsigned) });
        let is_defined = b != BigInt::ZERO && (!is_exact || a.is_multiple_of(&b));
        is_defined.then(|| divide(&a, &b)).filter(|it| fits(it, width, signed))
    });
    let is_one = |it: Bits| BigInt::from(1) == if signed { it.signed } else { it.unsigned };
    computed.or_else(|| value_if(is_one(scalar(ctx, op.operand(ctx, 1))?), op.operand(ctx, 0)))
}

fn remainder(ctx: &Context, op: Op, read: fn(Bits) -> BigInt) -> Option<FoldResult> {
    let is_by_one = scalar(ctx, op.operand(ctx, 1)).is_some_and(|it| it.unsigned == BigInt::from(1));
    constants(ctx, op, |a, b| (b.unsigned != BigInt::ZERO).then(|| read(a) % read(b)))
        .or_else(|| int_if(is_by_one, ctx, op, 0))
}

fn shift_right(ctx: &Context, op: Op, is_exact: bool, read: fn(Bits) -> BigInt) -> Option<FoldResult> {
    identity(ctx, op, 0).or_else(|| {
        constants(ctx, op, |a, b| {
            let amount = b.shift()?;
            let loses_bits = a.unsigned.trailing_zeros().is_some_and(|zeros| zeros < amount.into());
            (!(is_exact && loses_bits)).then(|| read(a) >> amount)
        })
    })
}

/// The smaller (`step` is -1) or the larger (`step` is 1) of two integers.
fn extreme(ctx: &Context, op: Op, signed: bool, step: i32) -> Option<FoldResult> {
    let (lhs, rhs) = (op.operand(ctx, 0), op.operand(ctx, 1));
    let read = |it: Bits| if signed { it.signed } else { it.unsigned };
    let pick = if step < 0 { BigInt::min } else { BigInt::max };
    value_if(lhs == rhs, lhs).or_else(|| constants(ctx, op, |a, b| Some(pick(read(a), read(b))))).or_else(
        || {
            let bound = scalar(ctx, rhs)?;
            let (width, bound) = (bound.width, read(bound));
            let is_last = |step: i32| !fits(&(&bound + step), width, signed);
            value_if(is_last(step), rhs).or(value_if(is_last(-step), lhs))
        },
    )
}

fn scalar(ctx: &Context, value: Value) -> Option<Bits> {
    Bits::of(ctx, value.constant_scalar(ctx)?)
}

/// Both halves of a product.
fn wide_product(ctx: &Context, op: Op, read: fn(Bits) -> BigInt) -> Option<Folded> {
    let half = |index: u32| {
        result_of(ctx, op, index as usize, |a, b| {
            Some(a.width * index).map(|shift| (read(a) * read(b)) >> shift)
        })
    };
    let by_zero = || absorbed(ctx, op, 0).map(|zero| [zero; 2]);
    Some(by_zero().or_else(|| Some([half(0)?, half(1)?]))?.into_iter().collect())
}

folders! {
    AddIOp => |op, ctx| identity(ctx, *op, 0)
        .or_else(|| wrapping(ctx, *op, || op.overflow_flags(ctx), |a, b| a + b))
        .or_else(|| either_way(ctx, *op, |difference, addend| {
            operands_of::<SubIOp, 2>(ctx, difference).and_then(|[a, b]| value_if(b == addend, a))
        }));
    SubIOp => |op, ctx| identity(ctx, *op, 0)
        .or_else(|| int_if(has_equal_operands(ctx, *op), ctx, *op, 0))
        .or_else(|| wrapping(ctx, *op, || op.overflow_flags(ctx), |a, b| a - b))
        .or_else(|| other_operand::<AddIOp>(ctx, op.lhs(ctx), op.rhs(ctx)))
        .or_else(|| operands_of::<SubIOp, 2>(ctx, op.rhs(ctx)).and_then(|[a, b]| value_if(a == op.lhs(ctx), b)));
    MulIOp => |op, ctx| absorbed(ctx, *op, 0)
        .or_else(|| wrapping(ctx, *op, || op.overflow_flags(ctx), |a, b| a * b))
        .or_else(|| identity(ctx, *op, 1));

    DivSIOp => |op, ctx| quotient(ctx, *op, true, op.is_exact(ctx), |a, b| a / b)
        .or_else(|| undone_product(ctx, *op, IntegerOverflowFlags::NSW));
    DivUIOp => |op, ctx| quotient(ctx, *op, false, op.is_exact(ctx), |a, b| a / b)
        .or_else(|| undone_product(ctx, *op, IntegerOverflowFlags::NUW));
    CeilDivSIOp => |op, ctx| quotient(ctx, *op, true, false, Integer::div_ceil);
    CeilDivUIOp => |op, ctx| quotient(ctx, *op, false, false, Integer::div_ceil);
    FloorDivSIOp => |op, ctx| quotient(ctx, *op, true, false, Integer::div_floor);
    RemSIOp => |op, ctx| remainder(ctx, *op, |it| it.signed);
    RemUIOp => |op, ctx| remainder(ctx, *op, |it| it.unsigned);

    AndIOp => |op, ctx| absorbed(ctx, *op, 0)
        .or_else(|| identity(ctx, *op, -1))
        .or_else(|| constants(ctx, *op, |a, b| Some(a.signed & b.signed)))
        .or_else(|| int_if(has_opposite_operands(ctx, *op), ctx, *op, 0))
        .or_else(|| either_way(ctx, *op, |a, b| other_operand::<AndIOp>(ctx, a, b).map(|_| a.into())));
    OrIOp => |op, ctx| absorbed(ctx, *op, -1)
        .or_else(|| identity(ctx, *op, 0))
        .or_else(|| constants(ctx, *op, |a, b| Some(a.signed | b.signed)))
        .or_else(|| int_if(has_opposite_operands(ctx, *op), ctx, *op, -1));
    XOrIOp => |op, ctx| identity(ctx, *op, 0)
        .or_else(|| int_if(has_equal_operands(ctx, *op), ctx, *op, 0))
        .or_else(|| constants(ctx, *op, |a, b| Some(a.signed ^ b.signed)))
        .or_else(|| either_way(ctx, *op, |a, b| other_operand::<XOrIOp>(ctx, a, b)));

    ShLIOp => |op, ctx| identity(ctx, *op, 0).or_else(|| constants(ctx, *op, |a, b| {
        let amount = b.shift()?;
        unless_poison(op.overflow_flags(ctx), a.width, a.signed << amount, &(a.unsigned << amount))
    }));
    ShRSIOp => |op, ctx| shift_right(ctx, *op, op.is_exact(ctx), |it| it.signed);
    ShRUIOp => |op, ctx| shift_right(ctx, *op, op.is_exact(ctx), |it| it.unsigned);

    MaxSIOp => |op, ctx| extreme(ctx, *op, true, 1);
    MaxUIOp => |op, ctx| extreme(ctx, *op, false, 1);
    MinSIOp => |op, ctx| extreme(ctx, *op, true, -1);
    MinUIOp => |op, ctx| extreme(ctx, *op, false, -1);
}

impl Fold for AddUIExtendedOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let part = |index: u32| {
            result_of(ctx, *self, index as usize, |a, b| Some((a.unsigned + b.unsigned) >> (a.width * index)))
        };
        let with_zero = || Some([identity(ctx, *self, 0)?, int_like(ctx, self.overflow(ctx), 0)?]);
        Some(with_zero().or_else(|| Some([part(0)?, part(1)?]))?.into_iter().collect())
    }
}

impl Fold for MulSIExtendedOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        wide_product(ctx, *self, |it| it.signed)
    }
}

impl Fold for MulUIExtendedOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let by_one =
            || Some([identity(ctx, *self, 1)?, int_like(ctx, self.high(ctx), 0)?].into_iter().collect());
        wide_product(ctx, *self, |it| it.unsigned).or_else(by_one)
    }
}
