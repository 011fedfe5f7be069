//! `APInt`, for which an integer attribute stands. Only the width of its type matters.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::func::Call;
use super::val::enum_case;
use super::{Halt, Outcome, Require, Val};
use crate::ods::Operator;
use crate::{Attr, AttrKind, Int, Type};

impl<'c> Call<'_, 'c> {
    pub fn is_ap_int(self, index: usize) -> bool {
        self.attr(index).is_ok_and(|attr| attr.as_int(self.ctx).is_some())
    }

    /// The width of an argument, and its bits read with or without a sign. A plain integer has 64.
    pub fn bits(self, index: usize, is_signed: bool) -> Outcome<(u32, Int)> {
        let ctx = self.ctx;
        let attr = self.get(index)?.as_attr().map(|attr| enum_case(ctx, attr).unwrap_or(attr));
        let (width, value) = match attr.map(|attr| attr.kind(ctx)) {
            Some(AttrKind::Integer { ty, value }) => (ty.integer_storage(ctx).require()?.0, value),
            Some(AttrKind::Opaque { .. }) => return Err(Halt::Unknown),
            _ => (if matches!(self.get(index)?, Val::Bool(_)) { 1 } else { 64 }, &self.int(index)?.into()),
        };
        Ok((width, value.wrapped(width, is_signed)))
    }

    /// `getSExtValue` or `getZExtValue`, which need a value that fits in 64 bits.
    pub fn extended(self, is_signed: bool) -> Outcome<i64> {
        let (_, value) = self.bits(0, is_signed)?;
        let unsigned = || Some(u64::try_from(value.to_i128()?).ok()?.cast_signed());
        if is_signed { value.to_i64() } else { unsigned() }.require()
    }

    pub fn resize(self, is_signed: bool) -> Outcome<Val<'c>> {
        self.ap_int(self.count(1)?, self.bits(0, is_signed)?.1)
    }

    pub fn magnitude(self) -> Outcome<num_bigint::BigUint> {
        Ok(self.bits(0, false)?.1.to_big().into_parts().1)
    }

    /// An operator with an `APInt` on either side. Two of them must be equally wide, unless one counts a shift.
    pub fn compute_bits(self, operator: Operator, is_signed: bool) -> Outcome<Val<'c>> {
        let is_shift = matches!(operator, Operator::Shl | Operator::Shr);
        let (left, right) = (self.bits(0, is_signed)?, self.bits(1, is_signed && !is_shift)?);
        let width = match (self.is_ap_int(0), self.is_ap_int(1)) {
            (true, true) if left.0 != right.0 && !is_shift => return Err(Halt::Invalid),
            (false, true) => right.0,
            _ => left.0,
        };
        let (a, b) = (left.1.to_big(), right.1.to_big());
        let shift = || b.to_u32().map_or(width, |count| count.min(width));
        let exact: BigInt = match operator {
            Operator::Div | Operator::Rem if b.is_zero() => return Err(Halt::Invalid),
            Operator::Add => a + b,
            Operator::Sub => a - b,
            Operator::Mul => a * b,
            Operator::Div => a / b,
            Operator::Rem => a % b,
            Operator::BitOr => a | b,
            Operator::BitXor => a ^ b,
            Operator::BitAnd => a & b,
            Operator::Shl => a << shift(),
            Operator::Shr => a >> shift(),
            Operator::Eq | Operator::Ne | Operator::Lt | Operator::Le | Operator::Gt | Operator::Ge => {
                return Ok(operator.compare(Some(a.cmp(&b))).into());
            }
        };
        self.ap_int(width, exact.into())
    }

    fn ap_int(self, width: u32, value: Int) -> Outcome<Val<'c>> {
        let width = Some(width).filter(|&width| width <= Type::MAX_INTEGER_WIDTH).require()?;
        Ok(Attr::wide_int(self.ctx, Type::int(self.ctx, width), value).into())
    }
}
