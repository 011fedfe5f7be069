use expect_test::{Expect, expect};
use odsgen_dialects::gml_st::{self, LoopOp};
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite;
use odsgen_test_support::mlir;

use crate::{context, in_function, parse, reject, round_trip};

fn function(body: &str) -> String {
    in_function(
        "%n: index, %m: index, %t: tensor<?xf32>, %fixed: tensor<8xf32>, %buffer: memref<8xf32>",
        body,
    )
}

/// The text after a pass, which must leave it valid.
fn run(pass: fn(Op, &mut Context) -> Result<()>, text: &str) -> String {
    let ctx = &mut context();
    let module = parse(ctx, text);
    pass(*module, ctx).unwrap();
    module.verify(ctx).unwrap();
    module.display(ctx).to_string()
}

fn canonicalize(body: &str, printed: Expect) {
    printed.assert_eq(&run(rewrite::canonicalize, &function(body)));
}

const MIXED: &str = r#"
    %0:2 = gml_st.loop (%i, %j) = (%n, %n) to (%m, %m) step (%n, %m) ins (%a = %n : index)
        outs (%b = %t : tensor<?xf32>, %c = %buffer : memref<8xf32>, %d = %fixed : tensor<8xf32>)
        iterators["parallel", "reduction"] distribution["block_x", "none"] {
      "test.use"(%c) : (memref<8xf32>) -> ()
      gml_st.yield %b, %d : tensor<?xf32>, tensor<8xf32>
    } {note}
    "test.use"(%0#1) : (tensor<8xf32>) -> ()"#;

#[test]
fn syntax() {
    let parallel = r#"gml_st.loop (%i) = (%n) to (%m) step (%n) iterators["parallel"] {}"#;
    round_trip(
        &function(&format!("{MIXED}\n{parallel}")),
        expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
            %0:2 = gml_st.loop (%arg5, %arg6) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg0, %arg1) ins (%arg7 = %arg0: index) outs (%arg8 = %arg2: tensor<?xf32>, %arg9 = %arg4: memref<8xf32>, %arg10 = %arg3: tensor<8xf32>) iterators["parallel", "reduction"] distribution["block_x", "none"] {
              "test.use"(%arg9) : (memref<8xf32>) -> ()
              gml_st.yield %arg8, %arg10 : tensor<?xf32>, tensor<8xf32>
            } {note}
            "test.use"(%0#1) : (tensor<8xf32>) -> ()
            gml_st.loop (%arg5) = (%arg0) to (%arg1) step (%arg0) {
              gml_st.yield
            }
            return
          }
        }"#]],
    );
}

