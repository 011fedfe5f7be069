//! The operators and conversions of numbers.

use odsgen_schema::Number;

use super::func::Call;
use super::{Halt, Outcome, Require, Val, ap_float};
use crate::ods::{CppScalar, Operator};
use crate::{AttrKind, FloatFormat};

impl From<Number> for Val<'_> {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Bool(truth) => Self::Bool(truth),
            Number::Int(value) => Self::Int(value),
            Number::Float(value) => Self::Float(value),
        }
    }
}

impl<'c> Call<'_, 'c> {
    /// `ty` is the type of the operands if they are plain numbers. An `APInt`, an `APFloat` and what a hook
    /// gives bring their own.
    #[inline]
    pub fn compute(self, operator: Operator, ty: CppScalar) -> Outcome<Val<'c>> {
        match *self.arguments {
            [Val::Int(left), Val::Int(right)] => {
                Ok(operator.apply(ty, Number::Int(left), Number::Int(right)).require()?.into())
            }
            _ => self.compute_mixed(operator, ty),
        }
    }

    fn compute_mixed(self, operator: Operator, ty: CppScalar) -> Outcome<Val<'c>> {
        let (ctx, left, right) = (self.ctx, self.get(0)?, self.get(1)?);
        if let (Some(left), Some(right)) = (self.ap_float(0), self.ap_float(1)) {
            return ap_float::compute(ctx, operator, left, right);
        }
        let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
        if (is_equality || !operator.is_comparison()) && (self.is_ap_int(0) || self.is_ap_int(1)) {
            return self.compute_bits(operator, false);
        }
        if let (Ok(left), Ok(right)) = (self.number(0), self.number(1)) {
            return Ok(operator.apply(ty, left, right).require()?.into());
        }
        let order = match (matches!(left, Val::Null), matches!(right, Val::Null)) {
            _ if is_equality => left.equals(right, ctx).then_some(std::cmp::Ordering::Equal),
            (false, false) => left.compare(right, ctx),
            // An absent optional is less than any value.
            (lacks_left, lacks_right) => Some(lacks_right.cmp(&lacks_left)),
        };
        Ok(operator.compare(order).require()?.into())
    }

    /// The number that an argument is or holds.
    #[inline]
    pub fn number(self, index: usize) -> Outcome<Number> {
        match self.get(index)?.plain(self.ctx) {
            Val::Bool(truth) => Ok(Number::Bool(truth)),
            Val::Int(value) => Ok(Number::Int(value)),
            Val::Float(value) => Ok(Number::Float(value)),
            Val::Attr(attr) if attr.as_opaque(self.ctx).is_some() => Err(Halt::Unknown),
            _ => Err(Halt::Invalid),
        }
    }

    pub fn negate(self) -> Outcome<Val<'c>> {
        match (self.ap_float(0), self.get(0)?) {
            (Some(value), _) => Ok(ap_float::value(self.ctx, ap_float::negated(value))),
            (None, &Val::Float(value)) => Ok((-value).into()),
            (None, operand) => Call { arguments: &[Val::Int(0), operand.clone()], ..self }
                .compute(Operator::Sub, CppScalar::INT64),
        }
    }

    /// The sign bit.
    pub fn is_negative(self) -> Outcome<bool> {
        match (self.ap_float(0), self.get(0)?) {
            (Some(value), _) => Ok(ap_float::is_negative(value)),
            (None, Val::Float(value)) => Ok(value.is_sign_negative()),
            (None, _) => Ok(self.bits(0, true)?.1.is_negative()),
        }
    }

    /// An `APInt` or `APFloat` as a hook sees it: a plain value if that loses nothing, and else its attribute.
    pub fn simplest(self) -> Outcome<Val<'c>> {
        let value = self.get(0)?;
        let is_plain = value.as_attr().is_some_and(|attr| match attr.kind(self.ctx) {
            AttrKind::Float(value) => !matches!(value.format(), FloatFormat::F80 | FloatFormat::F128),
            _ => attr.as_bool(self.ctx).is_some(),
        });
        Ok(if is_plain { value.plain(self.ctx) } else { value.clone() })
    }
}
