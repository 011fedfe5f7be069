//! Reads what ops, types and attributes all may add to their handles: Rust items, builders and interfaces.

use rustc_hash::FxHashMap;
use syn::Type;

use super::Reader;
use super::builder::read_builders;
use super::interface::effects::listed_effects;
use super::interface::implement::implementations;
use super::report::Report;
use super::rust_code::{self, Item, Language, Syntax};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Extras, Group, Model, Name, Op, Parametric, Presence, RustItems};
use crate::rust;
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// The fields in which a definition adds to its class.
pub(super) const CLASS_CODE: [&str; 3] =
    ["extraClassDeclaration", "extraClassDefinition", crate::overlay::ADDED_RUST];
/// The fields in which a native trait adds to the class of each definition that has it.
const TRAIT_CODE: [&str; 2] = ["extraConcreteClassDeclaration", "extraConcreteClassDefinition"];

/// The definition that is being added to.
pub(super) struct Owner<'a, 'r> {
    pub record: Record<'r>,
    /// The name of its handle.
    pub name: &'a str,
    /// Its model, if it is an op.
    pub op: Option<&'a Op>,
    /// Whether it is a type whose parameters answer `ShapedTypeInterface`.
    pub is_shaped_by_parameters: bool,
    /// The functions and constants of its handle.
    pub members: FxHashMap<String, (Member, Span)>,
}

/// A function or constant of a handle.
pub(super) enum Member {
    /// A generated method that takes the context alone, and gives this Rust type.
    Getter(Box<Type>),
    /// Any other that is generated.
    Generated,
    /// One that is written in the definition.
    Written,
}

pub(super) fn op_extras<'r>(reader: &mut Reader<'r>, record: Record<'r>, op: &Op) -> Extras {
    let mut members = FxHashMap::default();
    let has_extras = |field| !record.str(field).is_empty();
    let traits = traits(record);
    let has_methods = |it: &Record| it.list("methods").len() + it.list("baseInterfaces").len() > 0;
    if CLASS_CODE.into_iter().any(has_extras)
        || record.list("builders").len() > 0
        || traits.iter().any(|it| has_methods(it) || !it.str(TRAIT_CODE[0]).is_empty())
    {
        members.extend(op.mutators().map(|(method, name)| (method, (Member::Generated, name.span))));
        members.extend(
            getters(&reader.model, op)
                .map(|(name, ty)| (name.rust.clone(), (Member::Getter(Box::new(ty)), name.span))),
        );
    }
    read_extras(
        reader,
        Owner { record, name: &op.rust_name, op: Some(op), is_shaped_by_parameters: false, members },
        &traits,
    )
}

/// The extras of a type or attribute, whose handle has these getters.
pub(super) fn parametric_extras<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    def: &Parametric,
    members: FxHashMap<String, (Member, Span)>,
) -> Extras {
    let (name, is_shaped_by_parameters) = (&def.rust_name, def.shaped_by.is_some());
    read_extras(reader, Owner { record, name, op: None, is_shaped_by_parameters, members }, &traits(record))
}

/// A dialect has no handle, so all of its items stand in the generated module.
pub(super) fn dialect_items<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> RustItems {
    let mut items = RustItems::default();
    for field in CLASS_CODE {
        for item in rust_items(&mut reader.report, record, field, "self") {
            if let Some((name, span)) = &item.name {
                reader.claim_item_name(name, *span);
            }
            items.free.push(item.syntax);
        }
    }
    items
}

