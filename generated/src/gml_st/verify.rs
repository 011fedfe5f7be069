//! What makes a loop valid, beyond its constraints.

use odsgen_ir::interfaces::check_types;
use odsgen_ir::prelude::*;

use super::{LoopOp, YieldOp};

impl Verify for LoopOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let loops = self.num_loops(ctx);
        let counts = [
            ("lower bound", self.lower_bound(ctx).len()),
            ("upper bound", self.upper_bound(ctx).len()),
            ("iterator type", self.iterator_types(ctx).len()),
            ("distribution type", self.distribution_types(ctx).map_or(loops, |types| types.len())),
        ];
        for (what, count) in counts {
            ensure!(count == loops, self.error(ctx, format!("has {count} {what}(s) for {loops} loop(s)")));
        }
        // The steps stand for the induction variables, since both are indices.
        let passed = [self.step(ctx), self.inputs(ctx), self.outputs(ctx)].concat();
        let arguments = (self.body(ctx).arguments(ctx), "the block arguments");
        check_types(*self, ctx, arguments, (&passed, "the loops, inputs and outputs"))?;
        let tensors: Vec<_> = Self::tensors(ctx, self.outputs(ctx)).collect();
        check_types(*self, ctx, (self.results(ctx), "the results"), (&tensors, "the tensor outputs"))
    }
}

impl Verify for YieldOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let results = self.parent_op(ctx).map_or(&[][..], |parent| parent.results(ctx));
        check_types(*self, ctx, (self.values(ctx), "the yielded values"), (results, "the tensor outputs"))
    }
}
