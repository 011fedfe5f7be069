//! Structured ops on buffers to loops of loads and stores.

use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, Pass};

use super::{IndexOp, rewrite_each};
use crate::arith::index_value;
use crate::fixed_values::is_relied_on;
use crate::{affine, memref, scf};

/// `--convert-linalg-to-loops`: [`lower_to_loops`] on every structured op.
pub const CONVERT_TO_LOOPS: Pass =
    Pass::new("convert-linalg-to-loops", "Lower structured ops on memrefs to scf.for", |root, ctx| {
        rewrite_each(root, ctx, |rw, op| _ = lower_to_loops(rw, op))
    });

/// Replaces a valid structured op of any dialect by a nest of `scf.for`. One on tensors stays, and gives `None`.
///
/// If an affine loop, condition or access in the body depends on an index, the body's affine ops are lowered too. One
/// that cannot be, such as a load of a vector, keeps the op from being replaced.
pub fn lower_to_loops(rw: &mut Rewriter, op: DynStructured) -> Option<()> {
    op.has_pure_buffer_semantics(rw).then_some(())?;
    // An index is an affine symbol, and the counter that takes its place is not.
    if op.body(rw).ops(rw).any(|op| op.is::<IndexOp>(rw) && is_relied_on(rw, op)) {
        affine::lower(op.base(), rw).ok()?;
    }
    rw.at(InsertionPoint::Before(op.base()), |rw| {
        rw.set_loc(op.loc(rw));
        let sources: Vec<_> = op.loop_sources(rw).collect();
        let sizes: Vec<_> =
            sources.into_iter().map(|(buffer, dimension)| size(rw, buffer, dimension)).collect();
        let bounds: Vec<_> =
            sizes.into_iter().map(|size| [index_value(rw, 0), size, index_value(rw, 1)]).collect();
        scf::for_nest(rw, &bounds, &[], |rw, counters, _| {
            compute_point(rw, op, counters);
            []
        });
    });
    rw.erase_op(op);
    Some(())
}

fn size(b: &mut Builder, buffer: Value, dimension: usize) -> Value {
    match structured::operand_shape(b, buffer.ty(b))[dimension] {
        DYNAMIC => {
            let dimension = index_value(b, dimension as i64);
            b.create_or_fold(memref::DimOp::build(buffer, dimension))
        }
        size => index_value(b, size),
    }
}

/// Moves the op's block to the insertion point, between loads of the elements that it uses and stores.
fn compute_point(b: &mut Builder, op: DynStructured, counters: &[Value]) {
    let (body, operands) = (op.body(b), op.operands(b).to_vec());
    let maps: Vec<_> = op.indexing_maps(b).into_iter().cloned().collect();
    for index in body.ops(b).filter_map(|op| op.cast::<IndexOp>(b)).collect::<Vec<_>>() {
        b.replace_op(index, &[counters[index.dim(b) as usize]]);
    }
    let mut elements = operands.clone();
    for (position, (element, map)) in elements.iter_mut().zip(&maps).enumerate() {
        if element.ty(b).is_memref(b) && !body.argument(b, position).is_unused(b) {
            let indices = indices(b, map, counters);
            *element = b.create(memref::LoadOp::build(*element, &indices)).result(b);
        }
    }
    let inputs = op.inputs(b).len();
    for (output, value) in (inputs..).zip(b.inline_body(body, &elements)) {
        let indices = indices(b, &maps[output], counters);
        b.create(memref::StoreOp::build(value, operands[output], &indices));
    }
}

/// An `affine.apply` for each result of a map, on just the counters that it uses.
fn indices(b: &mut Builder, map: &AffineMap, counters: &[Value]) -> Vec<Value> {
    let apply = |index: &AffineExpr| {
        let (mut used, mut renamed) = (Vec::new(), Vec::new());
        for (position, &counter) in (0..).zip(counters) {
            renamed.push(AffineExpr::Dim(used.len() as u32));
            used.extend(index.contains(&AffineExpr::Dim(position)).then_some(counter));
        }
        let map = AffineMap::new(used.len() as u32, 0, [index.substitute(&renamed, &[])]);
        b.create_or_fold(affine::AffineApplyOp::build(&map, &used))
    };
    map.results.iter().map(apply).collect()
}
