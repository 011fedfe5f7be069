//! Lowers loops on buffers to scf.

use odsgen_ir::prelude::*;

use super::LoopOp;
use crate::scf;

/// [`to_scf`] as `--gml-st-to-scf`.
pub const TO_SCF: Pass = Pass::new("gml-st-to-scf", "Lower gml_st loops on memrefs to scf loops", to_scf);

/// Turns each loop with buffer semantics into an `scf.parallel` over its parallel dimensions, around an
/// `scf.for` for each of the others. Distribution types are hints that scf has no place for.
pub fn to_scf(root: Op, ctx: &mut Context) -> Result<()> {
    root.walk_mut(ctx, |ctx, op| {
        if let Some(op) = op.cast::<LoopOp>(ctx).filter(|op| op.has_buffer_semantics(ctx)) {
            lower(op, &mut Builder::before(ctx, *op));
        }
    });
    Ok(())
}

fn lower(op: LoopOp, b: &mut Builder) {
    let (parallel, sequential): (Vec<_>, Vec<_>) =
        (0..op.num_loops(b)).partition(|&dim| op.is_parallel_dimension(b, dim));
    let bounds = |&dim: &usize| [op.lower_bound(b)[dim], op.upper_bound(b)[dim], op.step(b)[dim]];
    let [outer_bounds, inner_bounds] =
        [&parallel, &sequential].map(|dims| dims.iter().map(bounds).collect::<Vec<_>>());
    // The steps hold the places of the counters.
    let mut arguments = [op.step(b), op.inputs(b), op.outputs(b)].concat();
    let mut fill = |b: &mut Builder, outer: &[Value]| {
        scf::for_nest(b, &inner_bounds, &[], |b, inner, _| {
            let counters = parallel.iter().zip(outer).chain(sequential.iter().zip(inner));
            counters.for_each(|(&dim, &counter)| arguments[dim] = counter);
            b.inline_body(op.body(b), &arguments)
        });
    };
    b.set_loc(op.loc(b));
    if parallel.is_empty() {
        fill(b, &[]);
    } else {
        scf::parallel(b, &outer_bounds, fill);
    }
    b.erase_op(op);
}
