//! Finds how a `Property` is kept and written.

use super::Reader;
use super::fields::{Share, own_text};
use super::storage::{attr_storage, enum_field_storage};
use super::storage_cpp::Layer;
use super::storage_cpp::cpp_shape;
use crate::model::{Code, HookKind, HookTarget, Op, Part, Sign, SlotEncoding, Storage};
use crate::tablegen::Record;

const SYNTAX: [&str; 3] = ["parser", "optionalParser", "printer"];
const CONVERSIONS: [&str; 2] = ["convertFromAttribute", "convertToAttribute"];
const BYTECODE: [&str; 2] = ["readFromMlirBytecode", "writeToMlirBytecode"];

/// Deeper wrappers and containers can only be a record that names itself.
const MAX_DEPTH: usize = 16;

/// A property that stands bare in an op's format, so that its syntax is needed.
#[derive(Clone, Copy)]
struct Shown<'a> {
    op: &'a str,
    name: &'a str,
}

pub(super) fn property_storage<'r>(reader: &mut Reader<'r>, property: Record<'r>) -> Storage {
    nested_storage(reader, property, None, 0)
}

pub(super) fn encoding<'r>(reader: &Reader<'r>, property: Record<'r>, storage: &Storage) -> SlotEncoding {
    match nested_encoding(reader, property, 0) {
        SlotEncoding::Usual if !has_known_values(storage) => SlotEncoding::Cpp,
        encoding => encoding,
    }
}

/// Not so if a property stays an attribute, since only C++ can tell the number or string that it stands for.
fn has_known_values(storage: &Storage) -> bool {
    match storage {
        Storage::Optional(kept)
        | Storage::Bracketed(kept)
        | Storage::Dense(kept)
        | Storage::Tagged(_, kept)
        | Storage::Either(kept, _) => has_known_values(kept),
        Storage::Any | Storage::Foreign(_) => false,
        _ => true,
    }
}

fn nested_encoding<'r>(reader: &Reader<'r>, outer: Record<'r>, depth: usize) -> SlotEncoding {
    const AS_ATTR: &str = "$_writer.writeAttribute(convertToAttribute(";
    const ENCODED: [&str; 5] = ["IntProp", "_cls_StringProp", "_cls_UnitProp", "EnumProp", "IntArrayProp"];
    let writing = outer.str("writeToMlirBytecode").trim_start().strip_prefix(AS_ATTR);
    if writing.is_some_and(|rest| !rest.contains("$_writer")) {
        return SlotEncoding::Attr;
    }
    let has_code =
        |it| BYTECODE.iter().any(|field| own_text(reader.sources, it, field, Share::Piece).is_some());
    let property = wrappers(outer).last().unwrap_or(outer);
    let is_usual = match element_property(reader, property).filter(|_| depth < MAX_DEPTH) {
        Some(element) => nested_encoding(reader, element, depth + 1) == SlotEncoding::Usual,
        None => ENCODED.iter().any(|class| property.is_a(class)),
    };
    if is_usual && !wrappers(outer).any(has_code) { SlotEncoding::Usual } else { SlotEncoding::Cpp }
}

/// A property, and each one that it only confines or gives a default.
fn wrappers(outer: Record<'_>) -> impl Iterator<Item = Record<'_>> + Clone {
    std::iter::successors(Some(outer), |it| it.record("baseProperty")).take(MAX_DEPTH)
}

/// Gives a hook to each property that the op's format shows and that only C++ can read.
pub(super) fn hook_properties<'r>(reader: &mut Reader<'r>, record: Record<'r>, op: &mut Op) {
    let (Some(arguments), Some(_)) = (record.dag("arguments"), &op.format) else { return };
    for argument in arguments.args() {
        let found = argument.value.as_record().map(|it| it.record("constraint").unwrap_or(it));
        let Some((property, name)) = found.filter(|it| it.is_a("Property")).zip(argument.name) else {
            continue;
        };
        let (Some(Part::Attr(slot)), Some(format)) = (op.part(name.as_str()), &mut op.format) else {
            continue;
        };
        if format.steps.iter().any(|step| step.shows(slot)) {
            let shown = Shown { op: &op.rust_name, name: name.as_str() };
            op.attributes[slot].storage = nested_storage(reader, property, Some(shown), 0);
            format.has_hooks |= op.attributes[slot].storage.hook().is_some();
        }
    }
}

