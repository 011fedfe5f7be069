//! Puts the errors of a reading in the form that helps their author: on their own line, and each once.

use indexmap::IndexMap;

use super::Reader;
use crate::diagnostic::Diagnostic;
use crate::source::{SourceMap, Span};
use crate::tablegen::{Record, limits};

impl<'r> Reader<'r> {
    /// Says which definition the errors from now on belong to.
    pub(super) fn turn_to(&mut self, definition: Option<Record<'r>>) {
        self.owners.resize(self.diagnostics.len(), self.definition);
        self.definition = definition;
    }

    pub(super) fn into_errors(mut self) -> Vec<Diagnostic> {
        self.turn_to(None);
        // A fault in a class comes back in each of its definitions, under that definition's name.
        let mut distinct: IndexMap<_, (Diagnostic, Vec<_>)> = IndexMap::new();
        for (error, owner) in self.diagnostics.into_iter().zip(self.owners) {
            let error = on_own_line(error, owner, self.sources);
            let (_, owners) = distinct.entry(error.fault()).or_insert((error, Vec::new()));
            owners.extend((owners.last() != Some(&owner)).then_some(owner));
        }
        let unshown = distinct.len().saturating_sub(limits::ERRORS);
        let shown = distinct.into_values().take(limits::ERRORS).map(|(error, owners)| match owners[..] {
            [Some(first), Some(second)] => {
                error.note(format!("this concerns `{}` and `{}`", first.name(), second.name()))
            }
            [Some(first), _, _, ..] => error.note(format!(
                "this concerns `{}` and {} other definitions",
                first.name(),
                owners.len() - 1
            )),
            _ => error,
        });
        let rest = (unshown > 0)
            .then(|| Diagnostic::error(Span::NONE, format!("{unshown} more errors are not shown")));
        shown.chain(rest).collect()
    }
}

/// Nobody mends a fault by editing a base class of MLIR's, so that place becomes a label.
fn on_own_line(mut error: Diagnostic, owner: Option<Record>, sources: &SourceMap) -> Diagnostic {
    if !sources.is_library(error.span) {
        return error;
    }
    let mut places = error.labels.iter().map(|(span, _)| *span).chain(owner.map(Record::span));
    let Some(own) = places.find(|&span| span != Span::NONE && !sources.is_library(span)) else {
        return error;
    };
    let base = std::mem::replace(&mut error.span, own);
    if error.labels.iter().any(|(span, _)| *span == base) { error } else { error.label(base, "through this") }
}
