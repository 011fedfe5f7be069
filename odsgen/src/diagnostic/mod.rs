//! Errors and warnings about definitions. Stages collect them; entry points show them.

#[cfg(feature = "cli")]
mod json;
mod render;

pub use render::render;

use crate::source::Span;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// Nothing is generated.
    Error,
    /// Probably a mistake, but the output is sound.
    Warning,
    /// Something that the author asked to see, such as a `dump`.
    Note,
}

/// A message about a place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The offending text.
    pub span: Span,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// Other places that take part. A label on [`span`](Self::span) itself captions it.
    pub labels: Vec<(Span, String)>,
    /// Background.
    pub notes: Vec<String>,
    /// Ways to mend it.
    pub helps: Vec<String>,
    /// One word keeps the many results that hold a diagnostic small.
    pub(crate) details: Option<Box<Details>>,
}

/// What few diagnostics have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    /// The message as it would be for any definition, if it names one.
    general_message: Option<String>,
    pub fix: Option<Fix>,
    pub missed: Option<Missed>,
}

/// What a search among the records did not find. An earlier error may be the reason.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Missed {
    /// The def or the C++ class of this name.
    Named(String),
    /// Something that any record could have held.
    Unnamed,
}

/// A suggestion in a form that an editor can apply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fix {
    /// Spells a name in the offending text another way.
    Respell {
        written: String,
        meant: String,
    },
    Insert(Span, &'static str),
    Remove(Span),
    /// Includes a file before the offending text.
    Include(&'static str),
}

impl Diagnostic {
    /// A diagnostic of any severity.
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        let (labels, notes, helps) = Default::default();
        Diagnostic { severity, span, message: message.into(), labels, notes, helps, details: None }
    }

    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// An error whose `message` names the definition that has it. If `span` lies in a class, the other
    /// definitions of that class have the same [`fault`](Self::fault).
    pub(crate) fn about(span: Span, definition: &str, message: impl Fn(&str) -> String) -> Self {
        let details = Details { general_message: Some(message("")), ..Default::default() };
        Diagnostic { details: Some(details.into()), ..Self::error(span, message(definition)) }
    }

    /// What diagnostics have in common if one edit mends them all.
    pub(crate) fn fault(&self) -> (Span, String) {
        let general = self.details.as_ref().and_then(|it| it.general_message.as_ref());
        (self.span, general.unwrap_or(&self.message).clone())
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    /// Points at another place, such as the other party to a conflict.
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    /// Adds background.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Adds a way to mend the fault.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.helps.push(text.into());
        self
    }

    /// Adds "did you mean" if one of `candidates` is close to the unknown `name`.
    pub fn suggest<S: AsRef<str>>(self, name: &str, candidates: impl IntoIterator<Item = S>) -> Self {
        match closest(name, candidates, (name.len().max(3) / 3).min(8)) {
            Some(other) => self.respell(name, other.as_ref()),
            None => self,
        }
    }

    /// Adds "did you mean".
    pub(crate) fn respell(self, written: &str, meant: &str) -> Self {
        self.help(format!("did you mean `{meant}`?"))
            .fix(Fix::Respell { written: written.into(), meant: meant.into() })
    }

    pub(crate) fn fix(mut self, fix: Fix) -> Self {
        self.details.get_or_insert_default().fix = Some(fix);
        self
    }

    /// Says that this is about a search among the records.
    pub(crate) fn missed(mut self, what: Missed) -> Self {
        self.details.get_or_insert_default().missed = Some(what);
        self
    }

    /// Whether this stops the compilation.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The candidate that is the fewest edits away from `name`, if those are at most `tolerance`.
pub(crate) fn closest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
    tolerance: usize,
) -> Option<S> {
    let wanted = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|other| other.as_ref() != name && other.as_ref().len().abs_diff(name.len()) <= tolerance)
        .filter(|other| other.as_ref().len() <= 200)
        .map(|other| (strsim::osa_distance(&wanted, &other.as_ref().to_lowercase()), other))
        .filter(|(distance, _)| *distance <= tolerance && *distance < name.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}