#[test]
fn invalid() {
    let generic = |sizes, block, result| {
        format!(
            r#""gml_st.loop"(%n, %n, %n, %t) <{{iterator_types = ["parallel"], operandSegmentSizes = array<i32: {sizes}>}}>
               ({{ ^bb0({block}): gml_st.yield }}) : (index, index, index, tensor<?xf32>) -> ({result})"#
        )
    };
    let cases = [
        "gml_st.loop (%i, %j) = (%n) to (%m) step (%n) {}",
        r#"gml_st.loop (%i) = (%n) to (%m) step (%n) iterators["parallel", "parallel"] {}"#,
        "gml_st.loop (%i) = (%n) to (%m) step (%n) iterators[1] {}",
        "gml_st.loop (%i) = (%n) to (%m) step (%n) distribution[] {}",
        "gml_st.loop (%i) = (%n) to (%m) step (%n) outs (%o = %n : index) {}",
        "%0 = gml_st.loop (%i) = (%n) to (%m) step (%n) outs (%o = %t : tensor<?xf32>) {}",
        "%0 = gml_st.loop (%i) = (%n) to (%m) step (%n) outs (%o = %t : tensor<?xf32>) { gml_st.yield %n : index }",
        &generic("2, 0, 1, 1, 0", "%i: index, %a: tensor<?xf32>", ""),
        &generic("1, 1, 1, 1, 0", "%i: index", ""),
        &generic("1, 1, 1, 1, 0", "%i: index, %a: tensor<8xf32>", ""),
        &generic("1, 1, 1, 0, 1", "%i: index, %a: tensor<?xf32>", ""),
        &generic("1, 1, 1, 0, 1", "%i: index, %a: tensor<?xf32>", "tensor<8xf32>"),
    ];
    reject(
        &cases.map(function),
        expect![[r#"
        there are 2 loop(s), but this list has 1 item(s)
        `gml_st.loop` has 2 iterator type(s) for 1 loop(s)
        `gml_st.loop` needs `iterator_types` to be array of strings, but it is [1]
        `gml_st.loop` has 0 distribution type(s) for 1 loop(s)
        `gml_st.loop` needs member 0 of operand `outputs` to be shaped type of any type, but it is `index`
        `gml_st.yield` needs the yielded values (0) to be as many as the tensor outputs (1)
        `gml_st.yield` has `index` as #0 of the yielded values, but `tensor<?xf32>` as #0 of the tensor outputs
        `gml_st.loop` has 2 lower bound(s) for 1 loop(s)
        `gml_st.loop` needs the block arguments (1) to be as many as the loops, inputs and outputs (2)
        `gml_st.loop` has `tensor<8xf32>` as #1 of the block arguments, but `tensor<?xf32>` as #1 of the loops, inputs and outputs
        `gml_st.loop` needs the results (0) to be as many as the tensor outputs (1)
        `gml_st.loop` has `tensor<8xf32>` as #0 of the results, but `tensor<?xf32>` as #0 of the tensor outputs
    "#]],
    );
}

#[test]
fn ties_and_edits() {
    let ctx = &mut context();
    let module = parse(ctx, &function(MIXED));
    let op = module.walk(ctx).find_map(|op| op.cast::<LoopOp>(ctx)).unwrap();
    let [tensor, buffer, fixed] = [0, 1, 2].map(|index| op.outputs(ctx)[index]);
    let last = op.find_output_operand(ctx, fixed).unwrap();
    assert_eq!((op.num_control_operands(ctx), last.index), (6, 9));
    assert_eq!(op.tied_op_result(ctx, last), Some(op.results(ctx)[1]));
    assert_eq!(op.tied_block_argument(ctx, last), Some(op.region_output_args(ctx)[2]));
    assert_eq!(op.tied_operand(ctx, op.region_output_args(ctx)[2]), Some(last));
    assert_eq!(op.tied_operand(ctx, op.results(ctx)[1]), Some(last));
    assert_eq!(op.tied_operand(ctx, op.induction_vars(ctx)[1]), None);
    assert_eq!(op.tied_op_result(ctx, op.find_output_operand(ctx, buffer).unwrap()), None);
    assert_eq!(op.find_input_operand(ctx, fixed), None);
    assert!(
        op.is_parallel_dimension(ctx, 0)
            && !op.is_parallel_dimension(ctx, 1)
            && !op.has_buffer_semantics(ctx)
    );
    let interface = op.cast::<DynLoopLike>(ctx).unwrap();
    assert_eq!(interface.loop_induction_vars(ctx), Some(op.induction_vars(ctx)));
    assert!(interface.is_defined_outside_of_loop(ctx, tensor));

    for output in [tensor, buffer] {
        op.erase_operand(ctx, op.find_output_operand(ctx, output).unwrap());
    }
    op.append_input_operand(ctx, buffer);
    op.append_output_operand(ctx, tensor);
    let bounds = op.upper_bound(ctx).to_vec();
    op.set_steps(ctx, &bounds);
    module.verify(ctx).unwrap();
    assert_eq!(interface.inits(ctx), [fixed, tensor]);
    expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
            %0:2 = gml_st.loop (%arg5, %arg6) = (%arg0, %arg0) to (%arg1, %arg1) step (%arg1, %arg1) ins (%arg7 = %arg0: index, %arg8 = %arg4: memref<8xf32>) outs (%arg9 = %arg3: tensor<8xf32>, %arg10 = %arg2: tensor<?xf32>) iterators["parallel", "reduction"] distribution["block_x", "none"] {
              "test.use"(%arg4) : (memref<8xf32>) -> ()
              gml_st.yield %arg9, %arg10 : tensor<8xf32>, tensor<?xf32>
            } {note}
            "test.use"(%0#0) : (tensor<8xf32>) -> ()
            return
          }
        }"#]].assert_eq(&module.display(ctx).to_string());
}

#[test]
fn idle_operands_and_empty_loops_go() {
    canonicalize(
        r#"%0:2 = gml_st.loop (%i) = (%n) to (%m) step (%n) ins (%unused = %t : tensor<?xf32>)
               outs (%same = %fixed : tensor<8xf32>, %new = %t : tensor<?xf32>) {
             %next = "test.make"(%same, %new) : (tensor<8xf32>, tensor<?xf32>) -> tensor<?xf32>
             gml_st.yield %same, %next : tensor<8xf32>, tensor<?xf32>
           }
           %1 = gml_st.loop (%i, %j) = (%n, %m) to (%m, %m) step (%n, %n) outs (%o = %0#1 : tensor<?xf32>) {
             %next = "test.make"() : () -> tensor<?xf32>
             gml_st.yield %next : tensor<?xf32>
           }
           gml_st.loop (%i) = (%n) to (%n) step (%n) { "test.never"() : () -> () gml_st.yield }
           "test.use"(%0#0, %1) : (tensor<8xf32>, tensor<?xf32>) -> ()"#,
        expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
                %0 = gml_st.loop (%arg5) = (%arg0) to (%arg1) step (%arg0) outs (%arg6 = %arg2: tensor<?xf32>) {
                  %1 = "test.make"(%arg3, %arg6) : (tensor<8xf32>, tensor<?xf32>) -> tensor<?xf32>
                  gml_st.yield %1 : tensor<?xf32>
                }
                "test.use"(%arg3, %0) : (tensor<8xf32>, tensor<?xf32>) -> ()
                return
              }
            }"#]],
    );
}

