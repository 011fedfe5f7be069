//! Odd definitions that `mlir-tblgen` accepts.

use expect_test::expect;
use odsgen_ir::{Context, Type};
use odsgen_load::{Compiler, load};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/Accepted.td");

#[test]
fn they_generate_with_warnings() {
    let mut compiler = Compiler::default();
    let rust = compiler.rust(&[FILE]).unwrap().replace(' ', "");
    for wanted in ["->DynShape", "other:DynProducer", "fnin_a_2(", "fnbuild(terms:&[ir::Value])"] {
        assert!(rust.contains(wanted), "{wanted}");
    }
    let warnings: Vec<_> = compiler.notes().iter().map(|it| it.message.as_str()).collect();
    expect![[r#"
        the default of `style` is not a string, so it is left out
        there is no op `LeefOp`
        "a-b" can only be written in quotes, so this op has the generic form alone
        `inA` and `in_A` are both `in_a` in Rust, so this one gets a number"#]]
    .assert_eq(&warnings.join("\n"));
}

#[test]
fn their_text_reads_back() {
    let ctx = &mut Context::new();
    load(ctx, FILE).unwrap();
    let mut read = |text: &str| odsgen_ir::parse(ctx, text).unwrap().display(ctx).to_string();
    let printed =
        read("\"d.a-b\"() : () -> ()\nd.pick 1 {x = #d<time-slot<1 of f32>>}\n\"d.leaf\"() : () -> ()");
    expect![[r#"
        module {
          "d.a-b"() : () -> ()
          d.pick 1 {x = #d<time-slot<1 of f32>> : f32}
          "d.leaf"() : () -> ()
        }"#]]
    .assert_eq(&printed);
    assert_eq!(read(&printed), printed);
}

#[test]
fn kept_texts_are_equal_but_for_white_space() {
    let ctx = &mut Context::new();
    load(ctx, FILE).unwrap();
    let texts = [
        "!d.q<i8, 1.0 : a b>",
        "!d.q< i8,1.0:a\n b>",
        "!d.q<i8, 1.0 : ab>",
        r#"!d.q<"\", ">"#,
        r#"!d.q<"\",">"#,
    ];
    let [first, respaced, joined, string, other_string] = texts.map(|it| Type::parse(ctx, it).unwrap());
    assert!(first == respaced && first != joined && string != other_string);
}
