//! Reads `Op` records.

use rustc_hash::FxHashMap;

use super::{Reader, naming};
use crate::diagnostic::Diagnostic;
use crate::model::{Flags, HookKind, HookTarget, Op, Role};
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

impl<'r> Reader<'r> {
    pub(super) fn read_ops(&mut self) {
        let mut defined: FxHashMap<String, Span> = FxHashMap::default();
        for record in self.records.derived_from("Op") {
            if self.dialect.is_none() || record.record("opDialect") != self.dialect {
                continue;
            }
            self.turn_to(Some(record));
            let op = self.op(record);
            if let Some(first) = defined.insert(op.name.clone(), op.span) {
                self.error(
                    Diagnostic::error(op.span, format!("the op `{}` is defined twice", op.name))
                        .label(first, "first defined here")
                        .help("give one of them another mnemonic"),
                );
            }
            self.model.ops.push(op);
        }
    }

    pub(super) fn op(&mut self, record: Record<'r>) -> Op {
        let cpp_name = cpp_name(record);
        let mut op = Op {
            name: op_name(record),
            rust_name: self.class_name(naming::op_item(naming::op_class(record.name())), &cpp_name),
            cpp_name,
            doc: self.doc(record),
            span: record.span(),
            syntax: super::doc::one_line(record.str("assemblyFormat")),
            ..Op::default()
        };
        self.claim_item_name(&op.rust_name, op.span);
        self.check_mnemonic(record);
        let errors = self.diagnostics.len();
        self.op_parts(record, &mut op);
        // Traits and formats are checked against the parts, so faults in those would come back as false ones.
        if self.diagnostics.len() > errors && lacks_parts(record, &op) || !self.check_trait_count(record) {
            return op;
        }
        let traits = self.op_traits(record, &mut op);
        self.check_sizing(record, &op, &traits);
        let before_naming = self.diagnostics.len();
        self.name_methods(&mut op);
        let has_distinct_names = self.diagnostics.len() == before_naming;
        let opts_out = self.dialect.is_some_and(|dialect| !dialect.bit("usePropertiesForAttributes"));
        if opts_out && op.attributes.iter().all(|slot| slot.role == Role::Attribute) {
            op.flags |= Flags::NO_PROPERTIES;
        }
        self.op_types(&mut op, &traits);
        // A format overrides the `hasCustomAssemblyFormat` of a base class.
        let is_overridden =
            |hook: &HookKind| *hook == HookKind::CustomSyntax && record.text("assemblyFormat").is_some();
        for (field, hook) in
            HOOK_BITS.iter().filter(|(field, hook)| record.bit(field) && !is_overridden(hook))
        {
            self.op_hook(&mut op, *hook, field, record.field_span(field));
        }
        if let Some(format) = record.text("assemblyFormat").filter(|_| has_distinct_names) {
            op.format = self.op_format(format, &op, self.diagnostics.len() == errors);
        }
        self.hook_properties(record, &mut op);
        self.omit_derived_attrs(record, &op.name);
        op.extras = self.op_extras(record, &op);
        op
    }

    pub(super) fn op_hook(&mut self, op: &mut Op, kind: HookKind, cause: &str, span: Span) {
        let target = HookTarget::Handle(op.rust_name.clone());
        let reason = format!("`{cause}` of `{}`", op.name);
        let hook = (kind, self.hook(kind, target, reason, span));
        if !op.hooks.0.contains(&hook) {
            op.hooks.0.push(hook);
        }
    }

    fn omit_derived_attrs(&mut self, record: Record, op_name: &str) {
        for (name, value) in record.fields() {
            if value.as_record().is_some_and(|it| it.is_a("DerivedAttr")) {
                self.omit(record.field_span(name), format!("the derived attribute `{name}` of `{op_name}`"));
            }
        }
    }

    fn check_mnemonic(&mut self, record: Record) {
        let mnemonic = record.str("opName");
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        let has_syntax = record.text("assemblyFormat").is_some() || record.bit("hasCustomAssemblyFormat");
        if mnemonic.is_empty() || has_syntax && !mnemonic.bytes().all(is_bare) {
            self.error(
                Diagnostic::error(
                    record.span(),
                    format!("{mnemonic:?} cannot be written as the name of an op"),
                )
                .help("use letters, digits, `_`, `$` and `.`"),
            );
        }
    }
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
pub(super) fn cpp_name(record: Record) -> String {
    naming::qualified(record.str("cppNamespace"), naming::op_class(record.name()))
}
