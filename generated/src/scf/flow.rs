//! How control and values move through the ops. These answer for ops that have not verified, too.

use super::*;

type Successors<'a> = &'a mut dyn FnMut(Option<Region>, &[Value]);

fn values(list: &[Value]) -> Option<Vec<Mixed>> {
    Some(list.iter().copied().map(Mixed::Dynamic).collect())
}

impl RegionBranch for ExecuteRegionOp {
    fn successor_regions(self, ctx: &Context, from: BranchPoint, to: Successors) {
        match from {
            BranchPoint::Entry => to(Some(self.region(ctx)), &[]),
            BranchPoint::Terminator(_) => to(None, self.results(ctx)),
        }
    }
}

impl RegionBranch for IfOp {
    fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> {
        let is_true =
            self.condition(ctx).constant(ctx).filter(|_| from == BranchPoint::Entry)?.as_bool(ctx)?;
        Some(
            Some(if is_true { self.then_region(ctx) } else { self.else_region(ctx) })
                .filter(|it| !it.is_empty(ctx)),
        )
    }

    fn successor_regions(self, ctx: &Context, from: BranchPoint, to: Successors) {
        from.choose_region(*self, ctx, to);
    }
}

impl RegionBranch for IndexSwitchOp {
    fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> {
        let index = self.arg(ctx).constant_i64(ctx).filter(|_| from == BranchPoint::Entry)?;
        let case = self.cases(ctx).iter().position(|&case| case == index);
        Some(Some(case.map_or(self.default_region(ctx), |case| self.case_regions(ctx)[case])))
    }

    fn successor_regions(self, ctx: &Context, from: BranchPoint, to: Successors) {
        from.choose_region(*self, ctx, to);
    }
}

impl RegionBranch for ForOp {
    fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> {
        let [lower, upper] = [self.lower_bound(ctx), self.upper_bound(ctx)].map(|it| it.constant_i64(ctx));
        let (lower, upper) = (lower?, upper?);
        if self.lower_bound(ctx).ty(ctx) == Type::I1 || self.unsigned_cmp(ctx) && (lower < 0 || upper < 0) {
            return None;
        }
        match from {
            BranchPoint::Entry => Some((lower < upper).then(|| self.region(ctx))),
            BranchPoint::Terminator(_) => {
                (lower.checked_add(self.step(ctx).constant_i64(ctx)?)? >= upper).then_some(None)
            }
        }
    }

    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: Successors) {
        to(Some(self.region(ctx)), self.region_iter_args(ctx));
        to(None, self.results(ctx));
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.init_args(ctx)
    }
}

impl LoopLike for ForOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        self.region(ctx).arguments(ctx).get(..1)
    }

    fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(&[self.lower_bound(ctx)])
    }

    fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(&[self.upper_bound(ctx)])
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(&[self.step(ctx)])
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.init_args(ctx)
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.region(ctx).arguments(ctx).get(1..).unwrap_or_default()
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        self.region(ctx).yielded(ctx)
    }

    fn loop_results(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.results(ctx))
    }
}

impl Speculatable for ForOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        Speculatability::of_loop(self.step(ctx).constant_i64(ctx))
    }
}

impl RegionBranch for WhileOp {
    fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> {
        let BranchPoint::Terminator(end) = from else { return None };
        let goes_on = end.cast::<ConditionOp>(ctx)?.condition(ctx).constant(ctx)?.as_bool(ctx)?;
        Some(goes_on.then(|| self.after(ctx)))
    }

    fn successor_regions(self, ctx: &Context, from: BranchPoint, to: Successors) {
        let (before, after) = (self.before(ctx), self.after(ctx));
        if from.region(ctx) == Some(before) {
            to(None, self.results(ctx));
            to(Some(after), after.arguments(ctx));
        } else {
            to(Some(before), before.arguments(ctx));
        }
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.inits(ctx)
    }
}

impl LoopLike for WhileOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.operands(ctx)
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.before(ctx).arguments(ctx)
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        self.after(ctx).yielded(ctx)
    }
}

impl RegionTerminator for ConditionOp {
    fn forwarded_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.args(ctx)
    }
}

/// The results of a parallel loop are combined from all iterations, so no edge carries them.
fn parallel_successors(body: Region, to: Successors) {
    to(Some(body), &[]);
    to(None, &[]);
}

impl RegionBranch for ParallelOp {
    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: Successors) {
        parallel_successors(self.region(ctx), to);
    }
}

impl LoopLike for ParallelOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.induction_vars(ctx))
    }

    fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(self.lower_bound(ctx))
    }

    fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(self.upper_bound(ctx))
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        values(self.step(ctx))
    }
}

impl RegionTerminator for ReduceOp {
    fn forwarded_operands(self, _: &Context, _: Option<Region>) -> &[Value] {
        &[]
    }
}

impl RegionBranch for ForallOp {
    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: Successors) {
        parallel_successors(self.region(ctx), to);
    }
}

impl LoopLike for ForallOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.induction_vars(ctx))
    }

    fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(self.mixed_bounds(ctx)[0].iter().collect())
    }

    fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(self.mixed_bounds(ctx)[1].iter().collect())
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(self.mixed_bounds(ctx)[2].iter().collect())
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.outputs(ctx)
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.output_args(ctx)
    }
}

impl DestinationStyle for ForallOp {
    fn dps_inits(self, ctx: &Context) -> &[Value] {
        self.outputs(ctx)
    }
}
