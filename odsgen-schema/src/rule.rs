//! Declarative rewrite rules.

use crate::{Expr, Part, host};

/// Names what a step gave: 0 is the root, and the steps of a rule count on from 1.
pub type Place = usize;

hosted! {
    rule_types:

    sparse_structs! {
        /// A `Pat` or `Pattern` of a definition.
        pub struct RuleDef {
            /// Its name in the definition, or where it is written.
            pub name: host::Text,
            /// The name of the op that it replaces.
            pub root: host::Text,
            /// The number of ops that it matches, and its `addBenefit`.
            pub benefit: i32,
            /// Whether registering the dialect makes it part of canonicalisation.
            pub is_canonical: bool,
            /// The steps that decide whether it applies.
            pub matching: host::List<RuleStep>,
            /// The steps that change the IR.
            pub rewriting: host::List<RuleStep>,
        }
    }

    hosted_enums! {
        /// One step of a rule. It gives one thing, or fails.
        pub enum RuleStep {
            /// A part of an op: a value, an attribute, nothing, or a list if it is variadic.
            Part(op: Place, part: Part),
            /// All results of an op.
            Results(op: Place),
            /// The op that defines a value, if it has this name or the name is empty.
            Definition(value: Place, name: host::Text),
            /// The attribute of a constant value.
            Constant(value: Place),
            /// Requires a list of this length.
            Sized(list: Place, length: usize),
            /// An element of a list.
            Element(list: Place, index: usize),
            /// Swaps the two if the steps after this fail.
            Either(first: Place, second: Place),
            /// Requires two things to be equal.
            Equal(first: Place, second: Place),
            /// Requires a constraint to hold.
            Meets(subject: Place, constraint: host::Constraint),
            /// Requires a truth.
            IsTrue(truth: Place),
            /// A list.
            List(items: host::List<Place>),
            /// An expression, given its subject and its variables.
            Evaluate(expr: host::Ref<Expr>, subject: Place, variables: host::List<Place>),
            /// Native code, given its arguments.
            Call(code: host::NativeCall, arguments: host::List<Place>),
            /// Sets the location of new ops to a fusion, with this name or metadata unless it is empty.
            Locate(text: host::Text, parts: host::List<Place>),
            /// Makes the op with this name. Result groups are given as their types.
            Create(name: host::Text, parts: host::List<(Part, Place)>),
            /// Replaces the root.
            Replace(values: host::List<Place>),
        }
    }
}
