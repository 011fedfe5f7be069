//! A small language of matrices. `defs/` defines its ops and its passes, and the code here fills in their hooks.

mod lower;
mod shapes;

use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("ToyOps.td", "Passes.td");

/// The numbers of rows and of columns of a matrix, if its type has them.
fn size_of(ctx: &Context, value: Value) -> Option<[u32; 2]> {
    Some(value.ty(ctx).cast::<MatrixType>(ctx)?.size(ctx))
}

/// Whether one matrix could have both types.
fn are_compatible(ctx: &Context, first: Type, second: Type) -> bool {
    let is_matrix = |ty: Type| ty.is::<MatrixType>(ctx);
    let is_unshaped = |ty: Type| ty.is::<UnshapedType>(ctx);
    first == second || is_matrix(first) && is_unshaped(second) || is_unshaped(first) && is_matrix(second)
}

impl Verify for ConstantOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let [rows, columns] = size_of(ctx, self.result(ctx)).unwrap_or_default();
        let (given, needed) =
            (self.entries(ctx).numbers(ctx).len() as u64, u64::from(rows) * u64::from(columns));
        ensure!(given == needed, self.error(ctx, format!("has {given} entries, but its type has {needed}")));
        Ok(())
    }
}

impl CastLike for CastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        are_compatible(ctx, inputs[0], outputs[0])
    }
}

impl LoopLike for RepeatOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }
}

impl RegionBranch for RepeatOp {
    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: &mut dyn FnMut(Option<Region>, &[Value])) {
        to(Some(self.body(ctx)), self.body(ctx).arguments(ctx));
        to(None, self.results(ctx));
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.operands(ctx)
    }

    fn are_types_compatible(self, ctx: &Context, given: Type, taken: Type) -> bool {
        are_compatible(ctx, given, taken)
    }
}
