//! The sizes of shaped values, and the casts that add or forget knowledge of them.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{Family, Reshape, shape, times};
use crate::arith::{ConstantOp, IndexCastOp, MulIOp};

/// The value of a size, which is a new constant if it is static.
pub fn value_of(b: &mut Builder, size: Mixed) -> Value {
    match size {
        Mixed::Static(size) => b.create(ConstantOp::build(Attr::int(b, Type::INDEX, size))).result(b),
        Mixed::Dynamic(value) => value,
    }
}

/// The product of some sizes, which makes ops only if one is dynamic.
pub fn product(b: &mut Builder, sizes: &[Mixed]) -> Mixed {
    let (constants, mut factors) = Mixed::split(sizes);
    match constants.iter().copied().filter(|&it| it != DYNAMIC).fold(1, times) {
        DYNAMIC => factors = sizes.iter().map(|&size| value_of(b, size)).collect(),
        constant if factors.is_empty() => return constant.into(),
        1 => {}
        constant => factors.push(value_of(b, constant.into())),
    }
    let product = factors.into_iter().reduce(|lhs, rhs| b.create_or_fold(MulIOp::build(lhs, rhs)));
    product.map_or(1.into(), Mixed::Dynamic)
}

/// The size of one dimension of a ranked value: static exactly if its type says what it is.
pub fn size<F: Family>(b: &mut Builder, value: Value, dim: usize) -> Mixed {
    match shape(b, value)[dim] {
        DYNAMIC => F::dim(b, value, dim).into(),
        extent => extent.into(),
    }
}

/// The size of a dynamic dimension, for an op that has one of `operands` for each.
pub fn dynamic_size(ctx: &Context, value: Value, dim: usize, operands: &[Value]) -> Option<Mixed> {
    let position = shape(ctx, value)[..dim].iter().filter(|&&extent| extent == DYNAMIC).count();
    operands.get(position).copied().map(Mixed::Dynamic)
}

/// The sizes of a value that has one of `operands` for each dynamic one, if some of those are valid constants.
pub fn with_constants(ctx: &Context, value: Value, operands: &[Value]) -> Option<(Type, Vec<Value>)> {
    let constant = |operand: Value| operand.constant_i64(ctx).filter(|&size| size >= 0);
    operands.iter().find_map(|&operand| constant(operand))?;
    let sizes = MixedList { constants: shape(ctx, value), values: operands }.iter().map(|size| match size {
        Mixed::Dynamic(operand) => constant(operand).map_or(size, Mixed::Static),
        Mixed::Static(_) => size,
    });
    let (extents, operands) = Mixed::split(&sizes.collect::<Vec<_>>());
    Some((value.ty(ctx).with_shape(ctx, &extents)?, operands))
}

/// Whether `to` is the ranked type `from` with nothing added to what it says of sizes, strides and offset.
pub fn only_forgets(ctx: &Context, from: Type, to: Type) -> bool {
    let forgets = |from: &[i64], to: &[i64]| {
        from.len() == to.len() && from.iter().zip(to).all(|(&from, &to)| to == from || to == DYNAMIC)
    };
    let layouts = || from.strides_and_offset(ctx).zip(to.strides_and_offset(ctx));
    from.shape(ctx).zip(to.shape(ctx)).is_some_and(|(from, to)| forgets(from, to))
        && from.encoding(ctx) == to.encoding(ctx)
        && (from.layout(ctx) == to.layout(ctx)
            || layouts().is_some_and(|(from, to)| forgets(&from.0, &to.0) && forgets(&[from.1], &[to.1])))
}

/// The first operand of the `T` that defines a value.
pub fn source_of<T: Handle<Base = Op>>(ctx: &Context, value: Value) -> Option<Value> {
    value.defined_by::<T>(ctx)?.base().operands(ctx).first().copied().filter(|&source| source != value)
}

/// The value before a cast that only forgets, or else the value itself.
pub fn uncast<F: Family>(ctx: &Context, value: Value) -> Value {
    source_of::<F::Cast>(ctx, value)
        .filter(|it| only_forgets(ctx, it.ty(ctx), value.ty(ctx)))
        .unwrap_or(value)
}

/// Gives the result of an op a type that says more, and its users a cast to the old one.
pub fn sharpen_result<F: Family>(rw: &mut Rewriter, op: Op, ty: Type) {
    let result = op.result(rw, 0);
    let (old, uses) = (result.ty(rw), result.uses(rw).collect::<Vec<_>>());
    if ty != old {
        result.set_type(rw, ty);
        let cast = rw.at(InsertionPoint::after(rw, op), |b| F::cast(b, result, old));
        uses.into_iter().for_each(|it| it.set(rw, cast));
    }
}

