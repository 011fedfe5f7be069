#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (j, k)>
#c = affine_map<(i, j, k) -> (i, j)>
#same = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>
func.func @maps(%t: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %k: tensor<4x4xi1>, %x: f32) {
  %0 = linalg.map { arith.addf } ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>)
  %1 = linalg.map { arith.mulf {fastmath = #arith.fastmath<fast>, note} } ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) {note}
  %2 = linalg.map { arith.cmpf {predicate = 2} } ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%k : tensor<4x4xi1>)
  linalg.map ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>) (%a: f32, %b: f32, %o: f32) {
    %s = arith.subf %b, %a : f32
    linalg.yield %s : f32
  }
  %3 = linalg.map outs(%t : tensor<4x4xf32>) (%o: f32) {
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  }
  %4 = linalg.map { arith.constant {value = 1.0 : f32} } outs(%t : tensor<4x4xf32>)
  %5 = linalg.reduce { arith.subf } ins(%t : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1] {note}
  %6:2 = linalg.reduce ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%v, %v : tensor<4xf32>, tensor<4xf32>) dimensions = [0] (%a: f32, %b: f32, %c: f32, %d: f32) {
    linalg.yield %a, %d : f32, f32
  }
  %7 = linalg.transpose ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) permutation = [1, 0] {note}
  linalg.transpose {note} ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 0]
  %8 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x4xf32>) dimensions = [0]
  return
}
func.func @chosen(%t: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %k: tensor<4x4xi1>, %b: tensor<4x4xi8>, %x: f64, %s: i32, %u: tensor<2x4x4xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#same, #row, #same] {note} ins(%t, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%k, %t, %t : tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%b : tensor<4x4xi8>) -> tensor<4x4xi8>
  %4 = linalg.contract indexing_maps = [#a, #b, #c] {cast = #linalg.type_fn<cast_unsigned>} ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.contract indexing_maps = [#a, #b, #c] ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  %5 = linalg.reciprocal ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %6 = linalg.fill_rng_2d ins(%x, %x, %s : f64, f64, i32) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %7 = linalg.batch_reduce_matmul ins(%u, %u : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %9 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]} outs(%t : tensor<4x4xf32>) {
  ^bb0(%o: f32):
    linalg.yield %o : f32
  } -> tensor<4x4xf32>
  %8 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%s : i32) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
func.func @formats(%t: tensor<4x4xf32>, %p: tensor<2x?x2x?xf32>, %x: f32, %i: index, %f: tensor<2x3x3x5xf32>, %g: tensor<6x6x5x2xf32>) {
  %0 = linalg.softmax dimension(1) ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, %i] into %p : tensor<4x4xf32> -> tensor<2x?x2x?xf32>
  %2 = linalg.unpack %1 inner_dims_pos = [0, 1] inner_tiles = [2, %i] into %t : tensor<2x?x2x?xf32> -> tensor<4x4xf32>
  %3 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}
