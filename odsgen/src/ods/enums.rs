//! Reads `EnumInfo` records.

use std::sync::Arc;

use heck::ToShoutySnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::doc::read_doc;
use super::link::linked_path;
use super::report::Report;
use super::storage_cpp::{cpp_name, segments};
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Bits, Case, Enum, EnumDef, StandIn};
use crate::tablegen::{Record, Records};

/// Reads the enums of this dialect, whether or not anything uses them.
pub(super) fn read_enums(reader: &mut Reader) {
    for info in reader.records.derived_from("EnumInfo") {
        let is_shared = segments(info.str("cppNamespace")).eq(["mlir"]);
        if enum_owner(reader, info)
            .map_or(!is_shared || reader.sources.is_input(info.span()), |owner| Some(owner) == reader.dialect)
        {
            reader.report.turn_to(Some(info));
            enum_ref(reader, info);
        }
    }
}

/// The descriptor of an enum. One of a dialect that has no Rust path is generated here.
pub(super) fn enum_ref<'r>(reader: &mut Reader<'r>, info: Record<'r>) -> Arc<EnumDef> {
    // Records with one C++ name are one enum: a class may instantiate it again for each use.
    let cpp_name = cpp_name(info);
    if let Some((first, known)) = reader.parametrics.enums.get(&cpp_name).cloned() {
        if first != info && !case_values(first).eq(case_values(info)) {
            let error =
                Diagnostic::error(info.span(), format!("two different enums are called `{cpp_name}`"));
            reader.report.error(error.label(first.span(), "the other one"));
        }
        return known;
    }
    let owner = enum_owner(reader, info).filter(|&owner| Some(owner) != reader.dialect);
    let name = naming::enum_item(info.str("className"));
    let reused = info.str(crate::overlay::REUSED_FROM);
    let path = match owner.filter(|&owner| reader.dialect_path(owner).is_some()) {
        _ if !reused.is_empty() => format!("{reused}::{name}"),
        Some(owner) => {
            let name = if is_directly_in(info, owner) { name } else { naming::enum_alias(&cpp_name) };
            let own = |reader: &mut Reader<'r>| StandIn::Enum(enum_model(reader, info, name.clone()).into());
            linked_path(reader, (owner, info), &name, own).unwrap_or_default()
        }
        None => read_enum(reader, info, name, cpp_name.clone()),
    };
    reader.model.paths.enums.insert(cpp_name.clone(), path);
    let def = Arc::new(enum_def(info, cpp_name.clone()));
    reader.parametrics.enums.insert(cpp_name, (info, def.clone()));
    def
}

/// Whether an enum has the very namespace of a dialect.
pub(super) fn is_directly_in(info: Record, dialect: Record) -> bool {
    segments(info.str("cppNamespace")).eq(segments(dialect.str("cppNamespace")))
}

/// An enum names no dialect, so it belongs to the one whose namespace is nearest around it.
fn enum_owner<'r>(reader: &mut Reader<'r>, info: Record<'r>) -> Option<Record<'r>> {
    let (records, own) = (reader.records, reader.dialect);
    let namespace = info.str("cppNamespace");
    *reader.parametrics.owners.entry(namespace).or_insert_with(|| {
        let around = records.derived_from("Dialect").filter(|dialect| {
            let mut inner = segments(namespace);
            (Some(*dialect) == own || dialect.str("name") != "builtin")
                && segments(dialect.str("cppNamespace")).all(|segment| inner.next() == Some(segment))
        });
        around.max_by_key(|&dialect| (segments(dialect.str("cppNamespace")).count(), Some(dialect) == own))
    })
}

/// Adds an enum to the model, and gives its Rust name.
fn read_enum<'r>(reader: &mut Reader<'r>, info: Record<'r>, wanted: String, cpp_name: String) -> String {
    let rust_name = reader.class_name(wanted, &cpp_name);
    reader.report.require_name(info, "className", "the name of an enum");
    reader.claim_item_name(&rust_name, info.span());
    if reader.dialect.is_some_and(|own| !is_directly_in(info, own))
        && enum_owner(reader, info) == reader.dialect
    {
        let alias = naming::enum_alias(&cpp_name);
        reader.model.enum_aliases.extend((alias != rust_name).then(|| (rust_name.clone(), alias)));
    }
    let model = enum_model(reader, info, rust_name.clone());
    reader.model.enums.push(model);
    rust_name
}

