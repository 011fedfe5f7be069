//! `arith` and `math`, against Rust's own arithmetic.

use super::*;

/// `@f` applies an op to the low bits of two `i64`, and gives the last result with zeros above it.
fn integer_op(op: &str, ty: &str) -> Program<'static> {
    let [narrow, widen] = if ty == "i64" { ["bitcast"; 2] } else { ["trunci", "extui"] };
    let results = if op.contains("extended") { "%low, %r" } else { "%r" };
    let operands = if op.starts_with("math") && op != "math.ipowi" { "%x" } else { "%x, %y" };
    compile(&format!(
        "func.func @f(%a: i64, %b: i64) -> i64 {{
           %x = arith.{narrow} %a : i64 to {ty}
           %y = arith.{narrow} %b : i64 to {ty}
           {results} = {op} {operands} : {ty}
           %wide = arith.{widen} %r : {ty} to i64
           return %wide : i64
         }}"
    ))
}

#[test]
fn integers_of_odd_and_even_widths() {
    /// Takes the unsigned and the signed readings and the width, and gives `None` for a fault.
    type Model = fn([i128; 2], [i128; 2], u32) -> Option<i128>;
    fn quotient([x, y]: [i128; 2], width: u32) -> Option<i128> {
        x.checked_div(y).filter(|&it| it < 1 << (width - 1))
    }
    let models: [(&str, Model); 15] = [
        ("arith.subi", |[a, b], _, _| Some(a - b)),
        ("arith.maxsi", |_, [x, y], _| Some(x.max(y))),
        ("arith.minui", |[a, b], _, _| Some(a.min(b))),
        ("arith.divsi", |_, signed, width| quotient(signed, width)),
        ("arith.remsi", |_, [x, y], _| x.checked_rem(y)),
        ("arith.remui", |[a, b], _, _| a.checked_rem(b)),
        ("arith.ceildivui", |[a, b], _, _| (a + b - 1).checked_div(b)),
        ("arith.floordivsi", |_, [x, y], w| Some(quotient([x, y], w)? - i128::from(x % y * y < 0))),
        ("arith.ceildivsi", |_, [x, y], w| Some(quotient([x, y], w)? + i128::from(x % y * y > 0))),
        ("arith.mulsi_extended", |_, [x, y], width| Some((x * y) >> width)),
        ("arith.mului_extended", |[a, b], _, width| Some(((a as u128 * b as u128) >> width) as i128)),
        ("math.absi", |_, [x, _], _| Some(x.abs())),
        ("math.ctpop", |[a, _], _, _| Some(a.count_ones().into())),
        ("math.ctlz", |[a, _], _, width| Some((a.leading_zeros() + width - 128).into())),
        ("math.cttz", |[a, _], _, width| Some(a.trailing_zeros().min(width).into())),
    ];
    for (op, model) in models {
        for width in [1, 7, 8, 16, 33, 64] {
            let (mut program, size) = (integer_op(op, &format!("i{width}")), 1i128 << width);
            let samples = [0, 1, -1, 2, -3, 7, size / 2, size / 2 - 1].map(|it| it.rem_euclid(size));
            for pair in samples.iter().flat_map(|&a| samples.map(|b| [a, b])) {
                let signed = pair.map(|it| if it < size / 2 { it } else { it - size });
                let wanted = model(pair, signed, width).map(|it| it.rem_euclid(size) as u64);
                assert_eq!(
                    program.call("f", (pair[0] as u64, pair[1] as u64)).ok(),
                    wanted,
                    "{op} i{width} {signed:?}"
                );
            }
        }
    }
}

#[test]
fn integer_powers() {
    let mut program = integer_op("math.ipowi", "i64");
    let powers = [(3i64, 4i64), (-2, 3), (0, 0), (2, -1), (-1, -3), (0, -1)]
        .map(|it| program.call::<i64>("f", it).ok());
    assert_eq!(powers, [Some(81), Some(-8), Some(1), Some(0), Some(-1), None]);
}

