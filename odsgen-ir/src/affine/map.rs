//! Affine maps and integer sets.

use smallvec::smallvec;

use super::{AffineExpr, AffineOp};
use crate::{DYNAMIC, Shape};

/// `(d0, d1)[s0] -> (results)`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// The results.
    pub results: Vec<AffineExpr>,
}

/// `(d0, d1)[s0] : (constraints)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// What holds at every point of the set.
    pub constraints: Vec<AffineConstraint>,
}

/// `expr >= 0` or `expr == 0`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether it must be zero, not just at least zero.
    pub is_equality: bool,
}

impl AffineMap {
    /// The map with these results.
    pub fn new(dims: u32, symbols: u32, results: impl IntoIterator<Item = AffineExpr>) -> AffineMap {
        AffineMap { dims, symbols, results: results.into_iter().collect() }
    }

    /// `(d0, d1) -> (d0, d1)`
    pub fn identity(dims: u32) -> AffineMap {
        AffineMap::projection(dims, 0..dims)
    }

    /// The map whose results are the dimensions at `positions`.
    pub fn projection(dims: u32, positions: impl IntoIterator<Item = u32>) -> AffineMap {
        AffineMap::new(dims, 0, positions.into_iter().map(AffineExpr::Dim))
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> AffineMap {
        AffineMap::new(0, 0, [value.into()])
    }

    /// The number of dimensions and symbols.
    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// Where a dimension or a symbol stands among the inputs.
    ///
    /// # Panics
    /// If `input` is neither.
    pub fn input_position(&self, input: &AffineExpr) -> usize {
        match *input {
            AffineExpr::Dim(position) => position as usize,
            AffineExpr::Symbol(position) => self.dims as usize + position as usize,
            _ => panic!("`{input}` is not an input"),
        }
    }

    /// The value of a map whose only result is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [AffineExpr::Constant(value)] = self.results[..] { Some(value) } else { None }
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    /// Whether there is no symbol, and each result is a different dimension.
    pub fn is_projected_permutation(&self) -> bool {
        let mut seen = vec![false; self.dims as usize];
        let mut is_new =
            |dim: u32| seen.get_mut(dim as usize).is_some_and(|seen| !std::mem::replace(seen, true));
        self.symbols == 0 && self.results.iter().all(|result| result.as_dim().is_some_and(&mut is_new))
    }

    /// Whether the results are the dimensions, in any order.
    pub fn is_permutation(&self) -> bool {
        self.results.len() == self.dims as usize && self.is_projected_permutation()
    }

    /// The map that gives each dimension back from the first result that is just that dimension, if all have one.
    pub fn inverse_permutation(&self) -> Option<AffineMap> {
        let mut sources = vec![None; self.dims as usize];
        for (position, result) in self.results.iter().enumerate() {
            if let Some(dim) = result.as_dim() {
                sources.get_mut(dim as usize)?.get_or_insert(AffineExpr::Dim(position as u32));
            }
        }
        let results = sources.into_iter().collect::<Option<_>>()?;
        Some(AffineMap { dims: self.results.len() as u32, symbols: 0, results })
    }

    /// The map that applies `inner` and then `self`. The symbols of `inner` come after those of `self`.
    ///
    /// # Panics
    /// If `inner` does not have a result for each dimension of `self`.
    pub fn compose(&self, inner: &AffineMap) -> AffineMap {
        assert_eq!(inner.results.len(), self.dims as usize, "composed maps must agree in size");
        let symbols = self.symbols + inner.symbols;
        let shifted: Vec<_> = (self.symbols..symbols).map(AffineExpr::Symbol).collect();
        let dims: Vec<_> = inner.results.iter().map(|result| result.substitute(&[], &shifted)).collect();
        AffineMap::new(inner.dims, symbols, self.results.iter().map(|result| result.substitute(&dims, &[])))
    }

    /// The results for `inputs`, which are the dimensions and then the symbols.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dims as usize)?;
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// The coefficient of each dimension and the rest, if the only result is linear in the dimensions.
    /// Whatever depends on a symbol is [`DYNAMIC`].
    pub fn strides_and_offset(&self) -> Option<(Shape, i64)> {
        let [result] = &self.results[..] else { return None };
        let mut strides: Shape = smallvec![0; self.dims as usize];
        let mut offset = 0;
        let combine =
            |op: AffineOp, a, b| op.apply(a, b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC);
        let value = |expr: &AffineExpr| expr.as_constant().unwrap_or(DYNAMIC);
        let mut terms = vec![(result, 1)];
        while let Some((term, factor)) = terms.pop() {
            if term.is_symbolic() {
                offset = combine(AffineOp::Add, offset, combine(AffineOp::Mul, value(term), factor));
            } else if let Some(dim) = term.as_dim() {
                let stride = strides.get_mut(dim as usize)?;
                *stride = combine(AffineOp::Add, *stride, factor);
            } else if let Some((lhs, rhs)) = term.operands_of(AffineOp::Add) {
                terms.extend([(lhs, factor), (rhs, factor)]);
            } else {
                let (lhs, rhs) = term.operands_of(AffineOp::Mul).filter(|(_, rhs)| rhs.is_symbolic())?;
                terms.push((lhs, combine(AffineOp::Mul, value(rhs), factor)));
            }
        }
        Some((strides, offset))
    }
}

impl IntegerSet {
    /// The number of dimensions and symbols.
    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// Whether the point `inputs`, the dimensions and then the symbols, is in the set.
    pub fn contains(&self, inputs: &[i64]) -> Option<bool> {
        let (dims, symbols) = inputs.split_at_checked(self.dims as usize)?;
        self.constraints.iter().try_fold(true, |holds, constraint| {
            let value = constraint.expr.evaluate(dims, symbols)?;
            Some(holds && if constraint.is_equality { value == 0 } else { value >= 0 })
        })
    }
}
