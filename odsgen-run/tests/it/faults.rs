//! What cannot run, and what goes wrong while it runs.

use expect_test::expect;

use super::*;

/// The error of each body, where `%m` has four elements and `%n` is the number given.
fn errors(cases: &[(i64, &str)]) -> String {
    let error = |&(n, body): &(i64, &str)| {
        let text = format!(
            "func.func private @missing() func.func private @printF32(f64) func.func @f(%m: memref<?xi32>, %n: index) {{\n{body}\nreturn }}"
        );
        let ran =
            compile_with(Compiler::new(), &text).and_then(|mut it| it.call::<()>("f", (&mut [0; 4], n)));
        format!("{}\n", ran.expect_err(body))
    };
    cases.iter().map(error).collect()
}

#[test]
fn faults_have_the_location_of_their_op() {
    expect![[r#"
        in:2:6: error: index 4 is out of bounds for dimension 0, whose size is 4
        in:2:6: error: index -1 is out of bounds for dimension 0, whose size is 4
        in:3:6: error: index 4 is out of bounds for dimension 0, whose size is 4
        in:2:6: error: division by zero
        in:3:6: error: the quotient of this division is too large for its type
        in:3:1: error: assertion failed: they are equal
        in:2:1: error: calls are nested too deeply for the stack
        in:2:6: error: a memref of rank 1 has no dimension 1
        in:2:6: error: no memref can have the size -1
        in:2:6: error: there is no memory for 144115188075855872 bytes
        in:2:6: error: this memref has too many elements
        in:2:1: error: this buffer was freed already, or does not come from `memref.alloc`
        in:3:1: error: this buffer was freed already, or does not come from `memref.alloc`
        in:3:1: error: cannot copy a memref of sizes [4] to one of sizes [3]
    "#]].assert_eq(&errors(&[
        (4, "%0 = memref.load %m[%n] : memref<?xi32>"),
        (-1, "%0 = affine.load %m[symbol(%n)] : memref<?xi32>"),
        (5, "affine.for %i = 0 to %n {\n%0 = affine.load %m[%i] : memref<?xi32> }"),
        (0, "%0 = arith.remui %n, %n : index"),
        (i64::MIN, "%c = arith.constant -1 : index\n%0 = arith.divsi %n, %c : index"),
        (0, "%c = arith.cmpi ne, %n, %n : index\ncf.assert %c, \"they are equal\""),
        (0, "func.call @f(%m, %n) : (memref<?xi32>, index) -> ()"),
        (1, "%0 = memref.dim %m, %n : memref<?xi32>"),
        (-1, "%0 = memref.alloc(%n) : memref<?xi32>"),
        (1 << 55, "%0 = memref.alloc(%n) : memref<?xi32>"),
        (1 << 32, "%0 = memref.alloca(%n, %n) : memref<?x?xi32>"),
        (0, "memref.dealloc %m : memref<?xi32>"),
        (1, "%0 = memref.alloc(%n) : memref<?xi32> memref.dealloc %0 : memref<?xi32>\nmemref.dealloc %0 : memref<?xi32>"),
        (3, "%0 = memref.alloc(%n) : memref<?xi32>\nmemref.copy %m, %0 : memref<?xi32> to memref<?xi32>"),
    ]));
}

#[test]
fn no_view_leaves_its_buffer() {
    expect![[r#"
        in:2:6: error: this view is out of bounds for dimension 0, whose size is 4
        in:2:6: error: this view is out of bounds for dimension 0, whose size is 4
        in:2:6: error: no memref can have the size -1
        in:2:6: error: the size is 4, but must be 5 here
        in:3:6: error: the rank is 1, but must be 2 here
        in:2:6: error: this view reaches outside its buffer of 16 bytes
        in:2:6: error: the product of the sizes is 6, but must be 4 here
        in:3:19: error: these dimensions are not contiguous, so they cannot become one
    "#]].assert_eq(&errors(&[
        (3, "%0 = memref.subview %m[2] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: 2>>"),
        (1 << 62, "%0 = memref.subview %m[0] [5] [%n] : memref<?xi32> to memref<5xi32, strided<[?]>>"),
        (-1, "%0 = memref.subview %m[2] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: 2>>"),
        (0, "%0 = memref.cast %m : memref<?xi32> to memref<5xi32>"),
        (0, "%0 = memref.cast %m : memref<?xi32> to memref<*xi32>\n%1 = memref.cast %0 : memref<*xi32> to memref<?x?xi32>"),
        (5, "%0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?xi32> to memref<?xi32>"),
        (3, "%0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<?xi32> into memref<?x2xi32>"),
        (0, "%0 = memref.reinterpret_cast %m to offset: [0], sizes: [2, 3], strides: [%n, 1] : memref<?xi32> to memref<2x3xi32, strided<[?, 1]>>
             %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x3xi32, strided<[?, 1]>> into memref<6xi32, strided<[1]>>"),
    ]));
}

#[test]
fn what_cannot_run_says_what_to_do() {
    expect![[r#"
        in:2:6: error: `tensor.empty` has the type `tensor<2xf32>`, which cannot run
        note: convert tensors to memrefs first
        in:2:6: error: `arith.constant` has the type `vector<2xi32>`, which cannot run
        note: convert vectors to scalars first
        in:2:6: error: `arith.constant` has the type `f16`, which cannot run
        note: convert it first to integers of 1 to 64 bits, `index`, `f32` or `f64`, or to memrefs of those
        in:2:6: error: `memref.alloc` has the type `memref<2xi128>`, which cannot run
        note: convert it first to integers of 1 to 64 bits, `index`, `f32` or `f64`, or to memrefs of those
        in:2:6: error: `memref.alloc` has the type `memref<8xi32, affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>`, which cannot run
        note: give the memref a strided layout
        in:2:1: error: `calc.print` cannot run
        note: lower it first to loads, stores, arithmetic and control flow of the shipped dialects
        in:2:1: error: `func.call` needs `@missing`, which has no body
        note: define it, or give a Rust function for it with `Compiler::function`
        in:3:1: error: `func.call` needs `@printF32`, which has no body
        note: the built-in `@printF32` does not have the type `(f64) -> ()`
    "#]].assert_eq(&errors(&[
        (0, "%0 = tensor.empty() : tensor<2xf32>"),
        (0, "%0 = arith.constant dense<1> : vector<2xi32>"),
        (0, "%0 = arith.constant 1.0 : f16"),
        (0, "%0 = memref.alloc() : memref<2xi128>"),
        (0, "%0 = memref.alloc() : memref<8xi32, affine_map<(i) -> (i floordiv 2, i mod 2)>>"),
        (0, "\"calc.print\"(%n) : (index) -> ()"),
        (0, "func.call @missing() : () -> ()"),
        (0, "%0 = arith.constant 1.0 : f64\nfunc.call @printF32(%0) : (f64) -> ()"),
    ]));
}

#[test]
fn ops_that_were_read_without_their_definitions_do_not_run() {
    let ctx = &mut Context::new();
    ctx.allow_unregistered(true);
    let text = r#""func.func"() <{sym_name = "f", function_type = () -> memref<4xi8>}> ({ "func.return"() : () -> () }) : () -> ()"#;
    let module = Source::new("in", text).parse(ctx).unwrap();
    let error = Program::compile(ctx, module).err().expect("its `return` was never verified").to_string();
    assert!(error.contains("cannot run"), "{error}");
}
