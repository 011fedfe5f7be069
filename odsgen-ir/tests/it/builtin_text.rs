//! The text of builtin types, attributes and locations.

use expect_test::{Expect, expect};
use odsgen_ir::{
    AffineExpr, AffineMap, Attr, Context, DYNAMIC, Float, FloatFormat, PrintOptions, Printer, Type,
};

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    ctx
}

fn reprint(ctx: &mut Context, text: &str) -> String {
    match Attr::parse(ctx, text) {
        Ok(attr) => attr.display(ctx).to_string(),
        Err(error) => format!("error at {}: {}", error.position().unwrap().column, error.message()),
    }
}

fn check(cases: &[&str], expected: Expect) {
    let mut ctx = context();
    expected.assert_eq(&cases.iter().map(|case| reprint(&mut ctx, case) + "\n").collect::<String>());
}

/// Each of these prints as it is written.
const CANONICAL: &[&str] = &[
    "tensor<0x?xcomplex<f32>, \"encoding\">",
    "memref<2xvector<[4]x2xsi7>, strided<[?], offset: 3>, 1>",
    "memref<*xindex, 1>",
    "(i1, tuple<>) -> (() -> index)",
    "-170141183460469231731687303715884105728 : i128",
    "[1, 2 : i32, 1.500000e+00, 0x7FF0000000000000 : f64, true, unit]",
    "{a = @x::@\"y z\", b, \"c d\" = \"\\0A\\FF\\\\\"}",
    "array<bf16: 1.500000e+00>",
    "dense<[[1, 2], [3, -4]]> : vector<2x2xi4>",
    "dense<(1,2)> : tensor<2xcomplex<i8>>",
    "dense<[\"a\", \"b\"]> : tensor<2x!a.string>",
    "dense_resource<blob> : tensor<2xi8>",
    "sparse<[[0, 1], [1, 1]], [1, 2]> : tensor<2x2xi32>",
    "affine_map<(d0, d1)[s0] -> (d0 - d1 * 2, (d0 + s0) floordiv 4, -d1)>",
    "affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 mod 2 == 0)>",
    "loc(callsite(\"f\"(\"a\":1:2 to :5) at fused<1 : i64>[\"b\":1:2 to 3:4, \"c\"]))",
    "#a.b<[->], \"}\"> : i32",
    "!a<b-c>",
];

#[test]
fn canonical_text_is_unchanged() {
    let mut ctx = context();
    for text in CANONICAL {
        assert_eq!(reprint(&mut ctx, text), *text);
    }
}

