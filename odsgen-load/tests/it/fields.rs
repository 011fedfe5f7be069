//! What the fields of definitions mean to the IR.

use expect_test::expect;
use odsgen_ir::{Context, Parser, PrintOptions, Type};

fn context() -> Context {
    let mut ctx = Context::new();
    odsgen_load::load(&mut ctx, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/Fields.td")).unwrap();
    ctx
}

/// The last op of each text as it is printed, or else the error.
fn outcomes(options: PrintOptions, texts: &[&str]) -> String {
    let ctx = &mut context();
    let outcome = |text: &&str| match odsgen_ir::parse(ctx, text) {
        Ok(module) => {
            let printed = module.display_with(ctx, options).to_string();
            format!("{}\n", printed.lines().rfind(|line| line.contains("f.")).unwrap().trim())
        }
        Err(error) => format!("error: {}\n", error.message()),
    };
    texts.iter().map(outcome).collect()
}

#[test]
fn a_negative_case_follows_the_one_before() {
    let texts = [
        "f.paint Red",
        "f.paint Green",
        "f.paint Blue",
        "f.paint",
        r#""f.paint"() <{hue = -1 : i32}> : () -> ()"#,
    ];
    expect![[r#"
        "f.paint"() <{hue = 0 : i32}> : () -> ()
        "f.paint"() <{hue = 1 : i32}> : () -> ()
        "f.paint"() <{hue = 7 : i32}> : () -> ()
        "f.paint"() <{hue = 8 : i32}> : () -> ()
        error: `f.paint` needs `hue` to be a hue, but it is -1 : i32
    "#]]
    .assert_eq(&outcomes(PrintOptions::GENERIC, &texts));
}

#[test]
fn defaults_and_getters_go_through_an_attributes_own_code() {
    let texts = [
        r#""f.size"() : () -> ()"#,
        r#""f.size"() <{n = 32}> : () -> ()"#,
        r#""f.size"() <{n = 40}> : () -> ()"#,
    ];
    expect![[r#"
        "f.size"() <{m = 3 : i32, n = 16 : i64}> : () -> ()
        "f.size"() <{m = 3 : i32, n = 32 : i64}> : () -> ()
        error: `f.size` breaks its constraint: at most four bytes
    "#]]
    .assert_eq(&outcomes(PrintOptions::GENERIC, &texts));
}

#[test]
fn a_name_in_a_shared_constraint_has_the_type_of_each_ops_getter() {
    let texts = [
        r#""f.unsigned"() <{m = 0, n = 99 : i32}> : () -> ()"#,
        r#""f.unsigned"() <{m = 0, n = -1 : i32}> : () -> ()"#,
        r#""f.signed"() <{m = 0, n = -1 : si32}> : () -> ()"#,
    ];
    expect![[r#"
        "f.unsigned"() <{m = 0 : i64, n = 99 : i32}> : () -> ()
        error: `f.unsigned` needs `m` to be i64 integer beside a small n, but it is 0 : i64
        "f.signed"() <{m = 0 : i64, n = -1 : si32}> : () -> ()
    "#]]
    .assert_eq(&outcomes(PrintOptions::GENERIC, &texts));
}

#[test]
fn integers_have_the_sign_and_the_range_of_their_cpp_types() {
    let texts = [
        "f.count 200 -128 <{n = 1}> {a = #f.level<-32768 [127]>}",
        "f.count -56 0 <{n = 1}>",
        "f.count 256 0 <{n = 1}>",
        "f.count 0 128 <{n = 1}>",
        "f.count 0 0 <{n = 3000000000}>",
        "f.count 0 0",
        "f.count 0 0 <{n = 1}> {a = #f.level<40000 []>}",
        "f.count 0 0 <{n = 1}> {a = #f.level<0 [1, 200]>}",
    ];
    expect![[r#"
        f.count 200 -128 <{n = 1 : i32}> {a = #f.level<-32768[127]>}
        f.count 200 0 <{n = 1 : i32}>
        error: this integer is out of the range of `i8`
        error: this does not fit in a signed 8-bit integer
        error: `f.count` needs `n` to be int32_t, but it is 3000000000 : i64
        error: `f.count` needs the property `n`
        error: this does not fit in a signed 16-bit integer
        error: this does not fit in a signed 8-bit integer
    "#]]
    .assert_eq(&outcomes(PrintOptions::default(), &texts));
}

#[test]
fn a_shaped_type_answers_the_queries_of_types() {
    let ctx = &mut context();
    let [tile, grid] = ["!f.tile<[2, 3] f32>", "!f.grid<f32 [1] [2, 3]>"]
        .map(|text| Parser::parse_all(ctx, text, Parser::parse_type).unwrap());
    for ty in [tile, grid] {
        assert!(ty.is_shaped(ctx) && !ty.is_tensor(ctx));
        assert_eq!((ty.shape(ctx), ty.element_type(ctx)), (Some(&[2, 3][..]), Some(Type::F32)));
        assert_eq!(ty.element_count(ctx), Some(6));
    }
    let changed = grid.with_element_type(ctx, Type::I1).with_shape(ctx, &[4]).unwrap();
    assert_eq!(changed.display(ctx).to_string(), "!f.grid<i1[1] [4]>");
}

fn applied(op: &str, from: &str, to: &str) -> String {
    format!("%0 = unrealized_conversion_cast to {from}\n\"f.{op}\"(%0) : ({from}) -> ({to})")
}

#[test]
fn a_shaped_type_takes_part_in_traits() {
    let results = [
        "!f.tile<[2] f32>",
        "tensor<?xf32>",
        "!f.tile<[7, 7] f32>",
        "!f.grid<f32 [2] [3]>",
        "!f.tile<[2] i1>",
    ];
    let texts = results.map(|to| applied("add", "!f.tile<[2] f32>", to));
    expect![[r#"
        %1 = "f.add"(%0) : (!f.tile<[2] f32>) -> !f.tile<[2] f32>
        %1 = "f.add"(%0) : (!f.tile<[2] f32>) -> tensor<?xf32>
        error: `f.add` needs operands and results of the same rank, but has `!f.tile<[2] f32>` and `!f.tile<[7, 7] f32>`
        error: `f.add` needs operands and results of the same shape, but has `!f.tile<[2] f32>` and `!f.grid<f32[2] [3]>`
        error: `f.add` needs operands and results of the same element type, but has `!f.tile<[2] f32>` and `!f.tile<[2] i1>`
    "#]].assert_eq(&outcomes(PrintOptions::default(), &texts.each_ref().map(String::as_str)));
}

#[test]
fn interfaces_of_the_base_classes_check_their_ops() {
    let cases = [
        ("dim", "index"),
        ("dim", "i32"),
        ("dim", ""),
        ("merge", ""),
        ("move", "memref<f32, 1>"),
        ("move", "memref<*xf32, 1>"),
        ("part", "i1"),
        ("take", "i1"),
        ("take", "i1, i1"),
    ];
    let texts = cases.map(|(op, to)| applied(op, "memref<f32>", to));
    expect![[r#"
        %1 = "f.dim"(%0) : (memref<f32>) -> index
        error: `f.dim` gives a size, which is an `index` and not `i32`
        error: `f.dim` needs one result, but it has 0
        error: `f.merge` needs one region, of one block
        %1 = "f.move"(%0) : (memref<f32>) -> memref<f32, 1>
        error: `f.move` changes a memory space, so it needs an operand of the kind of `memref<*xf32, 1>`
        error: `f.part` works on a subset, so it must either extract or insert one
        %1 = "f.take"(%0) : (memref<f32>) -> i1
        error: `f.take` needs one result, but it has 2
    "#]]
    .assert_eq(&outcomes(PrintOptions::default(), &texts.each_ref().map(String::as_str)));
}
