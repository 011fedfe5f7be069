//! The numbers that the ops of `.tc` files and `gml_st.loop` compute.

use odsgen_run::{Array, Scalar};

use super::*;

/// Runs a named op on memrefs of dynamic sizes, where the inputs count from one and the output starts at zero.
fn run<T: Scalar + From<i8>>(op: &str, element: &str, sizes: [&[usize]; 3]) -> Vec<T> {
    let [a, b, c] = sizes.map(|sizes| format!("memref<{}{element}>", "?x".repeat(sizes.len())));
    let text = format!(
        "func.func @f(%a: {a}, %b: {b}, %c: {c}) {{ linalg.{op} ins(%a, %b : {a}, {b}) outs(%c : {c}) return }}"
    );
    let [a, b, mut c] = sizes.map(|sizes| {
        let data = (1..=sizes.iter().product::<usize>() as i8).map(T::from).collect();
        Array { sizes: sizes.to_vec(), data }
    });
    c.data.fill(0.into());
    compile(&text).call::<()>("f", (a, b, &mut c)).unwrap();
    c.data
}

#[test]
fn products() {
    assert_eq!(run::<i32>("matmul", "i32", [&[2, 3], &[3, 2], &[2, 2]]), [22, 28, 49, 64]);
    assert_eq!(run::<f32>("matmul_column_major", "f32", [&[3, 2], &[2, 3], &[2, 2]]), [22., 28., 49., 64.]);
    assert_eq!(run::<i64>("batch_matmul", "i64", [&[2, 1, 2], &[2, 2, 1], &[2, 1, 1]]), [5, 25]);
    assert_eq!(run::<f64>("matvec", "f64", [&[2, 3], &[3], &[2]]), [14., 32.]);
    assert_eq!(run::<i16>("vecmat", "i16", [&[2], &[2, 3], &[3]]), [9, 12, 15]);
    assert_eq!(run::<i8>("dot", "i8", [&[7], &[7], &[]]), [140u8 as i8]);
}

#[test]
fn convolutions_and_pools() {
    assert_eq!(run::<i32>("conv_1d", "i32", [&[4], &[2], &[3]]), [5, 8, 11]);
    assert_eq!(run::<f32>("conv_2d", "f32", [&[3, 3], &[2, 2], &[2, 2]]), [37., 47., 67., 77.]);
    assert_eq!(run::<f32>("conv_1d_nwc", "f32", [&[1, 2, 2], &[2, 1, 2], &[1, 2, 2]]), [5., 11., 11., 25.]);
    let spread = "conv_1d_input_nwc_filter_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}";
    assert_eq!(run::<f32>(spread, "f32", [&[1, 6, 1], &[2, 1, 1], &[1, 2, 1]]), [7., 16.]);
    let pool = "pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}";
    assert_eq!(run::<i32>(pool, "i32", [&[1, 4, 4, 1], &[2, 2], &[1, 2, 2, 1]]), [6, 8, 14, 16]);
}

#[test]
fn a_tiled_loop_sums_the_rows_of_a_matrix() {
    let (tile, part) =
        ("memref<?x?xi32, strided<[?, 1], offset: ?>>", "memref<?xi32, strided<[1], offset: ?>>");
    let mut program = compile(&format!(
        r#"func.func @f(%in: memref<?x?xi32>, %out: memref<?xi32>) {{
             %c0 = arith.constant 0 : index
             %c1 = arith.constant 1 : index
             %c2 = arith.constant 2 : index
             %rows = memref.dim %in, %c0 : memref<?x?xi32>
             %columns = memref.dim %in, %c1 : memref<?x?xi32>
             gml_st.loop (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c2, %c2)
                 ins (%a = %in: memref<?x?xi32>) outs (%b = %out: memref<?xi32>) iterators["parallel", "reduction"] {{
               %m = affine.min affine_map<(i)[n] -> (2, n - i)>(%i)[%rows]
               %n = affine.min affine_map<(i)[n] -> (2, n - i)>(%j)[%columns]
               %tile = memref.subview %a[%i, %j] [%m, %n] [1, 1] : memref<?x?xi32> to {tile}
               %part = memref.subview %b[%i] [%m] [1] : memref<?xi32> to {part}
               linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                                iterator_types = ["parallel", "reduction"]}} ins(%tile : {tile}) outs(%part : {part}) {{
               ^bb0(%x: i32, %sum: i32):
                 %next = arith.addi %sum, %x : i32
                 linalg.yield %next : i32
               }}
               gml_st.yield
             }}
             return
           }}"#
    ));
    let mut sums = [0; 3];
    program.call::<()>("f", (Array { sizes: vec![3, 5], data: Vec::from_iter(1..=15) }, &mut sums)).unwrap();
    assert_eq!(sums, [15, 40, 65]);
}
