//! Floats of any format: their bits, their conversion to and from `f64`, and their text.

use std::fmt;

use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as ApFloat, FloatConvert, Round, Status};

use crate::FloatFormat;
use crate::types::{Layout, Specials};

/// A float, compared by its format and bits. It displays as MLIR prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    /// Not a `u128`, whose alignment would widen every attribute.
    bits: [u64; 2],
}

impl Float {
    /// The float with the lowest `format.width()` of these bits.
    pub fn from_bits(format: FloatFormat, bits: u128) -> Float {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        Float { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float nearest to `value`. Too large a value becomes an infinity, or else a NaN, or else the largest
    /// number, whichever the format has.
    pub fn from_f64(format: FloatFormat, value: f64) -> Float {
        let double = || Double::from_bits(value.to_bits().into());
        let bits = match format {
            FloatFormat::F64 => value.to_bits().into(),
            FloatFormat::F32 => (value as f32).to_bits().into(),
            FloatFormat::F80 => convert::<_, X87DoubleExtended>(double()).to_bits(),
            FloatFormat::F128 => convert::<_, Quad>(double()).to_bits(),
            _ => format.layout().encode(value).into(),
        };
        Float::from_bits(format, bits)
    }

    /// The float nearest to a decimal number, with overflow as in [`Self::from_f64`].
    pub(crate) fn from_decimal(format: FloatFormat, text: &str) -> Option<Float> {
        let bits = match format {
            FloatFormat::F64 => text.parse::<f64>().ok()?.to_bits().into(),
            FloatFormat::F32 => text.parse::<f32>().ok()?.to_bits().into(),
            FloatFormat::F80 => text.parse::<X87DoubleExtended>().ok()?.to_bits(),
            FloatFormat::F128 => text.parse::<Quad>().ok()?.to_bits(),
            _ => format.layout().encode_decimal(text)?.into(),
        };
        Some(Float::from_bits(format, bits))
    }

    /// The format.
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    pub fn bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The value, rounded if the format is wider than `f64`.
    pub fn to_f64(self) -> f64 {
        let native = |double: Double| f64::from_bits(double.to_bits() as u64);
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.bits[0]),
            FloatFormat::F32 => f32::from_bits(self.bits[0] as u32).into(),
            FloatFormat::F80 => native(convert(X87DoubleExtended::from_bits(self.bits()))),
            FloatFormat::F128 => native(convert(Quad::from_bits(self.bits()))),
            format => format.layout().decode(self.bits[0] as u32),
        }
    }
}

fn convert<S: FloatConvert<T>, T: ApFloat>(value: S) -> T {
    value.convert(&mut false).value
}

/// Conversions for the formats narrower than `f32`, all of whose values are exact in `f64`.
impl Layout {
    fn magnitude_mask(self) -> u32 {
        (1 << (self.exponent + self.fraction)) - 1
    }

    /// Without a fraction there is no zero and nothing subnormal, so the exponent field 0 is an ordinary one.
    fn lowest_normal_field(self) -> i32 {
        (self.fraction > 0).into()
    }

    fn infinity(self) -> u32 {
        self.magnitude_mask() >> self.fraction << self.fraction
    }

    fn decode(self, bits: u32) -> f64 {
        let magnitude = bits & self.magnitude_mask();
        let negative = magnitude != bits;
        let value = match self.specials {
            Specials::Ieee if magnitude == self.infinity() => f64::INFINITY,
            Specials::Ieee if magnitude > self.infinity() => f64::NAN,
            Specials::AllOnesNan if magnitude == self.magnitude_mask() => f64::NAN,
            Specials::NegativeZeroNan if negative && magnitude == 0 => f64::NAN,
            _ => {
                let field = ((magnitude >> self.fraction) as i32).max(self.lowest_normal_field());
                let significand = magnitude as i32 - ((field - 1) << self.fraction);
                f64::from(significand) * power_of_two(field - self.bias - self.fraction as i32)
            }
        };
        if negative { -value } else { value }
    }

    fn encode_decimal(self, text: &str) -> Option<u32> {
        let value: f64 = text.parse().ok()?;
        if value == 0.0 || self.encode(value.next_down()) == self.encode(value.next_up()) {
            return Some(self.encode(value));
        }
        // The `f64` may be a tie that the text is not. Rounding to an odd last bit keeps the side that it is on.
        let cut = Double::from_str_r(text, Round::TowardZero).ok()?;
        let is_inexact = cut.status.contains(Status::INEXACT);
        Some(self.encode(f64::from_bits(cut.value.to_bits() as u64 | u64::from(is_inexact))))
    }

    fn encode(self, value: f64) -> u32 {
        let sign_bit = self.magnitude_mask() + 1;
        let sign = if value.is_sign_negative() { sign_bit } else { 0 };
        let (largest, overflow, nan) = match self.specials {
            Specials::Ieee => {
                (self.infinity() - 1, self.infinity(), self.infinity() | 1 << (self.fraction - 1))
            }
            Specials::AllOnesNan => (sign_bit - 2, sign_bit - 1, sign_bit - 1),
            Specials::NegativeZeroNan => (sign_bit - 1, sign_bit, sign_bit),
            Specials::None => (sign_bit - 1, sign_bit - 1, 0),
        };
        if value.is_nan() {
            return sign | nan;
        }
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        let field = (exponent + self.bias).clamp(self.lowest_normal_field(), 1 << self.exponent);
        let significand =
            (value.abs() * power_of_two(self.fraction as i32 + self.bias - field)).round_ties_even();
        // A significand that rounds up to the next power of two carries into the exponent by itself.
        let magnitude = (significand + f64::from((field - 1) << self.fraction)) as u32;
        match magnitude {
            0 if self.specials == Specials::NegativeZeroNan => 0,
            _ if magnitude > largest => sign | overflow,
            _ => sign | magnitude,
        }
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Six digits if they read back as the same value, or else all digits if they have a point.
fn decimal<F: ApFloat>(value: F, reads_back: impl Fn(&str) -> bool) -> Option<String> {
    if !value.is_finite() {
        return None;
    }
    let short = format!("{value:#0width$.6}", width = 0);
    if reads_back(&short) {
        return Some(short);
    }
    Some(value.to_string()).filter(|text| text.contains('.'))
}

/// An `f80` has several encodings of some values, and digits stand for only one of them.
fn wide_decimal<F: ApFloat>(bits: u128) -> Option<String> {
    let reads_back = |text: &str| text.parse::<F>().is_ok_and(|read| read.to_bits() == bits);
    decimal(F::from_bits(bits), reads_back).filter(|text| reads_back(text))
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_f64();
        let text = match self.format {
            FloatFormat::F32 => {
                decimal(Single::from_bits(self.bits()), |text| text.parse() == Ok(value as f32))
            }
            FloatFormat::F64 => decimal(Double::from_bits(self.bits()), |text| text.parse() == Ok(value)),
            FloatFormat::F80 => wide_decimal::<X87DoubleExtended>(self.bits()),
            FloatFormat::F128 => wide_decimal::<Quad>(self.bits()),
            // Six digits tell all values of a narrow format apart.
            _ => decimal(Double::from_bits(value.to_bits().into()), |_| true),
        };
        match text {
            Some(text) => f.write_str(&text),
            None => write!(f, "0x{:X}", self.bits()),
        }
    }
}
