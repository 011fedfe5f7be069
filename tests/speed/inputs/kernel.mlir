func.func @kernel(%a: memref<?x64xf32>, %t: tensor<8x64xf32>, %n: index, %flag: i1) -> tensor<512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %buffer = memref.alloc(%n) {alignment = 64} : memref<?x64xf32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 64 step 2 {
      %x = affine.load %a[%i, %j + 1] : memref<?x64xf32>
      %y = math.exp %x fastmath<fast> : f32
      affine.store %y, %buffer[%i, %j] : memref<?x64xf32>
    }
  }
  %row = memref.subview %buffer[1, 0] [1, 64] [1, 1] : memref<?x64xf32> to memref<64xf32, strided<[1], offset: 64>>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%partial = %zero) -> f32 {
    %x = memref.load %row[%i] : memref<64xf32, strided<[1], offset: 64>>
    %positive = arith.cmpf ogt, %x, %zero : f32
    %next = scf.if %positive -> f32 {
      %added = arith.addf %partial, %x : f32
      scf.yield %added : f32
    } else {
      scf.yield %partial : f32
    }
    scf.yield %next : f32
  }
  memref.dealloc %buffer : memref<?x64xf32>
  %slice = tensor.extract_slice %t[0, 0] [4, 64] [2, 1] : tensor<8x64xf32> to tensor<4x64xf32>
  %moved = tensor.insert_slice %slice into %t[4, 0] [4, 64] [1, 1] : tensor<4x64xf32> into tensor<8x64xf32>
  cf.cond_br %flag, ^done(%moved : tensor<8x64xf32>), ^mark
^mark:
  %marked = tensor.insert %sum into %moved[%c0, %c1] : tensor<8x64xf32>
  cf.br ^done(%marked : tensor<8x64xf32>)
^done(%result: tensor<8x64xf32>):
  %flat = tensor.collapse_shape %result [[0, 1]] : tensor<8x64xf32> into tensor<512xf32>
  return %flat : tensor<512xf32>
}
