//! Affine expressions and the questions asked of them.

use std::ops::{Add, Mul, Neg, Rem, Sub};
use std::sync::Arc;

/// An expression over dimensions, symbols and constants. The operators `+`, `-`, `*` and `%` build one,
/// simplifying it as MLIR does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `d0`
    Dim(u32),
    /// `s0`
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// An operator and its operands.
    Binary(Arc<AffineBinary>),
}

/// An operator of affine expressions. Subtraction is addition of a multiple of -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// `lhs op rhs`, made by [`AffineExpr::binary`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct AffineBinary {
    /// The operator.
    pub op: AffineOp,
    /// The left operand.
    pub lhs: AffineExpr,
    /// The right operand.
    pub rhs: AffineExpr,
    depth: u32,
    symbolic: bool,
}

impl AffineOp {
    /// The result for constants, unless it overflows or is undefined.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let inexact = || lhs % rhs != 0;
        let positive = (lhs < 0) == (rhs < 0);
        match self {
            AffineOp::Add => lhs.checked_add(rhs),
            AffineOp::Mul => lhs.checked_mul(rhs),
            AffineOp::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            AffineOp::FloorDiv => Some(lhs.checked_div(rhs)? - i64::from(inexact() && !positive)),
            AffineOp::CeilDiv => Some(lhs.checked_div(rhs)? + i64::from(inexact() && positive)),
        }
    }
}

impl AffineExpr {
    pub(super) fn unsimplified(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        let depth = lhs.depth().max(rhs.depth()) + 1;
        let symbolic = lhs.is_symbolic() && rhs.is_symbolic();
        AffineExpr::Binary(Arc::new(AffineBinary { op, lhs, rhs, depth, symbolic }))
    }

    /// `self floordiv rhs`
    pub fn floor_div(self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(AffineOp::FloorDiv, self, rhs.into())
    }

    /// `self ceildiv rhs`
    pub fn ceil_div(self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(AffineOp::CeilDiv, self, rhs.into())
    }

    /// The value of a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let AffineExpr::Constant(value) = *self { Some(value) } else { None }
    }

    /// The position of a dimension.
    pub fn as_dim(&self) -> Option<u32> {
        if let AffineExpr::Dim(position) = *self { Some(position) } else { None }
    }

    /// The operands, if the outermost operator is `op`.
    pub fn operands_of(&self, op: AffineOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match self {
            AffineExpr::Binary(binary) if binary.op == op => Some((&binary.lhs, &binary.rhs)),
            _ => None,
        }
    }

    /// The operands, if this is `something op constant`.
    pub fn with_constant(&self, op: AffineOp) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.operands_of(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// How many operators deep the expression is.
    pub fn depth(&self) -> u32 {
        if let AffineExpr::Binary(binary) = self { binary.depth } else { 0 }
    }

    /// Whether the expression has no dimension in it.
    pub fn is_symbolic(&self) -> bool {
        match self {
            AffineExpr::Dim(_) => false,
            AffineExpr::Symbol(_) | AffineExpr::Constant(_) => true,
            AffineExpr::Binary(binary) => binary.symbolic,
        }
    }

    /// Whether it multiplies and divides only by constants.
    pub fn is_pure_affine(&self) -> bool {
        let AffineExpr::Binary(binary) = self else { return true };
        let linear = binary.op == AffineOp::Add || binary.rhs.as_constant().is_some();
        linear && binary.lhs.is_pure_affine() && binary.rhs.is_pure_affine()
    }

    /// Whether `part`, such as a dimension, occurs in the expression.
    pub fn contains(&self, part: &AffineExpr) -> bool {
        self == part || matches!(self, AffineExpr::Binary(b) if b.lhs.contains(part) || b.rhs.contains(part))
    }

    /// The largest number known to divide the expression. Zero is divided by all, and gives 0.
    pub fn largest_known_divisor(&self) -> u64 {
        let binary = match self {
            AffineExpr::Constant(value) => return value.unsigned_abs(),
            AffineExpr::Dim(_) | AffineExpr::Symbol(_) => return 1,
            AffineExpr::Binary(binary) => binary,
        };
        let (lhs, rhs) = (binary.lhs.largest_known_divisor(), binary.rhs.largest_known_divisor());
        match binary.op {
            AffineOp::Mul => lhs.checked_mul(rhs).unwrap_or(lhs.max(rhs)),
            AffineOp::Add | AffineOp::Mod => num_integer::gcd(lhs, rhs),
            _ if binary.rhs.as_constant().is_some() && lhs.checked_rem(rhs) == Some(0) => lhs / rhs,
            _ => 1,
        }
    }

    /// Replaces each dimension and symbol by the expression at its position, where there is one.
    pub fn substitute(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        match self {
            AffineExpr::Dim(position) => dims.get(*position as usize).unwrap_or(self).clone(),
            AffineExpr::Symbol(position) => symbols.get(*position as usize).unwrap_or(self).clone(),
            AffineExpr::Constant(_) => self.clone(),
            AffineExpr::Binary(b) => {
                AffineExpr::binary(b.op, b.lhs.substitute(dims, symbols), b.rhs.substitute(dims, symbols))
            }
        }
    }

    /// The value for these dimensions and symbols, unless one is missing, or it overflows or is undefined.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self {
            AffineExpr::Dim(position) => dims.get(*position as usize).copied(),
            AffineExpr::Symbol(position) => symbols.get(*position as usize).copied(),
            AffineExpr::Constant(value) => Some(*value),
            AffineExpr::Binary(b) => {
                b.op.apply(b.lhs.evaluate(dims, symbols)?, b.rhs.evaluate(dims, symbols)?)
            }
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> AffineExpr {
        AffineExpr::Constant(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),*) => {$(
        impl<R: Into<AffineExpr>> $trait<R> for AffineExpr {
            type Output = AffineExpr;

            fn $method(self, rhs: R) -> AffineExpr {
                AffineExpr::binary(AffineOp::$op, self, rhs.into())
            }
        }
    )*};
}
operators!(Add add Add, Mul mul Mul, Rem rem Mod);

impl Neg for AffineExpr {
    type Output = AffineExpr;

    fn neg(self) -> AffineExpr {
        self * -1
    }
}

impl<R: Into<AffineExpr>> Sub<R> for AffineExpr {
    type Output = AffineExpr;

    fn sub(self, rhs: R) -> AffineExpr {
        self.add(rhs.into().neg())
    }
}
