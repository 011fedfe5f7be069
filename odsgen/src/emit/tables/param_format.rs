//! The assembly format of a type or attribute, as data for the runtime.

use super::{Emitter, Quoted, commas};
use crate::model::{ParamArgument, ParamField, ParamStep};

impl Emitter<'_> {
    pub(super) fn param_step(&self, step: &ParamStep) -> String {
        let steps = |steps: &[ParamStep]| commas(steps.iter().map(|step| self.param_step(step)));
        let variant = match step {
            ParamStep::Literal { text, space } => format!("Literal({space}, {})", Quoted(text)),
            ParamStep::Space | ParamStep::Newline => format!("{step:?}"),
            ParamStep::Field { field, space } => format!("Field({space}, {})", self.param_field(field)),
            ParamStep::Fields { fields, keyed, space } => {
                let fields = commas(fields.iter().map(|field| self.param_field(field)));
                format!("{}({space}, &[{fields}])", if *keyed { "Struct" } else { "Params" })
            }
            ParamStep::Group { then, otherwise, anchors, inverted } => format!(
                "Group {{ then: &[{}], otherwise: &[{}], anchors: &{anchors:?}, inverted: {inverted} }}",
                steps(then),
                steps(otherwise)
            ),
        };
        format!("rt::ParamStep::{variant}")
    }

    fn param_field(&self, field: &ParamField) -> String {
        let ParamField::Custom(hook, arguments) = field else { return format!("rt::ParamField::{field:?}") };
        let argument = |argument: &ParamArgument| format!("rt::ParamArgument::{argument:?}");
        format!(
            "rt::ParamField::Custom({}, &[{}])",
            self.hook_text(*hook),
            commas(arguments.iter().map(argument))
        )
    }
}
