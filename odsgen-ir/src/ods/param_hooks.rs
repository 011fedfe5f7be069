//! Whether the format of a type or attribute has the hooks that it needs.

use super::{ParamField, ParamGroup, ParamStep, ParamSyntax, ParametricDef, Storage};

/// Whether every hook that the steps need is implemented.
pub(super) fn is_usable(def: &ParametricDef, steps: &[ParamStep]) -> bool {
    has_hooks(def, steps, true)
}

/// With `looks_inside`, also those of a stripped parameter whose text no angle brackets would bound.
fn has_hooks(def: &ParametricDef, steps: &[ParamStep], looks_inside: bool) -> bool {
    fn has_syntax(storage: &Storage, looks_inside: bool) -> bool {
        match storage {
            Storage::Hooked(_, hook) => hook.is_some(),
            Storage::List(element) => has_syntax(element, looks_inside),
            Storage::DialectAttr(inner) | Storage::DialectType(inner) if looks_inside => {
                inner.find(|_| None).is_none_or(|inner| match inner.syntax {
                    ParamSyntax::Format([ParamStep::Literal(_, "<"), ..]) | ParamSyntax::Hook(_) => true,
                    ParamSyntax::Format(steps) => has_hooks(inner, steps, false),
                })
            }
            #[rustfmt::skip]
            Storage::Any | Storage::Untyped | Storage::Typed(_) | Storage::Unit | Storage::Bool
            | Storage::Int(..) | Storage::Index | Storage::WideInt | Storage::F32 | Storage::F64
            | Storage::Str | Storage::SymbolName | Storage::SymbolRef | Storage::AffineMap
            | Storage::BareAffineMap | Storage::IntegerSet | Storage::Type | Storage::DialectType(_)
            | Storage::QualifiedType(_) | Storage::DialectAttr(_) | Storage::Enum(..)
            | Storage::EnumAttr(..) | Storage::Either(..) | Storage::Tagged(..) | Storage::Dense(_)
            | Storage::Tensor(..) | Storage::Array(_) | Storage::Bracketed(_) | Storage::Flag
            | Storage::Optional(_) | Storage::Foreign(_) => true,
        }
    }
    let storage = |index: usize| def.parameters[index].storage;
    let is_complete = |field: &ParamField| match *field {
        ParamField::Custom(hook, _) => hook.is_some(),
        ParamField::Bare(index) => has_syntax(storage(index), looks_inside),
        ParamField::Qualified(index) => has_syntax(storage(index), false),
    };
    steps.iter().all(|step| match step {
        ParamStep::Field(_, field) => is_complete(field),
        ParamStep::Params(_, fields) | ParamStep::Struct(_, fields) => fields.iter().all(is_complete),
        ParamStep::Group(ParamGroup { then, otherwise, .. }) => {
            has_hooks(def, then, looks_inside) && has_hooks(def, otherwise, looks_inside)
        }
        ParamStep::Literal(..) | ParamStep::Space | ParamStep::Newline => true,
    })
}
