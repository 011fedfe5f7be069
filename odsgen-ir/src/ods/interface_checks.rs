//! What some of MLIR's interfaces demand of an op. These need none of its methods, and so no impl.

use std::mem::discriminant;

use crate::{Context, Op, Result, Type};

pub(super) fn only_result(ctx: &Context, op: Op) -> Result<Type> {
    match op.results(ctx) {
        [result] => Ok(result.ty(ctx)),
        all => Err(op.error(ctx, format!("needs one result, but it has {}", all.len()))),
    }
}

pub(super) fn shaped_dim(ctx: &Context, op: Op) -> Result<()> {
    match only_result(ctx, op)? {
        Type::INDEX => Ok(()),
        ty => Err(op.error(ctx, format!("gives a size, which is an `index` and not `{}`", ty.display(ctx)))),
    }
}

pub(super) fn in_parallel(ctx: &Context, op: Op) -> Result<()> {
    match op.regions(ctx) {
        [region] if region.blocks(ctx).count() == 1 => Ok(()),
        _ => Err(op.error(ctx, "needs one region, of one block")),
    }
}

pub(super) fn subset(ctx: &Context, op: Op) -> Result<()> {
    let kinds = ["mlir::SubsetExtractionOpInterface", "mlir::SubsetInsertionOpInterface"];
    match kinds.map(|kind| op.implements(ctx, kind)) {
        [true, false] | [false, true] => Ok(()),
        _ => Err(op.error(ctx, "works on a subset, so it must either extract or insert one")),
    }
}

pub(super) fn memory_space_cast(ctx: &Context, op: Op) -> Result<()> {
    let kind =
        |ty: Type| (discriminant(ty.kind(ctx)), ty.as_instance(ctx).map(|it| std::ptr::from_ref(it.def)));
    let target = only_result(ctx, op)?;
    if op.operands(ctx).iter().any(|source| kind(source.ty(ctx)) == kind(target)) {
        return Ok(());
    }
    Err(op.error(
        ctx,
        format!("changes a memory space, so it needs an operand of the kind of `{}`", target.display(ctx)),
    ))
}
