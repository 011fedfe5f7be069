//! Declarative rewrite rules.

use expect_test::{Expect, expect};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::{Rule, canonicalize};

use self::generated::rules::*;
use crate::rewriting::w::CopyOp;
use crate::rewriting::{check, function};

mod generated {
    use crate::rewriting::w::{MaxOp, PairOp};

    odsgen_macros::include_ops!("rules.td");
}

impl NativeCall for generated::hooks::Cpp {
    fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound> {
        let input = arguments[0].get(rw)?;
        Some(rw.create(CopyOp::build(input)).out(rw).into())
    }
}

#[track_caller]
fn apply(rules: &[&'static Rule], body: &str, expected: Expect) {
    let mut patterns = Patterns::new();
    patterns.add_rules(rules);
    check(body, |root, ctx| patterns.apply(root, ctx), expected);
}

#[test]
fn canonical_rules_come_with_registration() {
    let pass = |root, ctx: &mut Context| {
        generated::register(ctx);
        canonicalize(root, ctx)
    };
    check(
        "%a = w.neg %y : i32  %b = w.sub %x, %a : i32  %c = w.mul %b, %b : i32  w.use %c : i32",
        pass,
        expect![[r#"
        %0 = w.add %x, %y : i32
        %1 = w.mul %0, %0 : i32
        w.use %1 : i32
    "#]],
    );
}

#[test]
fn a_repeated_name_asks_for_equal_values() {
    apply(
        &[&REPEATED],
        "%a = w.mul %x, %x : i32  %b = w.mul %a, %y : i32  w.use %b : i32",
        expect![[r#"
        %0 = w.twice %x : i32
        %1 = w.abs %0 : i32
        %2 = w.mul %1, %y : i32
        w.use %2 : i32
    "#]],
    );
}

#[test]
fn either_tries_both_orders_against_the_constraints() {
    let body =
        "%n = w.neg %x : i32  %a = w.mul %y, %n : i32  %b = w.mul %n, %x : i32  w.use %a, %b : i32, i32";
    apply(
        &[&EITHER],
        body,
        expect![[r#"
        %0 = w.neg %x : i32
        %1 = w.mul %x, %y : i32
        %2 = w.neg %1 : i32
        %3 = w.mul %0, %x : i32
        w.use %2, %3 : i32, i32
    "#]],
    );
}

#[test]
fn constraints_on_types_and_values() {
    let body = "%a = w.copy %x : i32  %b = w.copy %f : f32
        %c = w.cast %x : (i32) -> i8  %d = w.cast %c : (i8) -> i32
        %e = w.cast %y : (i32) -> i8  %g = w.cast %e : (i8) -> i32
        %h = w.cast %x : (i32) -> i8  %i = w.cast %h : (i8) -> i64
        w.use %a, %b, %d, %e, %g, %i : i32, f32, i32, i8, i32, i64";
    apply(
        &[&TYPED, &CONSTRAINED],
        body,
        expect![[r#"
        %0 = w.copy %x : i32
        %1 = w.cast %y : (i32) -> i8
        %2 = w.cast %1 : (i8) -> i32
        %3 = w.cast %x : (i32) -> i8
        %4 = w.cast %3 : (i8) -> i64
        w.use %0, %f, %x, %1, %2, %4 : i32, f32, i32, i8, i32, i64
    "#]],
    );
}

#[test]
fn attributes_are_matched_and_made() {
    let body = r#"%a = w.scale %x {factor = 1 : i32} : (i32) -> i32
        %b = w.scale %a {factor = 1 : i32, note = "kept"} : (i32) -> i32
        %seven = w.const 7  %c = w.mul %b, %seven : i32
        %d = w.twice %c : i32
        %e = w.run %d {speed = #w<speed slow>} : (i32) -> i32
        w.use %e : i32"#;
    apply(
        &[&BY_ONE, &CONSTANT, &TRANSLATED, &HURRIED],
        body,
        expect![[r#"
        %0 = w.scale %x {factor = 1 : i32, note = "kept"} : (i32) -> i32
        %1 = w.scale %0 {factor = 7 : i32, note = "was mul"} : (i32) -> i32
        %2 = w.scale %1 {factor = 2 : i32} : (i32) -> i32
        %3 = w.run %2 {speed = #w<speed fast>} : (i32) -> i32
        w.use %3 : i32
    "#]],
    );
}

#[test]
fn native_code_that_gives_nothing_leaves_no_trace() {
    let body = "%a = w.scale %x {factor = 6 : i32} : (i32) -> i32
        %b = w.scale %a {factor = 7 : i32} : (i32) -> i32
        %c = w.scale %y {factor = 60 : i32} : (i32) -> i32
        %d = w.scale %c {factor = 7 : i32} : (i32) -> i32
        w.use %b, %d : i32, i32";
    apply(
        &[&RESCALED],
        body,
        expect![[r#"
        %0 = w.copy %x : i32
        %1 = w.scale %0 {factor = 42 : i32} : (i32) -> i32
        %2 = w.scale %y {factor = 60 : i32} : (i32) -> i32
        %3 = w.scale %2 {factor = 7 : i32} : (i32) -> i32
        w.use %1, %3 : i32, i32
    "#]],
    );
}

#[test]
fn variadic_operands() {
    let body = "%n = w.neg %y : i32  %a = w.list %x, %n : (i32, i32) -> i1  w.use  w.use %a : i1";
    apply(
        &[&VARIADIC2, &ERASED],
        body,
        expect![[r#"
        %0 = w.neg %y : i32
        %1 = w.list %y, %x, %0, %x : (i32, i32, i32, i32) -> i1
        w.use %1 : i1
    "#]],
    );
}

#[test]
fn several_results() {
    let body = |op| format!("%a, %b = w.{op} %x : (i32) -> (i8, i16)  w.use %a, %b : i8, i16");
    apply(
        &[&SEVERAL],
        &body("split"),
        expect![[r#"
        %first, %second = w.pair %x : (i32) -> (i8, i16)
        w.use %first, %second : i8, i16
    "#]],
    );
    apply(
        &[&CROSSED],
        &body("pair"),
        expect![[r#"
        %low, %high = w.split %x : (i32) -> (i16, i8)
        w.use %high, %low : i8, i16
    "#]],
    );
}

#[test]
fn auxiliary_ops_and_return_types() {
    apply(
        &[&AUXILIARY, &RETURN_TYPE],
        "%a = w.abs %x : i32  %b = w.copy %a : i32  w.use %b : i32",
        expect![[r#"
        w.use %x : i32
        %0 = w.neg %x : i32
        %1 = w.max %x, %0 : i32
        %2 = w.cast %1 : (i32) -> i64
        %3 = w.cast %2 : (i64) -> i32
        w.use %3 : i32
    "#]],
    );
}

#[test]
fn the_higher_benefit_wins() {
    apply(
        &[&LOW, &HIGH],
        "%a = w.abs %x : i32  w.use %a : i32",
        expect![[r#"
        %0 = w.neg %x : i32
        w.use %0 : i32
    "#]],
    );
}

#[test]
fn native_code_matches_makes_and_marks() {
    let body = "%n = w.neg %x : i32  %m = w.max %x, %n : i32  %a = w.abs %m : i32
        %b = w.twice %a : i32  w.use %b : i32";
    apply(
        &[&MATCHER, &MANY_RETURNS],
        body,
        expect![[r#"
        %0 = w.abs %x : i32
        %first, %second = w.pair %0 : (i32) -> (i32, i32)
        %1 = w.sub %second, %first : i32
        w.use %1 : i32
    "#]],
    );
    apply(
        &[&SUPPLEMENTAL],
        "%a = w.neg %x : i32  w.use %a : i32",
        expect![[r#"
        %0 = w.copy %x {seen} : i32
        w.use %0 : i32
    "#]],
    );
    apply(
        &[&HOOKED],
        "%a = w.neg %x : i32  w.use %a : i32",
        expect![[r#"
        %0 = w.copy %x : i32
        w.use %0 : i32
    "#]],
    );
}

#[test]
fn locations() {
    let (mut ctx, module) = function(r#"%a = w.abs %x : i32 loc("a")  %b = w.sub %a, %y : i32 loc("b")"#);
    let root = module.walk(&ctx).nth(3).unwrap();
    LOCATED.apply(root, &mut Builder::before(&mut ctx, root)).unwrap();
    let options = PrintOptions { locations: true, local_scope: true, ..PrintOptions::default() };
    let text = module.display_with(&ctx, options).to_string();
    expect![[r#"
        %1 = w.copy %arg1 : i32 loc("a")
        %2 = w.neg %1 : i32 loc("named")
        %3 = w.add %2, %arg0 : i32 loc(fused["b", "a"])"#]]
    .assert_eq(&text.lines().skip(4).take(3).map(str::trim).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_rule_needs_the_ops_that_it_makes() {
    let ctx = &mut Context::new();
    let module = odsgen_ir::parse(ctx, "").unwrap();
    let mut patterns = Patterns::new();
    patterns.add_rules(ALL);
    expect![[r#"
        error: the rule `Nested` makes `w.add`, which is not registered
        note: register the dialect of that op with the context"#]]
    .assert_eq(&patterns.apply(*module, ctx).unwrap_err().to_string());
}
