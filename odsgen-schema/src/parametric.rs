//! The types and attributes that dialects define.

use crate::{Expr, ParamStep, Storage, host};

hosted! {
    parametric_types:

    sparse_structs! {
        /// Everything that a `TypeDef` or `AttrDef` says.
        pub struct ParametricDef {
            /// The name of its dialect.
            pub dialect: host::Text,
            /// The word after the dialect's name; empty if it has none.
            pub mnemonic: host::Text,
            /// The qualified C++ class, by which predicates of other dialects name it.
            pub cpp_name: host::Text,
            /// Its parameters.
            pub parameters: host::List<Parameter>,
            /// The parameter that is the attribute's own type.
            pub own_type: Option<usize>,
            /// The parameters that are the shape and the element type of a type with `ShapedTypeInterface`.
            pub shaped_by: Option<(usize, usize)>,
            /// What follows the mnemonic.
            pub syntax: ParamSyntax,
            /// What each instance as a whole must be.
            pub predicates: host::List<host::Constraint>,
            /// The qualified C++ names of its native traits.
            pub traits: host::List<host::Text>,
            /// The template arguments and the hook of each native trait of the dialect's own.
            pub trait_checks: host::List<(host::Text, host::InstanceCheck)>,
            /// The interfaces that it implements.
            pub interfaces: host::List<host::Interface>,
            /// The `VerifyParameters` hook.
            pub verifier: host::ParameterCheck,
            /// The `Alias` hook.
            pub alias: host::Alias,
            /// Whether the mnemonic is the alias of instances to which the hook gives none.
            pub has_mnemonic_alias: bool,
        }
    }

    hosted_structs! {
        /// A parameter of a type or attribute.
        pub struct Parameter {
            /// Its name in the definition.
            pub name: host::Text,
            /// How Rust values and bare text map to it.
            pub storage: host::Ref<Storage>,
            /// What it must be, or each of its elements, beyond what its storage demands.
            pub constraint: Option<host::Constraint>,
            /// What it is when it is not given.
            pub default: ParamDefault,
        }
    }

    hosted_enums! {
        /// What follows the mnemonic of a type or attribute.
        pub enum ParamSyntax {
            /// A declarative format, which is empty if the mnemonic is all.
            Format(steps: host::List<ParamStep>),
            /// A hook. Without its code, instances are kept as text.
            Hook(code: host::ParametricSyntax),
        }

        /// What a [`Parameter`] is when it is not given.
        pub enum ParamDefault {
            /// It must be given.
            Required,
            /// It is absent.
            Absent,
            /// Zero, false or empty.
            Zero,
            /// The value of an expression.
            Value(value: host::Ref<Expr>),
        }
    }

    hosted_impls! {
        impl ParametricDef {
            /// The position of the parameter with this name.
            pub fn parameter_index(&self, name: &str) -> Option<usize> {
                self.parameters.iter().position(|parameter| *parameter.name == *name)
            }

            /// Its C++ class, without namespaces.
            pub fn class(&self) -> &str {
                self.cpp_name.rsplit("::").next().unwrap_or_default()
            }
        }

        impl Parameter {
            /// Whether it must be given.
            pub fn is_required(&self) -> bool {
                matches!(self.default, ParamDefault::Required)
            }
        }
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

impl Default for ParamSyntax {
    fn default() -> Self {
        Self::Format(Vec::new())
    }
}
