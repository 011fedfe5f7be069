module attributes {t.accuracy = #stablehlo.result_accuracy<atol = 1.000000e-05, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>, t.alias = #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = [1]>, t.conv = #stablehlo.conv<[f, 0, b]x[i, o, 0]->[0, b, f]>, t.dot = #stablehlo.dot<>, t.gather = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, t.groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>, t.other = #mhlo<precision HIGH>, t.ragged = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_group_dimensions = [0]>, t.scatter = #stablehlo.scatter<inserted_window_dims = [0]>} {
  func.func @types(%arg0: tensor<4xf32>, %arg1: tensor<?xf32, #stablehlo.bounds<4>>, %arg2: !stablehlo.token, %arg3: tensor<i1>) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
    %1 = stablehlo.add %arg0, %arg1 : (tensor<4xf32>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<4xf32>
    %2 = stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
    %3 = stablehlo.complex %arg0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xcomplex<f32>>
    %4 = stablehlo.select %arg3, %arg0, %arg0 : tensor<i1>, tensor<4xf32>
    %5 = stablehlo.select %arg3, %arg0, %arg1 : (tensor<i1>, tensor<4xf32>, tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<4xf32>
    %6 = stablehlo.after_all %arg2, %arg2 : !stablehlo.token
    %7 = stablehlo.after_all  : !stablehlo.token
    %8 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<4xf32>, !stablehlo.token>
    %9 = stablehlo.tuple  : tuple<>
    %10 = stablehlo.get_tuple_element %8[1] : (tuple<tensor<4xf32>, !stablehlo.token>) -> !stablehlo.token
    %11:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<4xf32>, !stablehlo.token
    stablehlo.optimization_barrier()
    %12 = stablehlo.compare  LT, %arg0, %arg0,  FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %13 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>
    %14 = stablehlo.abs %2 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %15 = stablehlo.partition_id : tensor<ui32>
    %16 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : tensor<4xf32>
    return
  }
  func.func @shapes(%arg0: tensor<4x6xf32>, %arg1: tensor<i32>, %arg2: tensor<f32>, %arg3: tensor<4x4xf32>, %arg4: tensor<5x1xi32>) {
    %0 = stablehlo.slice %arg0 [1:3, 0:5:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
    %1 = stablehlo.slice %arg2 [] : (tensor<f32>) -> tensor<f32>
    %2 = stablehlo.dynamic_slice %arg0, %arg1, %arg1, sizes = [1, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %3 = stablehlo.dynamic_slice %arg2, sizes = [] : (tensor<f32>) -> tensor<f32>
    %4 = stablehlo.concatenate %arg0, %arg3, dim = 1 : (tensor<4x6xf32>, tensor<4x4xf32>) -> tensor<4x10xf32>
    %5 = stablehlo.pad %arg0, %arg2, low = [1, -1], high = [0, 2], interior = [2, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<11x7xf32>
    %6 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %7 = stablehlo.broadcast %arg0, sizes = [3] : (tensor<4x6xf32>) -> tensor<3x4x6xf32>
    %8 = "stablehlo.gather"(%arg0, %arg4) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x6xf32>, tensor<5x1xi32>) -> tensor<3x5xf32>
    %9 = stablehlo.cholesky %arg3, lower = false : tensor<4x4xf32>
    %10 = stablehlo.cholesky %arg3 : tensor<4x4xf32>
    %11 = stablehlo.fft %arg0, type =  RFFT, length = [6] : (tensor<4x6xf32>) -> tensor<4x4xcomplex<f32>>
    %12 = stablehlo.custom_call @"a b"(%arg0) {has_side_effect = false} : (tensor<4x6xf32>) -> tensor<f32>
    %13 = stablehlo.composite "t.same" %arg2 {decomposition = @same, version = 0 : i32} : (tensor<f32>) -> tensor<f32>
    %14 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<4x6xf32>) -> tensor<i32>
    return
  }
  func.func private @same(tensor<f32>) -> tensor<f32>
  func.func @products(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x5xf32>, %arg2: tensor<4xf32>, %arg3: tensor<1x8x8x4xf32>, %arg4: tensor<3x3x2x6xf32>) {
    %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
    %1 = stablehlo.dot_general %arg2, %arg2, contracting_dims = [] x [], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %2 = stablehlo.dot %arg2, %arg2, precision = [HIGH, HIGH] : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
    %3 = stablehlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 1, 0], window = {stride = [2, 1], pad = [[1, 1], [0, -1]], lhs_dilate = [1, 2], rhs_dilate = [2, 1], reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x12x3xf32>
    %4 = stablehlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = []} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x6x6x6xf32>
    %5 = stablehlo.convolution(%1, %1) dim_numbers = [b, f]x[i, o]->[b, f], window = {stride = [], pad = []} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
  func.func @regions(%arg0: tensor<4x6xf32>, %arg1: tensor<4x6xi32>, %arg2: tensor<i1>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c = stablehlo.constant {t.note} dense<0> : tensor<i32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] {t.note} : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
    %1 = stablehlo.reduce(%arg0 init: %cst) across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
     reducer(%arg3: tensor<f32>, %arg4: tensor<f32>)  {
      %5 = stablehlo.add %arg4, %arg3 : tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }
    %2:2 = stablehlo.reduce(%arg0 init: %cst), (%arg1 init: %c) across dimensions = [0, 1] : (tensor<4x6xf32>, tensor<4x6xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg3: tensor<f32>, %arg5: tensor<f32>) (%arg4: tensor<i32>, %arg6: tensor<i32>)  {
      stablehlo.return %arg3, %arg6 : tensor<f32>, tensor<i32>
    }
    %3:2 = stablehlo.while(%iterArg = %arg2, %iterArg_0 = %c) : tensor<i1>, tensor<i32> attributes {t.note}
    cond {
      %c_1 = stablehlo.constant dense<0> : tensor<i32>
      stablehlo.return %iterArg : tensor<i1>
    } do {
      %5 = stablehlo.while(%iterArg_1 = %iterArg_0) : tensor<i32>
      cond {
        stablehlo.return %iterArg : tensor<i1>
      } do {
        stablehlo.return %iterArg_1 : tensor<i32>
      }
      stablehlo.return %iterArg, %5 : tensor<i1>, tensor<i32>
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg2 : tensor<i1>
    } do {
      stablehlo.return 
    }
    %4 = "stablehlo.reduce_window"(%arg0, %cst) <{padding = dense<1> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 2, 2>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<3x3xf32>
    return
  }
  func.func @chlo(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) {
    %0 = chlo.constant dense<1.000000e+00> : tensor<3xf32>
    %1 = chlo.erf %arg1 : tensor<3xf32> -> tensor<3xf32>
    %values, %indices = chlo.top_k(%arg1, k = 2) : tensor<3xf32> -> (tensor<2xf32>, tensor<2xi32>)
    %2:2 = chlo.scan(%arg0) inits (%arg1) dimension=0 attributes {is_reverse = true} {
    ^bb0(%arg2: tensor<3xf32>, %arg3: tensor<3xf32>):
      stablehlo.return %arg2, %arg3 : tensor<3xf32>, tensor<3xf32>
    } : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>)
    return
  }
  sdy.mesh @mesh = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
  func.func @sharded(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x":(1)2, ?}p1, {}], replicated={"y"}> : tensor<8x8xf32>
    %1 = sdy.reshard %0 <@mesh, [{}, {"y"}]> : tensor<8x8xf32>
    sdy.sharding_group %1 group_id=3 : tensor<8x8xf32>
    %2 = sdy.manual_computation(%1) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<2x8xf32>) {
      sdy.return %arg1 : tensor<2x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return
  }
}
