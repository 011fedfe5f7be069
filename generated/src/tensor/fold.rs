//! The folders and canonicalisers of tensor's casts, sizes and reshapes.

use std::ops::Range;

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::*;
use crate::shaped::sizes::{self, source_of, with_operand};
use crate::shaped::{Family, Reshape, Rules, family, groups, reshapes, shape, slices};

pub(crate) struct Tensors;

family!(Tensors);

impl Rules for Tensors {
    fn collapsed_type(ctx: &Context, source: Type, groups: &[Range<usize>]) -> Option<Type> {
        source.with_shape(ctx, &groups::collapse(source.shape(ctx)?, groups))
    }

    fn expanded_type(ctx: &Context, source: Type, _: &[Range<usize>], shape: &[i64]) -> Option<Type> {
        source.with_shape(ctx, shape)
    }

    fn given_size(ctx: &Context, value: Value, dim: usize) -> Option<Mixed> {
        let op = value.defining_op(ctx)?;
        let operands = (op.cast::<EmptyOp>(ctx).map(|op| op.dynamic_sizes(ctx)))
            .or_else(|| Some(op.cast::<SplatOp>(ctx)?.dynamic_sizes(ctx)))
            .or_else(|| Some(op.cast::<GenerateOp>(ctx)?.dynamic_extents(ctx)))
            .or_else(|| Some(op.cast::<ExtractSliceOp>(ctx)?.sizes(ctx)))?;
        sizes::dynamic_size(ctx, value, dim, operands)
    }
}

/// A cast asserts the sizes of its result, so the inner of two stays if only it has one of those.
impl Fold for CastOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let middle = self.source(ctx);
        let ends = [source_of::<CastOp>(ctx, middle)?, self.dest(ctx)].map(|end| end.ty(ctx));
        let is_implied = |extents: &[i64]| {
            let shapes = || ends.iter().filter_map(|end| end.shape(ctx));
            let is_known =
                |(dim, &it): (usize, &i64)| it == DYNAMIC || shapes().any(|shape| shape[dim] == it);
            shapes().next().is_some() && extents.iter().enumerate().all(is_known)
        };
        let keeps_encoding = ends.iter().all(|end| end.encoding(ctx) == middle.ty(ctx).encoding(ctx));
        (keeps_encoding && middle.ty(ctx).shape(ctx).is_none_or(is_implied))
            .then(|| sizes::fold_cast_chain(ctx, self))?
    }
}

/// An empty tensor, a slice or a padding takes the sizes that a cast adds.
impl Canonicalize for CastOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (source, ty) = (self.source(rw), self.dest(rw).ty(rw));
        let (maker, extents) = (source.defining_op(rw)?, ty.shape(rw)?);
        (sizes::only_forgets(rw, ty, source.ty(rw)) && ty != source.ty(rw)).then_some(())?;
        if !maker.is::<EmptyOp>(rw) {
            // The cast's promise only holds where it runs.
            (source.has_one_use(rw) && maker.parent_block(rw) == self.parent_block(rw)).then_some(())?;
            return match maker.cast::<ExtractSliceOp>(rw) {
                Some(slice) => fold_slices::sharpen_extraction(rw, slice, ty),
                None => maker.cast::<PadOp>(rw)?.take_sizes(rw, ty),
            };
        }
        let dynamic = (0..extents.len()).filter(|&dim| extents[dim] == DYNAMIC);
        let sizes: Vec<_> = dynamic.map(|dim| Tensors::given_size(rw, source, dim)).collect::<Option<_>>()?;
        rw.replace_op_with_new(self, EmptyOp::build(ty, &Mixed::split(&sizes).1));
        Some(())
    }
}

impl Fold for BitcastOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        sizes::fold_cast_chain(ctx, self)
    }
}

/// Constant sizes move into the type.
impl Canonicalize for EmptyOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let result = self.result(rw);
        let (ty, operands) = sizes::with_constants(rw, result, self.dynamic_sizes(rw))?;
        let empty = rw.create(EmptyOp::build(ty, &operands)).result(rw);
        rw.replace_op_with_new(self, CastOp::build(result.ty(rw), empty));
        Some(())
    }
}

impl Canonicalize for DimOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let Some(reshape) = self.source(rw).defined_by::<ReshapeOp>(rw) else {
            return sizes::dim_of_collapse::<Tensors>(rw, *self);
        };
        let mut index = self.index(rw);
        // The size is as fixed as the tensor is, which an affine loop may rely on, so it is read next to that.
        if let Some((_, dim)) = sizes::queried(rw, *self) {
            rw.set_insertion_point(InsertionPoint::Before(*reshape));
            index = sizes::value_of(rw, Mixed::Static(dim as i64));
        } else if crate::fixed_values::is_relied_on(rw, *self) {
            return None;
        }
        let extent = rw.create_or_fold(ExtractOp::build(reshape.shape(rw), &[index]));
        sizes::replace_by_extent(rw, *self, extent);
        Some(())
    }
}

impl Fold for ExtractOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        sizes::fold_cast_operand::<Tensors>(ctx, *self, 0).or_else(|| known_element(ctx, self))
    }
}

