//! The canonical forms of memref's copies, scopes and views.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::*;
use crate::arith::fold::int_constant;
use crate::shaped::sizes::{self, only_forgets};
use crate::shaped::{shape, slices};

/// Erases an allocation that is only written and freed, with the ops that do so.
pub(super) fn erase_unread(rw: &mut Rewriter, op: Op) -> Option<()> {
    let buffer = op.result(rw, 0);
    let is_blind = |user: Op| {
        user.is::<DeallocOp>(rw) || user.cast::<StoreOp>(rw).is_some_and(|it| it.value(rw) != buffer)
    };
    buffer.users(rw).all(is_blind).then_some(())?;
    buffer.users(rw).collect::<Vec<_>>().into_iter().for_each(|user| rw.erase_op(user));
    rw.erase_op(op);
    Some(())
}

impl Canonicalize for CopyOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let ends = [self.source(rw), self.target(rw)];
        if ends[0] == ends[1] || ends.iter().any(|&end| shape(rw, end).contains(&0)) {
            rw.erase_op(self);
            return Some(());
        }
        let sharper = ends.map(|end| sizes::uncast::<MemRefs>(rw, end));
        let [from, to] = sharper.map(|end| shape(rw, end));
        let agree = from.iter().zip(to).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC);
        let ranks_agree = from.len() == to.len() || sharper.iter().any(|it| it.ty(rw).rank(rw).is_none());
        (sharper != ends && agree && ranks_agree).then(|| self.set_operands(rw, &sharper))
    }
}

/// A scope in which nothing can be allocated on the stack is needless.
impl Canonicalize for AllocaScopeOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let may_allocate = |op: Op| {
            !op.has_flag(rw, Flags::AUTOMATIC_ALLOCATION_SCOPE)
                && op.effects(rw).is_none_or(|effects| {
                    effects
                        .iter()
                        .any(|it| it.kind == EffectKind::Allocate && it.resource != "DefaultResource")
                })
        };
        // The last thing in another scope ends when that does.
        let is_last = self.next_op(rw).is_some_and(|next| next.has_flag(rw, Flags::RETURN_LIKE))
            && self.parent_op(rw)?.has_flag(rw, Flags::AUTOMATIC_ALLOCATION_SCOPE)
            && !self.parent_op(rw)?.is::<DynLoopLike>(rw);
        (is_last || !self.body_region(rw).ops(rw).any(may_allocate)).then_some(())?;
        rw.replace_op_with_region(self, self.body_region(rw), &[])
    }
}

/// Constant sizes move into the type.
impl Canonicalize for ViewOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (ty, operands) = sizes::with_constants(rw, self.result(rw), self.sizes(rw))?;
        self.set_sizes(rw, &operands);
        sizes::sharpen_result::<MemRefs>(rw, *self, ty);
        Some(())
    }
}

/// Constant operands are written out, and a cast that hides sizes of the source is taken in.
impl Canonicalize for SubViewOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (old_source, old_type) = (self.source(rw), self.result(rw).ty(rw));
        let source = sizes::uncast::<MemRefs>(rw, old_source);
        let (old, lists) = (slices::Lists::of(rw, self), slices::Lists::written_out(rw, self));
        (source != old_source || lists != old).then_some(())?;
        lists.fits(shape(rw, source)).then_some(())?;
        let layout = |source: Value, lists: &slices::Lists| {
            Some(layouts::sliced(
                source.ty(rw).strides_and_offset(rw)?,
                &lists.constants[0],
                &lists.constants[2],
            ))
        };
        let ((old_strides, _), (strides, offset)) = (layout(old_source, &old)?, layout(source, &lists)?);
        // The dimensions that the view has dropped stay dropped.
        let (kept_strides, _) = old_type.strides_and_offset(rw)?;
        let mut kept = old_type.shape(rw)?.iter().zip(&kept_strides).peekable();
        let dims = (0..strides.len())
            .filter(|&dim| kept.next_if_eq(&(&old.constants[1][dim], &old_strides[dim])).is_some());
        let (extents, strides): (Vec<_>, Vec<_>) =
            dims.map(|dim| (lists.constants[1][dim], strides[dim])).unzip();
        let ty = layouts::view(rw, old_type, &extents, Some(Attr::strided(rw, &strides, offset)));
        only_forgets(rw, ty, old_type).then_some(())?;
        self.set_source(rw, source);
        lists.store_in(rw, *self);
        sizes::sharpen_result::<MemRefs>(rw, *self, ty);
        Some(())
    }
}

/// One that restates the whole type of its source is that source.
pub(super) fn is_restatement(ctx: &Context, op: ReinterpretCastOp) -> bool {
    let ty = op.result(ctx).ty(ctx);
    let is_fixed =
        |(strides, offset): (odsgen_ir::Shape, i64)| offset != DYNAMIC && !strides.contains(&DYNAMIC);
    op.source(ctx).ty(ctx) == ty
        && ty.has_static_shape(ctx)
        && ty.strides_and_offset(ctx).is_some_and(is_fixed)
}

/// What the type says needs no asking.
impl Canonicalize for ExtractStridedMetadataOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let source = sizes::uncast::<MemRefs>(rw, self.source(rw));
        if source != self.source(rw) {
            self.set_source(rw, source);
            return Some(());
        }
        let (strides, offset) = source.ty(rw).strides_and_offset(rw)?;
        let numbers = [&[offset], shape(rw, source), &strides].concat();
        let known = self.results(rw)[1..].iter().copied().zip(numbers);
        let known: Vec<_> =
            known.filter(|&(result, number)| number != DYNAMIC && !result.is_unused(rw)).collect();
        for &(result, number) in &known {
            let constant = int_constant(rw, Type::INDEX, number);
            result.replace_all_uses_with(rw, constant);
        }
        (!known.is_empty()).then_some(())
    }
}
