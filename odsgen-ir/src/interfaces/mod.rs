//! Interfaces: traits that can be reached from an untyped op, type or attribute.
//!
//! Each has a trait to implement, such as [`LoopLike`], and a handle to cast to, such as [`DynLoopLike`].
//! Those here stand for MLIR's core interfaces in every dialect. [`interface!`](crate::interface) declares others.

mod branches;
mod calls;
mod casts;
mod declare;
mod destination;
mod effects;
mod encoding;
pub mod function;
pub(crate) mod index_expr;
mod loops;
mod passing;
mod shaped;
mod slices;
pub mod structured;

pub use crate::ods::dispatch::Interface;
pub use branches::*;
pub use calls::*;
pub use casts::*;
pub use destination::*;
pub use effects::*;
pub use encoding::*;
pub use function::{DynFunctionLike, FunctionLike};
pub use loops::*;
pub use passing::check_types;
pub use shaped::*;
pub use slices::*;
pub use structured::{DynStructured, LoopKind, LoopKinds, Structured};
