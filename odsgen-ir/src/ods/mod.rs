//! What generated code runs on: the descriptors that it fills in, and the logic that all definitions share.
//!
//! Users of a dialect need little of this. The hook traits are in the [prelude](crate::prelude).

mod access;
pub mod comprehension;
mod declare;
mod defaults;
mod dialect_hooks;
mod draft;
mod enums;
mod expr;
mod handle;
mod literal;
mod op_def;
mod op_format;
mod op_hooks;
mod op_verify;
mod param_format;
mod parametric;
mod parametric_hooks;
mod probe;
mod recipe;
mod segments;
mod storage;
mod storage_text;
mod traits;
mod type_traits;

// Under this name, generated code can use it beside an op that is called `Option`.
#[doc(hidden)]
pub use std::option::Option;

pub use access::*;
pub use declare::*;
pub(crate) use defaults::{DefaultCache, SlotDefaults};
pub use dialect_hooks::*;
pub use draft::{Build, Draft};
pub use enums::*;
pub use expr::*;
pub use handle::*;
pub use literal::*;
pub use op_def::*;
pub use op_format::*;
pub use op_hooks::*;
pub(crate) use op_verify::OpChecks;
pub use param_format::*;
pub use parametric::*;
pub use parametric_hooks::*;
pub use probe::Absent;
pub(crate) use probe::hook;
pub use recipe::Recipe;
pub use segments::{
    Lists, OperandsMut, nested_operands, operand_range, operands, operands_mut, results, set_even_operands,
    set_nested_operands, set_operands,
};
pub use storage::*;
pub(crate) use storage_text::{EnumSyntax, StorageText};
pub use traits::ImplicitTerminator;
pub(crate) use traits::TraitChecks;
pub use type_traits::{broadcast_shape, shapes_are_compatible};

#[doc(hidden)]
pub use crate::interfaces::{InterfaceImpl, InterfaceProbe, Unimplemented};
#[doc(hidden)]
pub use crate::rewrite::probes::*;
pub use crate::schema::*;
