//! Loops and memory accesses whose indices are affine expressions. The functions here build them from closures
//! and from [`IndexExpr`]s, which are written with Rust's operators.
//!
//! ```
//! use odsgen_dialects::affine::{self, AffineApplyOp};
//! use odsgen_ir::prelude::*;
//!
//! let mut ctx = Context::new();
//! odsgen_dialects::register(&mut ctx);
//! let block = Block::new(&mut ctx, &[Type::INDEX; 2], Loc::UNKNOWN);
//! let (i, j) = (block.argument(&ctx, 0), block.argument(&ctx, 1));
//! let sum = affine::apply(&mut Builder::at_end(&mut ctx, block), i * 3 + j);
//! let op = sum.defined_by::<AffineApplyOp>(&ctx).unwrap();
//! assert_eq!(op.map(&ctx).to_string(), "(d0, d1) -> (d0 * 3 + d1)");
//! ```

mod arithmetic;
mod build;
mod canonical;
mod compose;
mod control;
mod digits;
mod dma;
#[cfg(all(feature = "memref", feature = "scf"))]
mod expand;
#[cfg(all(feature = "memref", feature = "scf"))]
mod lower;
mod memory;
mod operands;
mod parallel;
mod scope;
mod speculation;

use odsgen_ir::prelude::*;

pub use build::*;
#[cfg(all(feature = "memref", feature = "scf"))]
pub use lower::{LOWER, lower};
pub use operands::Access;
pub use scope::Scope;

generated!("affine");

impl MaterializeConstant for hooks::Dialect {
    fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::materialize(b, value, ty)
    }
}