fn read_extras<'r>(reader: &mut Reader<'r>, mut owner: Owner<'_, 'r>, traits: &[Record<'r>]) -> Extras {
    let mut extras = Extras::default();
    read_builders(reader, &mut owner, &mut extras);
    let mut of_traits: Vec<_> = traits.iter().flat_map(|&it| TRAIT_CODE.map(|field| (it, field))).collect();
    of_traits.retain(|&(it, field)| {
        let code = it.str(field);
        *reader.is_rust_by_trait_code.entry(code).or_insert_with(|| rust_code::is_rust(code, Syntax::Items))
    });
    let own = CLASS_CODE.map(|field| (owner.record, field));
    for (record, field) in of_traits.into_iter().chain(own) {
        let items = rust_items(&mut reader.report, record, field, owner.name);
        add_items(reader, &mut owner, items, &mut extras.items);
    }
    extras.effects = owner.op.and_then(|op| listed_effects(reader, owner.record, op, traits));
    extras.interfaces = implementations(reader, &owner, traits, extras.effects.is_some());
    extras
}

/// The items of a field, if it is Rust.
pub(super) fn rust_items<'r>(
    report: &mut Report<'r>,
    record: Record<'r>,
    field: &str,
    owner: &str,
) -> Vec<Item> {
    let Some(text) = rust_field(report, record, field, Syntax::Items) else { return Vec::new() };
    rust_code::items(text, owner).map_err(|error| report.error(error)).unwrap_or_default()
}

/// The text of a field, if it is Rust. C++ is noted as left out.
pub(super) fn rust_field<'r>(
    report: &mut Report<'r>,
    record: Record<'r>,
    field: &str,
    syntax: Syntax,
) -> Option<Text<'r>> {
    let text = record.text(field)?;
    let language = if field == crate::overlay::ADDED_RUST {
        Language::Rust
    } else {
        rust_code::language(text.as_str(), syntax)
    };
    if language == Language::Cpp {
        report.omit(record.field_span(field), format!("the C++ in `{field}` of `{}`", record.name()));
    }
    matches!(language, Language::Rust | Language::Either).then_some(text)
}

pub(super) fn add_items(reader: &mut Reader, owner: &mut Owner, items: Vec<Item>, to: &mut RustItems) {
    for item in items {
        let member = item.associated();
        match &item.name {
            Some((name, span)) if member.is_some() => {
                add_member(&mut reader.report, owner, name, Member::Written, *span)
            }
            Some((name, span)) => reader.claim_item_name(name, *span),
            None => {}
        }
        match member {
            Some(member) => to.associated.push(member),
            None => to.free.push(item.syntax),
        }
    }
}

/// Takes a name on the handle; it is an error if it is taken.
pub(super) fn add_member(report: &mut Report, owner: &mut Owner, name: &str, member: Member, span: Span) {
    if let Some((_, first)) = owner.members.insert(name.to_owned(), (member, span)) {
        report.error(
            Diagnostic::about(span, owner.name, |it| {
                format!("`{it}` would have two members called `{name}`")
            })
            .label(first, "the other one comes from here")
            .help("rename one of them; a builder is named as in `(ins:$build_scalar ..)`"),
        );
    }
}

fn traits(record: Record<'_>) -> Vec<Record<'_>> {
    let mut traits = Vec::new();
    super::op_traits::flatten(record, &mut traits);
    traits
}

fn getters<'o>(model: &Model, op: &'o Op) -> impl Iterator<Item = (&'o Name, Type)> {
    fn group<'a>(group: &'a Group, member: &str) -> (&'a Name, Type) {
        let member = rust::ty(member);
        let ty = match group.arity {
            Arity::One => member,
            Arity::Optional => rust::option(member),
            Arity::Variadic => rust::borrowed(None, rust::slice(member)),
            Arity::Nested(_) => rust::ty("Lists"),
        };
        (&group.name, ty)
    }
    let slots = op.attributes.iter().filter(|slot| !slot.is_sizes).map(|slot| {
        let ty = model.getter_type(slot.given());
        (&slot.name, if matches!(slot.presence, Presence::Optional) { rust::option(ty) } else { ty })
    });
    let values = op.operands.iter().chain(&op.results).map(|values| group(values, "Value"));
    let regions = op.regions.iter().map(|it| group(it, "Region"));
    values.chain(slots).chain(regions).chain(op.successors.iter().map(|it| group(it, "Block")))
}
