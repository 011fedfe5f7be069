//! arith's folders and rules: pinned results, and seeded comparisons with MLIR.

use std::fmt::Write;

use expect_test::{Expect, expect};
use fastrand::Rng;
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::{canonicalize, cse};
use odsgen_ir::{Float, FloatFormat};
use odsgen_test_support::mlir;

use crate::{context, parse};

fn canonical(ctx: &mut Context, text: &str) -> Op {
    let module = *parse(ctx, text);
    canonicalize(module, ctx).and_then(|()| module.verify(ctx)).unwrap();
    module
}

/// An op on constants, written as `addi 1, 2 : i8`, in a function that keeps its first result.
fn on_constants(name: usize, case: &str) -> String {
    let (head, types) = case.split_once(" : ").unwrap();
    let ty = types.split(" to ").next().unwrap();
    let (mut constants, mut op) = (String::new(), String::new());
    for (index, word) in head.split(' ').enumerate() {
        let value = word.trim_end_matches(',');
        if value.starts_with(|c: char| c.is_ascii_digit() || c == '-') || value.starts_with("dense") {
            writeln!(constants, "%c{index} = arith.constant {value} : {ty}").unwrap();
            write!(op, "%c{index}{} ", &word[value.len()..]).unwrap();
        } else {
            write!(op, "{word} ").unwrap();
        }
    }
    let result = if head.starts_with("cmp") { "i1" } else { types.rsplit(" to ").next().unwrap() };
    // MLIR's decimal text of these two reads back only as precise as an `f64`.
    let kept = if matches!(result, "f80" | "f128") { result.replace('f', "i") } else { result.to_owned() };
    let end = if kept == result {
        "return %r".into()
    } else {
        format!("%b = arith.bitcast %r : {result} to {kept}  return %b")
    };
    format!("func.func @f{name}() -> {kept} {{\n{constants}%r = arith.{op}: {types}\n{end} : {kept} }}\n")
}

/// The constant that each function returns, if it does.
fn returned(ctx: &Context, module: Op) -> Vec<Option<Attr>> {
    let returns = module.walk(ctx).filter(|op| op.name(ctx) == "func.return");
    returns.map(|op| op.operand(ctx, 0).constant(ctx)).collect()
}

fn module_of(cases: &[impl AsRef<str>]) -> String {
    cases.iter().enumerate().map(|(index, case)| on_constants(index, case.as_ref())).collect()
}

#[track_caller]
fn check_folds(cases: &[&str], expected: Expect) {
    let ctx = &mut context();
    let module = canonical(ctx, &module_of(cases));
    let line = |(case, value): (&&str, Option<Attr>)| match value {
        Some(value) => format!("{case} = {}\n", value.display(ctx)),
        None => format!("{case} stays\n"),
    };
    expected.assert_eq(&cases.iter().zip(returned(ctx, module)).map(line).collect::<String>());
}

