//! Loops and conditionals as ops with regions. The functions here build them from closures.
//!
//! ```
//! use odsgen_dialects::scf;
//! use odsgen_ir::prelude::*;
//!
//! let mut ctx = Context::new();
//! odsgen_dialects::register(&mut ctx);
//! let block = Block::new(&mut ctx, &[Type::INDEX; 3], Loc::UNKNOWN);
//! let [start, end, step] = [0, 1, 2].map(|index| block.argument(&ctx, index));
//! let mut b = Builder::at_end(&mut ctx, block);
//! let last = scf::for_loop(&mut b, start, end, step, &[start], |_, i, _carried| [i]);
//! assert_eq!(last.results(&b).len(), 1);
//! ```

mod build;
mod canonical;
mod flow;
mod syntax;
mod to_cf;
mod verify;

use odsgen_ir::prelude::*;

pub use build::*;
pub use to_cf::{TO_CF, to_cf};

generated!("scf");

impl ForOp {
    /// The counter.
    pub fn induction_var(self, ctx: &Context) -> Value {
        self.region(ctx).arguments(ctx)[0]
    }
}

impl ParallelOp {
    /// The counters, one for each loop.
    pub fn induction_vars(self, ctx: &Context) -> &[Value] {
        self.region(ctx).arguments(ctx)
    }
}

impl ForallOp {
    /// The counters, one for each loop.
    pub fn induction_vars(self, ctx: &Context) -> &[Value] {
        self.split_arguments(ctx).0
    }

    /// The arguments that stand for the shared outputs.
    pub fn output_args(self, ctx: &Context) -> &[Value] {
        self.split_arguments(ctx).1
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn mixed_bounds(self, ctx: &Context) -> [MixedList<'_>; 3] {
        [
            (self.static_lower_bound(ctx), self.dynamic_lower_bound(ctx)),
            (self.static_upper_bound(ctx), self.dynamic_upper_bound(ctx)),
            (self.static_step(ctx), self.dynamic_step(ctx)),
        ]
        .map(|(constants, values)| MixedList { constants, values })
    }

    /// Whether every loop is written to start at zero and step by one.
    pub fn is_normalized(self, ctx: &Context) -> bool {
        self.static_lower_bound(ctx).iter().all(|&it| it == 0)
            && self.static_step(ctx).iter().all(|&it| it == 1)
    }

    fn split_arguments(self, ctx: &Context) -> (&[Value], &[Value]) {
        let arguments = self.region(ctx).arguments(ctx);
        arguments.split_at(self.static_lower_bound(ctx).len().min(arguments.len()))
    }
}
