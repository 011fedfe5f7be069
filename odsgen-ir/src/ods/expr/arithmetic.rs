//! The builtin functions on numbers.

use std::cmp::Ordering;

use super::func::Call;
use super::val::enum_case;
use super::{Outcome, Require, Val};
use crate::{AttrKind, Int};

impl<'c> Call<'_, 'c> {
    /// An absent optional is less than any value.
    pub fn order(self, test: fn(Ordering) -> bool) -> Outcome<Val<'c>> {
        let (left, right) = (self.get(0)?, self.get(1)?);
        Ok(Val::Bool(match (matches!(left, Val::Null), matches!(right, Val::Null)) {
            (false, false) => left.compare(right, self.ctx).is_some_and(test),
            (lacks_left, lacks_right) => test(lacks_right.cmp(&lacks_left)),
        }))
    }

    pub fn arithmetic(
        self,
        ints: fn(i64, i64) -> Option<i64>,
        floats: fn(f64, f64) -> f64,
    ) -> Outcome<Val<'c>> {
        let float = |index| self.get(index)?.as_float(self.ctx).require();
        Ok(match (self.int(0), self.int(1)) {
            (Ok(left), Ok(right)) => ints(left, right).require()?.into(),
            _ => floats(float(0)?, float(1)?).into(),
        })
    }

    /// The bits of an integer attribute, read as `APInt` does whatever its signedness; `None` for another value.
    pub fn bits(self, is_signed: bool) -> Outcome<Option<Int>> {
        let ctx = self.ctx;
        let attr = self.get(0)?.as_attr().map(|attr| enum_case(ctx, attr).unwrap_or(attr));
        let Some(AttrKind::Integer { ty, value }) = attr.map(|attr| attr.kind(ctx)) else { return Ok(None) };
        Ok(Some(value.wrapped(ty.integer_storage(ctx).require()?.0, is_signed)))
    }

    pub fn is_power_of_two(self) -> Outcome<bool> {
        Ok(match self.bits(false)? {
            Some(bits) => bits.to_big().magnitude().count_ones() == 1,
            None => self.int(0)?.count_ones() == 1,
        })
    }
}
