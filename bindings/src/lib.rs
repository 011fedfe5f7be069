//! Other projects' dialects, generated from your own copy of their definitions.
//!
//! StableHLO, and the dialects that its programs use, are there if `STABLEHLO_DIR` names a checkout of it when
//! this crate is built. MLIR's are there if `MLIR_PREFIX` names its installation. The feature of a binding makes
//! it an error if its folder is not set.

#[cfg(stablehlo)]
pub mod chlo;
#[cfg(stablehlo)]
pub mod sdy;
#[cfg(stablehlo)]
pub mod stablehlo;

/// Declares the dialects that have no hooks, each after the binding that it belongs to, and `register`.
macro_rules! dialects {
    ($($binding:ident: $name:ident),*) => {
        $(
            #[cfg($binding)]
            #[doc = concat!("The dialect `", stringify!($name), "`.")]
            pub mod $name {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
        )*

        /// Adds every dialect that was generated to a context.
        pub fn register(ctx: &mut odsgen_ir::Context) {
            let dialects: &[fn(&mut odsgen_ir::Context)] = &[
                #[cfg(stablehlo)] chlo::register,
                #[cfg(stablehlo)] sdy::register,
                #[cfg(stablehlo)] stablehlo::register,
                $(#[cfg($binding)] $name::register,)*
            ];
            dialects.iter().for_each(|register| register(ctx));
        }
    };
}

dialects! {
    stablehlo: mhlo, stablehlo: quant,
    arm_neon: arm_neon, complex: complex, index: index, mpi: mpi, ub: ub, x86vector: x86vector
}
