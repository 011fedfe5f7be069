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
        expect![[r#"
            module {
              func.func private @ext(i32 {d.a}) -> (f32 {d.b})
              func.func @main(%arg0: i32) -> f32 attributes {no_inline} {
                %f = constant @ext : (i32) -> f32
                %0 = call @ext(%arg0) : (i32) -> f32
                %1 = call_indirect %f(%arg0) : (i32) -> f32
                return %1 : f32
              }
            }"#]],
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
        expect![[r#"
            `func.func` is only declared, so it cannot be public: write `private`, or give it a body
            `func.return` has the operand count 0, but `@f` needs 1
            `func.return` has operand #0 of type `f32`, but `@f` needs `i32`
            `func.call` refers to `@g`, which is not a function here
            `func.call` has the result count 1, but `@f` needs 0
            `func.constant` has result #0 of type `() -> i32`, but `@f` needs `() -> ()`
            `func.return` must stand directly inside `func.func`
        "#]],
    );
}
