//! Proves indices in bounds, while loops are still `scf` ops.
//!
//! Each `index` value gets a range. One that cannot have wrapped is also a sum of multiples of other values. To
//! show that such a sum is not negative, its newest term is replaced by a bound of that term, such as the end of
//! its loop, until the ranges alone decide.

use std::collections::BTreeMap;

use odsgen_dialects::arith::{self, CmpIPredicate};
use odsgen_dialects::{memref, scf};
use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::kind::MAX_SIZE;

/// The loads and stores, each with a dimension, whose index needs no check.
#[derive(Default)]
pub struct Proofs(FxHashSet<(Op, usize)>);

impl Proofs {
    pub fn of(root: Op, ctx: &Context) -> Proofs {
        let (mut facts, mut proofs) = (Facts::default(), Proofs::default());
        for op in root.walk(ctx) {
            facts.learn(ctx, op);
            let Some((memref, indices)) = accessed(ctx, op) else { continue };
            for (dim, &index) in indices.iter().enumerate() {
                let index = facts.sum(index);
                let room = facts
                    .size(ctx, memref, dim)
                    .plus(-1, &index)
                    .and_then(|it| it.plus(-1, &Sum::constant(1)));
                if facts.is_natural(&index) && room.is_some_and(|room| facts.is_natural(&room)) {
                    proofs.0.insert((op, dim));
                }
            }
        }
        proofs
    }

    pub fn covers(&self, access: Op, dim: usize) -> bool {
        self.0.contains(&(access, dim))
    }
}

/// The memref and the indices of a load or a store.
pub fn accessed(ctx: &Context, op: Op) -> Option<(Value, &[Value])> {
    let load = op.cast::<memref::LoadOp>(ctx).map(|op| (op.memref(ctx), op.indices(ctx)));
    load.or_else(|| op.cast::<memref::StoreOp>(ctx).map(|op| (op.memref(ctx), op.indices(ctx))))
}

/// The least and the greatest value.
type Range = (i128, i128);
const ANY: Range = (i64::MIN as i128, i64::MAX as i128);
/// How many terms a sum may have, and how many replacements a proof may try.
const EFFORT: usize = 32;

/// A constant and multiples of [`Facts::terms`].
#[derive(Clone, Default)]
struct Sum {
    constant: i64,
    factors: BTreeMap<usize, i64>,
}

impl Sum {
    fn constant(constant: i64) -> Sum {
        Sum { constant, ..Sum::default() }
    }

    fn as_constant(&self) -> Option<i64> {
        self.factors.is_empty().then_some(self.constant)
    }

    /// `self + times * other`
    fn plus(mut self, times: i64, other: &Sum) -> Option<Sum> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(times)?)?;
        for (&term, factor) in &other.factors {
            let total = self.factors.entry(term).or_default();
            *total = total.checked_add(factor.checked_mul(times)?)?;
        }
        self.factors.retain(|_, factor| *factor != 0);
        (self.factors.len() <= EFFORT).then_some(self)
    }
}

/// A number that is no sum of others. Its bounds speak only of earlier terms.
struct Term {
    range: Range,
    at_least: Vec<Sum>,
    at_most: Vec<Sum>,
}

#[derive(Default)]
struct Facts {
    terms: Vec<Term>,
    values: FxHashMap<Value, Sum>,
    sizes: FxHashMap<(Value, usize), Sum>,
}

impl Facts {
    fn term(&mut self, range: Range, at_least: Vec<Sum>, at_most: Vec<Sum>) -> Sum {
        self.terms.push(Term { range, at_least, at_most });
        Sum { constant: 0, factors: [(self.terms.len() - 1, 1)].into() }
    }

    fn within(&mut self, range: Range) -> Sum {
        self.term(range, Vec::new(), Vec::new())
    }

    fn sum(&mut self, value: Value) -> Sum {
        self.values.get(&value).cloned().unwrap_or_else(|| {
            let sum = self.within(ANY);
            self.values.insert(value, sum.clone());
            sum
        })
    }

    fn size(&mut self, ctx: &Context, memref: Value, dim: usize) -> Sum {
        match memref.ty(ctx).shape(ctx).and_then(|shape| shape.get(dim)) {
            Some(&size) if size != DYNAMIC => Sum::constant(size),
            _ => self.sizes.get(&(memref, dim)).cloned().unwrap_or_else(|| {
                let sum = self.within((0, MAX_SIZE.into()));
                self.sizes.insert((memref, dim), sum.clone());
                sum
            }),
        }
    }

    fn range(&self, sum: &Sum) -> Option<Range> {
        sum.factors.iter().try_fold(
            (sum.constant.into(), sum.constant.into()),
            |(low, high): Range, (&term, &factor)| {
                let (from, to) = self.terms[term].range;
                let (a, b) = (from * i128::from(factor), to * i128::from(factor));
                Some((low.checked_add(a.min(b))?, high.checked_add(a.max(b))?))
            },
        )
    }

