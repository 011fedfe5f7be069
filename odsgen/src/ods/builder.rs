//! Reads `OpBuilder`, `TypeBuilder` and `AttrBuilder`.

use syn::{Type, TypeParamBound};

use super::doc::read_doc;
use super::extras::add_member;
use super::extras::{Member, Owner};
use super::rust_code::cpp_type::{self, Position};
use super::rust_code::signature::{check_distinct, parse_rust, rust_type, written_parameters};
use super::rust_code::{self, Syntax, WrittenParameter};
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Builder, BuilderParameter, Extras, Fallback};
use crate::rust;
use crate::tablegen::Record;

pub(super) fn read_builders<'r>(reader: &mut Reader<'r>, owner: &mut Owner<'_, 'r>, extras: &mut Extras) {
    let verb = if owner.op.is_some() { "build" } else { "get" };
    let mut written = Vec::new();
    for record in owner.record.records("builders") {
        let Some(parameters) = written_parameters(&mut reader.report, record, "dagParams") else { continue };
        let body = record.str("body");
        let has_rust_types = parameters.iter().any(|it| rust_code::is_rust(it.ty.as_str(), Syntax::Type));
        if rust_code::is_rust_body(body, given_name(owner), &parameters)
            || has_rust_types && !body.trim().is_empty()
        {
            written.push((record, parameters));
        } else {
            let mut after_default = parameters.iter().skip_while(|it| it.default.is_none());
            if let Some(required) = after_default.find(|it| it.default.is_none()) {
                let message = "in a C++ builder, a parameter that follows one with a default needs one too";
                reader.report.error(Diagnostic::error(required.span, message));
            }
            let names: Vec<_> = parameters.iter().map(|it| it.name.as_str()).collect();
            let what = format!("the C++ builder `({})` of `{}`", names.join(", "), owner.record.name());
            reader.report.omit(record.span(), what);
        }
    }
    if owner.op.is_some()
        && owner.record.bit("skipDefaultBuilders")
        && owner.record.list("builders").len() == 0
    {
        reader.report.error(
            Diagnostic::error(
                owner.record.field_span("skipDefaultBuilders"),
                "this leaves the op with no builder",
            )
            .help("add `builders`, or remove `skipDefaultBuilders`"),
        );
    }
    // With C++ builders alone, the default one is the only way to build.
    extras.replaces_default_builder = owner.record.bit("skipDefaultBuilders") && !written.is_empty();
    let default = if extras.replaces_default_builder { format!("{verb}_raw") } else { verb.to_owned() };
    owner.members.insert(default, (Member::Generated, owner.record.span()));
    for (record, parameters) in written {
        let chosen = record.dag("dagParams").and_then(|dag| dag.head().name);
        let name = match chosen {
            Some(name) => naming::method(name.as_str()),
            None if !owner.members.contains_key(verb) => verb.to_owned(),
            None => derived_name(verb, &parameters),
        };
        add_member(
            &mut reader.report,
            owner,
            &name,
            Member::Generated,
            chosen.map_or(record.span(), |name| name.span()),
        );
        extras.builders.extend(read_builder(reader, owner, record, name, &parameters));
    }
}

/// What the body of a builder is given beside its parameters. It can make nothing without.
fn given_name(owner: &Owner) -> &'static str {
    if owner.op.is_some() { "builder" } else { "ctx" }
}

