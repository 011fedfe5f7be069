//! The scf dialect.

use expect_test::expect;
use odsgen_dialects::arith::{AddFOp, AddIOp};
use odsgen_dialects::scf;
use odsgen_ir::prelude::*;

use crate::{agree_with_mlir, build_in_function, in_function, reject, round_trip};

const ARGUMENTS: &str = "%n: index, %c: i1, %x: f32, %w: i32, %t: tensor<?xf32>";

const VALID: &str = r#"
    scf.for %i = %n to %n step %n {}
    scf.for unsigned %i = %w to %w step %w iter_args(%a = %x) -> f32 : i32 { scf.yield %a : f32 } {unroll}
    scf.if %c {}
    scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
    scf.execute_region -> f32 no_inline { cf.br ^end ^end: scf.yield %x : f32 }
    scf.index_switch %n -> f32 case -1 { scf.yield %x : f32 } default { scf.yield %x : f32 }
    scf.while (%a = %x) : (f32) -> i32 { scf.condition(%c) %w : i32 } do { ^body(%b: i32): scf.yield %x : f32 }
    scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {}
    scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
      scf.reduce(%x : f32) { ^pair(%a: f32, %b: f32): scf.reduce.return %a : f32 }
    }
    scf.forall (%i) = (1) to (%n) step (2) {} {mapping = [#gpu.thread<x>]}
    scf.forall (%i, %j) in (%n, 4) shared_outs(%o = %t) -> tensor<?xf32> {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %t into %o[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
      }
    }"#;

const INVALID: &[&str] = &[
    "scf.yield",
    "scf.for %i = %x to %x step %x : f32 {}",
    "scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {}",
    "scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 { scf.yield %w : i32 }",
    "scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {}",
    r#""scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()"#,
    r#""scf.for"(%n, %n, %n) ({ ^b(%i: i32): scf.yield }) : (index, index, index) -> ()"#,
    r#""scf.for"(%n, %n, %n) ({ ^b(%i: index): scf.yield }) : (index, index, index) -> f32"#,
    r#""scf.for"(%n, %n, %n) ({ ^b(%i: index, %a: f32): scf.yield }) : (index, index, index) -> ()"#,
    "scf.if %c -> f32 { scf.yield %x : f32 }",
    "scf.if %c -> f32 { scf.yield %w : i32 } else { scf.yield %x : f32 }",
    "scf.if %c -> f32 { scf.yield %x : f32 } else {}",
    "scf.execute_region {}",
    "scf.execute_region { ^b(%a: f32): scf.yield }",
    "scf.execute_region -> f32 { scf.yield }",
    "scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }",
    "scf.index_switch %n -> f32 case 1 { scf.yield } default { scf.yield %x : f32 }",
    r#""scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()"#,
    "scf.while : () -> () { scf.yield } do { scf.yield }",
    "scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }",
    "scf.while : () -> f32 { scf.condition(%c) } do { scf.yield }",
    "scf.while : () -> f32 { scf.condition(%c) %x : f32 } do { scf.yield }",
    "scf.while (%a = %x) : (f32) -> () { scf.condition(%c) } do { scf.yield }",
    "scf.parallel () = () to () step () {}",
    "scf.parallel (%i) = (%n, %n) to (%n) step (%n) {}",
    "%z = arith.constant 0 : index scf.parallel (%i) = (%n) to (%n) step (%z) {}",
    "scf.parallel (%i) = (%n) to (%n) step (%n) { scf.yield }",
    "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {}",
    r#""scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({ ^b(%i: i32): scf.reduce })
       : (index, index, index) -> ()"#,
    "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 { scf.reduce(%x : f32) }",
    "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
       scf.reduce(%x : f32) { ^b(%a: f32): scf.reduce.return %a : f32 } }",
    "scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
       scf.reduce(%x : f32) { ^b(%a: f32, %b: f32): scf.reduce.return %w : i32 } }",
    r#"scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
       scf.reduce(%x : f32) { ^b(%a: f32, %b: f32): "my.end"() : () -> () } }"#,
    "scf.forall (%i, %j) in (4) {}",
    "scf.forall (%i) in (4) {} {mapping = [1]}",
    "scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}",
    "scf.forall (%i) in (4) { scf.forall.in_parallel { arith.addf %x, %x : f32 } }",
    "scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<?xf32> { scf.forall.in_parallel {
       tensor.parallel_insert_slice %t into %t[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32> } }",
    r#""scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>,
       staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({ scf.forall.in_parallel {} }) : () -> ()"#,
];