/// The element that is read from a constant or from a list of values, as the shape of a `reshape` often is.
fn known_element(ctx: &Context, op: ExtractOp) -> Option<Folded> {
    let tensor = op.tensor(ctx);
    if let Some(splat) = tensor.defined_by::<SplatOp>(ctx) {
        return Some(splat.input(ctx).into());
    }
    if let Some(insert) = tensor.defined_by::<InsertOp>(ctx).filter(|it| it.indices(ctx) == op.indices(ctx)) {
        return Some(insert.scalar(ctx).into());
    }
    let position = || {
        let step = |position: i64, (index, &extent): (&Value, &i64)| {
            let index = index.constant_i64(ctx).filter(|index| (0..extent).contains(index))?;
            position.checked_mul(extent)?.checked_add(index)
        };
        usize::try_from(op.indices(ctx).iter().zip(shape(ctx, tensor)).try_fold(0, step)?).ok()
    };
    if let Some(list) = tensor.defined_by::<FromElementsOp>(ctx) {
        return Some(list.elements(ctx)[position()?].into());
    }
    let elements = tensor.constant(ctx)?.as_dense_elements(ctx)?;
    Some(elements.splat_value(ctx).or_else(|| elements.value(ctx, position()?))?.into())
}

/// The constant that a reshape makes of a constant.
fn fold_constant(ctx: &Context, op: Op) -> Option<Folded> {
    let elements = op.operand(ctx, 0).constant(ctx)?.as_dense_elements(ctx)?;
    Some(Attr::dense_from_bytes(ctx, plain_result_type(ctx, op)?, elements.data().bytes())?.into())
}

/// The result type of a reshape, if it is static, has no encoding, and holds as many elements as the source.
fn plain_result_type(ctx: &Context, op: Op) -> Option<Type> {
    let (from, to) = (op.operand(ctx, 0).ty(ctx), op.result(ctx, 0).ty(ctx));
    (to.encoding(ctx).is_none() && to.element_count(ctx)? == from.element_count(ctx)?).then_some(to)
}

/// Makes a splat or a list of values in the shape that a reshape gives it.
fn remake_source(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (maker, ty) = (op.operand(rw, 0).defining_op(rw)?, plain_result_type(rw, op)?);
    if let Some(splat) = maker.cast::<SplatOp>(rw) {
        rw.replace_op_with_new(op, SplatOp::build(ty, splat.input(rw), &[]));
    } else {
        rw.replace_op_with_new(op, FromElementsOp::build(ty, maker.cast::<FromElementsOp>(rw)?.elements(rw)));
    }
    Some(())
}

/// Whether the new shape of a `reshape` is made of the sizes of its source.
fn lists_own_sizes(ctx: &Context, op: ReshapeOp) -> bool {
    let (source, extents) = (op.source(ctx), shape(ctx, op.source(ctx)));
    let is_own = |(dim, size): (usize, &Value)| match size.defined_by::<DimOp>(ctx) {
        Some(asked) => sizes::queried(ctx, *asked) == Some((source, dim)),
        None => extents[dim] != DYNAMIC && size.constant_i64(ctx) == Some(extents[dim]),
    };
    let listed = op.shape(ctx).defined_by::<FromElementsOp>(ctx).map(|list| list.elements(ctx));
    source.ty(ctx).rank(ctx).is_some()
        && listed.is_some_and(|it| it.len() == extents.len() && it.iter().enumerate().all(is_own))
}

/// Expands what was cast, if constant sizes make static just the groups whose size the cast hid.
fn expand_before_cast(rw: &mut Rewriter, op: ExpandShapeOp) -> Option<()> {
    let (Reshape { source, groups, sizes }, ty) =
        (Tensors::as_reshape(rw, op.result(rw))?, op.result(rw).ty(rw));
    let uncast = Some(sizes::uncast::<Tensors>(rw, source)).filter(|&it| it != source)?;
    let sizes: Vec<_> = sizes?.iter().map(|size| slices::written_out(rw, size)).collect();
    let (extents, _) = Mixed::split(&sizes);
    let fits = groups::collapse(&extents, &groups)[..] == *shape(rw, uncast);
    (fits && sizes::only_forgets(rw, ty.with_shape(rw, &extents)?, ty)).then_some(())?;
    let expanded = Tensors::expand(rw, uncast, &groups, &sizes);
    let result = Tensors::cast(rw, expanded, ty);
    rw.replace_op(op, &[result]);
    Some(())
}

impl Fold for ReshapeOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let (source, ty) = (self.source(ctx), self.result(ctx).ty(ctx));
        if source.ty(ctx) == ty
            && (ty.has_static_shape(ctx) || ty.rank(ctx) == Some(1) || lists_own_sizes(ctx, self))
        {
            return Some(source.into());
        }
        let earlier = source_of::<ReshapeOp>(ctx, source).filter(|earlier| {
            let counts = earlier.ty(ctx).element_count(ctx).zip(ty.element_count(ctx));
            counts.is_none_or(|(from, to)| from == to)
        });
        earlier.map(|earlier| with_operand(*self, 0, earlier)).or_else(|| fold_constant(ctx, *self))
    }
}

impl Fold for CollapseShapeOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        reshapes::fold::<Tensors>(ctx, self.result(ctx)).or_else(|| fold_constant(ctx, *self))
    }
}

impl Fold for ExpandShapeOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        reshapes::fold::<Tensors>(ctx, self.result(ctx)).or_else(|| fold_constant(ctx, *self))
    }
}

impl Canonicalize for CollapseShapeOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        reshapes::compose::<Tensors>(rw, *self)
            .or_else(|| reshapes::collapse_of_cast::<Tensors>(rw, *self))
            .or_else(|| remake_source(rw, *self))
    }
}

impl Canonicalize for ExpandShapeOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        reshapes::compose::<Tensors>(rw, *self)
            .or_else(|| remake_source(rw, *self))
            .or_else(|| expand_before_cast(rw, self))
    }
}
