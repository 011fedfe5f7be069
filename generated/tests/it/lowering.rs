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
    expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: memref<?xindex>) {
            %c0 = arith.constant 0 : index
            %c2 = arith.constant 2 : index
            scf.for %arg2 = %c0 to %arg0 step %c2 {
              %c3 = arith.constant 3 : index
              %0 = arith.muli %arg2, %c3 overflow<nsw> : index
              %c1 = arith.constant 1 : index
              %1 = arith.addi %0, %c1 : index
              memref.store %arg2, %arg1[%1] : memref<?xindex>
            }
            return
          }
        }"#]]
    .assert_eq(&after(affine::LOWER, &in_function("%n: index, %m: memref<?xindex>", body)));
    assert!(!after(affine::LOWER, AFFINE).contains("affine"));
}

#[test]
fn regions_become_blocks() {
    expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: index, %arg2: i1) -> index {
            cf.br ^bb1(%arg0, %arg0 : index, index)
          ^bb1(%0: index, %1: index):  // 2 preds: ^bb0, ^bb8
            %2 = arith.cmpi slt, %0, %arg1 : index
            cf.cond_br %2, ^bb2, ^bb9
          ^bb2:  // pred: ^bb1
            cf.cond_br %arg2, ^bb3, ^bb4
          ^bb3:  // pred: ^bb2
            cf.br ^bb5(%0 : index)
          ^bb4:  // pred: ^bb2
            cf.br ^bb5(%1 : index)
          ^bb5(%3: index):  // 2 preds: ^bb3, ^bb4
            cf.br ^bb6
          ^bb6:  // pred: ^bb5
            cf.cond_br %arg2, ^bb7, ^bb8
          ^bb7:  // pred: ^bb6
            "t.then"() : () -> ()
            cf.br ^bb8
          ^bb8:  // 2 preds: ^bb6, ^bb7
            %4 = arith.addi %0, %arg0 : index
            cf.br ^bb1(%4, %3 : index, index)
          ^bb9:  // pred: ^bb1
            cf.br ^bb10(%1 : index)
          ^bb10(%5: index):  // 2 preds: ^bb9, ^bb11
            cf.cond_br %arg2, ^bb11(%5 : index), ^bb12
          ^bb11(%6: index):  // pred: ^bb10
            %7 = arith.addi %6, %6 : index
            cf.br ^bb10(%7 : index)
          ^bb12:  // pred: ^bb10
            cf.br ^bb13(%arg0, %5 : index, index)
          ^bb13(%8: index, %9: index):  // 2 preds: ^bb12, ^bb14
            %10 = arith.cmpi slt, %8, %arg1 : index
            cf.cond_br %10, ^bb14, ^bb15
          ^bb14:  // pred: ^bb13
            %11 = arith.muli %9, %8 : index
            %12 = arith.addi %8, %arg0 : index
            cf.br ^bb13(%12, %11 : index, index)
          ^bb15:  // pred: ^bb13
            %c0 = arith.constant 0 : index
            %c4 = arith.constant 4 : index
            %c1 = arith.constant 1 : index
            cf.br ^bb16(%c0 : index)
          ^bb16(%13: index):  // 2 preds: ^bb15, ^bb17
            %14 = arith.cmpi slt, %13, %c4 : index
            cf.cond_br %14, ^bb17, ^bb18
          ^bb17:  // pred: ^bb16
            "t.each"(%13) : (index) -> ()
            %15 = arith.addi %13, %c1 : index
            cf.br ^bb16(%15 : index)
          ^bb18:  // pred: ^bb16
            return %9 : index
          }
        }"#]]
    .assert_eq(&after(scf::TO_CF, SCF));
}

#[test]
fn what_has_no_lowering_is_an_error() {
    let message = |(pass, body): (Pass, &str)| {
        let ctx = &mut context();
        let module = parse(ctx, &in_function("%i: index, %m: memref<8xf32>, %t: tensor<4xf32>", body));
        format!("{}\n", (pass.run)(*module, ctx).unwrap_err().message())
    };
    let cases = [
        (affine::LOWER, "%0 = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%i)"),
        (affine::LOWER, "%0 = affine.vector_load %m[%i] : memref<8xf32>, vector<4xf32>"),
        (
            scf::TO_CF,
            "%0 = scf.forall (%j) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }",
        ),
    ];
    expect![[r#"
        an affine divisor must be positive, but this one is -2
        `affine.vector_load` cannot be lowered: `scf`, `memref` and `arith` have no op for it
        `scf.forall` must work on memrefs, not tensors, to become branches
    "#]]
    .assert_eq(&cases.map(message).concat());
}

#[test]
#[ignore = "needs mlir-opt"]
fn mlir_lowers_to_the_same_ops() {
    for (pass, text) in [(affine::LOWER, AFFINE), (scf::TO_CF, SCF)] {
        let theirs = mlir::opt(&["--allow-unregistered-dialect", &format!("--{}", pass.name)], text);
        assert_eq!(after(pass, text).trim(), theirs.trim());
    }
}
