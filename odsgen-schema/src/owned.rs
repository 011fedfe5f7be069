//! The references of the compiler's values, which are names and positions.

use crate::{
    Answer, Constraint, DialectDef, Expr, HookKind, InterfaceMethod, OpFormat, RuleDef, ScalarFunction, Sort,
};

/// All that one set of files defines.
#[derive(Debug, Default)]
pub struct Definitions {
    /// The dialect. Its name is empty if the files have none, as when they hold only rules.
    pub dialect: DialectDef,
    /// The rewrite rules, in source order.
    pub rules: Vec<RuleDef>,
    /// What the dialect and the rules refer to by position.
    pub tables: Tables,
}

/// The values that definitions share.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// By [`ConstraintId`].
    pub constraints: Vec<Constraint>,
    /// By [`SharedId`]. None has a free variable, and each comes after those that it uses.
    pub shared: Vec<Expr>,
    /// By [`FormatId`].
    pub formats: Vec<OpFormat>,
    /// By [`FunctionId`].
    pub functions: Vec<ScalarFunction>,
}

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub usize);
    )*};
}

positions! {
    /// A position in [`Tables::constraints`].
    ConstraintId;
    /// A position in [`Tables::formats`].
    FormatId;
    /// A position in [`Tables::functions`].
    FunctionId;
    /// A position among the hooks that the definitions ask for.
    HookId;
    /// A position among the Rust closures in the definitions.
    ClosureId;
}

/// A position in [`Tables::shared`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SharedId {
    /// The position.
    pub index: usize,
    /// Whether the expression there calls a hook.
    pub calls_hook: bool,
}

/// Code that only rustc can supply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Code {
    /// There is none.
    #[default]
    None,
    /// A hook that a definition asks for.
    Hook(HookId),
    /// A hook that no definition asks for, but that is called if the user writes it.
    Unasked(HookKind),
    /// Rust in a definition.
    Closure(ClosureId),
}

impl Code {
    /// The hook, if it is one that a definition asks for.
    pub fn hook(self) -> Option<HookId> {
        if let Self::Hook(id) = self { Some(id) } else { None }
    }
}

/// The hooks that an op asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OpHooks(pub Vec<(HookKind, HookId)>);

/// The hooks that a dialect asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DialectHooks(pub Vec<(HookKind, HookId)>);

/// A `TypeDef` or `AttrDef` of this dialect or of another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DefName {
    /// Whether it is a type or an attribute.
    pub sort: Sort,
    /// The name of its dialect.
    pub dialect: String,
    /// Its mnemonic, or nothing.
    pub mnemonic: String,
    /// Its C++ class, without namespaces.
    pub class: String,
    /// Where its descriptor is.
    pub home: Home,
}

impl DefName {
    /// `dialect.mnemonic`, by which a context knows it.
    pub fn qualified(&self) -> String {
        format!("{}.{}", self.dialect, self.mnemonic)
    }
}

/// Where the descriptor of a type or attribute is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// Among the same [`Definitions`].
    Here,
    /// With a dialect that the options link to.
    Linked,
    /// In the context, if its dialect happens to be registered.
    Unknown,
}

/// An interface of an op, type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceUse {
    /// Its qualified C++ class, without leading colons.
    pub cpp_name: String,
    /// Its position among the interfaces of the definition.
    pub position: usize,
    /// The methods that the definition answers, if the runtime has the interface and that takes no Rust.
    pub answers: Option<Vec<(InterfaceMethod, Answer)>>,
}