/// Folds an op to itself with another operand.
pub fn with_operand(op: Op, index: usize, value: Value) -> Folded {
    Folded::update(move |ctx| op.set_operand(ctx, index, value))
}

/// Folds a cast of a cast to one, if one can do it.
pub fn fold_cast_chain<T: CastLike>(ctx: &Context, op: T) -> Option<Folded> {
    let op = op.base();
    let source = source_of::<T>(ctx, op.operand(ctx, 0))?;
    let (from, to) = (source.ty(ctx), op.result(ctx, 0).ty(ctx));
    if from == to {
        return Some(source.into());
    }
    T::are_cast_compatible(ctx, &[from], &[to]).then(|| with_operand(op, 0, source))
}

/// Folds an op that takes any ranked type as an operand to one that takes it from before a cast.
pub fn fold_cast_operand<F: Family>(ctx: &Context, op: Op, index: usize) -> Option<Folded> {
    let operand = op.operand(ctx, index);
    let source = source_of::<F::Cast>(ctx, operand)?;
    let (from, to) = (source.ty(ctx), operand.ty(ctx));
    (from.rank(ctx).is_some() && from.encoding(ctx) == to.encoding(ctx))
        .then(|| with_operand(op, index, source))
}

pub fn fold_rank(ctx: &Context, value: Value) -> Option<Folded> {
    Some(Attr::int(ctx, Type::INDEX, value.ty(ctx).rank(ctx)? as i64).into())
}

/// The operand of a `dim` and the dimension that it asks for, if that is a constant within the rank.
pub fn queried(ctx: &Context, dim: Op) -> Option<(Value, usize)> {
    let (source, index) = (dim.operand(ctx, 0), dim.operand(ctx, 1).constant_i64(ctx)?);
    Some((source, usize::try_from(index).ok().filter(|&index| index < shape(ctx, source).len())?))
}

/// How far a `dim` looks back for a value of the same shape, so that many along one chain take linear time.
const MAX_TWINS: usize = 64;

/// Folds a `dim` to a size that is known, or else to a `dim` of the earliest value with the same shape.
pub fn fold_dim<F: Family>(ctx: &Context, op: Op) -> Option<Folded> {
    let (source, dim) = (op.operand(ctx, 0), op.operand(ctx, 1).constant_i64(ctx));
    let mut value = source;
    for _ in 0..MAX_TWINS {
        match dim.and_then(|dim| known_size::<F>(ctx, value, dim.try_into().ok()?)) {
            Some(Mixed::Static(size)) => return Some(Attr::int(ctx, Type::INDEX, size).into()),
            Some(Mixed::Dynamic(size)) => return Some(size.into()),
            None => {}
        }
        let twin = source_of::<F::Cast>(ctx, value).or_else(|| destination_of(ctx, value));
        match twin.filter(|twin| twin.ty(ctx).rank(ctx) != Some(0)) {
            Some(twin) => value = twin,
            None => return (value != source).then(|| with_operand(op, 0, value)),
        }
    }
    None
}

/// The size of a dimension that exists, if its type or the op that makes the value says it.
fn known_size<F: Family>(ctx: &Context, value: Value, dim: usize) -> Option<Mixed> {
    match *shape(ctx, value).get(dim)? {
        DYNAMIC => match F::as_reshape(ctx, value) {
            Some(Reshape { sizes, .. }) => sizes?.iter().nth(dim),
            None => F::given_size(ctx, value, dim),
        },
        extent => Some(extent.into()),
    }
}

/// The operand of which a result is an updated copy.
fn destination_of(ctx: &Context, value: Value) -> Option<Value> {
    let op = value.defined_by::<DynDestinationStyle>(ctx)?;
    let tied = op.init_positions(ctx).find(|&operand| op.tied_result(ctx, operand) == Some(value))?;
    Some(op.operand(ctx, tied))
}

/// Replaces a size of a collapsed value by the product of those that were merged.
pub fn dim_of_collapse<F: Family>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (collapsed, dim) = queried(rw, op)?;
    let Reshape { source, groups, sizes: None } = F::as_reshape(rw, collapsed)? else { return None };
    let merged: Vec<_> = groups[dim].clone().map(|dim| size::<F>(rw, source, dim)).collect();
    let product = product(rw, &merged);
    let product = value_of(rw, product);
    rw.replace_op(op, &[product]);
    Some(())
}

/// Replaces a `dim` by an element of the shape operand of a `reshape`.
pub fn replace_by_extent(rw: &mut Rewriter, op: Op, mut extent: Value) {
    if extent.ty(rw) != Type::INDEX {
        extent = rw.create_or_fold(IndexCastOp::build(Type::INDEX, extent));
    }
    rw.replace_op(op, &[extent]);
}
