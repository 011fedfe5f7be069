//! Control flow between blocks, and between an op and its regions.

use std::fmt;

use super::passing::check_passing;
use crate::{Attr, Block, Context, Op, Region, Result, Type, Value, interface};

interface! {
    /// A terminator that passes values to the arguments of its successors.
    pub trait BranchLike for Op {
        /// The operands that go to a successor.
        fn successor_operands(self, ctx: &Context, index: usize) -> &[Value];
        /// Reports [`Self::successor_operands`] for each successor in turn. An op that has to count its way to
        /// those of one successor can do this in one pass.
        fn each_successor_operands(self, ctx: &Context, report: &mut dyn FnMut(&[Value])) {
            (0..self.base().successors(ctx).len()).for_each(|index| report(self.successor_operands(ctx, index)))
        }
        /// How many leading arguments of a successor the op makes itself.
        fn produced_operands(self, ctx: &Context, index: usize) -> usize { 0 }
        /// The successor that is taken when operands have these constant values, if that decides it.
        fn successor_for(self, ctx: &Context, constants: &[Option<Attr>]) -> Option<Block> { None }
        /// Whether a value of type `given` may be passed to an argument of type `taken`.
        fn are_types_compatible(self, ctx: &Context, given: Type, taken: Type) -> bool { given == taken }
    }
    pub struct DynBranchLike(Op) = "mlir::BranchOpInterface" as BranchOpInterface;
    verify = verify_branch;
}

impl DynBranchLike {
    /// [`BranchLike::successor_operands`] for each successor, in one pass.
    pub fn all_successor_operands(self, ctx: &Context) -> Vec<&[Value]> {
        let mut lists = Vec::new();
        self.each_successor_operands(ctx, &mut |list| {
            lists.push(match self.operand_positions(ctx, list) {
                Some(positions) => &self.operands(ctx)[positions],
                None if list.is_empty() => &[],
                None => self.successor_operands(ctx, lists.len()),
            })
        });
        lists.resize(self.successors(ctx).len(), &[]);
        lists
    }
}

fn verify_branch(branch: DynBranchLike, ctx: &Context) -> Result<()> {
    let (mut index, mut outcome) = (0, Ok(()));
    branch.each_successor_operands(ctx, &mut |operands| {
        if outcome.is_ok() && index < branch.successors(ctx).len() {
            outcome = verify_edge(branch, ctx, index, operands);
        }
        index += 1;
    });
    outcome
}

fn verify_edge(branch: DynBranchLike, ctx: &Context, index: usize, operands: &[Value]) -> Result<()> {
    let produced = branch.produced_operands(ctx, index);
    let Some(arguments) = branch.successors(ctx)[index].arguments(ctx).get(produced..) else {
        let message =
            format!("needs successor #{index} to take the {produced} value(s) that the op makes itself");
        return Err(branch.error(ctx, message));
    };
    check_passing(
        *branch,
        ctx,
        (operands, format_args!("the operands for successor #{index}")),
        (arguments, "its arguments"),
        |given, taken| branch.are_types_compatible(ctx, given, taken),
    )
}

interface! {
    /// A branch that says how likely each successor is.
    pub trait WeightedBranch for Op {
        /// A weight for each successor, or none. By default, the attribute `branch_weights`.
        fn successor_weights(self, ctx: &Context) -> Vec<i32> { weights(self.base(), ctx, "branch_weights") }
    }
    pub struct DynWeightedBranch(Op) = "mlir::WeightedBranchOpInterface" as WeightedBranchOpInterface;
    verify = |it: Self, ctx| check_weights(*it, ctx, &it.successor_weights(ctx), it.successors(ctx).len(), "successor");
}

interface! {
    /// An op that says how likely each of its regions is to run.
    pub trait WeightedRegionBranch for Op {
        /// A weight for each region, or none. By default, the attribute `region_weights`.
        fn weights_of_regions(self, ctx: &Context) -> Vec<i32> { weights(self.base(), ctx, "region_weights") }
    }
    pub struct DynWeightedRegionBranch(Op) = "mlir::WeightedRegionBranchOpInterface" as WeightedRegionBranchOpInterface;
    verify = |it: Self, ctx| check_weights(*it, ctx, &it.weights_of_regions(ctx), it.regions(ctx).len(), "region");
}

fn weights(op: Op, ctx: &Context, name: &str) -> Vec<i32> {
    op.attr(ctx, name).and_then(|weights| weights.as_slice(ctx)).unwrap_or_default().to_vec()
}

