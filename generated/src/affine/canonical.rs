//! The canonical forms of loops, conditions, and the ops that apply a map.

use odsgen_ir::AffineConstraint;

use super::compose::{Applied, Composer, composed};
use super::*;
use crate::fixed_values::must_stay;

impl Canonicalize for AffineForOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let bound = |map, operands, choice: Choice| choice.simplified(rw, *self, map, operands);
        if let Some(lower) = bound(self.lower_bound_map(rw), self.lower_bound_operands(rw), Choice::Greatest)
        {
            self.set_lower_bound_operands(rw, &lower.operands);
            self.set_lower_bound_map(rw, &lower.map);
            return Some(());
        }
        if let Some(upper) = bound(self.upper_bound_map(rw), self.upper_bound_operands(rw), Choice::Least) {
            self.set_upper_bound_operands(rw, &upper.operands);
            self.set_upper_bound_map(rw, &upper.map);
            return Some(());
        }
        (!must_stay(rw, *self)).then_some(())?;
        let known = match self.trip_count(rw) {
            Some(0) => rw.skip_loop(self),
            Some(1) if !self.parent_region(rw)?.is_graph(rw) => {
                let start = self.lower_bound_map(rw).as_constant()?;
                let start = crate::arith::fold::int_constant(rw, Type::INDEX, start);
                let arguments = [&[start], self.inits(rw)].concat();
                rw.replace_op_with_region(self, self.region(rw), &arguments)
            }
            Some(_) => rw.forward_last_yields(self),
            None => None,
        };
        known.or_else(|| rw.simplify_passed_values(self))
    }
}

impl Canonicalize for AffineParallelOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (lower, upper) = (self.lower_bounds_map(rw), self.upper_bounds_map(rw));
        let (first, rest) = self.map_operands(rw).split_at(lower.input_count());
        let old = [Applied::new(lower, first), Applied::new(upper, rest)];
        let new = old.each_ref().map(|it| composed(rw, *self, &it.map, &it.operands));
        new.iter().any(Option::is_some).then_some(())?;
        let [lower, upper] = [0, 1].map(|side| new[side].as_ref().unwrap_or(&old[side]));
        self.set_map_operands(rw, &[&lower.operands[..], &upper.operands].concat());
        self.set_lower_bounds_map(rw, &lower.map);
        self.set_upper_bounds_map(rw, &upper.map);
        Some(())
    }
}

impl Canonicalize for AffineIfOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        (!must_stay(rw, *self)).then_some(())?;
        let (set, otherwise) = (self.condition(rw).clone(), self.else_region(rw));
        let verdict = |it: &AffineConstraint| {
            it.expr.as_constant().map(|value| value == 0 || value > 0 && !it.is_equality)
        };
        if set.constraints.iter().any(|it| verdict(it) == Some(false)) {
            return rw.replace_op_with_region(self, otherwise, &[]);
        }
        if set.constraints.iter().all(|it| verdict(it) == Some(true)) {
            return rw.replace_op_with_region(self, self.then_region(rw), &[]);
        }
        let map = AffineMap::new(set.dims, set.symbols, set.constraints.iter().map(|it| it.expr.clone()));
        if let Some(Applied { map, operands }) = composed(rw, *self, &map, self.operands(rw)) {
            let constraints = set.constraints.into_iter().zip(map.results);
            let constraints = constraints.map(|(old, expr)| AffineConstraint { expr, ..old }).collect();
            self.set_condition(rw, &IntegerSet { dims: map.dims, symbols: map.symbols, constraints });
            self.set_operands(rw, &operands);
            return Some(());
        }
        if self.results(rw).is_empty() && otherwise.ops(rw).take(2).count() == 1 {
            otherwise.clear(rw);
            return Some(());
        }
        rw.simplify_passed_values(self)
    }
}

/// Which of a map's results counts.
#[derive(Clone, Copy)]
enum Choice {
    Least,
    Greatest,
}

impl Choice {
    /// A map that is nearer to its composed form, or lacks a result that can never be chosen.
    fn simplified(self, ctx: &Context, op: Op, map: &AffineMap, operands: &[Value]) -> Option<Applied> {
        composed(ctx, op, map, operands).or_else(|| {
            let beats = |one: &AffineExpr, other: &AffineExpr| {
                let lead = (one.clone() - other.clone()).flattened().as_constant();
                lead.is_some_and(|lead| if let Self::Least = self { lead <= 0 } else { lead >= 0 })
            };
            let mut kept: Vec<AffineExpr> = Vec::new();
            for result in &map.results {
                if !kept.iter().any(|it| beats(it, result)) {
                    kept.retain(|it| !beats(result, it));
                    kept.push(result.clone());
                }
            }
            (kept.len() < map.results.len())
                .then(|| Applied::new(&AffineMap::new(map.dims, map.symbols, kept), operands))
        })
    }
}

