//! The ops that run one region once.

use odsgen_ir::ods::{BuiltinTrait, Trait};
use odsgen_ir::prelude::*;

use crate::arith::fold::is_int;
use crate::arith::{AndIOp, SelectOp, XOrIOp};
use crate::cf::BranchOp;
use crate::cf::canonical::assume;
use crate::scf::*;

impl Canonicalize for IndexSwitchOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let Some(index) = self.arg(rw).constant_i64(rw) else { return rw.simplify_passed_values(self) };
        let case = self.cases(rw).iter().position(|&it| it == index);
        let region = case.map_or(self.default_region(rw), |case| self.case_regions(rw)[case]);
        rw.replace_op_with_region(self, region, &[])
    }
}

impl Canonicalize for ExecuteRegionOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let region = self.region(rw);
        let ends = || region.blocks(rw).filter_map(|block| block.last_op(rw));
        // A terminator of another dialect may leave the region in a way of its own.
        ends().all(|end| end.is::<YieldOp>(rw) || !end.successors(rw).is_empty()).then_some(())?;
        let yields: Vec<_> = ends().filter(|end| end.is::<YieldOp>(rw)).collect();
        let parent = self.parent_op(rw)?;
        let takes_blocks = parent.is::<Self>(rw)
            || parent.is::<DynFunctionLike>(rw)
                && !self.parent_region(rw)?.is_graph(rw)
                && !has_one_block_only(rw, parent);
        match (self.no_inline(rw), region.has_one_block(rw)) {
            (false, true) => rw.replace_op_with_region(self, region, &[]),
            (false, false) if takes_blocks => inline_blocks(rw, self, &yields),
            _ => rw.simplify_passed_values(self),
        }
    }
}

fn has_one_block_only(ctx: &Context, op: Op) -> bool {
    op.def(ctx)
        .is_none_or(|def| def.traits.iter().any(|it| matches!(it, Trait::Builtin(BuiltinTrait::SingleBlock))))
}

fn inline_blocks(rw: &mut Rewriter, op: ExecuteRegionOp, yields: &[Op]) -> Option<()> {
    let (region, outer, loc) = (op.region(rw), op.parent_region(rw)?, op.loc(rw));
    let (before, entry) = (op.parent_block(rw)?, region.entry(rw)?);
    let after = before.split_before(rw, *op);
    region.move_blocks_to(rw, outer, Some(after));
    rw.at_end_of(before, |b| b.create(BranchOp::build(&[], entry)));
    for &end in yields {
        rw.at(InsertionPoint::Before(end), |b| {
            b.replace_op_with_new(end, BranchOp::build(end.operands(b), after))
        });
    }
    let types: Vec<_> = op.result_types(rw).collect();
    let results: Vec<_> = types.into_iter().map(|ty| after.add_argument(rw, ty, loc)).collect();
    rw.replace_op(op, &results);
    Some(())
}

impl Canonicalize for IfOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (condition, regions) = (self.condition(rw), [self.then_region(rw), self.else_region(rw)]);
        if let Some(truth) = condition.constant(rw).and_then(|it| it.as_bool(rw)) {
            return rw.replace_op_with_region(self, regions[usize::from(!truth)], &[]);
        }
        let mut truths = regions.into_iter().zip([true, false]);
        (truths.find_map(|(region, truth)| assume(rw, condition, truth, region.entry(rw)?)))
            .or_else(|| rw.simplify_passed_values(self))
            .or_else(|| drop_empty_else(rw, self))
            .or_else(|| select_outer_values(rw, self))
            .or_else(|| join_with_previous(rw, self))
            .or_else(|| swap_negated(rw, self))
            .or_else(|| join_with_inner(rw, self))
    }
}

/// Whether a region holds nothing but its terminator, if that.
fn does_nothing(ctx: &Context, region: Region) -> bool {
    region.ops(ctx).nth(1).is_none()
}

/// The value that a condition is the opposite of.
fn negated(ctx: &Context, condition: Value) -> Option<Value> {
    let not = condition.defined_by::<XOrIOp>(ctx)?;
    is_int(ctx, not.rhs(ctx), 1).then(|| not.lhs(ctx))
}

fn drop_empty_else(rw: &mut Rewriter, op: IfOp) -> Option<()> {
    let region = op.else_region(rw);
    (op.results(rw).is_empty() && !region.is_empty(rw) && does_nothing(rw, region)).then(|| region.clear(rw))
}

