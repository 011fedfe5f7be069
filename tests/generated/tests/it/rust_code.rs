//! Builders and methods that are written in Rust in a definition.

use odsgen_test_support::mlir;

use expect_test::expect;
use odsgen_ir::prelude::*;

use self::r::*;

mod r {
    odsgen_macros::include_ops!("rust_code.td");
}

fn context() -> Context {
    let mut ctx = Context::new();
    register(&mut ctx);
    ctx
}

#[test]
fn op_builders_take_defaults_and_closures() {
    let ctx = &mut context();
    let b = &mut Builder::new(ctx);
    let mut zero = None;
    let outer = b.create(EachOp::build(&[]).body_builder(|b, _| {
        let wide = b.create(ConstantOp::build_int(7).width(64)).result(b);
        b.create(ConstantOp::build_with_is_set(true));
        zero = Some(b.create(ConstantOp::build_default()));
        b.create(EachOp::build(&[wide]).body_builder(|b, arguments| {
            b.create(EachOp::build(arguments));
        }));
    }));
    assert!(zero.unwrap().is_zero(ctx));
    outer.verify(ctx).unwrap();
    expect![[r#"
        "r.each"() ({
          %0 = "r.constant"() <{value = 7 : i64}> : () -> i64
          %1 = "r.constant"() <{value = 1 : i64}> : () -> i1
          %2 = "r.constant"() <{value = 0 : i64}> : () -> i32
          "r.each"(%0) ({
          ^bb0(%arg0: i64):
            "r.each"(%arg0) ({
            ^bb0(%arg1: i64):
            }) : (i64) -> ()
          }) : (i64) -> ()
        }) : () -> ()"#]]
    .assert_eq(&outer.display(ctx).to_string());
}

#[test]
fn a_hook_can_stand_in_the_definition() {
    let ctx = &mut context();
    let op = Builder::new(ctx).create(ConstantOp::build_int(13));
    assert!(Op::verify(*op, ctx).unwrap_err().message().contains("is \"unlucky\""));
}

#[test]
fn type_builders_take_defaults() {
    let ctx = &context();
    assert_eq!(LanesType::get(ctx, Type::I8, None).bits(ctx), Some(32));
    assert_eq!(LanesType::get(ctx, Type::I8, Some(2)).bits(ctx), Some(16));
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_tblgen_reads_the_same_file() {
    let include = mlir::include();
    let args = ["-gen-op-decls", "-I", include.to_str().unwrap()];
    let cpp = mlir::run("mlir-tblgen", &args, include_str!("../../defs/rust_code.td")).unwrap();
    assert!(cpp.contains("bool isZero()") && !cpp.contains("pub fn"));
}
