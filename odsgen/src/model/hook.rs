//! What a dialect leaves to hand-written Rust.

use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{HookKind, InterfacePath, Module};
use crate::rust;
use crate::source::Span;

rust::opaque_debug!(Hook, Prototype);

/// One `impl` that the user writes.
pub struct Hook {
    /// The trait to implement.
    pub interface: HookTrait,
    /// The type to implement it for.
    pub target: HookTarget,
    /// The methods to write, if the trait is an interface's.
    pub interface_methods: Vec<Rc<syn::Signature>>,
    /// Why it is needed, such as "`hasVerifier` of `func.return`".
    pub reason: String,
    /// Where it is first asked for.
    pub span: Span,
}

/// The signature of a method of a [`Hook`], in the names of `odsgen_ir::prelude`.
#[derive(Clone)]
pub enum Prototype {
    /// One of a trait of the runtime. Only stubs need it parsed.
    Runtime(&'static str),
    /// One of an interface, which all who implement that share.
    Interface(Rc<syn::Signature>),
}

impl Prototype {
    /// The signature itself.
    pub fn signature(&self) -> syn::Signature {
        match self {
            Self::Runtime(spelling) => syn::parse_str(spelling).expect("the runtime's signatures are Rust"),
            Self::Interface(signature) => (**signature).clone(),
        }
    }
}

impl Hook {
    /// The methods that have no default.
    pub fn methods(&self) -> Vec<Prototype> {
        match self.interface {
            HookTrait::Runtime(kind) => kind.methods().iter().copied().map(Prototype::Runtime).collect(),
            HookTrait::Interface(_) => {
                self.interface_methods.iter().cloned().map(Prototype::Interface).collect()
            }
        }
    }
}

impl From<HookKind> for HookTrait {
    fn from(kind: HookKind) -> Self {
        Self::Runtime(kind)
    }
}

/// The trait of a [`Hook`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum HookTrait {
    /// A trait of `odsgen_ir::prelude`, whose probe is `<name>Hook`.
    Runtime(HookKind),
    /// The trait of an interface.
    Interface(InterfacePath),
}

/// The type that a [`Hook`] is implemented for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum HookTarget {
    /// The generated handle of an op, type or attribute.
    Handle(String),
    /// A unit struct in the generated `hooks` module, for a hook that many definitions may share.
    Shared(String),
}

impl HookTarget {
    /// A shared target that none of `hooks` has: `name`, with a number if need be.
    pub fn unused(name: &str, hooks: &[Hook]) -> Self {
        let mut numbered =
            (1..).map(|n| Self::Shared(if n == 1 { name.to_owned() } else { format!("{name}{n}") }));
        numbered
            .find(|target| hooks.iter().all(|hook| hook.target != *target))
            .expect("numbers do not run out")
    }
}

impl ToTokens for HookTrait {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Runtime(kind) => rust::ident(kind.name()).to_tokens(tokens),
            Self::Interface(path) => path.to_tokens(tokens),
        }
    }
}

impl ToTokens for HookTarget {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (Self::Handle(name) | Self::Shared(name)) = self;
        let (module, name) = (matches!(self, Self::Shared(_)).then(|| quote!(hooks::)), rust::ident(name));
        tokens.extend(quote!(#module #name));
    }
}

impl std::fmt::Display for Prototype {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Runtime(spelling) => f.write_str(spelling),
            Self::Interface(signature) => f.write_str(&rust::show(signature)),
        }
    }
}

/// Shows the trait as a user of the prelude names it.
impl std::fmt::Display for HookTrait {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Runtime(kind) => f.write_str(kind.name()),
            Self::Interface(path) if path.module == Module::runtime_interfaces() => path.name.fmt(f),
            Self::Interface(path) => f.write_str(&rust::show(path)),
        }
    }
}

impl std::fmt::Display for HookTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Handle(name) => f.write_str(name),
            Self::Shared(name) => write!(f, "hooks::{name}"),
        }
    }
}
