//! What a format prints reads back as the same IR.

mod random;

use expect_test::expect;
use odsgen_ir::{Context, Op, PrintOptions};

/// All that an op holds. Types and attributes go by their handles, which no printer can get wrong.
fn contents(ctx: &Context, root: Op) -> (String, Vec<String>) {
    let parts = |op: Op| {
        let types: Vec<_> = op.operand_types(ctx).chain(op.result_types(ctx)).collect();
        format!("{} {types:?} {:?} {:?}", op.name(ctx), op.slots(ctx), op.dictionary(ctx))
    };
    (root.display_with(ctx, PrintOptions::GENERIC).to_string(), root.walk(ctx).map(parts).collect())
}

/// How `text` prints, or why that does not read back.
fn reprint(ctx: &mut Context, text: &str, options: PrintOptions) -> Result<String, String> {
    let module = odsgen_ir::parse(ctx, text).map_err(|error| format!("{text}\nis refused: {error}"))?;
    let printed = module.display_with(ctx, options).to_string();
    match odsgen_ir::parse(ctx, &printed) {
        Ok(read) if contents(ctx, *read) == contents(ctx, *module) => Ok(printed),
        Ok(_) => Err(format!("{text}\nprints as other IR:\n{printed}")),
        Err(error) => Err(format!("{text}\nprints as\n{printed}\nwhich is refused: {error}")),
    }
}

