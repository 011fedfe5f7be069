//! How often a counting loop runs.

use num_bigint::BigInt;
use odsgen_ir::prelude::*;

use crate::arith::fold::Bits;
use crate::arith::{AddIOp, IntegerOverflowFlags};

#[derive(Clone, Copy, PartialEq)]
pub enum Trips {
    Zero,
    One,
    Several,
}

/// `None` if the bounds do not tell, or if the loop starts with a step that never gets it to the end.
pub fn trips(ctx: &Context, [lower, upper, step]: [Mixed; 3], is_unsigned: bool) -> Option<Trips> {
    let number = |entry| match entry {
        Mixed::Static(value) => Some(BigInt::from(value)),
        Mixed::Dynamic(value) => {
            Bits::of(ctx, value.constant(ctx)?).map(|it| if is_unsigned { it.unsigned } else { it.signed })
        }
    };
    let added_to_lower = || {
        let Mixed::Dynamic(upper) = upper else { return None };
        let exact = if is_unsigned { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
        let sum = upper.defined_by::<AddIOp>(ctx).filter(|it| it.overflow_flags(ctx).contains(exact))?;
        number(sum.rhs(ctx).into()).filter(|_| lower == sum.lhs(ctx).into())
    };
    let distance = match (number(lower), number(upper)) {
        (Some(lower), Some(upper)) => upper - lower,
        _ if lower == upper => BigInt::ZERO,
        _ => added_to_lower()?,
    };
    if distance <= BigInt::ZERO {
        return Some(Trips::Zero);
    }
    let step = number(step).filter(|step| *step > BigInt::ZERO)?;
    Some(if distance <= step { Trips::One } else { Trips::Several })
}
