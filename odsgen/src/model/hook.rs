//! What a dialect leaves to hand-written Rust.

use crate::source::Span;

/// A position in [`Model::hooks`](super::Model::hooks).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HookId(pub usize);

/// One `impl` that the user writes.
#[derive(Debug)]
pub struct Hook {
    /// The trait to implement.
    pub interface: HookTrait,
    /// The type to implement it for.
    pub target: HookTarget,
    /// The signatures of the methods that have no default, in the names of `odsgen_ir::prelude`.
    pub methods: Vec<String>,
    /// Why it is needed, such as "`hasVerifier` of `func.return`".
    pub reason: String,
    /// Where it is first asked for.
    pub span: Span,
}

/// The trait of a [`Hook`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum HookTrait {
    /// A trait of `odsgen_ir::prelude`, whose probe is `odsgen_ir::ods::<name>Hook`.
    Runtime(&'static str),
    /// The trait of an interface, by its Rust path.
    Interface(String),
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

impl std::fmt::Display for HookTrait {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Runtime(name) => name,
            Self::Interface(path) => path,
        })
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
