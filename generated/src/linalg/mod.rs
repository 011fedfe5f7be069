//! Loop nests over tensors and buffers. [`DynStructured`] reaches what all of them have.

#[cfg(all(feature = "affine", feature = "tensor"))]
mod fusion;
mod generalize;
mod generic;
#[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
mod loops;

#[cfg(all(feature = "affine", feature = "tensor"))]
pub use fusion::{FUSE_RESHAPE_BY_EXPANSION, add_reshape_fusion_patterns};
pub use generalize::{GENERALIZE_NAMED_OPS, generalize};
#[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
pub use loops::{CONVERT_TO_LOOPS, lower_to_loops};

use odsgen_ir::prelude::*;

generated!("linalg");

impl From<LoopKind> for IteratorType {
    fn from(kind: LoopKind) -> Self {
        match kind {
            LoopKind::Parallel => Self::Parallel,
            LoopKind::Reduction => Self::Reduction,
        }
    }
}

impl From<IteratorType> for LoopKind {
    fn from(kind: IteratorType) -> Self {
        match kind {
            IteratorType::Parallel => Self::Parallel,
            IteratorType::Reduction => Self::Reduction,
        }
    }
}

impl Verify for YieldOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let Some(parent) = structured_parent(*self, ctx)? else { return Ok(()) };
        let (values, outputs) = (self.values(ctx), parent.outputs(ctx));
        if values.len() != outputs.len() {
            let fault = format!("gives {} value(s) for {} output(s)", values.len(), outputs.len());
            return Err(self.error(ctx, fault));
        }
        for (index, (value, output)) in values.iter().zip(outputs).enumerate() {
            let (given, wanted) = (value.ty(ctx), structured::argument_type(ctx, output.ty(ctx)));
            if given != wanted {
                let (given, wanted) = (given.display(ctx), wanted.display(ctx));
                let fault = format!("gives `{given}` for output #{index}, whose elements are `{wanted}`");
                return Err(self.error(ctx, fault));
            }
        }
        Ok(())
    }
}

impl Verify for IndexOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let Some(parent) = structured_parent(*self, ctx)? else { return Ok(()) };
        let (dim, loops) = (self.dim(ctx), parent.loop_kinds(ctx).len());
        if dim >= loops as i64 {
            return Err(self.error(ctx, format!("asks for loop #{dim}, but its parent has {loops} loop(s)")));
        }
        Ok(())
    }
}

/// `None` if the parent is one of the dialect's ops that are not shipped, of which nothing is known.
fn structured_parent(op: Op, ctx: &Context) -> Result<Option<DynStructured>> {
    match op.parent_op(ctx) {
        Some(parent) if parent.is::<DynStructured>(ctx) => Ok(parent.cast(ctx)),
        Some(parent) if parent.def(ctx).is_none() && parent.dialect(ctx) == DIALECT.name => Ok(None),
        _ => Err(op.error(ctx, "must be directly inside a structured op, such as `linalg.generic`")),
    }
}

/// Rewrites each structured op inside `root`, the innermost first. Then it folds, and pools the constants.
fn rewrite_each(root: Op, ctx: &mut Context, rewrite: fn(&mut Rewriter, DynStructured)) -> Result<()> {
    for op in root.post_order(ctx).into_iter().filter(|&op| op != root) {
        if let Some(op) = op.cast(ctx) {
            rewrite(&mut Builder::new(ctx), op);
        }
    }
    Patterns::new().apply(root, ctx)
}