    /// Whether a sum is never negative.
    fn is_natural(&self, sum: &Sum) -> bool {
        let mut pending = vec![sum.clone()];
        for _ in 0..EFFORT {
            let Some(mut sum) = pending.pop() else { break };
            if self.range(&sum).is_some_and(|(low, _)| low >= 0) {
                return true;
            }
            let bounds = |term: usize, factor| {
                if factor > 0 { &self.terms[term].at_least } else { &self.terms[term].at_most }
            };
            let newest = sum.factors.iter().rev().find(|&(&term, &factor)| !bounds(term, factor).is_empty());
            let Some((&term, &factor)) = newest else { continue };
            sum.factors.remove(&term);
            pending.extend(bounds(term, factor).iter().filter_map(|bound| sum.clone().plus(factor, bound)));
        }
        false
    }

    fn learn(&mut self, ctx: &Context, op: Op) {
        if let Some(op) = op.cast::<scf::ForOp>(ctx).filter(|op| !op.unsigned_cmp(ctx)) {
            self.count(
                ctx,
                op.induction_var(ctx),
                [op.lower_bound(ctx), op.upper_bound(ctx), op.step(ctx)].map(Mixed::from),
            );
        } else if let Some(op) = op.cast::<scf::ParallelOp>(ctx) {
            for (dim, &counter) in op.induction_vars(ctx).iter().enumerate() {
                self.count(
                    ctx,
                    counter,
                    [op.lower_bound(ctx), op.upper_bound(ctx), op.step(ctx)].map(|it| it[dim].into()),
                );
            }
        } else if let Some(op) = op.cast::<scf::ForallOp>(ctx) {
            let lists = op.mixed_bounds(ctx).map(|list| Vec::from_iter(list.iter()));
            for (dim, &counter) in op.induction_vars(ctx).iter().enumerate() {
                self.count(ctx, counter, lists.each_ref().map(|it| it[dim]));
            }
        } else if let &[result] = op.results(ctx) {
            if result.ty(ctx) != Type::INDEX {
                self.learn_sizes(ctx, op, result);
            } else if let Some(sum) = self.evaluate(ctx, op).filter(|sum| self.cannot_wrap(sum)) {
                self.values.insert(result, sum);
            }
        }
    }

    fn cannot_wrap(&self, sum: &Sum) -> bool {
        self.range(sum).is_some_and(|(low, high)| ANY.0 <= low && high <= ANY.1)
    }

    fn bounded(&mut self, index: Mixed) -> (Sum, Range) {
        let sum = match index {
            Mixed::Static(value) => Sum::constant(value),
            Mixed::Dynamic(value) => self.sum(value),
        };
        let range = self.range(&sum).unwrap_or(ANY);
        (sum, range)
    }

    fn count(&mut self, ctx: &Context, counter: Value, bounds: [Mixed; 3]) {
        let [(lower, (first, _)), (upper, (_, end)), (_, step)] = bounds.map(|it| self.bounded(it));
        // Otherwise the counter could go down, or wrap around and go on.
        if counter.ty(ctx) == Type::INDEX && step.0 > 0 && end - 1 + step.1 <= ANY.1 {
            let last = upper.plus(-1, &Sum::constant(1));
            let sum = self.term((first, first.max(end - 1)), vec![lower], Vec::from_iter(last));
            self.values.insert(counter, sum);
        }
    }

    fn learn_sizes(&mut self, ctx: &Context, op: Op, result: Value) {
        let Some(shape) = result.ty(ctx).shape(ctx) else { return };
        let dynamic = (0..shape.len()).filter(|&dim| shape[dim] == DYNAMIC);
        let sizes: Vec<_> = if op.is::<memref::AllocOp>(ctx) || op.is::<memref::AllocaOp>(ctx) {
            op.operands(ctx).iter().map(|&size| self.sum(size)).collect()
        } else if let Some(op) = op.cast::<memref::SubViewOp>(ctx) {
            op.sizes(ctx).iter().map(|&size| self.sum(size)).collect()
        } else if let Some(op) = op.cast::<memref::CastOp>(ctx) {
            dynamic.clone().map(|dim| self.size(ctx, op.source(ctx), dim)).collect()
        } else {
            return;
        };
        self.sizes.extend(dynamic.map(|dim| (result, dim)).zip(sizes));
    }

