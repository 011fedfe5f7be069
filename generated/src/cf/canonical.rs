//! The canonical forms of branches.

use std::collections::HashSet;

use super::*;
use crate::arith::SelectOp;
use crate::arith::fold::int_constant;

/// Where a branch may go, with the values that it passes.
#[derive(Clone, PartialEq)]
struct Jump {
    block: Block,
    operands: Vec<Value>,
}

impl Jump {
    fn new(block: Block, operands: &[Value]) -> Self {
        Self { block, operands: operands.to_vec() }
    }

    /// Goes past the blocks that only jump on, unless they do so for ever. Says whether there were any.
    fn shorten(&mut self, ctx: &Context) -> bool {
        let (mut end, mut passed) = (None::<Jump>, HashSet::new());
        while let Some(next) = end.as_ref().unwrap_or(self).onward(ctx) {
            if !passed.insert(next.block) {
                return false;
            }
            end = Some(next);
        }
        end.map(|end| *self = end).is_some()
    }

    fn onward(&self, ctx: &Context) -> Option<Jump> {
        let (next, arguments) = (self.block.first_op(ctx)?.cast::<BranchOp>(ctx)?, self.block.arguments(ctx));
        arguments.iter().all(|it| it.users(ctx).all(|user| user == *next)).then_some(())?;
        let mut mapping = Mapping::default();
        mapping.map_all(arguments, &self.operands);
        let operands = next.dest_operands(ctx).iter().map(|&it| mapping.value(it)).collect();
        Some(Jump { block: next.dest(ctx), operands })
    }

    fn replace(&self, rw: &mut Rewriter, branch: Op) -> Option<()> {
        rw.replace_op_with_new(branch, BranchOp::build(&self.operands, self.block));
        Some(())
    }
}

/// The one edge to a block, as a branch and the position among its successors.
fn only_edge_to(ctx: &Context, block: Block) -> Option<(Op, usize)> {
    let mut branches = block.branches(ctx);
    branches.next().filter(|_| branches.next().is_none())
}

/// Up to this many uses of a condition are quicker to go through than a block.
const FEW_USES: usize = 32;

/// Makes the ops in a block, which only runs if `condition` is `truth`, use that constant.
pub(crate) fn assume(rw: &mut Rewriter, condition: Value, truth: bool, block: Block) -> Option<()> {
    let uses: Vec<_> = if condition.uses(rw).nth(FEW_USES).is_none() {
        // Neither of these is inside the block, so a search that comes to one need not go on through a deep nest.
        let around = [block.parent_op(rw).and_then(|op| op.parent_block(rw)), condition.parent_block(rw)];
        let is_inside = |it: &Use| {
            let mut blocks = it.op.ancestors(rw).map(|op| op.parent_block(rw));
            blocks.find(|it| *it == Some(block) || around.contains(it)) == Some(Some(block))
        };
        condition.uses(rw).filter(is_inside).collect()
    } else {
        let uses_of = |op: Op| (0..op.operands(rw).len()).map(move |index| Use { op, index });
        block.walk(rw).flat_map(uses_of).filter(|it| it.get(rw) == condition).collect()
    };
    (!uses.is_empty()).then(|| {
        let constant = rw.at(InsertionPoint::start(rw, block), |b| int_constant(b, Type::I1, truth.into()));
        uses.into_iter().for_each(|it| it.set(rw, constant));
    })
}

impl Canonicalize for BranchOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (here, mut jump) = (self.parent_block(rw)?, Jump::new(self.dest(rw), self.dest_operands(rw)));
        // Only a loop that nothing reaches passes a block its own values along its one edge.
        let is_circular =
            jump.block == here || jump.operands.iter().any(|it| it.parent_block(rw) == Some(jump.block));
        if only_edge_to(rw, jump.block).is_some() && !is_circular {
            rw.erase_op(self);
            rw.merge_blocks(jump.block, here, &jump.operands);
            return Some(());
        }
        jump.shorten(rw).then(|| jump.replace(rw, *self))?
    }
}

