//! The descriptors of definitions, and the types in the signatures of generated code.
//!
//! Most of what a dialect's users and authors need of this is in the [prelude](crate::prelude).

pub(crate) mod access;
pub(crate) mod declare;
pub(crate) mod def_ref;
mod defaults;
pub(crate) mod dispatch;
mod draft;
mod encoding;
pub(crate) mod enums;
pub(crate) mod expr;
pub(crate) mod handle;
mod interface_checks;
mod literal;
pub(crate) mod op_def;
mod op_verify;
mod param_hooks;
pub(crate) mod parametric;
mod recipe;
pub(crate) mod segments;
mod storage;
mod traits;
mod type_traits;

pub use draft::{Build, Draft};
pub use encoding::{BytecodeReader, BytecodeWriter};
pub use enums::{Enum, UnknownCase};
pub use expr::{ConstraintChecks, List, Val, Verdict};
pub use handle::{Concrete, Handle, OpHandle};
pub use literal::{Elements, FromAttr, Literal};
pub use parametric::{Parametric, TypeOrAttr};
pub use recipe::Recipe;
pub use segments::{Lists, OperandsMut, operands, results, set_even_operands};
pub use traits::ImplicitTerminator;
pub use type_traits::{broadcast_shape, shapes_are_compatible};

pub use crate::schema::*;

pub(crate) use {
    access::{attr_or_default, part_type, part_values},
    declare::{declared, flags},
    def_ref::DefRef,
    defaults::{DefaultCache, SlotDefaults},
    dispatch::{InterfaceImpl, declares},
    enums::EnumText,
    expr::{Evaluate, VerdictCache, index::affine_expr},
    op_def::{Implied, is_graph_region, is_made_by_parent},
    op_verify::{Needless, OpChecks},
    parametric::{Instances, OfSort, ParameterValues},
    segments::nested_operands,
    storage::Store,
    traits::TraitChecks,
};
