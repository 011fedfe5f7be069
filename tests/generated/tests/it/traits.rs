//! What each native trait accepts and refuses.

use expect_test::expect;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use crate::{refusals, round_trip};

mod t {
    odsgen_macros::include_ops!("traits.td");
}

impl NativeTrait for t::hooks::AtMostOperands {
    fn verify(op: Op, ctx: &Context, limit: &str) -> Result<()> {
        ensure!(op.operands(ctx).len() <= limit.parse().unwrap(), op.error(ctx, "has too many operands"));
        Ok(())
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    t::register(&mut ctx);
    ctx
}

/// An op whose signature is written as in `i32 i32 -> i1`.
fn with_signature(name: &str, signature: &str) -> String {
    let (operands, results) = signature.split_once("->").unwrap();
    let list = |types: &str| types.split_whitespace().collect::<Vec<_>>().join(", ");
    let values: Vec<_> = (0..operands.split_whitespace().count()).map(|at| format!("%{at}")).collect();
    let source = |(value, ty)| format!("{value} = \"t.plain\"() : () -> {ty}\n");
    let sources: String = values.iter().zip(operands.split_whitespace()).map(source).collect();
    format!("{sources}\"t.{name}\"({}) : ({}) -> ({})", values.join(", "), list(operands), list(results))
}

/// A trait, the signatures that it accepts, and those that it refuses.
const SIGNATURES: &[(&str, &str, &str)] = &[
    (
        "Elementwise",
        "i1 f32 -> i8; f32 tensor<?xi1> -> tensor<2xi8>",
        "f32 -> vector<2xf32>; vector<2xf32> -> f32; vector<2xf32> -> tensor<2xf32>; tensor<2xf32> -> tensor<3xf32>",
    ),
    ("OperandsAreFloatLike", "f16 tensor<*xf32> -> i1", "f32 i32 ->; memref<f32> ->"),
    ("OperandsAreSignlessIntegerLike", "index vector<2xi8> -> f32", "ui8 ->"),
    ("ResultsAreBoolLike", "f32 -> i1 tensor<2xi1>", "-> i8"),
    ("ResultsAreFloatLike", "i1 -> vector<2xbf16>", "-> complex<f32>"),
    ("ResultsAreSignlessIntegerLike", "f32 -> i8 tensor<index>", "-> f32"),
    (
        "ResultsBroadcastableShape",
        "tensor<3x1xi1> tensor<4xi1> -> tensor<3x4xi1>; tensor<?xi1> tensor<*xi1> -> tensor<2xi1>",
        "tensor<3xi1> tensor<4xi1> -> tensor<4xi1>; tensor<3x1xi1> tensor<4xi1> -> tensor<3x1xi1>; vector<2xi1> tensor<2xi1> -> tensor<2xi1>",
    ),
    ("SameOperandsAndResultElementType", "f32 tensor<2xf32> -> memref<3xf32>", "f32 -> tensor<f64>; f32 ->"),
    ("SameOperandsAndResultRank", "tensor<*xi1> tensor<2xi1> -> tensor<3xf32>", "tensor<2xi1> -> tensor<i1>"),
    (
        "SameOperandsAndResultShape",
        "i1 -> f32; tensor<?x2xi1> tensor<*xi1> -> tensor<3x?xf32>",
        "tensor<?xi1> tensor<2xi1> -> tensor<3xi1>; i1 -> tensor<i1>; vector<[2]xi1> -> vector<2xi1>",
    ),
    (
        "SameOperandsAndResultType",
        "i1 i1 -> i1; tensor<?xi1> -> tensor<2xi1>",
        "i1 i8 -> i1; i1 -> i8; -> i1",
    ),
    ("SameOperandsElementType", "f32 tensor<2xf32> -> i1", "f32 f64 ->"),
    ("SameOperandsShape", "tensor<?xi1> tensor<2xf32> -> i1", "tensor<2xi1> tensor<2x1xi1> ->"),
    ("SameTypeOperands", "->; i1 i1 -> f32", "tensor<?xi1> tensor<2xi1> ->"),
    ("limited", "i1 ->", "i1 i1 ->"),
];

#[test]
fn traits_of_types() {
    let mut refused = Vec::new();
    for (name, good, bad) in SIGNATURES {
        for signature in good.split(';') {
            round_trip(&mut context(), &with_signature(name, signature), PrintOptions::GENERIC);
        }
        refused.extend(bad.split(';').map(|signature| with_signature(name, signature)));
    }
    expect![[r#"
        `t.Elementwise` works element by element, so a vector or tensor result needs such an operand
        `t.Elementwise` works element by element, so with a vector or tensor operand all results must be such
        `t.Elementwise` needs non-scalar operands and results of the same kind, but has `vector<2xf32>` and `tensor<2xf32>`
        `t.Elementwise` needs non-scalar operands and results of the same shape, but has `tensor<2xf32>` and `tensor<3xf32>`
        `t.OperandsAreFloatLike` needs float operands, but has `i32`
        `t.OperandsAreFloatLike` needs float operands, but has `memref<f32>`
        `t.OperandsAreSignlessIntegerLike` needs signless integer operands, but has `ui8`
        `t.ResultsAreBoolLike` needs `i1` results, but has `i8`
        `t.ResultsAreFloatLike` needs float results, but has `complex<f32>`
        `t.ResultsAreSignlessIntegerLike` needs signless integer results, but has `f32`
        `t.ResultsBroadcastableShape` has operands whose shapes do not broadcast
        `t.ResultsBroadcastableShape` has operands that do not broadcast to `tensor<3x1xi1>`
        `t.ResultsBroadcastableShape` needs operands and results of the same kind, but has `vector<2xi1>` and `tensor<2xi1>`
        `t.SameOperandsAndResultElementType` needs operands and results of the same element type, but has `f32` and `tensor<f64>`
        `t.SameOperandsAndResultElementType` needs at least one result
        `t.SameOperandsAndResultRank` needs operands and results of the same rank, but has `tensor<2xi1>` and `tensor<i1>`
        `t.SameOperandsAndResultShape` needs operands and results of the same shape, but has `tensor<2xi1>` and `tensor<3xi1>`
        `t.SameOperandsAndResultShape` needs operands and results of the same shape, but has `i1` and `tensor<i1>`
        `t.SameOperandsAndResultShape` needs operands and results of the same shape, but has `vector<[2]xi1>` and `vector<2xi1>`
        `t.SameOperandsAndResultType` needs operands and results of the same type, but has `i1` and `i8`
        `t.SameOperandsAndResultType` needs operands and results of the same type, but has `i8` and `i1`
        `t.SameOperandsAndResultType` needs at least one operand
        `t.SameOperandsElementType` needs operands of the same element type, but has `f32` and `f64`
        `t.SameOperandsShape` needs operands of the same rank, but has `tensor<2xi1>` and `tensor<2x1xi1>`
        `t.SameTypeOperands` needs operands of the same type, but has `tensor<?xi1>` and `tensor<2xi1>`
        `t.limited` has too many operands
    "#]].assert_eq(&refusals(&mut context(), refused.iter().map(String::as_str)));
}

const END: &str = r#""t.end"() : () -> ()"#;

fn around(name: &str, body: &str) -> String {
    format!("\"t.{name}\"() ({{ {body} }}) : () -> ()\n")
}

fn symbol(attrs: &str) -> String {
    format!("\"t.symbol\"() {{{attrs}}} : () -> ()\n")
}

#[test]
fn traits_of_structure() {
    let (child, named) = (r#""t.child"() : () -> ()"#, symbol(r#"sym_name = "a""#));
    let (defines, uses) = (r#"%x = "t.plain"() : () -> i1"#, r#""t.plain"(%x) : (i1) -> ()"#);
    let good = [
        format!("t.loop {{ {child} }}"),
        around("graph", &format!("{uses} {defines} {child}")),
        around("single", ""),
        around("bare", &format!("{END} ^later(%x: i1): {END}")),
        format!("{defines} {}", around("plain", &format!("{uses} {END}"))),
        format!("{named} {}", around("table", &named)),
    ];
    for text in good {
        round_trip(&mut context(), &text, PrintOptions::GENERIC);
    }
    let bad = [
        child.to_owned(),
        around("plain", "t.yield"),
        around("loop", END),
        around("plain", &format!("{END} {END}")),
        around("plain", defines),
        around("plain", &format!("{uses} {defines} {END}")),
        around("single", &format!("{END} ^second: {END}")),
        around("bare", &format!("^entry(%x: i1): {END}")),
        format!("{defines} {}", around("isolated", &format!("{uses} {END}"))),
        symbol(""),
        symbol(r#"sym_name = "a", sym_visibility = "secret""#),
        around("plain", &format!("{named} {END}")),
        around("table", &named.repeat(2)),
    ];
    expect![[r#"
        `t.child` must stand directly inside `t.loop` or `t.graph`
        `t.yield` must stand directly inside `t.loop`
        `t.loop` needs region #0 to end with `t.yield`
        `t.end` ends a block, but other ops follow it
        `t.plain` is last in a block that must end with a terminator
        `t.plain` cannot use operand #0, which is not yet defined here
        `t.single` needs region #0 to have at most one block
        `t.bare` needs region #0 to have no arguments
        `t.plain` cannot use operand #0, which is defined outside an op that is isolated from above
        `t.symbol` is a symbol, so it needs a string `sym_name`
        `t.symbol` needs `sym_visibility` to be "public", "private" or "nested"
        `t.symbol` is a symbol, so it must stand directly inside a symbol table
        `t.symbol` defines the symbol `@a` again
    "#]]
    .assert_eq(&refusals(&mut context(), bad.iter().map(String::as_str)));
}

#[test]
fn an_implicit_terminator_is_added_and_left_out() {
    let print = |options| round_trip(&mut context(), "t.loop {} t.loop { t.yield {kept} }", options);
    assert_eq!(print(PrintOptions::GENERIC).matches("t.yield").count(), 2);
    expect![[r#"
        module {
          t.loop {
          }
          t.loop {
            t.yield {kept}
          }
        }"#]]
    .assert_eq(&print(PrintOptions::default()));
}
