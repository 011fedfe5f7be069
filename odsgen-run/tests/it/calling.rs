//! Calls from Rust to a program, and back.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use expect_test::expect;
use odsgen_run::{Array, MemRef, Shaped};

use super::*;

const CORNER: &str = "
func.func @corner(%m: memref<?x?xf32>, %x: f32) { affine.store %x, %m[1, 1] : memref<?x?xf32> return }
func.func @pairs(%m: memref<?x2xi8>) -> memref<?x2xi8> { return %m : memref<?x2xi8> }
func.func @three(%m: memref<3xi8>) { return }";

const CALLS_OUT: &str = "
func.func private @out(memref<2xi64>) -> i64
func.func @f(%m: memref<2xi64>) -> i64 {
  %r = call @out(%m) : (memref<2xi64>) -> i64
  return %r : i64
}";

#[test]
fn only_what_is_borrowed_mutably_changes() {
    let (mut program, mut data) = (compile(CORNER), [0f32; 6]);
    program.call::<()>("corner", (Shaped(&[2, 3], &data[..]), 1f32)).unwrap();
    assert_eq!(data, [0.0; 6]);
    program.call::<()>("corner", (Shaped(&[2, 3], &mut data[..]), 1f32)).unwrap();
    assert_eq!(data, [0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(program.call("pairs", &[1u8; 6]).ok(), Some(Array { sizes: vec![3, 2], data: vec![1i8; 6] }));
}

#[test]
fn a_call_that_does_not_fit_is_an_error() {
    let mut program = compile(CORNER);
    let results = [
        program.call::<()>("corners", ()),
        program.call("corner", (&mut [0f32; 4], 1f64)),
        program.call("corner", (&mut [0f32; 4], 1f32)),
        program.call("corner", (Shaped(&[2, 3], &mut [0f32; 4][..]), 1f32)),
        program.call("pairs", &[0i8; 4]),
        program.call("three", &[0i8; 4]),
        program.call("three", Shaped(&[4], &[0i8; 4][..])),
        compile_with(Compiler::new().function("out", |n: i64| n), CALLS_OUT).map(drop),
    ];
    expect![[r#"
        error: the module defines no function `@corners`
        note: did you mean `corner`?
        error: `@corner` has the type `(memref<?x?xf32>, f32) -> ()`, which does not fit `(&mut [f32; 4], f64) -> ()`
        error: cannot call `@corner` of type `(memref<?x?xf32>, f32) -> ()`: a memref with several dynamic sizes needs `Shaped(sizes, slice)` or an `Array`
        error: cannot call `@corner` of type `(memref<?x?xf32>, f32) -> ()`: 4 element(s) were given for a memref of sizes [2, 3]
        error: `@pairs` has the type `(memref<?x2xi8>) -> memref<?x2xi8>`, which does not fit `&[i8; 4] -> ()`
        error: cannot call `@three` of type `(memref<3xi8>) -> ()`: 4 element(s) were given for a memref of sizes [3]
        error: cannot call `@three` of type `(memref<3xi8>) -> ()`: rows of sizes [4] do not have the memref's sizes and layout
        in:4:8: error: `func.call` needs `@out`, which has no body
        note: `@out` has the type `(memref<2xi64>) -> i64`, which does not fit `i64 -> i64`
    "#]].assert_eq(&results.map(|it| format!("{}\n", it.unwrap_err())).concat());
}

#[test]
fn a_rust_function_changes_a_memref_only_while_it_runs() {
    let (kept, mut data) = (RefCell::new(None), [3i64, 4]);
    let out = |m: MemRef<i64>| {
        m.set(&[0], 30);
        kept.borrow_mut().insert(m).get(&[1])
    };
    let mut program = compile_with(Compiler::new().function("out", out), CALLS_OUT).unwrap();
    assert_eq!((program.call("f", &mut data).ok(), data), (Some(4i64), [30, 4]));
    assert!(catch_unwind(AssertUnwindSafe(|| kept.take().unwrap().get(&[0]))).is_err());
}

#[test]
fn errors_and_panics_of_rust_functions_reach_the_caller() {
    let out = |it: Array<i64>| if it.data[0] == 0 { Err("no") } else { Ok(it.data[it.data[0] as usize]) };
    let mut program = compile_with(Compiler::new().function("out", out), CALLS_OUT).unwrap();
    assert_eq!(program.call::<i64>("f", &[0i64, 0]).unwrap_err().to_string(), "in:4:8: error: no");
    assert!(catch_unwind(AssertUnwindSafe(|| program.call::<i64>("f", &[2i64, 0]))).is_err());
    assert_eq!(program.call("f", &[1i64, 7]).ok(), Some(7i64));
}

#[test]
fn compiling_leaves_the_module_as_it_was() {
    let ctx = &mut Context::new();
    odsgen_dialects::register(ctx);
    let module = odsgen_ir::parse(ctx, CORNER).unwrap();
    let before = module.display(ctx).to_string();
    Program::compile(ctx, module).unwrap();
    assert_eq!(module.display(ctx).to_string(), before);
}
