//! Loops.

use super::{Mixed, Speculatability, check_types};
use crate::{Context, Op, Region, Result, Value, interface};

interface! {
    /// An op that runs regions many times. What it does not know, or does not have, is `None` or empty.
    pub trait LoopLike for Op {
        /// The regions that run on each iteration.
        fn loop_regions(self, ctx: &Context) -> &[Region];
        /// Whether a value is the same on every iteration, by being defined outside.
        fn is_defined_outside_of_loop(self, ctx: &Context, value: Value) -> bool {
            let innermost = value.parent_block(ctx).and_then(|block| block.parent_op(ctx));
            innermost.is_none_or(|op| op != self.base() && !self.base().is_ancestor_of(ctx, op))
        }
        /// The counters, one for each dimension.
        fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> { None }
        /// Where each counter starts.
        fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> { None }
        /// What each counter stays below.
        fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> { None }
        /// What is added to each counter.
        fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> { None }
        /// The operands that the carried values start as.
        fn inits(self, ctx: &Context) -> &[Value] { &[] }
        /// The block arguments that are the carried values in an iteration.
        fn region_iter_args(self, ctx: &Context) -> &[Value] { &[] }
        /// The operands of the terminator that are the carried values in the next iteration.
        fn yielded_values(self, ctx: &Context) -> &[Value] { &[] }
        /// The results that are the carried values at the end.
        fn loop_results(self, ctx: &Context) -> Option<&[Value]> { None }
    }
    pub struct DynLoopLike(Op) = "mlir::LoopLikeOpInterface" as LoopLikeOpInterface;
    verify_regions = verify_loop;
}

impl Region {
    /// The operands of its last op: what a region of one block yields.
    pub fn yielded(self, ctx: &Context) -> &[Value] {
        self.ops(ctx).next_back().map_or(&[], |last| last.operands(ctx))
    }
}

impl Speculatability {
    /// That of a counting loop, given its step if that is constant. With any step but one, the counter may
    /// overflow and the loop never end.
    pub fn of_loop(step: Option<i64>) -> Self {
        if step == Some(1) { Self::IfNestedOpsAre } else { Self::No }
    }
}

fn verify_loop(op: DynLoopLike, ctx: &Context) -> Result<()> {
    let carried = (op.region_iter_args(ctx), "the loop-carried arguments");
    let yielded = Some(op.yielded_values(ctx)).filter(|values| !values.is_empty());
    let others = [
        (Some(op.inits(ctx)), "the initial values"),
        (yielded, "the yielded values"),
        (op.loop_results(ctx), "the results"),
    ];
    others.into_iter().try_for_each(|(values, what)| {
        values.map_or(Ok(()), |values| check_types(*op, ctx, (values, what), carried))
    })
}

interface! {
    /// An op that writes one iteration's share of what a parallel loop gives.
    pub trait ParallelCombining for Op {
        /// The operands that it writes to.
        fn updated_destinations(self, ctx: &Context) -> &[Value];
    }
    pub struct DynParallelCombining(Op) = "mlir::ParallelCombiningOpInterface" as ParallelCombiningOpInterface;
}
