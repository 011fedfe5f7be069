//! Pointers that belong to no one target.

use odsgen_ir::prelude::*;

generated!("ptr");

/// The result has the shape of whichever operand has one.
impl InferResultTypes for PtrAddOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let (base, offset) = (self.base(ctx).ty(ctx), self.offset(ctx).ty(ctx));
        if base.is_shaped(ctx) && offset.is_shaped(ctx) {
            let is_alike = offset.with_element_type(ctx, base.element_type_or_self(ctx)) == base;
            ensure!(is_alike, self.error(ctx, "needs its pointers and its offsets in one shape"));
        }
        Ok(vec![if offset.is_shaped(ctx) {
            offset.with_element_type(ctx, base.element_type_or_self(ctx))
        } else {
            base
        }])
    }
}
