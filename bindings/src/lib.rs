//! Other projects' dialects, generated from your own copy of their definitions.
//!
//! StableHLO, and the dialects that its programs use, are there if `STABLEHLO_DIR` names a checkout of it when
//! this crate is built. MLIR's are there if `MLIR_PREFIX` names its installation. The feature of a binding makes
//! it an error if its folder is not set.

/// Includes what the build script generated for a module.
macro_rules! generated {
    ($module:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $module, ".rs"));
    };
}

#[cfg(binding = "async")]
pub mod r#async;
#[cfg(binding = "chlo")]
pub mod chlo;
#[cfg(binding = "complex")]
pub mod complex;
#[cfg(binding = "dlti")]
pub mod dlti;
#[cfg(binding = "emitc")]
pub mod emitc;
#[cfg(binding = "gpu")]
pub mod gpu;
#[cfg(binding = "linalg")]
pub mod linalg;
#[cfg(binding = "llvm")]
pub mod llvm;
#[cfg(binding = "nvvm")]
pub mod nvvm;
#[cfg(binding = "ptr")]
pub mod ptr;
#[cfg(binding = "quant")]
pub mod quant;
#[cfg(binding = "rocdl")]
pub mod rocdl;
#[cfg(binding = "sdy")]
pub mod sdy;
#[cfg(binding = "shape")]
pub mod shape;
#[cfg(binding = "stablehlo")]
pub mod stablehlo;
#[cfg(binding = "tosa")]
pub mod tosa;
#[cfg(binding = "vector")]
pub mod vector;

// The modules that have no hooks, `REGISTER` and `ABSENT`.
generated!("modules");

/// Adds every dialect that was generated to a context.
pub fn register(ctx: &mut odsgen_ir::Context) {
    REGISTER.iter().for_each(|register| register(ctx));
}
