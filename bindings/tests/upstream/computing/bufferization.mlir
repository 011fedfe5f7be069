func.func @f(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %c: i1) {
  %0 = bufferization.alloc_tensor() : tensor<4xf32>
  %1 = bufferization.alloc_tensor(%i) size_hint=%i {memory_space = 1 : i64} : tensor<?xf32>
  %2 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %3 = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %4 = bufferization.materialize_in_destination %t in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %0 : tensor<4xf32>
  %5 = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %6 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %7:2 = bufferization.dealloc (%m : memref<?xf32>) if (%c) retain (%m, %3 : memref<?xf32>, memref<?xf32>)
  %8 = bufferization.dealloc retain (%m : memref<?xf32>)
  bufferization.dealloc
  return
}