fn read_builder<'r>(
    reader: &mut Reader<'r>,
    owner: &Owner,
    record: Record<'r>,
    name: String,
    written: &[WrittenParameter<'r>],
) -> Option<Builder> {
    check_distinct(&mut reader.report, written);
    let given = given_name(owner);
    if let Some(clash) = written.iter().find(|it| it.name == given) {
        let message = format!("the body of a builder is given `{given}`, so no parameter can have that name");
        reader.report.error(Diagnostic::error(clash.span, message));
    }
    let parameters: Vec<_> = written.iter().filter_map(|it| builder_parameter(reader, it, owner)).collect();
    let has_defaults = parameters.iter().any(|it| !it.is_required());
    let draft =
        (owner.op.is_some() && has_defaults).then(|| format!("{}{}", owner.name, naming::item(&name)));
    if let Some(draft) = draft.as_ref().filter(|_| reader.report.error_count() == 0) {
        reader.claim_item_name(draft, record.span());
    }
    let body = parse_rust(&mut reader.report, record.text("body")?)?;
    let returns = match record.text("returnType").filter(|ty| !ty.as_str().is_empty()) {
        Some(ty) => rust_type(reader, ty, Position::Result, true)?,
        None => rust::ty("Self"),
    };
    let (name, draft) = (rust::ident(&name), draft.as_deref().map(rust::ident));
    Some(Builder { name, draft, origin: read_doc(reader, record).origin, parameters, returns, body })
}

fn builder_parameter<'r>(
    reader: &mut Reader<'r>,
    written: &WrittenParameter<'r>,
    owner: &Owner,
) -> Option<BuilderParameter> {
    // The struct of a draft has a `Self` of its own.
    let mut ty = rust::with_self(rust_type(reader, written.ty, Position::Argument, true)?, owner.name);
    let fallback = match written.default {
        None => Fallback::Required,
        Some(value) => {
            let (code, inner) = (value.as_str(), rust::argument_of(&ty, "Option"));
            let is_cpp_type = !rust_code::is_rust(written.ty.as_str(), Syntax::Type);
            let is_empty = code == "None" || cpp_type::is_empty_value(code) && (is_cpp_type || code == "{}");
            match cpp_type::constant(code, &ty) {
                Some(constant) if inner.is_none() && code != "None" => Fallback::Value(Box::new(constant)),
                _ if is_empty => {
                    ty = inner.unwrap_or(&ty).clone();
                    Fallback::Absent
                }
                _ => Fallback::Value(Box::new(parse_rust(&mut reader.report, value)?)),
            }
        }
    };
    let is_stored = match fallback {
        Fallback::Required => false,
        Fallback::Absent => owner.op.is_some(),
        Fallback::Value(_) => true,
    };
    if is_stored && !can_be_stored(&ty) {
        reader.report.error(
                Diagnostic::error(written.ty.span(), "a parameter of this type cannot have a default")
                    .note("one type must hold any value that is given, so `impl` can only be a whole closure or iterator")
                    .help("name the type, use `&dyn Trait`, or remove the default"),
            );
    }
    Some(BuilderParameter { name: rust::ident(&written.name), ty: rust::with_lifetime(ty, "a"), fallback })
}

/// Whether a type is one type, or an `impl Trait` for which a `Box<dyn Trait>` can stand.
fn can_be_stored(ty: &Type) -> bool {
    const BOXABLE: [&str; 8] =
        ["Fn", "FnMut", "FnOnce", "Iterator", "ExactSizeIterator", "DoubleEndedIterator", "Display", "Debug"];
    let Type::ImplTrait(it) = ty else { return !rust::mentions(ty, "impl") };
    let traits = it.bounds.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last(),
        _ => None,
    });
    let principal: Vec<_> = traits.filter(|it| it.ident != "Send" && it.ident != "Sync").collect();
    matches!(principal[..], [only] if BOXABLE.iter().any(|name| only.ident == name) && !rust::mentions(only, "impl"))
}

/// Rust has no overloading, so the required parameters tell builders apart: `build_with_lhs_rhs`.
fn derived_name(verb: &str, parameters: &[WrittenParameter]) -> String {
    let required = parameters.iter().filter(|it| it.default.is_none());
    let names: Vec<_> = required.map(|it| it.name.trim_matches('_')).collect();
    if names.is_empty() { format!("{verb}_default") } else { format!("{verb}_with_{}", names.join("_")) }
}
