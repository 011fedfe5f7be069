//! The text of ops, blocks and regions.

use expect_test::expect;
use odsgen_ir::{MAX_NESTING, PrintOptions, Source};

use crate::toy::{check, context, outcome};

#[test]
fn values_are_renamed_region_by_region() {
    let text = r#"
        %a:2, %b = "x.three"() : () -> (i1, i2, i3)
        "x.holder"(%a#1) ({
        ^entry(%a_rather_long_name: i8):
          %n = "toy.named"() : () -> i8
          %m = "toy.named"() : () -> i8
          %v = "x.use"(%a_rather_long_name, %later, %b) : (i8, f32, i3) -> i1
        }, {
          %n = "toy.named"() : () -> i8
        }, {}, {^empty:}) : (i2) -> ()
        %later = "x.late"(%later) : (f32) -> f32"#;
    check(&[text], expect![]);
}

#[test]
fn blocks_list_their_predecessors() {
    let text = r#"
        "toy.op"() ({
          "toy.end"()[^b, ^a, ^b] : () -> ()
        ^a(%x: i1):
          "toy.end"(%x)[^b] : (i1) -> ()
        ^b:
          "toy.end"() : () -> ()
        ^dead:
          "toy.end"() : () -> ()
        }) : () -> ()"#;
    check(&[text], expect![]);
}

#[test]
fn inherent_attributes_are_read_from_either_dictionary() {
    let text = r#"
        "toy.sized"() <{size = 1}> {other} : () -> ()
        "toy.sized"() {size = 2, other} : () -> ()
        "toy.sized"() <{"size" = 3}> : () -> ()
        "x.kept"() <[1]> {size = 4} : () -> ()"#;
    check(&[text], expect![]);
}

#[test]
fn builtin_ops_drop_their_prefix_in_modules_only() {
    let text = r#"
        builtin.module @m attributes {x.y, sym_visibility = "private"} {
          %0:2 = builtin.unrealized_conversion_cast to i1, i2 {a}
          "x.holder"() ({
            %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i1, i2 to i3
            builtin.module {}
          }) : () -> ()
        }"#;
    check(&[text, ""], expect![]);
}

#[test]
fn locations_may_be_defined_after_their_use() {
    let text = "\"x.a\"() ({\n^b(%x: i1 loc(#late), %y: i1):\n\"x.b\"() : () -> ()\n}) : () -> () loc(#late)\n#late = loc(\"f\":7:8)";
    let options = PrintOptions { locations: true, ..PrintOptions::GENERIC };
    expect![].assert_eq(&outcome(&mut context(), text, options));
}

#[test]
fn faults_in_names_are_located() {
    check(
        &[
            r#""x.a"(%no) : (i1) -> ()"#,
            "%a = \"x.a\"() : () -> i1\n%a = \"x.a\"() : () -> i1",
            "%a = \"x.a\"() : () -> i1\n\"x.b\"(%a) : (i2) -> ()",
            "\"x.b\"(%a) : (i2) -> ()\n%a = \"x.a\"() : () -> i1",
            r#""x.b"(%a, %a) : (i1, i2) -> ()"#,
            "%a = \"x.a\"() : () -> i1\n\"x.b\"(%a#1) : (i1) -> ()",
            r#"%a, %b = "x.a"() : () -> i1"#,
            r#"%a:0 = "x.a"() : () -> ()"#,
            r#"%a = "x.a"(%a) : () -> i1"#,
            r#""x.a"() ({ "x.b"()[^no] : () -> () }) : () -> ()"#,
            r#""x.a"() ({ ^a: ^a: }) : () -> ()"#,
            r#""x.a"() ({ "x.b"() : () -> ()"#,
            r#""x.a"() : i1"#,
            r#""x.a"() : () -> () loc(#no)"#,
            r#"""() : () -> ()"#,
            r#""toy.sized"() <{sise = 1}> : () -> ()"#,
            r#""toy.sized"() <{size = 1}> {size = 2} : () -> ()"#,
            "toy.op",
            "modul {}",
        ],
        expect![],
    );
}

#[test]
fn unknown_ops_need_permission() {
    let mut ctx = context();
    ctx.allow_unregistered(false);
    let texts = [r#""toy.sised"() : () -> ()"#, r#""x.a"() : () -> ()"#, "x.a"];
    expect![].assert_eq(&texts.map(|text| outcome(&mut ctx, text, PrintOptions::default())).concat());
}

#[test]
fn errors_quote_their_line() {
    let source = Source { name: "t.mlir", text: "\u{feff}\t\"é\"(%x) : (i1) -> ()\r\n", first_line: 10 };
    let error = source.parse(&mut context()).unwrap_err();
    let expected = "t.mlir:10:7: error: no value `%x` is defined in this region or around it\n\t\"é\"(%x) : (i1) -> ()\n\t    ^\n";
    assert_eq!(error.render(source), expected);
}

#[test]
fn nesting_has_a_limit() {
    let nest = |depth| "\"x.a\"() ({".repeat(depth) + &"}) : () -> ()".repeat(depth);
    let within = outcome(&mut context(), &nest(MAX_NESTING as usize - 1), PrintOptions::default());
    assert!(within.starts_with("module {"));
    check(&[&nest(100_000)], expect![]);
}

#[test]
fn large_modules_print_as_small_ones_do() {
    let part = |index: usize| {
        let map = format!("affine_map<() -> ({})>", index % 7);
        format!("module @m{index} {{ %0:300 = \"x.a\"() {{d = distinct[{index}]<{map}>}} : () -> ({}) }}\n", ["i1"; 300].join(", "))
    };
    let text: String = (0..100).map(part).collect();
    for options in [PrintOptions::default(), PrintOptions::GENERIC] {
        let printed = outcome(&mut context(), &text, options);
        assert!(printed.contains("#map6 = affine_map<() -> (6)>\n#distinct = distinct[0]<#map>\n"), "{printed:.500}");
        assert!(printed.contains("#distinct99 = distinct[99]<#map1>\n"));
        let uses = printed.split("{d = #distinct").skip(2).map(|rest| rest.split('}').next().unwrap().parse::<usize>().unwrap());
        assert!(uses.eq(1..100));
    }
}
