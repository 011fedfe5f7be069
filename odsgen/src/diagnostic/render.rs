//! Diagnostics as text, with the source quoted.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::source::{SourceFile, SourceMap};

/// Renders `diagnostics` as rustc would, with an empty line between them.
pub fn render(diagnostics: &[Diagnostic], sources: &SourceMap) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render(sources)).collect::<Vec<_>>().join("\n")
}

impl Diagnostic {
    /// The message with its source lines quoted and underlined, ending in a newline.
    pub fn render(&self, sources: &SourceMap) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let caption = self.labels.iter().find(|(span, _)| *span == self.span).map(|(_, text)| text.as_str());
        let others = self.labels.iter().filter(|(span, _)| *span != self.span);
        let marks = std::iter::once((AnnotationKind::Primary, self.span, caption))
            .chain(others.map(|(span, text)| (AnnotationKind::Context, *span, Some(text.as_str()))));

        let mut by_file: Vec<(&SourceFile, Vec<_>)> = Vec::new();
        for (kind, span, text) in marks {
            let Some(file) = sources.file(span) else { continue };
            let mark = kind.span(file.range_of(span)).label(text);
            match by_file.iter_mut().find(|(other, _)| std::ptr::eq(*other, file)) {
                Some((_, marks)) => marks.push(mark),
                None => by_file.push((file, vec![mark])),
            }
        }
        let snippets = by_file.into_iter().map(|(file, marks)| {
            Snippet::source(file.text()).path(file.path().to_string_lossy()).annotations(marks)
        });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.helps.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group]) + "\n"
    }
}
