//! Conversions between types.

use num_bigint::BigInt;
use odsgen_ir::Float;
use odsgen_ir::prelude::*;

use super::float::{exactly, from_int, to_attr, to_int, widened};
use super::int::{Bits, fits, unless_poison};
use super::{evaluate, folders, operands_of};
use crate::arith::*;

/// The result for a constant, given how to convert one element to the result's element type.
fn constant(ctx: &Context, op: Op, convert: impl Fn(Attr, Type) -> Option<Attr>) -> Option<Folded> {
    evaluate(ctx, op, 0, |[value]| convert(value, element_type(ctx, op.result(ctx, 0)))).map(Folded::from)
}

fn element_type(ctx: &Context, value: Value) -> Type {
    value.ty(ctx).element_type_or_self(ctx)
}

fn resized(ctx: &Context, op: Op, read: impl Fn(Bits) -> Option<BigInt>) -> Option<Folded> {
    constant(ctx, op, |value, ty| Some(Attr::wide_int(ctx, ty, read(Bits::of(ctx, value)?)?)))
}

fn int_to_float(ctx: &Context, op: Op, read: fn(Bits) -> BigInt) -> Option<Folded> {
    constant(ctx, op, |value, ty| {
        Some(to_attr(ctx, from_int(ty.as_float(ctx)?, &read(Bits::of(ctx, value)?))?))
    })
}

fn float_to_int(ctx: &Context, op: Op, signed: bool) -> Option<Folded> {
    constant(ctx, op, |value, ty| {
        let value = to_int(value.as_float(ctx)?)?;
        fits(&value, ty.bit_width(ctx)?, signed).then(|| Attr::wide_int(ctx, ty, value))
    })
}

/// Only a conversion that loses nothing is folded, so the rounding mode plays no part.
fn float_to_float(ctx: &Context, op: Op) -> Option<Folded> {
    constant(ctx, op, |value, ty| {
        Some(to_attr(ctx, exactly(ty.as_float(ctx)?, widened(value.as_float(ctx)?))?))
    })
}

/// What the `T` that defines the op's operand was given.
fn source<T: Handle<Base = Op>>(ctx: &Context, op: Op) -> Option<Value> {
    operands_of::<T, 1>(ctx, op.operand(ctx, 0)).map(|[source]| source).filter(|&it| it != op.operand(ctx, 0))
}

/// Makes the op convert `source`, or gives `source` if it has the type already.
fn restarted(ctx: &Context, op: Op, source: Value) -> Folded {
    if source.ty(ctx) == op.result(ctx, 0).ty(ctx) {
        return source.into();
    }
    Folded::update(move |ctx| op.set_operand(ctx, 0, source))
}

fn truncated(ctx: &Context, op: TruncIOp) -> Option<Folded> {
    let width = |value| super::width(ctx, value);
    let flags = op.overflow_flags(ctx);
    let wider = source::<ExtSIOp>(ctx, *op)
        .or_else(|| source::<ExtUIOp>(ctx, *op))
        .or_else(|| source::<TruncIOp>(ctx, *op));
    let Some(wider) = wider.filter(|&it| width(it) >= width(op.out(ctx))) else {
        return resized(ctx, *op, |it| unless_poison(flags, width(op.out(ctx))?, it.signed, &it.unsigned));
    };
    if wider.ty(ctx) == op.out(ctx).ty(ctx) {
        return Some(wider.into());
    }
    // The flags spoke of the other operand.
    Some(Folded::update(move |ctx| {
        op.set_operand(ctx, 0, wider);
        op.set_overflow_flags(ctx, IntegerOverflowFlags::NONE);
    }))
}

/// A float that was widened, without loss, and is narrowed to its own type again.
fn restored(ctx: &Context, op: TruncFOp) -> Option<Folded> {
    let original = source::<ExtFOp>(ctx, *op).filter(|it| it.ty(ctx) == op.out(ctx).ty(ctx))?;
    // From `f32` on, a format has all values of the narrower ones.
    (element_type(ctx, op.operand(ctx, 0)).bit_width(ctx)? >= 32).then(|| original.into())
}

fn reinterpreted(ctx: &Context, value: Attr, ty: Type) -> Option<Attr> {
    let bits =
        value.as_float(ctx).map(|it| it.bits().into()).or_else(|| Some(Bits::of(ctx, value)?.unsigned))?;
    Some(match ty.as_float(ctx) {
        Some(format) => to_attr(ctx, Float::from_bits(format, bits.try_into().ok()?)),
        None => Attr::wide_int(ctx, ty, bits),
    })
}

folders! {
    ExtSIOp => |op, ctx| resized(ctx, *op, |it| Some(it.signed))
        .or_else(|| Some(restarted(ctx, *op, source::<ExtSIOp>(ctx, *op)?)));
    ExtUIOp => |op, ctx| resized(ctx, *op, |it| Some(it.unsigned))
        .or_else(|| Some(restarted(ctx, *op, source::<ExtUIOp>(ctx, *op)?)));
    TruncIOp => |op, ctx| truncated(ctx, op);
    IndexCastOp => |op, ctx| resized(ctx, *op, |it| Some(it.signed));
    IndexCastUIOp => |op, ctx| resized(ctx, *op, |it| Some(it.unsigned));
    ExtFOp => |op, ctx| float_to_float(ctx, *op);
    TruncFOp => |op, ctx| float_to_float(ctx, *op).or_else(|| restored(ctx, op));
    SIToFPOp => |op, ctx| int_to_float(ctx, *op, |it| it.signed);
    UIToFPOp => |op, ctx| int_to_float(ctx, *op, |it| it.unsigned);
    FPToSIOp => |op, ctx| float_to_int(ctx, *op, true);
    FPToUIOp => |op, ctx| float_to_int(ctx, *op, false);
    BitcastOp => |op, ctx| constant(ctx, *op, |value, ty| reinterpreted(ctx, value, ty))
        .or_else(|| Some(restarted(ctx, *op, source::<BitcastOp>(ctx, *op)?)));
}