fn lookahead() -> Context {
    let mut ctx = Context::new();
    odsgen_load::load(&mut ctx, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/read_back/Lookahead.td"))
        .unwrap();
    ctx
}

fn printed(text: &str) -> String {
    reprint(&mut lookahead(), text, PrintOptions::default()).unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn the_parser_looks_ahead() {
    let text = r#"
        "d.hold"() <{v = #d.leading<<4>>}> : () -> ()
        "d.hold"() <{v = #d.enums<1, wee>}> : () -> ()
        "d.hold"() <{v = #d.keyed<t, core = 2>}> : () -> ()
        "d.first"() <{dims = #d.dims<4>}> : () -> ()
        "d.props"() <{n = 1}> : () -> ()
        %a = "d.named"() : () -> i8
        "d.lay"(%a) <{layout = #d.tiled<2>}> : (i8) -> ()
        "d.last"(%a, %a, %a) : (i8, i8, i8) -> ()
        "d.last"(%a) : (i8) -> ()
        "d.body"() ({}) {t.k} : () -> ()
        "d.body"() ({^empty:}) : () -> ()
        "d.own"() <{v = #d.own<1> : i8}> : () -> ()
        "d.own"() <{v = #d.own<1>}> : () -> ()"#;
    expect![[r#"
        module {
          d.hold {v = #d.leading<<4>>}
          d.hold {v = #d.enums<1, wee>}
          d.hold {v = #d.keyed<t, core = 2>}
          d.first <4>
          d.props <{n = 1 : i64}>
          %_257.x = d.named
          d.lay %_257.x to #d.tiled<2> : i8
          d.last %_257.x, %_257.x, %_257.x
          d.last , %_257.x
          d.body {t.k}
          d.body {
          ^bb0:
          }
          d.own #d.own<1> : i8
          d.own <1>
        }"#]]
    .assert_eq(&printed(text));
}

#[test]
fn what_a_format_cannot_say_is_generic() {
    let text = r#"
        "d.any"() {t.k} : () -> ()
        %a, %t, %u = unrealized_conversion_cast to i8, tensor<2xi8>, tensor<?xi8>
        "d.both"(%a, %a, %a) <{operandSegmentSizes = array<i32: 1, 2>}> : (i8, i8, i8) -> ()
        "d.rider"() <{b = "b"}> : () -> ()
        "d.rider"() <{a = 1, b = "b" : i8}> : () -> ()
        "d.rider"() <{a = 1, b = "b"}> : () -> ()
        %s = "d.same"(%t, %u) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
        "d.hold"() <{v = [#d<"pair"{a = 5}>, #d<"pair"{b = 5}>]}> : () -> ()
        "d.hold"() <{v = [#d<"twins"{a = i8}>, #d<"twins"{b = i8}>]}> : () -> ()"#;
    expect![[r#"
        module {
          "d.any"() {t.k} : () -> ()
          %0:3 = unrealized_conversion_cast to i8, tensor<2xi8>, tensor<?xi8>
          "d.both"(%0#0, %0#0, %0#0) <{operandSegmentSizes = array<i32: 1, 2>}> : (i8, i8, i8) -> ()
          "d.rider"() <{b = "b"}> : () -> ()
          "d.rider"() <{a = 1 : i64, b = "b" : i8}> : () -> ()
          d.rider at 1 "b"
          %1 = "d.same"(%0#1, %0#2) : (tensor<2xi8>, tensor<?xi8>) -> tensor<2xi8>
          d.hold {v = [#d.pair<p, 5>, #d.pair<p, 1, 5>]}
          d.hold {v = [#d.twins<i8>, #d<"twins"{b = i8}>]}
        }"#]]
    .assert_eq(&printed(text));
}

#[test]
fn what_a_built_in_directive_cannot_say_is_generic() {
    let text = r#"
        "d.symbol"() <{access = "public", name = "a"}> : () -> ()
        "d.symbol"() <{name = "a"}> : () -> ()
        "d.symbol"() <{access = "public", like = @a}> : () -> ()
        "d.symbol"() <{access = "public", name = "a" : i8}> : () -> ()
        "d.access"() : () -> ()
        "d.access"() <{access = "odd"}> : () -> ()
        %i = unrealized_conversion_cast to index
        d.indices [%i, [4]]
        "d.indices"(%i) <{integers = array<i64: 4>, scalable = array<i1: false>}> : (index) -> ()
        "d.indices"() <{integers = array<i64: 4>, scalable = array<i1>}> : () -> ()
        "d.sizes"() <{sizes = array<i64: 3, 4>}> : () -> ()
        "d.sizes"() <{sizes = array<i64: -3>}> : () -> ()
        "d.sizes"() : () -> ()"#;
    expect![[r#"
        module {
          d.symbol public @a
          "d.symbol"() <{name = "a"}> : () -> ()
          "d.symbol"() <{access = "public", like = @a}> : () -> ()
          "d.symbol"() <{access = "public", name = "a" : i8}> : () -> ()
          d.access()
          "d.access"() <{access = "odd"}> : () -> ()
          %0 = unrealized_conversion_cast to index
          d.indices [%0, [4]]
          "d.indices"(%0) <{integers = array<i64: 4>, scalable = array<i1: false>}> : (index) -> ()
          "d.indices"() <{integers = array<i64: 4>, scalable = array<i1>}> : () -> ()
          d.sizes(3x4)
          "d.sizes"() <{sizes = array<i64: -3>}> : () -> ()
          "d.sizes"() : () -> ()
        }"#]]
    .assert_eq(&printed(text));
}

#[test]
fn looking_ahead_keeps_the_first_error() {
    let texts = [
        "d.byte 300",
        r#""d.hold"() <{v = #d.enums<1, wee, blue>}> : () -> ()"#,
        r#""d.hold"() <{v = #d<"pair"{c = 5}>}> : () -> ()"#,
        "d.rider at\nd.rider",
    ];
    let ctx = &mut lookahead();
    let errors = texts.map(|text| format!("{}\n", odsgen_ir::parse(ctx, text).expect_err(text)));
    expect![[r#"
        <string>:1:8: error: this integer is out of the range of `i8`
        <string>:1:30: error: expected `>`, found `wee`
        <string>:1:27: error: `d.pair` has no parameter `c`
        <string>:1:11: error: expected a 64-bit integer, found `d.rider`
    "#]]
    .assert_eq(&errors.concat());
}
