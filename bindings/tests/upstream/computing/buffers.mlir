func.func @f(%a: memref<2x3x4xf32>, %b: memref<3x4x2xf32>, %c: memref<2x4xf32>, %d: memref<3xf32>, %x: f32) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.broadcast ins(%c : memref<2x4xf32>) outs(%a : memref<2x3x4xf32>) dimensions = [1]
  linalg.reduce { arith.addf } ins(%a : memref<2x3x4xf32>) outs(%d : memref<3xf32>) dimensions = [0, 2]
  linalg.map { math.exp } ins(%c : memref<2x4xf32>) outs(%c : memref<2x4xf32>)
  linalg.copy ins(%x : f32) outs(%c : memref<2x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> ins(%c : memref<2x4xf32>) outs(%c : memref<2x4xf32>)
  linalg.contract
    indexing_maps = [affine_map<(i, k, j) -> (i, k, j)>, affine_map<(i, k, j) -> (k)>, affine_map<(i, k, j) -> (i, j)>]
    ins(%a, %d : memref<2x3x4xf32>, memref<3xf32>) outs(%c : memref<2x4xf32>)
  return
}
