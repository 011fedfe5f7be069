//! The builders of the ops of `linalg` that have a block but no comprehension.

use odsgen_bindings::linalg::{
    BroadcastOp, ContractOp, ElementwiseKind, ElementwiseOp, MapOp, ReduceOp, TransposeOp, TypeFn,
};
use odsgen_dialects::arith::SubFOp;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use super::context;
use crate::meaning;

fn function(ops: &str) -> String {
    let aliases = "!t = tensor<4x4xf32>\n!v = tensor<4xf32>\n!b = tensor<4x4xi8>\n!m = memref<4x4xf32>";
    format!("{aliases}\nfunc.func @f(%t: !t, %v: !v, %b: !b, %m: !m) {{\n{ops}\nreturn\n}}")
}

/// A module whose function has what `build` makes from its arguments.
fn built(ctx: &mut Context, build: impl FnOnce(&mut Builder, [Value; 4])) -> Op {
    let module = *odsgen_ir::parse(ctx, &function("")).unwrap();
    let end = module.walk(ctx).find(|op| op.name(ctx) == "func.return").unwrap();
    let arguments = end.parent_block(ctx).unwrap().arguments(ctx).try_into().unwrap();
    build(&mut Builder::before(ctx, end), arguments);
    module
}

#[test]
#[ignore = "needs MLIR 22"]
fn each_builds_what_mlir_reads_from_its_syntax() {
    let ctx = &mut context();
    let module = built(ctx, |b, [t, v, bytes, m]| {
        let product = [[0, 2], [2, 1], [0, 1]].map(|loops| AffineMap::projection(3, loops));
        let by_rows = [AffineMap::projection(2, [1]), AffineMap::identity(2)];
        b.create(MapOp::build(&[t, t], t, |b, x| b.create(SubFOp::build(x[0], x[1])).result(b)));
        b.create(ReduceOp::build(&[t], &[v], &[1], |b, x| {
            vec![b.create(SubFOp::build(x[1], x[0])).result(b)]
        }));
        b.create(TransposeOp::build(t, t, &[1, 0]));
        b.create(TransposeOp::build(m, m, &[1, 0]));
        b.create(BroadcastOp::build(v, t, &[0]));
        b.create(ContractOp::build(&[m, m], &[m], &product));
        b.create(ContractOp::build(&[bytes, bytes], &[t], &product).cast(TypeFn::CastUnsigned));
        b.create(ElementwiseOp::build(&[t, t], &[t], ElementwiseKind::Add));
        b.create(ElementwiseOp::build(&[v], &[t], ElementwiseKind::Exp).indexing_maps(&by_rows));
    });
    module.verify(ctx).unwrap();
    let product = "indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
        affine_map<(i, j, k) -> (i, j)>]";
    let wanted = function(&format!(
        "linalg.map {{ arith.subf }} ins(%t, %t : !t, !t) outs(%t : !t)
        linalg.reduce {{ arith.subf }} ins(%t : !t) outs(%v : !v) dimensions = [1]
        linalg.transpose ins(%t : !t) outs(%t : !t) permutation = [1, 0]
        linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
        linalg.broadcast ins(%v : !v) outs(%t : !t) dimensions = [0]
        linalg.contract {product} ins(%m, %m : !m, !m) outs(%m : !m)
        linalg.contract {product} {{cast = #linalg.type_fn<cast_unsigned>}} ins(%b, %b : !b, !b) outs(%t : !t) -> !t
        linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%t, %t : !t, !t) outs(%t : !t) -> !t
        linalg.elementwise kind=#linalg.elementwise_kind<exp>
          indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%v : !v) outs(%t : !t) -> !t"
    ));
    assert_eq!(meaning(&module.display_with(ctx, PrintOptions::GENERIC).to_string()), meaning(&wanted));
}

#[test]
#[ignore = "needs MLIR 22"]
fn operands_for_which_there_is_no_block_are_told() {
    let ctx = &mut context();
    let (module, emitted) = ctx.collect_diagnostics(|ctx| {
        built(ctx, |b, [t, ..]| _ = b.create(ElementwiseOp::build(&[t], &[t], ElementwiseKind::Add)))
    });
    let messages: Vec<_> = emitted.into_iter().map(|it| it.message().to_owned()).collect();
    assert_eq!(messages, ["`linalg.elementwise` needs the operands `ins(lhs, rhs) outs(O)`"]);
    assert!(module.verify(ctx).is_err());
}
