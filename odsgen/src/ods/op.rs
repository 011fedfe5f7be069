//! Reads `Op` records.

use rustc_hash::FxHashMap;

use super::doc::read_doc;
use super::extras::op_extras;
use super::op_format::read_op_format;
use super::op_parts::{check_sizing, name_methods, read_parts};
use super::op_traits::read_traits;
use super::op_types::relate_types;
use super::property::hook_properties;
use super::report::Report;
use super::trait_checks::check_trait_count;
use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Flags, HookKind, HookTarget, Op, Presence, Role, SlotEncoding};
use crate::source::Span;
use crate::tablegen::Record;

/// The bits of `Op` that each ask for a hook.
const HOOK_BITS: &[(&str, HookKind)] = &[
    ("hasVerifier", HookKind::Verify),
    ("hasRegionVerifier", HookKind::VerifyRegions),
    ("hasCustomAssemblyFormat", HookKind::CustomSyntax),
    ("hasFolder", HookKind::Fold),
    ("hasCanonicalizer", HookKind::Canonicalize),
    ("hasCanonicalizeMethod", HookKind::Canonicalize),
];

pub(super) fn read_ops(reader: &mut Reader) {
    let mut defined: FxHashMap<String, Span> = FxHashMap::default();
    for record in reader.records.derived_from("Op") {
        if reader.dialect.is_none() || record.record("opDialect") != reader.dialect {
            continue;
        }
        reader.report.turn_to(Some(record));
        let op = read_op(reader, record);
        if let Some(first) = defined.insert(op.name.clone(), op.span) {
            reader.report.error(
                Diagnostic::error(op.span, format!("the op `{}` is defined twice", op.name))
                    .label(first, "first defined here")
                    .help("give one of them another mnemonic"),
            );
        }
        reader.model.ops.push(op);
    }
}

pub(super) fn read_op<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> Op {
    let cpp_name = cpp_name(record);
    let mut op = Op {
        name: op_name(record),
        rust_name: reader.class_name(naming::op_item(naming::op_class(record.name())), &cpp_name),
        cpp_name,
        doc: read_doc(reader, record),
        span: record.span(),
        syntax: super::doc::one_line(record.str("assemblyFormat")),
        asks_for_comprehension: record.bit("hasComprehension"),
        ..Op::default()
    };
    reader.claim_item_name(&op.rust_name, op.span);
    let can_have_syntax = check_mnemonic(&mut reader.report, record);
    let errors = reader.report.error_count();
    read_parts(reader, record, &mut op);
    // Traits and formats are checked against the parts, so faults in those would come back as false ones.
    if reader.report.error_count() > errors && lacks_parts(record, &op)
        || !check_trait_count(&mut reader.report, record)
    {
        return op;
    }
    let traits = read_traits(reader, record, &mut op);
    check_sizing(&mut reader.report, record, &op, &traits);
    let before_naming = reader.report.error_count();
    name_methods(&mut reader.report, &mut op);
    let has_distinct_names = reader.report.error_count() == before_naming;
    let opts_out = reader.dialect.is_some_and(|dialect| !dialect.bit("usePropertiesForAttributes"));
    if opts_out && op.attributes.iter().all(|slot| slot.role == Role::Attribute) {
        op.flags |= Flags::NO_PROPERTIES;
    }
    if record.bit("useCustomPropertiesEncoding")
        || op.attributes.iter().any(|it| it.encoding == SlotEncoding::Cpp)
    {
        op.flags |= Flags::CPP_ENCODING;
    }
    if record.bit("changesNestedOps") {
        op.flags |= Flags::CHANGES_NESTED_OPS;
    }
    read_later_attributes(&mut reader.report, record, &mut op);
    relate_types(reader, &mut op, &traits);
    if record.bit("hasFunctionSyntax") && can_have_syntax {
        check_function_syntax(&mut reader.report, record, &op);
        op.flags |= Flags::FUNCTION_SYNTAX;
    }
    // A declared syntax overrides the `hasCustomAssemblyFormat` of a base class.
    let is_declared = record.text("assemblyFormat").is_some() || record.bit("hasFunctionSyntax");
    let is_overridden =
        |hook: &HookKind| *hook == HookKind::CustomSyntax && (is_declared || !can_have_syntax);
    for (field, hook) in HOOK_BITS.iter().filter(|(field, hook)| record.bit(field) && !is_overridden(hook)) {
        op_hook(reader, &mut op, *hook, field, record.field_span(field));
    }
    if let Some(format) = record.text("assemblyFormat").filter(|_| has_distinct_names && can_have_syntax) {
        op.format = read_op_format(reader, format, &op, reader.report.error_count() == errors);
    }
    hook_properties(reader, record, &mut op);
    omit_derived_attrs(&mut reader.report, record, &op.name);
    op.extras = op_extras(reader, record, &op);
    op
}

