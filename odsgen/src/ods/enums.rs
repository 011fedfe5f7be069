//! Reads `EnumInfo` records.

use std::sync::Arc;

use heck::ToShoutySnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::storage_cpp::{cpp_name, segments};
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Bits, Case, Enum, EnumDef};
use crate::tablegen::Record;

impl<'r> Reader<'r> {
    /// Reads the enums of this dialect, whether or not anything uses them.
    pub(super) fn read_enums(&mut self) {
        for info in self.records.derived_from("EnumInfo") {
            let is_shared = segments(info.str("cppNamespace")).eq(["mlir"]);
            if self
                .enum_owner(info)
                .map_or(!is_shared || self.sources.is_input(info.span()), |owner| Some(owner) == self.dialect)
            {
                self.turn_to(Some(info));
                self.enum_ref(info);
            }
        }
    }

    /// The descriptor of an enum. One of a dialect that has no Rust path is generated here.
    pub fn enum_ref(&mut self, info: Record<'r>) -> Arc<EnumDef> {
        // Records with one C++ name are one enum: a class may instantiate it again for each use.
        let cpp_name = cpp_name(info);
        if let Some((first, known)) = self.parametrics.enums.get(&cpp_name).cloned() {
            if first != info && !case_values(first).eq(case_values(info)) {
                let error =
                    Diagnostic::error(info.span(), format!("two different enums are called `{cpp_name}`"));
                self.error(error.label(first.span(), "the other one"));
            }
            return known;
        }
        let owner = self.enum_owner(info).filter(|&owner| Some(owner) != self.dialect);
        let name = naming::enum_item(info.str("className"));
        let path = match owner.and_then(|owner| self.dialect_path(owner)) {
            Some(module) => format!("{module}::{name}"),
            None => self.read_enum(info, name, cpp_name.clone()),
        };
        self.model.paths.enums.insert(cpp_name.clone(), path);
        let def = Arc::new(enum_def(info, cpp_name.clone()));
        self.parametrics.enums.insert(cpp_name, (info, def.clone()));
        def
    }

    /// An enum names no dialect, so it belongs to the one whose namespace is nearest around it.
    fn enum_owner(&mut self, info: Record<'r>) -> Option<Record<'r>> {
        let (records, own) = (self.records, self.dialect);
        let namespace = info.str("cppNamespace");
        *self.parametrics.owners.entry(namespace).or_insert_with(|| {
            let around = records.derived_from("Dialect").filter(|dialect| {
                let mut inner = segments(namespace);
                (Some(*dialect) == own || dialect.str("name") != "builtin")
                    && segments(dialect.str("cppNamespace")).all(|segment| inner.next() == Some(segment))
            });
            around
                .max_by_key(|&dialect| (segments(dialect.str("cppNamespace")).count(), Some(dialect) == own))
        })
    }

    /// Adds an enum to the model, and gives its Rust name.
    fn read_enum(&mut self, info: Record<'r>, wanted: String, cpp_name: String) -> String {
        let rust_name = self.class_name(wanted, &cpp_name);
        self.require_name(info, "className", "the name of an enum");
        self.claim_item_name(&rust_name, info.span());
        let width = width(info).unwrap_or_else(|| {
            self.error(Diagnostic::error(info.span(), "an enum must be from 1 to 64 bits wide"));
            64
        });
        let bits = info.is_a("BitEnumBase").then(|| Bits {
            separator: info.str("separator").to_owned(),
            prefers_groups: info.bit("printBitEnumPrimaryGroups"),
        });
        if bits.as_ref().is_some_and(|bits| !matches!(bits.separator.trim(), "|" | ",")) {
            let message = "the separator of a bit enum must be `|` or `,`, with any spaces around it";
            self.error(Diagnostic::error(info.field_span("separator"), message));
        }
        let cases = self.read_cases(info, width, bits.is_some());
        let doc = self.doc(info);
        self.model.enums.push(Enum { rust_name: rust_name.clone(), cpp_name, doc, width, cases, bits });
        rust_name
    }

    fn read_cases(&mut self, info: Record<'r>, width: u32, is_bits: bool) -> Vec<Case> {
        let mask = u64::MAX >> (64 - width);
        let (mut texts, mut symbols) = (FxHashMap::default(), FxHashMap::default());
        let mut names = FxHashSet::from_iter(["VARIANTS".to_owned()]);
        let mut cases = Vec::new();
        for case in info.records("enumerants") {
            let (symbol, text, value) = (case.str("symbol"), case.str("str"), case.int("value").unwrap_or(0));
            self.require_name(case, "symbol", "the name of a case");
            if is_bits
                && text.contains(info.str("separator").trim())
                && !info.str("separator").trim().is_empty()
            {
                let message =
                    format!("`{text}` holds the separator of its enum, so that a parser would split it");
                self.error(Diagnostic::error(case.span(), message));
            }
            let mut clash = |first: Record, what: String| {
                let message = format!("two cases of `{}` are {what}", info.str("className"));
                let error = Diagnostic::error(case.span(), message).label(first.span(), "the other one");
                self.error(error);
            };
            if let Some(first) = symbols.insert(symbol, case) {
                clash(first, format!("called `{symbol}`"));
            } else if let Some(first) =
                texts.insert(text, case).filter(|first| first.int("value") != Some(value))
            {
                clash(first, format!("written `{text}`, so that a parser cannot tell them apart"));
            }
            if width < 64 && !(-(1 << (width - 1))..=mask as i64).contains(&value) {
                self.error(Diagnostic::error(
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
    info.records("enumerants").map(|case| (case.str("str"), case.int("value").unwrap_or(0)))
}

fn constant_name(symbol: &str) -> String {
    naming::method(&symbol.to_shouty_snake_case()).trim_end_matches('_').to_ascii_uppercase()
}
