//! Affine expressions, maps and integer sets. They are plain values that need no context.
//!
//! ```
//! use odsgen_ir::{AffineExpr, AffineMap};
//!
//! let (i, n) = (AffineExpr::Dim(0), AffineExpr::Symbol(0));
//! let map = AffineMap::new(1, 1, [(i * 4 + n + 8).floor_div(2)]);
//! assert_eq!(map.to_string(), "(d0)[s0] -> (d0 * 2 + s0 floordiv 2 + 4)");
//! assert_eq!(map.evaluate(&[1, 2]), Some(vec![7]));
//! ```

mod display;
mod expr;
mod flatten;
mod map;
mod simplify;

pub use expr::{AffineBinary, AffineExpr, AffineOp};
pub use map::{AffineConstraint, AffineMap, IntegerSet};
