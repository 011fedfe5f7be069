use expect_test::expect;
use odsgen_dialects::linalg::{CONVERT_TO_LOOPS, GENERALIZE_NAMED_OPS};

use super::after;

const POOLING: &str =
    "func.func @f(%i: memref<1x?x8x1xi8>, %k: memref<2x3xf32>, %o: memref<1x?x2x1xi32>, %s: f32,
                                    %t: tensor<4xf32>) -> tensor<4xf32> {
  linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
      ins(%i, %k : memref<1x?x8x1xi8>, memref<2x3xf32>) outs(%o : memref<1x?x2x1xi32>)
  %r = linalg.fill ins(%s : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}";

#[test]
fn generalizing() {
    expect![[r##"
        #map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4, d2 * 2 + d5, d3)>
        #map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>
        #map2 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
        #map3 = affine_map<(d0) -> ()>
        #map4 = affine_map<(d0) -> (d0)>
        module {
          func.func @f(%arg0: memref<1x?x8x1xi8>, %arg1: memref<2x3xf32>, %arg2: memref<1x?x2x1xi32>, %arg3: f32, %arg4: tensor<4xf32>) -> tensor<4xf32> {
            linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : memref<1x?x8x1xi8>, memref<2x3xf32>) outs(%arg2 : memref<1x?x2x1xi32>) {
            ^bb0(%in: i8, %in_0: f32, %out: i32):
              %1 = arith.extsi %in : i8 to i32
              %2 = arith.maxsi %out, %1 : i32
              linalg.yield %2 : i32
            }
            %0 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel"]} ins(%arg3 : f32) outs(%arg4 : tensor<4xf32>) {
            ^bb0(%in: f32, %out: f32):
              linalg.yield %in : f32
            } -> tensor<4xf32>
            return %0 : tensor<4xf32>
          }
        }"##]].assert_eq(&after(GENERALIZE_NAMED_OPS, POOLING));
}

#[test]
fn lowering_leaves_tensors_alone() {
    expect![[r#"
        #map = affine_map<(d0, d1) -> (d0 * 2 + d1)>
        module {
          func.func @f(%arg0: memref<1x?x8x1xi8>, %arg1: memref<2x3xf32>, %arg2: memref<1x?x2x1xi32>, %arg3: f32, %arg4: tensor<4xf32>) -> tensor<4xf32> {
            %c0 = arith.constant 0 : index
            %c3 = arith.constant 3 : index
            %c2 = arith.constant 2 : index
            %c1 = arith.constant 1 : index
            %dim = memref.dim %arg2, %c1 : memref<1x?x2x1xi32>
            scf.for %arg5 = %c0 to %c1 step %c1 {
              scf.for %arg6 = %c0 to %dim step %c1 {
                scf.for %arg7 = %c0 to %c2 step %c1 {
                  scf.for %arg8 = %c0 to %c1 step %c1 {
                    scf.for %arg9 = %c0 to %c2 step %c1 {
                      scf.for %arg10 = %c0 to %c3 step %c1 {
                        %1 = affine.apply #map(%arg6, %arg9)
                        %2 = affine.apply #map(%arg7, %arg10)
                        %3 = memref.load %arg0[%arg5, %1, %2, %arg8] : memref<1x?x8x1xi8>
                        %4 = memref.load %arg2[%arg5, %arg6, %arg7, %arg8] : memref<1x?x2x1xi32>
                        %5 = arith.extsi %3 : i8 to i32
                        %6 = arith.maxsi %4, %5 : i32
                        memref.store %6, %arg2[%arg5, %arg6, %arg7, %arg8] : memref<1x?x2x1xi32>
                      }
                    }
                  }
                }
              }
            }
            %0 = linalg.fill ins(%arg3 : f32) outs(%arg4 : tensor<4xf32>) -> tensor<4xf32>
            return %0 : tensor<4xf32>
          }
        }"#]].assert_eq(&after(CONVERT_TO_LOOPS, POOLING));
}

#[test]
fn lowering_nested_ops_and_indices() {
    let nested = r#"func.func @f(%o: memref<4xindex>, %z: memref<index>) {
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%o : memref<4xindex>) {
      ^bb0(%old: index):
        %i = linalg.index 0 : index
        linalg.fill ins(%old : index) outs(%z : memref<index>)
        linalg.yield %i : index
      }
      return
    }"#;
    expect![[r#"
        module {
          func.func @f(%arg0: memref<4xindex>, %arg1: memref<index>) {
            %c4 = arith.constant 4 : index
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            scf.for %arg2 = %c0 to %c4 step %c1 {
              %0 = memref.load %arg0[%arg2] : memref<4xindex>
              memref.store %0, %arg1[] : memref<index>
              memref.store %arg2, %arg0[%arg2] : memref<4xindex>
            }
            return
          }
        }"#]]
    .assert_eq(&after(CONVERT_TO_LOOPS, nested));
}
