//! The types and attributes that dialects define.

use crate::{Blank, Expr, Host, Owned, ParamStep, Runtime, Static, Storage};

sparse_structs! {
    /// Everything that a `TypeDef` or `AttrDef` says.
    pub struct ParametricDef<H> {
        /// The name of its dialect.
        pub dialect: H::Text,
        /// The word after the dialect's name; empty if it has none.
        pub mnemonic: H::Text,
        /// The qualified C++ class, by which predicates of other dialects name it.
        pub cpp_name: H::Text,
        /// Its parameters.
        pub parameters: H::List<Parameter<H>>,
        /// The parameter that is the attribute's own type.
        pub own_type: Option<usize>,
        /// The parameters that are the shape and the element type of a type with `ShapedTypeInterface`.
        pub shaped_by: Option<(usize, usize)>,
        /// What follows the mnemonic.
        pub syntax: ParamSyntax<H>,
        /// What each instance as a whole must be.
        pub predicates: H::List<H::Constraint>,
        /// The qualified C++ names of its native traits.
        pub traits: H::List<H::Text>,
        /// The template arguments and the hook of each native trait of the dialect's own.
        pub trait_checks: H::List<(H::Text, H::InstanceCheck)>,
        /// The interfaces that it implements.
        pub interfaces: H::List<H::Interface>,
        /// The `VerifyParameters` hook.
        pub verifier: H::ParameterCheck,
        /// The `Alias` hook.
        pub alias: H::Alias,
        /// Whether the mnemonic is the alias of instances to which the hook gives none.
        pub has_mnemonic_alias: bool,
    }
}

hosted_structs! {
    /// A parameter of a type or attribute.
    pub struct Parameter<H> {
        /// Its name in the definition.
        pub name: H::Text,
        /// How Rust values and bare text map to it.
        pub storage: H::Ref<Storage<H>>,
        /// What it must be, or each of its elements, beyond what its storage demands.
        pub constraint: Option<H::Constraint>,
        /// What it is when it is not given.
        pub default: ParamDefault<H>,
    }
}

hosted_enums! {
    /// What follows the mnemonic of a type or attribute.
    pub enum ParamSyntax<H> {
        /// A declarative format, which is empty if the mnemonic is all.
        Format(steps: H::List<ParamStep<H>>),
        /// A hook. Without its code, instances are kept as text.
        Hook(code: H::ParametricSyntax),
    }

    /// What a [`Parameter`] is when it is not given.
    pub enum ParamDefault<H> {
        /// It must be given.
        Required,
        /// It is absent.
        Absent,
        /// Zero, false or empty.
        Zero,
        /// The value of an expression.
        Value(value: H::Ref<Expr<H>>),
    }
}

plain! {
    /// Whether a definition is of a type or of an attribute.
    #[derive(Default)]
    pub enum Sort {
        /// A `TypeDef`.
        #[default]
        Type,
        /// An `AttrDef`.
        Attr,
    }
}

impl Sort {
    /// "type" or "attribute".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Attr => "attribute",
        }
    }
}

impl<H: Host> ParametricDef<H> {
    /// The position of the parameter with this name.
    pub fn parameter_index(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| *parameter.name == *name)
    }

    /// Its C++ class, without namespaces.
    pub fn class(&self) -> &str {
        self.cpp_name.rsplit("::").next().unwrap_or_default()
    }
}

impl<H: Host> Parameter<H> {
    /// Whether it must be given.
    pub fn is_required(&self) -> bool {
        matches!(self.default, ParamDefault::Required)
    }
}

impl<R: Runtime> Blank for ParamSyntax<Static<R>> {
    const BLANK: Self = Self::Format(&[]);
}

impl Default for ParamSyntax<Owned> {
    fn default() -> Self {
        Self::Format(Vec::new())
    }
}
