//! Tiled loops over tensors and buffers. The builders and methods of [`LoopOp`] are written in its definition.
//!
//! ```
//! use odsgen_dialects::gml_st::LoopOp;
//! use odsgen_ir::prelude::*;
//!
//! fn visit_tiles(b: &mut Builder, [zero, size, tile]: [Value; 3], buffer: Value) -> LoopOp {
//!     let (lower, upper, step, outputs) = ([zero], [size], [tile], [buffer]);
//!     let draft = LoopOp::build_loop(&lower, &upper, &step, &[], &outputs, &["parallel"]);
//!     b.create(draft.body(|b, counters, _, outputs| {
//!         b.create(odsgen_dialects::memref::LoadOp::build(outputs[0], counters));
//!     }))
//! }
//! ```

mod canonicalize;
mod syntax;
mod to_scf;
mod verify;

use odsgen_ir::prelude::*;
pub use to_scf::{TO_SCF, to_scf};

generated!("gml_st");

/// The carried values must be a run of operands, so a loop with a memref among its outputs reports none.
impl LoopLike for LoopOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.induction_vars(ctx))
    }

    fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        dynamic(self.lower_bound(ctx))
    }

    fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        dynamic(self.upper_bound(ctx))
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        dynamic(self.step(ctx))
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.loop_results(ctx).map_or(&[], |_| self.outputs(ctx))
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.loop_results(ctx).map_or(&[], |_| self.region_output_args(ctx))
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        self.loop_results(ctx).and(self.terminator(ctx)).map_or(&[], |terminator| terminator.values(ctx))
    }

    fn loop_results(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.results(ctx)).filter(|results| results.len() == self.num_outputs(ctx))
    }
}

fn dynamic(values: &[Value]) -> Option<Vec<Mixed>> {
    Some(values.iter().copied().map(Mixed::Dynamic).collect())
}