fn nested_storage<'r>(
    reader: &mut Reader<'r>,
    outer: Record<'r>,
    shown: Option<Shown>,
    depth: usize,
) -> Storage {
    let chain = wrappers(outer);
    let property = chain.clone().last().unwrap_or(outer);
    let setter = |fields: &[&'static str]| {
        let mut settings = chain.clone().flat_map(|it| fields.iter().map(move |&field| (it, field)));
        settings.find(|&(it, field)| own_text(reader.sources, it, field, Share::Start).is_some())
    };
    let (syntax, conversion) = (setter(&SYNTAX), setter(&CONVERSIONS));
    let known = match conversion {
        Some(_) => None,
        None => known_storage(reader, property, shown.filter(|_| syntax.is_none()), depth),
    };
    if known.is_none() && shown.is_none() {
        let (span, cpp) = (outer.span(), property.str("storageType"));
        let span = conversion.map_or(span, |(it, field)| it.field_span(field));
        reader.report.omit(
            span,
            format!("the C++ conversions of a property of type `{cpp}`, which stays an attribute"),
        );
    }
    let Some(shown) = shown.filter(|_| known.as_ref().is_none_or(|it| syntax.is_some() && !it.is_unit()))
    else {
        return known.unwrap_or_default();
    };
    let owner = syntax.map_or(property, |(it, _)| it);
    let name = match owner.is_anonymous() {
        true => format!("{}_{}", shown.op, shown.name),
        false => owner.name().to_owned(),
    };
    let reason = format!("the syntax of the property `{}` of `{}`", shown.name, shown.op);
    let span = syntax.map_or(outer.span(), |(it, field)| it.field_span(field));
    hooked(reader, known.unwrap_or_default(), &name, reason, span)
}

/// `kept`, with a `ParameterSyntax` hook for its text.
pub(super) fn hooked(
    reader: &mut Reader,
    kept: Storage,
    name: &str,
    reason: String,
    span: crate::source::Span,
) -> Storage {
    let target = HookTarget::Shared(super::naming::item(name));
    let hook = reader.hook(HookKind::ParameterSyntax, target, reason, span);
    Storage::Hooked(Box::new(kept), Code::Hook(hook))
}

fn known_storage<'r>(
    reader: &mut Reader<'r>,
    property: Record<'r>,
    shown: Option<Shown>,
    depth: usize,
) -> Option<Storage> {
    if let Some(info) = property.record("enum").filter(|_| property.is_a("EnumProp")) {
        return Some(enum_property_storage(reader, property, info));
    }
    let element = element_property(reader, property).filter(|_| depth < MAX_DEPTH);
    let tags = |it: Record| it.str("printer").matches("some<").count();
    let is_wrapped = tags(property) > element.map_or(0, tags);
    let optional = |value| match is_wrapped {
        true => Storage::Optional(Box::new(Storage::Tagged("some".to_owned(), value))),
        false => Storage::Optional(value),
    };
    if let Some(element) = element {
        let element = Box::new(nested_storage(reader, element, shown, depth + 1));
        return Some(if property.is_a("OptionalProp") {
            optional(element)
        } else {
            Storage::Bracketed(element)
        });
    }
    let shape = cpp_shape(reader, property.str("storageType"));
    let element = match shape.element {
        Storage::Bool if property.is_a("_cls_UnitProp") => Storage::Flag,
        // The generic form has only signless integers.
        Storage::Int(width, Sign::Unsigned | Sign::Size) => Storage::Int(width, Sign::CppUnsigned),
        Storage::Foreign(None) => return None,
        element => element,
    };
    // A vector of numbers that is no `ArrayProp` has the conversions of a dense array.
    Some(shape.layers.into_iter().rev().fold(element, |element, layer| match layer {
        Layer::Optional => optional(Box::new(element)),
        Layer::Array if element.is_scalar() => Storage::Dense(Box::new(element)),
        Layer::Array => Storage::Bracketed(Box::new(element)),
    }))
}

fn enum_property_storage<'r>(reader: &mut Reader<'r>, property: Record<'r>, info: Record<'r>) -> Storage {
    let mut storage = enum_field_storage(reader, info);
    if let Some(form) = property.record("attrForm") {
        let (plain, form) = (Box::new(storage), Box::new(attr_storage(reader, form)));
        let keeps_form = property.bit("storeInCustomAttribute");
        storage = if keeps_form { Storage::Either(form, plain) } else { Storage::Either(plain, form) };
    }
    match property.str("mnemonic") {
        "" => storage,
        mnemonic => Storage::Tagged(mnemonic.to_owned(), Box::new(storage)),
    }
}

/// What an `ArrayProp` or `OptionalProp` holds. MLIR's classes do not keep that record, but they paste its
/// code into their own: it is the property of that type with the most code to be found there.
fn element_property<'r>(reader: &Reader<'r>, container: Record<'r>) -> Option<Record<'r>> {
    if !container.is_a("ArrayProp") && !container.is_a("OptionalProp") || container.is_a("IntArrayProp") {
        return None;
    }
    if let Some(element) = container.record("elementProperty") {
        return Some(element);
    }
    const PASTED: [&str; 2] = ["printer", "convertToAttribute"];
    let element_type = container.str("storageType").split_once('<')?.1.strip_suffix('>')?;
    let is_pasted = |it: &Record| {
        let is_in = |field| it.str(field).split("$_storage").all(|code| container.str(field).contains(code));
        it.str("storageType") == element_type && PASTED.into_iter().all(is_in)
    };
    let candidates = reader.records.derived_from("Property").filter(is_pasted);
    candidates.min_by_key(|it| std::cmp::Reverse(PASTED.map(|field| it.str(field).len())))
}
