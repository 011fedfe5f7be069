module {
  async.func private @g(%arg0: f32) -> !async.value<f32> {
    return %arg0 : f32
  }
  func.func @f(%arg0: f32, %arg1: !async.token, %arg2: !async.value<f32>, %arg3: !shape.shape, %arg4: !shape.witness, %arg5: !shape.size, %arg6: tensor<?xindex>, %arg7: !amx.tile<16x16xf32>) {
    %token, %bodyResults = async.execute [%arg1] (%arg2 as %arg8: !async.value<f32>) -> !async.value<f32> attributes {x} {
      async.yield %arg8 : f32
    }
    %token_0 = async.execute {
      async.yield
    }
    %token_1, %bodyResults_2:2 = async.execute -> (!async.value<f32>, !async.value<f32>) {
      async.yield %arg0, %arg0 : f32, f32
    }
    async.await %arg1 : !async.token
    %0 = async.await %arg2 : !async.value<f32> {x}
    %1 = shape.const_shape {x} [1, 2] : !shape.shape
    %2 = shape.const_shape [] : tensor<0xindex>
    %3 = shape.reduce(%arg3, %arg5) : !shape.shape -> !shape.size {
    ^bb0(%arg8: index, %arg9: !shape.size, %arg10: !shape.size):
      shape.yield %arg10 : !shape.size
    } {x}
    shape.reduce(%arg6) : tensor<?xindex> {
    ^bb0(%arg8: index, %arg9: index):
      shape.yield
    }
    %4 = shape.assuming %arg4 -> (f32) {
      shape.assuming_yield %arg0 : f32
    } {x}
    shape.assuming %arg4 {
    }
    return
  }
  shape.function_library @lib attributes {x} {
    func @a(%arg0: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
  } mapping {test.a = @a}
  ml_program.global private mutable @a(dense<4> : tensor<4xi32>) : tensor<4xi32>
  ml_program.global public mutable @b : tensor<4xi32>
  ml_program.subgraph @s() {
    %result, %produceToken = ml_program.global_load_graph @a ordering(() -> !ml_program.token) : tensor<4xi32>
    %0 = ml_program.global_store_graph @a = %result ordering(%produceToken, %produceToken -> !ml_program.token) : tensor<4xi32>
    ml_program.output
  }
  func.func @g2(%arg0: memref<8x16xf32>, %arg1: index, %arg2: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [8, 8], stride = [1, 16]>>, %arg3: !xegpu.mem_desc<16xf16>, %arg4: !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, %arg5: !xegpu.tensor_desc<8x16xf32>, %arg6: !xegpu.tensor_desc<8x16xf32, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>, %arg7: !ptr.ptr<#ptr.generic_space>, %arg8: vector<4xi32>) {
    %0 = xegpu.create_nd_tdesc %arg0[0, %arg1] : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
    %1 = xegpu.create_nd_tdesc %arg0 : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
    %2 = ptr.ptr_add %arg7, %arg8 : !ptr.ptr<#ptr.generic_space>, vector<4xi32>
    return
  }
}