fn enum_model<'r>(reader: &mut Reader<'r>, info: Record<'r>, rust_name: String) -> Enum {
    let width = width(info).unwrap_or_else(|| {
        reader.report.error(Diagnostic::error(info.span(), "an enum must be from 1 to 64 bits wide"));
        64
    });
    let bits = info.is_a("BitEnumBase").then(|| Bits {
        separator: info.str("separator").to_owned(),
        prefers_groups: info.bit("printBitEnumPrimaryGroups"),
    });
    if bits.as_ref().is_some_and(|bits| !matches!(bits.separator.trim(), "|" | ",")) {
        let message = "the separator of a bit enum must be `|` or `,`, with any spaces around it";
        reader.report.error(Diagnostic::error(info.field_span("separator"), message));
    }
    let cases = read_cases(&mut reader.report, info, width, bits.is_some());
    Enum { rust_name, cpp_name: cpp_name(info), doc: read_doc(reader, info), width, cases, bits }
}

fn read_cases<'r>(report: &mut Report<'r>, info: Record<'r>, width: u32, is_bits: bool) -> Vec<Case> {
    let mask = u64::MAX >> (64 - width);
    let (mut texts, mut symbols) = (FxHashMap::default(), FxHashMap::default());
    let mut names = FxHashSet::from_iter(["VARIANTS".to_owned()]);
    let mut cases = Vec::new();
    for (case, value) in numbered_cases(info) {
        let (symbol, text) = (case.str("symbol"), case.str("str"));
        report.require_name(case, "symbol", "the name of a case");
        if is_bits && text.contains(info.str("separator").trim()) && !info.str("separator").trim().is_empty()
        {
            let message =
                format!("`{text}` holds the separator of its enum, so that a parser would split it");
            report.error(Diagnostic::error(case.span(), message));
        }
        let mut clash = |first: Record, what: String| {
            let message = format!("two cases of `{}` are {what}", info.str("className"));
            let error = Diagnostic::error(case.span(), message).label(first.span(), "the other one");
            report.error(error);
        };
        if let Some(first) = symbols.insert(symbol, case) {
            clash(first, format!("called `{symbol}`"));
        } else if let Some((first, _)) = texts.insert(text, (case, value)).filter(|first| first.1 != value) {
            clash(first, format!("written `{text}`, so that a parser cannot tell them apart"));
        }
        if width < 64 && !(-(1 << (width - 1))..=mask as i64).contains(&value) {
            report.error(Diagnostic::error(
                case.span(),
                format!("{value} does not fit in the enum's {width} bits"),
            ));
        }
        let mut rust_name = if is_bits { constant_name(symbol) } else { naming::item(symbol) };
        // Symbols may differ only in case or in underscores.
        while !names.insert(rust_name.clone()) {
            rust_name.push('_');
        }
        cases.push(Case { rust_name, text: text.to_owned(), value: value as u64 & mask });
    }
    cases
}

fn width(info: Record) -> Option<u32> {
    u32::try_from(info.int("bitwidth")?).ok().filter(|width| (1..=64).contains(width))
}

/// Faults in an enum are reported by the dialect that generates it.
fn enum_def(info: Record, cpp_name: String) -> EnumDef {
    let width = width(info).unwrap_or(64);
    let cases =
        case_values(info).map(|(text, value)| (text.to_owned(), value as u64 & u64::MAX >> (64 - width)));
    let separator = if info.is_a("BitEnumBase") { info.str("separator") } else { "" };
    EnumDef::new(
        cpp_name,
        width,
        cases.collect(),
        separator.to_owned(),
        info.bit("printBitEnumPrimaryGroups"),
    )
}

fn case_values(info: Record<'_>) -> impl Iterator<Item = (&str, i64)> {
    numbered_cases(info).map(|(case, value)| (case.str("str"), value))
}

/// Each case with its value. A negative one asks for the number after that of the case before, as a C++ enumerator
/// without a value does. In a bit enum it has the top bit.
pub(super) fn numbered_cases(info: Record<'_>) -> impl Iterator<Item = (Record<'_>, i64)> {
    let is_bits = info.is_a("BitEnumBase");
    info.records("enumerants").scan(0i64, move |next, case| {
        let value = case.int("value").filter(|&value| value >= 0 || is_bits).unwrap_or(*next);
        *next = value.wrapping_add(1);
        Some((case, value))
    })
}

/// The value of a case that is named without its enum.
pub(super) fn case_value(records: &Records, case: Record) -> Option<i64> {
    let mut all = records.derived_from("EnumInfo").flat_map(numbered_cases);
    let written = case.int("value").filter(|&value| value >= 0);
    written.or_else(|| all.find(|(other, _)| other.id() == case.id()).map(|(_, value)| value))
}

fn constant_name(symbol: &str) -> String {
    naming::method(&symbol.to_shouty_snake_case()).trim_end_matches('_').to_ascii_uppercase()
}
