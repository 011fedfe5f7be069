//! The model of interfaces, and of how ops, types and attributes implement them.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;
use syn::{Block, Ident, ImplItem, Path, Type};

use super::{Doc, InterfaceUse};
use crate::rust;

rust::opaque_debug!(Interface, Method);

/// An interface whose trait is generated with the dialect.
pub struct Interface {
    /// Its trait and handle.
    pub path: InterfacePath,
    /// Its qualified C++ class, without leading colons.
    pub cpp_name: String,
    /// What it says of itself.
    pub doc: Doc,
    /// What can implement it.
    pub subject: Subject,
    /// The interfaces that it inherits from, as far as they have traits.
    pub bases: Vec<InterfacePath>,
    /// Its own methods.
    pub methods: Vec<Method>,
    /// The Rust that checks each op which implements it.
    pub verify: Option<Block>,
    /// Whether that check runs after nested ops have verified.
    pub verifies_regions: bool,
    /// Rust items for its handle.
    pub handle_items: super::RustItems,
    /// Rust methods for everything that implements it, which cannot be overridden. They have no visibility.
    pub shared_methods: Vec<ImplItem>,
}

/// What implements an interface. Each variant is named as its type in `odsgen_ir`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// Ops.
    Op,
    /// Types.
    Type,
    /// Attributes.
    Attr,
}

/// The path of a Rust module. The default is the generated one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Module {
    is_absolute: bool,
    segments: Vec<Ident>,
}

impl Module {
    /// The module at a path, unless that is not one of plain names.
    pub(crate) fn parse(spelling: &str) -> Option<Self> {
        let path = Path::parse_mod_style.parse_str(spelling).ok()?;
        let segments = path.segments.into_iter().map(|segment| segment.ident).collect();
        Some(Self { is_absolute: path.leading_colon.is_some(), segments })
    }

    /// Where the interfaces that the runtime has are.
    pub(crate) fn runtime_interfaces() -> Self {
        Self { is_absolute: false, segments: vec![rust::ident("ir"), rust::ident("interfaces")] }
    }

    /// The path of an item in it.
    pub fn item(&self, name: &Ident) -> Path {
        let segments = self.segments.iter().chain([name]).cloned().map(syn::PathSegment::from).collect();
        Path { leading_colon: self.is_absolute.then(Default::default), segments }
    }
}

/// Where the Rust items of an interface are. Its tokens are the path of the trait.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct InterfacePath {
    /// The module of the trait and the handle.
    pub module: Module,
    /// The name of the trait.
    pub name: Ident,
}

impl InterfacePath {
    /// The interface whose trait is at a path, unless that is not one of plain names.
    pub(crate) fn parse(spelling: &str) -> Option<Self> {
        let mut module = Module::parse(spelling)?;
        Some(Self { name: module.segments.pop()?, module })
    }

    /// The name of the handle.
    pub fn handle_name(&self) -> Ident {
        format_ident!("Dyn{}", self.name)
    }

    /// The path of the handle.
    pub fn handle(&self) -> Path {
        self.module.item(&self.handle_name())
    }
}

impl ToTokens for InterfacePath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.module.item(&self.name).to_tokens(tokens);
    }
}

/// A method of an interface, or of an impl of one.
#[derive(Clone)]
pub struct Method {
    /// Its name in Rust.
    pub name: Ident,
    /// What it says of itself, in Markdown.
    pub description: String,
    /// Whether it takes no `self`.
    pub is_static: bool,
    /// The name and Rust type of each parameter, with that which gives the context.
    pub parameters: Vec<(Ident, Type)>,
    /// Its Rust type. A borrow of the context has the lifetime `'c`, unless that can be elided.
    pub returns: Type,
    /// Its Rust statements.
    pub body: Option<Block>,
}

impl Method {
    /// Its declaration, up to the body.
    pub fn signature(&self) -> TokenStream {
        let Self { name, parameters, returns, .. } = self;
        let mut types = parameters.iter().map(|(_, ty)| ty).chain([returns]);
        let lifetime = types.any(|ty| rust::mentions_lifetime(ty, "c")).then(|| quote!(<'c>));
        let receiver = (!self.is_static).then(|| quote!(self));
        let parameters = receiver.into_iter().chain(parameters.iter().map(|(name, ty)| quote!(#name: #ty)));
        let returns = (!rust::is_unit(returns)).then(|| quote!(-> #returns));
        quote!(fn #name #lifetime(#(#parameters),*) #returns)
    }

    /// The same in the names of `odsgen_ir::prelude`.
    pub fn unqualified_signature(&self) -> syn::Signature {
        rust::unqualified(syn::parse2(self.signature()).expect("names and types make a signature"))
    }
}

/// One interface of an op, type or attribute.
#[derive(Debug)]
pub struct Implemented {
    /// What a runtime can know of it with no Rust.
    pub data: InterfaceUse,
    /// Who implements its trait.
    pub by: Implementation,
    /// Whether Rust that checks the op goes with it.
    pub has_check: bool,
}

/// Who implements the trait of an interface.
#[derive(Debug)]
pub enum Implementation {
    /// Nobody: it has no trait, or the descriptor answers for it.
    Named,
    /// The generator, since the definition answers it in full.
    Generated {
        /// The interface.
        interface: InterfacePath,
        /// The methods of the impl.
        methods: Vec<Method>,
        /// The bases that are hooks, without which the impl does not hold.
        awaits: Vec<InterfacePath>,
    },
    /// The user.
    Hook(InterfacePath, super::HookId),
}