pub(super) fn op_hook(reader: &mut Reader, op: &mut Op, kind: HookKind, cause: &str, span: Span) {
    let target = HookTarget::Handle(op.rust_name.clone());
    let reason = format!("`{cause}` of `{}`", op.name);
    let hook = (kind, reader.hook(kind, target, reason, span));
    if !op.hooks.0.contains(&hook) {
        op.hooks.0.push(hook);
    }
}

fn check_function_syntax(report: &mut Report, record: Record, op: &Op) {
    let has_signature = op.attributes.iter().any(|slot| slot.name.ods == "function_type");
    let fault = match () {
        () if record.text("assemblyFormat").is_some() => "it has an `assemblyFormat` too",
        () if !has_signature => "it has no attribute `function_type`",
        () if op.regions.len() != 1 => "it does not have exactly one region",
        () => return,
    };
    let message = |op: &str| format!("`{op}` cannot have the syntax of a function: {fault}");
    report.error(Diagnostic::about(record.field_span("hasFunctionSyntax"), &op.name, message));
}

/// Bytecode tells the versions of an op by its number of attributes, so each must take one number there.
fn read_later_attributes(report: &mut Report, record: Record, op: &mut Op) {
    for name in record.list("laterAttributes").filter_map(|it| it.as_text()) {
        let is_countable = op.operand_sizes.or(op.result_sizes).is_none()
            && op.attributes.iter().all(|slot| slot.role == Role::Attribute);
        let index = op.attributes.iter().position(|slot| slot.name.ods == name.as_str());
        let fault = match index {
            None => "is no attribute of the op",
            Some(index) if op.attributes[index].presence == Presence::Required => {
                "is neither optional nor has a default"
            }
            Some(index) if op.later_slots.contains(&index) => "is listed twice",
            Some(_) if !is_countable => {
                "cannot be a later attribute of an op with properties or segment sizes"
            }
            Some(index) => {
                op.later_slots.push(index);
                continue;
            }
        };
        report.error(Diagnostic::error(name.span(), format!("`{name}` {fault}")));
    }
}

fn omit_derived_attrs(report: &mut Report, record: Record, op_name: &str) {
    for (name, value) in record.fields() {
        if value.as_record().is_some_and(|it| it.is_a("DerivedAttr")) {
            report.omit(record.field_span(name), format!("the derived attribute `{name}` of `{op_name}`"));
        }
    }
}

/// Returns whether the name can be written without quotes.
fn check_mnemonic(report: &mut Report, record: Record) -> bool {
    let mnemonic = record.str("opName");
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
    let has_syntax = record.text("assemblyFormat").is_some() || record.bit("hasCustomAssemblyFormat");
    let needs_quotes = !mnemonic.bytes().all(is_bare);
    if has_syntax && needs_quotes {
        let message =
            format!("{mnemonic:?} can only be written in quotes, so this op has the generic form alone");
        report
            .warn(Diagnostic::warning(record.span(), message).help("use letters, digits, `_`, `$` and `.`"));
    }
    if mnemonic.is_empty() {
        report.error(
            Diagnostic::error(record.span(), format!("{mnemonic:?} cannot be written as the name of an op"))
                .help("use letters, digits, `_`, `$` and `.`"),
        );
    }
    !needs_quotes
}

/// Whether an entry was too faulty to be read.
fn lacks_parts(record: Record, op: &Op) -> bool {
    let dags =
        ["arguments", "results", "regions", "successors"].into_iter().filter_map(|field| record.dag(field));
    op.names().count() < dags.map(|dag| dag.args().len()).sum()
}

/// The name of an op in the IR.
pub(super) fn op_name(record: Record) -> String {
    format!(
        "{}.{}",
        record.record("opDialect").map_or("", |dialect| dialect.str("name")),
        record.str("opName")
    )
}

/// The qualified C++ class of an op.
pub(crate) fn cpp_name(record: Record) -> String {
    naming::qualified(record.str("cppNamespace"), naming::op_class(record.name()))
}
