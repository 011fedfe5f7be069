//! The local rewrites made as an expression is built. They decide what is printed, so they match MLIR's.

use super::AffineExpr::{Constant, Dim, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineOp};

impl AffineExpr {
    /// `lhs op rhs`, simplified.
    pub fn binary(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        simplified(op, &lhs, &rhs).unwrap_or_else(|| AffineExpr::unsimplified(op, lhs, rhs))
    }

    fn is_multiple_of(&self, divisor: i64) -> bool {
        self.largest_known_divisor().is_multiple_of(divisor.unsigned_abs())
    }
}

fn simplified(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (op, lhs, rhs) {
        (_, &Constant(a), &Constant(b)) => op.apply(a, b).map(Constant),
        (Add | Mul, ..) if belongs_on_the_right(lhs, rhs) => {
            Some(AffineExpr::binary(op, rhs.clone(), lhs.clone()))
        }
        (Add, ..) => sum(lhs, rhs),
        (Mul, ..) => product(lhs, rhs),
        (Mod, _, &Constant(modulus)) if modulus > 0 => remainder(lhs, modulus),
        (FloorDiv | CeilDiv, _, &Constant(divisor)) if divisor != 0 => quotient(op, lhs, divisor),
        _ => None,
    }
}

/// Constants go last and symbols before them; of two plain names, the lower position goes first.
fn belongs_on_the_right(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    match (lhs, rhs) {
        (Constant(_), _) => true,
        (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
        _ => lhs.is_symbolic() && !rhs.is_symbolic(),
    }
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if *rhs == Constant(0) {
        return Some(lhs.clone());
    }
    let offset = lhs.with_constant(Add);
    if let (Some((base, a)), &Constant(b)) = (offset, rhs) {
        return Some(base.clone() + a.checked_add(b)?);
    }
    let (left, a) = lhs.with_constant(Mul).unwrap_or((lhs, 1));
    let (right, b) = rhs.with_constant(Mul).unwrap_or((rhs, 1));
    if left == right {
        return Some(left.clone() * a.checked_add(b)?);
    }
    if let Some((base, constant)) = offset {
        return Some(base.clone() + rhs.clone() + constant);
    }
    spelt_out_remainder(lhs, rhs)
}

/// Recognises `e - (e floordiv q) * q` as `e mod q`, also where `e` is the last term of a sum.
fn spelt_out_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (term, factor) = rhs.operands_of(Mul)?;
    if let (Some((quotient, multiplier)), Constant(-1)) = (term.operands_of(Mul), factor) {
        let (dividend, divisor) = quotient.operands_of(FloorDiv)?;
        return (dividend == lhs && divisor == multiplier).then(|| lhs.clone() % divisor.clone());
    }
    match term.operands_of(FloorDiv)? {
        (dividend, &Constant(divisor @ 1..)) if dividend == lhs && *factor == Constant(-divisor) => {
            Some(lhs.clone() % divisor)
        }
        _ => {
            let (rest, last) = lhs.operands_of(Add)?;
            Some(rest.clone() + simplified(Add, last, rhs)?)
        }
    }
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.with_constant(Mul), rhs) {
        _ if !rhs.is_symbolic() => None,
        (_, Constant(1)) => Some(lhs.clone()),
        (_, Constant(0)) => Some(Constant(0)),
        (Some((base, a)), &Constant(b)) => Some(base.clone() * a.checked_mul(b)?),
        (Some((base, factor)), _) => Some(base.clone() * rhs.clone() * factor),
        (None, _) => None,
    }
}

fn quotient(op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((base, factor)) = lhs.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| base.clone() * (factor / divisor));
    }
    let (a, b) = lhs.operands_of(Add).filter(|_| op == FloorDiv)?;
    let splits = a.is_multiple_of(divisor) || b.is_multiple_of(divisor);
    splits.then(|| a.clone().floor_div(divisor) + b.clone().floor_div(divisor))
}

fn remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if lhs.is_multiple_of(modulus) {
        return Some(Constant(0));
    }
    let rest = match (lhs.operands_of(Add), lhs.with_constant(Mod)) {
        (Some((a, b)), _) if a.is_multiple_of(modulus) => b,
        (Some((a, b)), _) if b.is_multiple_of(modulus) => a,
        (_, Some((base, inner))) if inner > 0 && inner % modulus == 0 => base,
        _ => return None,
    };
    Some(rest.clone() % modulus)
}
