use expect_test::expect;

use crate::{in_function, reject, round_trip};

const ARGUMENTS: &str = "%t: tensor<4x6xf32>, %d: tensor<?xf32>, %f: f32, %i: index, %x: tensor<2x1xindex>";

#[test]
fn ops_print_with_their_names() {
    let body = "%0 = tensor.empty(%i) : tensor<?x2xf32>
        %1 = tensor.extract_slice %t[%i, 0] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
        %2 = tensor.insert_slice %1 into %d[%i] [3] [1] : tensor<3xf32> into tensor<?xf32>
        %3 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
        %4 = tensor.expand_shape %d [[0, 1]] output_shape [%i, 2] : tensor<?xf32> into tensor<?x2xf32>
        %5 = tensor.pad %1 low[1] high[%i] { ^bb0(%j: index): tensor.yield %f : f32 } : tensor<3xf32> to tensor<9xf32>
        %6 = tensor.concat dim(0) %1, %3 : (tensor<3xf32>, tensor<24xf32>) -> tensor<27xf32>
        %7 = tensor.gather %t[%x] gather_dims([1]) : (tensor<4x6xf32>, tensor<2x1xindex>) -> tensor<2x4xf32>";
    round_trip(
        &in_function(ARGUMENTS, body),
        expect![[r#"
        module {
          func.func @f(%arg0: tensor<4x6xf32>, %arg1: tensor<?xf32>, %arg2: f32, %arg3: index, %arg4: tensor<2x1xindex>) {
            %0 = tensor.empty(%arg3) : tensor<?x2xf32>
            %extracted_slice = tensor.extract_slice %arg0[%arg3, 0] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
            %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[%arg3] [3] [1] : tensor<3xf32> into tensor<?xf32>
            %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
            %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [%arg3, 2] : tensor<?xf32> into tensor<?x2xf32>
            %padded = tensor.pad %extracted_slice low[1] high[%arg3] {
            ^bb0(%arg5: index):
              tensor.yield %arg2 : f32
            } : tensor<3xf32> to tensor<9xf32>
            %concat = tensor.concat dim(0) %extracted_slice, %collapsed : (tensor<3xf32>, tensor<24xf32>) -> tensor<27xf32>
            %gather = tensor.gather %arg0[%arg4] gather_dims([1]) : (tensor<4x6xf32>, tensor<2x1xindex>) -> tensor<2x4xf32>
            return
          }
        }"#]],
    );
}

#[test]
fn shapes_are_held_to() {
    let cases = [
        "%0 = tensor.empty() : tensor<?xf32>",
        "%0 = tensor.generate { ^bb0(%j: i32): tensor.yield %f : f32 } : tensor<2xf32>",
        "%0 = tensor.generate { ^bb0(%j: index): tensor.yield %i : index } : tensor<2xf32>",
        "%0 = tensor.pad %t low[1, 1] high[0, 0] { ^bb0(%j: index, %k: index): tensor.yield %f : f32 }
           : tensor<4x6xf32> to tensor<5x6xf32>",
        "%0 = tensor.concat dim(0) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<9x6xf32>",
        "%0 = tensor.concat dim(-1) %d : (tensor<?xf32>) -> tensor<?xf32>",
        "%0 = tensor.cast %t : tensor<4x6xf32> to tensor<5x?xf32>",
        "%0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>",
        "%0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>",
        "%0 = tensor.expand_shape %d [[0, 1]] output_shape [%i] : tensor<?xf32> into tensor<?x2xf32>",
        "%0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<4x6xf32> to tensor<3xf32>",
        "%0 = tensor.extract_slice %t[0, 2] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>",
        "%0 = tensor.extract_slice %t[0] [1] [1] : tensor<4x6xf32> to tensor<1xf32>",
        "tensor.parallel_insert_slice %d into %d[0] [%i] [1] : tensor<?xf32> into tensor<?xf32>",
        "%0 = tensor.gather %t[%x] gather_dims([2]) : (tensor<4x6xf32>, tensor<2x1xindex>) -> tensor<2x4xf32>",
        "%0 = tensor.gather %t[%x] gather_dims([0]) : (tensor<4x6xf32>, tensor<2x1xindex>) -> tensor<2x4xf32>",
    ];
    reject(
        &cases.map(|body| in_function(ARGUMENTS, body)),
        expect![[r#"
        `tensor.empty` breaks its constraint: `dynamicSizes` has one value for each dynamic dimension of the result
        `tensor.generate` needs a region that takes 1 index argument(s), one for each dimension
        `tensor.generate` needs its region to yield the element type, `f32`
        `tensor.pad` pads to the shape [5, 7], but its result has [5, 6]
        `tensor.concat` has both 8 and 9 as the size of dimension 0
        `tensor.concat` has no dimension -1 to join along
        `tensor.cast` cannot cast `tensor<4x6xf32>` to `tensor<5x?xf32>`
        `tensor.collapse_shape` needs groups that list the 2 expanded dimensions in order, with none empty
        `tensor.collapse_shape` has groups that take [4, 6] to [24], not [?]
        `tensor.expand_shape` needs the number of output sizes to be 2, but it is 1
        `tensor.extract_slice` has the sizes [2, 3], and dropping ones from those does not give [3]
        `tensor.extract_slice` reaches position 6 of dimension 1, whose size is 6
        `tensor.extract_slice` needs the number of offsets to be 2, but it is 1
        `tensor.parallel_insert_slice` must stand directly inside `mlir::scf::InParallelOp`
        `tensor.gather` needs one or more dimensions below 2, in rising order
        `tensor.gather` needs its slices to be `tensor<2x1x6xf32>` or `tensor<2x6xf32>`, but they are `tensor<2x4xf32>`
    "#]],
    );
}
