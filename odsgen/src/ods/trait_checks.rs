//! Checks that a definition's traits are of its kind, are spelt right, and have what they need.

use super::op_traits::{is_same_interface, trait_name};
use super::report::Report;
use super::{Reader, naming};
use crate::diagnostic::{Diagnostic, closest};
use crate::model::{Op, Subject};
use crate::source::Span;
use crate::tablegen::{Record, limits};

/// Whether the traits are few enough to follow. Lists may hold lists, so a few lines can name billions.
pub(super) fn check_trait_count<'r>(report: &mut Report<'r>, definition: Record<'r>) -> bool {
    let (mut open, mut count) = (vec![definition], 0);
    while let Some(holder) = open.pop().filter(|_| count <= limits::TRAITS) {
        let before = open.len();
        open.extend(holder.records("traits").chain(holder.records("baseInterfaces")));
        count += open.len() - before;
    }
    if count > limits::TRAITS {
        let message =
            format!("this has more traits and base interfaces than the limit of {}", limits::TRAITS);
        report.error(Diagnostic::error(definition.span(), message));
    }
    count <= limits::TRAITS
}

/// The checks that ops, types and attributes share.
pub(super) fn check_trait<'r>(
    reader: &mut Reader<'r>,
    it: Record<'r>,
    definition: Record<'r>,
    subject: Subject,
) {
    let is_any = |classes: &[&str]| classes.iter().any(|class| it.is_a(class));
    let meant_for = match () {
        () if is_any(&["OpInterfaceTrait", "PredOpTrait"]) => Subject::Op,
        () if is_any(&["TypeInterface", "NativeTypeTrait"]) => Subject::Type,
        () if is_any(&["AttrInterface", "NativeAttrTrait"]) => Subject::Attr,
        () => subject,
    };
    if meant_for != subject {
        let plural = |subject| match subject {
            Subject::Op => "ops",
            Subject::Type => "types",
            Subject::Attr => "attributes",
        };
        let message =
            format!("`{}` is for {}, not for {}", trait_name(it), plural(meant_for), plural(subject));
        reader.report.error(Diagnostic::error(definition.span(), message).label(it.span(), "defined here"));
    }
    check_overridden(reader, it);
}

/// MLIR's dialects list methods that no longer exist, so only a near miss is reported.
fn check_overridden<'r>(reader: &mut Reader<'r>, it: Record<'r>) {
    let listed = it.list("alwaysOverriddenMethods").filter_map(|name| name.as_text());
    for name in listed.filter(|name| !reader.sources.is_library(name.span())).collect::<Vec<_>>() {
        let interfaces = it.records("baseInterfaces").chain([it]);
        let methods = interfaces.flat_map(|it| it.records("methods")).map(|method| method.str("name"));
        let message = format!("`{}` has no method `{name}`", trait_name(it));
        warn_of_near_miss(&mut reader.report, name.as_str(), methods, name.span(), message);
    }
}

pub(super) fn check_dependencies<'r>(
    report: &mut Report<'r>,
    position: usize,
    traits: &[Record<'r>],
    op: &Op,
) {
    let it = traits[position];
    for needed in it.records("dependentTraits").filter(|needed| !needed.is_a("TraitList")) {
        let (name, needed_name) = (trait_name(it), trait_name(needed));
        let found = traits.iter().position(|&other| other == needed || is_same_interface(other, needed));
        let (message, help) = match found {
            None => (format!("`{name}` needs the trait `{needed_name}` too"), "add it to the op's traits"),
            Some(later) if later > position && !needed.is_a("Interface") => {
                (format!("`{name}` needs `{needed_name}` to come before it"), "traits are verified in order")
            }
            Some(_) => continue,
        };
        report.error(Diagnostic::error(op.span, message).help(help));
    }
}

/// Refuses a trait that no instance of the op could meet.
pub(super) fn check_needs(report: &mut Report, name: &str, op: &Op) {
    let missing = match name {
        "SameOperandsAndResultType" if op.operands.is_empty() => "an operand",
        "SameOperandsAndResultType" if op.results.is_empty() => "a result",
        "FirstAttrDerivedResultType" if op.attributes.is_empty() => "an attribute",
        "SymbolTable" | "RegionBranchOpInterface" if op.regions.is_empty() => "a region",
        _ => return,
    };
    report.error(Diagnostic::about(op.span, &op.name, |op| {
        format!("`{name}` needs {missing}, and `{op}` has none")
    }));
}

/// Control leaves the region at such an op, so nothing could use a result or reach a successor.
pub(super) fn check_region_terminator(report: &mut Report, op: &Op) {
    if let Some(part) = op.results.first().map(|it| &it.group).or(op.successors.first()) {
        report.error(Diagnostic::about(part.name.span, &op.name, |op| {
            format!("`{op}` has `RegionBranchTerminatorOpInterface`, so it can have no result or successor")
        }));
    }
}

/// An op class that no record defines may be one of C++, unless it is nearly that of an op of this dialect.
pub(super) fn check_op_class(reader: &mut Reader, written: &str, span: Span) {
    if !written.contains("::")
        && written != "ModuleOp"
        && reader.unknown_op_classes.insert(written.to_owned())
    {
        let own = reader.records.derived_from("Op").filter(|it| it.record("opDialect") == reader.dialect);
        let classes: Vec<_> = own.map(|it| naming::op_class(it.name())).collect();
        warn_of_near_miss(
            &mut reader.report,
            written,
            classes.into_iter(),
            span,
            format!("there is no op `{written}`"),
        );
    }
}

/// Reports a name that may come from elsewhere, if it is one slip away from a known one.
pub(super) fn warn_of_near_miss<'k>(
    report: &mut Report,
    name: &str,
    known: impl Iterator<Item = &'k str> + Clone,
    span: Span,
    message: String,
) {
    if let Some(meant) = closest(name, known.clone(), 1).filter(|_| known.clone().all(|it| it != name)) {
        report.warn(Diagnostic::warning(span, message).respell(name, meant));
    }
}
