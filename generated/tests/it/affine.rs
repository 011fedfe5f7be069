//! The text and the checks of the affine dialect.

use expect_test::expect;
use odsgen_ir::AffineExpr;

use crate::{agree_with_mlir, context, in_function, parse, reject, round_trip};

const ARGUMENTS: &str = "%n: index, %x: f32, %w: i32, %m: memref<?xf32>";

const VALID: &str = r#"
    affine.for %i = -3 to %n step 2 {
      %a = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%n]
      affine.min affine_map<(d0) -> (d0, 4)>(%a)
      affine.max affine_map<()[s0] -> (s0, 4)>()[%n] {note}
      %d:2 = affine.delinearize_index %i into (%n, 4) : index, index
      %l = affine.linearize_index disjoint [%d#0, %d#1] by (4) : index
      %v = affine.load %m[%a + symbol(%n) - %d#1] : memref<?xf32>
      affine.store %v, %m[%l floordiv 2 + %l] {note} : memref<?xf32>
      %u = affine.vector_load %m[%i] : memref<?xf32>, vector<2xf32>
      affine.vector_store %u, %m[0] : memref<?xf32>, vector<2xf32>
      affine.prefetch %m[%i + 1], write, locality<2>, data : memref<?xf32>
      affine.dma_start %m[%i], %m[0], %m[1], %n, %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32>
      affine.dma_wait %m[1], %n : memref<?xf32>
      affine.for %j = max affine_map<(d0) -> (d0, 4)>(%i) to affine_map<(d0) -> (d0)>(%i) iter_args(%s = %x) -> f32 {
        affine.yield %s : f32
      }
      affine.if affine_set<(d0)[s0] : (d0 <= s0)>(%i)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %v : f32 }
      affine.parallel (%j, %k) = (max(0, %i), %i) to (symbol(%n), min(%i + 4, 8)) step (1, 2) reduce ("addf") -> f32 {
        affine.yield %x : f32
      }
    }"#;

const INVALID: &[&str] = &[
    "affine.yield",
    "affine.apply affine_map<(d0) -> (d0)>()[%n]",
    "affine.apply affine_map<(d0) -> (d0, d0)>(%n)",
    "affine.apply 4(%n)",
    r#""affine.apply"(%n) <{map = affine_map<() -> (1)>}> : (index) -> index"#,
    "affine.for %i = 0 to 4 { affine.apply affine_map<()[s0] -> (s0)>()[%i] }",
    "affine.min affine_map<() -> ()>()",
    "affine.max affine_map<(d0) -> (d0)>()",
    "affine.delinearize_index %n into (2, 4, 8) : index",
    "affine.delinearize_index %n into (0) : index",
    r#""affine.delinearize_index"(%n, %n) <{static_basis = array<i64: 2>}> : (index, index) -> index"#,
    "affine.linearize_index [%n, %n, %n] by (2) : index",
    "affine.for %i = 0 to 4 step -1 {}",
    "affine.for %i = 0 to 4 step %n {}",
    "affine.for %i = 0 to affine_map<() -> (1, 2)>() {}",
    "affine.for %i = 0 to affine_map<() -> ()>() {}",
    "affine.for %i = 0 to 4 { affine.for %j = 0 to %i {} }",
    "affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {}",
    "affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 { affine.yield %w : i32 }",
    r#""affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index,
       operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^b(%i: i32): affine.yield }) : () -> ()"#,
    "affine.if affine_set<() : (1 >= 0)>() -> f32 { affine.yield %x : f32 }",
    "affine.for %i = 0 to 4 { affine.if affine_set<()[s0] : (s0 >= 0)>()[%i] {} }",
    r#""affine.if"(%w) <{condition = affine_set<(d0) : (d0 >= 0)>}> ({ affine.yield }, {}) : (i32) -> ()"#,
    "affine.parallel (%i) = (0, 0) to (4) {}",
    "affine.parallel (%i) = (0) to (min()) {}",
    "affine.parallel (%i) = (0) to (4) step (1, 1) {}",
    "affine.parallel (%i) = (0) to (4) step (%n) {}",
    "affine.parallel (%i) = (0) to (4) { affine.parallel (%j) = (0) to (symbol(%i)) {} }",
    r#"affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }"#,
    r#"affine.parallel (%i) = (0) to (4) reduce ("addf") {}"#,
    r#"affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }"#,
    r#"affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 { affine.yield %w : i32 }"#,
    "affine.load %m[0, 0] : memref<?xf32>",
    "affine.load %m[%n * %n] : memref<?xf32>",
    "affine.load %m[n] : memref<?xf32>",
    "affine.load %x[] : f32",
    r#""affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<?xf32>) -> i32"#,
    r#""affine.store"(%x, %m) <{map = affine_map<(d0) -> (d0)>}> : (f32, memref<?xf32>) -> ()"#,
    "affine.vector_load %m[0] : memref<?xf32>, vector<2xi32>",
    "affine.prefetch %m[], read, locality<1>, data : memref<?xf32>",
    "affine.prefetch %m[0], read, locality<4>, data : memref<?xf32>",
    "affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32>",
    r#""affine.dma_wait"(%n, %n) {tag_map = affine_map<() -> ()>} : (index, index) -> ()"#,
    "scf.for %i = %n to %n step %n { affine.dma_wait %m[%i], %n : memref<?xf32> }",
];