#[test]
fn constants_fold_exactly() {
    let cases = [
        "addi 127, 1 : i8",
        "muli 0x10000000000000001, 0x10000000000000001 : i129",
        "floordivsi -7, 2 : i5",
        "ceildivsi -128, 3 : i8",
        "divui -1, 2 : index",
        "shrsi -8, 2 : i70",
        "maxui -1, 1 : i3",
        "cmpi ult, -1, 1 : i16",
        "subi dense<[1,2]>, dense<5> : vector<2xi32>",
        "muli dense<3>, dense<5> : tensor<1000000x1000000xi8>",
        "addf 2048.0, 3.0 : f16",
        "divf 1.0, 3.0 : f128",
        "mulf 1.5, 3.0 : f4E2M1FN",
        "minimumf 0.0, -0.0 : f32",
        "negf 0.0 : f8E4M3FNUZ",
        "sitofp 0x1000001000000001 : i64 to f32",
        "fptoui 1.0e30 : f64 to i128",
        "bitcast 1.0 : bf16 to i16",
    ];
    check_folds(
        &cases,
        expect![[r#"
        addi 127, 1 : i8 = -128 : i8
        muli 0x10000000000000001, 0x10000000000000001 : i129 = -340282366920938463426481119284349108223 : i129
        floordivsi -7, 2 : i5 = -4 : i5
        ceildivsi -128, 3 : i8 = -42 : i8
        divui -1, 2 : index = 9223372036854775807 : index
        shrsi -8, 2 : i70 = -2 : i70
        maxui -1, 1 : i3 = -1 : i3
        cmpi ult, -1, 1 : i16 = false
        subi dense<[1,2]>, dense<5> : vector<2xi32> = dense<[-4, -3]> : vector<2xi32>
        muli dense<3>, dense<5> : tensor<1000000x1000000xi8> = dense<15> : tensor<1000000x1000000xi8>
        addf 2048.0, 3.0 : f16 = 2.052000e+03 : f16
        divf 1.0, 3.0 : f128 = 85056745605278522992167570534397465941 : i128
        mulf 1.5, 3.0 : f4E2M1FN = 4.000000e+00 : f4E2M1FN
        minimumf 0.0, -0.0 : f32 = -0.000000e+00 : f32
        negf 0.0 : f8E4M3FNUZ = 0.000000e+00 : f8E4M3FNUZ
        sitofp 0x1000001000000001 : i64 to f32 = 1.15292164E+18 : f32
        fptoui 1.0e30 : f64 to i128 = 1000000000000000019884624838656 : i128
        bitcast 1.0 : bf16 to i16 = 16256 : i16
    "#]],
    );
}

#[test]
fn undefined_results_do_not_fold() {
    let cases = [
        "divsi 1, 0 : i32",
        "divsi -128, -1 : i8",
        "floordivsi -128, -1 : i8",
        "remui 1, 0 : i32",
        "divui 7, 2 exact : i32",
        "shli 1, 8 : i8",
        "shrui 3, 1 exact : i8",
        "addi 127, 1 overflow<nsw> : i8",
        "subi 0, 1 overflow<nuw> : i8",
        "trunci 256 overflow<nuw> : i32 to i8",
        "divui dense<1>, dense<[1,0]> : vector<2xi32>",
        "fptosi 128.0 : f32 to i8",
        "fptoui 0x7FC00000 : f32 to i32",
        "divf 1.0, 0.0 fastmath<ninf> : f32",
        "divf 1.0, 0.0 : f4E2M1FN",
        "truncf 0.1 : f64 to f32",
    ];
    check_folds(
        &cases,
        expect![[r#"
        divsi 1, 0 : i32 stays
        divsi -128, -1 : i8 stays
        floordivsi -128, -1 : i8 stays
        remui 1, 0 : i32 stays
        divui 7, 2 exact : i32 stays
        shli 1, 8 : i8 stays
        shrui 3, 1 exact : i8 stays
        addi 127, 1 overflow<nsw> : i8 stays
        subi 0, 1 overflow<nuw> : i8 stays
        trunci 256 overflow<nuw> : i32 to i8 stays
        divui dense<1>, dense<[1,0]> : vector<2xi32> stays
        fptosi 128.0 : f32 to i8 stays
        fptoui 0x7FC00000 : f32 to i32 stays
        divf 1.0, 0.0 fastmath<ninf> : f32 stays
        divf 1.0, 0.0 : f4E2M1FN stays
        truncf 0.1 : f64 to f32 stays
    "#]],
    );
}

#[test]
fn rules_simplify() {
    let ctx = &mut context();
    let text = r#"func.func @f(%x: i32, %y: i32, %n: i8, %m: i8) {
      %one = arith.constant 1 : i32
      %minus = arith.constant -1 : i32
      %true = arith.constant true
      %0 = arith.addi %one, %x overflow<nsw> : i32
      %1 = arith.subi %0, %minus : i32
      %2 = arith.muli %y, %minus : i32
      %3 = arith.addi %2, %x : i32
      %4 = arith.cmpi slt, %one, %x : i32
      %5 = arith.xori %4, %true : i1
      %6 = arith.extui %n : i8 to i32
      %7 = arith.extui %m : i8 to i32
      %8 = arith.andi %6, %7 : i32
      %9 = arith.trunci %8 : i32 to i16
      %low, %high = arith.mului_extended %x, %y : i32
      "keep"(%1, %3, %5, %9, %low) : (i32, i32, i1, i16, i32) -> ()
      return
    }"#;
    expect![[r#"
        module {
          func.func @f(%arg0: i32, %arg1: i32, %arg2: i8, %arg3: i8) {
            %c2_i32 = arith.constant 2 : i32
            %c1_i32 = arith.constant 1 : i32
            %0 = arith.addi %arg0, %c2_i32 : i32
            %1 = arith.subi %arg0, %arg1 : i32
            %2 = arith.cmpi sle, %arg0, %c1_i32 : i32
            %3 = arith.andi %arg2, %arg3 : i8
            %4 = arith.extui %3 : i8 to i16
            %5 = arith.muli %arg0, %arg1 : i32
            "keep"(%0, %1, %2, %4, %5) : (i32, i32, i1, i16, i32) -> ()
            return
          }
        }"#]]
    .assert_eq(&canonical(ctx, text).display(ctx).to_string());
}

const INT_OPS: [&str; 20] = [
    "addi",
    "subi",
    "muli",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
    "divsi",
    "divui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "remsi",
    "remui",
    "shli",
    "shrsi",
    "shrui",
];
const INT_PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// Bits that are often at an edge.
fn edge(rng: &mut Rng, width: u32) -> u128 {
    let top = 1u128 << (width - 1);
    let (any, small) = (rng.u128(..), rng.u128(..u128::from(width) + 2));
    let value =
        pick(rng, &[0, 1, u128::MAX, top, top - 1, small, small, small.wrapping_neg(), any, any, any]);
    value & (top - 1 + top)
}

fn bits(rng: &mut Rng, width: u32) -> String {
    format!("{:#x}", edge(rng, width))
}

/// Any value of a format. Half of them are near 1. A NaN has no payload, since none is promised.
fn float(rng: &mut Rng, format: FloatFormat) -> Float {
    let any = Float::from_bits(format, edge(rng, format.width()));
    match any.to_f64() {
        _ if rng.bool() || format == FloatFormat::F80 => Float::from_f64(format, rng.f64() * 600.0 - 300.0),
        value if value.is_nan() => Float::from_f64(format, f64::NAN),
        _ => any,
    }
}

fn random_case(rng: &mut Rng) -> String {
    // MLIR aborts where a format has no value for a result.
    let formats: Vec<_> = FloatFormat::ALL
        .iter()
        .copied()
        .filter(|it| it.width() >= 8 && *it != FloatFormat::F8E8M0FNU)
        .collect();
    let widths = [1, 2, 7, 8, 16, 32, 33, 63, 64, 65, 127, 128];
    let (width, other, format, to) =
        (pick(rng, &widths), pick(rng, &widths), pick(rng, &formats), pick(rng, &formats));
    let (a, b, x, y, ty) =
        (bits(rng, width), bits(rng, width), float(rng, format), float(rng, format), format.name());
    let (is_number, [x, y]) = (!x.to_f64().is_nan(), [x, y].map(|it| format!("{:#x}", it.bits())));
    let float_ops = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"];
    let float_predicates =
        ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
    match rng.u8(..16) {
        0 => format!("cmpi {}, {a}, {b} : i{width}", pick(rng, &INT_PREDICATES)),
        1 => format!("cmpf {}, {x}, {y} : {ty}", pick(rng, &float_predicates)),
        2 if width < other => format!("{} {a} : i{width} to i{other}", pick(rng, &["extsi", "extui"])),
        2 if width > other => format!("trunci {a} : i{width} to i{other}"),
        3 => format!("{} {a} : i{width} to {ty}", pick(rng, &["sitofp", "uitofp"])),
        4 => format!("{} {x} : {ty} to i{width}", pick(rng, &["fptosi", "fptoui"])),
        5 if is_number && format.width() < to.width() => format!("extf {x} : {ty} to {}", to.name()),
        5 if is_number && format.width() > to.width() => format!("truncf {x} : {ty} to {}", to.name()),
        6 => format!("{} {a} : i{width} to index", pick(rng, &["index_cast", "index_castui"])),
        7 => format!("negf {x} : {ty}"),
        8..=11 => format!("{} {x}, {y} : {ty}", pick(rng, &float_ops)),
        _ => format!("{} {a}, {b} : i{width}", pick(rng, &INT_OPS)),
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn constants_fold_as_in_mlir() {
    let rng = &mut Rng::with_seed(7);
    let cases: Vec<_> = (0..30_000).map(|_| random_case(rng)).collect();
    let (ctx, text) = (&mut context(), module_of(&cases));
    let (ours, theirs) = (canonical(ctx, &text), parse(ctx, &mlir::opt(&["--canonicalize"], &text)));
    let is_nan = |it: Attr| it.as_f64(ctx).is_some_and(f64::is_nan);
    let show = |it: Option<Attr>| it.map(|it| it.display(ctx).to_string());
    let mut differences = String::new();
    for (case, pair) in cases.iter().zip(returned(ctx, ours).into_iter().zip(returned(ctx, *theirs))) {
        let agrees = match pair {
            (Some(ours), Some(theirs)) => ours == theirs || is_nan(ours) && is_nan(theirs),
            // MLIR gives up on the most negative dividend or divisor.
            (Some(_), None) => case.starts_with("ceildivsi"),
            // In `i1`, a signed division by the bits 1 is one by -1, which overflows.
            (None, Some(_)) => case.contains("divsi 0x1, 0x1 : i1"),
            (None, None) => true,
        };
        if !agrees {
            writeln!(differences, "{case}: {:?}, MLIR {:?}", show(pair.0), show(pair.1)).unwrap();
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

/// A function of random integer ops whose results are all defined. It prints some of them.
struct Program {
    rng: Rng,
    text: String,
    /// The width of each value.
    values: Vec<u32>,
}

const WIDTHS: [u32; 4] = [1, 8, 32, 64];

impl Program {
    fn define(&mut self, width: u32, op: &str) -> String {
        let name = format!("%v{}", self.values.len());
        writeln!(self.text, "{name} = arith.{op}").unwrap();
        self.values.push(width);
        name
    }

    /// A constant or a recent value, so that ops meet in the shapes that rules look for.
    fn operand(&mut self, width: u32) -> String {
        if self.rng.u8(..3) == 0 {
            let value = bits(&mut self.rng, width);
            return self.define(width, &format!("constant {value} : i{width}"));
        }
        let recent = (0..self.values.len()).rev().filter(|&index| self.values[index] == width).take(4);
        let argument = WIDTHS.iter().position(|&it| it == width);
        format!("%v{}", pick(&mut self.rng, &recent.chain(argument).collect::<Vec<_>>()))
    }

    fn step(&mut self) {
        let (width, other) = (pick(&mut self.rng, &WIDTHS), pick(&mut self.rng, &WIDTHS));
        let (a, b) = (self.operand(width), self.operand(width));
        let (width, op) = match self.rng.u8(..12) {
            0 => (1, format!("cmpi {}, {a}, {b} : i{width}", pick(&mut self.rng, &INT_PREDICATES))),
            1 => (width, format!("select {}, {a}, {b} : i{width}", self.operand(1))),
            2..=4 if width < other => {
                (other, format!("{} {a} : i{width} to i{other}", pick(&mut self.rng, &["extsi", "extui"])))
            }
            2..=4 if width > other => (other, format!("trunci {a} : i{width} to i{other}")),
            5 if width > 1 => {
                let small = self.rng.u32(1..width);
                let small = self.define(width, &format!("constant {small} : i{width}"));
                let op = pick(&mut self.rng, &["divsi", "divui", "remsi", "remui", "shli", "shrsi", "shrui"]);
                (width, format!("{op} {a}, {small} : i{width}"))
            }
            6..=8 => (width, format!("{} {a}, {b} : i{width}", pick(&mut self.rng, &INT_OPS[..3]))),
            _ => (width, format!("{} {a}, {b} : i{width}", pick(&mut self.rng, &INT_OPS[..10]))),
        };
        let value = self.define(width, &op);
        let shown = if width < 64 { format!("{value}_wide") } else { value.clone() };
        if width < 64 {
            writeln!(self.text, "{shown} = arith.extui {value} : i{width} to i64").unwrap();
        }
        writeln!(self.text, "call @show({shown}) : (i64) -> ()").unwrap();
    }
}

fn random_module(rng: &mut Rng, functions: usize) -> String {
    let mut module = "func.func private @printI64(i64)\nfunc.func private @printNewline()
        func.func @show(%x: i64) { call @printI64(%x) : (i64) -> ()  call @printNewline() : () -> ()  return }\n"
        .to_owned();
    let mut main = String::new();
    for index in 0..functions {
        let mut program = Program { rng: rng.fork(), text: String::new(), values: WIDTHS.to_vec() };
        (0..40).for_each(|_| program.step());
        writeln!(
            module,
            "func.func @f{index}(%v0: i1, %v1: i8, %v2: i32, %v3: i64) {{\n{}return }}",
            program.text
        )
        .unwrap();
        for call in 0..3 {
            let names = WIDTHS.map(|width| format!("%a{index}_{call}_{width}"));
            for (name, width) in names.iter().zip(WIDTHS) {
                writeln!(main, "{name} = arith.constant {} : i{width}", bits(rng, width)).unwrap();
            }
            writeln!(main, "call @f{index}({}) : (i1, i8, i32, i64) -> ()", names.join(", ")).unwrap();
        }
    }
    module + &format!("func.func @main() {{\n{main}return }}")
}

#[test]
fn canonical_forms_are_fixed_points() {
    let ctx = &mut context();
    let once = canonical(ctx, &random_module(&mut Rng::with_seed(1), 40)).display(ctx).to_string();
    assert_eq!(canonical(ctx, &once).display(ctx).to_string(), once);
}

#[test]
#[ignore = "needs MLIR 22"]
fn programs_print_the_same_after_each_pass() {
    let (ctx, text) = (&mut context(), random_module(&mut Rng::with_seed(2), 300));
    let expected = mlir::execute(&text);
    assert_eq!(expected.lines().count(), 300 * 3 * 40);
    let module = canonical(ctx, &text);
    assert!(
        mlir::execute(&module.display(ctx).to_string()) == expected,
        "canonicalisation changed the output"
    );
    cse(module, ctx);
    assert!(mlir::execute(&module.display(ctx).to_string()) == expected, "CSE changed the output");
}
