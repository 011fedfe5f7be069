//! MLIR's dialects for Rust, with no LLVM. Each is a module behind a Cargo feature of the same name, with the
//! code that odsgen generates from its definitions and the hooks that those ask for.
//!
//! ```
//! use odsgen_dialects::arith::{AddIOp, ConstantOp};
//! use odsgen_ir::prelude::*;
//!
//! let mut ctx = Context::new();
//! odsgen_dialects::register(&mut ctx);
//! let mut b = Builder::new(&mut ctx);
//! let one = b.create(ConstantOp::build(Attr::int(&b, Type::I32, 1))).result(&b);
//! let sum = b.create(AddIOp::build(one, one));
//! assert_eq!(sum.result(&b).ty(&b), Type::I32);
//! ```

/// Includes what build.rs generated for a dialect.
#[allow(unused_macros, reason = "no dialect need be enabled")]
macro_rules! generated {
    ($dialect:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $dialect, ".rs"));
    };
}

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(any(feature = "affine", feature = "scf", feature = "tensor"))]
mod fixed_values;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "gml_st")]
pub mod gml_st;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(any(feature = "affine", feature = "memref"))]
mod prefetch;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod shaped;
#[cfg(feature = "sparse_tensor")]
pub mod sparse_tensor;
#[cfg(feature = "tensor")]
pub mod tensor;

/// The passes of the dialects whose features are on.
pub const PASSES: &[odsgen_ir::Pass] = &[
    #[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
    affine::LOWER,
    #[cfg(feature = "scf")]
    scf::TO_CF,
    #[cfg(feature = "gml_st")]
    gml_st::TO_SCF,
    #[cfg(all(feature = "linalg", feature = "affine", feature = "memref", feature = "scf"))]
    linalg::CONVERT_TO_LOOPS,
    #[cfg(all(feature = "linalg", feature = "affine", feature = "tensor"))]
    linalg::FUSE_RESHAPE_BY_EXPANSION,
    #[cfg(feature = "linalg")]
    linalg::GENERALIZE_NAMED_OPS,
];

/// Registers every dialect whose feature is on.
#[allow(unused_variables, reason = "no dialect need be enabled")]
pub fn register(ctx: &mut odsgen_ir::Context) {
    #[cfg(feature = "affine")]
    affine::register(ctx);
    #[cfg(feature = "arith")]
    arith::register(ctx);
    #[cfg(feature = "cf")]
    cf::register(ctx);
    #[cfg(feature = "func")]
    func::register(ctx);
    #[cfg(feature = "gml_st")]
    gml_st::register(ctx);
    #[cfg(feature = "linalg")]
    linalg::register(ctx);
    #[cfg(feature = "math")]
    math::register(ctx);
    #[cfg(feature = "memref")]
    memref::register(ctx);
    #[cfg(feature = "scf")]
    scf::register(ctx);
    #[cfg(feature = "sparse_tensor")]
    sparse_tensor::register(ctx);
    #[cfg(feature = "tensor")]
    tensor::register(ctx);
}