#[test]
fn copysign_changes_only_the_sign() {
    let [mut single, mut double] = ["f32", "f64"].map(|ty| {
        compile(&format!(
            "func.func @f(%x: {ty}, %y: {ty}) -> {ty} {{ %r = math.copysign %x, %y : {ty} return %r : {ty} }}"
        ))
    });
    let values = [0.0, -0.0, 1.5, -2.25, f64::NEG_INFINITY, f64::NAN, -f64::NAN];
    for (x, y) in values.into_iter().flat_map(|x| values.map(|y| (x, y))) {
        assert_eq!(double.call::<f64>("f", (x, y)).unwrap().to_bits(), x.copysign(y).to_bits());
        let (x, y) = (x as f32, y as f32);
        assert_eq!(single.call::<f32>("f", (x, y)).unwrap().to_bits(), x.copysign(y).to_bits());
    }
}

#[test]
fn functions_of_floats() {
    let x = 0.625f64;
    #[rustfmt::skip]
    let cases = [
        ("acos %x", x.acos()), ("asin %x", x.asin()), ("atan %x", x.atan()), ("acosh %y", 2.5f64.acosh()),
        ("asinh %x", x.asinh()), ("atanh %x", x.atanh()), ("atan2 %x, %y", x.atan2(2.5)), ("cbrt %x", x.cbrt()),
        ("cos %x", x.cos()), ("sin %x", x.sin()), ("tan %x", x.tan()), ("cosh %x", x.cosh()), ("sinh %x", x.sinh()),
        ("tanh %x", x.tanh()), ("erf %x", 0.623240882), ("erfc %x", 0.376759118), ("exp %x", x.exp()),
        ("exp2 %x", x.exp2()), ("expm1 %x", x.exp_m1()), ("log %x", x.ln()), ("log2 %x", x.log2()),
        ("log10 %x", x.log10()), ("log1p %x", x.ln_1p()), ("powf %x, %y", x.powf(2.5)), ("sqrt %x", x.sqrt()),
        ("rsqrt %x", 1.0 / x.sqrt()), ("round %y", 3.0), ("roundeven %y", 2.0), ("ceil %x", 1.0), ("trunc %y", 2.0),
        ("fma %x, %y, %y", 4.0625), ("copysign %x, %y", x), ("clampf %y to [%x, %x]", x),
    ];
    for (op, wanted) in cases {
        let text = |ty| {
            format!("func.func @f(%x: {ty}, %y: {ty}) -> {ty} {{ %r = math.{op} : {ty} return %r : {ty} }}")
        };
        let single: f32 = compile(&text("f32")).call("f", (x as f32, 2.5f32)).unwrap();
        let double: f64 = compile(&text("f64")).call("f", (x, 2.5)).unwrap();
        assert!(
            (f64::from(single) - wanted).abs() < 1e-6 && (double - wanted).abs() < 1e-9,
            "{op}: {single}, {double}"
        );
    }
}

#[test]
fn classes_and_conversions_of_floats() {
    let mut program = compile(
        "func.func @classes(%x: f32) -> (i1, i1, i1, i1) {
           %0 = math.isnan %x : f32
           %1 = math.isinf %x : f32
           %2 = math.isfinite %x : f32
           %3 = math.isnormal %x : f32
           return %0, %1, %2, %3 : i1, i1, i1, i1
         }
         func.func @convert(%x: f64, %n: i7) -> (i7, f32, f32, f64) {
           %0 = arith.fptosi %x : f64 to i7
           %1 = arith.sitofp %n : i7 to f32
           %2 = arith.uitofp %n : i7 to f32
           %3 = math.fpowi %x, %n : f64, i7
           return %0, %1, %2, %3 : i7, f32, f32, f64
         }",
    );
    let classes = [f32::NAN, f32::NEG_INFINITY, 1e-40, -1.0]
        .map(|x| <[bool; 4]>::from(program.call::<(_, _, _, _)>("classes", x).unwrap()));
    assert_eq!(classes.map(|it| it.map(u8::from)), [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 1, 1]]);
    assert_eq!(program.call("convert", (-2.0, -1i8)).ok(), Some((-2i8, -1f32, 127f32, -0.5f64)));
}
