//! An MLIR-compatible IR, and what generated code runs on.
//!
//! A [`Context`] owns everything. [`Op`], [`Block`], [`Region`], [`Value`], [`Type`] and [`Attr`] are `Copy`
//! handles whose methods take it.
//!
//! ```
//! use odsgen_ir::{Context, Type};
//!
//! let mut ctx = Context::new();
//! let module = odsgen_ir::parse(&mut ctx, "%x = unrealized_conversion_cast to i32")?;
//! let cast = module.walk(&ctx).last().unwrap();
//! cast.result(&ctx, 0).set_type(&mut ctx, Type::F32);
//! assert_eq!(module.display(&ctx).to_string(), "module {\n  %0 = unrealized_conversion_cast to f32\n}");
//! # Ok::<(), odsgen_ir::Diagnostic>(())
//! ```

mod affine;
mod attrs;
pub mod builtin;
mod context;
mod diagnostic;
pub mod interfaces;
mod intern;
mod ir;
pub mod ods;
mod parallel;
pub mod prelude;
pub mod rewrite;
mod schema;
mod text;
mod types;
mod verify;

pub use affine::*;
pub use attrs::*;
pub use builtin::ModuleOp;
pub use context::Context;
pub use diagnostic::{Diagnostic, Message, Position, Result};
pub use intern::Ident;
pub use ir::*;
pub use ods::directives;
pub use rewrite::{Folded, Pass, Patterns, Rewriter};
pub use text::*;
pub use types::*;
pub use verify::Dominance;

/// What generated code and the loader of definitions call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::interfaces::usual;
    pub use crate::ods::*;
    pub use crate::rewrite::{Bound, FromBound, Rule};
}

/// The traits through which a dialect's author supplies what a definition leaves to hand-written code.
pub mod hooks {
    pub use crate::ods::{
        Alias, AttrPredicate, CustomAttrSyntax, CustomDirective, CustomSyntax, CustomTypeSyntax, Function,
        InferResultTypes, NameValues, NativeTrait, OpPredicate, ParameterDirective, ParameterSyntax,
        ParametricTrait, RegionKinds, TypePredicate, TypeTransform, Verify, VerifyArgumentAttr, VerifyOpAttr,
        VerifyParameters, VerifyRegions, VerifyResultAttr,
    };
    pub use crate::rewrite::{CanonicalPatterns, Canonicalize, Fold, MaterializeConstant, NativeCall};
}
