//! Correctly rounded arithmetic in any float format.
//!
//! Formats narrower than `f64` compute in it and round again. That is exact, since it has more than twice their
//! precision.

use num_bigint::BigInt;
use odsgen_ir::prelude::*;
use odsgen_ir::{Float, FloatFormat};
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float as ApFloat, FloatConvert, Round, Status};

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl Operator {
    pub fn apply(self, a: Float, b: Float) -> Option<Float> {
        let format = a.format();
        match format {
            FloatFormat::F80 => {
                Some(Float::from_bits(format, self.on_bits::<X87DoubleExtended>(a.bits(), b.bits())))
            }
            FloatFormat::F128 => Some(Float::from_bits(format, self.on_bits::<Quad>(a.bits(), b.bits()))),
            _ => narrowed(
                format,
                self.on_bits::<Double>(a.to_f64().to_bits().into(), b.to_f64().to_bits().into()),
            ),
        }
    }

    fn on_bits<F: ApFloat>(self, a: u128, b: u128) -> u128 {
        let (a, b) = (F::from_bits(a), F::from_bits(b));
        let result = match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Rem => a.c_fmod(b),
        };
        result.value.to_bits()
    }
}

/// Rounds the bits of an `f64`, unless the format has nothing like that value.
pub fn narrowed(format: FloatFormat, bits: u128) -> Option<Float> {
    let value = f64::from_bits(bits as u64);
    let rounded = Float::from_f64(format, value);
    let is_lost = !value.is_finite() && rounded.to_f64().is_finite()
        || format == FloatFormat::F8E8M0FNU && value <= 0.0;
    (!is_lost).then_some(rounded)
}

/// The same value in the format that holds all others.
pub fn widened(value: Float) -> Quad {
    match value.format() {
        FloatFormat::F128 => Quad::from_bits(value.bits()),
        FloatFormat::F80 => X87DoubleExtended::from_bits(value.bits()).convert(&mut false).value,
        _ => Double::from_bits(value.to_f64().to_bits().into()).convert(&mut false).value,
    }
}

/// The same value in another format, if that has it.
pub fn exactly(format: FloatFormat, value: Quad) -> Option<Float> {
    let converted = match format {
        FloatFormat::F128 => Float::from_bits(format, value.to_bits()),
        FloatFormat::F80 => Float::from_bits(format, converted::<X87DoubleExtended>(value)),
        _ => narrowed(format, converted::<Double>(value))?,
    };
    let back = widened(converted);
    (back.bitwise_eq(value) || back.is_nan() && value.is_nan()).then_some(converted)
}

fn converted<F: ApFloat>(value: Quad) -> u128
where
    Quad: FloatConvert<F>,
{
    value.convert(&mut false).value.to_bits()
}

/// The value with the other sign, if the format has it. A format with one zero keeps that.
pub fn negated(value: Float) -> Option<Float> {
    let flipped = Float::from_bits(value.format(), value.bits() ^ 1 << (value.format().width() - 1));
    let keeps_class = widened(flipped).is_nan() == widened(value).is_nan();
    (value.format() != FloatFormat::F8E8M0FNU).then_some(if keeps_class { flipped } else { value })
}

/// The float nearest to an integer.
pub fn from_int(format: FloatFormat, value: &BigInt) -> Option<Float> {
    fn read<F: ApFloat>(value: &BigInt, round: Round) -> Option<(u128, bool)> {
        let read = F::from_str_r(
            &format!("{}0x{:x}p0", if *value < BigInt::ZERO { "-" } else { "" }, value.magnitude()),
            round,
        )
        .ok()?;
        Some((read.value.to_bits(), read.status.contains(Status::INEXACT)))
    }
    let (bits, _) = match format {
        FloatFormat::F64 => read::<Double>(value, Round::NearestTiesToEven)?,
        FloatFormat::F80 => read::<X87DoubleExtended>(value, Round::NearestTiesToEven)?,
        FloatFormat::F128 => read::<Quad>(value, Round::NearestTiesToEven)?,
        // Rounding to an odd last bit leaves the second rounding all that it needs to know.
        _ => {
            return read::<Double>(value, Round::TowardZero)
                .and_then(|(bits, is_inexact)| narrowed(format, bits | u128::from(is_inexact)));
        }
    };
    Some(Float::from_bits(format, bits))
}

/// The integer part of a finite float.
pub fn to_int(value: Float) -> Option<BigInt> {
    let value = Some(widened(value)).filter(|it| it.is_finite())?;
    let spare_bits = if value.is_zero() { 0 } else { (value.ilogb() - 120).max(0) };
    let leading = value.scalbn(-spare_bits).to_i128_r(128, Round::TowardZero, &mut false).value;
    Some(BigInt::from(leading) << spare_bits)
}

pub fn to_attr(ctx: &Context, value: Float) -> Attr {
    Attr::get(ctx, AttrKind::Float(value))
}
