use expect_test::expect;
use odsgen_dialects::arith::*;
use odsgen_ir::prelude::*;

use crate::{context, parse, reject, round_trip};

#[test]
fn constants_are_named_and_defaults_elided() {
    round_trip(
        "%a = arith.constant 255 : i8
         %b = arith.constant 4 : index
         %c = arith.constant 1 : i1
         %d = arith.constant dense<true> : vector<2xi1>
         %e = arith.addi %a, %a overflow<none> : i8
         %f = arith.muli %a, %e overflow<nuw, nsw> : i8
         %g = arith.cmpi slt, %e, %f : i8
         %h = arith.select %g, %b, %b : index
         %i = arith.select %d, %d, %d : vector<2xi1>, vector<2xi1>
         %j:2 = arith.mului_extended %a, %a : i8",
        expect![[r#"
            module {
              %c-1_i8 = arith.constant -1 : i8
              %c4 = arith.constant 4 : index
              %true = arith.constant true
              %cst = arith.constant dense<true> : vector<2xi1>
              %0 = arith.addi %c-1_i8, %c-1_i8 : i8
              %1 = arith.muli %c-1_i8, %0 overflow<nsw, nuw> : i8
              %2 = arith.cmpi slt, %0, %1 : i8
              %3 = arith.select %2, %c4, %c4 : index
              %4 = arith.select %cst, %cst, %cst : vector<2xi1>, vector<2xi1>
              %low, %high = arith.mului_extended %c-1_i8, %c-1_i8 : i8
            }"#]],
    );
}

#[test]
fn invalid_ops_are_refused() {
    reject(
        &[
            "%0 = arith.constant 1 : ui8",
            "%0 = arith.constant \"text\" : i32",
            "%0 = arith.constant dense<[1, 2]> : vector<[2]xi32>",
            "func.func @f(%x: f32) { %0 = arith.addi %x, %x : f32 return }",
            "func.func @f(%x: i32) { %0 = arith.extsi %x : i32 to i16 return }",
            "func.func @f(%x: i32) { %0 = arith.index_cast %x : i32 to i64 return }",
            "func.func @f(%x: i32) { %0 = arith.bitcast %x : i32 to f64 return }",
            "func.func @f(%x: i32, %y: i64) { %0 = \"arith.addi\"(%x, %y) : (i32, i64) -> i32 return }",
        ],
        expect![[r#"
            `arith.constant` needs a signless integer type
            `arith.constant` needs an integer, a float or elements as its value
            `arith.constant` needs one value for all elements of a scalable vector
            `arith.addi` needs operand `lhs` to be signless integer or index (or a vector or tensor of it), but it is `f32`
            `arith.extsi` breaks its constraint: the elements of `out` are wider than those of `in`
            `arith.index_cast` cannot cast `i32` to `i64`
            `arith.bitcast` cannot cast `i32` to `f64`
            `arith.addi` needs operands and results of the same type, but has `i32` and `i64`
        "#]],
    );
}

#[test]
fn builders_infer_results_and_take_the_rest_by_name() {
    let ctx = &mut context();
    let body = parse(ctx, "").body(ctx);
    let mut b = Builder::at_end(ctx, body);
    let one = b.create(ConstantOp::build(Attr::int(&b, Type::I32, 1))).result(&b);
    let sum = b.create(AddIOp::build(one, one).overflow_flags(IntegerOverflowFlags::NSW));
    let less = b.create(CmpIOp::build(CmpIPredicate::Slt, one, sum.result(&b)));
    assert_eq!(sum.overflow_flags(ctx), IntegerOverflowFlags::NSW);
    assert_eq!(less.result(ctx).ty(ctx), Type::I1);
    less.set_predicate(ctx, CmpIPredicate::Eq);
    assert!(matches!(less.cast::<Ops>(ctx), Some(Ops::CmpIOp(op)) if op.predicate(ctx) == CmpIPredicate::Eq));
    less.verify(ctx).unwrap();
}

#[test]
fn only_a_division_that_cannot_trap_is_pure() {
    let ctx = &mut context();
    let text = "%zero = arith.constant 0 : i8  %minus = arith.constant 255 : i8
                %0 = arith.divui %zero, %zero : i8
                %1 = arith.divui %zero, %minus : i8
                %2 = arith.divsi %zero, %minus : i8";
    let body = parse(ctx, text).body(ctx);
    assert_eq!(body.ops(ctx).skip(2).map(|op| op.is_pure(ctx)).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_division_runs_early_unless_its_divisor_may_trap() {
    let may_run_early = |op: &str, divisor: &str, ty: &str| {
        let mut ctx = context();
        let text = format!("%d = arith.constant {divisor} : {ty}\n%q = arith.{op} %d, %d : {ty}");
        let module = parse(&mut ctx, &text);
        module.region(&ctx, 0).ops(&ctx).next_back().unwrap().is_speculatable(&ctx)
    };
    assert!(may_run_early("divsi", "2", "i8"));
    assert!(may_run_early("divui", "-1", "i8"));
    assert!(may_run_early("ceildivsi", "dense<3>", "vector<2xi8>"));
    assert!(!may_run_early("divui", "0", "i8"));
    assert!(!may_run_early("divsi", "255", "i8"));
    assert!(!may_run_early("divsi", "dense<[1, 0]>", "vector<2xi8>"));
}
