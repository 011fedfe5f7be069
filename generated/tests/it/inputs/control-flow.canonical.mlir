module {
  func.func private @use(index)
  func.func @constant_branches(%arg0: index, %arg1: index) -> index {
    return %arg0 : index
  }
  func.func @diamond(%arg0: i1, %arg1: index, %arg2: index) -> index {
    %0 = arith.select %arg0, %arg1, %arg2 : index
    return %0 : index
  }
  func.func @dead_counter(%arg0: i32, %arg1: index, %arg2: index) {
    cf.br ^bb1(%arg1 : index)
  ^bb1(%0: index):  // 3 preds: ^bb0, ^bb1, ^bb1
    %1 = arith.addi %0, %arg2 : index
    call @use(%1) : (index) -> ()
    cf.switch %arg0 : i32, [
      default: ^bb2,
      1: ^bb1(%1 : index),
      3: ^bb1(%arg2 : index)
    ]
  ^bb2:  // pred: ^bb1
    return
  }
  func.func @endless() {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
  }
  func.func @neighbours(%arg0: i1, %arg1: i1, %arg2: index, %arg3: index) -> index {
    scf.if %arg0 {
      func.call @use(%arg2) : (index) -> ()
    } else {
      func.call @use(%arg3) : (index) -> ()
    }
    %0 = arith.andi %arg1, %arg0 : i1
    scf.if %0 {
      func.call @use(%arg2) : (index) -> ()
    }
    %1 = arith.select %arg0, %arg2, %arg3 : index
    return %1 : index
  }
  func.func @trips(%arg0: index, %arg1: index) -> (index, index, index, i8) {
    %c1_i8 = arith.constant 1 : i8
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = arith.muli %arg0, %arg0 : index
    %1 = scf.for %arg2 = %c0 to %arg1 step %c4 iter_args(%arg3 = %arg0) -> (index) {
      %2 = arith.addi %arg3, %arg1 : index
      scf.yield %2 : index
    }
    return %arg0, %0, %1, %c1_i8 : index, index, index, i8
  }
  func.func @other_regions(%arg0: index, %arg1: tensor<4xindex>, %arg2: tensor<1xindex>) -> (index, tensor<4xindex>) {
    %c1 = arith.constant 1 : index
    %0 = arith.addi %arg0, %c1 : index
    %inserted_slice = tensor.insert_slice %arg2 into %arg1[0] [1] [1] : tensor<1xindex> into tensor<4xindex>
    call @use(%0) : (index) -> ()
    return %0, %inserted_slice : index, tensor<4xindex>
  }
}