fn invalid() -> Vec<String> {
    INVALID.iter().map(|body| in_function(ARGUMENTS, body)).collect()
}

#[test]
fn every_op_reads_and_prints() {
    round_trip(
        &in_function(ARGUMENTS, VALID),
        expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: i1, %arg2: f32, %arg3: i32, %arg4: tensor<?xf32>) {
            scf.for %arg5 = %arg0 to %arg0 step %arg0 {
            }
            %0 = scf.for unsigned %arg5 = %arg3 to %arg3 step %arg3 iter_args(%arg6 = %arg2) -> (f32)  : i32 {
              scf.yield %arg6 : f32
            } {unroll}
            scf.if %arg1 {
            }
            %1 = scf.if %arg1 -> (f32) {
              scf.yield %arg2 : f32
            } else {
              scf.yield %arg2 : f32
            }
            %2 = scf.execute_region -> f32 no_inline {
              cf.br ^bb1
            ^bb1:  // pred: ^bb0
              scf.yield %arg2 : f32
            }
            %3 = scf.index_switch %arg0 -> f32 
            case -1 {
              scf.yield %arg2 : f32
            }
            default {
              scf.yield %arg2 : f32
            }
            %4 = scf.while (%arg5 = %arg2) : (f32) -> i32 {
              scf.condition(%arg1) %arg3 : i32
            } do {
            ^bb0(%arg5: i32):
              scf.yield %arg2 : f32
            }
            scf.parallel (%arg5, %arg6) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
              scf.reduce 
            }
            %5 = scf.parallel (%arg5) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32 {
              scf.reduce(%arg2 : f32) {
              ^bb0(%arg6: f32, %arg7: f32):
                scf.reduce.return %arg6 : f32
              }
            }
            scf.forall (%arg5) = (1) to (%arg0) step (2) {
            } {mapping = [#gpu.thread<x>]}
            %6 = scf.forall (%arg5, %arg6) in (%arg0, 4) shared_outs(%arg7 = %arg4) -> (tensor<?xf32>) {
              scf.forall.in_parallel {
                tensor.parallel_insert_slice %arg4 into %arg7[%arg5] [%arg0] [1] : tensor<?xf32> into tensor<?xf32>
              }
            }
            return
          }
        }"#]],
    );
}

