//! Lowers the dialect to `scf`, `memref` and `arith`.

use super::expand::{self, Expressions};
use super::*;
use crate::arith::{self, index_value};
use crate::{memref, scf};

/// [`lower`] as `--lower-affine`.
pub const LOWER: Pass = Pass::new("lower-affine", "Lower affine ops to scf, memref and arith", lower);

/// Replaces each op of this dialect inside `root`. Fails at a divisor that is not positive, and at a load or
/// a store of a vector, for which no shipped dialect has an op.
pub fn lower(root: Op, ctx: &mut Context) -> Result<()> {
    for op in root.post_order(ctx) {
        // A yield goes with the op around it, which comes later.
        if op != root && op.dialect(ctx) == DIALECT.name && !op.is::<AffineYieldOp>(ctx) {
            let b = &mut Builder::before(ctx, op);
            b.set_loc(op.loc(b));
            let values = replacement(b, op)?;
            b.replace_op(op, &values);
        }
    }
    Ok(())
}

/// Makes the ops that do the work of `op`, and gives the values for its results.
fn replacement(b: &mut Builder, op: Op) -> Result<Vec<Value>> {
    let mut results = Vec::new();
    if let Some(op) = op.cast::<AffineApplyOp>(b) {
        results = Expressions::of(op.map(b), op.map_operands(b)).values(b)?;
    } else if let Some(op) = op.cast::<AffineLoadOp>(b) {
        let indices = subscripts(op.access(b)).values(b)?;
        results.push(b.create(memref::LoadOp::build(op.memref(b), &indices)).result(b));
    } else if let Some(op) = op.cast::<AffineStoreOp>(b) {
        let indices = subscripts(op.access(b)).values(b)?;
        b.create(memref::StoreOp::build(op.value(b), op.memref(b), &indices));
    } else if let Some(op) = op.cast(b) {
        results = lower_for(b, op)?;
    } else if let Some(op) = op.cast(b) {
        results = lower_if(b, op)?;
    } else if let Some(op) = op.cast(b) {
        results = lower_parallel(b, op)?;
    } else if let Some(op) = op.cast::<AffineMinOp>(b) {
        results.push(Expressions::of(op.map(b), op.operands(b)).least(b)?);
    } else if let Some(op) = op.cast::<AffineMaxOp>(b) {
        results.push(Expressions::of(op.map(b), op.operands(b)).greatest(b)?);
    } else if let Some(op) = op.cast::<AffineLinearizeIndexOp>(b) {
        let (digits, basis) = (op.multi_index(b).to_vec(), Vec::from_iter(op.mixed_basis(b).iter()));
        results.push(expand::linearize(b, &digits, &basis));
    } else if let Some(op) = op.cast::<AffineDelinearizeIndexOp>(b) {
        let (index, basis) = (op.linear_index(b), Vec::from_iter(op.mixed_basis(b).iter()));
        results = expand::delinearize(b, index, &basis, op.multi_index(b).len());
    } else if let Some(op) = op.cast::<AffinePrefetchOp>(b) {
        let (memref, indices) = (op.memref(b), subscripts(op.access(b)).values(b)?);
        let (is_write, locality, is_data) = (op.is_write(b), op.locality_hint(b), op.is_data_cache(b));
        b.create(memref::PrefetchOp::build(memref, &indices, is_write, locality, is_data));
    } else if let Some(op) = op.cast(b) {
        lower_dma_start(b, op)?;
    } else if let Some(op) = op.cast::<AffineDmaWaitOp>(b) {
        let (tags, counts) = op.parts(b)?;
        let (tag, count, indices) = (tags[0].memref, counts[0], subscripts(tags[0]).values(b)?);
        b.create(memref::DmaWaitOp::build(tag, &indices, count));
    } else {
        return Err(op.error(b, "cannot be lowered: `scf`, `memref` and `arith` have no op for it"));
    }
    Ok(results)
}

fn subscripts(access: Access) -> Expressions {
    Expressions::of(access.map, access.indices)
}

