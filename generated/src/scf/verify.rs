//! The checks that neither the definitions nor the control-flow interfaces make.

use std::collections::HashSet;

use odsgen_ir::interfaces::check_types;

use super::*;

fn last_op<T: Handle<Base = Op>>(ctx: &Context, region: Region) -> Option<T> {
    region.ops(ctx).next_back()?.cast(ctx)
}

impl Verify for ExecuteRegionOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        match self.region(ctx).entry(ctx) {
            None => Err(self.error(ctx, "needs a block in its region")),
            Some(entry) if entry.arguments(ctx).is_empty() => Ok(()),
            Some(_) => Err(self.error(ctx, "passes no arguments to its region")),
        }
    }
}

impl Verify for IfOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if self.else_region(ctx).is_empty(ctx) && !self.results(ctx).is_empty() {
            return Err(self.error(ctx, "has results, so it needs an `else` region"));
        }
        Ok(())
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (cases, regions) = (self.cases(ctx), self.case_regions(ctx).len());
        let mut seen = HashSet::new();
        if cases.len() != regions {
            Err(self.error(ctx, format!("has {} case value(s), but {regions} case region(s)", cases.len())))
        } else if let Some(case) = cases.iter().find(|&case| !seen.insert(case)) {
            Err(self.error(ctx, format!("has the case {case} twice")))
        } else {
            Ok(())
        }
    }
}

impl Verify for ForOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let counter = self.lower_bound(ctx).ty(ctx);
        if self.region(ctx).arguments(ctx).first().map(|it| it.ty(ctx)) != Some(counter) {
            let message = format!(
                "needs a counter of the bounds' type, `{}`, as its first argument",
                counter.display(ctx)
            );
            return Err(self.error(ctx, message));
        }
        check_types(
            *self,
            ctx,
            (self.init_args(ctx), "the initial values"),
            (self.results(ctx), "the results"),
        )
    }
}

impl Verify for WhileOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if last_op::<ConditionOp>(ctx, self.before(ctx)).is_none() {
            Err(self.error(ctx, "needs `scf.condition` at the end of its first region"))
        } else if last_op::<YieldOp>(ctx, self.after(ctx)).is_none() {
            Err(self.error(ctx, "needs `scf.yield` at the end of its second region"))
        } else {
            Ok(())
        }
    }
}

impl Verify for ParallelOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let steps = self.step(ctx);
        let bounds = [self.lower_bound(ctx).len(), self.upper_bound(ctx).len()];
        if steps.is_empty() || bounds != [steps.len(); 2] {
            return Err(self.error(ctx, "needs at least one loop, and two bounds and a step for each"));
        }
        if let Some(step) = steps.iter().filter_map(|step| step.constant_i64(ctx)).find(|&step| step <= 0) {
            return Err(self.error(ctx, format!("needs positive steps, but one is {step}")));
        }
        check_types(*self, ctx, (self.induction_vars(ctx), "the counters"), (steps, "the steps"))?;
        let Some(reduce) = last_op::<ReduceOp>(ctx, self.region(ctx)) else {
            return Err(self.error(ctx, "needs `scf.reduce` at the end of its body"));
        };
        let results = (self.results(ctx), "the results");
        check_types(*self, ctx, (reduce.operands(ctx), "the reduced values"), results)?;
        check_types(*self, ctx, (self.init_vals(ctx), "the initial values"), results)
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        let (operands, regions) = (self.operands(ctx), self.reductions(ctx));
        if operands.len() != regions.len() {
            let message = format!("has {} operand(s), but {} region(s)", operands.len(), regions.len());
            return Err(self.error(ctx, message));
        }
        for (index, (&operand, &region)) in operands.iter().zip(regions).enumerate() {
            let ty = operand.ty(ctx);
            if !region.arguments(ctx).iter().map(|it| it.ty(ctx)).eq([ty; 2]) {
                let message = format!("needs two arguments of type `{}` in region #{index}", ty.display(ctx));
                return Err(self.error(ctx, message));
            }
            if last_op::<ReduceReturnOp>(ctx, region).is_none() {
                return Err(
                    self.error(ctx, format!("needs `scf.reduce.return` at the end of region #{index}"))
                );
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let combined = self.parent_region(ctx).and_then(|region| region.arguments(ctx).first());
        match combined.map(|it| it.ty(ctx)) {
            Some(ty) if ty != self.result(ctx).ty(ctx) => {
                Err(self.error(ctx, format!("must give the type that it combines, `{}`", ty.display(ctx))))
            }
            _ => Ok(()),
        }
    }
}

impl Verify for ForallOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (loops, counters) = (self.static_lower_bound(ctx).len(), self.induction_vars(ctx));
        for (list, name) in self.mixed_bounds(ctx).into_iter().zip(["lower bounds", "upper bounds", "steps"])
        {
            list.verify(*self, ctx, name, loops)?;
        }
        if counters.len() != loops || counters.iter().any(|counter| counter.ty(ctx) != Type::INDEX) {
            return Err(
                self.error(ctx, format!("needs {loops} counter(s) of type `index` as its first arguments"))
            );
        }
        check_types(
            *self,
            ctx,
            (self.outputs(ctx), "the shared outputs"),
            (self.results(ctx), "the results"),
        )?;
        verify_mapping(self, ctx, loops)
    }
}

/// The entries belong to dialects that are not shipped, so they are known by their text alone.
fn verify_mapping(op: ForallOp, ctx: &Context, loops: usize) -> Result<()> {
    let entries = op.mapping(ctx).unwrap_or_default();
    let mut masks = 0;
    for entry in entries {
        match entry.kind(ctx) {
            AttrKind::Opaque { text, .. } => masks += usize::from(text.body.as_str(ctx).starts_with("mask<")),
            _ if entry.implements(ctx, "mlir::DeviceMappingAttrInterface") => {}
            _ if entry.implements(ctx, "mlir::DeviceMaskingAttrInterface") => masks += 1,
            _ => {
                return Err(
                    op.error(ctx, format!("cannot be mapped to a device by `{}`", entry.display(ctx)))
                );
            }
        }
    }
    if !entries.is_empty() && (entries.len() - masks != loops || masks > 1) {
        return Err(
            op.error(ctx, format!("needs a mapping for each of its {loops} loop(s), and at most one mask"))
        );
    }
    Ok(())
}

impl Verify for InParallelOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let parent = self.parent_op(ctx).and_then(|parent| parent.cast::<ForallOp>(ctx));
        let shared = parent.map_or(&[][..], |parent| parent.output_args(ctx));
        for op in self.region(ctx).ops(ctx) {
            let Some(write) = op.cast::<DynParallelCombining>(ctx) else {
                return Err(
                    op.error(ctx, "cannot be in `scf.forall.in_parallel`, which holds only parallel writes")
                );
            };
            if !write.updated_destinations(ctx).iter().all(|destination| shared.contains(destination)) {
                return Err(op.error(ctx, "must write to a shared output of the enclosing `scf.forall`"));
            }
        }
        Ok(())
    }
}
