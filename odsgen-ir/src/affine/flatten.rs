//! The form of an expression in which like terms are gathered.

use rustc_hash::FxHashMap;

use super::{AffineExpr, AffineOp};

/// A sum of multiples of terms, in order of appearance, and a constant.
#[derive(Default)]
struct Sum {
    terms: Vec<(AffineExpr, i64)>,
    positions: FxHashMap<AffineExpr, usize>,
    constant: i64,
}

impl AffineExpr {
    /// The same value with constant factors multiplied out and like terms gathered, so that
    /// `(d0 * 4 + d1) * 5 - d1` becomes `d0 * 20 + d1 * 4`. A part whose factors would overflow stays as it is.
    pub fn flattened(&self) -> AffineExpr {
        let mut sum = Sum::default();
        if sum.add(self, 1, false).is_none() {
            return self.clone();
        }
        sum.terms.sort_by_key(|(term, _)| match *term {
            AffineExpr::Dim(position) | AffineExpr::Symbol(position) => (term.is_symbolic(), position),
            _ => (term.is_symbolic(), u32::MAX),
        });
        let terms = sum.terms.into_iter().map(|(term, factor)| term * factor);
        terms.fold(AffineExpr::Constant(0), |sum, term| sum + term) + sum.constant
    }

    /// Calls `visit` for each dimension and symbol, from left to right.
    pub fn for_each_input(&self, visit: &mut impl FnMut(&AffineExpr)) {
        match self {
            AffineExpr::Constant(_) => {}
            AffineExpr::Dim(_) | AffineExpr::Symbol(_) => visit(self),
            AffineExpr::Binary(binary) => {
                binary.lhs.for_each_input(visit);
                binary.rhs.for_each_input(visit);
            }
        }
    }
}

impl Sum {
    /// `is_flat` says that the operands of the terms in `expr` are flattened already.
    fn add(&mut self, expr: &AffineExpr, factor: i64, is_flat: bool) -> Option<()> {
        // The least integer has no text in an affine expression.
        let writable = |value: Option<i64>| value.filter(|&value| value != i64::MIN);
        if let Some(value) = expr.as_constant() {
            self.constant = writable(self.constant.checked_add(value.checked_mul(factor)?))?;
        } else if let Some((lhs, rhs)) = expr.operands_of(AffineOp::Add) {
            self.add(lhs, factor, is_flat)?;
            self.add(rhs, factor, is_flat)?;
        } else if let Some((base, multiplier)) = expr.with_constant(AffineOp::Mul) {
            self.add(base, factor.checked_mul(multiplier)?, is_flat)?;
        } else if let (AffineExpr::Binary(term), false) = (expr, is_flat) {
            self.add(&AffineExpr::binary(term.op, term.lhs.flattened(), term.rhs.flattened()), factor, true)?;
        } else {
            let position = *self.positions.entry(expr.clone()).or_insert_with(|| {
                self.terms.push((expr.clone(), 0));
                self.terms.len() - 1
            });
            let total = &mut self.terms[position].1;
            *total = writable(total.checked_add(factor))?;
        }
        Some(())
    }
}
