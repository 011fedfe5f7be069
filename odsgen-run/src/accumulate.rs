//! Keeps the running value of a reduction in a register.
//!
//! A loop such as that of a matrix product loads an element, adds to it and stores it again. If it stores nothing
//! else, each load gives what the iteration before has stored. The store stays, so no other load can tell,
//! whatever buffers overlap.

use odsgen_dialects::{arith, math, memref, scf};
use odsgen_ir::prelude::*;

use crate::bounds::accessed;

pub fn carry_accumulators(root: Op, ctx: &mut Context) {
    root.walk_mut(ctx, |ctx, op| {
        if let Some(op) =
            op.cast::<scf::ForOp>(ctx).filter(|op| op.results(ctx).is_empty() && !op.unsigned_cmp(ctx))
            && let Some((load, store)) = accumulator(op, ctx)
        {
            carry(&mut Builder::before(ctx, *op), op, load, store);
        }
    });
}

/// The loop's only store, if its place does not change, and an earlier load of that place.
fn accumulator(op: scf::ForOp, ctx: &Context) -> Option<(memref::LoadOp, memref::StoreOp)> {
    let body = op.region(ctx).entry(ctx)?;
    let is_harmless = |op: &Op| {
        [arith::DIALECT.name, math::DIALECT.name].contains(&op.dialect(ctx))
            || op.is::<memref::LoadOp>(ctx)
            || op.is::<scf::YieldOp>(ctx)
    };
    let mut others = body.ops(ctx).filter(|op| !is_harmless(op));
    let (Some(store), None) = (others.next()?.cast::<memref::StoreOp>(ctx), others.next()) else {
        return None;
    };
    let is_fixed = store.operands(ctx)[1..].iter().all(|value| value.parent_block(ctx) != Some(body));
    let load =
        body.ops(ctx).take_while(|&op| op != *store).find(|&op| accessed(ctx, op) == accessed(ctx, *store));
    Some((load.filter(|_| is_fixed)?.cast(ctx)?, store))
}

fn carry(b: &mut Builder, op: scf::ForOp, load: memref::LoadOp, store: memref::StoreOp) {
    let (lower, upper, step) = (op.lower_bound(b), op.upper_bound(b), op.step(b));
    let body = op.region(b).ensure_entry(b);
    b.set_loc(op.loc(b));
    // A loop that does not run need not have its element.
    let runs = b.create(arith::CmpIOp::build(arith::CmpIPredicate::Slt, lower, upper)).result(b);
    scf::if_then(b, runs, |b| {
        let first = b.insert_clone(*load, &mut Mapping::default()).result(b, 0);
        scf::for_loop(b, lower, upper, step, &[first], |b, counter, carried| {
            b.replace_op(load, carried);
            b.inline_body(body, &[counter]);
            [store.value(b)]
        });
    });
    b.erase_op(op);
}