#[test]
fn a_terminator_with_attributes_is_printed() {
    let body = "scf.if %c { scf.yield {kept} } scf.forall (%i) in (4) { scf.forall.in_parallel {} {kept} }";
    round_trip(
        &in_function("%c: i1", body),
        expect![[r#"
        module {
          func.func @f(%arg0: i1) {
            scf.if %arg0 {
              scf.yield {kept}
            }
            scf.forall (%arg1) in (4) {
              scf.forall.in_parallel {
              } {kept}
            }
            return
          }
        }"#]],
    );
}

#[test]
fn invalid_ops_are_refused() {
    reject(
        &invalid(),
        expect![[r#"
        `scf.yield` ends a block, but other ops follow it
        `scf.for` needs operand `lowerBound` to be signless integer or index, but it is `f32`
        `scf.for` needs the values from region #0 (0) to be as many as the arguments of region #0 (1)
        `scf.for` has `i32` as #0 of the values from region #0, but `f32` as #0 of the arguments of region #0
        each operand needs one type, but the counts are 1 and 2
        `scf.for` needs a counter of the bounds' type, `index`, as its first argument
        `scf.for` needs a counter of the bounds' type, `index`, as its first argument
        `scf.for` needs the initial values (0) to be as many as the results (1)
        `scf.for` needs the operands passed on entry (0) to be as many as the arguments of region #0 (1)
        `scf.if` has results, so it needs an `else` region
        `scf.if` has `i32` as #0 of the values from region #0, but `f32` as #0 of the results
        `scf.if` needs the values from region #1 (0) to be as many as the results (1)
        `scf.execute_region` needs a block in its region
        `scf.execute_region` passes no arguments to its region
        `scf.execute_region` needs the values from region #0 (0) to be as many as the results (1)
        `scf.index_switch` has the case 1 twice
        `scf.index_switch` needs the values from region #1 (0) to be as many as the results (1)
        `scf.index_switch` has 1 case value(s), but 0 case region(s)
        `scf.while` needs `scf.condition` at the end of its first region
        `scf.while` needs `scf.yield` at the end of its second region
        `scf.while` needs the values from region #0 (0) to be as many as the results (1)
        `scf.while` needs the values from region #0 (1) to be as many as the arguments of region #1 (0)
        `scf.while` needs the values from region #1 (0) to be as many as the arguments of region #0 (1)
        `scf.parallel` needs at least one loop, and two bounds and a step for each
        there are 1 loop(s), but this list has 2 item(s)
        `scf.parallel` needs positive steps, but one is 0
        `scf.parallel` needs region #0 to end with `scf.reduce`
        `scf.parallel` needs the reduced values (0) to be as many as the results (1)
        `scf.parallel` has `i32` as #0 of the counters, but `index` as #0 of the steps
        `scf.reduce` has 1 operand(s), but 0 region(s)
        `scf.reduce` needs two arguments of type `f32` in region #0
        `scf.reduce.return` must give the type that it combines, `f32`
        `scf.reduce` needs `scf.reduce.return` at the end of region #0
        there are 2 loop(s), but this list has 1 item(s)
        `scf.forall` cannot be mapped to a device by `1 : i64`
        `scf.forall` needs a mapping for each of its 1 loop(s), and at most one mask
        `arith.addf` cannot be in `scf.forall.in_parallel`, which holds only parallel writes
        `tensor.parallel_insert_slice` must write to a shared output of the enclosing `scf.forall`
        `scf.forall` needs 1 counter(s) of type `index` as its first arguments
    "#]],
    );
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_agrees() {
    agree_with_mlir(&in_function(ARGUMENTS, VALID), &invalid());
}

#[test]
fn closures_fill_the_regions() {
    let printed = build_in_function("%n: index, %c: i1, %x: f32", |b, [n, c, x]| {
        let add = |b: &mut Builder, lhs, rhs| b.create(AddFOp::build(lhs, rhs)).result(b);
        let last = scf::for_nest(b, &[[n; 3]; 2], &[n], |b, counters, _| {
            [b.create(AddIOp::build(counters[0], counters[1])).result(b)]
        });
        scf::if_then(b, c, |b| {
            scf::parallel(b, &[[n, last[0], n]], |_, _| ());
        });
        scf::if_else(b, c, |b| [add(b, x, x)], |_| vec![x]);
        scf::while_loop(b, &[x], |_, carried| (c, [carried[0], n]), |b, passed| [add(b, passed[0], x)]);
        scf::parallel_reduce(b, &[[n; 3]], &[x], |_, _| [x], |b, _, lhs, rhs| add(b, lhs, rhs));
    });
    expect![[r#"
        module {
          func.func @f(%arg0: index, %arg1: i1, %arg2: f32) {
            %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg0) -> (index) {
              %4 = scf.for %arg5 = %arg0 to %arg0 step %arg0 iter_args(%arg6 = %arg4) -> (index) {
                %5 = arith.addi %arg3, %arg5 : index
                scf.yield %5 : index
              }
              scf.yield %4 : index
            }
            scf.if %arg1 {
              scf.parallel (%arg3) = (%arg0) to (%0) step (%arg0) {
                scf.reduce 
              }
            }
            %1 = scf.if %arg1 -> (f32) {
              %4 = arith.addf %arg2, %arg2 : f32
              scf.yield %4 : f32
            } else {
              scf.yield %arg2 : f32
            }
            %2:2 = scf.while (%arg3 = %arg2) : (f32) -> (f32, index) {
              scf.condition(%arg1) %arg3, %arg0 : f32, index
            } do {
            ^bb0(%arg3: f32, %arg4: index):
              %4 = arith.addf %arg3, %arg2 : f32
              scf.yield %4 : f32
            }
            %3 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32 {
              scf.reduce(%arg2 : f32) {
              ^bb0(%arg4: f32, %arg5: f32):
                %4 = arith.addf %arg4, %arg5 : f32
                scf.reduce.return %4 : f32
              }
            }
            return
          }
        }"#]]
    .assert_eq(&printed);
}
