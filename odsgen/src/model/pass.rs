//! The model of a pass.

use super::{Doc, HookId, Module};

crate::rust::opaque_debug!(PassOption);

/// A `Pass` or an `InterfacePass`.
#[derive(Debug)]
pub struct Pass {
    /// The name of its struct.
    pub rust_name: String,
    /// Its name in a pipeline and on the command line.
    pub argument: String,
    /// What it says of itself.
    pub doc: Doc,
    /// The ops that it runs on.
    pub anchor: Anchor,
    /// The modules of the dialects that it depends on.
    pub dialects: Vec<Module>,
    /// Its options.
    pub options: Vec<PassOption>,
    /// Its statistics.
    pub statistics: Vec<PassField>,
    /// Its `RunPass`.
    pub hook: HookId,
}

/// The ops that a [`Pass`] runs on.
#[derive(Debug)]
pub enum Anchor {
    /// Any.
    Any,
    /// One, by its name or its C++ class.
    Op(String),
    /// Those with the interface of this C++ class.
    Interface(String),
}

/// A statistic, or what an option has in common with one.
#[derive(Debug)]
pub struct PassField {
    /// The name of its field in the struct.
    pub rust_name: String,
    /// Its name on the command line and in reports.
    pub name: String,
    /// What it means, on one line.
    pub help: String,
}

/// An `Option` or a `ListOption`.
pub struct PassOption {
    /// Its names.
    pub field: PassField,
    /// The type of its field.
    pub ty: syn::Type,
    /// Its default.
    pub default: syn::Expr,
    /// Its default as a command line would give it; empty if it has none.
    pub default_text: String,
}