#[test]
fn dims_are_taken_outside_if_the_shape_is_kept() {
    canonicalize(
        r#"%0:2 = gml_st.loop (%i) = (%n) to (%m) step (%n) ins (%in = %t : tensor<?xf32>)
               outs (%updated = %t : tensor<?xf32>, %replaced = %t : tensor<?xf32>) {
             %a = tensor.dim %in, %i : tensor<?xf32>
             %b = tensor.dim %updated, %i : tensor<?xf32>
             %c = tensor.dim %replaced, %i : tensor<?xf32>
             %x, %other = "test.make"(%a, %b, %c) : (index, index, index) -> (f32, tensor<?xf32>)
             %next = tensor.insert %x into %updated[%i] : tensor<?xf32>
             gml_st.yield %next, %other : tensor<?xf32>, tensor<?xf32>
           }
           %a = tensor.dim %0#0, %n : tensor<?xf32>
           %b = tensor.dim %0#1, %n : tensor<?xf32>
           "test.use"(%a, %b) : (index, index) -> ()"#,
        expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
                %0:2 = gml_st.loop (%arg5) = (%arg0) to (%arg1) step (%arg0) outs (%arg6 = %arg2: tensor<?xf32>, %arg7 = %arg2: tensor<?xf32>) {
                  %dim_1 = tensor.dim %arg2, %arg5 : tensor<?xf32>
                  %dim_2 = tensor.dim %arg2, %arg5 : tensor<?xf32>
                  %dim_3 = tensor.dim %arg7, %arg5 : tensor<?xf32>
                  %1:2 = "test.make"(%dim_1, %dim_2, %dim_3) : (index, index, index) -> (f32, tensor<?xf32>)
                  %inserted = tensor.insert %1#0 into %arg6[%arg5] : tensor<?xf32>
                  gml_st.yield %inserted, %1#1 : tensor<?xf32>, tensor<?xf32>
                }
                %dim = tensor.dim %arg2, %arg0 : tensor<?xf32>
                %dim_0 = tensor.dim %0#1, %arg0 : tensor<?xf32>
                "test.use"(%dim, %dim_0) : (index, index) -> ()
                return
              }
            }"#]],
    );
}

