//! The canonical forms of `affine.linearize_index` and `affine.delinearize_index`.

use super::*;
use crate::arith::fold::int_constant;

/// The radix of each digit. Only that of the first may be `None`, and it plays no part in the arithmetic.
type Basis = Vec<Option<Mixed>>;

const UNIT: Option<Mixed> = Some(Mixed::Static(1));

/// A basis with its constant operands written out, and whether it has any.
fn basis_of(ctx: &Context, list: MixedList, digits: usize) -> (Basis, bool) {
    let constant = |value: Value| value.constant_i64(ctx).filter(|&it| it > 0);
    let radices = list.iter().map(|radix| match radix {
        Mixed::Dynamic(value) => Some(constant(value).map_or(radix, Mixed::Static)),
        Mixed::Static(_) => Some(radix),
    });
    let basis = std::iter::repeat_n(None, digits - list.constants.len()).chain(radices).collect();
    (basis, list.values.iter().any(|&it| constant(it).is_some()))
}

fn stored(basis: &[Option<Mixed>]) -> (Vec<i64>, Vec<Value>) {
    Mixed::split(&basis.iter().copied().flatten().collect::<Vec<_>>())
}

fn as_number(radix: &Option<Mixed>) -> Option<i64> {
    if let Some(Mixed::Static(number)) = *radix { Some(number) } else { None }
}

fn product(basis: &[Option<Mixed>]) -> Option<Mixed> {
    match basis {
        &[only] => only,
        _ => {
            basis.iter().try_fold(1i64, |product, it| product.checked_mul(as_number(it)?)).map(Mixed::Static)
        }
    }
}

/// Whether two radices are the same, or are the same map of the same values.
fn are_equal(ctx: &Context, one: Mixed, other: Mixed) -> bool {
    let recipe = |radix| match radix {
        Mixed::Dynamic(value) => {
            value.defined_by::<AffineApplyOp>(ctx).map(|it| (it.map(ctx), it.map_operands(ctx)))
        }
        Mixed::Static(_) => None,
    };
    one == other || recipe(one).is_some_and(|it| Some(it) == recipe(other))
}

fn join(b: &mut Builder, digits: &[Value], basis: &[Option<Mixed>], is_disjoint: bool) -> Value {
    match *digits {
        [] => int_constant(b, Type::INDEX, 0),
        [only] => only,
        _ => {
            let (constants, values) = stored(basis);
            let op = b.create(AffineLinearizeIndexOp::build(digits, &values, &constants));
            op.set_disjoint(b, is_disjoint);
            op.linear_index(b)
        }
    }
}

fn split(b: &mut Builder, index: Value, basis: &[Option<Mixed>]) -> Vec<Value> {
    if basis.len() < 2 {
        return vec![index; basis.len()];
    }
    let ((constants, values), types) = (stored(basis), vec![Type::INDEX; basis.len()]);
    b.create(AffineDelinearizeIndexOp::build(&types, index, &values, &constants)).multi_index(b).to_vec()
}

/// Replaces an op, unless by its own result, as in a graph.
fn replace(rw: &mut Rewriter, op: Op, values: &[Value]) -> Option<()> {
    values.iter().all(|it| it.defining_op(rw) != Some(op)).then(|| rw.replace_op(op, values))
}

impl Canonicalize for AffineDelinearizeIndexOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let index = Some(self.linear_index(rw)).filter(|it| it.defining_op(rw) != Some(*self))?;
        let (basis, has_constants) = basis_of(rw, self.mixed_basis(rw), self.multi_index(rw).len());
        let digits =
            constant_digits(rw, index, &basis).or_else(|| undo_join(rw, index, &basis)).or_else(|| {
                (has_constants || basis.len() == 1 || basis.contains(&UNIT)).then_some(())?;
                if basis.len() == 1 {
                    return Some(vec![index]);
                }
                let wide: Basis = basis.iter().copied().filter(|&radix| radix != UNIT).collect();
                let mut digits = split(rw, index, &wide).into_iter();
                basis
                    .iter()
                    .map(
                        |&it| if it == UNIT { Some(int_constant(rw, Type::INDEX, 0)) } else { digits.next() },
                    )
                    .collect()
            })?;
        replace(rw, *self, &digits)
    }
}

