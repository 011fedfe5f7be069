#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
#traits = {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"], doc = "text"}
func.func @products(%m: vector<4x4xf32>, %v: vector<4xf32>, %s: vector<[8]xf32>, %x: f32) {
  %0 = vector.contract #traits %m, %m, %m : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %1 = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<mul>} %m, %m, %m {note} : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %2 = vector.outerproduct %v, %s : vector<4xf32>, vector<[8]xf32>
  %3 = vector.outerproduct %v, %v, %m : vector<4xf32>, vector<4xf32>
  %4 = vector.outerproduct %s, %x, %s {kind = #vector.kind<maxnumf>, note} : vector<[8]xf32>, f32
  return
}
func.func @transfers(%m: memref<?x?x?xf32>, %t: tensor<?x?xf32>, %n: memref<?x?xvector<4xf32>>, %z: memref<f32>, %i: index, %x: f32, %v: vector<4xf32>, %k: vector<[2]x4xi1>, %k1: vector<1xi1>, %k4: vector<4xi1>) {
  %0 = vector.transfer_read %m[%i, %i, %i], %x : memref<?x?x?xf32>, vector<2x4xf32>
  %1 = vector.transfer_read %m[%i, %i, %i], %x, %k {in_bounds = [false, true, false], permutation_map = affine_map<(a, b, c) -> (c, 0, a)>} : memref<?x?x?xf32>, vector<4x3x[2]xf32>
  %2 = vector.transfer_read %n[%i, %i], %v {in_bounds = [true]} : memref<?x?xvector<4xf32>>, vector<2x4xf32>
  %3 = vector.transfer_read %z[], %x : memref<f32>, vector<f32>
  %4 = vector.transfer_read %z[], %x {in_bounds = [true], permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<1xf32>
  %5 = vector.transfer_read %t[%i, %i], %x, %k1 {in_bounds = [true], permutation_map = affine_map<(a, b) -> (0)>} : tensor<?x?xf32>, vector<4xf32>
  %6 = vector.transfer_read %n[%i, %i], %v : memref<?x?xvector<4xf32>>, vector<4xf32>
  vector.transfer_write %0, %m[%i, %i, %i] {note} : vector<2x4xf32>, memref<?x?x?xf32>
  vector.transfer_write %3, %z[] : vector<f32>, memref<f32>
  %7 = vector.transfer_write %v, %t[%i, %i], %k4 {permutation_map = affine_map<(a, b) -> (a)>} : vector<4xf32>, tensor<?x?xf32>
  return
}
func.func @masks(%m: memref<?xf32>, %i: index, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>) {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %k, %v { vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  vector.mask %k { } : vector<4xi1>
  %2:2 = vector.mask %k { vector.yield %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
  %3 = vector.mask %k { %r = vector.reduction <mul>, %v, %x : vector<4xf32> into f32
    vector.yield %r : f32 } : vector<4xi1> -> f32
  return
}
func.func @shapes(%m: vector<2x4xf32>, %v: vector<4xf32>, %z: vector<f32>, %s: vector<[4]xf32>, %x: f32, %i: index) {
  %0 = vector.shuffle %m, %m [0, 3, -1] : vector<2x4xf32>, vector<2x4xf32>
  %1 = vector.shuffle %z, %z [0, 1] : vector<f32>, vector<f32>
  %2:8 = vector.to_elements %m : vector<2x4xf32>
  %3 = vector.from_elements %x, %2#1 : vector<2xf32>
  %4 = vector.interleave %s, %s : vector<[4]xf32> -> vector<[8]xf32>
  %5:2 = vector.deinterleave %m : vector<2x4xf32> -> vector<2x2xf32>
  %6 = vector.extract %m[%i, -1] : f32 from vector<2x4xf32>
  %7 = vector.insert %x, %z[] : f32 into vector<f32>
  %8 = vector.vscale
  %9 = vector.multi_reduction <add>, %m, %v [0] : vector<2x4xf32> to vector<4xf32>
  %10:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
  %11 = vector.scalable.extract %s[0] : vector<4xf32> from vector<[4]xf32>
  vector.print str "text"
  vector.print %x : f32 punctuation <comma>
  vector.print punctuation <open>
  vector.print
  return
}
