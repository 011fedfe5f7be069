//! Arithmetic on values of type `index`, written with Rust's operators.

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Rem, Sub};

use crate::interfaces::Mixed;
use crate::{AffineExpr, AffineOp, Value};

/// An expression over values, such as `i * 3 + j`. Writing one makes no op: a dialect's builder does that.
///
/// `+`, `-`, `*` and `%` take values, integers and other expressions. `%` is never negative. There is no `/`,
/// since Rust's rounds toward zero: use [`Self::floor_div`] or [`Self::ceil_div`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "an expression makes no op by itself"]
pub struct IndexExpr {
    expr: AffineExpr,
    operands: Vec<Value>,
}

impl IndexExpr {
    /// The expression, in which each dimension stands for the value at its position.
    pub fn parts(&self) -> (&AffineExpr, &[Value]) {
        (&self.expr, &self.operands)
    }

    /// The quotient, rounded down.
    pub fn floor_div(self, divisor: impl Into<IndexExpr>) -> IndexExpr {
        self.combine(AffineOp::FloorDiv, divisor.into())
    }

    /// The quotient, rounded up.
    pub fn ceil_div(self, divisor: impl Into<IndexExpr>) -> IndexExpr {
        self.combine(AffineOp::CeilDiv, divisor.into())
    }

    fn combine(mut self, op: AffineOp, rhs: IndexExpr) -> IndexExpr {
        let dim = |&value: &Value| {
            let known = self.operands.iter().position(|&it| it == value);
            AffineExpr::Dim(known.unwrap_or_else(|| {
                self.operands.push(value);
                self.operands.len() - 1
            }) as u32)
        };
        let dims: Vec<_> = rhs.operands.iter().map(dim).collect();
        IndexExpr { expr: AffineExpr::binary(op, self.expr, rhs.expr.substitute(&dims, &[])), ..self }
    }
}

impl Value {
    /// [`IndexExpr::floor_div`] of this value.
    pub fn floor_div(self, divisor: impl Into<IndexExpr>) -> IndexExpr {
        IndexExpr::from(self).floor_div(divisor)
    }

    /// [`IndexExpr::ceil_div`] of this value.
    pub fn ceil_div(self, divisor: impl Into<IndexExpr>) -> IndexExpr {
        IndexExpr::from(self).ceil_div(divisor)
    }
}

impl From<Value> for IndexExpr {
    fn from(value: Value) -> Self {
        IndexExpr { expr: AffineExpr::Dim(0), operands: vec![value] }
    }
}

impl From<i64> for IndexExpr {
    fn from(value: i64) -> Self {
        IndexExpr { expr: value.into(), operands: Vec::new() }
    }
}

impl From<Mixed> for IndexExpr {
    fn from(index: Mixed) -> Self {
        match index {
            Mixed::Static(value) => value.into(),
            Mixed::Dynamic(value) => value.into(),
        }
    }
}

impl<T: Into<IndexExpr>> Sum<T> for IndexExpr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(0.into(), |sum: IndexExpr, term| sum + term)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident |$lhs:ident, $rhs:ident| $body:expr) => {
        impl<R: Into<IndexExpr>> $trait<R> for IndexExpr {
            type Output = IndexExpr;

            fn $method(self, rhs: R) -> IndexExpr {
                let ($lhs, $rhs): (_, IndexExpr) = (self, rhs.into());
                $body
            }
        }
        operator!($trait $method: Value, R, R: Into<IndexExpr>);
        operator!($trait $method: i64, Value,);
        operator!($trait $method: i64, IndexExpr,);
    };
    ($trait:ident $method:ident: $lhs:ty, $rhs:ty, $($generics:tt)*) => {
        impl<$($generics)*> $trait<$rhs> for $lhs {
            type Output = IndexExpr;

            fn $method(self, rhs: $rhs) -> IndexExpr {
                IndexExpr::from(self).$method(rhs)
            }
        }
    };
}
operator!(Add add |lhs, rhs| lhs.combine(AffineOp::Add, rhs));
operator!(Sub sub |lhs, rhs| lhs.combine(AffineOp::Add, rhs.neg()));
operator!(Mul mul |lhs, rhs| lhs.combine(AffineOp::Mul, rhs));
operator!(Rem rem |lhs, rhs| lhs.combine(AffineOp::Mod, rhs));

impl Neg for IndexExpr {
    type Output = IndexExpr;

    fn neg(self) -> IndexExpr {
        self * -1
    }
}

impl Neg for Value {
    type Output = IndexExpr;

    fn neg(self) -> IndexExpr {
        self * -1
    }
}