fn constant_digits(b: &mut Builder, index: Value, basis: &[Option<Mixed>]) -> Option<Vec<Value>> {
    let (mut rest, mut digits) = (index.constant_i64(b)?, Vec::new());
    for radix in basis.get(1..)?.iter().rev() {
        let radix = as_number(radix)?;
        digits.push(rest.rem_euclid(radix));
        rest = rest.div_euclid(radix);
    }
    digits.push(rest);
    Some(digits.into_iter().rev().map(|digit| int_constant(b, Type::INDEX, digit)).collect())
}

/// If `index` is joined from digits that keep within their radices, takes its last digits from the last of those.
fn undo_join(b: &mut Builder, index: Value, basis: &[Option<Mixed>]) -> Option<Vec<Value>> {
    let joined = index.defined_by::<AffineLinearizeIndexOp>(b).filter(|it| it.disjoint(b))?;
    let mut given = joined.multi_index(b).to_vec();
    let (mut given_basis, _) = basis_of(b, joined.mixed_basis(b), given.len());
    let (last, radix) = (given.pop()?, given_basis.pop()??);
    let cut = (1..basis.len())
        .rev()
        .find(|&cut| product(&basis[cut..]).is_some_and(|it| are_equal(b, it, radix)))?;
    let rest = join(b, &given, &given_basis, true);
    Some([split(b, rest, &basis[..cut]), split(b, last, &basis[cut..])].concat())
}

impl Canonicalize for AffineLinearizeIndexOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (mut digits, is_disjoint) = (self.multi_index(rw).to_vec(), self.disjoint(rw));
        let (mut basis, has_constants) = basis_of(rw, self.mixed_basis(rw), digits.len());
        let sum = digits.iter().zip(&basis).try_fold(0i64, |sum, (digit, radix)| {
            let shifted = if sum == 0 { 0 } else { sum.checked_mul(as_number(radix)?)? };
            shifted.checked_add(digit.constant_i64(rw)?)
        });
        if let Some(sum) = sum {
            let sum = int_constant(rw, Type::INDEX, sum);
            return replace(rw, *self, &[sum]);
        }
        let is_idle = |&at: &usize| {
            let is_zero = digits[at].constant_i64(rw) == Some(0);
            is_zero && at == 0 || basis[at] == UNIT && (is_zero || is_disjoint)
        };
        if let Some(at) = (0..digits.len()).find(is_idle) {
            digits.remove(at);
            basis.remove(at);
        } else if undo_split(rw, &mut digits, &mut basis).is_none() && !has_constants && digits.len() > 1 {
            return None;
        }
        let index = join(rw, &digits, &basis, is_disjoint);
        replace(rw, *self, &[index])
    }
}

/// Puts an index in place of a run of digits that are all that it was split into.
fn undo_split(b: &mut Builder, digits: &mut Vec<Value>, basis: &mut Basis) -> Option<()> {
    let (run, index) = digits.iter().enumerate().find_map(|(start, digit)| {
        let source = digit.defined_by::<AffineDelinearizeIndexOp>(b)?;
        let (parts, run) = (source.multi_index(b), start..start + source.multi_index(b).len());
        let (radices, _) = basis_of(b, source.mixed_basis(b), parts.len());
        (digits.get(run.clone())? == parts && basis[start + 1..run.end] == radices[1..])
            .then(|| (run, source.linear_index(b)))
    })?;
    let radix = match product(&basis[run.clone()]) {
        None if run.start > 0 => {
            let factors = basis[run.clone()].iter().flatten().map(|&radix| match radix {
                Mixed::Static(number) => IndexExpr::from(number),
                Mixed::Dynamic(value) => value.into(),
            });
            Some(try_apply(b, factors.reduce(|product, factor| product * factor)?).ok()?.into())
        }
        radix => radix,
    };
    digits.splice(run.clone(), [index]);
    basis.splice(run, [radix]);
    Some(())
}
