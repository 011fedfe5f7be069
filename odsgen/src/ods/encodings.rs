//! Reads the bytecode encodings that a dialect declares with `mlir/IR/BytecodeBase.td`.
//!
//! Their file is evaluated on its own, since such files give other meanings to names of ODS. Only the reading side
//! of an encoding is looked at: the runtime writes the reverse of it.

use odsgen_schema::{Encoding, Wire};

use super::naming::cpp_accessor;
use crate::diagnostic::Diagnostic;
use crate::model::{Model, Omitted, Parametric, Sort};
use crate::source::Span;
use crate::tablegen::{Record, Records};

/// Deeper forms can only be a `ReadAs` that names itself.
const MAX_DEPTH: usize = 16;

/// Gives the model the encodings in `records`, which are those of the file that is named at `named_at`. One that
/// takes C++ is listed as omitted, and left to the dialect's hook.
pub(crate) fn read_encodings(records: &Records, named_at: Span, model: &mut Model) -> Result<(), Diagnostic> {
    let mut has_list = false;
    for (sort, class, defs) in
        [(Sort::Type, "DialectTypes", &model.types), (Sort::Attr, "DialectAttributes", &model.attrs)]
    {
        let mut lists = records
            .derived_from(class)
            .filter(|it| it.str("dialect").eq_ignore_ascii_case(&model.dialect.name));
        let Some(list) = lists.next() else { continue };
        if let Some(other) = lists.next() {
            let error = Diagnostic::error(other.span(), format!("the dialect has two `{class}`"));
            return Err(error.label(list.span(), "the other one"));
        }
        has_list = true;
        for (code, record) in (0..).zip(list.records("elems")).filter(|it| it.1.name() != "ReservedOrDead") {
            match encoding(records, record, defs) {
                Ok((def, members)) => model.dialect.encodings.push(Encoding::new(sort, code, def, members)),
                Err(why) => {
                    let what = format!("the bytecode encoding `{}`, {why}", record.name());
                    model.omitted.push(Omitted { what, span: record.span() });
                }
            }
        }
    }
    let name = &model.dialect.name;
    has_list.then_some(()).ok_or_else(|| {
        Diagnostic::error(named_at, format!("this file has no encodings for `{name}`"))
            .help(format!("list them in a `DialectTypes<\"{name}\">` or a `DialectAttributes<\"{name}\">`"))
    })
}

/// The position of the definition and the members, or else why there are none.
fn encoding(
    records: &Records,
    record: Record,
    defs: &[Parametric],
) -> Result<(usize, Vec<(usize, Wire)>), String> {
    let class = unqualified(Some(record.str("cType")).filter(|it| !it.is_empty()).unwrap_or(record.name()));
    let def = defs.iter().position(|def| unqualified(&def.cpp_name) == class);
    let def = def.ok_or_else(|| format!("as no record defines `{class}`"))?;
    if !record.str("postProcess").trim().is_empty() || !only_passes_members(record.str("cBuilder")) {
        return Err("which is built by C++".into());
    }
    let mut members: Vec<(&str, Wire)> = Vec::new();
    for member in record.dag("members").iter().flat_map(|members| members.args()) {
        let name = member.name.map_or("", |name| name.as_str());
        let unknown = || format!("whose member `{name}` is read by C++");
        let form = member.value.as_record().ok_or_else(unknown)?;
        match cast_of(form.str("cParser")) {
            Some(local) => members.iter_mut().find(|it| it.0 == local).ok_or_else(unknown)?.0 = name,
            None => members.push((name, wire(records, form, 0).ok_or_else(unknown)?)),
        }
    }
    let mut placed: Vec<(usize, Wire)> = Vec::new();
    for (name, wire) in members {
        let index =
            defs[def].parameters.iter().position(|it| cpp_accessor(&it.name.ods) == cpp_accessor(name));
        let index = index.filter(|&index| placed.iter().all(|it| it.0 != index));
        placed
            .push((index.ok_or_else(|| format!("whose member `{name}` is no parameter of its own"))?, wire));
    }
    Ok((def, placed))
}

fn unqualified(class: &str) -> &str {
    class.rsplit("::").next().unwrap_or_default()
}

fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "_$:".contains(c))
}

/// Whether a builder is one `get` of names and empty values, so that each member is the parameter of its name.
fn only_passes_members(builder: &str) -> bool {
    let builder = without_spaces(builder);
    let call =
        ["get<$_resultType>(", "$_resultType::get("].iter().find_map(|start| builder.strip_prefix(start));
    let is_plain =
        |it: &str| it == "{}" || is_name(it) && !it.starts_with(char::is_numeric) && !it.contains(':');
    let is_passed = |it: &str| is_plain(it) && !matches!(it, "true" | "false");
    call.and_then(|call| call.strip_suffix(')')).is_some_and(|arguments| arguments.split(',').all(is_passed))
}

/// The member that a `LocalVar` is, if all that it does is to cast that.
fn cast_of(parser: &str) -> Option<&str> {
    let value = parser.strip_prefix("(($_var = ")?.strip_suffix("), true)")?.trim();
    let name = match value.strip_prefix("static_cast<") {
        Some(rest) => rest.split_once(">(")?.1.strip_suffix(')')?,
        None => value.strip_prefix('(')?.split_once(')')?.1,
    };
    Some(name.trim()).filter(|name| is_name(name))
}

fn wire(records: &Records, form: Record, depth: usize) -> Option<Wire> {
    let inner = |form| (depth < MAX_DEPTH).then(|| wire(records, form, depth + 1)).flatten();
    let builder = without_spaces(form.str("cBuilder"));
    let cast = builder.strip_suffix("$_args").map(|cast| cast.trim_start_matches('(').trim_end_matches(')'));
    if let Some(element) = form.record("elemT") {
        return inner(element).map(Box::new).map(Wire::Array);
    } else if let Some(element) = form.record("optionalElemT") {
        return Some(Wire::IfPresent(Box::new(Wire::Array(Box::new(inner(element)?)))));
    } else if let Some(value) = form.record("valueT") {
        return inner(value).map(Box::new).map(Wire::IfPresent);
    } else if !(builder.is_empty() || cast.is_some_and(is_name) || form.is_a("DialectAttrOrType")) {
        // MLIR's `Location` wraps its one member.
        let only = form.dag("members").filter(|it| it.args().len() == 1 && builder == "Location($_args)");
        return inner(only?.args().next()?.value.as_record()?);
    }
    let parser = without_spaces(form.str("cParser"));
    let call = parser.strip_prefix("succeeded(")?;
    let callee = call.strip_suffix("($_var))").or_else(|| call.strip_suffix("($_reader,$_var))"))?;
    Some(match callee.split('<').next()? {
        "$_reader.readAttribute" => Wire::Attr,
        "$_reader.readOptionalAttribute" => Wire::OptionalAttr,
        "$_reader.readType" => Wire::Type,
        "$_reader.readVarInt" => Wire::VarInt,
        "$_reader.readSignedVarInt" => Wire::SignedVarInt,
        "$_reader.readBool" => Wire::Bool,
        "$_reader.readString" => Wire::String,
        "odsgen::readFlaggedVarInt" => Wire::OptionalVarInt,
        "odsgen::readDoubleBits" => Wire::Double,
        function => {
            let meaning = |name| {
                records.derived_from("ReadAs").find(|it| without_spaces(it.str("cppFunction")) == name)
            };
            inner(meaning(callee).or_else(|| meaning(function))?.record("form")?)?
        }
    })
}
