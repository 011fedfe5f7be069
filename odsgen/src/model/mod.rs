//! The checked model of a dialect: plain data that back ends read.
//!
//! Rust is kept as syn's types, which belong to one thread, so a model stays on the thread that read it.

mod checks;
mod comprehension;
mod definitions;
mod enums;
mod expr;
mod extras;
mod hook;
mod interface;
mod link;
mod op;
mod parametric;
mod pass;
mod pattern;
mod rust_types;
mod schema;

pub use comprehension::*;
pub use enums::*;
pub use expr::*;
pub use extras::*;
pub use hook::*;
pub use interface::*;
pub use link::*;
pub use op::*;
pub use parametric::*;
pub use pass::*;
pub use pattern::*;
pub use rust_types::*;
pub use schema::*;

use crate::source::Span;

/// One dialect, as far as a set of files defines it.
#[derive(Debug, Default)]
pub struct Model {
    /// The dialect itself.
    pub dialect: Dialect,
    /// Its ops, in source order.
    pub ops: Vec<Op>,
    /// Its types, in source order.
    pub types: Vec<Parametric>,
    /// Its attributes, in source order.
    pub attrs: Vec<Parametric>,
    /// Its enums, then those that it uses of dialects that have no Rust path.
    pub enums: Vec<Enum>,
    /// The interfaces whose traits are generated with it, each after its bases.
    pub interfaces: Vec<Interface>,
    /// Its declarative rewrite rules, in source order.
    pub rules: Vec<Rule>,
    /// The passes that the input files declare, in source order.
    pub passes: Vec<Pass>,
    /// The distinct constraints of its definitions, indexed by [`ConstraintId`].
    pub constraints: Vec<Constraint>,
    /// The larger predicates within the constraints, each after those that it uses.
    pub shared_exprs: Vec<SharedExpr>,
    /// The scalar functions that the comprehensions of its ops call.
    pub functions: Vec<ScalarFunction>,
    /// The Rust closures in its definitions, indexed by [`ClosureId`].
    pub closures: Vec<Closure>,
    /// What the user has to write by hand, indexed by [`HookId`].
    pub hooks: Vec<Hook>,
    /// Where the Rust types that it names are.
    pub paths: Paths,
    /// What has no Rust counterpart.
    pub omitted: Vec<Omitted>,
    /// What is probably a mistake, but leaves the output sound.
    pub warnings: Vec<crate::diagnostic::Diagnostic>,
    /// The Rust names of enums, each with a second one by which other dialects know it.
    pub enum_aliases: Vec<(String, String)>,
    /// The interfaces in the namespaces of linked dialects. Those generate only the ones that they include.
    pub linked_interfaces: Vec<InterfacePath>,
    /// The types, attributes, enums and ops that it names, and that a linked dialect may lack.
    pub linked_items: Vec<LinkedItem>,
    /// The interfaces that its predicates ask for, and that C++ may attach to what does not declare them.
    pub open_interfaces: std::collections::BTreeSet<String>,
    /// The shared hooks that another module has the impls of.
    pub borrowed_hooks: Vec<(HookTarget, Module)>,
    /// The name that the user's crate gives to `odsgen-ir`, if it renames it.
    pub runtime_name: Option<syn::Ident>,
    /// The Rust names that its definitions take, which those that the generator makes up must avoid.
    pub(crate) item_names: rustc_hash::FxHashMap<String, Span>,
}

/// A `Dialect` record.
#[derive(Debug, Default)]
pub struct Dialect {
    /// The prefix of its ops.
    pub name: String,
    /// Its C++ namespace, without leading colons.
    pub cpp_namespace: String,
    /// Whether its C++ may read types that no record gives a mnemonic to.
    pub has_cpp_types: bool,
    /// The same for attributes.
    pub has_cpp_attrs: bool,
    /// Whether all its ops may be inlined anywhere.
    pub is_inlinable: bool,
    /// What it says of itself.
    pub doc: Doc,
    /// The Rust modules of the other dialects that its files include, which are registered with it.
    pub dependencies: Vec<Module>,
    /// The Rust items of its `extraClassDeclaration`, all of which are free.
    pub items: RustItems,
    /// How it encodes its types and attributes in bytecode.
    pub encodings: Vec<odsgen_schema::Encoding>,
    /// Its hooks.
    pub hooks: DialectHooks,
}

/// The prose of a definition.
#[derive(Debug, Default, Clone)]
pub struct Doc {
    /// One line.
    pub summary: String,
    /// Markdown, with the indentation of the `.td` file removed.
    pub description: String,
    /// Where it is defined, as `File.td:line`, with no folder.
    pub origin: String,
}

/// A piece of a definition that the generated Rust leaves out.
#[derive(Debug)]
pub struct Omitted {
    /// What it is, such as "the C++ body of a builder of `arith.addi`".
    pub what: String,
    /// Where it is written.
    pub span: Span,
}
