//! Other projects' dialects, generated from your own checkout of their definitions.
//!
//! StableHLO, and the dialects that its programs use, are there if `STABLEHLO_DIR` names a checkout of it when
//! this crate is built. The feature `stablehlo` makes it an error if it does not.

#[cfg(stablehlo)]
pub mod chlo;
/// The attributes of XLA's own dialect, which are kept as text.
#[cfg(stablehlo)]
pub mod mhlo {
    include!(concat!(env!("OUT_DIR"), "/mhlo.rs"));
}
/// Quantized element types, which are kept as text.
#[cfg(stablehlo)]
pub mod quant {
    include!(concat!(env!("OUT_DIR"), "/quant.rs"));
}
#[cfg(stablehlo)]
pub mod sdy;
#[cfg(stablehlo)]
pub mod stablehlo;

use odsgen_ir::Context;

/// Adds every dialect that was generated to a context.
pub fn register(ctx: &mut Context) {
    #[cfg(not(stablehlo))]
    let dialects: [fn(&mut Context); 0] = [];
    #[cfg(stablehlo)]
    let dialects = [chlo::register, mhlo::register, quant::register, sdy::register, stablehlo::register];
    dialects.iter().for_each(|register| register(ctx));
}
