//! The folders and canonicalisers of the ops that read and write slices.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::fold_making::constant_of;
use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, Tensors};
use crate::shaped::sizes::{sharpen_result, uncast, with_operand};
use crate::shaped::slices::{Lists, written_out};
use crate::shaped::{Family, shape, slices};

fn are_same_box(ctx: &Context, one: impl OffsetSizeStride, other: impl OffsetSizeStride) -> bool {
    Lists::written_out(ctx, one) == Lists::written_out(ctx, other)
}

impl Fold for ExtractSliceOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let source = self.source(ctx);
        let written = source.defined_by::<InsertSliceOp>(ctx).filter(|&it| are_same_box(ctx, it, self));
        (slices::fold_whole(ctx, self))
            .or_else(|| Some(written?.source(ctx).into()))
            .or_else(|| Some(constant_of(ctx, *self, &[source.constant_scalar(ctx)?])?.into()))
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let dest = self.dest(ctx);
        let read = self.source(ctx).defined_by::<ExtractSliceOp>(ctx);
        if self.static_sizes(ctx).contains(&0)
            || read.is_some_and(|it| it.source(ctx) == dest && are_same_box(ctx, it, self))
        {
            return Some(dest.into());
        }
        slices::fold_whole(ctx, self).or_else(|| {
            let overwritten =
                dest.defined_by::<InsertSliceOp>(ctx).filter(|&it| are_same_box(ctx, it, self))?;
            Some(with_operand(*self, 1, overwritten.dest(ctx)))
        })
    }
}

impl Canonicalize for ExtractSliceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        sharpen_extraction(rw, self, self.result(rw).ty(rw))
    }
}

/// Writes into the op what its operands and `known`, a type of its result, say.
pub(super) fn sharpen_extraction(rw: &mut Rewriter, op: ExtractSliceOp, known: Type) -> Option<()> {
    let Slice { whole, part, lists } = Slice::sharpened(rw, op, op.source(rw), op.result(rw), known)?;
    op.set_source(rw, whole);
    lists.store_in(rw, *op);
    sharpen_result::<Tensors>(rw, *op, part);
    Some(())
}

/// The same for an op whose operands are a part and a whole. Casts go before `place`. Gives the type of the whole.
fn sharpen_insertion(rw: &mut Rewriter, op: impl OffsetSizeStride, place: Op) -> Option<Type> {
    let (source, dest) = (op.base().operand(rw, 0), op.base().operand(rw, 1));
    let known = uncast::<Tensors>(rw, source).ty(rw);
    let Slice { whole, part, lists } = Slice::sharpened(rw, op, dest, source, known)?;
    let source = rw.at(InsertionPoint::Before(place), |b| Tensors::cast(b, source, part));
    op.base().splice_operands(rw, 0..2, &[source, whole]);
    lists.store_in(rw, op.base());
    Some(whole.ty(rw))
}

impl Canonicalize for InsertSliceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        sharpen_insertion(rw, self, *self).map(|ty| sharpen_result::<Tensors>(rw, *self, ty))
    }
}

impl Canonicalize for ParallelInsertSliceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        sharpen_insertion(rw, self, self.parent_op(rw)?).map(drop)
    }
}

/// What a slice op is made of.
struct Slice {
    whole: Value,
    part: Type,
    lists: Lists,
}

impl Slice {
    /// The slice with constant operands and the sizes of `known` written out, and without a cast that hides sizes
    /// of `whole`. `None` if that is no change, or shows a fault that only matters if the op runs.
    fn sharpened(
        ctx: &Context,
        op: impl OffsetSizeStride,
        whole: Value,
        part: Value,
        known: Type,
    ) -> Option<Self> {
        // The dimensions that the part has dropped stay dropped.
        let (old, mut extents) =
            (Lists::of(ctx, op), shape(ctx, part).iter().zip(known.shape(ctx)?).peekable());
        let kept = old.constants[1].iter().map(|size| extents.next_if(|it| it.0 == size).map(|it| *it.1));
        let kept: Vec<_> = kept.collect();
        let lists = Lists::mapped(ctx, op, |list, dim, entry| match kept[dim] {
            Some(extent) if list == 1 && extent != DYNAMIC => extent.into(),
            _ => written_out(ctx, entry),
        });
        let sharper = uncast::<Tensors>(ctx, whole);
        ((sharper != whole || lists != old) && lists.fits(shape(ctx, sharper))).then_some(())?;
        let sizes: Vec<_> =
            kept.iter().zip(&lists.constants[1]).filter_map(|(kept, &size)| kept.map(|_| size)).collect();
        Some(Self { whole: sharper, part: part.ty(ctx).with_shape(ctx, &sizes)?, lists })
    }
}