/// Ways to define `%v` in a loop over `%i` that carries `%a`, with whether it is a dimension and a symbol.
const ROLES: &[(&str, bool, bool)] = &[
    ("%v = arith.constant 1 : index", true, true),
    ("%v = arith.addi %n, %n : index", true, true),
    ("%v = arith.addi %n, %i : index", false, false),
    ("%v = arith.divui %n, %n : index", false, false),
    ("%v = arith.index_cast %w : i32 to index", false, false),
    ("%v = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)", true, true),
    ("%v = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)", true, false),
    ("%v = affine.apply affine_map<(d0) -> (d0 + 1)>(%a)", false, false),
    ("%v = affine.linearize_index [%i, %n] by (4) : index", true, false),
    ("%v = affine.min affine_map<(d0) -> (d0, 4)>(%i)", false, false),
    ("%v = memref.dim %m, %i : memref<?xf32>", true, true),
    ("%b = memref.alloc(%n) : memref<?xf32> %v = memref.dim %b, %zero : memref<?xf32>", true, true),
    ("%b = memref.alloc(%i) : memref<?xf32> %v = memref.dim %b, %zero : memref<?xf32>", false, false),
    (
        "%b = memref.alloc() : memref<4xf32> %c = memref.cast %b : memref<4xf32> to memref<?xf32>
         %v = memref.dim %c, %zero : memref<?xf32>",
        true,
        true,
    ),
];

fn invalid() -> Vec<String> {
    INVALID.iter().map(|body| in_function(ARGUMENTS, body)).collect()
}

/// Each value of [`ROLES`] in each role, with whether that is valid.
fn uses_in_roles() -> impl Iterator<Item = (String, bool)> {
    ROLES.iter().flat_map(|&(definition, is_dim, is_symbol)| {
        [("%v", is_dim), ("symbol(%v)", is_symbol)].map(|(subscript, is_valid)| {
            let body = format!(
                "%zero = arith.constant 0 : index
                 affine.for %i = 0 to 4 iter_args(%a = %n) -> index {{
                   {definition} affine.load %m[{subscript}] : memref<?xf32> affine.yield %a : index
                 }}"
            );
            (in_function(ARGUMENTS, &body), is_valid)
        })
    })
}

