use expect_test::expect;

use crate::{reject, round_trip};

#[test]
fn functions_and_calls() {
    round_trip(
        "func.func private @ext(i32 {d.a}) -> (f32 {d.b})
         func.func @main(%x: i32) -> f32 attributes {no_inline} {
           %f = func.constant @ext : (i32) -> f32
           %0 = func.call @ext(%x) : (i32) -> f32
           %1 = func.call_indirect %f(%x) : (i32) -> f32
           func.return %1 : f32
         }",
        expect![],
    );
}

#[test]
fn signatures_are_held_to() {
    reject(
        &[
            "func.func @f()",
            "func.func @f() -> i32 { return }",
            "func.func @f(%x: f32) -> i32 { return %x : f32 }",
            "func.func @f() { call @g() : () -> () return }",
            "func.func @f() { %0 = call @f() : () -> i32 return }",
            "func.func @f() { %0 = constant @f : () -> i32 return }",
            "func.return",
        ],
        expect![],
    );
}
