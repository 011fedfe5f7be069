//! The hooks of the ops that read or replace parts of a tensor.

use odsgen_ir::prelude::*;

use super::{ExtractSliceOp, GatherOp, InsertOp, InsertSliceOp, ParallelInsertSliceOp, ScatterOp};
use crate::shaped::shape;
use crate::shaped::slices::{self, slices_of};

slices_of!(ExtractSliceOp: source, InsertSliceOp: dest, ParallelInsertSliceOp: dest);

impl DestinationStyle for InsertOp {
    fn dps_inits(self, ctx: &Context) -> &[Value] {
        &self.operands(ctx)[1..2]
    }
}

impl DestinationStyle for InsertSliceOp {
    fn dps_inits(self, ctx: &Context) -> &[Value] {
        &self.operands(ctx)[1..2]
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        slices::verify(ctx, self, self.source(ctx), self.result(ctx))
    }
}

impl Verify for InsertSliceOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        slices::verify(ctx, self, self.dest(ctx), self.source(ctx))
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        slices::verify(ctx, self, self.dest(ctx), self.source(ctx))
    }
}

impl ParallelCombining for ParallelInsertSliceOp {
    fn updated_destinations(self, ctx: &Context) -> &[Value] {
        &self.operands(ctx)[1..2]
    }
}

impl Verify for GatherOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        verify_gathered(
            ctx,
            *self,
            self.gather_dims(ctx),
            self.indices(ctx),
            self.source(ctx),
            self.result(ctx),
        )
    }
}

impl Verify for ScatterOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if !self.unique(ctx) {
            return Err(self.error(ctx, "needs `unique`: nothing says which of two writes to one place wins"));
        }
        verify_gathered(
            ctx,
            *self,
            self.scatter_dims(ctx),
            self.indices(ctx),
            self.dest(ctx),
            self.source(ctx),
        )
    }
}

/// `slices` must hold a slice of `whole` for each coordinate in `indices`, with the indexed `dims` all of size
/// one or all dropped.
fn verify_gathered(
    ctx: &Context,
    op: Op,
    dims: &[i64],
    indices: Value,
    whole: Value,
    slices: Value,
) -> Result<()> {
    let extents = shape(ctx, whole);
    let exists = |dim: &i64| (0..extents.len() as i64).contains(dim);
    if dims.is_empty() || !dims.iter().all(exists) || !dims.is_sorted_by(|a, b| a < b) {
        return Err(
            op.error(ctx, format!("needs one or more dimensions below {}, in rising order", extents.len()))
        );
    }
    let Some(batch) = shape(ctx, indices).strip_suffix(&[dims.len() as i64]) else {
        return Err(op.error(
            ctx,
            format!("indexes {0} dimension(s), so the last size of `indices` must be {0}", dims.len()),
        ));
    };
    let [kept, dropped] = [Some(1), None].map(|indexed| {
        let slice =
            (0..).zip(extents).filter_map(|(dim, &it)| if dims.contains(&dim) { indexed } else { Some(it) });
        let (ty, shape) = (whole.ty(ctx), batch.iter().copied().chain(slice).collect::<Vec<_>>());
        Type::encoded_tensor(ctx, &shape, ty.element_type_or_self(ctx), ty.encoding(ctx))
    });
    if ![kept, dropped].contains(&slices.ty(ctx)) {
        let [kept, dropped, found] = [kept, dropped, slices.ty(ctx)].map(|ty| ty.display(ctx));
        return Err(
            op.error(ctx, format!("needs its slices to be `{kept}` or `{dropped}`, but they are `{found}`"))
        );
    }
    Ok(())
}