/// Merging stops at this many results, so that a chain does not grow quadratically.
const MAX_CHOICES: usize = 16;

/// The map of a `min` or a `max`, with the results of another such op in place of one that is just that op.
fn with_inner_choices(ctx: &Context, op: Op, map: &AffineMap) -> Option<Applied> {
    let inner_of = |result: &AffineExpr| {
        matches!(result, AffineExpr::Dim(_) | AffineExpr::Symbol(_)).then_some(())?;
        let inner = op.operand(ctx, map.input_position(result)).defining_op(ctx)?;
        let inner_map =
            inner.attr(ctx, "map").filter(|_| inner.kind(ctx) == op.kind(ctx))?.as_affine_map(ctx)?;
        (inner != op && map.results.len() + inner_map.results.len() <= MAX_CHOICES)
            .then_some((inner, inner_map))
    };
    let (at, (inner, inner_map)) =
        map.results.iter().enumerate().find_map(|(at, it)| Some((at, inner_of(it)?)))?;
    let mut composer = Composer::new(ctx, Scope::around(ctx, op));
    let mut results = composer.results(map, op.operands(ctx), Composer::input);
    results.splice(at..=at, composer.results(inner_map, inner.operands(ctx), Composer::input));
    composer.finish(results)
}

fn simplify_choice(rw: &mut Rewriter, op: Op, choice: Choice) -> Option<()> {
    let (map, operands) = (op.attr(rw, "map")?.as_affine_map(rw)?, op.operands(rw));
    if map.results.len() == 1 && misused_symbol(rw, op, map).is_none() {
        let apply = AffineApplyOp::build(map, operands);
        rw.replace_op_with_new(op, apply);
        return Some(());
    }
    let simpler = choice.simplified(rw, op, map, operands).or_else(|| with_inner_choices(rw, op, map))?;
    let count = operands.len();
    simpler.store_in(rw, op, count);
    Some(())
}

impl Canonicalize for AffineMinOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        simplify_choice(rw, *self, Choice::Least)
    }
}

impl Canonicalize for AffineMaxOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        simplify_choice(rw, *self, Choice::Greatest)
    }
}

/// A symbol of an op's map that changes with an affine loop, which `affine.apply` does not allow.
pub(super) fn misused_symbol(ctx: &Context, op: Op, map: &AffineMap) -> Option<Value> {
    op.operands(ctx).iter().copied().skip(map.dims as usize).find(|&symbol| {
        // What an unregistered op gives need not be a dimension either, and then it is allowed.
        !Scope::trusting(ctx, op).is_valid_symbol(ctx, symbol)
            && Scope::around(ctx, op).is_valid_dim(ctx, symbol)
    })
}

impl Canonicalize for AffineApplyOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (map, operands) = (self.map(rw), self.map_operands(rw));
        // An operand may have folded to a counter where the map needs a symbol. `affine.min` takes any value.
        if misused_symbol(rw, *self, map).is_some() {
            rw.replace_op_with_new(self, AffineMinOp::build(map, operands));
            return Some(());
        }
        let rejoined = operands.iter().find_map(|it| rejoin_digits(rw, self, it.defined_by(rw)?))?;
        let count = operands.len();
        rejoined.store_in(rw, *self, count);
        Some(())
    }
}

/// The map of `op` in terms of the index that `split` takes apart, if it only puts the digits together again.
fn rejoin_digits(ctx: &Context, op: AffineApplyOp, split: AffineDelinearizeIndexOp) -> Option<Applied> {
    let (digits, operands) = (split.multi_index(ctx), op.map_operands(ctx));
    let (&last, higher) = digits.split_last().filter(|_| digits.iter().all(|it| operands.contains(it)))?;
    let mut composer = Composer::new(ctx, Scope::around(ctx, *op));
    let (mut rest, mut weight) = (composer.input(split.linear_index(ctx), false), 1i64);
    for (&digit, &radix) in higher.iter().rev().zip(split.static_basis(ctx).iter().rev()) {
        weight = weight.checked_mul(radix).filter(|_| radix > 0)?;
        rest = rest - composer.input(digit, false) * weight;
    }
    let read = |it: &mut Composer, value, as_symbol| {
        if value == last { rest.clone() } else { it.input(value, as_symbol) }
    };
    let results = composer.results(op.map(ctx), operands, read);
    composer.finish(results).filter(|it| !it.operands.iter().any(|operand| digits.contains(operand)))
}
