//! The text of ops, blocks and regions.

use expect_test::expect;
use odsgen_ir::{PrintOptions, Source};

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
    check(
        &[text],
        expect![[r#"
        module {
          %0:3 = "x.three"() : () -> (i1, i2, i3)
          "x.holder"(%0#1) ({
          ^bb0(%arg0: i8):
            %my_name = "toy.named"() : () -> i8
            %my_name_0 = "toy.named"() : () -> i8
            %2 = "x.use"(%arg0, %1, %0#2) : (i8, f32, i3) -> i1
          }, {
            %my_name = "toy.named"() : () -> i8
          }, {
          }, {
          ^bb0:
          }) : (i2) -> ()
          %1 = "x.late"(%1) : (f32) -> f32
        }
    "#]],
    );
}

#[test]
fn an_op_that_asks_for_the_name_of_an_argument_does_not_share_it() {
    let (op, start, end) =
        (r#"= "toy.arg"() : () -> i8"#, r#""x.a"() ({ ^e(%x: i8, %y: i8):"#, "}) : () -> ()");
    let names = |text: String| {
        let printed = outcome(&mut context(), &text, PrintOptions::default());
        printed
            .split('%')
            .skip(1)
            .map(|rest| rest.split([' ', ':']).next().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names(format!("{start} %a {op} {end}")), "arg0 arg1 arg1_0");
    assert_eq!(names(format!("%a {op} {start} {end}")), "arg1 arg0 arg1_0");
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
    check(
        &[text],
        expect![[r#"
        module {
          "toy.op"() ({
            "toy.end"()[^bb2, ^bb1, ^bb2] : () -> ()
          ^bb1(%0: i1):  // pred: ^bb0
            "toy.end"(%0)[^bb2] : (i1) -> ()
          ^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1
            "toy.end"() : () -> ()
          ^bb3:  // no predecessors
            "toy.end"() : () -> ()
          }) : () -> ()
        }
    "#]],
    );
}

#[test]
fn inherent_attributes_are_read_from_either_dictionary() {
    let text = r#"
        "toy.sized"() <{size = 1}> {other} : () -> ()
        "toy.sized"() {size = 2, other} : () -> ()
        "toy.sized"() <{"size" = 3}> : () -> ()
        "x.kept"() <[1]> {size = 4} : () -> ()"#;
    check(
        &[text],
        expect![[r#"
        module {
          "toy.sized"() <{size = 1 : i64}> {other} : () -> ()
          "toy.sized"() <{size = 2 : i64}> {other} : () -> ()
          "toy.sized"() <{size = 3 : i64}> : () -> ()
          "x.kept"() <[1]> {size = 4 : i64} : () -> ()
        }
    "#]],
    );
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
    check(
        &[text, ""],
        expect![[r#"
        module @m attributes {sym_visibility = "private", x.y} {
          %0:2 = unrealized_conversion_cast to i1, i2 {a}
          "x.holder"() ({
            %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i1, i2 to i3
            builtin.module {
            }
          }) : () -> ()
        }
        module {
        }
    "#]],
    );
}

#[test]
fn locations_may_be_defined_after_their_use() {
    let text = "\"x.a\"() ({\n^b(%x: i1 loc(#late), %y: i1):\n\"x.b\"() : () -> ()\n}) : () -> () loc(#late)\n#late = loc(\"f\":7:8)";
    let options = PrintOptions { locations: true, ..PrintOptions::GENERIC };
    expect![[r##"
        #loc1 = loc("f":7:8)
        #loc2 = loc("t.mlir":2:23)
        "builtin.module"() ({
          "x.a"() ({
          ^bb0(%arg0: i1 loc("f":7:8), %arg1: i1 loc("t.mlir":2:23)):
            "x.b"() : () -> () loc(#loc3)
          }) : () -> () loc(#loc1)
        }) : () -> () loc(#loc)
        #loc = loc("t.mlir":0:0)
        #loc3 = loc("t.mlir":3:1)
    "##]]
    .assert_eq(&outcome(&mut context(), text, options));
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
        expect![[r#"
            t.mlir:1:7: error: no value `%no` is defined in this region or around it
            t.mlir:2:1: error: `%a` is defined again
            t.mlir:1:6: note: it is first defined here
            t.mlir:2:7: error: `%a` is used as `i2`, but its type is `i1`
            t.mlir:1:6: note: it is defined here
            t.mlir:1:7: error: `%a` is used as `i2`, but its type is `i1`
            t.mlir:2:6: note: it is defined here
            t.mlir:1:11: error: `%a` is used as `i2`, but its type is `i1`
            t.mlir:1:7: note: this use says so
            t.mlir:2:7: error: `%a` has no result #1: its last is #0
            t.mlir:1:6: note: it is defined here
            t.mlir:1:1: error: `x.a` has 1 result, but this names 2
            t.mlir:1:4: error: a name stands for at least one result
            t.mlir:1:12: error: each operand needs one type, but the counts are 1 and 0
            t.mlir:1:20: error: this region has no block `^no`
            t.mlir:1:16: error: `^a` is defined again
            t.mlir:1:12: note: it is first defined here
            t.mlir:1:30: error: expected an op, or `}` to close the region, found the end of the text
            t.mlir:1:11: error: expected a function type
            t.mlir:1:24: error: the location alias `#no` is never defined
            t.mlir:1:1: error: the name of an op can neither be empty nor hold a null character
            t.mlir:1:16: error: `toy.sized` has no property `sise`
            note: did you mean `size`?
            t.mlir:1:28: error: this dictionary has `size`, which the op already has
            t.mlir:1:7: error: `toy.op` has no syntax of its own here: give it a format or a hook, or use the generic form
            t.mlir:1:1: error: no op is called `modul` here
            note: did you mean `builtin.module`?
        "#]],
    );
}

#[test]
fn unknown_ops_need_permission() {
    let mut ctx = context();
    ctx.allow_unregistered(false);
    let texts = [r#""toy.sised"() : () -> ()"#, r#""x.a"() : () -> ()"#, "x.a"];
    expect![[r#"
        t.mlir:1:1: error: the dialect `toy` ships no op `toy.sised`
        note: did you mean `toy.sized`?
        note: `--allow-unregistered-dialect`, or `Context::allow_unregistered`, keeps such an op as it is
        t.mlir:1:1: error: `x.a` is of the dialect `x`, which is not registered
        note: `--allow-unregistered-dialect`, or `Context::allow_unregistered`, keeps such an op as it is
        t.mlir:1:1: error: `x.a` is of the dialect `x`, which is not registered
        note: an op that is not registered can be read in the generic form only
    "#]]
    .assert_eq(&texts.map(|text| outcome(&mut ctx, text, PrintOptions::default())).concat());
}

#[test]
fn errors_quote_their_line() {
    let source = Source { name: "t.mlir", text: "\u{feff}\t\"é\"(%x) : (i1) -> ()\r\n", first_line: 10 };
    let error = source.parse(&mut context()).unwrap_err();
    let expected = "t.mlir:10:7: error: no value `%x` is defined in this region or around it\n\t\"é\"(%x) : (i1) -> ()\n\t    ^\n";
    assert_eq!(error.render(source), expected);
}

#[test]
fn regions_nest_to_any_depth() {
    const DEPTH: usize = 20_000;
    let (open, close) = ("\"x.a\"(%0) ({".repeat(DEPTH), "}) : (i1) -> ()".repeat(DEPTH));
    let text = format!("%0 = \"x.b\"() : () -> i1 {open}{close}");
    let printed = outcome(&mut context(), &text, PrintOptions::default());
    assert_eq!(printed.matches("x.a").count(), DEPTH);
    assert!(printed.lines().all(|line| line.len() < 2100));
}

#[test]
fn call_stacks_have_any_depth() {
    const DEPTH: usize = 20_000;
    let frames: String = (0..DEPTH).map(|line| format!("callsite(\"f\":{line}:1 at ")).collect();
    let text = format!("\"x.a\"() : () -> () loc({frames}unknown{})", ")".repeat(DEPTH));
    for local_scope in [false, true] {
        let options =
            PrintOptions { locations: true, local_scope, generic: false, ..PrintOptions::default() };
        let printed = outcome(&mut context(), &text, options);
        assert_eq!(outcome(&mut context(), &printed, options).matches("callsite").count(), DEPTH);
    }
}

#[test]
fn bytes_that_are_not_utf8_are_kept() {
    let text = odsgen_ir::decode(b"// caf\xE9\n\"x.a\"() {s = \"caf\xE9\"} : () -> ()".to_vec());
    assert!(outcome(&mut context(), &text, PrintOptions::default()).contains(r#"{s = "caf\E9"}"#));
    let stray = outcome(&mut context(), &odsgen_ir::decode(b"\n\xE9".to_vec()), PrintOptions::default());
    assert!(stray.starts_with("t.mlir:2:1: error"), "{stray}");
}

#[test]
fn resources_are_kept() {
    let section = r#"{-# dialect_resources: {builtin: {r: "0x400000000102"}}, external_resources: {a: {k: true}} #-}
        {-# external_resources: {b: {l: false}} #-}"#;
    for value in ["dense_resource<r> : tensor<2xi8>", "#x.r<dense_resource<r> : tensor<2xi8>>"] {
        for local_scope in [false, true] {
            let text = format!("\"x.a\"() {{v = {value}}} : () -> ()\n{section}");
            let printed = outcome(&mut context(), &text, PrintOptions { local_scope, ..Default::default() });
            for part in [value, r#"r: "0x400000000102""#, "k: true", "l: false"] {
                assert!(printed.contains(part), "{printed}");
            }
        }
    }
}

#[test]
fn large_modules_print_as_small_ones_do() {
    let part = |index: usize| {
        let map = format!("affine_map<() -> ({})>", index % 7);
        format!(
            "module @m{index} {{ %0:300 = \"x.a\"() {{d = distinct[{index}]<{map}>}} : () -> ({}) }}\n",
            ["i1"; 300].join(", ")
        )
    };
    let text: String = (0..100).map(part).collect();
    for options in [PrintOptions::default(), PrintOptions::GENERIC] {
        let printed = outcome(&mut context(), &text, options);
        assert!(
            printed.contains("#map6 = affine_map<() -> (6)>\n#distinct = distinct[0]<#map>\n"),
            "{printed:.500}"
        );
        assert!(printed.contains("#distinct99 = distinct[99]<#map1>\n"));
        let uses = printed
            .split("{d = #distinct")
            .skip(2)
            .map(|rest| rest.split('}').next().unwrap().parse::<usize>().unwrap());
        assert!(uses.eq(1..100));
    }
}

#[test]
fn a_kept_name_that_ends_in_a_hyphen_reads_back() {
    let text = r#""x.a"() {a = #x.b-} : () -> !x.-"#;
    assert!(outcome(&mut context(), text, PrintOptions::default()).contains(text));
}