#[test]
fn casts_move_into_the_body_unless_the_shape_may_change() {
    canonicalize(
        r#"%loose = tensor.cast %fixed : tensor<8xf32> to tensor<?xf32>
           %view = memref.cast %buffer : memref<8xf32> to memref<?xf32>
           %0:2 = gml_st.loop (%i) = (%n) to (%m) step (%n) ins (%in = %view : memref<?xf32>)
               outs (%updated = %loose : tensor<?xf32>, %replaced = %loose : tensor<?xf32>) {
             %x, %other = "test.make"(%in) : (memref<?xf32>) -> (f32, tensor<?xf32>)
             %next = tensor.insert %x into %updated[%i] : tensor<?xf32>
             gml_st.yield %next, %other : tensor<?xf32>, tensor<?xf32>
           }
           "test.use"(%0#0, %0#1) : (tensor<?xf32>, tensor<?xf32>) -> ()"#,
        expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
                %cast = tensor.cast %arg3 : tensor<8xf32> to tensor<?xf32>
                %0:2 = gml_st.loop (%arg5) = (%arg0) to (%arg1) step (%arg0) ins (%arg6 = %arg4: memref<8xf32>) outs (%arg7 = %arg3: tensor<8xf32>, %arg8 = %cast: tensor<?xf32>) {
                  %cast_1 = tensor.cast %arg7 : tensor<8xf32> to tensor<?xf32>
                  %cast_2 = memref.cast %arg6 : memref<8xf32> to memref<?xf32>
                  %1:2 = "test.make"(%cast_2) : (memref<?xf32>) -> (f32, tensor<?xf32>)
                  %inserted = tensor.insert %1#0 into %cast_1[%arg5] : tensor<?xf32>
                  %cast_3 = tensor.cast %inserted : tensor<?xf32> to tensor<8xf32>
                  gml_st.yield %cast_3, %1#1 : tensor<8xf32>, tensor<?xf32>
                }
                %cast_0 = tensor.cast %0#0 : tensor<8xf32> to tensor<?xf32>
                "test.use"(%cast_0, %0#1) : (tensor<?xf32>, tensor<?xf32>) -> ()
                return
              }
            }"#]],
    );
}

