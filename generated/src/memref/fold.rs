//! The folders and canonicalisers of memref's casts, sizes and reshapes.

use std::ops::Range;

use odsgen_ir::prelude::*;

use super::*;
use crate::arith::fold::folders;
use crate::shaped::sizes::{self, source_of, with_operand};
use crate::shaped::{Family, Reshape, Rules, family, groups, reshapes, shape, slices};

pub(crate) struct MemRefs;

family!(MemRefs);

impl Rules for MemRefs {
    fn collapsed_type(ctx: &Context, source: Type, groups: &[Range<usize>]) -> Option<Type> {
        layouts::collapsed(ctx, source, groups)
    }

    fn expanded_type(ctx: &Context, source: Type, groups: &[Range<usize>], shape: &[i64]) -> Option<Type> {
        layouts::expanded(ctx, source, groups, shape)
    }

    fn given_size(ctx: &Context, value: Value, dim: usize) -> Option<Mixed> {
        let op = value.defining_op(ctx)?;
        if let Some(cast) = op.cast::<ReinterpretCastOp>(ctx) {
            return cast.mixed_sizes(ctx).iter().nth(dim);
        }
        let operands = (op.cast::<AllocOp>(ctx).map(|op| op.dynamic_sizes(ctx)))
            .or_else(|| Some(op.cast::<AllocaOp>(ctx)?.dynamic_sizes(ctx)))
            .or_else(|| Some(op.cast::<ViewOp>(ctx)?.sizes(ctx)))
            .or_else(|| Some(op.cast::<SubViewOp>(ctx)?.sizes(ctx)))?;
        sizes::dynamic_size(ctx, value, dim, operands)
    }
}

folders! {
    CastOp, MemorySpaceCastOp => |op, ctx| sizes::fold_cast_chain(ctx, op);
    LoadOp, DeallocOp, PrefetchOp => |op, ctx| sizes::fold_cast_operand::<MemRefs>(ctx, *op, 0);
    StoreOp, AtomicRMWOp => |op, ctx| sizes::fold_cast_operand::<MemRefs>(ctx, *op, 1);
    CollapseShapeOp, ExpandShapeOp => |op, ctx| reshapes::fold::<MemRefs>(ctx, op.result(ctx));
    SubViewOp => |op, ctx| slices::fold_whole(ctx, op);
    TransposeOp => |op, ctx| op.permutation(ctx).is_identity().then(|| op.operand(ctx, 0));
    AssumeAlignmentOp => |op, ctx| {
        let earlier = op.memref(ctx).defined_by::<AssumeAlignmentOp>(ctx)?;
        (earlier.alignment(ctx) >= op.alignment(ctx)).then(|| op.memref(ctx))
    };
    // Only the underlying buffer of the source matters.
    ReinterpretCastOp => |op, ctx| {
        let source = op.source(ctx);
        if canonical::is_restatement(ctx, op) {
            return Some(source.into());
        }
        let earlier = source_of::<ReinterpretCastOp>(ctx, source).or_else(|| source_of::<CastOp>(ctx, source))?;
        Some(with_operand(*op, 0, earlier))
    };
}

/// Moves the constant sizes of an allocation into its type.
fn allocate_statically(rw: &mut Rewriter, op: Op, dynamic_sizes: &[Value]) -> Option<()> {
    let buffer = op.result(rw, 0);
    let declared = buffer.ty(rw);
    let (ty, operands) = sizes::with_constants(rw, buffer, dynamic_sizes)?;
    let exact = rw.insert_clone(op, &mut Mapping::default());
    exact.result(rw, 0).set_type(rw, ty);
    match exact.cast::<AllocOp>(rw) {
        Some(alloc) => alloc.set_dynamic_sizes(rw, &operands),
        None => exact.cast::<AllocaOp>(rw)?.set_dynamic_sizes(rw, &operands),
    }
    rw.replace_op_with_new(op, CastOp::build(declared, exact.result(rw, 0)));
    Some(())
}

impl Canonicalize for AllocOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let sizes = self.dynamic_sizes(rw).to_vec();
        canonical::erase_unread(rw, *self).or_else(|| allocate_statically(rw, *self, &sizes))
    }
}

impl Canonicalize for AllocaOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let sizes = self.dynamic_sizes(rw).to_vec();
        canonical::erase_unread(rw, *self).or_else(|| allocate_statically(rw, *self, &sizes))
    }
}

impl Canonicalize for DimOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (source, dim) = sizes::queried(rw, *self)?;
        let Some(reshape) = source.defined_by::<ReshapeOp>(rw) else {
            return sizes::dim_of_collapse::<MemRefs>(rw, *self);
        };
        // The shape is read next to the reshape, since it may be overwritten later.
        rw.set_insertion_point(InsertionPoint::Before(*reshape));
        let index = sizes::value_of(rw, Mixed::Static(dim as i64));
        let extent = rw.create_or_fold(LoadOp::build(reshape.shape(rw), &[index]));
        sizes::replace_by_extent(rw, *self, extent);
        Some(())
    }
}

impl Canonicalize for CollapseShapeOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        reshapes::compose::<MemRefs>(rw, *self).or_else(|| reshapes::collapse_of_cast::<MemRefs>(rw, *self))
    }
}

impl Canonicalize for ExpandShapeOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        reshapes::compose::<MemRefs>(rw, *self)
    }
}
