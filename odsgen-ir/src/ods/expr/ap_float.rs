//! `APFloat`, for which a float attribute stands.

use rustc_apfloat::Float as ApFloat;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};

use super::func::Call;
use super::{Outcome, Require, Val};
use crate::ods::Operator;
use crate::{Attr, AttrKind, Context, Float, FloatFormat};

impl Call<'_, '_> {
    pub fn ap_float(self, index: usize) -> Option<Float> {
        if let AttrKind::Float(value) = self.attr(index).ok()?.kind(self.ctx) { Some(*value) } else { None }
    }
}

pub(super) fn value<'c>(ctx: &Context, float: Float) -> Val<'c> {
    Attr::get(ctx, AttrKind::Float(float)).into()
}

/// The operands must have one format.
pub(super) fn compute<'c>(ctx: &Context, operator: Operator, left: Float, right: Float) -> Outcome<Val<'c>> {
    let format = Some(left.format()).filter(|&format| format == right.format()).require()?;
    let apply = match format {
        FloatFormat::F16 => apply::<Half>,
        FloatFormat::BF16 => apply::<BFloat>,
        FloatFormat::F32 => apply::<Single>,
        FloatFormat::F80 => apply::<X87DoubleExtended>,
        FloatFormat::F128 => apply::<Quad>,
        // The other formats have so few digits that rounding a double's result again gives their own.
        _ => {
            let [left, right] = [left, right].map(|it| it.to_f64().to_bits().into());
            let round = |bits| Float::from_f64(format, f64::from_bits(bits as u64));
            return apply::<Double>(ctx, operator, [left, right], &round);
        }
    };
    apply(ctx, operator, [left.bits(), right.bits()], &|bits| Float::from_bits(format, bits))
}

fn apply<'c, F: ApFloat>(
    ctx: &Context,
    operator: Operator,
    operands: [u128; 2],
    from_bits: &dyn Fn(u128) -> Float,
) -> Outcome<Val<'c>> {
    let [a, b] = operands.map(F::from_bits);
    let result = match operator {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mul => a * b,
        Operator::Div => a / b,
        _ => return Ok(operator.compare(a.partial_cmp(&b)).require()?.into()),
    };
    Ok(value(ctx, from_bits(result.value.to_bits())))
}

/// Some formats have no sign, and in some, what would be negative zero is the one NaN.
pub(super) fn negated(float: Float) -> Float {
    match float.format() {
        format if format.width() <= 8 && !float.to_f64().is_nan() => Float::from_f64(format, -float.to_f64()),
        FloatFormat::F8E5M2FNUZ
        | FloatFormat::F8E4M3FNUZ
        | FloatFormat::F8E4M3B11FNUZ
        | FloatFormat::F8E8M0FNU => float,
        format => Float::from_bits(format, float.bits() ^ 1 << (format.width() - 1)),
    }
}

pub(super) fn is_negative(float: Float) -> bool {
    float.format() != FloatFormat::F8E8M0FNU && float.bits() >> (float.format().width() - 1) == 1
}
