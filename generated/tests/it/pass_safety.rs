//! Passes keep results and validity, and end.

use super::*;

fn count(text: &str, op: &str) -> usize {
    text.matches(op).count()
}

#[test]
fn cse_keeps_the_indices_of_nested_structured_ops_apart() {
    assert_eq!(count(&after(Pass::CSE, include_str!("inputs/cse-nested-index.mlir")), "linalg.index"), 2);
}

#[test]
fn cse_sees_what_the_region_of_a_pure_op_reads() {
    let text = include_str!("inputs/cse-region-reads-memory.mlir");
    assert_eq!(count(&after(Pass::CSE, text), "tensor.pad"), 2);
    let without_reads = text.replace("memref.load %m[] : memref<f32>", "arith.negf %y : f32");
    assert_eq!(count(&after(Pass::CSE, &without_reads), "tensor.pad"), 1);
}

#[test]
fn an_unused_pure_op_stays_if_its_region_writes() {
    let body = "%p = tensor.pad %t low[1] high[1] { ^bb0(%i: index):
        memref.store %x, %m[] : memref<f32>
        tensor.yield %x : f32 } : tensor<4xf32> to tensor<6xf32>";
    let text = in_function("%t: tensor<4xf32>, %m: memref<f32>, %x: f32", body);
    assert_eq!(count(&after(Pass::CANONICALIZE, &text), "memref.store"), 1);
}

#[test]
fn the_driver_ends_on_cycles_in_a_graph() {
    let sums = include_str!("inputs/cycle-in-graph.mlir");
    let others = [
        "%p = tensor.cast %q : tensor<?xi8> to tensor<4xi8>
         %q = tensor.cast %p : tensor<4xi8> to tensor<?xi8>
         \"t.use\"(%q) : (tensor<?xi8>) -> ()",
        "%c = arith.constant true
         %q = scf.if %c -> i8 { scf.yield %q : i8 } else { scf.yield %q : i8 }
         \"t.use\"(%q) : (i8) -> ()",
    ];
    for text in [sums, &sums.replace("i8", "i128"), &sums.replace("addi", "muli")].into_iter().chain(others) {
        assert_eq!(count(&after(Pass::CANONICALIZE, text), "t.use"), 1);
    }
}

#[test]
fn the_driver_ends_on_a_loop_that_it_cuts_off() {
    let text = "func.func @f(%x: i64) {
          %no = arith.constant false
          %k = arith.constant 3 : i64
          cf.cond_br %no, ^head(%x : i64), ^end
        ^head(%i: i64):
          %j = arith.addi %i, %k : i64
          \"t.use\"(%j) : (i64) -> ()
          cf.br ^latch
        ^latch:
          %l = arith.addi %j, %k : i64
          cf.br ^head(%l : i64)
        ^end:
          return
        }";
    assert_eq!(count(&after(Pass::CANONICALIZE, text), "t.use"), 0);
}

#[test]
fn a_size_that_bounds_an_affine_loop_stays_a_symbol() {
    let text = after(Pass::CANONICALIZE, include_str!("inputs/canonicalize-breaks-affine-symbol.mlir"));
    assert!(text.find("tensor.extract").unwrap() < text.find("affine.for").unwrap(), "{text}");
}

#[test]
fn a_symbol_may_fold_to_a_counter() {
    let body = "%zero = arith.constant 0 : index
        affine.for %i = 0 to 8 {
          %j = arith.addi %i, %zero : index
          %square = affine.apply affine_map<()[s0] -> (s0 * s0)>()[%j]
          \"t.use\"(%square) : (index) -> ()
        }";
    assert_eq!(count(&after(Pass::CANONICALIZE, &in_function("", body)), "s0 * s0"), 1);
}

#[test]
fn other_ops_that_pass_for_symbols_stay_where_that_counts() {
    let definitions = [
        "%size = tensor.dim %reshaped, %i : tensor<?x?xf32>",
        "%size = scf.for %k = %c0 to %c1 step %c1 iter_args(%s = %c0) -> index { scf.yield %loaded : index }",
        "%size = affine.if affine_set<() : (0 == 0)>() -> index { affine.yield %loaded : index } else { affine.yield %c0 : index }",
    ];
    for definition in definitions {
        let body = format!(
            "%c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %reshaped = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
            affine.for %i = 0 to 2 {{
              %loaded = affine.load %m[%i] : memref<?xindex>
              {definition}
              affine.for %j = 0 to %size {{ affine.store %j, %m[%j] : memref<?xindex> }}
            }}"
        );
        let text = in_function("%t: tensor<?xf32>, %shape: tensor<2xindex>, %m: memref<?xindex>", &body);
        assert_eq!(count(&after(Pass::CANONICALIZE, &text), "affine.for"), 2);
    }
}

#[test]
fn affine_ops_on_indices_survive_the_lowering_to_loops() {
    let text =
        after(odsgen_dialects::linalg::CONVERT_TO_LOOPS, include_str!("inputs/loops-break-affine-load.mlir"));
    assert_eq!((count(&text, "linalg."), count(&text, "memref.load")), (0, 1), "{text}");
}
