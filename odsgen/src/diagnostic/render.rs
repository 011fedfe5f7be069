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
            let mark = (kind, file.range_of(span), text);
            match by_file.iter_mut().find(|(other, _)| std::ptr::eq(*other, file)) {
                Some((_, marks)) => marks.push(mark),
                None => by_file.push((file, vec![mark])),
            }
        }
        let snippets = by_file.into_iter().map(|(file, marks)| {
            // Only the lines that are marked, so that many messages about a long file take no longer than need be.
            let text = file.text();
            let first = marks.iter().map(|(_, range, _)| range.start).min().unwrap_or(0);
            let last = marks.iter().map(|(_, range, _)| range.end).max().unwrap_or(0);
            // A mark at the very end is shown on the last line that has text.
            let first =
                if first == text.len() { text.strip_suffix('\n').unwrap_or(text).len() } else { first };
            let start = text[..first].rfind('\n').map_or(0, |at| at + 1);
            let end = text[last..].find('\n').map_or(text.len(), |at| last + at + 1);
            let line = sources.position(file.span_of(start..start)).map_or(1, |at| at.line);
            let marks = marks.into_iter().map(move |(kind, range, label)| {
                kind.span(range.start - start..range.end - start).label(label)
            });
            Snippet::source(&text[start..end])
                .line_start(line)
                .path(file.path().to_string_lossy())
                .annotations(marks)
        });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippets)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.helps.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group]) + "\n"
    }
}
