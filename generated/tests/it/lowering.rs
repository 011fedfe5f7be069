//! `--lower-affine` and `--convert-scf-to-cf`. The tests of odsgen-run check what their output computes.

use expect_test::expect;
use odsgen_dialects::{affine, scf};
use odsgen_test_support::mlir;

use super::*;

const AFFINE: &str = r#"
func.func @f(%a: index, %b: index, %m: memref<?x?xf32>, %tag: memref<1xi32>, %z: f32) -> (index, f32) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod 3 + d0 floordiv s0 * 2 + d0 ceildiv 5)>(%a)[%b]
  %1 = affine.min affine_map<(d0)[s0] -> (d0, s0, 3)>(%0)[%b]
  %r = affine.for %i = max affine_map<(d0) -> (d0, 0)>(%a) to 10 step 2 iter_args(%x = %z) -> f32 {
    affine.if affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>(%i) {
      affine.store %x, %m[%i, %i + 1] : memref<?x?xf32>
    }
    affine.prefetch %m[%i, 2], read, locality<3>, data : memref<?x?xf32>
    affine.dma_start %m[%i, 1], %m[2, %i], %tag[0], %a, %b, %b : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %a : memref<1xi32>
    affine.yield %x : f32
  }
  %p = affine.parallel (%i, %j) = (0, 1) to (min(%a, 4), 5) reduce ("maximumf") -> f32 {
    %l = affine.load %m[%i, %j] : memref<?x?xf32>
    affine.yield %l : f32
  }
  return %1, %p : index, f32
}"#;

const SCF: &str = r#"
func.func @f(%a: index, %b: index, %c: i1) -> index {
  %r = scf.for %i = %a to %b step %a iter_args(%x = %a) -> index {
    %y = scf.if %c -> index { scf.yield %i : index } else { scf.yield %x : index }
    scf.if %c { "t.then"() : () -> () }
    scf.yield %y : index
  }
  %w = scf.while (%x = %r) : (index) -> index {
    scf.condition(%c) %x : index
  } do {
  ^bb0(%y: index):
    %k = arith.addi %y, %y : index
    scf.yield %k : index
  }
  %p = scf.parallel (%i) = (%a) to (%b) step (%a) init (%w) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %k = arith.muli %x, %y : index
      scf.reduce.return %k : index
    }
  }
  scf.forall (%i) in (4) { "t.each"(%i) : (index) -> () }
  return %p : index
}"#;

#[test]
fn affine_ops_become_loops_and_arithmetic() {
    let body = "affine.for %i = 0 to %n step 2 { affine.store %i, %m[%i * 3 + 1] : memref<?xindex> }";
    expect![[""]].assert_eq(&after(affine::LOWER, &in_function("%n: index, %m: memref<?xindex>", body)));
    assert!(!after(affine::LOWER, AFFINE).contains("affine"));
}

#[test]
fn regions_become_blocks() {
    expect![[""]].assert_eq(&after(scf::TO_CF, SCF));
}

#[test]
fn what_has_no_lowering_is_an_error() {
    let message = |(pass, body): (Pass, &str)| {
        let ctx = &mut context();
        let module = parse(ctx, &in_function("%i: index, %m: memref<8xf32>, %t: tensor<4xf32>", body));
        format!("{}\n", (pass.run)(*module, ctx).unwrap_err())
    };
    let cases = [
        (affine::LOWER, "%0 = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%i)"),
        (affine::LOWER, "%0 = affine.vector_load %m[%i] : memref<8xf32>, vector<4xf32>"),
        (
            scf::TO_CF,
            "%0 = scf.forall (%j) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }",
        ),
    ];
    expect![[""]].assert_eq(&cases.map(message).concat());
}

#[test]
#[ignore = "needs mlir-opt"]
fn mlir_lowers_to_the_same_ops() {
    for (pass, text) in [(affine::LOWER, AFFINE), (scf::TO_CF, SCF)] {
        let theirs = mlir::opt(&["--allow-unregistered-dialect", &format!("--{}", pass.name)], text);
        assert_eq!(after(pass, text).trim(), theirs.trim());
    }
}
