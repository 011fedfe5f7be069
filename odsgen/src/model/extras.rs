//! What ops, types and attributes all may add to their handles.

use super::Implementation;

/// The interfaces, builders and Rust code of a definition.
#[derive(Debug, Default)]
pub struct Extras {
    /// Its interfaces, each after its bases.
    pub interfaces: Vec<Implementation>,
    /// Its builders that are written in Rust.
    pub builders: Vec<Builder>,
    /// Whether those take the place of the default builder, which is then private and ends in `_raw`.
    pub replaces_default_builder: bool,
    /// The Rust of `extraClassDeclaration` and its kin.
    pub items: RustItems,
}

/// Rust items from a definition, as written.
#[derive(Debug, Default)]
pub struct RustItems {
    /// The functions and constants of its handle.
    pub associated: Vec<String>,
    /// What stands beside the handle, such as trait impls.
    pub free: Vec<String>,
}

/// An `OpBuilder`, `TypeBuilder` or `AttrBuilder` with a Rust body.
#[derive(Debug)]
pub struct Builder {
    /// The name of its function.
    pub name: String,
    /// The struct that takes the parameters with defaults, if it builds an op and has any.
    pub draft: Option<String>,
    /// Where it is defined, as `File.td:line`.
    pub origin: String,
    /// Its parameters.
    pub parameters: Vec<BuilderParameter>,
    /// The Rust type that it gives.
    pub returns: String,
    /// Its Rust statements.
    pub body: String,
}

/// A parameter of a [`Builder`].
#[derive(Debug)]
pub struct BuilderParameter {
    /// Its name in Rust.
    pub name: String,
    /// The Rust type of a value that is given for it. All borrows have the lifetime `'a`.
    pub ty: String,
    /// What the body gets when none is given.
    pub fallback: Fallback,
}

/// The default of a [`BuilderParameter`].
#[derive(Debug, PartialEq, Eq)]
pub enum Fallback {
    /// It must be given.
    Required,
    /// The body gets an `Option`.
    Absent,
    /// The body gets this Rust expression.
    Value(String),
}
