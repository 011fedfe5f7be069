//! C++'s arithmetic. The compiler folds constants with it, and the runtime evaluates the rest.

use std::cmp::Ordering;

use crate::CppScalar;

plain! {
    /// An infix operator of C++ that evaluates both its operands.
    #[expect(missing_docs, reason = "each is named after its symbol")]
    pub enum Operator { Eq, Ne, Lt, Le, Gt, Ge, Add, Sub, Mul, Div, Rem, BitOr, BitXor, BitAnd, Shl, Shr, }
}

/// A value of a [`CppScalar`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// A `bool`.
    Bool(bool),
    /// An integer. A `uint64_t` is kept as its bits.
    Int(i64),
    /// A `float` or a `double`.
    Float(f64),
}

impl Operator {
    /// Whether it gives a `bool`.
    pub fn is_comparison(self) -> bool {
        self.compare(None).is_some()
    }

    /// What a comparison gives for operands in this order, or in none.
    #[inline]
    pub fn compare(self, order: Option<Ordering>) -> Option<bool> {
        let test = match self {
            Self::Ne => return Some(order != Some(Ordering::Equal)),
            Self::Eq => Ordering::is_eq,
            Self::Lt => Ordering::is_lt,
            Self::Le => Ordering::is_le,
            Self::Gt => Ordering::is_gt,
            Self::Ge => Ordering::is_ge,
            _ => return None,
        };
        Some(order.is_some_and(test))
    }

    /// Computes in the type `ty`, to which the operands have been converted. A signed integer that overflows
    /// wraps; whatever else C++ leaves undefined has no value.
    #[inline]
    pub fn apply(self, ty: CppScalar, left: Number, right: Number) -> Option<Number> {
        let Some(((width, _), (a, b))) = ty.integer().zip(ty.whole(left).zip(ty.whole(right))) else {
            return self.apply_to_floats(ty, ty.real(left), ty.real(right));
        };
        let shift = || u32::try_from(b).ok().filter(|&count| count < width);
        let exact = match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a.wrapping_mul(b),
            Self::Div => a.checked_div(b)?,
            Self::Rem => a.checked_rem(b)?,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::BitAnd => a & b,
            Self::Shl => a << shift()?,
            Self::Shr => a >> shift()?,
            _ => return self.compare(Some(a.cmp(&b))).map(Number::Bool),
        };
        Some(Number::Int(ty.wrap(exact as i64)))
    }

    /// A `double` has enough digits that rounding its result to a `float` gives the `float` result.
    fn apply_to_floats(self, ty: CppScalar, a: f64, b: f64) -> Option<Number> {
        let result = match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            _ => return self.compare(a.partial_cmp(&b)).map(Number::Bool),
        };
        Some(Number::Float(if ty == CppScalar::Float { (result as f32).into() } else { result }))
    }
}

impl CppScalar {
    /// `int`
    pub const INT: Self = Self::Signed(32);
    /// `int64_t`
    pub const INT64: Self = Self::Signed(64);
    /// `uint64_t` and `size_t`
    pub const UINT64: Self = Self::Unsigned(64);

    /// The type that an operator sees in its place.
    pub fn promoted(self) -> Self {
        if matches!(self, Self::Bool | Self::Signed(..32) | Self::Unsigned(..32)) { Self::INT } else { self }
    }

    /// The type to which an operator converts operands of both.
    pub fn common(self, other: Self) -> Self {
        let rank = |ty: &Self| match *ty {
            Self::Double => u32::MAX,
            Self::Float => u32::MAX - 1,
            Self::Unsigned(width) => width + 1,
            Self::Signed(width) => width,
            Self::Bool => 0,
        };
        std::cmp::max_by_key(self.promoted(), other.promoted(), rank)
    }

    /// Whether every [`Number`] of this type stays as it is when it is converted to `to`.
    pub fn is_kept_by(self, to: Self) -> bool {
        match (self, to) {
            (Self::Signed(_) | Self::Unsigned(_), Self::INT64 | Self::UINT64)
            | (Self::Float, Self::Double) => true,
            (Self::Signed(own), Self::Signed(other)) | (Self::Unsigned(own), Self::Unsigned(other)) => {
                own <= other
            }
            (Self::Unsigned(own), Self::Signed(other)) => own < other,
            _ => self == to,
        }
    }

    /// A value of this type as one of `to`, unless it is a float that is out of that integer's range.
    #[inline]
    pub fn convert(self, value: Number, to: Self) -> Option<Number> {
        Some(match (to, self.whole(value)) {
            (Self::Bool, _) => Number::Bool(self.real(value) != 0.0),
            (Self::Double, _) => Number::Float(self.real(value)),
            (Self::Float, whole) => {
                Number::Float(whole.map_or(self.real(value) as f32, |it| it as f32).into())
            }
            (_, Some(whole)) => Number::Int(to.wrap(whole as i64)),
            (_, None) => {
                let whole = Some(self.real(value)).filter(|it| it.is_finite())? as i128;
                Some(Number::Int(to.wrap(whole as i64))).filter(|&it| to.whole(it) == Some(whole))?
            }
        })
    }

    #[inline]
    fn wrap(self, bits: i64) -> i64 {
        match self {
            Self::Signed(width @ 1..64) => bits << (64 - width) >> (64 - width),
            Self::Unsigned(width @ ..64) => bits & !(-1 << width),
            _ => bits,
        }
    }

    #[inline]
    fn whole(self, value: Number) -> Option<i128> {
        match value {
            Number::Bool(truth) => Some(truth.into()),
            Number::Int(bits) if self == Self::UINT64 => Some(bits.cast_unsigned().into()),
            Number::Int(value) => Some(value.into()),
            Number::Float(_) => None,
        }
    }

    fn real(self, value: Number) -> f64 {
        if let Number::Float(value) = value { value } else { self.whole(value).unwrap_or_default() as f64 }
    }
}
