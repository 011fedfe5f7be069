//! The compiler's messages as an editor shows them, and their suggestions as edits.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, TextEdit};

use super::analysis::Analysis;
use super::cursor::is_word_byte;
use super::position::range_of;
use crate::diagnostic::{Diagnostic, Fix, Severity};
use crate::source::Span;

impl Analysis {
    /// The messages that concern the file, each with its place there. An included file's error stands at the `include`.
    pub fn shown_messages(&self) -> impl Iterator<Item = (&Diagnostic, Span)> {
        let is_alone = self.job.inputs == std::slice::from_ref(&self.job.file);
        self.messages.iter().filter_map(move |message| {
            if self.is_here(message.span) {
                return Some((message, message.span));
            }
            let start = is_alone.then(|| self.file().span_of(0..0));
            Some((message, self.include_of(message.span).or(start).filter(|_| message.is_error())?))
        })
    }

    /// The `include` of this file through which `span` was first reached.
    fn include_of(&self, mut span: Span) -> Option<Span> {
        for _ in self.sources.files() {
            let leads_there = |(_, file): &&(Span, usize)| self.sources.files()[*file].span().contains(span);
            span = self.index.includes.iter().find(leads_there)?.0;
            if self.is_here(span) {
                return Some(span);
            }
        }
        None
    }

    pub fn diagnostic(
        &self,
        (message, shown_at): (&Diagnostic, Span),
        locate: impl Fn(Span) -> Option<Location>,
    ) -> lsp_types::Diagnostic {
        let elsewhere = self.sources.position(message.span).filter(|_| shown_at != message.span);
        let mut text = elsewhere.map_or(String::new(), |it| format!("{}:{}: ", it.path.display(), it.line));
        text += &message.message;
        text.extend(message.notes.iter().map(|note| format!("\nnote: {note}")));
        text.extend(message.helps.iter().map(|help| format!("\nhelp: {help}")));
        let origin = elsewhere.map(|_| (message.span, "the error is here".to_owned()));
        let related =
            (origin.into_iter().chain(message.labels.iter().cloned())).filter_map(|(span, message)| {
                Some(DiagnosticRelatedInformation { location: locate(span)?, message })
            });
        lsp_types::Diagnostic {
            range: range_of(self.file(), shown_at),
            severity: Some(match message.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Note => DiagnosticSeverity::INFORMATION,
            }),
            source: Some("odsgen".into()),
            message: text,
            related_information: Some(related.collect()),
            ..Default::default()
        }
    }

    /// The title and the edit of a message's suggestion, if it is one for this file.
    pub fn fix(&self, message: &Diagnostic) -> Option<(String, TextEdit)> {
        let (title, span, text) = match message.details.as_ref()?.fix.as_ref()? {
            Fix::Respell { written, meant } => {
                (format!("Change to `{meant}`"), self.word_in(message.span, written)?, meant.clone())
            }
            Fix::Insert(span, text) => (format!("Add `{text}`"), *span, text.to_string()),
            Fix::Remove(span) => (format!("Remove `{}`", self.sources.text(*span)), *span, String::new()),
            Fix::Include(path) => (
                format!("Include `{path}`"),
                self.place_for_include(message.span),
                format!("include \"{path}\"\n"),
            ),
        };
        (self.is_here(span) && self.is_here(message.span))
            .then(|| (title, TextEdit::new(range_of(self.file(), span), text)))
    }

    fn word_in(&self, span: Span, word: &str) -> Option<Span> {
        let text = self.sources.text(span);
        let is_edge = |byte: Option<&u8>| !byte.is_some_and(is_word_byte);
        let is_whole = |at: &usize| {
            is_edge(text.as_bytes()[..*at].last()) && is_edge(text.as_bytes().get(at + word.len()))
        };
        let start = span.start + text.match_indices(word).map(|it| it.0).find(is_whole)? as u32;
        Some(Span { start, end: start + word.len() as u32 })
    }

    /// The line after the last `include` before `span`, or else the first after the opening comments and guard.
    fn place_for_include(&self, span: Span) -> Span {
        let file = self.file();
        let before = &file.text()[..file.range_of(span).start];
        let (mut offset, mut end, mut is_opening) = (0, 0, true);
        for line in before.split_inclusive('\n').filter(|it| it.ends_with('\n')) {
            end += line.len();
            is_opening &= line.trim().is_empty() || line.starts_with("//") || line.starts_with('#');
            if line.starts_with("include ") || is_opening && !line.starts_with("//") {
                offset = end;
            }
        }
        file.span_of(offset..offset)
    }
}
