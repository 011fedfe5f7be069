tosa.variable @plain : tensor<2x?xf32>
tosa.variable @scalar : tensor<f32>
tosa.variable @filled {note} = dense<1> : tensor<2x4xi32>
func.func @enums(%t: tensor<1x4x4x8xf32>, %i: tensor<4xi32>, %b: tensor<1xi8>, %z: tensor<1xi32>, %q: tensor<4x!quant.uniform<i8:f32, 0.5:1>>, %n: i32, %s: i8, %w: tensor<1x4x32xf32>) attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>, other = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_int], extensions = [fft]>, z = #tosa.conv_quant<input_zp = -1, weight_zp = 2>} {
  %0 = tosa.argmax %t {axis = 1 : i32} : (tensor<1x4x4x8xf32>) -> tensor<1x4x8xi32>
  %1 = tosa.clamp %t {min_val = 0.0 : f32, max_val = 1.0 : f32, nan_mode = IGNORE} : (tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  %2 = tosa.maximum %t, %t : (tensor<1x4x4x8xf32>, tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  %3 = tosa.minimum %t, %t {nan_mode = #tosa.nan_mode<IGNORE>, a = 1} : (tensor<1x4x4x8xf32>, tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  %4 = tosa.reduce_max %t {nan_mode = PROPAGATE, axis = 0 : i32} : (tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  %5 = tosa.reduce_min %t {axis = 1 : i32, nan_mode = IGNORE, z = 1} : (tensor<1x4x4x8xf32>) -> tensor<1x1x4x8xf32>
  %6 = tosa.max_pool2d %t {kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.resize %t, %scale, %zero, %zero {mode = BILINEAR} : (tensor<1x4x4x8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x8xf32>
  %8 = tosa.rescale %i, %z, %b, %z, %z {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %9 = tosa.apply_scale %n, %n, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %10:2 = tosa.cast_to_block_scaled %w {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf32>) -> (tensor<1x4x32x!tosa.mxint8>, tensor<1x4x1xf8E8M0FNU>)
  %11 = tosa.cast_from_block_scaled %10#0, %10#1 {block_size = #tosa.block_size<BLOCK_SIZE_32> : i32} : (tensor<1x4x32x!tosa.mxint8>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x4x32xf32>
  %12 = tosa.matmul_t_block_scaled %10#0, %10#1, %10#0, %10#1 {block_size = BLOCK_SIZE_32} : (tensor<1x4x32x!tosa.mxint8>, tensor<1x4x1xf8E8M0FNU>, tensor<1x4x32x!tosa.mxint8>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x4x4xf32>
  %13 = tosa.identity %q : (tensor<4x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<4x!quant.uniform<i8:f32, 0.5:1>>
  %14 = "tosa.const"() <{values = dense<1> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32, 0.5:1>>
  %15 = tosa.variable_read @filled : tensor<2x4xi32>
  tosa.variable_write @filled, %15 : tensor<2x4xi32>
  return
}
func.func @control(%c: tensor<i1>, %x: tensor<f32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1:2 = tosa.cond_if %c (%a = %x, %b = %0) : tensor<i1> (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    tosa.yield %a, %b : tensor<f32>, tensor<f32>
  } else {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    tosa.yield %b, %a : tensor<f32>, tensor<f32>
  } {note}
  %2:2 = tosa.while_loop (%a = %x, %b = %c) : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>) {
    tosa.yield %b : tensor<i1>
  } do {
  ^bb0(%a: tensor<f32>, %b: tensor<i1>):
    tosa.yield %a, %b : tensor<f32>, tensor<i1>
  } attributes {note}
  return
}
