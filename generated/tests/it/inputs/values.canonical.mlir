#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0, 4)>
module {
  func.func @math() -> (f32, f32, f16, f64, i1, i8, i8, i8) {
    %cst = arith.constant 2.000000e+00 : f32
    %cst_0 = arith.constant 0x7FC00000 : f32
    %cst_1 = arith.constant 2.000000e+00 : f16
    %cst_2 = arith.constant 2.000000e+00 : f64
    %true = arith.constant true
    %c6_i8 = arith.constant 6 : i8
    %c-13_i8 = arith.constant -13 : i8
    %c2_i8 = arith.constant 2 : i8
    return %cst, %cst_0, %cst_1, %cst_2, %true, %c6_i8, %c-13_i8, %c2_i8 : f32, f32, f16, f64, i1, i8, i8, i8
  }
  func.func @digits(%arg0: index, %arg1: index) -> (index, index, index, index, index, index) {
    %c1 = arith.constant 1 : index
    %c-2 = arith.constant -2 : index
    %0 = affine.apply #map(%arg1)
    %1 = affine.min #map1(%arg0)
    return %arg0, %arg1, %0, %c-2, %c1, %1 : index, index, index, index, index, index
  }
  func.func @affine_control(%arg0: memref<?xindex>) {
    %c3 = arith.constant 3 : index
    affine.store %c3, %arg0[3] : memref<?xindex>
    return
  }
  func.func @buffers(%arg0: memref<8x8xf32>, %arg1: f32) -> f32 {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[2, 0] [1, 2] [1, 1] : memref<8x8xf32> to memref<2xf32, strided<[1], offset: 16>>
    %0 = memref.load %subview[%c1] : memref<2xf32, strided<[1], offset: 16>>
    return %0 : f32
  }
  func.func @tensors(%arg0: tensor<4xindex>, %arg1: tensor<2xindex>, %arg2: index) -> (tensor<?xindex>, tensor<2xindex>, index, tensor<2xindex>) {
    %cst = arith.constant dense<1> : tensor<2xindex>
    %padded = tensor.pad %arg0 low[2] high[2] {
    ^bb0(%arg3: index):
      tensor.yield %arg2 : index
    } : tensor<4xindex> to tensor<8xindex>
    %cast = tensor.cast %padded : tensor<8xindex> to tensor<?xindex>
    %0 = arith.muli %arg2, %arg2 : index
    return %cast, %arg1, %0, %cst : tensor<?xindex>, tensor<2xindex>, index, tensor<2xindex>
  }
}