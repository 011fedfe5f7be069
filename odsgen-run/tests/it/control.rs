//! Loops, branches and calls, which also checks what the lowerings of `affine` and `scf` compute.

use super::*;

fn on_indices(body: &str, inputs: &[i64]) -> Vec<i64> {
    let constants = (0..4).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect::<String>();
    let mut program =
        compile(&format!("func.func @f(%n: index) -> index {{ {constants} {body}\n return %r : index }}"));
    inputs.iter().map(|&n| program.call("f", n).unwrap()).collect()
}

#[test]
fn affine_divisions_round_as_defined() {
    let apply =
        |expr| on_indices(&format!("%r = affine.apply affine_map<(n) -> (n {expr} 3)>(%n)"), &[-4, -3, 0, 4]);
    assert_eq!(["mod", "floordiv", "ceildiv"].map(apply), [[2, 0, 0, 1], [-2, -1, 0, 1], [-1, -1, 0, 2]]);
}

#[test]
fn digits_of_an_index() {
    let body = "%d:3 = affine.delinearize_index %n into (5, %c3, 4) : index, index, index
                %r = affine.linearize_index [%d#0, %d#1, %d#2] by (10, 10) : index";
    assert_eq!(on_indices(body, &[0, 23, 100, -1]), [0, 123, 810, -77]);
}

#[test]
fn parallel_loops_reduce() {
    let body = "%s = affine.parallel (%i, %j) = (0, 1) to (symbol(%n), 3) reduce (\"addi\") -> i64 {
                  %k = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
                  %w = arith.index_cast %k : index to i64
                  affine.yield %w : i64
                }
                %r = arith.index_cast %s : i64 to index";
    assert_eq!(on_indices(body, &[0, 1, 3]), [0, 3, 69]);
}

#[test]
fn switches_tell_all_bits_apart() {
    let body = "%r = scf.index_switch %n -> index
                case 2 { scf.yield %c1 : index }
                case -5000000000 { scf.yield %c2 : index }
                default { scf.yield %c3 : index }";
    assert_eq!(on_indices(body, &[2, -5000000000, (1 << 32) + 2]), [1, 2, 3]);
}

#[test]
fn while_loops_and_regions_of_many_blocks() {
    let body = "%last, %r = scf.while (%x = %n, %steps = %c0) : (index, index) -> (index, index) {
                  %more = arith.cmpi ne, %x, %c1 : index
                  scf.condition(%more) %x, %steps : index, index
                } do {
                ^bb0(%x: index, %steps: index):
                  %next = scf.execute_region -> index {
                    %odd = arith.index_cast %x : index to i1
                    cf.cond_br %odd, ^up, ^down
                  ^up:
                    %a = arith.muli %x, %c3 : index
                    %b = arith.addi %a, %c1 : index
                    scf.yield %b : index
                  ^down:
                    %half = arith.divui %x, %c2 : index
                    scf.yield %half : index
                  }
                  %count = arith.addi %steps, %c1 : index
                  scf.yield %next, %count : index, index
                }";
    assert_eq!(on_indices(body, &[1, 6, 27]), [0, 8, 111]);
}

#[test]
fn calls_may_be_recursive_and_indirect() {
    let text = "func.func private @twice(i32) -> i32
                func.func @f(%n: i32) -> i32 {
                  %one = arith.constant 1 : i32
                  %is_end = arith.cmpi eq, %n, %one : i32
                  %self = func.constant @f : (i32) -> i32
                  %twice = func.constant @twice : (i32) -> i32
                  %next = arith.select %is_end, %twice, %self : (i32) -> i32
                  %less = arith.subi %n, %one : i32
                  %rest = func.call_indirect %next(%less) : (i32) -> i32
                  %r = arith.addi %rest, %n : i32
                  return %r : i32
                }";
    let mut program = compile_with(Compiler::new().function("twice", |n: i32| 2 * n + 1000), text).unwrap();
    assert_eq!(program.call("f", 100).ok(), Some(6050));
}
