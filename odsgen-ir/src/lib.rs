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

#[doc(hidden)]
pub mod __private;
mod affine;
mod answered;
mod attrs;
pub mod builtin;
#[cfg(feature = "bytecode")]
pub mod bytecode;
mod comprehension;
mod context;
mod diagnostic;
pub mod hooks;
pub mod interfaces;
mod intern;
mod ir;
pub mod ods;
mod owner;
mod pages;
mod parallel;
pub mod pass;
pub mod prelude;
pub mod rewrite;
mod schema;
mod stack;
mod text;
mod types;
mod verify;

pub use affine::{AffineBinary, AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
pub use attrs::{
    Attr, AttrKind, AttrList, Blob, Buffer, DenseArray, DenseElements, Element, FileLoc, Float, Int, Loc,
    LocKind, NamedAttr, OptionalAttr, Resource, SharedBytes,
};
pub use builtin::ModuleOp;
pub use comprehension::ImpliedBlock;
pub use context::{AsContext, Context};
pub use diagnostic::{Diagnostic, Diagnostics, Message, Position, Result, Severity};
pub use interfaces::index_expr::IndexExpr;
pub use intern::Ident;
pub use ir::{
    Block, Builder, InsertionPoint, Mapping, Moment, Op, OpName, OpState, Region, SymbolTables, Use, Value,
    ValueDef, Walk,
};
pub use pass::Pass;
pub use rewrite::{Folded, Patterns, Rewriter};
pub use stack::with_stack;
pub use text::{
    AffineNames, ArgKind, Argument, Assignments, Checkpoint, MAX_NESTING, OpParser, OpPrinter, Parameters,
    ParseArg, Parser, PrintArg, PrintLimits, PrintOptions, Printer, Quoter, RegionStyle, Source, TokenKind,
    UnresolvedOperand, decode, directives, parse,
};
pub use types::{DYNAMIC, FloatFormat, Instance, Opaque, Shape, Signedness, Type, TypeKind, TypeList};
pub use verify::Dominance;