fn check_weights(op: Op, ctx: &Context, weights: &[i32], count: usize, target: &str) -> Result<()> {
    if weights.is_empty() {
        Ok(())
    } else if weights.len() != count {
        Err(op.error(ctx, format!("has {} weight(s) for {count} {target}(s)", weights.len())))
    } else if weights.iter().all(|&weight| weight == 0) {
        Err(op.error(ctx, format!("needs a weight other than zero for some {target}")))
    } else {
        Ok(())
    }
}

/// Where control is about to move between an op and its regions.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BranchPoint {
    /// The op has just been reached.
    Entry,
    /// This terminator, in one of the op's regions, has been reached.
    Terminator(Op),
}

impl BranchPoint {
    /// The region that control is leaving; `None` on entry.
    pub fn region(self, ctx: &Context) -> Option<Region> {
        match self {
            Self::Entry => None,
            Self::Terminator(op) => op.parent_region(ctx),
        }
    }

    /// All of [`RegionBranch::successor_regions`] for an op that runs one of its regions once. Choosing an
    /// empty one leaves the op.
    pub fn choose_region(self, op: Op, ctx: &Context, to: &mut dyn FnMut(Option<Region>, &[Value])) {
        if self != Self::Entry {
            return to(None, op.results(ctx));
        }
        for &region in op.regions(ctx) {
            if region.is_empty(ctx) { to(None, op.results(ctx)) } else { to(Some(region), &[]) }
        }
    }
}

interface! {
    /// An op that says in which order its regions run. Throughout, a destination of `None` is the op's results.
    pub trait RegionBranch for Op {
        /// Reports each place that control may go next, with the values that receive what is passed there.
        fn successor_regions(self, ctx: &Context, from: BranchPoint, to: &mut dyn FnMut(Option<Region>, &[Value]));
        /// The one place that control goes next, if operands that are constants decide that.
        fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> { None }
        /// The operands that the op passes on entry.
        fn entry_operands(self, ctx: &Context, to: Option<Region>) -> &[Value] { &[] }
        /// Whether a value of type `given` may be passed to one of type `taken`.
        fn are_types_compatible(self, ctx: &Context, given: Type, taken: Type) -> bool { given == taken }
    }
    pub struct DynRegionBranch(Op) = "mlir::RegionBranchOpInterface" as RegionBranchOpInterface;
    verify_regions = verify_region_branch;
}

interface! {
    /// A terminator that gives control back to a [`RegionBranch`]. A `ReturnLike` op passes all its operands.
    pub trait RegionTerminator for Op {
        /// The operands that go to a region of the parent, or to its results.
        fn forwarded_operands(self, ctx: &Context, to: Option<Region>) -> &[Value];
    }
    pub struct DynRegionTerminator(Op) = "mlir::RegionBranchTerminatorOpInterface" as RegionBranchTerminatorOpInterface;
}

fn verify_region_branch(op: DynRegionBranch, ctx: &Context) -> Result<()> {
    let regions = op.regions(ctx);
    let blocks = regions.iter().flat_map(|region| region.blocks(ctx));
    let terminators = blocks.filter_map(|block| block.last_op(ctx)?.cast::<DynRegionTerminator>(ctx));
    for terminator in [None].into_iter().chain(terminators.map(Some)) {
        let from = terminator.map_or(BranchPoint::Entry, |it| BranchPoint::Terminator(*it));
        let mut outcome = Ok(());
        op.successor_regions(ctx, from, &mut |to, inputs| {
            if outcome.is_err() {
                return;
            }
            let given =
                terminator.map_or_else(|| op.entry_operands(ctx, to), |it| it.forwarded_operands(ctx, to));
            let source = End(regions, from.region(ctx), "the values from", "the operands passed on entry");
            let target = End(regions, to, "the arguments of", "the results");
            let fits = |given, taken| op.are_types_compatible(ctx, given, taken);
            outcome = check_passing(*op, ctx, (given, source), (inputs, target), fits);
        });
        outcome.map_err(|error| match terminator {
            Some(it) => error.note_at(ctx, it.loc(ctx), "the values are passed here"),
            None => error,
        })?;
    }
    Ok(())
}

/// One end of an edge: the op's regions, which of them it is, and the words for a region and for the op.
struct End<'a>(&'a [Region], Option<Region>, &'a str, &'a str);

impl fmt::Display for End<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.iter().position(|&region| Some(region) == self.1) {
            Some(index) => write!(f, "{} region #{index}", self.2),
            None => f.write_str(self.3),
        }
    }
}
