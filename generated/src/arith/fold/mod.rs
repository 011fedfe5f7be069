//! arith's folders. They are exact at every width and in every float format, and leave alone an op whose result
//! would be undefined or poison.

mod casts;
mod compare;
pub(crate) mod float;
pub(crate) mod floats;
mod int;
mod integers;

use odsgen_ir::prelude::*;

use super::{ConstantOp, hooks};
pub(crate) use int::Bits;

/// Makes an `arith.constant`, if that op can hold `value` as a `ty`. Other dialects' materializers build on this.
pub fn materialize(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
    let is_number = ty == Type::INDEX || ty.is_float(b) || ty.is_signless_integer(b);
    let fits = value.ty(b) == Some(ty) && (value.is_elements(b) || is_number && value.as_ident(b).is_none());
    fits.then(|| *b.create(ConstantOp::build(value)))
}

/// Makes an `arith.constant` of an integer or `index` type.
#[allow(dead_code, reason = "only other dialects use it")]
pub(crate) fn int_constant(b: &mut Builder, ty: Type, value: i64) -> Value {
    b.create(ConstantOp::build(Attr::int(b, ty, value))).result(b)
}

impl MaterializeConstant for hooks::Dialect {
    fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
        materialize(b, value, ty)
    }
}

/// Implements `Fold` for each op by a closure-like body.
macro_rules! folders {
    ($($($op:ty),+ => |$this:ident, $ctx:ident| $body:expr;)*) => {$($(
        impl Fold for $op {
            fn fold(self, $ctx: &Context) -> Option<Folded> {
                let $this = self;
                $body.map(Folded::from)
            }
        }
    )+)*};
}
pub(crate) use folders;

/// The constant of type `ty` whose elements are all `scalar`.
fn splat(ctx: &Context, ty: Type, scalar: Attr) -> Option<Attr> {
    if ty.is_shaped(ctx) { Attr::dense_from_attrs(ctx, ty, &[scalar]) } else { Some(scalar) }
}

/// The constant of type `ty` that `compute` makes of the elements of `inputs`, if it has an answer for each.
pub(crate) fn elementwise<const N: usize>(
    ctx: &Context,
    ty: Type,
    inputs: [Attr; N],
    compute: impl Fn([Attr; N]) -> Option<Attr>,
) -> Option<Attr> {
    if !ty.is_shaped(ctx) {
        return compute(inputs);
    }
    let inputs = all(inputs.map(|input| input.as_dense_elements(ctx)))?;
    if let Some(scalars) = all(inputs.map(|input| input.splat_value(ctx))) {
        return splat(ctx, ty, compute(scalars)?);
    }
    let mut elements = inputs.map(|input| input.values(ctx));
    let rows = std::iter::from_fn(|| all(elements.each_mut().map(Iterator::next)));
    Attr::dense_from_attrs(ctx, ty, &rows.map(compute).collect::<Option<Vec<_>>>()?)
}

/// [`elementwise`] on the operands of an op, if they are constants, for one of its results.
pub(crate) fn evaluate<const N: usize>(
    ctx: &Context,
    op: Op,
    result: usize,
    compute: impl Fn([Attr; N]) -> Option<Attr>,
) -> Option<FoldResult> {
    let inputs = all(<[Value; N]>::try_from(op.operands(ctx)).ok()?.map(|operand| operand.constant(ctx)))?;
    elementwise(ctx, op.result(ctx, result).ty(ctx), inputs, compute).map(FoldResult::Attr)
}

pub(crate) fn all<T: Copy, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
}

/// The operands of the `T` that defines a value.
fn operands_of<T: Handle<Base = Op>, const N: usize>(ctx: &Context, value: Value) -> Option<[Value; N]> {
    value.defined_by::<T>(ctx)?.base().operands(ctx).try_into().ok()
}

fn value_if(condition: bool, value: Value) -> Option<FoldResult> {
    condition.then_some(value.into())
}

/// The integer `value` in the type of an op's first result.
fn int_if(condition: bool, ctx: &Context, op: Op, value: i64) -> Option<FoldResult> {
    condition.then(|| int_like(ctx, op.result(ctx, 0), value))?
}

fn int_like(ctx: &Context, like: Value, value: i64) -> Option<FoldResult> {
    let ty = like.ty(ctx);
    splat(ctx, ty, Attr::int(ctx, ty.element_type_or_self(ctx), value)).map(FoldResult::Attr)
}

/// Whether a value is a constant with the bits of `expected` in all its elements.
pub(crate) fn is_int(ctx: &Context, value: Value, expected: i64) -> bool {
    let test = || {
        let scalar = value.constant_scalar(ctx)?;
        let (width, _) = scalar.ty(ctx)?.integer_storage(ctx)?;
        Some(scalar.as_int(ctx)?.wrapped(width, true) == odsgen_ir::Int::from(expected).wrapped(width, true))
    };
    test() == Some(true)
}

/// The width of the integers in a value. An `index` counts as 64 bits, as in constants.
pub(super) fn width(ctx: &Context, value: Value) -> Option<u32> {
    Some(value.ty(ctx).element_type_or_self(ctx).integer_storage(ctx)?.0)
}
