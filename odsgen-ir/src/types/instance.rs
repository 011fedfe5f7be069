//! The types and attributes of dialects: structured when registered, text when not.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::schema::ParametricDef;
use crate::{Attr, Context, Ident};

/// A type or attribute of a registered dialect: its definition applied to parameters.
#[derive(Clone)]
pub struct Instance {
    /// The definition, whose address is its identity.
    pub def: &'static ParametricDef,
    /// One entry for each declared parameter; `None` is an absent optional one.
    pub params: Box<[Option<Attr>]>,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.def, other.def) && self.params == other.params
    }
}

impl Eq for Instance {}

impl Hash for Instance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.def, state);
        self.params.hash(state);
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{:?}", self.def.dialect, self.def.mnemonic, self.params)
    }
}

/// A type or attribute whose syntax is unknown, kept as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// `llvm` in `!llvm.ptr<1>`.
    pub dialect: Ident,
    /// `ptr<1>` in `!llvm.ptr<1>`, less whatever is `embedded`.
    pub body: Ident,
    /// What the text referred to by a name that means something only in its own file (an alias or a distinct
    /// attribute), each with the offset in `body` where it belongs.
    pub embedded: Box<[(u32, Attr)]>,
}

impl Opaque {
    /// The text `dialect.body`.
    pub fn new(ctx: &Context, dialect: &str, body: &str) -> Opaque {
        Opaque { dialect: Ident::new(ctx, dialect), body: Ident::new(ctx, body), embedded: Box::default() }
    }

    /// The word that the body starts with: `ptr` in `!llvm.ptr<1>`.
    pub fn mnemonic<'c>(&self, ctx: &'c Context) -> &'c str {
        let body = self.body.as_str(ctx);
        &body[..body.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c)).unwrap_or(body.len())]
    }
}
