//! The composed form of affine maps, and the builders that give it.

use std::fmt::Write;

use expect_test::expect;
use fastrand::Rng;
use odsgen_dialects::affine;
use odsgen_dialects::arith::ConstantOp;
use odsgen_ir::prelude::*;
use odsgen_test_support::mlir;

use crate::{after, build_in_function, in_function};

fn canonical(text: &str) -> String {
    after(Pass::CANONICALIZE, text)
}

#[test]
fn expressions_in_a_loop_are_composed() {
    let printed = build_in_function("%lower: index, %upper: index", |b, [lower, upper]| {
        let step = b.create(ConstantOp::build(Attr::int(b, Type::INDEX, 3))).result(b);
        affine::for_loop(b, lower, upper, 3, &[], |b, _, _| {
            let product = affine::apply(b, lower * step);
            affine::apply(b, product + upper);
            affine::apply(b, step + lower);
            []
        });
    });
    expect![[r#"
        #map = affine_map<(d0) -> (d0 * 3)>
        #map1 = affine_map<(d0, d1) -> (d0 * 3 + d1)>
        #map2 = affine_map<(d0) -> (d0 + 3)>
        module {
          func.func @f(%arg0: index, %arg1: index) {
            %c3 = arith.constant 3 : index
            affine.for %arg2 = %arg0 to %arg1 step 3 {
              %0 = affine.apply #map(%arg0)
              %1 = affine.apply #map1(%arg0, %arg1)
              %2 = affine.apply #map2(%arg0)
            }
            return
          }
        }"#]]
    .assert_eq(&printed);
}

#[test]
fn an_expression_leaves_at_most_one_op() {
    let printed = build_in_function("%i: index, %j: index, %k: index", |b, [i, j, k]| {
        affine::apply(b, i * 3 + j);
        affine::apply(b, (i * 4 + j) * 5 + k);
        affine::apply(b, i - 2 * (j + 1) - i);
        affine::apply(b, (-i).floor_div(4) + j.ceil_div(k) + i % 3);
        affine::apply(b, [i, j, i].into_iter().sum::<IndexExpr>());
        affine::apply(b, i + 7 - i);
        assert_eq!(affine::apply(b, (i * 6 + j * 0).floor_div(6)), i);
    });
    expect![[r#"
        #map = affine_map<(d0, d1) -> (d0 * 3 + d1)>
        #map1 = affine_map<(d0, d1, d2) -> (d0 * 20 + d1 * 5 + d2)>
        #map2 = affine_map<(d0) -> (d0 * -2 - 2)>
        #map3 = affine_map<(d0, d1)[s0] -> ((-d0) floordiv 4 + d1 ceildiv s0 + d0 mod 3)>
        #map4 = affine_map<(d0, d1) -> (d0 * 2 + d1)>
        module {
          func.func @f(%arg0: index, %arg1: index, %arg2: index) {
            %0 = affine.apply #map(%arg0, %arg1)
            %1 = affine.apply #map1(%arg0, %arg1, %arg2)
            %2 = affine.apply #map2(%arg1)
            %3 = affine.apply #map3(%arg0, %arg1)[%arg2]
            %4 = affine.apply #map4(%arg0, %arg1)
            %c7 = arith.constant 7 : index
            return
          }
        }"#]]
    .assert_eq(&printed);
}

#[test]
fn accesses_and_bounds_take_expressions() {
    let printed = build_in_function("%n: index, %m: memref<?x?xf32>", |b, [n, m]| {
        affine::for_loop(b, 0, n, 4, &[], |b, i, _| {
            let next = affine::apply(b, i + 1);
            affine::min(b, [n - i, 4.into()]);
            affine::max(b, [next, n]);
            affine::for_loop(b, i, i + 4, 1, &[], |b, j, _| {
                let value = affine::load(b, m, [n * j, next * 2]);
                affine::store(b, value, m, [i, j]);
                []
            });
            []
        });
    });
    expect![[r#"
        #map = affine_map<(d0) -> (d0 + 1)>
        #map1 = affine_map<(d0, d1) -> (d0 - d1, 4)>
        #map2 = affine_map<(d0, d1) -> (d0 + 1, d1)>
        #map3 = affine_map<(d0) -> (d0)>
        #map4 = affine_map<(d0) -> (d0 + 4)>
        module {
          func.func @f(%arg0: index, %arg1: memref<?x?xf32>) {
            affine.for %arg2 = 0 to %arg0 step 4 {
              %0 = affine.apply #map(%arg2)
              %1 = affine.min #map1(%arg0, %arg2)
              %2 = affine.max #map2(%arg2, %arg0)
              affine.for %arg3 = #map3(%arg2) to #map4(%arg2) {
                %3 = affine.load %arg1[%arg3 * symbol(%arg0), %arg2 * 2 + 2] : memref<?x?xf32>
                affine.store %3, %arg1[%arg2, %arg3] : memref<?x?xf32>
              }
            }
            return
          }
        }"#]]
    .assert_eq(&printed);
}

#[test]
fn what_is_not_affine_is_refused() {
    let mut messages = String::new();
    build_in_function("%n: index, %x: f32", |b, [n, x]| {
        affine::for_loop(b, 0, n, 1, &[], |b, i, _| {
            for expr in [i * i, n % i, n.floor_div(0), x + 1] {
                writeln!(messages, "{}", affine::try_apply(b, expr).unwrap_err().message()).unwrap();
            }
            assert!(b.block().unwrap().is_empty(b));
            []
        });
    });
    expect![[r#"
        this is not affine: a divisor must be positive, and neither it nor both sides of a product may change with an affine loop
        this is not affine: a divisor must be positive, and neither it nor both sides of a product may change with an affine loop
        this is not affine: a divisor must be positive, and neither it nor both sides of a product may change with an affine loop
        an affine expression takes `index` values, not `f32`
    "#]].assert_eq(&messages);
}

#[test]
fn canonicalizing_composes_and_folds() {
    let body = r#"
        %two = arith.constant 2 : index
        %zero = arith.constant 0 : index
        %huge = arith.constant 0x7fffffffffffffff : index
        affine.for %i = 0 to 8 {
          %size = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%n, %two)
          %scaled = affine.apply affine_map<(d0, d1)[s0] -> (d0 * s0)>(%i, %n)[%size]
          %least = affine.min affine_map<(d0) -> (d0 * 3, 9)>(%two)
          %undefined = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%zero]
          %overflows = affine.apply affine_map<(d0) -> (d0 * 2)>(%huge)
          %element = affine.load %m[%scaled + %least] : memref<?xf32>
          "my.use"(%scaled, %undefined, %overflows, %element) : (index, index, index, f32) -> ()
        }"#;
    expect![[r##"
        #map = affine_map<(d0)[s0] -> (d0 * (s0 + 2))>
        #map1 = affine_map<(d0)[s0] -> (d0 mod s0)>
        #map2 = affine_map<() -> (9223372036854775807 * 2)>
        module {
          func.func @f(%arg0: index, %arg1: memref<?xf32>) {
            %c0 = arith.constant 0 : index
            affine.for %arg2 = 0 to 8 {
              %0 = affine.apply #map(%arg2)[%arg0]
              %1 = affine.apply #map1(%arg2)[%c0]
              %2 = affine.apply #map2()
              %3 = affine.load %arg1[%arg2 * (symbol(%arg0) + 2) + 6] : memref<?xf32>
              "my.use"(%0, %1, %2, %3) : (index, index, index, f32) -> ()
            }
            return
          }
        }"##]]
    .assert_eq(&canonical(&in_function("%n: index, %m: memref<?xf32>", body)));
}

#[test]
fn a_circle_in_a_graph_region_ends() {
    let text = r#"
        %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%b)
        %b = affine.apply affine_map<(d0) -> (d0 + 1)>(%a)
        "my.use"(%a, %b) : (index, index) -> ()"#;
    expect![[r##"
        #map = affine_map<(d0) -> (d0 + 2)>
        #map1 = affine_map<(d0) -> (d0 + 1)>
        module {
          %0 = affine.apply #map(%0)
          %1 = affine.apply #map1(%0)
          "my.use"(%0, %1) : (index, index) -> ()
        }"##]]
    .assert_eq(&canonical(text));
}

#[test]
fn a_chain_that_doubles_stays_small() {
    let link =
        |at| format!("%v{} = affine.apply affine_map<(d0) -> (d0 floordiv 2 + d0 mod 3)>(%v{at})\n", at + 1);
    let body = (0..40).map(link).collect::<String>() + r#""my.use"(%v40) : (index) -> ()"#;
    let once = canonical(&in_function("%v0: index", &body));
    assert!(once.len() < 40_000);
    assert_eq!(canonical(&once), once);
}

/// An expression over `d0`, `d1` and `s0`, where `s0` is positive.
fn random_expr(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return ["d0", "d1", "d0", "d1", "s0", "-5", "8"][rng.usize(..7)].to_owned();
    }
    let lhs = random_expr(rng, depth - 1);
    let factor = if rng.u8(..5) == 0 { "s0".to_owned() } else { rng.i64(1..7).to_string() };
    match ["+", "+", "-", "*", "mod", "floordiv", "ceildiv"][rng.usize(..7)] {
        operator @ ("+" | "-") => format!("({lhs} {operator} {})", random_expr(rng, depth - 1)),
        operator => format!("({lhs} {operator} {factor})"),
    }
}

/// A function that prints the links of a random chain, for each value of a counter.
fn random_chain(name: usize, rng: &mut Rng) -> String {
    let mut text = format!(
        "func.func @chain{name}(%v0: index, %positive: index) {{
           %v1 = arith.constant {} : index
           %fixed = arith.constant {} : index
           %derived = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%positive)
           affine.for %v2 = -3 to 4 {{\n",
        rng.i64(-9..10),
        rng.i64(1..5),
    );
    for link in 3..10 {
        let (op, results) = [("min", 2), ("max", 2)].get(rng.usize(..12)).copied().unwrap_or(("apply", 1));
        let depth = rng.u32(1..4);
        let results = (0..results).map(|_| random_expr(rng, depth)).collect::<Vec<_>>().join(", ");
        let (d0, d1, s0) = (link - 1, rng.usize(..link), ["positive", "fixed", "derived"][rng.usize(..3)]);
        let map = format!("affine_map<(d0, d1)[s0] -> ({results})>");
        writeln!(text, "%v{link} = affine.{op} {map}(%v{d0}, %v{d1})[%{s0}]").unwrap();
        if link == 9 || rng.bool() {
            writeln!(text, "func.call @show(%v{link}) : (index) -> ()").unwrap();
        }
    }
    text + "}\nreturn\n}\n"
}

fn random_program(seed: u64) -> String {
    let (mut rng, mut functions, mut calls) = (Rng::with_seed(seed), String::new(), String::new());
    for name in 0..25 {
        functions += &random_chain(name, &mut rng);
        let (any, positive) = (rng.i64(-20..20), rng.i64(1..4));
        writeln!(
            calls,
            "%a{name} = arith.constant {any} : index %b{name} = arith.constant {positive} : index"
        )
        .unwrap();
        writeln!(calls, "call @chain{name}(%a{name}, %b{name}) : (index, index) -> ()").unwrap();
    }
    format!(
        "func.func private @printI64(i64)
         func.func private @printNewline()
         func.func @show(%value: index) {{
           %wide = arith.index_cast %value : index to i64
           call @printI64(%wide) : (i64) -> ()
           call @printNewline() : () -> ()
           return
         }}
         {functions}
         func.func @main() {{ {calls} return }}"
    )
}

#[test]
fn the_composed_form_is_stable() {
    for seed in 0..8 {
        let once = canonical(&random_program(seed));
        assert_eq!(canonical(&once), once, "seed {seed}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn random_chains_print_the_same_when_canonical() {
    for seed in 0..12 {
        let before = random_program(seed);
        let after = canonical(&before);
        assert!(after.matches("affine.apply").count() < before.matches("affine.apply").count());
        let printed = mlir::execute(&before);
        assert!(!printed.is_empty());
        assert_eq!(mlir::execute(&after), printed, "seed {seed}");
    }
}
