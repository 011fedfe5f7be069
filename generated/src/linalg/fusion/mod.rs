//! Fusing reshapes into a `linalg.generic` by splitting its loops.

mod split;

use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, Dominance};

use super::GenericOp;
use crate::affine;
use crate::shaped::{Family, groups, reshapes, shape};
use crate::tensor::{self, CastOp, CollapseShapeOp, ExpandShapeOp, Tensors};
use split::Split;

/// `--linalg-fuse-reshape-by-expansion`: applies the [patterns](add_reshape_fusion_patterns).
pub const FUSE_RESHAPE_BY_EXPANSION: Pass = Pass::new(
    "linalg-fuse-reshape-by-expansion",
    "Fuse tensor reshapes into linalg.generic by splitting its loops",
    |root, ctx| {
        let mut patterns = Patterns::new();
        add_reshape_fusion_patterns(&mut patterns);
        patterns.apply(root, ctx)
    },
);

/// Adds the patterns that fuse a `linalg.generic` with a `tensor.collapse_shape` before it or a
/// `tensor.expand_shape` after it. Its other operands are expanded to match, and its results collapsed.
pub fn add_reshape_fusion_patterns(patterns: &mut Patterns) {
    patterns.add(|op: GenericOp, rw| (0..op.operands(rw).len()).find_map(|at| fuse_collapse(rw, op, at)));
    patterns
        .add(|op: ExpandShapeOp, rw| reshapes::compose::<Tensors>(rw, *op).or_else(|| fuse_expand(rw, op)));
}

fn fuse_collapse(rw: &mut Rewriter, generic: GenericOp, operand: usize) -> Option<()> {
    let collapse = generic.operand(rw, operand).defined_by::<CollapseShapeOp>(rw)?;
    let (source, groups) = (collapse.src(rw), groups::ranges(collapse.reassociation(rw)));
    let split = Split::new(rw, generic, operand, source, &groups)?;
    let sizes = tensor::sizes(rw, source);
    split.apply(rw, &sizes, Some(source));
    Some(())
}

fn fuse_expand(rw: &mut Rewriter, expand: ExpandShapeOp) -> Option<()> {
    let (source, result, groups) =
        (expand.src(rw), expand.result(rw), groups::ranges(expand.reassociation(rw)));
    let generic = source.defined_by::<GenericOp>(rw).filter(|&it| !may_recur(rw, it, expand))?;
    let position = generic.results(rw).iter().position(|&it| it == source)?;
    let operand = generic.inputs(rw).len() + position;
    let split = Split::new(rw, generic, operand, result, &groups)?;
    let rw = &mut Builder::before(rw, *generic);
    let sizes = sizes_before(rw, generic, generic.operand(rw, operand), expand)?;
    let fused = split.apply(rw, &sizes, None).result(rw, position);
    let fused = Tensors::cast(rw, fused, result.ty(rw));
    rw.replace_op(expand, &[fused]);
    Some(())
}

/// The sizes of `expand`, made at `generic`. One that is defined too late is worked out from the destination of
/// the expanded result, which is possible if the others of its group are positive constants.
fn sizes_before(
    b: &mut Builder,
    generic: GenericOp,
    destination: Value,
    expand: ExpandShapeOp,
) -> Option<Vec<Mixed>> {
    let mut sizes: Vec<_> = expand.mixed_output_shape(b).iter().collect();
    let (extents, mut dominance) = (shape(b, expand.result(b)), Dominance::default());
    let mut late = Vec::new();
    for (dim, group) in groups::ranges(expand.reassociation(b)).into_iter().enumerate() {
        for at in group.clone() {
            if extents[at] != DYNAMIC {
                sizes[at] = extents[at].into();
            } else if !matches!(sizes[at], Mixed::Dynamic(size) if dominance.value_dominates(b, size, *generic))
            {
                let mut others = group.clone().filter(|&other| other != at).map(|other| extents[other]);
                let divisor = others.try_fold(1, |all: i64, it| all.checked_mul(it).filter(|_| it > 0))?;
                late.push((at, dim, divisor));
            }
        }
    }
    for (at, dim, divisor) in late {
        let whole = IndexExpr::from(tensor::size(b, destination, dim));
        sizes[at] = affine::apply(b, whole.floor_div(divisor)).into();
    }
    Some(sizes)
}

/// Whether fusing may bring back an `expand` without end. The generic's other users get a `collapse_shape`, and a
/// later generic that takes both that and `expand` would be split, and ask for one more expansion.
fn may_recur(ctx: &Context, generic: GenericOp, expand: ExpandShapeOp) -> bool {
    let users = |op: Op| op.results(ctx).iter().flat_map(|result| result.users(ctx));
    let passes_on =
        |op: Op| op.is::<CollapseShapeOp>(ctx) || op.is::<ExpandShapeOp>(ctx) || op.is::<CastOp>(ctx);
    let is_generic = |op: Op| op.is::<GenericOp>(ctx);
    let leads_on =
        |op: Op| is_generic(op) || passes_on(op) && users(op).any(|it| is_generic(it) || passes_on(it));
    let is_alike = |op: Op| op.slots(ctx) == expand.slots(ctx) && op.operand(ctx, 0) == expand.src(ctx);
    leads_on(*expand) && users(*generic).any(|user| !is_alike(user) && leads_on(user))
}
