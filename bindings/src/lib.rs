//! Other projects' dialects, generated from your own checkout of their definitions.
//!
//! The modules `stablehlo` and `chlo` are there if `STABLEHLO_DIR` names a checkout of StableHLO when this
//! crate is built. The feature `stablehlo` makes it an error if it does not.

#[cfg(stablehlo)]
pub mod chlo;
#[cfg(stablehlo)]
pub mod stablehlo;

use odsgen_ir::Context;

/// Adds every dialect that was generated to a context.
pub fn register(ctx: &mut Context) {
    let dialects: &[fn(&mut Context)] = &[
        #[cfg(stablehlo)]
        chlo::register,
        #[cfg(stablehlo)]
        stablehlo::register,
    ];
    dialects.iter().for_each(|register| register(ctx));
}
