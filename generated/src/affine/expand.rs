//! Affine arithmetic as ops of `arith`.

use odsgen_ir::AffineOp;
use smallvec::SmallVec;

use super::*;
use crate::arith::{self, CmpIPredicate, IntegerOverflowFlags, index_value};

/// Makes an op of `arith` and gives its result.
macro_rules! make {
    ($b:ident, $op:ident($($operand:expr),*) $($flags:tt)*) => {{
        let draft = arith::$op::build($($operand),*) $($flags)*;
        $b.create(draft).result($b)
    }};
}

/// Expressions with the values of their dimensions and symbols, copied out of an op.
pub(super) struct Expressions {
    exprs: SmallVec<[AffineExpr; 4]>,
    dims: usize,
    operands: SmallVec<[Value; 4]>,
}

impl Expressions {
    pub fn new(exprs: &[AffineExpr], dims: u32, operands: &[Value]) -> Self {
        Self { exprs: exprs.into(), dims: dims as usize, operands: SmallVec::from_slice(operands) }
    }

    pub fn of(map: &AffineMap, operands: &[Value]) -> Self {
        Self::new(&map.results, map.dims, operands)
    }

    pub fn values(&self, b: &mut Builder) -> Result<Vec<Value>> {
        self.exprs.iter().map(|expr| self.value(b, expr)).collect()
    }

    pub fn least(&self, b: &mut Builder) -> Result<Value> {
        self.choose(b, arith::AtomicRMWKind::Mins)
    }

    pub fn greatest(&self, b: &mut Builder) -> Result<Value> {
        self.choose(b, arith::AtomicRMWKind::Maxs)
    }

    fn choose(&self, b: &mut Builder, kind: arith::AtomicRMWKind) -> Result<Value> {
        let chosen = self.values(b)?.into_iter().reduce(|lhs, rhs| kind.combine(b, lhs, rhs));
        chosen.ok_or_else(|| Diagnostic::error(b, b.loc(), "a map with no results has no value to choose"))
    }

    fn value(&self, b: &mut Builder, expr: &AffineExpr) -> Result<Value> {
        let binary = match expr {
            AffineExpr::Dim(position) => return Ok(self.operands[*position as usize]),
            AffineExpr::Symbol(position) => return Ok(self.operands[self.dims + *position as usize]),
            AffineExpr::Constant(value) => return Ok(index_value(b, *value)),
            AffineExpr::Binary(binary) => binary,
        };
        let divides = !matches!(binary.op, AffineOp::Add | AffineOp::Mul);
        if let Some(divisor) = binary.rhs.as_constant().filter(|&divisor| divides && divisor <= 0) {
            let message = format!("an affine divisor must be positive, but this one is {divisor}");
            return Err(Diagnostic::error(b, b.loc(), message));
        }
        let (lhs, rhs) = (self.value(b, &binary.lhs)?, self.value(b, &binary.rhs)?);
        Ok(match binary.op {
            AffineOp::Add => make!(b, AddIOp(lhs, rhs)),
            AffineOp::Mul => multiply(b, lhs, rhs),
            AffineOp::Mod => modulo(b, lhs, rhs),
            AffineOp::FloorDiv => floor_div(b, lhs, rhs),
            AffineOp::CeilDiv => ceil_div(b, lhs, rhs),
        })
    }
}

fn multiply(b: &mut Builder, lhs: Value, rhs: Value) -> Value {
    make!(b, MulIOp(lhs, rhs).overflow_flags(IntegerOverflowFlags::NSW))
}

fn modulo(b: &mut Builder, value: Value, divisor: Value) -> Value {
    let remainder = make!(b, RemSIOp(value, divisor));
    let is_negative = make!(b, CmpIOp(CmpIPredicate::Slt, remainder, index_value(b, 0)));
    make!(b, SelectOp(is_negative, make!(b, AddIOp(remainder, divisor)), remainder))
}

/// Below zero, `-1 - x` mirrors the numbers so that rounding toward zero rounds down.
fn floor_div(b: &mut Builder, value: Value, divisor: Value) -> Value {
    let (zero, minus_one) = (index_value(b, 0), index_value(b, -1));
    let is_negative = make!(b, CmpIOp(CmpIPredicate::Slt, value, zero));
    let mirror = |b: &mut Builder, it| make!(b, SelectOp(is_negative, make!(b, SubIOp(minus_one, it)), it));
    let quotient = make!(b, DivSIOp(mirror(b, value), divisor));
    mirror(b, quotient)
}

/// `-(-x / d)` up to zero, and `(x - 1) / d + 1` above it.
fn ceil_div(b: &mut Builder, value: Value, divisor: Value) -> Value {
    let (zero, one) = (index_value(b, 0), index_value(b, 1));
    let is_low = make!(b, CmpIOp(CmpIPredicate::Sle, value, zero));
    let dividend = make!(b, SelectOp(is_low, make!(b, SubIOp(zero, value)), make!(b, SubIOp(value, one))));
    let quotient = make!(b, DivSIOp(dividend, divisor));
    make!(b, SelectOp(is_low, make!(b, SubIOp(zero, quotient)), make!(b, AddIOp(quotient, one))))
}

/// Whether a point is in a set.
pub(super) fn contains(b: &mut Builder, set: &IntegerSet, point: &[Value]) -> Result<Value> {
    let (inputs, zero) = (Expressions::new(&[], set.dims, point), index_value(b, 0));
    let mut all = None;
    for constraint in &set.constraints {
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = make!(b, CmpIOp(predicate, inputs.value(b, &constraint.expr)?, zero));
        all = Some(all.map_or(holds, |all| make!(b, AndIOp(all, holds))));
    }
    Ok(all.unwrap_or_else(|| make!(b, ConstantOp(Attr::bool(true)))))
}

/// The radices of all digits but the first, whose own does not count.
fn inner_radices(b: &mut Builder, basis: &[Mixed], digits: usize) -> Vec<Value> {
    let inner = &basis[basis.len() - digits.saturating_sub(1)..];
    inner.iter().map(|&radix| index_value(b, radix)).collect()
}

pub(super) fn linearize(b: &mut Builder, digits: &[Value], basis: &[Mixed]) -> Value {
    let Some((&first, rest)) = digits.split_first() else { return index_value(b, 0) };
    let radices = inner_radices(b, basis, digits.len());
    rest.iter()
        .zip(radices)
        .fold(first, |sum, (&digit, radix)| make!(b, AddIOp(multiply(b, sum, radix), digit)))
}

pub(super) fn delinearize(b: &mut Builder, mut index: Value, basis: &[Mixed], count: usize) -> Vec<Value> {
    let mut digits = Vec::new();
    for radix in inner_radices(b, basis, count).into_iter().rev() {
        digits.push(modulo(b, index, radix));
        index = make!(b, FloorDivSIOp(index, radix));
    }
    digits.push(index);
    digits.into_iter().rev().take(count).collect()
}
