//! The model of the assembly format of a type or attribute.

use super::HookId;

/// One step of a format. `space` says whether a space is printed before it.
#[derive(Debug)]
pub enum ParamStep {
    /// A keyword or punctuation.
    Literal {
        /// The token.
        text: String,
        /// Whether a space comes first.
        space: bool,
    },
    /// A space.
    Space,
    /// A line break.
    Newline,
    /// A parameter or a custom directive.
    Field {
        /// Which.
        field: ParamField,
        /// Whether a space comes first.
        space: bool,
    },
    /// `params`, or `struct` if `keyed`.
    Fields {
        /// Its members, each of which binds one parameter.
        fields: Vec<ParamField>,
        /// Whether each is written after its name and `=`.
        keyed: bool,
        /// Whether a space comes first.
        space: bool,
    },
    /// An optional group.
    Group {
        /// The first branch, whose first step tells whether it is there.
        then: Vec<ParamStep>,
        /// The other branch.
        otherwise: Vec<ParamStep>,
        /// The parameters that decide what is printed.
        anchors: Vec<usize>,
        /// Whether `otherwise` is the branch that is printed when one of them is given.
        inverted: bool,
    },
}

/// What reads and writes parameters.
#[derive(Debug)]
pub enum ParamField {
    /// A parameter in its bare form.
    Bare(usize),
    /// A parameter in its full form.
    Qualified(usize),
    /// A `ParameterDirective` hook and its arguments.
    Custom(HookId, Vec<ParamArgument>),
}

/// An argument of a custom directive.
#[derive(Debug)]
pub enum ParamArgument {
    /// A parameter that the directive reads from the text.
    Bound(usize),
    /// A parameter that was read before.
    Ref(usize),
    /// A string of the format.
    Text(String),
}

impl ParamField {
    /// The parameters that it reads from the text.
    pub fn bound(&self) -> Vec<usize> {
        match self {
            Self::Bare(index) | Self::Qualified(index) => vec![*index],
            Self::Custom(_, arguments) => arguments
                .iter()
                .filter_map(|argument| match argument {
                    ParamArgument::Bound(index) => Some(*index),
                    _ => None,
                })
                .collect(),
        }
    }
}

impl ParamStep {
    /// Appends the hooks of the custom directives in it.
    pub(super) fn directives(&self, hooks: &mut Vec<HookId>) {
        let hook =
            |field: &ParamField| if let ParamField::Custom(hook, _) = field { Some(*hook) } else { None };
        match self {
            Self::Field { field, .. } => hooks.extend(hook(field)),
            Self::Fields { fields, .. } => hooks.extend(fields.iter().filter_map(hook)),
            Self::Group { then, otherwise, .. } => {
                then.iter().chain(otherwise).for_each(|step| step.directives(hooks))
            }
            Self::Literal { .. } | Self::Space | Self::Newline => {}
        }
    }

    /// Whether it reads a parameter by that parameter's own syntax, rather than through a directive.
    pub fn shows(&self, parameter: usize) -> bool {
        let shows = |field: &ParamField| matches!(field, ParamField::Bare(it) | ParamField::Qualified(it) if *it == parameter);
        match self {
            Self::Field { field, .. } => shows(field),
            Self::Fields { fields, .. } => fields.iter().any(shows),
            Self::Group { then, otherwise, .. } => {
                then.iter().chain(otherwise).any(|step| step.shows(parameter))
            }
            Self::Literal { .. } | Self::Space | Self::Newline => false,
        }
    }
}
