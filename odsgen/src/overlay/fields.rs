//! `Amend`: replaces fields, or changes a part of them.

use super::{ADDED_RUST, Amendment, Result, held, refuse_cycle};
use crate::diagnostic::Diagnostic;
use crate::format_syntax::is_keyword;
use crate::tablegen::{DagArg, NewValue, Piece, Record, Value};

/// The fields that say what to do, and are not themselves handed on.
#[rustfmt::skip]
const INSTRUCTIONS: [&str; 12] = [
    "targets", "except", "mentioning", "having", "lacking", "optional",
    "addTraits", "removeTraits", "addBuilders", ADDED_RUST, "retype", "rename",
];
/// The fields that odsgen reads from an op, and that MLIR's class does not declare.
const OP_EXTENSIONS: [&str; 6] = [
    "defaultDialect",
    "resultName",
    "hasFunctionSyntax",
    "hasComprehension",
    "changesNestedOps",
    "laterAttributes",
];
/// The same for a dialect.
const DIALECT_EXTENSIONS: [&str; 2] = ["bytecodeEncodings", "hasBytecodeEncoding"];
const SYNTAXES: [&str; 3] = ["assemblyFormat", "hasCustomAssemblyFormat", "hasFunctionSyntax"];
const PARTS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];

impl<'r> Amendment<'r> {
    pub(super) fn amend(&mut self, targets: &[Record<'r>]) -> Result {
        let record = self.record;
        for (field, value) in record.fields().filter(|it| !it.1.is_unset()) {
            let holders = targets.iter().copied();
            let holders =
                holders.filter(|it| !matches!(field, "parameters" | "retype") || !it.is_a("AttrOrTypeDef"));
            refuse_cycle(held(value), &holders.collect::<Vec<_>>(), record.field_span(field))?;
            if !INSTRUCTIONS.contains(&field) {
                targets.iter().try_for_each(|&target| self.replace(target, field, value))?;
            }
        }
        self.change_traits(targets)?;
        self.change_parts(targets)?;
        targets.iter().try_for_each(|&target| self.add_code(target))
    }

    fn replace(&mut self, target: Record<'r>, field: &str, value: Value) -> Result {
        let span = self.record.field_span(field);
        let is_extension = OP_EXTENSIONS.contains(&field) && target.is_a("Op")
            || DIALECT_EXTENSIONS.contains(&field) && target.is_a("Dialect");
        if !(self.record.shares_field(target, field) || is_extension) {
            return Err(self.no_field(target, field, field));
        }
        if SYNTAXES.contains(&field) && value.as_bit() != Some(false) {
            for other in SYNTAXES.into_iter().filter(|&it| it != field && target.field(it).is_some()) {
                if self.record.field(other).is_some_and(|it| !it.is_unset() && it.as_bit() != Some(false)) {
                    let error = Diagnostic::error(span, "this amendment gives two syntaxes");
                    return Err(error.label(self.record.field_span(other), "the other one"));
                }
                self.set(target, other, NewValue::UNSET, span);
            }
        }
        self.set(target, field, NewValue::of(value), span);
        Ok(())
    }

    /// The error that `target` cannot take what the amendment has in `cause`.
    fn no_field(&self, target: Record, field: &str, cause: &str) -> Diagnostic {
        let name = target.name();
        let message = match target.field(field) {
            Some(_) => format!("the field `{field}` of `{name}` has another type"),
            None => format!("`{name}` has no field `{field}`"),
        };
        Diagnostic::error(self.record.field_span(cause), message)
            .label(target.span(), "the target")
            .suggest(field, target.fields().map(|it| it.0))
    }

    /// A field of the target, as this amendment leaves it when it has replaced fields.
    fn current(&self, target: Record<'r>, field: &str) -> Option<Value<'r>> {
        self.record.field(field).filter(|it| !it.is_unset()).or(target.field(field))
    }

    fn current_records(&self, target: Record<'r>, field: &str, cause: &str) -> Result<Vec<Record<'r>>> {
        let list = self.current(target, field).ok_or_else(|| self.no_field(target, field, cause))?;
        Ok(list.as_list().into_iter().flatten().filter_map(Value::as_record).collect())
    }

    fn change_traits(&mut self, targets: &[Record<'r>]) -> Result {
        let record = self.record;
        let names: Vec<_> = record.list("removeTraits").filter_map(Value::as_text).collect();
        if names.is_empty() && record.list("addTraits").len() == 0 {
            return Ok(());
        }
        let cause = if names.is_empty() { "addTraits" } else { "removeTraits" };
        let mut unfound = names.clone();
        for &target in targets {
            let (mut open, mut kept) = (self.current_records(target, "traits", cause)?, Vec::new());
            let mut seen = rustc_hash::FxHashSet::default();
            open.reverse();
            while let Some(it) = open.pop() {
                unfound.retain(|name| !is_called(it, name.as_str()));
                if !seen.insert(it) || names.iter().any(|name| is_called(it, name.as_str())) {
                    continue;
                }
                // A list is taken apart only to take something out of it.
                match it.is_a("TraitList") && !names.is_empty() {
                    true => open.extend(it.records("traits").rev()),
                    false => kept.push(it),
                }
            }
            kept.extend(record.records("addTraits"));
            self.set(target, "traits", NewValue::records(kept), record.field_span(cause));
        }
        unfound.first().map_or(Ok(()), |name| {
            self.missing(Diagnostic::error(name.span(), format!("no target has the trait `{name}`")))
        })
    }

    fn change_parts(&mut self, targets: &[Record<'r>]) -> Result {
        let [retyped, renamed] = ["retype", "rename"]
            .map(|field| self.record.dag(field).iter().flat_map(|it| it.args()).collect::<Vec<_>>());
        if let Some(other) =
            renamed.iter().find(|it| it.value.as_text().is_none_or(|it| !is_keyword(it.as_str())))
        {
            return Err(Diagnostic::error(
                other.span(),
                "expected a new name and an old one, as in `\"new\":$old`",
            ));
        }
        let entries = [&retyped[..], &renamed].concat();
        let name_of = |it: &DagArg<'r>| it.name.map_or("", |name| name.as_str());
        if let Some(unnamed) = entries.iter().find(|it| it.name.is_none()) {
            return Err(Diagnostic::error(unnamed.span(), "this needs the name of the part that it is for"));
        }
        let mut known = Vec::new();
        for (&target, field) in targets.iter().flat_map(|it| PARTS.map(|field| (it, field))) {
            let Some(dag) = self.current(target, field).and_then(Value::as_dag) else { continue };
            let entry = |list: &[DagArg<'r>], old: &DagArg<'r>| {
                list.iter().copied().find(|it| name_of(it) == name_of(old))
            };
            let new = |old: DagArg<'r>| {
                let mut new = entry(&retyped, &old).unwrap_or(old);
                new.name = entry(&renamed, &old).map_or(new.name, |it| it.value.as_text());
                new
            };
            known.extend(dag.args().map(|it| name_of(&it)));
            if dag.args().any(|old| entry(&entries, &old).is_some()) {
                let value = NewValue::dag(dag, dag.args().map(new));
                self.set(target, field, value, self.record.field_span("retype"));
            }
        }
        entries.iter().find(|it| !known.contains(&name_of(it))).map_or(Ok(()), |entry| {
            let error = Diagnostic::error(entry.span(), format!("no target has a part `{}`", name_of(entry)));
            self.missing(error.suggest(name_of(entry), known))
        })
    }

    fn add_code(&mut self, target: Record<'r>) -> Result {
        let record = self.record;
        if record.list("addBuilders").len() > 0 {
            if !target.is_a("Op") {
                let message = format!("`{}` is no op, so it cannot have an `OpBuilder`", target.name());
                return Err(Diagnostic::error(record.field_span("addBuilders"), message));
            }
            let builders = self.current_records(target, "builders", "addBuilders")?;
            let all = NewValue::records(builders.into_iter().chain(record.records("addBuilders")));
            self.set(target, "builders", all, record.field_span("addBuilders"));
        }
        if let Some(rust) = record.text(ADDED_RUST).filter(|it| !it.as_str().is_empty()) {
            if !["Op", "AttrOrTypeDef", "Dialect"].iter().any(|class| target.is_a(class)) {
                let message = format!("`{}` is no op, type, attribute or dialect", target.name());
                return Err(Diagnostic::error(record.field_span(ADDED_RUST), message));
            }
            let earlier =
                target.text(ADDED_RUST).into_iter().flat_map(|it| [Piece::whole(it), Piece::literal("\n")]);
            let all = NewValue::text(earlier.chain([Piece::whole(rust)]).collect());
            self.set(target, ADDED_RUST, all, record.field_span(ADDED_RUST));
        }
        Ok(())
    }
}

fn is_called(it: Record, name: &str) -> bool {
    let native = it.str("trait").split('<').next().unwrap_or_default();
    let names = [it.name(), it.str("cppInterfaceName"), native.rsplit("::").next().unwrap_or_default()];
    !name.is_empty() && names.contains(&name) || it.is_a(name)
}
