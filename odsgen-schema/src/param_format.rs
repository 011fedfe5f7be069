//! The declarative syntax of types and attributes.

use crate::host;

hosted! {
    param_format_types:

    hosted_enums! {
        /// One step of a format. A leading `bool` says whether a space is printed first.
        pub enum ParamStep {
            /// A keyword or punctuation.
            Literal(space: bool, text: host::Text),
            /// A space.
            Space,
            /// A line break.
            Newline,
            /// A parameter or a custom directive.
            Field(space: bool, field: ParamField),
            /// `params`: values with commas between them.
            Params(space: bool, fields: host::List<ParamField>),
            /// `struct`: `name = value` pairs in any order.
            Struct(space: bool, fields: host::List<ParamField>),
            /// An optional group.
            Group(group: host::Ref<ParamGroup>),
        }

        /// What reads and writes parameters.
        pub enum ParamField {
            /// A parameter in its bare form.
            Bare(index: usize),
            /// A parameter in its full form.
            Qualified(index: usize),
            /// A custom directive.
            Custom(code: host::ParameterDirective, arguments: host::List<ParamArgument>),
        }

        /// An argument of a custom directive.
        pub enum ParamArgument {
            /// A parameter that the directive reads from the text.
            Bound(index: usize),
            /// A parameter that was read before.
            Ref(index: usize),
            /// A string of the format.
            Text(text: host::Text),
        }
    }

    sparse_structs! {
        /// An optional group.
        pub struct ParamGroup {
            /// The first branch, whose first step tells whether it is there.
            pub then: host::List<ParamStep>,
            /// The other branch.
            pub otherwise: host::List<ParamStep>,
            /// The parameters that decide which branch is printed.
            pub anchors: host::List<usize>,
            /// Whether it is `otherwise` that is printed when one of them is given.
            pub inverted: bool,
        }
    }

    hosted_impls! {
        impl ParamField {
            /// The parameters that it reads from the text. In `params` and `struct` that is just one.
            pub fn bound(&self) -> impl Iterator<Item = usize> {
                let (own, arguments) = match self {
                    Self::Bare(index) | Self::Qualified(index) => (Some(*index), &[][..]),
                    Self::Custom(_, arguments) => (None, &**arguments),
                };
                own.into_iter().chain(arguments.iter().filter_map(|argument| match *argument {
                    ParamArgument::Bound(index) => Some(index),
                    ParamArgument::Ref(_) | ParamArgument::Text(_) => None,
                }))
            }
        }

        impl ParamStep {
            /// Whether `test` holds for any field in it, in the order of the text.
            pub fn any_field(&self, test: &mut dyn FnMut(&ParamField) -> bool) -> bool {
                match self {
                    Self::Field(_, field) => test(field),
                    Self::Params(_, fields) | Self::Struct(_, fields) => fields.iter().any(test),
                    Self::Group(group) => group.then.iter().chain(&*group.otherwise).any(|step| step.any_field(test)),
                    Self::Literal(..) | Self::Space | Self::Newline => false,
                }
            }

            /// Whether it reads a parameter by that parameter's own syntax, rather than through a directive.
            pub fn shows(&self, parameter: usize) -> bool {
                self.any_field(&mut |field| matches!(*field, ParamField::Bare(it) | ParamField::Qualified(it) if it == parameter))
            }
        }
    }
}
