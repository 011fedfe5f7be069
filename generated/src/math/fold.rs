//! math's folders. Functions are computed in `f64`, and then rounded to the op's format.

use num_bigint::BigInt;
use odsgen_ir::prelude::*;
use odsgen_ir::{Float, FloatFormat};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float as _, Round};

use super::*;
use crate::arith::FastMathFlags;
use crate::arith::fold::float::{exactly, narrowed, to_attr, widened};
use crate::arith::fold::floats::is_poison;
use crate::arith::fold::{Bits, all, evaluate, folders};

impl MaterializeConstant for hooks::Dialect {
    fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::materialize(b, value, ty)
    }
}

/// One result for constant floats, unless a NaN or an infinity turns up where the flags rule it out.
fn floats<const N: usize>(
    ctx: &Context,
    op: Op,
    result: usize,
    compute: impl Fn([Float; N]) -> Option<Float>,
) -> Option<FoldResult> {
    evaluate(ctx, op, result, |inputs: [Attr; N]| {
        let inputs = all(inputs.map(|input| input.as_float(ctx)))?;
        let (output, flags) = (compute(inputs)?, FastMathFlags::from_attr(ctx, op.attr(ctx, "fastmath")?)?);
        (!is_poison(flags, &inputs) && !is_poison(flags, &[output])).then(|| to_attr(ctx, output))
    })
}

/// A function in `f64`, for the formats that it holds.
fn rounded<const N: usize>(compute: impl Fn([f64; N]) -> f64) -> impl Fn([Float; N]) -> Option<Float> {
    move |inputs| {
        let format = Some(inputs[0].format()).filter(|format| format.width() <= 64)?;
        // Hosts differ in which NaN they give.
        let output = Some(compute(inputs.map(Float::to_f64))).filter(|it| !it.is_nan()).unwrap_or(f64::NAN);
        narrowed(format, output.to_bits().into())
    }
}

fn unary(ctx: &Context, op: Op, compute: fn(f64) -> f64) -> Option<FoldResult> {
    floats(ctx, op, 0, rounded(|[x]| compute(x)))
}

/// A function that needs no rounding, in any format.
fn exact<const N: usize>(ctx: &Context, op: Op, compute: impl Fn([Quad; N]) -> Quad) -> Option<FoldResult> {
    floats(ctx, op, 0, |inputs: [Float; N]| {
        let inputs_are_numbers = inputs.iter().all(|&it| !widened(it).is_nan());
        exactly(inputs[0].format(), compute(inputs.map(widened))).filter(|_| inputs_are_numbers)
    })
}

fn integral(ctx: &Context, op: Op, round: Round) -> Option<FoldResult> {
    exact(ctx, op, |[x]| x.round_to_integral(round).value)
}

fn classify(ctx: &Context, op: Op, test: fn(Quad) -> bool) -> Option<FoldResult> {
    evaluate(ctx, op, 0, |[x]| Some(Attr::bool(test(widened(x.as_float(ctx)?)))))
}

/// What is subnormal depends on the format, so widening would hide it.
fn is_normal(value: Float) -> Option<bool> {
    let least = match value.format() {
        FloatFormat::F16 => -14,
        FloatFormat::BF16 | FloatFormat::F32 => -126,
        FloatFormat::F64 => -1022,
        FloatFormat::F80 | FloatFormat::F128 => -16382,
        _ => return None,
    };
    Some(widened(value).is_finite_non_zero() && widened(value).ilogb() >= least)
}

/// A detour through `f64` would round twice.
fn fused(inputs: [Float; 3]) -> Option<Float> {
    match inputs[0].format() {
        FloatFormat::F32 => rounded(|[a, b, c]| f32::mul_add(a as f32, b as f32, c as f32).into())(inputs),
        FloatFormat::F64 => rounded(|[a, b, c]| f64::mul_add(a, b, c))(inputs),
        _ => None,
    }
}

fn ints<const N: usize>(
    ctx: &Context,
    op: Op,
    compute: impl Fn(&[Bits]) -> Option<BigInt>,
) -> Option<FoldResult> {
    evaluate(ctx, op, 0, |inputs: [Attr; N]| {
        let bits: Vec<_> = inputs.iter().map(|&input| Bits::of(ctx, input)).collect::<Option<_>>()?;
        Some(Attr::wide_int(ctx, inputs[0].ty(ctx)?, compute(&bits)?))
    })
}

fn count(ctx: &Context, op: Op, compute: fn(&Bits) -> u64) -> Option<FoldResult> {
    ints::<1>(ctx, op, |bits| Some(compute(&bits[0]).into()))
}

