func.func @math() -> (f32, f32, f16, f64, i1, i8, i8, i8) {
  %four = arith.constant 4.0 : f32
  %negative = arith.constant -2.5 : f32
  %half = arith.constant 2.5 : f16
  %one = arith.constant 1.0 : f64
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = math.sqrt %four : f32
  %1 = math.sqrt %negative : f32
  %2 = math.roundeven %half : f16
  %3 = math.exp2 %one : f64
  %4 = math.isnormal %four : f32
  %5 = math.ctlz %three : i8
  %6 = math.ipowi %three, %five : i8
  %7 = math.ctpop %five : i8
  return %0, %1, %2, %3, %4, %5, %6, %7 : f32, f32, f16, f64, i1, i8, i8, i8
}
func.func @digits(%a: index, %b: index) -> (index, index, index, index, index, index) {
  %minus = arith.constant -7 : index
  %joined = affine.linearize_index disjoint [%a, %b] by (4, 64) : index
  %split:3 = affine.delinearize_index %joined into (4, 8, 8) : index, index, index
  %again = affine.linearize_index [%split#1, %split#2] by (8, 8) : index
  %sum = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1 + 1)>(%split#1, %split#2)
  %known:2 = affine.delinearize_index %minus into (4) : index, index
  %inner = affine.min affine_map<(d0) -> (d0, 8)>(%a)
  %least = affine.min affine_map<(d0, d1) -> (d0, d1 + 1, 4)>(%inner, %a)
  return %split#0, %again, %sum, %known#0, %known#1, %least : index, index, index, index, index, index
}
func.func @affine_control(%m: memref<?xindex>) {
  %c4 = arith.constant 4 : index
  affine.for %i = 3 to %c4 {
    affine.if affine_set<(d0) : (d0 - 3 == 0)>(%i) { affine.store %i, %m[%i] : memref<?xindex> }
    affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) { affine.store %i, %m[0] : memref<?xindex> }
  }
  return
}
func.func @buffers(%m: memref<8x8xf32>, %x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %unread = memref.alloc() : memref<4xf32>
  memref.store %x, %unread[%c2] : memref<4xf32>
  memref.dealloc %unread : memref<4xf32>
  memref.copy %m, %m : memref<8x8xf32> to memref<8x8xf32>
  %row = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<8x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %c1 = arith.constant 1 : index
  %y = memref.alloca_scope -> f32 {
    %z = memref.load %row[%c1] : memref<?xf32, strided<[1], offset: ?>>
    memref.alloca_scope.return %z : f32
  }
  return %y : f32
}
func.func @tensors(%t: tensor<4xindex>, %u: tensor<2xindex>, %i: index) -> (tensor<?xindex>, tensor<2xindex>, index, tensor<2xindex>) {
  %c1 = arith.constant 1 : index
  %inner = tensor.pad %t low[%c1] high[0] { ^bb0(%j: index): tensor.yield %i : index } : tensor<4xindex> to tensor<?xindex>
  %outer = tensor.pad %inner low[1] high[2] { ^bb0(%j: index): tensor.yield %i : index } : tensor<?xindex> to tensor<?xindex>
  %written = tensor.insert_slice %u into %t[%i] [2] [1] : tensor<2xindex> into tensor<4xindex>
  %read = tensor.extract_slice %written[%i] [2] [%c1] : tensor<4xindex> to tensor<2xindex>
  %squares = tensor.generate { ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<9xindex>
  %element = tensor.extract %squares[%i] : tensor<9xindex>
  %ones = tensor.from_elements %c1, %c1 : tensor<2xindex>
  return %outer, %read, %element, %ones : tensor<?xindex>, tensor<2xindex>, index, tensor<2xindex>
}
