//! The folders and canonicalisers of the ops that read and write slices.

use odsgen_ir::prelude::*;

use super::{CastOp, ExtractSliceOp, InsertSliceOp};
use crate::shaped::sizes::{only_forgets, source_of};
use crate::shaped::{shape, slices};

impl Fold for ExtractSliceOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        slices::fold_whole(ctx, self)
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        slices::fold_whole(ctx, self)
    }
}

impl Canonicalize for ExtractSliceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let Slice { whole, part, constants: [a, b, c], operands: [offsets, sizes, strides] } =
            Slice::sharpened(rw, self, self.source(rw), self.result(rw))?;
        let slice = rw.create(Self::build(part, whole, &offsets, &sizes, &strides, &a, &b, &c));
        replace_through_cast(rw, *self, *slice);
        Some(())
    }
}

impl Canonicalize for InsertSliceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let Slice { whole, part, constants: [a, b, c], operands: [offsets, sizes, strides] } =
            Slice::sharpened(rw, self, self.dest(rw), self.source(rw))?;
        let source = rw.create_or_fold(CastOp::build(part, self.source(rw)));
        let updated = rw.create(Self::build(source, whole, &offsets, &sizes, &strides, &a, &b, &c));
        replace_through_cast(rw, *self, *updated);
        Some(())
    }
}

fn replace_through_cast(rw: &mut Rewriter, old: Op, new: Op) {
    let result = rw.create_or_fold(CastOp::build(old.result(rw, 0).ty(rw), new.result(rw, 0)));
    rw.replace_op(old, &[result]);
}

/// What a slice op is made of. The lists are its offsets, sizes and strides.
struct Slice {
    whole: Value,
    part: Type,
    constants: [Vec<i64>; 3],
    operands: [Vec<Value>; 3],
}

impl Slice {
    /// The slice with constant operands written out, and without a cast that hides sizes of `whole`. `None` if
    /// that is no change, or shows a fault that only matters if the op runs.
    fn sharpened(ctx: &Context, op: impl OffsetSizeStride, whole: Value, part: Value) -> Option<Self> {
        let old = [op.mixed_offsets(ctx), op.mixed_sizes(ctx), op.mixed_strides(ctx)];
        let written_out = |entry| match entry {
            Mixed::Dynamic(value) => {
                value.constant_i64(ctx).filter(|&it| it >= 0).map_or(entry, Mixed::Static)
            }
            Mixed::Static(_) => entry,
        };
        let [offsets, sizes, strides] =
            old.map(|list| Mixed::split(&list.iter().map(written_out).collect::<Vec<_>>()));
        let (constants, operands) = ([offsets.0, sizes.0, strides.0], [offsets.1, sizes.1, strides.1]);
        let uncast =
            source_of::<CastOp>(ctx, whole).filter(|it| only_forgets(ctx, it.ty(ctx), whole.ty(ctx)));
        let is_same = uncast.is_none() && constants.iter().eq(old.map(|list| list.constants));
        let whole = uncast.unwrap_or(whole);
        if is_same || slices::overrun(shape(ctx, whole), constants.each_ref().map(Vec::as_slice)).is_some() {
            return None;
        }
        // The dimensions that the part has dropped stay dropped.
        let mut kept = shape(ctx, part).iter().peekable();
        let sizes = old[1].constants.iter().zip(&constants[1]);
        let sizes: Vec<_> = sizes.filter_map(|(old, &new)| kept.next_if_eq(&old).map(|_| new)).collect();
        Some(Self { whole, part: part.ty(ctx).with_shape(ctx, &sizes)?, constants, operands })
    }
}
