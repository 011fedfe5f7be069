//! What ops, types and attributes all may add to their handles.

use syn::{Block, Expr, Ident, ImplItem, Item, Type};

use super::{Implemented, ListedEffect};

crate::rust::opaque_debug!(RustItems, Builder);

/// The interfaces, builders and Rust code of a definition.
#[derive(Debug, Default)]
pub struct Extras {
    /// Its interfaces, each after its bases.
    pub interfaces: Vec<Implemented>,
    /// What it does to memory, if it is an op that lists that.
    pub effects: Option<Vec<ListedEffect>>,
    /// Its builders that are written in Rust.
    pub builders: Vec<Builder>,
    /// Whether those take the place of the default builder, which is then private and ends in `_raw`.
    pub replaces_default_builder: bool,
    /// The Rust of `extraClassDeclaration` and its kin.
    pub items: RustItems,
}

/// Rust items from a definition.
#[derive(Default)]
pub struct RustItems {
    /// The functions and constants of its handle.
    pub associated: Vec<ImplItem>,
    /// What stands beside the handle, such as trait impls.
    pub free: Vec<Item>,
}

impl RustItems {
    /// Whether they have an impl of the trait with this name.
    pub fn implements(&self, name: &str) -> bool {
        self.free.iter().any(|item| {
            let Item::Impl(syn::ItemImpl { trait_: Some((path, _)), .. }) = item else { return false };
            path.segments.last().is_some_and(|last| last.ident == name)
        })
    }
}

/// An `OpBuilder`, `TypeBuilder` or `AttrBuilder` with a Rust body.
pub struct Builder {
    /// The name of its function.
    pub name: Ident,
    /// The struct that takes the parameters with defaults, if it builds an op and has any.
    pub draft: Option<Ident>,
    /// Where it is defined, as `File.td:line`.
    pub origin: String,
    /// Its parameters.
    pub parameters: Vec<BuilderParameter>,
    /// The Rust type that it gives.
    pub returns: Type,
    /// Its Rust statements.
    pub body: Block,
}

/// A parameter of a [`Builder`].
pub struct BuilderParameter {
    /// Its name in Rust.
    pub name: Ident,
    /// The Rust type of a value that is given for it. All borrows have the lifetime `'a`.
    pub ty: Type,
    /// What the body gets when none is given.
    pub fallback: Fallback,
}

impl BuilderParameter {
    /// Whether it has no default.
    pub fn is_required(&self) -> bool {
        matches!(self.fallback, Fallback::Required)
    }
}

/// The default of a [`BuilderParameter`].
pub enum Fallback {
    /// It must be given.
    Required,
    /// The body gets an `Option`.
    Absent,
    /// The body gets this Rust expression.
    Value(Box<Expr>),
}
