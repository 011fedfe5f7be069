//! Integers of any size.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::{Context, Signedness, Type};

/// An integer of any size, which allocates only beyond `i64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    /// Never fits `Small`, so that equal values look alike.
    Big(Box<BigInt>),
}

impl Int {
    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(value) => Some(value),
            Repr::Big(_) => None,
        }
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small(value) => Some((*value).into()),
            Repr::Big(value) => value.to_i128(),
        }
    }

    /// The value, for arithmetic.
    pub fn to_big(&self) -> BigInt {
        match &self.0 {
            Repr::Small(value) => (*value).into(),
            Repr::Big(value) => (**value).clone(),
        }
    }

    /// Whether the value is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(value) => *value < 0,
            Repr::Big(value) => num_traits::Signed::is_negative(&**value),
        }
    }

    /// The lowest `width` bits of the two's complement, read as a `signed` number or an unsigned one.
    pub fn wrapped(&self, width: u32, signed: bool) -> Int {
        match self.0 {
            _ if width == 0 => Int::from(0),
            Repr::Small(value) if width <= 64 => {
                let spare = 64 - width;
                if signed {
                    (value << spare >> spare).into()
                } else {
                    ((value as u64) << spare >> spare).into()
                }
            }
            Repr::Small(value) if signed || value >= 0 => self.clone(),
            _ => {
                let modulus = BigInt::from(1) << width;
                let bits: BigInt = self.to_big() & (&modulus - 1);
                if signed && bits.bit(u64::from(width) - 1) { (bits - modulus).into() } else { bits.into() }
            }
        }
    }

    /// Makes this the value that attributes of type `ty` keep for its bits.
    pub(crate) fn wrap_to(&mut self, ctx: &Context, ty: Type) {
        if let Some((width, signedness)) = ty.integer_storage(ctx) {
            *self = self.wrapped(width, signedness != Signedness::Unsigned && ty != Type::I1);
        }
    }

    /// Reads a little-endian two's complement.
    pub(crate) fn from_le_bytes(bytes: &[u8]) -> Int {
        if bytes.len() > 8 {
            return BigInt::from_signed_bytes_le(bytes).into();
        }
        bytes.iter().rev().fold(0i64, |value, &byte| value << 8 | i64::from(byte)).into()
    }

    /// Appends the lowest `width` bits, little-endian and padded with zeros to whole bytes.
    pub(crate) fn write_le(&self, width: u32, out: &mut Vec<u8>) {
        let end = out.len() + width.div_ceil(8) as usize;
        match &self.0 {
            Repr::Small(value) => out.extend_from_slice(&value.to_le_bytes()),
            Repr::Big(value) => out.extend_from_slice(&value.to_signed_bytes_le()),
        }
        out.resize(end, if self.is_negative() { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            out[end - 1] &= (1 << (width % 8)) - 1;
        }
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        Int(value.to_i64().map_or_else(|| Repr::Big(Box::new(value)), Repr::Small))
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            fn from(value: $primitive) -> Int {
                value.to_i64().map_or_else(|| BigInt::from(value).into(), |small| Int(Repr::Small(small)))
            }
        }
    )*};
}
from_primitives!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl std::ops::Neg for Int {
    type Output = Int;

    fn neg(self) -> Int {
        self.to_i64().and_then(i64::checked_neg).map_or_else(|| (-self.to_big()).into(), Int::from)
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(value) => value.fmt(f),
            Repr::Big(value) => value.fmt(f),
        }
    }
}
