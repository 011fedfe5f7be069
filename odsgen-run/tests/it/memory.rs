//! Buffers and their views.

use odsgen_run::Array;

use super::*;

/// What `%r` holds, where `%m` is the numbers from 0 to 11 in three rows.
fn viewed(body: &str, ty: &str) -> (Vec<usize>, Vec<i32>) {
    let text =
        format!("func.func @f(%m: memref<3x4xi32>, %c2: index) -> {ty} {{ {body} {ty}\n return %r : {ty} }}");
    let Array { sizes, data } = compile(&text).call("f", (&Vec::from_iter(0..12), 2usize)).unwrap();
    (sizes, data)
}

#[test]
fn views() {
    let column = viewed(
        "%r = memref.subview %m[0, %c2] [%c2, 1] [2, 1] : memref<3x4xi32> to",
        "memref<?xi32, strided<[8], offset: ?>>",
    );
    assert_eq!(column, (vec![2], vec![2, 10]));
    let turned = viewed(
        "%r = memref.transpose %m (i, j) -> (j, i) : memref<3x4xi32> to",
        "memref<4x3xi32, strided<[1, 4]>>",
    );
    assert_eq!(turned, (vec![4, 3], vec![0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11]));
    let backward =
        "%r = memref.reinterpret_cast %m to offset: [11], sizes: [3], strides: [-5] : memref<3x4xi32> to";
    assert_eq!(viewed(backward, "memref<3xi32, strided<[-5], offset: 11>>"), (vec![3], vec![11, 6, 1]));
    let regrouped = "%flat = memref.collapse_shape %m [[0, 1]] : memref<3x4xi32> into memref<12xi32>
                     %r = memref.expand_shape %flat [[0, 1]] output_shape [2, 6] : memref<12xi32> into";
    assert_eq!(viewed(regrouped, "memref<2x6xi32>"), (vec![2, 6], Vec::from_iter(0..12)));
    let rebuilt = "%b, %o, %n:2, %s:2 = memref.extract_strided_metadata %m : memref<3x4xi32> -> memref<i32>, index, index, index, index, index
                   %r = memref.reinterpret_cast %b to offset: [1], sizes: [%n#0], strides: [%s#0] : memref<i32> to";
    assert_eq!(viewed(rebuilt, "memref<?xi32, strided<[?], offset: 1>>"), (vec![3], vec![1, 5, 9]));
    assert_eq!(viewed("%r = memref.cast %m : memref<3x4xi32> to", "memref<*xi32>").0, [3, 4]);
}

#[test]
fn bytes_are_seen_as_other_elements() {
    let mut program = compile(
        "func.func @f(%bytes: memref<?xi8>, %at: index) -> memref<2xi16> {
           %r = memref.view %bytes[%at][] : memref<?xi8> to memref<2xi16>
           return %r : memref<2xi16>
         }",
    );
    let mut at =
        |at: usize| program.call("f", (&mut [9u8, 1, 2, 3, 0], at)).ok().map(|it: Array<i16>| it.data);
    assert_eq!([at(1), at(2), at(6)], [Some(vec![513, 3]), None, None]);
}

#[test]
fn new_memory_is_zero_and_realloc_keeps_the_old() {
    let mut program = compile(
        "func.func @f(%m: memref<2xf64>, %n: index) -> (memref<?xf64>, memref<2xf64>, index) {
           %a = memref.alloc() : memref<2xf64>
           memref.copy %m, %a : memref<2xf64> to memref<2xf64>
           %r = memref.realloc %a(%n) {alignment = 256} : memref<2xf64> to memref<?xf64>
           %reused = memref.alloc() : memref<2xf64>
           %address = memref.extract_aligned_pointer_as_index %r : memref<?xf64> -> index
           return %r, %reused, %address : memref<?xf64>, memref<2xf64>, index
         }",
    );
    let (grown, reused, address): (Array<f64>, Array<f64>, usize) =
        program.call("f", (&[1.0, 2.0], 3usize)).unwrap();
    assert_eq!((grown.data, reused.data, address % 256), (vec![1.0, 2.0, 0.0], vec![0.0; 2], 0));
}

#[test]
fn a_scope_gives_its_memory_back() {
    let scope = "memref.alloca_scope -> index {
                   %a = memref.alloca() : memref<4xi32>
                   affine.for %i = 0 to 4 { affine.store %x, %a[%i] : memref<4xi32> }
                   %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
                   memref.alloca_scope.return %p : index
                 }";
    let text = format!(
        "func.func @f(%x: i32) -> (index, index) {{ %0 = {scope} %1 = {scope} return %0, %1 : index, index }}"
    );
    let (first, second): (usize, usize) = compile(&text).call("f", 1).unwrap();
    assert_eq!(first, second);
}

#[test]
fn globals_last_from_call_to_call() {
    let mut program = compile(
        "memref.global @counts : memref<3xi24> = dense<[5, -6, 7]>
         memref.global constant @step : memref<2xi24> = dense<2>
         func.func @next(%i: index) -> i24 {
           %counts = memref.get_global @counts : memref<3xi24>
           %steps = memref.get_global @step : memref<2xi24>
           %step = memref.load %steps[%i] : memref<2xi24>
           %old = memref.atomic_rmw addi %step, %counts[%i] : (i24, memref<3xi24>) -> i24
           return %old : i24
         }",
    );
    assert_eq!([1usize, 1, 0, 1].map(|at| program.call::<i32>("next", at).unwrap()), [-6, -4, 5, -2]);
}

#[test]
fn a_reduction_sees_its_own_stores_through_any_view() {
    let mut program = compile(
        "func.func @f(%m: memref<?xi32>, %at: index, %n: index) {
           %same = memref.cast %m : memref<?xi32> to memref<4xi32>
           affine.for %i = 0 to %n {
             %x = affine.load %same[%i] : memref<4xi32>
             %sum = memref.load %m[%at] : memref<?xi32>
             %next = arith.addi %sum, %x : i32
             memref.store %next, %m[%at] : memref<?xi32>
           }
           return
         }",
    );
    let mut run = |at: usize, n: usize| {
        let mut data = [1, 2, 3, 4];
        program.call::<()>("f", (&mut data, at, n)).ok().map(|()| data)
    };
    assert_eq!([run(2, 4), run(9, 0), run(9, 1)], [Some([1, 2, 16, 4]), Some([1, 2, 3, 4]), None]);
}