#[test]
fn slices_in_the_body_absorb_the_casts() {
    canonicalize(
        r#"%c2 = arith.constant 2 : index
           %c9 = arith.constant 9 : index
           %loose = tensor.cast %fixed : tensor<8xf32> to tensor<?xf32>
           %0 = gml_st.loop (%i) = (%n) to (%m) step (%c2) outs (%out = %loose : tensor<?xf32>) {
             %tile = tensor.extract_slice %out[%i] [%c2] [1] : tensor<?xf32> to tensor<?xf32>
             %beyond = tensor.extract_slice %fixed[%c9] [1] [1] : tensor<8xf32> to tensor<f32>
             %new = "test.make"(%tile, %beyond) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
             %next = tensor.insert_slice %new into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<?xf32>
             gml_st.yield %next : tensor<?xf32>
           }
           %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
           "test.use"(%1) : (tensor<8xf32>) -> ()"#,
        expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: index, %arg2: tensor<?xf32>, %arg3: tensor<8xf32>, %arg4: memref<8xf32>) {
                %c2 = arith.constant 2 : index
                %c9 = arith.constant 9 : index
                %0 = gml_st.loop (%arg5) = (%arg0) to (%arg1) step (%c2) outs (%arg6 = %arg3: tensor<8xf32>) {
                  %extracted_slice = tensor.extract_slice %arg6[%arg5] [2] [1] : tensor<8xf32> to tensor<2xf32>
                  %cast = tensor.cast %extracted_slice : tensor<2xf32> to tensor<?xf32>
                  %extracted_slice_0 = tensor.extract_slice %arg3[%c9] [1] [1] : tensor<8xf32> to tensor<f32>
                  %1 = "test.make"(%cast, %extracted_slice_0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
                  %cast_1 = tensor.cast %1 : tensor<?xf32> to tensor<2xf32>
                  %inserted_slice = tensor.insert_slice %cast_1 into %arg6[%arg5] [2] [1] : tensor<2xf32> into tensor<8xf32>
                  gml_st.yield %inserted_slice : tensor<8xf32>
                }
                "test.use"(%0) : (tensor<8xf32>) -> ()
                return
              }
            }"#]],
    );
}

/// Adds `10 * i + j` to `sums[j]`, for `i` of 0 and 2, in the order of `i`.
const SUMS: &str = r#"
    func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c10 = arith.constant 10 : index
      %sums = memref.alloca() : memref<3xindex>
      gml_st.loop (%j) = (%c0) to (%c3) step (%c1) outs (%out = %sums : memref<3xindex>) {
        memref.store %c0, %out[%j] : memref<3xindex>
      }
      gml_st.loop (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c2, %c1) ins (%scale = %c10 : index)
          outs (%out = %sums : memref<3xindex>) iterators["reduction", "parallel"] {
        %tens = arith.muli %i, %scale : index
        %term = arith.addi %tens, %j : index
        %old = memref.load %out[%j] : memref<3xindex>
        %new = arith.addi %old, %term : index
        memref.store %new, %out[%j] : memref<3xindex>
      }
      gml_st.loop (%j) = (%c0) to (%c3) step (%c1) iterators["reduction"] {
        %sum = memref.load %sums[%j] : memref<3xindex>
        "vector.print"(%sum) : (index) -> ()
        gml_st.yield
      }
      return
    }"#;

#[test]
fn loops_on_buffers_become_scf() {
    expect![[r#"
        module {
          func.func @main() {
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %c2 = arith.constant 2 : index
            %c3 = arith.constant 3 : index
            %c10 = arith.constant 10 : index
            %alloca = memref.alloca() : memref<3xindex>
            scf.parallel (%arg0) = (%c0) to (%c3) step (%c1) {
              memref.store %c0, %alloca[%arg0] : memref<3xindex>
              scf.reduce 
            }
            scf.parallel (%arg0) = (%c0) to (%c3) step (%c1) {
              scf.for %arg1 = %c0 to %c3 step %c2 {
                %0 = arith.muli %arg1, %c10 : index
                %1 = arith.addi %0, %arg0 : index
                %2 = memref.load %alloca[%arg0] : memref<3xindex>
                %3 = arith.addi %2, %1 : index
                memref.store %3, %alloca[%arg0] : memref<3xindex>
              }
              scf.reduce 
            }
            scf.for %arg0 = %c0 to %c3 step %c1 {
              %0 = memref.load %alloca[%arg0] : memref<3xindex>
              "vector.print"(%0) : (index) -> ()
            }
            return
          }
        }"#]]
    .assert_eq(&run(gml_st::to_scf, SUMS));
    assert!(run(gml_st::to_scf, &function(MIXED)).contains("gml_st.loop"));
}

#[test]
#[ignore = "needs MLIR 22"]
fn lowered_loops_run() {
    assert_eq!(mlir::execute(&run(gml_st::to_scf, SUMS)), "20\n22\n24\n");
}
