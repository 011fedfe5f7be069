//! The model of interfaces, and of how ops, types and attributes implement them.

use super::{Doc, Part};

/// An interface whose trait is generated with the dialect.
#[derive(Debug)]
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
    pub verify: Option<String>,
    /// Whether that check runs after nested ops have verified.
    pub verifies_regions: bool,
    /// Rust items for its handle.
    pub handle_items: super::RustItems,
    /// Rust methods for everything that implements it, which cannot be overridden.
    pub shared_methods: Vec<String>,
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

/// Where the Rust items of an interface are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InterfacePath {
    /// The module with its trailing `::`; empty for the generated one.
    pub module: String,
    /// The name of the trait.
    pub name: String,
}

impl InterfacePath {
    /// The path of the handle.
    pub fn handle(&self) -> String {
        format!("{}Dyn{}", self.module, self.name)
    }
}

/// Shows the path of the trait.
impl std::fmt::Display for InterfacePath {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", self.module, self.name)
    }
}

/// A method of an interface, or of an impl of one.
#[derive(Debug, Clone)]
pub struct Method {
    /// Its name in Rust.
    pub name: String,
    /// What it says of itself, in Markdown.
    pub description: String,
    /// Whether it takes no `self`.
    pub is_static: bool,
    /// The name and Rust type of each parameter, with that which gives the context.
    pub parameters: Vec<(String, String)>,
    /// Its Rust type; empty for none. A borrow of the context has the lifetime `'c`, unless that can be elided.
    pub returns: String,
    /// Its Rust statements.
    pub body: Option<String>,
}

impl Method {
    /// Its declaration, up to the body.
    pub fn signature(&self) -> String {
        let mut types = self.parameters.iter().map(|(_, ty)| ty).chain([&self.returns]);
        let lifetime = if types.any(|ty| ty.contains("'c")) { "<'c>" } else { "" };
        let parameters = self.parameters.iter().map(|(name, ty)| format!("{name}: {ty}"));
        let parameters: Vec<_> =
            (!self.is_static).then(|| "self".to_owned()).into_iter().chain(parameters).collect();
        let arrow = if self.returns.is_empty() { "" } else { " -> " };
        format!("fn {}{lifetime}({}){arrow}{}", self.name, parameters.join(", "), self.returns)
    }
}

/// One interface of an op, type or attribute.
#[derive(Debug)]
pub enum Implementation {
    /// One that has no trait, by its qualified C++ class.
    Named(String),
    /// Memory effects that the definition lists; none for a pure op.
    Effects(Vec<Effect>),
    /// One that the definition answers in full.
    Generated {
        /// The interface.
        interface: InterfacePath,
        /// The methods of the impl.
        methods: Vec<Method>,
        /// The bases that are hooks, without which the impl does not hold.
        awaits: Vec<InterfacePath>,
    },
    /// One that the user implements.
    Hook(InterfacePath, super::HookId),
}

/// An effect on memory that a definition lists.
#[derive(Debug)]
pub struct Effect {
    /// Its variant of `odsgen_ir::interfaces::EffectKind`.
    pub kind: &'static str,
    /// What it acts on, if that is known.
    pub on: Option<Part>,
    /// The C++ class of its resource, without namespaces; `None` for the default one.
    pub resource: Option<String>,
    /// Its place in the order of the op's effects.
    pub stage: i64,
    /// Whether it touches all of what it acts on.
    pub is_full: bool,
}
