//! The builtin dialect's ops, which every context knows.

mod cast;
mod module;

pub use cast::UnrealizedConversionCastOp;
pub use module::ModuleOp;

use crate::ods::{Constraint, DialectDef, Expr, OpHandle};

static ANY: Constraint = Constraint::new("anything", &Expr::Bool(true));

pub(crate) static DIALECT: DialectDef = DialectDef {
    name: "builtin",
    ops: &[ModuleOp::DEF, UnrealizedConversionCastOp::DEF],
    is_inlinable: true,
    ..DialectDef::BLANK
};
