//! Chooses the dialect to generate, and reads it.

use indexmap::IndexSet;

use super::Reader;
use super::doc::read_doc;
use super::extras::dialect_items;
use crate::Options;
use crate::diagnostic::{Diagnostic, Missed};
use crate::model::{Dialect, DialectHooks, HookKind, HookTarget, Module};
use crate::source::{SourceMap, Span};
use crate::tablegen::{Record, Records};

/// The dialect that the options name, or else the one that the input files themselves add to or declare.
/// Only if they do neither do the files that they include count.
pub(crate) fn choose<'r>(
    records: &'r Records,
    sources: &SourceMap,
    options: &Options,
) -> Result<Option<Record<'r>>, Diagnostic> {
    let dialects: Vec<_> = records.derived_from("Dialect").collect();
    if let Some(name) = &options.dialect {
        return match dialects.iter().find(|dialect| dialect.str("name") == name) {
            Some(&dialect) => Ok(Some(dialect)),
            None => {
                Err(Diagnostic::error(Span::NONE, format!("there is no dialect `{name}` in these files"))
                    .missed(Missed::Unnamed)
                    .suggest(name, dialects.iter().map(|dialect| dialect.str("name"))))
            }
        };
    }
    let owners = |class, field, only_inputs: bool| -> IndexSet<Record<'r>> {
        let members = records.derived_from(class).filter(|it| !only_inputs || sources.is_input(it.span()));
        members
            .filter_map(|it| it.record(field))
            .filter(|it| only_inputs || it.str("name") != "builtin")
            .collect()
    };
    let searches: [&dyn Fn() -> IndexSet<Record<'r>>; 6] = [
        &|| owners("Op", "opDialect", true),
        &|| owners("AttrOrTypeDef", "dialect", true),
        &|| dialects.iter().copied().filter(|dialect| sources.is_input(dialect.span())).collect(),
        &|| records.edited_from(|span| sources.is_input(span)).filter_map(Record::dialect).collect(),
        &|| owners("Op", "opDialect", false),
        &|| dialects.iter().copied().filter(|dialect| dialect.str("name") != "builtin").collect(),
    ];
    // Files that hold only rules or passes include the dialects that those speak of, which are generated elsewhere.
    let has = |class| records.derived_from(class).any(|it| sources.is_input(it.span()));
    let searches = &searches[..if has("Pattern") || has("PassBase") { 4 } else { searches.len() }];
    let found = searches.iter().map(|search| search()).find(|found| !found.is_empty()).unwrap_or_default();
    match (found.first(), found.get_index(1)) {
        (Some(first), Some(second)) => {
            Err(Diagnostic::error(second.span(), "these files define several dialects")
                .label(first.span(), "another one")
                .help(format!(
                    "choose one, as in `--dialect {0}`, or `dialect = \"{0}\"` in the macro or `odsgen.toml`",
                    first.str("name")
                )))
        }
        (only, _) => Ok(only.copied()),
    }
}

/// What a dialect can ask of its C++ that has no counterpart here.
const CPP_ONLY: &[(&str, &str)] = &[
    ("hasOperationInterfaceFallback", "interface fallback"),
    ("isExtensible", "registration of definitions at run time"),
];

/// The bits of `Dialect` that each ask for a hook.
const HOOK_BITS: &[(&str, HookKind)] = &[
    ("hasOperationAttrVerify", HookKind::VerifyOpAttr),
    ("hasRegionArgAttrVerify", HookKind::VerifyArgumentAttr),
    ("hasRegionResultAttrVerify", HookKind::VerifyResultAttr),
    ("hasConstantMaterializer", HookKind::MaterializeConstant),
    ("hasCanonicalizer", HookKind::CanonicalPatterns),
    ("hasInliner", HookKind::Inliner),
    ("hasBytecodeEncoding", HookKind::BytecodeEncoding),
];

impl<'r> Reader<'r> {
    /// The Rust module of another dialect, if the options give one.
    pub fn dialect_path(&self, dialect: Record<'r>) -> Option<&'r str> {
        self.options
            .dialects
            .get(dialect.str("name"))
            .map(String::as_str)
            .filter(|_| Some(dialect) != self.dialect)
    }
}

pub(super) fn read_dialect_record(reader: &mut Reader) {
    let Some(record) = reader.dialect else { return };
    let name = record.str("name");
    if !is_dialect_name(name) {
        reader.report.error(
            Diagnostic::error(record.field_span("name"), "a dialect needs a name")
                .help("write `let name = \"toy\";`, with letters, digits and `_` only"),
        );
    }
    // A user may define a dialect of their own in place of one of ours.
    let is_namesake = |other: &Record| {
        *other != record && other.str("name") == name && !reader.sources.is_library(other.span())
    };
    if let Some(other) = reader.records.derived_from("Dialect").find(is_namesake) {
        let error = Diagnostic::error(other.span(), format!("two dialects are called `{name}`"));
        reader.report.error(error.label(record.span(), "the other one"));
    }
    for &(field, what) in CPP_ONLY.iter().filter(|(field, _)| record.bit(field)) {
        reader.report.omit(record.field_span(field), format!("the dialect's {what}"));
    }
    for attr in record.dag("discardableAttrs").iter().flat_map(|attrs| attrs.args()) {
        let attr_name = attr.name.map_or("", |it| it.as_str());
        reader
            .report
            .omit(attr.span(), format!("the C++ helper of the discardable attribute `{name}.{attr_name}`"));
    }
    let has_records =
        |class| reader.records.derived_from(class).any(|it| it.record("dialect") == Some(record));
    let linked = reader.records.derived_from("Dialect").filter_map(|other| reader.dialect_path(other));
    let reused = reader.records.derived_from("Reuse").map(|it| it.str("module"));
    let dependencies: IndexSet<_> = linked.chain(reused).collect();
    reader.model.dialect = Dialect {
        name: name.to_owned(),
        cpp_namespace: record.str("cppNamespace").trim_start_matches("::").to_owned(),
        is_inlinable: record.bit("isInlinable") && !record.bit("hasInliner"),
        has_cpp_types: !record.bit("useDefaultTypePrinterParser") || !has_records("TypeDef"),
        has_cpp_attrs: !record.bit("useDefaultAttributePrinterParser") || !has_records("AttrDef"),
        doc: read_doc(reader, record),
        dependencies: dependencies.into_iter().filter_map(Module::parse).collect(),
        items: dialect_items(reader, record),
        encodings: Vec::new(),
        hooks: dialect_hooks(reader, record),
    };
}

fn dialect_hooks<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> DialectHooks {
    let hooks = HOOK_BITS.iter().filter(|(bit, _)| record.bit(bit)).map(|&(bit, kind)| {
        let (target, reason) = (HookTarget::Shared("Dialect".into()), format!("`{bit}` of the dialect"));
        (kind, reader.hook(kind, target, reason, record.field_span(bit)))
    });
    DialectHooks(hooks.collect())
}

pub(crate) fn is_dialect_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
}