/// A result that is one of two outer values needs no region.
fn select_outer_values(rw: &mut Rewriter, op: IfOp) -> Option<()> {
    let regions = [op.then_region(rw), op.else_region(rw)];
    let choice = |(index, &result): (usize, &Value)| {
        let values = regions.map(|region| region.yielded(rw)[index]);
        let is_inner = |it: &Value| it.parent_region(rw).is_some_and(|it| regions.contains(&it));
        (!result.is_unused(rw) && !values.iter().any(is_inner)).then_some((result, values))
    };
    let choices: Vec<_> = op.results(rw).iter().enumerate().filter_map(choice).collect();
    for &(result, [yes, no]) in &choices {
        let selected = rw.create(SelectOp::build(op.condition(rw), yes, no)).result(rw);
        result.replace_all_uses_with(rw, selected);
    }
    (!choices.is_empty()).then_some(())
}

fn swap_negated(rw: &mut Rewriter, op: IfOp) -> Option<()> {
    let (then, otherwise) = (op.then_region(rw), op.else_region(rw));
    let (condition, first, second) = (negated(rw, op.condition(rw))?, then.entry(rw)?, otherwise.entry(rw)?);
    op.set_condition(rw, condition);
    for (block, region) in [(first, otherwise), (second, then)] {
        block.detach(rw);
        region.push(rw, block);
    }
    Some(())
}

/// Each join renumbers the results, so a long run of ops is joined in pieces of at most this many.
const MAX_JOINED_RESULTS: usize = 64;

/// Moves an op into the one before it, if that tests the same condition or its opposite.
fn join_with_previous(rw: &mut Rewriter, op: IfOp) -> Option<()> {
    let previous = op
        .previous_op(rw)?
        .cast::<IfOp>(rw)
        .filter(|_| op.parent_region(rw).is_some_and(|it| !it.is_graph(rw)))?;
    (previous.results(rw).len() + op.results(rw).len() <= MAX_JOINED_RESULTS).then_some(())?;
    let (earlier, later) = (previous.condition(rw), op.condition(rw));
    let mut sources = [op.then_region(rw), op.else_region(rw)];
    if earlier != later {
        (negated(rw, earlier) == Some(later) || negated(rw, later) == Some(earlier)).then_some(())?;
        sources.reverse();
    }
    // An `index` at the top of a function is an affine symbol, and the value inside the region is not.
    let is_symbol_inside =
        |it: &Value| it.ty(rw) == Type::INDEX && it.users(rw).any(|user| op.is_ancestor_of(rw, user));
    let is_at_top = op.parent_op(rw)?.may_have_flag(rw, Flags::AFFINE_SCOPE);
    (!is_at_top || !previous.results(rw).iter().any(is_symbol_inside)).then_some(())?;
    for (source, target) in sources.into_iter().zip([previous.then_region(rw), previous.else_region(rw)]) {
        let Some(body) = source.entry(rw) else { continue };
        let Some(end) = target.ops(rw).next_back() else {
            source.move_blocks_to(rw, target, None);
            continue;
        };
        for (index, result) in previous.results(rw).to_vec().into_iter().enumerate() {
            let yielded = end.operand(rw, index);
            result.replace_uses_if(rw, yielded, |ctx, it| {
                it.op.ancestors(ctx).any(|op| op.parent_block(ctx) == Some(body))
            });
        }
        let (more, count) =
            (rw.at(InsertionPoint::Before(end), |rw| rw.inline_body(body, &[])), end.operands(rw).len());
        end.splice_operands(rw, count..count, &more);
    }
    let (count, types) = (previous.results(rw).len(), op.result_types(rw).collect::<Vec<_>>());
    previous.splice_results(rw, count..count, &types);
    let results = previous.results(rw)[count..].to_vec();
    rw.replace_op(op, &results);
    Some(())
}

/// An op that holds just another tests both conditions at once, if neither does anything otherwise.
fn join_with_inner(rw: &mut Rewriter, op: IfOp) -> Option<()> {
    let (then, otherwise) = (op.then_region(rw), op.else_region(rw));
    let inner = then.ops(rw).next()?.cast::<IfOp>(rw).filter(|_| then.ops(rw).nth(2).is_none())?;
    (does_nothing(rw, otherwise) && does_nothing(rw, inner.else_region(rw))).then_some(())?;
    let agrees = |(value, &fallback): (&Value, &Value)| {
        let position = inner.results(rw).iter().position(|result| result == value);
        position.map_or(*value, |at| inner.else_region(rw).yielded(rw)[at]) == fallback
    };
    then.yielded(rw).iter().zip(otherwise.yielded(rw)).all(agrees).then_some(())?;
    let (outer_test, inner_test) = (op.condition(rw), inner.condition(rw));
    rw.replace_op_with_region(inner, inner.then_region(rw), &[])?;
    let both = rw.create_or_fold(AndIOp::build(outer_test, inner_test));
    op.set_condition(rw, both);
    Some(())
}