/// A negative power is a quotient, which is rounded toward zero.
fn power(base: &Bits, exponent: &Bits) -> Option<BigInt> {
    match (exponent.signed < BigInt::ZERO, base.signed.bits()) {
        (true, 0) => None,
        (true, 2..) => Some(BigInt::ZERO),
        _ => Some(base.unsigned.modpow(&exponent.unsigned, &(BigInt::from(1) << base.width))),
    }
}

folders! {
    AcosOp => |op, ctx| unary(ctx, *op, f64::acos);
    AcoshOp => |op, ctx| unary(ctx, *op, libm::acosh);
    AsinOp => |op, ctx| unary(ctx, *op, f64::asin);
    AsinhOp => |op, ctx| unary(ctx, *op, libm::asinh);
    AtanOp => |op, ctx| unary(ctx, *op, f64::atan);
    AtanhOp => |op, ctx| unary(ctx, *op, libm::atanh);
    CbrtOp => |op, ctx| unary(ctx, *op, f64::cbrt);
    CosOp => |op, ctx| unary(ctx, *op, f64::cos);
    CoshOp => |op, ctx| unary(ctx, *op, f64::cosh);
    ErfOp => |op, ctx| unary(ctx, *op, libm::erf);
    ErfcOp => |op, ctx| unary(ctx, *op, libm::erfc);
    ExpOp => |op, ctx| unary(ctx, *op, f64::exp);
    Exp2Op => |op, ctx| unary(ctx, *op, f64::exp2);
    ExpM1Op => |op, ctx| unary(ctx, *op, f64::exp_m1);
    LogOp => |op, ctx| unary(ctx, *op, f64::ln);
    Log10Op => |op, ctx| unary(ctx, *op, f64::log10);
    Log1pOp => |op, ctx| unary(ctx, *op, f64::ln_1p);
    Log2Op => |op, ctx| unary(ctx, *op, f64::log2);
    RsqrtOp => |op, ctx| floats(ctx, *op, 0, |x| rounded(|[root]| root.recip())([rounded(|[x]| x.sqrt())(x)?]));
    SinOp => |op, ctx| unary(ctx, *op, f64::sin);
    SinhOp => |op, ctx| unary(ctx, *op, f64::sinh);
    SqrtOp => |op, ctx| unary(ctx, *op, f64::sqrt);
    TanOp => |op, ctx| unary(ctx, *op, f64::tan);
    TanhOp => |op, ctx| unary(ctx, *op, f64::tanh);
    Atan2Op => |op, ctx| floats(ctx, *op, 0, rounded(|[y, x]| f64::atan2(y, x)));
    PowFOp => |op, ctx| floats(ctx, *op, 0, rounded(|[x, y]| f64::powf(x, y)));
    FmaOp => |op, ctx| floats(ctx, *op, 0, fused);
    SincosOp => |op, ctx| {
        let part = |(index, compute): (usize, fn(f64) -> f64)| floats(ctx, *op, index, rounded(|[x]| compute(x)));
        [f64::sin, f64::cos].into_iter().enumerate().map(part).collect::<Option<Folded>>()
    };

    AbsFOp => |op, ctx| exact(ctx, *op, |[x]| x.abs());
    CopySignOp => |op, ctx| exact(ctx, *op, |[x, sign]| x.copy_sign(sign));
    ClampFOp => |op, ctx| exact(ctx, *op, |[x, low, high]| x.minimum(high).maximum(low));
    CeilOp => |op, ctx| integral(ctx, *op, Round::TowardPositive);
    FloorOp => |op, ctx| integral(ctx, *op, Round::TowardNegative);
    RoundOp => |op, ctx| integral(ctx, *op, Round::NearestTiesToAway);
    RoundEvenOp => |op, ctx| integral(ctx, *op, Round::NearestTiesToEven);
    TruncOp => |op, ctx| integral(ctx, *op, Round::TowardZero);

    IsFiniteOp => |op, ctx| classify(ctx, *op, Quad::is_finite);
    IsInfOp => |op, ctx| classify(ctx, *op, Quad::is_infinite);
    IsNaNOp => |op, ctx| classify(ctx, *op, Quad::is_nan);
    IsNormalOp => |op, ctx| evaluate(ctx, *op, 0, |[x]| is_normal(x.as_float(ctx)?).map(Attr::bool));

    AbsIOp => |op, ctx| ints::<1>(ctx, *op, |it| Some(it[0].signed.magnitude().clone().into()));
    CountLeadingZerosOp => |op, ctx| count(ctx, *op, |it| u64::from(it.width) - it.unsigned.bits());
    CountTrailingZerosOp => |op, ctx| count(ctx, *op, |it| it.unsigned.trailing_zeros().unwrap_or(it.width.into()));
    CtPopOp => |op, ctx| count(ctx, *op, |it| it.unsigned.magnitude().count_ones());
    IPowIOp => |op, ctx| ints::<2>(ctx, *op, |it| power(&it[0], &it[1]));
}