/// MLIR writes these subscripts in a way that it cannot read.
const UNREADABLE_INLINE: &str = r#"
    %d:2 = affine.delinearize_index %n into (2, 4) : index, index
    affine.load %m[%d#0 + %d#1] : memref<?xf32>
    "affine.load"(%m, %n, %n) <{map = affine_map<(d0)[s0] -> (d0 * s0)>}> : (memref<?xf32>, index, index) -> f32"#;

#[test]
fn every_op_reads_and_prints() {
    round_trip(
        &in_function(ARGUMENTS, VALID),
        expect![[r##"
        #map = affine_map<(d0)[s0] -> (d0 * s0)>
        #map1 = affine_map<(d0) -> (d0, 4)>
        #map2 = affine_map<()[s0] -> (s0, 4)>
        #map3 = affine_map<(d0) -> (d0)>
        #set = affine_set<(d0)[s0] : (-d0 + s0 >= 0)>
        module {
          func.func @f(%arg0: index, %arg1: f32, %arg2: i32, %arg3: memref<?xf32>) {
            affine.for %arg4 = -3 to %arg0 step 2 {
              %0 = affine.apply #map(%arg4)[%arg0]
              %1 = affine.min #map1(%0)
              %2 = affine.max #map2()[%arg0] {note}
              %3:2 = affine.delinearize_index %arg4 into (%arg0, 4) : index, index
              %4 = affine.linearize_index disjoint [%3#0, %3#1] by (4) : index
              %5 = affine.load %arg3[%0 + symbol(%arg0) - %3#1] : memref<?xf32>
              affine.store %5, %arg3[%4 floordiv 2 + %4] {note} : memref<?xf32>
              %6 = affine.vector_load %arg3[%arg4] : memref<?xf32>, vector<2xf32>
              affine.vector_store %6, %arg3[0] : memref<?xf32>, vector<2xf32>
              affine.prefetch %arg3[%arg4 + 1], write, locality<2>, data : memref<?xf32>
              affine.dma_start %arg3[%arg4], %arg3[0], %arg3[1], %arg0, %arg0, %arg0 : memref<?xf32>, memref<?xf32>, memref<?xf32>
              affine.dma_wait %arg3[1], %arg0 : memref<?xf32>
              %7 = affine.for %arg5 = max #map1(%arg4) to #map3(%arg4) iter_args(%arg6 = %arg1) -> (f32) {
                affine.yield %arg6 : f32
              }
              %8 = affine.if #set(%arg4)[%arg0] -> f32 {
                affine.yield %arg1 : f32
              } else {
                affine.yield %5 : f32
              }
              %9 = affine.parallel (%arg5, %arg6) = (max(0, %arg4), %arg4) to (symbol(%arg0), min(%arg4 + 4, 8)) step (1, 2) reduce ("addf") -> (f32) {
                affine.yield %arg1 : f32
              }
            }
            return
          }
        }"##]],
    );
}

#[test]
fn subscripts_that_mlir_cannot_read_are_printed_generically() {
    round_trip(
        &in_function(ARGUMENTS, UNREADABLE_INLINE),
        expect![[r##"
        #map = affine_map<(d0, d1) -> (d0 + d1)>
        #map1 = affine_map<(d0)[s0] -> (d0 * s0)>
        module {
          func.func @f(%arg0: index, %arg1: f32, %arg2: i32, %arg3: memref<?xf32>) {
            %0:2 = affine.delinearize_index %arg0 into (2, 4) : index, index
            %1 = "affine.load"(%arg3, %0#0, %0#1) <{map = #map}> : (memref<?xf32>, index, index) -> f32
            %2 = "affine.load"(%arg3, %arg0, %arg0) <{map = #map1}> : (memref<?xf32>, index, index) -> f32
            return
          }
        }"##]],
    );
}

#[test]
fn invalid_ops_are_refused() {
    reject(
        &invalid(),
        expect![[r#"
        `affine.yield` ends a block, but other ops follow it
        this takes 1 dimension(s), but is given 0
        `affine.apply` needs a map with one result, not 2
        expected an affine map
        `affine.apply` gives 1 operand(s) to its map, which takes 0
        `affine.apply` cannot use a value that changes with an affine loop as a symbol
        `affine.min` needs a map with at least one result
        `affine.max` gives 0 operand(s) to its map, which takes 1
        `affine.delinearize_index` has a basis of 3, so it needs 3 or 4 indices, not 1
        `affine.delinearize_index` needs a positive basis, but it holds 0
        `affine.delinearize_index` leaves 0 of the entries of the basis dynamic, but has 1 operand(s) for them
        `affine.linearize_index` has a basis of 1, so it needs 1 or 2 indices, not 3
        `affine.for` cannot have the negative step -1
        expected a constant step, found `%n`
        a bound with several results needs `min` before it
        `affine.for` needs at least one result in the map of its upper bound
        `affine.for` cannot use this value as a symbol, which must be an `index` that is constant, or is fixed at the top level of the function
        `affine.yield` needs the yielded values (0) to be as many as the enclosing op's results (1)
        `affine.yield` has `i32` as #0 of the yielded values, but `f32` as #0 of the enclosing op's results
        `affine.for` needs a counter of type `index` as its first argument
        `affine.if` needs the operands passed on entry (0) to be as many as the results (1)
        `affine.if` cannot use this value as a symbol, which must be an `index` that is constant, or is fixed at the top level of the function
        `affine.if` cannot use this value as a dimension, which must be a symbol, the counter of an affine loop, or an affine function of those
        `affine.parallel` needs one lower bound, of at least one expression, for each of its 1 loop(s)
        `affine.parallel` needs one upper bound, of at least one expression, for each of its 1 loop(s)
        `affine.parallel` needs a step for each of its 1 loop(s)
        expected a constant step, found `%n`
        `affine.parallel` cannot use this value as a symbol, which must be an `index` that is constant, or is fixed at the top level of the function
        `sum` is not a kind of reduction
        `affine.parallel` has 1 reduction(s), but 0 result(s)
        `affine.parallel` cannot reduce `f32` with `addi`
        `affine.parallel` cannot reduce `i32` with `maxs`
        `affine.load` has 2 subscript(s) for a memref of rank 1
        this is not affine: one side of `*` must be free of dimensions
        expected a value such as `%i` or `symbol(%n)`, or an integer, found `n`
        expected a ranked memref type
        `affine.load` moves `i32`, but the memref holds `f32`
        `affine.store` gives 0 operand(s) to its map, which takes 1
        `affine.vector_load` moves `vector<2xi32>`, but the memref holds `f32`
        `affine.prefetch` has 0 subscript(s) for a memref of rank 1
        `affine.prefetch` needs `localityHint` to be i32 integer no less than 0 no more than 3, but it is 4 : i32
        `affine.dma_start` needs a number of elements, then both or neither of a stride and a run length
        `affine.dma_wait` needs a ranked memref, then the operands of `tag_map`
        `affine.dma_wait` cannot use this value as a dimension, which must be a symbol, the counter of an affine loop, or an affine function of those
    "#]],
    );
}

#[test]
fn dimensions_and_symbols_are_told_apart() {
    for (text, is_valid) in uses_in_roles() {
        match odsgen_ir::parse(&mut context(), &text) {
            Ok(_) => assert!(is_valid, "{text}"),
            Err(error) => {
                assert!(!is_valid && error.message().contains("cannot use this value as"), "{error}\n{text}")
            }
        }
    }
}

#[test]
fn unregistered_ops_may_be_scopes_and_may_be_pure() {
    let body = r#"
        affine.for %i = 0 to 4 {
          %id = "my.thread"() : () -> index
          affine.for %j = %id to 8 {}
          "my.scope"() ({ affine.for %j = %i to 8 {} "my.end"() : () -> () }) : () -> ()
        }"#;
    parse(&mut context(), &in_function("", body));
    let changing =
        r#"affine.for %i = 0 to 4 { %v = "my.op"(%i) : (index) -> index affine.for %j = %v to 8 {} }"#;
    reject(
        &[in_function("", changing)],
        expect![[r#"
        `affine.for` cannot use this value as a symbol, which must be an `index` that is constant, or is fixed at the top level of the function
    "#]],
    );
}

#[test]
fn a_long_chain_of_shared_values_is_a_symbol() {
    let links: String =
        (0..20_000).map(|at| format!("%v{} = arith.addi %v{at}, %v{at} : index\n", at + 1)).collect();
    let body =
        format!("affine.for %i = 0 to 4 {{ {links} affine.load %m[symbol(%v20000)] : memref<?xf32> }}");
    parse(&mut context(), &in_function("%v0: index, %m: memref<?xf32>", &body));
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_agrees() {
    agree_with_mlir(&in_function(ARGUMENTS, VALID), &invalid());
    for (text, is_valid) in uses_in_roles() {
        if is_valid { agree_with_mlir(&text, &[]) } else { agree_with_mlir("", &[text]) }
    }
    let ctx = &mut context();
    let module = parse(ctx, &in_function(ARGUMENTS, UNREADABLE_INLINE));
    odsgen_test_support::mlir::opt(&[], &module.display(ctx).to_string());
}

#[test]
fn what_is_proved_of_a_long_chain_is_forgotten_once_the_ir_can_change() {
    let link = |at| format!("%a{} = affine.apply affine_map<(d0) -> (d0 + 1)>(%a{at})\n", at + 1);
    let load = |at| format!("affine.load %m[%a{at}] : memref<?xf32>\n");
    let body: String = (0..50).map(link).chain([load(40), load(50)]).collect();
    let varying = "%cell = memref.alloca() : memref<index>  %read = memref.load %cell[] : memref<index>";
    let ctx = &mut context();
    let module =
        parse(ctx, &in_function(ARGUMENTS, &format!("affine.for %a0 = 0 to 9 {{ {varying} {body} }}")));
    let first = module.walk(ctx).find(|op| op.name(ctx) == "affine.apply").unwrap();
    first.set_operand(ctx, 0, first.previous_op(ctx).unwrap().result(ctx, 0));
    assert!(module.verify(ctx).unwrap_err().message().contains("cannot use this value as a dimension"));
}

#[test]
fn a_comma_may_follow_the_size_of_a_transfer() {
    let ctx = &mut odsgen_ir::Context::new();
    odsgen_dialects::register(ctx);
    let text = "func.func @f(%m: memref<4xf32>, %n: index) {
      affine.dma_start %m[0], %m[1], %m[2], %n, : memref<4xf32>, memref<4xf32>, memref<4xf32>
      return
    }";
    let module = odsgen_ir::parse(ctx, text).unwrap();
    assert!(module.display(ctx).to_string().contains("%arg0[2], %arg1 : memref"));
}

#[test]
fn a_long_list_of_subscripts_numbers_each_name_once() {
    const NAMES: usize = 30_000;
    let list = |item: &dyn Fn(usize) -> String| (0..NAMES).map(item).collect::<Vec<_>>().join(", ");
    let ty = format!("memref<{}f32>", "1x".repeat(2 * NAMES));
    let first = list(&|it| if it % 2 == 0 { format!("%a{it}") } else { format!("symbol(%a{it})") });
    let text = in_function(
        &format!("{}, %m: {ty}", list(&|it| format!("%a{it}: index"))),
        &format!("affine.load %m[{first}, {}] : {ty}", list(&|it| format!("%a{it}"))),
    );
    let ctx = &mut context();
    let load = parse(ctx, &text).walk(ctx).find(|op| op.name(ctx) == "affine.load").unwrap();
    let map = load.attr(ctx, "map").unwrap().as_affine_map(ctx).unwrap();
    let input = |it| if it % 2 == 0 { AffineExpr::Dim(it / 2) } else { AffineExpr::Symbol(it / 2) };
    assert!(map.results.iter().cloned().eq((0..NAMES as u32).chain(0..NAMES as u32).map(input)));
    assert_eq!(load.operands(ctx).len(), 1 + NAMES);
}