    /// The result of an op that gives an `index`, if arithmetic did not wrap.
    fn evaluate(&mut self, ctx: &Context, op: Op) -> Option<Sum> {
        if let Some(op) = op.cast::<arith::ConstantOp>(ctx) {
            return op.value(ctx).as_i64(ctx).map(Sum::constant);
        }
        if let Some(op) = op.cast::<memref::DimOp>(ctx) {
            let dim = self.sum(op.index(ctx)).as_constant()?;
            return Some(self.size(ctx, op.source(ctx), dim.try_into().ok()?));
        }
        if let Some(op) = op.cast::<arith::SelectOp>(ctx) {
            return self.select(ctx, op);
        }
        let &[lhs, rhs] = op.operands(ctx) else { return None };
        let [(lhs, a), (rhs, b)] = [lhs, rhs].map(|it| self.bounded(it.into()));
        let is_natural_division = a.0 >= 0 && b.0 > 0;
        by_op!(ctx, op, arith:
            AddIOp => lhs.plus(1, &rhs),
            SubIOp => lhs.plus(-1, &rhs),
            MulIOp => match (lhs.as_constant(), rhs.as_constant()) {
                (Some(factor), _) => Sum::default().plus(factor, &rhs),
                (_, Some(factor)) => Sum::default().plus(factor, &lhs),
                _ => (a.0 >= 0 && b.0 >= 0).then(|| self.within((a.0 * b.0, a.1 * b.1))),
            },
            MinSIOp => Some(self.term((a.0.min(b.0), a.1.min(b.1)), Vec::new(), vec![lhs, rhs])),
            MaxSIOp => Some(self.term((a.0.max(b.0), a.1.max(b.1)), vec![lhs, rhs], Vec::new())),
            DivSIOp | DivUIOp | FloorDivSIOp => {
                is_natural_division.then(|| self.term((a.0 / b.1, a.1 / b.0), Vec::new(), vec![lhs]))
            },
            RemSIOp | RemUIOp => is_natural_division.then(|| self.within((0, a.1.min(b.1 - 1)))),
            AndIOp => (b.0 >= 0).then(|| self.within((0, b.1))),
            ; None
        )
    }

    /// `mod` and `floordiv` are lowered to a choice by the sign, which is often known.
    fn select(&mut self, ctx: &Context, op: arith::SelectOp) -> Option<Sum> {
        let [(_, a), (otherwise, b)] =
            [op.true_value(ctx), op.false_value(ctx)].map(|it| self.bounded(it.into()));
        if let Some(test) = op.condition(ctx).defined_by::<arith::CmpIOp>(ctx)
            && test.predicate(ctx) == CmpIPredicate::Slt
            && let Some(excess) = self.sum(test.lhs(ctx)).plus(-1, &self.sum(test.rhs(ctx)))
            && self.is_natural(&excess)
        {
            return Some(otherwise);
        }
        Some(self.within((a.0.min(b.0), a.1.max(b.1))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each index of each access, whether it is proved.
    fn proved(body: &str) -> Vec<bool> {
        let ctx = &mut Context::new();
        odsgen_dialects::register(ctx);
        let text = format!(
            "func.func @f(%m: memref<?xf32>, %s: memref<8x8xf32>, %n: index, %x: f32) {{
               %c0 = arith.constant 0 : index
               %c1 = arith.constant 1 : index
               %c4 = arith.constant 4 : index
               %d = memref.dim %m, %c0 : memref<?xf32>
               {body}
               return }}"
        );
        let module = *odsgen_ir::parse(ctx, &text).unwrap();
        let proofs = &crate::prepare::lower(module, ctx).unwrap();
        let ranks = module.walk(ctx).filter_map(|op| Some((op, accessed(ctx, op)?.1.len())));
        ranks.flat_map(|(op, rank)| (0..rank).map(move |dim| proofs.covers(op, dim))).collect()
    }

    #[test]
    fn loops_over_static_sizes() {
        let store = |end, at| {
            proved(&format!("affine.for %i = 0 to {end} {{ affine.store %x, %s[{at}] : memref<8x8xf32> }}"))
        };
        assert_eq!(store(8, "%i, 7 - %i"), [true, true]);
        assert_eq!(store(8, "%i + 1, %i - 1"), [false, false]);
        assert_eq!(store(64, "%i floordiv 8, %i mod 8"), [true, true]);
        assert_eq!(store(65, "%i floordiv 8, %i mod 9"), [false, false]);
    }

    #[test]
    fn loops_over_dynamic_sizes() {
        let store = |range, at| {
            proved(&format!("affine.for %i = {range} {{ affine.store %x, %m[{at}] : memref<?xf32> }}"))
        };
        assert_eq!(store("0 to %d", "symbol(%d) - 1 - %i"), [true]);
        assert_eq!(store("1 to %d", "%i - 1"), [true]);
        assert_eq!(store("0 to %d", "%i + 1"), [false]);
        assert_eq!(store("0 to %n", "%i"), [false]);
    }

    #[test]
    fn tiles() {
        let body = "scf.for %i = %c0 to %d step %c4 {
            %size = affine.min affine_map<(i)[d] -> (4, d - i)>(%i)[%d]
            %tile = memref.subview %m[%i] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
            linalg.fill ins(%x : f32) outs(%tile : memref<?xf32, strided<[1], offset: ?>>)
            scf.for %j = %c0 to %size step %c1 {
              %at = arith.addi %i, %j : index
              memref.store %x, %m[%at] : memref<?xf32>
            }
          }";
        assert_eq!(proved(body), [true, true]);
    }

    #[test]
    fn a_counter_that_may_wrap_or_go_down_proves_nothing() {
        let store = |step| {
            proved(&format!(
                "%a = memref.alloc(%n) : memref<?xf32>
                 scf.for %i = %c0 to %n step {step} {{ memref.store %x, %a[%i] : memref<?xf32> }}"
            ))
        };
        assert_eq!([store("%c1"), store("%c4"), store("%n")], [[true], [false], [false]]);
    }
}
