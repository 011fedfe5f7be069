//! The hooks of the ops that ask for or change a tensor's shape or type.

use odsgen_ir::ods::shapes_are_compatible;
use odsgen_ir::prelude::*;

use super::{BitcastOp, CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, ReshapeOp};
use crate::shaped::{self, groups, shape};

impl Speculatable for DimOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        shaped::dim_speculatability(ctx, self.source(ctx), self.index(ctx))
    }
}

impl CastLike for CastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        from.element_type(ctx) == to.element_type(ctx) && from.has_compatible_shape(ctx, to)
    }
}

impl CastLike for BitcastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        let width = |ty: Type| ty.element_type_or_self(ctx).bit_width(ctx);
        width(from) == width(to) && from.has_compatible_shape(ctx, to)
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.source(ctx), self.result(ctx));
        shaped::verify_reshape(ctx, *self, source, self.shape(ctx), result)?;
        match source.ty(ctx).element_count(ctx).zip(result.ty(ctx).element_count(ctx)) {
            Some((from, to)) if from != to => {
                Err(self.error(ctx, format!("cannot make {to} elements of {from}")))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        groups::verify(ctx, *self, self.reassociation(ctx), self.src(ctx), self.result(ctx)).map(drop)
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        groups::verify(ctx, *self, self.reassociation(ctx), self.result(ctx), self.src(ctx))?;
        let (sizes, given) = (shape(ctx, self.result(ctx)), self.static_output_shape(ctx));
        self.mixed_output_shape(ctx).verify(*self, ctx, "output sizes", sizes.len())?;
        if shapes_are_compatible(sizes, given) {
            Ok(())
        } else {
            Err(shaped::wrong_sizes(ctx, *self, given, sizes))
        }
    }
}