impl Canonicalize for CondBranchOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let condition = self.condition(rw);
        let [mut yes, mut no] =
            [0, 1].map(|at| Jump::new(self.successor(rw, at), self.successor_operands(rw, at)));
        let known = condition.constant(rw).and_then(|it| it.as_bool(rw)).or_else(|| {
            let (earlier, taken) = only_edge_to(rw, self.parent_block(rw)?)?;
            (earlier != *self && earlier.cast::<Self>(rw)?.condition(rw) == condition).then_some(taken == 0)
        });
        if let Some(truth) = known.or((yes == no).then_some(true)) {
            return if truth { yes } else { no }.replace(rw, *self);
        }
        if yes.shorten(rw) | no.shorten(rw) {
            self.set_true_dest_operands(rw, &yes.operands);
            self.set_false_dest_operands(rw, &no.operands);
            self.set_successors(rw, &[yes.block, no.block]);
            return Some(());
        }
        if yes.block == no.block && yes.block.branches(rw).all(|(branch, _)| branch == *self) {
            for (value, &other) in yes.operands.iter_mut().zip(&no.operands) {
                *value = rw.create_or_fold(SelectOp::build(condition, *value, other));
            }
            return yes.replace(rw, *self);
        }
        [(yes.block, true), (no.block, false)].into_iter().find_map(|(block, truth)| {
            only_edge_to(rw, block).filter(|_| condition.parent_block(rw) != Some(block))?;
            assume(rw, condition, truth, block)
        })
    }
}

impl SwitchOp {
    fn listed_values(self, ctx: &Context) -> Option<Vec<Attr>> {
        self.case_values(ctx)
            .map_or(Some(Vec::new()), |it| Some(it.as_dense_elements(ctx)?.values(ctx).collect()))
    }

    /// What is known of the flag from a switch on it that is the only way here: its value, or some that it is not.
    fn flag_after_switch(self, ctx: &Context) -> Option<(Option<Attr>, HashSet<Attr>)> {
        let (earlier, taken) = only_edge_to(ctx, self.parent_block(ctx)?)?;
        let earlier =
            earlier.cast::<Self>(ctx).filter(|it| **it != *self && it.flag(ctx) == self.flag(ctx))?;
        Some(match taken.checked_sub(1) {
            Some(case) => {
                (earlier.case_values(ctx)?.as_dense_elements(ctx)?.value(ctx, case), HashSet::new())
            }
            None => (None, earlier.listed_values(ctx)?.into_iter().collect()),
        })
    }
}

impl Canonicalize for SwitchOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let mut default = Jump::new(self.default_destination(rw), self.default_operands(rw));
        let jumps = self.case_destinations(rw).iter().zip(self.case_operands(rw));
        let jumps = jumps.map(|(&block, operands)| Jump::new(block, operands));
        let mut cases: Vec<_> = self.listed_values(rw)?.into_iter().zip(jumps).collect();
        let (known, mut ruled_out) = self.flag_after_switch(rw).unwrap_or_default();
        if let Some(flag) = known.or(self.flag(rw).constant(rw).filter(|it| it.as_int(rw).is_some())) {
            return cases
                .iter()
                .find(|case| case.0 == flag)
                .map_or(&default, |case| &case.1)
                .replace(rw, *self);
        }
        let (count, mut is_shorter) = (cases.len(), default.shorten(rw));
        cases.retain_mut(|(value, jump)| {
            is_shorter |= jump.shorten(rw);
            ruled_out.insert(*value) && *jump != default
        });
        if cases.is_empty() {
            return default.replace(rw, *self);
        }
        (is_shorter || cases.len() < count).then_some(())?;
        let (values, jumps): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        let ty = Type::vector(rw, &[values.len() as i64], self.flag(rw).ty(rw));
        let values = Attr::dense_from_attrs(rw, ty, &values)?;
        self.set_case_values(rw, Some(values));
        self.set_default_operands(rw, &default.operands);
        self.set_case_operands(rw, &jumps.iter().map(|jump| &jump.operands[..]).collect::<Vec<_>>());
        self.set_successors(rw, &[&default].into_iter().chain(&jumps).map(|it| it.block).collect::<Vec<_>>());
        Some(())
    }
}