/// Moves the block of a region, if it has one, and ends it with `scf.yield`.
fn move_body(b: &mut Builder, from: Region, to: Region) {
    if let Some(end) = from.entry(b).and_then(|block| block.terminator(b)) {
        b.at(InsertionPoint::Before(end), |b| {
            b.set_loc(end.loc(b));
            b.replace_op_with_new(end, scf::YieldOp::build(end.operands(b)));
        });
        to.clear(b);
        from.move_blocks_to(b, to, None);
    }
}

fn lower_for(b: &mut Builder, op: AffineForOp) -> Result<Vec<Value>> {
    let lower = Expressions::of(op.lower_bound_map(b), op.lower_bound_operands(b)).greatest(b)?;
    let upper = Expressions::of(op.upper_bound_map(b), op.upper_bound_operands(b)).least(b)?;
    let (step, types) = (index_value(b, op.step(b)), Vec::from_iter(op.result_types(b)));
    let made = b.create(scf::ForOp::build(&types, lower, upper, step, op.inits(b)));
    move_body(b, op.region(b), made.region(b));
    Ok(made.results(b).to_vec())
}

fn lower_if(b: &mut Builder, op: AffineIfOp) -> Result<Vec<Value>> {
    let (set, point) = (op.condition(b).clone(), op.operands(b).to_vec());
    let condition = expand::contains(b, &set, &point)?;
    let made = b.create(scf::IfOp::build(&Vec::from_iter(op.result_types(b)), condition));
    move_body(b, op.then_region(b), made.then_region(b));
    move_body(b, op.else_region(b), made.else_region(b));
    Ok(made.results(b).to_vec())
}

fn lower_parallel(b: &mut Builder, op: AffineParallelOp) -> Result<Vec<Value>> {
    let [lower, upper] = op.bounds(b).map(|side| {
        side.lists(b).map(|list| Expressions::new(list, side.map.dims, side.operands)).collect::<Vec<_>>()
    });
    let ends = lower.iter().zip(&upper).map(|(lower, upper)| Ok((lower.greatest(b)?, upper.least(b)?)));
    let ends: Vec<_> = ends.collect::<Result<_>>()?;
    let steps = Vec::from_iter(op.steps(b));
    let bounds: Vec<_> = ends
        .into_iter()
        .zip(steps)
        .map(|((lower, upper), step)| [lower, upper, index_value(b, step)])
        .collect();
    let (kinds, mut inits) = (Vec::from_iter(op.reductions(b)), Vec::new());
    for (kind, ty) in kinds.iter().zip(Vec::from_iter(op.result_types(b))) {
        let identity = kind.identity(b, ty);
        let identity = identity.ok_or_else(|| op.error(b, format!("has no value to start `{kind}` from")))?;
        inits.push(b.create(arith::ConstantOp::build(identity)).result(b));
    }
    let block = op.region(b).ensure_entry(b);
    if bounds.is_empty() {
        return Ok(b.inline_body(block, &[]));
    }
    let body = |b: &mut Builder, counters: &[Value]| b.inline_body(block, counters);
    let made =
        scf::parallel_reduce(b, &bounds, &inits, body, |b, at, lhs, rhs| kinds[at].combine(b, lhs, rhs));
    Ok(made.results(b).to_vec())
}

fn lower_dma_start(b: &mut Builder, op: AffineDmaStartOp) -> Result<()> {
    let (accesses, counts) = op.parts(b)?;
    let (accesses, counts) =
        (Vec::from_iter(accesses.iter().map(|&it| (it.memref, subscripts(it)))), counts.to_vec());
    let mut operands = Vec::new();
    for (position, (memref, indices)) in accesses.iter().enumerate() {
        // The number of elements stands before the tag.
        operands.extend((position == 2).then_some(counts[0]));
        operands.push(*memref);
        operands.extend(indices.values(b)?);
    }
    operands.extend(&counts[1..]);
    b.create(memref::DmaStartOp::build(&operands));
    Ok(())
}
