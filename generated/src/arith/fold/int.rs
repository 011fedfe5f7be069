//! Integers of a fixed width.

use num_bigint::BigInt;
use odsgen_ir::prelude::*;

use crate::arith::IntegerOverflowFlags;

/// The bits of an integer attribute, in both readings.
pub struct Bits {
    pub width: u32,
    pub signed: BigInt,
    pub unsigned: BigInt,
}

impl Bits {
    pub fn of(ctx: &Context, attr: Attr) -> Option<Bits> {
        let (ty, value) = (attr.ty(ctx)?, attr.as_int(ctx)?);
        let (width, _) = ty.integer_storage(ctx)?;
        let [signed, unsigned] = [true, false].map(|signed| value.wrapped(width, signed).to_big());
        Some(Bits { width, signed, unsigned })
    }

    /// The amount of a shift, if it is less than the width.
    pub fn shift(&self) -> Option<u32> {
        u32::try_from(&self.unsigned).ok().filter(|&amount| amount < self.width)
    }
}

/// Whether `value` is a number of this width and signedness.
pub fn fits(value: &BigInt, width: u32, signed: bool) -> bool {
    match (signed, *value < BigInt::ZERO) {
        (false, is_negative) => !is_negative && value.bits() <= width.into(),
        (true, false) => value.bits() < width.max(1).into(),
        (true, true) => (!value).bits() < width.into(),
    }
}

/// The result of an op that gives these exact values in the two readings, unless it overflows against `flags`.
pub fn unless_poison(
    flags: IntegerOverflowFlags,
    width: u32,
    signed: BigInt,
    unsigned: &BigInt,
) -> Option<BigInt> {
    let is_poison = flags.contains(IntegerOverflowFlags::NSW) && !fits(&signed, width, true)
        || flags.contains(IntegerOverflowFlags::NUW) && !fits(unsigned, width, false);
    (!is_poison).then_some(signed)
}
