use expect_test::expect;

use crate::{in_function, reject, round_trip};

const ARGUMENTS: &str = "%m: memref<4x6xf32>, %s: memref<4x6xf32, strided<[8, 1]>>, %f: f32, %i: index";

#[test]
fn ops_print_with_their_names() {
    let body = "%0 = \"memref.alloc\"() : () -> memref<1xi32>
        %1 = memref.subview %m[1, %i] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
        %2 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
        %3 = memref.expand_shape %s [[0], [1, 2]] output_shape [4, 2, 3]
          : memref<4x6xf32, strided<[8, 1]>> into memref<4x2x3xf32, strided<[8, 3, 1]>>
        %4:4 = memref.extract_strided_metadata %0 : memref<1xi32> -> memref<i32>, index, index, index
        %5 = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 }
        %6 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x6xf32> { ^bb0(%x: f32): memref.atomic_yield %x : f32 }
        memref.prefetch %0[%i], write, locality<2>, instr : memref<1xi32>
        memref.dma_start %0[%i], %0[%i], %i, %0[%i], %i, %i : memref<1xi32>, memref<1xi32>, memref<1xi32>";
    let globals = "memref.global constant @a : memref<2xi8> = dense<[1, 2]>\nmemref.global @b : memref<f32> = uninitialized\n";
    round_trip(
        &(globals.to_owned() + &in_function(ARGUMENTS, body)),
        expect![[r#"
        module {
          memref.global constant @a : memref<2xi8> = dense<[1, 2]>
          memref.global @b : memref<f32> = uninitialized
          func.func @f(%arg0: memref<4x6xf32>, %arg1: memref<4x6xf32, strided<[8, 1]>>, %arg2: f32, %arg3: index) {
            %alloc = memref.alloc() : memref<1xi32>
            %subview = memref.subview %arg0[1, %arg3] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
            %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
            %expand_shape = memref.expand_shape %arg1 [[0], [1, 2]] output_shape [4, 2, 3] : memref<4x6xf32, strided<[8, 1]>> into memref<4x2x3xf32, strided<[8, 3, 1]>>
            %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %alloc : memref<1xi32> -> memref<i32>, index, index, index
            %0 = memref.alloca_scope  -> (f32) {
              memref.alloca_scope.return %arg2 : f32
            }
            %1 = memref.generic_atomic_rmw %arg0[%arg3, %arg3] : memref<4x6xf32> {
            ^bb0(%arg4: f32):
              memref.atomic_yield %arg4 : f32
            }
            memref.prefetch %alloc[%arg3], write, locality<2>, instr : memref<1xi32>
            memref.dma_start %alloc[%arg3], %alloc[%arg3], %arg3, %alloc[%arg3], %arg3, %arg3 : memref<1xi32>, memref<1xi32>, memref<1xi32>
            return
          }
        }"#]],
    );
}

#[test]
fn layouts_are_held_to() {
    let cases = [
        "%0 = memref.alloc() : memref<2xf32, strided<[?]>>",
        "%0 = memref.get_global @none : memref<f32>",
        "%0 = memref.atomic_rmw addi %f, %m[%i, %i] : (f32, memref<4x6xf32>) -> f32",
        "%0 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x6xf32> {
           ^bb0(%x: f32): memref.dealloc %m : memref<4x6xf32> memref.atomic_yield %x : f32 }",
        "\"memref.dma_start\"(%m, %i) : (memref<4x6xf32>, index) -> ()",
        "%0 = memref.cast %s : memref<4x6xf32, strided<[8, 1]>> to memref<4x6xf32>",
        "%0 = memref.subview %m[1, 0] [1, 3] [1, 1] : memref<4x6xf32> to memref<3xf32>",
        "%0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4x6xf32> to memref<4xf32>",
        "%0 = memref.collapse_shape %s [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>",
        "%0 = memref.expand_shape %s [[0], [1, 2]] output_shape [4, 2, 3]
           : memref<4x6xf32, strided<[8, 1]>> into memref<4x2x3xf32>",
        "%0 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>",
    ];
    reject(
        &cases.map(|body| in_function(ARGUMENTS, body)),
        expect![[r#"
        `memref.alloc` has 0 symbol operand(s) for a layout with 1
        `memref.get_global` refers to `@none`, which is not a `memref.global` here
        `memref.atomic_rmw` cannot `addi` values of type `f32`
        `memref.dealloc` may have effects, but the region of an atomic update can run many times
        `memref.dma_start` needs an indexed source and target, a count, an indexed tag, and no or two stride operands, with each memref ranked and all else `index`
        `memref.cast` cannot cast `memref<4x6xf32, strided<[8, 1]>>` to `memref<4x6xf32>`
        `memref.subview` needs its result to have the layout `strided<[6, 1], offset: 6>`, less any dropped dimensions
        `memref.reinterpret_cast` is given the sizes [?], but its result has [4]
        `memref.collapse_shape` merges dimensions that are not contiguous
        `memref.expand_shape` needs its result to have the layout `strided<[8, 3, 1]>`
        `memref.transpose` needs its result to have the sizes [6, 4] and the layout `strided<[1, 6]>`
    "#]],
    );
}

#[test]
fn an_unregistered_op_may_free_an_alloca() {
    let alloca = "%0 = memref.alloca() : memref<f32>";
    crate::parse(&mut crate::context(), &format!("\"d.scope\"() ({{ {alloca} }}) : () -> ()"));
    reject(
        &[alloca],
        expect![[r#"
        `memref.alloca` must be inside an op that frees it, such as a function
    "#]],
    );
}
