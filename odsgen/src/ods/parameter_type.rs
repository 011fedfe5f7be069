//! The types of parameters that C++ does not have: `[T]`, and those that a `ParameterType` record declares.

use super::Reader;
use super::property::hooked;
use super::storage_cpp::{Layer, MAX_LAYERS, cpp_shape, segments};
use crate::diagnostic::{Diagnostic, Missed};
use crate::model::Storage;
use crate::tablegen::Record;

/// The `ParameterType` records.
#[derive(Default)]
pub(super) struct ParameterTypes<'r> {
    /// Each with whether a parameter has had that type.
    declared: Vec<(Record<'r>, bool)>,
    /// How many types are being taken apart, one inside another.
    depth: usize,
}

pub(super) fn index_parameter_types(reader: &mut Reader) {
    reader.parameter_types.declared =
        reader.records.derived_from("ParameterType").map(|it| (it, false)).collect();
}

/// Refuses those that nothing has used, if they are written for this dialect.
pub(super) fn check_parameter_types(reader: &mut Reader) {
    for &(record, is_used) in &reader.parameter_types.declared {
        if !is_used && !record.bit("optional") && reader.sources.is_input(record.span()) {
            let message = format!("no parameter has the type `{}`", record.str("cppType"));
            let error =
                Diagnostic::error(record.text("cppType").map_or(record.span(), |it| it.span()), message);
            reader
                .report
                .error(error.missed(Missed::Unnamed).note("with `let optional = 1;` that is no error"));
        }
    }
}

/// The storage of a type, if it is one of these.
pub(super) fn declared_storage(reader: &mut Reader, cpp: &str) -> Option<Storage> {
    if let Some(element) = cpp.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let element = Box::new(nested_storage(reader, element)?);
        return Some(if element.is_scalar() { Storage::Dense(element) } else { Storage::Bracketed(element) });
    }
    // Definitions leave out as much of a namespace as C++ lets them.
    let is_named = |it: Record| {
        let mut pairs = segments(it.str("cppType")).rev().zip(segments(cpp).rev()).peekable();
        pairs.peek().is_some() && pairs.all(|(a, b)| a == b)
    };
    let mut latest = None;
    for (record, is_used) in reader.parameter_types.declared.iter_mut().filter(|it| is_named(it.0)) {
        (latest, *is_used) = (Some(*record), true);
    }
    let record = latest?;
    let Some(stored) =
        nested_storage(reader, record.str("storedAs")).filter(|it| !matches!(it, Storage::Foreign(None)))
    else {
        let message = format!("a parameter cannot be stored as `{}`", record.str("storedAs"));
        let help =
            "name a number, a string, an enum, a type, an attribute, or a list of those such as `[int64_t]`";
        reader.report.error(Diagnostic::error(record.span(), message).help(help));
        return Some(Storage::Any);
    };
    if !record.bit("hasCustomSyntax") {
        return Some(stored);
    }
    let class = segments(cpp).next_back().unwrap_or_default();
    Some(hooked(
        reader,
        stored,
        class,
        format!("the syntax of parameters of the type `{class}`"),
        record.span(),
    ))
}

/// `None` if the types nest too deep, as they do when one is stored as itself.
fn nested_storage(reader: &mut Reader, cpp: &str) -> Option<Storage> {
    if reader.parameter_types.depth == MAX_LAYERS {
        return None;
    }
    reader.parameter_types.depth += 1;
    let shape = cpp_shape(reader, cpp);
    reader.parameter_types.depth -= 1;
    Some(shape.layers.iter().rev().fold(shape.element, |inner, layer| match layer {
        Layer::Array => Storage::List(Box::new(inner)),
        Layer::Optional => Storage::Optional(Box::new(inner)),
    }))
}
