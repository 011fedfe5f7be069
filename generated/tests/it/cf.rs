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
        expect![],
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
        expect![],
    );
}
