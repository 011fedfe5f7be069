//! Collects the errors of a reading, and puts them in the form that helps their author: on their own line, and
//! each once.

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Severity};
use crate::model::Omitted;
use crate::source::{SourceMap, Span};
use crate::tablegen::{DagArg, Record, limits};

/// What a reading has to tell the author of the definitions.
#[derive(Default)]
pub(crate) struct Report<'r> {
    errors: Vec<Diagnostic>,
    /// The definition being read, and those to which the earlier errors belong.
    definition: Option<Record<'r>>,
    owners: Vec<Option<Record<'r>>>,
    pub omitted: Vec<Omitted>,
    /// By [`Diagnostic::fault`].
    warnings: IndexMap<(Span, String), Diagnostic>,
}

impl<'r> Report<'r> {
    pub fn error(&mut self, diagnostic: Diagnostic) {
        self.errors.push(diagnostic);
    }

    /// Reports what is probably a mistake, but leaves the output sound.
    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings
            .entry(diagnostic.fault())
            .or_insert(Diagnostic { severity: Severity::Warning, ..diagnostic });
    }

    /// Makes warnings of the errors after the first `count`, and tells whether there were any.
    pub fn excuse_since(&mut self, count: usize) -> bool {
        let errors = self.errors.split_off(count);
        let has_any = !errors.is_empty();
        errors.into_iter().for_each(|error| self.warn(error));
        has_any
    }

    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings).into_values().take(limits::ERRORS).collect()
    }

    /// Notes a piece of a definition that has no Rust counterpart.
    pub fn omit(&mut self, span: Span, what: impl Into<String>) {
        self.omitted.push(Omitted { what: what.into(), span });
    }

    /// Refuses a field that is blank, where it names `what`.
    pub fn require_name(&mut self, record: Record, field: &str, what: &str) {
        if record.str(field).trim().is_empty() {
            let span = record.text(field).map_or(record.span(), |text| text.span());
            self.error(Diagnostic::error(span, format!("{what} cannot be empty")));
        }
    }

    /// The entries of a dag field, which must start with `operator`.
    pub fn dag_entries(&mut self, record: Record<'r>, field: &str, operator: &str) -> Vec<DagArg<'r>> {
        let Some(dag) = record.dag(field) else {
            if record.field(field).is_some() {
                let error = Diagnostic::error(record.field_span(field), format!("`{field}` is not set"));
                self.error(error.help(format!("write `({operator})` for none")));
            }
            return Vec::new();
        };
        if dag.operator().as_record().is_none_or(|found| found.name() != operator) {
            self.error(Diagnostic::error(
                dag.head().span(),
                format!("this list must start with `{operator}`"),
            ));
        }
        if let Some(excess) = dag.args().nth(limits::PARTS) {
            self.error(too_many_parts(excess.span()));
        }
        dag.args().take(limits::PARTS).collect()
    }

    /// How many errors there are so far.
    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    /// Forgets all errors, and gives the last.
    pub fn take_last_error(&mut self) -> Option<Diagnostic> {
        self.errors.drain(..).next_back()
    }

    /// Says which definition the errors from now on belong to.
    pub fn turn_to(&mut self, definition: Option<Record<'r>>) {
        self.owners.resize(self.errors.len(), self.definition);
        self.definition = definition;
    }

    /// What is left out, or else the errors.
    pub fn finish(mut self, sources: &SourceMap) -> Result<Vec<Omitted>, Vec<Diagnostic>> {
        if self.errors.is_empty() {
            return Ok(self.omitted);
        }
        self.turn_to(None);
        // A fault in a class comes back in each of its definitions, under that definition's name.
        let mut distinct: IndexMap<_, (Diagnostic, Vec<_>)> = IndexMap::new();
        for (error, owner) in self.errors.into_iter().zip(self.owners) {
            let error = on_own_line(error, owner, sources);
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
        Err(shown.chain(rest).collect())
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

pub(super) fn too_many_parts(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this list is longer than the limit of {} entries", limits::PARTS))
}
