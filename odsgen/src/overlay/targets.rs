//! Finds the records that an amendment is for.

use std::collections::BTreeMap;

use super::{Amendment, Result};
use crate::diagnostic::{Diagnostic, Missed};
use crate::tablegen::{Record, RecordId, Value};

impl<'r> Amendment<'r> {
    /// The targets, in source order.
    pub(super) fn targets(&self) -> Result<Vec<Record<'r>>> {
        let (record, span) = (self.record, self.span_of("targets"));
        if record.str("targets").trim().is_empty() {
            return Err(Diagnostic::error(record.span(), "this amendment names no target"));
        }
        let (named, excepted) = (self.named("targets")?, self.named("except")?);
        let is_set = |target: Record, field: Value| {
            field.as_text().and_then(|name| target.field(name.as_str())).is_some_and(has_content)
        };
        for field in record.list("having").chain(record.list("lacking")).filter_map(Value::as_text) {
            if let Some(first) = named.values().next()
                && named.values().all(|it| it.field(field.as_str()).is_none())
            {
                let error = Diagnostic::error(field.span(), format!("no target has a field `{field}`"));
                self.missing(error.suggest(field.as_str(), first.fields().map(|it| it.0)))?;
            }
        }
        let is_meant = |target: &Record| {
            !excepted.contains_key(&target.id())
                && record.list("having").all(|field| is_set(*target, field))
                && !record.list("lacking").any(|field| is_set(*target, field))
                && mentions(*target, record.str("mentioning"))
        };
        let targets: Vec<_> = named.into_values().filter(is_meant).collect();
        if targets.is_empty() {
            self.missing(Diagnostic::error(span, "none of these meets the amendment's conditions"))?;
        }
        Ok(targets)
    }

    /// The records that the names in a field stand for.
    fn named(&self, field: &str) -> Result<BTreeMap<RecordId, Record<'r>>> {
        let (records, mut all) = (self.records, BTreeMap::new());
        let Some(text) = self.record.text(field) else { return Ok(all) };
        let in_ir = || {
            let definitions = records.derived_from("Op").chain(records.derived_from("AttrOrTypeDef"));
            definitions.map(|it| (it.ir_name(), it))
        };
        for name in text.as_str().split_whitespace() {
            let fits = |own: &str| name.strip_suffix('*').map_or(own == name, |start| own.starts_with(start));
            let found: Vec<_> = match records.def(name) {
                Some(def) => vec![def],
                None if name.contains('.') => in_ir().filter(|it| fits(&it.0)).map(|it| it.1).collect(),
                None => records.derived_from(name).collect(),
            };
            if found.is_empty() && !records.classes().any(|class| class == name) {
                let start = name.as_ptr().addr() - text.as_str().as_ptr().addr();
                let defs = records.defs().filter(|it| !it.is_anonymous()).map(Record::name);
                let known = defs.chain(records.classes()).map(String::from).chain(in_ir().map(|it| it.0));
                let message = format!("there is no definition or class `{name}`");
                let missed = if name.contains('.') { Missed::Unnamed } else { Missed::Named(name.into()) };
                self.missing_record(
                    missed,
                    Diagnostic::error(text.span_of(start..start + name.len()), message).suggest(name, known),
                )?;
            }
            all.extend(found.into_iter().map(|it| (it.id(), it)));
        }
        Ok(all)
    }
}

fn has_content(value: Value) -> bool {
    (value.as_bit())
        .or_else(|| Some(!value.as_text()?.as_str().trim().is_empty()))
        .or_else(|| Some(value.as_list()?.len() > 0))
        .or_else(|| Some(value.as_dag()?.args().len() > 0))
        .unwrap_or(!value.is_unset())
}

fn mentions(target: Record, text: &str) -> bool {
    let mut code = target.fields().filter(|(name, _)| !matches!(*name, "summary" | "description"));
    text.is_empty() || code.any(|(_, value)| value.as_text().is_some_and(|it| it.as_str().contains(text)))
}