#[test]
fn other_spellings_are_normalized() {
    check(
        &[
            "\u{FEFF}[255 : i8,\r\n 255 : ui8, -1 : i1, 0x10]",
            "[0.7 : f32, 0.1 : f80, 123456789.0 : f32, 1.0e9 : f8E4M3FN, 100.0 : f4E2M1FN]",
            "memref<2 x f32, affine_map<(i) -> (i)>, 0>",
            "[dense<[7, 7]> : tensor<2xi32>, dense<\"0x05\"> : tensor<3xi1>]",
            "[distinct[7]<>, distinct[3]<1>, #a.b<distinct[7]<>>]",
            "affine_map<(i, j)[n] -> (2 + n + j + i, i - (i floordiv 4) * 4, (i * 8 + j) mod 4, j + i)>",
            "loc(fused[\"a\", unknown, fused[\"b\", \"a\"]])",
        ],
        expect![[r#"
            [-1 : i8, 255 : ui8, true, 16]
            [0.699999988 : f32, 1.000000e-01 : f80, 0x4CEB79A3 : f32, 0x7F : f8E4M3FN, 6.000000e+00 : f4E2M1FN]
            memref<2xf32>
            [dense<7> : tensor<2xi32>, dense<[true, false, true]> : tensor<3xi1>]
            [distinct[0]<>, distinct[1]<1 : i64>, #a.b<distinct[0]<>>]
            affine_map<(d0, d1)[s0] -> (d1 + s0 + 2 + d0, d0 mod 4, d1 mod 4, d0 + d1)>
            loc(fused["a", "b"])
        "#]],
    );
}

#[test]
fn bad_text_gets_a_located_error() {
    check(
        &[
            "256 : i8",
            "1 : f32",
            "-2.0 : f8E8M0FNU",
            "i16777216",
            "vector<0xf32>",
            "tensor<2xtuple<>>",
            "memref<2xf32, strided<[1, 1]>>",
            "{a, a}",
            "\"a\\q\"",
            "dense<[[1], [2, 3]]> : tensor<2x2xi8>",
            "dense<[1, 2]> : tensor<3xi8>",
            "dense<1> : tensor<?xi8>",
            "sparse<[[2]], [1]> : tensor<2xi8>",
            "affine_map<(i, j) -> (i * j)>",
            "[distinct[0]<1>, distinct[0]<2>]",
            "#missing",
            "!a.b<(>",
            "é",
        ],
        expect![[r#"
            error at 1: this integer is out of the range of `i8`
            error at 1: a float needs a decimal point: write `1.0`
            error at 1: `f8E8M0FNU` has no negative values
            error at 1: an integer type has at most 16777215 bits
            error at 1: every size of a vector must be a positive constant
            error at 1: a tensor cannot hold elements of type `tuple<>`
            error at 1: this memref has rank 1, but its layout has rank 2
            error at 5: `a` is already in this dictionary
            error at 3: unknown escape in a string: use `\\`, `\"`, `\n`, `\t` or two hexadecimal digits
            error at 13: this has a different shape from the first item of its list
            error at 7: these elements have the shape [2], unlike `tensor<3xi8>`
            error at 10: elements need a type with a static shape, not `tensor<?xi8>`
            error at 8: the coordinate 2 is outside a dimension of size 2
            error at 25: this is not affine: one side of `*` must be free of dimensions
            error at 26: `distinct[0]` already refers to `1 : i64`
            error at 1: no alias `#missing` is defined above
            error at 7: expected `)`, found `>`
            error at 1: expected an attribute, found the stray character `é`
        "#]],
    );
}

#[test]
fn limits_are_refusals() {
    check(
        &[
            &"[".repeat(100_000),
            &"tuple<".repeat(100_000),
            &format!("dense<{}> : tensor<i8>", "[".repeat(100_000)),
            &format!("affine_map<(i) -> ({})>", "-(".repeat(100_000)),
            &format!("affine_map<(i, j) -> ({}0)>", "i + j + ".repeat(100_000)),
            &"9".repeat(100_000),
            "dense<1> : tensor<9223372036854775807x4xi32>",
        ],
        expect![[r#"
            error at 257: this is nested deeper than the limit of 256 levels
            error at 1531: this is nested deeper than the limit of 256 levels
            error at 262: this is nested deeper than the limit of 256 levels
            error at 276: this is nested deeper than the limit of 256 levels
            error at 4025: this expression chains more than the limit of 1000 operators
            error at 1: an integer has at most 20000 digits
            dense<1> : tensor<9223372036854775807x4xi32>
        "#]],
    );
}

#[test]
fn aliases_are_defined_before_their_uses() {
    let mut ctx = context();
    let text = "[loc(fused<affine_map<() -> (1)>>[\"a\"]), affine_set<() : ()>, affine_map<() -> (2)>]";
    let attr = Attr::parse(&mut ctx, text).unwrap();
    let mut printer = Printer::with_aliases(&ctx);
    printer.print_attr(attr);
    expect![[r##"
        #loc = loc("a")
        #map = affine_map<() -> (1)>
        #map1 = affine_map<() -> (2)>
        #set = affine_set<() : (0 == 0)>
        #loc1 = loc(fused<#map>[#loc])
        [#loc1, #set, #map1]"##]]
    .assert_eq(&printer.finish());
}

fn reprint_file(text: &str, options: PrintOptions) -> String {
    let mut ctx = context();
    match odsgen_ir::parse(&mut ctx, text) {
        Ok(module) => module.display_with(&ctx, options).to_string(),
        Err(error) => error.message().to_owned(),
    }
}

const FILE: &str = r#"#m = affine_map<(d0) -> (d0 + 1)>
#part = #t.part<#m>
"t.a"() ({
^bb0(%a: memref<2xf32, affine_map<(d0) -> (d0 + 2)>> loc("arg"("f":1:2))):
  "t.b"() {d = distinct[5]<1>, whole = #t.whole<#part, #part>} : () -> () loc(#later)
}) {a = affine_map<() -> (4)>, r = dense_resource<b> : tensor<2xi8>} : () -> memref<2xf32, #m>
#later = loc(callsite("x" at "y"))
{-# dialect_resources: { builtin: { b: "0x040000000102" } }, external_resources: { tool: { on: true } } #-}
"#;

#[test]
fn a_file_keeps_its_aliases_locations_and_resources() {
    let options = PrintOptions { locations: true, ..PrintOptions::default() };
    let printed = reprint_file(FILE, options);
    expect![[r##"
        #distinct = distinct[0]<1 : i64>
        #loc2 = loc("f":1:2)
        #map = affine_map<(d0) -> (d0 + 2)>
        #map1 = affine_map<(d0) -> (d0 + 1)>
        #map2 = affine_map<() -> (4)>
        #loc5 = loc("arg"(#loc2))
        #part = #t.part<#map1>
        module {
          %0 = "t.a"() ({
          ^bb0(%arg0: memref<2xf32, #map> loc("arg"(#loc2))):
            "t.b"() {d = #distinct, whole = #t.whole<#part, #part>} : () -> () loc(#loc6)
          }) {a = #map2, r = dense_resource<b> : tensor<2xi8>} : () -> memref<2xf32, #map1> loc(#loc1)
        } loc(#loc)
        #loc = loc("<string>":0:0)
        #loc1 = loc("<string>":3:1)
        #loc3 = loc("x")
        #loc4 = loc("y")
        #loc6 = loc(callsite(#loc3 at #loc4))

        {-#
          dialect_resources: {
            builtin: {
              b: "0x040000000102"
            }
          },
          external_resources: {
            tool: {
              on: true
            }
          }
        #-}"##]]
    .assert_eq(&printed);
    assert_eq!(reprint_file(&printed, options), printed);
    assert_eq!(reprint_file(&format!("\u{FEFF}{}", FILE.replace('\n', "\r\n")), options), printed);
}

#[test]
fn aliases_cannot_evade_the_limits() {
    let chain = |uses: usize| {
        let link = |at: usize| format!("#a{} = [{}]\n", at + 1, vec![format!("#a{at}"); uses].join(", "));
        reprint_file(
            &format!("#a0 = 1\n{}", (0..1000).map(link).collect::<String>()),
            PrintOptions::default(),
        )
    };
    expect!["this is nested deeper than the limit of 256 levels"].assert_eq(&chain(1));
    expect!["`#a26` expands to more than the limit of 1 GiB of text"].assert_eq(&chain(2));
}

/// Aliases up to `#a{last}`, each of which holds the one before twice.
fn doubling(first: &str, last: usize, holder: impl Fn(&str) -> String) -> String {
    let links = (0..last).map(|at| format!("#a{} = {}\n", at + 1, holder(&format!("#a{at}"))));
    format!("#a0 = {first}\n{}", links.collect::<String>())
}

#[test]
fn uses_of_aliases_count_together() {
    let text =
        doubling("1", 24, |it| format!("[{it}, {it}]")) + &"\"t.t\"() {a = #a24} : () -> ()\n".repeat(9);
    expect!["aliases expand to more than the limit of 1 GiB and 1000 times the text"]
        .assert_eq(&reprint_file(&text, PrintOptions::default()));
}

#[test]
fn shared_parts_do_not_make_a_message_endless() {
    let first = format!("loc(\"{}\")", "x".repeat(1000));
    let text =
        doubling(&first, 99, |it| format!("loc(callsite({it} at {it}))")) + "\"t.t\"() : () -> () loc(#a99)";
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, &text).unwrap();
    let shown = module.body(ctx).ops(ctx).next().unwrap().loc(ctx).display(ctx).to_string();
    assert!(shown.len() < 17 << 20 && shown.ends_with(" at ...))"));
    assert!(odsgen_ir::Diagnostic::new(shown).message().len() < 5_000);
}

#[test]
fn many_elements_are_hexadecimal() {
    let mut ctx = context();
    let attr = Attr::dense(&ctx, Type::tensor(&ctx, &[101], Type::I8), &Vec::from_iter(0..101i8)).unwrap();
    let text = attr.display(&ctx).to_string();
    assert!(text.starts_with("dense<\"0x000102") && text.ends_with("6364\"> : tensor<101xi8>"), "{text}");
    assert_eq!(Attr::parse(&mut ctx, &text).unwrap(), attr);
}

#[test]
fn many_flags_are_read_from_bits_or_bytes_and_printed_as_a_list() {
    let mut ctx = context();
    let flags: Vec<bool> = (0..102).map(|at| at % 3 == 0).collect();
    let attr = Attr::dense(&ctx, Type::tensor(&ctx, &[102], Type::I1), &flags).unwrap();
    let list = ["true, false, false"; 34].join(", ");
    assert_eq!(attr.display(&ctx).to_string(), format!("dense<[{list}]> : tensor<102xi1>"));
    let mut read = |hex: &str| Attr::parse(&mut ctx, &format!("dense<\"0x{hex}\"> : tensor<102xi1>")).ok();
    assert_eq!(read("49922449922449922449922409"), Some(attr));
    assert_eq!(read(&"010000".repeat(34)), Some(attr));
    assert_eq!(read(&"010000".repeat(33)), None);
    assert_eq!(read(&"020000".repeat(34)), None);
}

#[test]
fn every_narrow_float_survives_conversion() {
    for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 16) {
        let floats = (0..1 << format.width()).map(|bits| Float::from_bits(format, bits));
        for float in floats.filter(|float| !float.to_f64().is_nan()) {
            assert_eq!(Float::from_f64(format, float.to_f64()), float);
        }
    }
}

#[test]
fn maps_compose_and_give_strides() {
    let (i, j) = (AffineExpr::Dim(0), AffineExpr::Dim(1));
    let layout = AffineMap::new(2, 1, [i * AffineExpr::Symbol(0) + j * 2 + 5]);
    let transposed = layout.compose(&AffineMap::projection(2, [1, 0]));
    assert_eq!(transposed.evaluate(&[1, 10, 100]), Some(vec![1007]));
    assert_eq!(transposed.strides_and_offset(), Some(([2, DYNAMIC][..].into(), 5)));
}

#[test]
fn mutated_attributes_are_refused_or_read_back() {
    let ops = CANONICAL.iter().map(|attr| format!("\"t.t\"() {{a = {attr}}} : () -> ()"));
    let samples: Vec<_> = ops.chain(vec![FILE.to_owned(); CANONICAL.len() / 4]).collect();
    odsgen_test_support::fuzz::run(&samples, 5_000, |text| {
        let mut ctx = context();
        let Ok(module) = odsgen_ir::parse(&mut ctx, text) else { return false };
        let printed = module.display(&ctx).to_string();
        odsgen_ir::parse(&mut ctx, &printed).unwrap_or_else(|error| panic!("{}", error.message()));
        true
    });
}

#[test]
fn a_float_literal_is_rounded_once() {
    let ctx = &mut context();
    for (text, bits) in [
        ("0.1 : f128", 0x3FFB_9999_9999_9999_9999_9999_9999_999A),
        ("-0.1 : f80", 0xBFFB_CCCC_CCCC_CCCC_CCCD),
        ("2.5E+400 : f80", 0x45318889E7DD7F43FC2F),
        // Each of these is beside a tie, and an `f64` cannot tell on which side.
        ("1.00000005960464477539062500001 : f32", 0x3F80_0001),
        ("1.00048828125000000000001 : f16", 0x3C01),
        ("-1.00146484374999999999999 : f16", 0xBC01),
        ("1.00048828125 : f16", 0x3C00),
    ] {
        let attr = Attr::parse(ctx, text).unwrap();
        assert_eq!(attr.as_float(ctx).unwrap().bits(), bits, "{text}");
        let printed = attr.display(ctx).to_string();
        assert_eq!(Attr::parse(ctx, &printed).unwrap(), attr, "{printed}");
    }
}

#[test]
fn these_read_back_as_they_are_written() {
    let high_rank = format!("vector<{}[2]x3xf32>", "1x".repeat(100_000));
    for text in [
        "sparse<[[0], [0]], [1, 2]> : tensor<4xi8>",
        "sparse<[[1, 1], [1, 1]], 3> : tensor<4x4xi8>",
        "sparse<[[]], 3> : tensor<i8>",
        &high_rank,
    ] {
        assert_eq!(reprint(&mut context(), text), text);
    }
}
