use expect_test::expect;

use crate::{reject, round_trip};

#[test]
fn branches() {
    round_trip(
        "func.func @f(%x: i32, %c: i1) {
           cf.switch %x : i32, [default: ^a(%x : i32), -1: ^b, 4: ^a(%x : i32)]
         ^a(%y: i32):
           cf.cond_br %c weights([1, 2]), ^a(%y : i32), ^b
         ^b:
           cf.switch %x : i32, [default: ^b]
         }",
        expect![[r#"
            module {
              func.func @f(%arg0: i32, %arg1: i1) {
                cf.switch %arg0 : i32, [
                  default: ^bb1(%arg0 : i32),
                  4294967295: ^bb2,
                  4: ^bb1(%arg0 : i32)
                ]
              ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
                cf.cond_br %arg1 weights([1, 2]), ^bb1(%0 : i32), ^bb2
              ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb2
                cf.switch %arg0 : i32, [
                  default: ^bb2]
              }
            }"#]],
    );
}

#[test]
fn successors_get_what_they_take() {
    reject(
        &[
            "func.func @f(%x: i32) { cf.br ^a(%x : i32) ^a: return }",
            "func.func @f(%x: i32) { cf.switch %x : i32, [default: ^a(%x : i32), 1: ^a] ^a(%y: i32): return }",
            "func.func @f(%x: i32) {
               \"cf.switch\"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>,
                 operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
             ^a: return }",
        ],
        expect![[r#"
            `cf.br` needs the operands for successor #0 (1) to be as many as its arguments (0)
            `cf.switch` needs the operands for successor #1 (0) to be as many as its arguments (1)
            `cf.switch` needs a value and a list of operands for each of its 1 cases
        "#]],
    );
}
