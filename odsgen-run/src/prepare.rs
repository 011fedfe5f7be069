//! Brings a module down to the ops that the code generator knows, with the dialects' own lowerings.

use odsgen_dialects::{affine, func, gml_st, linalg, memref, scf};
use odsgen_ir::prelude::*;

use crate::accumulate::carry_accumulators;
use crate::bounds::Proofs;
use crate::kind::Kind;

/// Lowers a module that has verified, and gives what its loops showed about its accesses.
pub fn lower(module: Op, ctx: &mut Context) -> Result<Proofs> {
    // Before anything changes, so that an error names an op that the user wrote.
    module.walk(ctx).try_for_each(|op| check_types(op, ctx))?;
    gml_st::to_scf(module, ctx)?;
    // Affine ops in a structured op can keep it from being lowered, and lowering it makes new ones.
    affine::lower(module, ctx)?;
    // `--convert-linalg-to-loops` would also erase unused ops, and their faults with them.
    module.walk_mut(ctx, |ctx, op| {
        let b = &mut Builder::new(ctx);
        if let Some(op) = op.cast(b) {
            linalg::lower_to_loops(b, op);
        } else if op.is::<memref::AtomicRMWOp>(b) || op.is::<memref::GenericAtomicRMWOp>(b) {
            b.at(InsertionPoint::Before(op), |b| update_plainly(b, op));
        }
    });
    affine::lower(module, ctx)?;
    carry_accumulators(module, ctx);
    let proofs = Proofs::of(module, ctx);
    scf::to_cf(module, ctx)?;
    Ok(proofs)
}

fn check_types(op: Op, ctx: &Context) -> Result<()> {
    let blocks = op.regions(ctx).iter().flat_map(|region| region.blocks(ctx));
    let declared = op.cast::<func::FuncOp>(ctx).and_then(|it| it.function_type(ctx).as_function(ctx));
    let mut types = (op.result_types(ctx).chain(blocks.flat_map(|block| block.argument_types(ctx))))
        .chain(declared.into_iter().flat_map(|(inputs, results)| inputs.iter().chain(results).copied()))
        .chain(op.cast::<memref::GlobalOp>(ctx).map(|global| global.type_(ctx)));
    types.try_for_each(|ty| match Kind::of(ctx, ty) {
        Ok(_) => Ok(()),
        Err(advice) => {
            Err(op.error(ctx, format!("has the type `{}`, which cannot run", ty.display(ctx))).note(advice))
        }
    })
}

/// A program has one thread, so an atomic update is a load and a store.
fn update_plainly(b: &mut Builder, op: Op) {
    b.set_loc(op.loc(b));
    let simple = op.cast::<memref::AtomicRMWOp>(b);
    let place = op.operands(b)[usize::from(simple.is_some())..].to_vec();
    let old = b.create(memref::LoadOp::build(place[0], &place[1..])).result(b);
    let new = match simple {
        Some(simple) => {
            let (kind, value) = (simple.kind(b), simple.value(b));
            kind.combine(b, old, value)
        }
        None => {
            let body = op.region(b, 0).ensure_entry(b);
            b.inline_body(body, &[old])[0]
        }
    };
    b.create(memref::StoreOp::build(new, place[0], &place[1..]));
    b.replace_op(op, &[old]);
}
