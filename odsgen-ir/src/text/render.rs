//! Shows a diagnostic beside the text that it is about.

use std::cell::OnceCell;
use std::fmt::Write;

use crate::diagnostic::Heading;
use crate::{Diagnostic, Source};

impl Diagnostic {
    /// The error and its notes, each quoting its line if that is in `source`. For many errors, use a [`Quoter`].
    pub fn render(&self, source: Source) -> String {
        Quoter::new(source).render(self)
    }
}

/// Renders any number of diagnostics about one text, and finds its lines only once.
pub struct Quoter<'s> {
    source: Source<'s>,
    lines: OnceCell<Vec<&'s str>>,
}

impl<'s> Quoter<'s> {
    /// For diagnostics about `source`.
    pub fn new(source: Source<'s>) -> Self {
        Self { source, lines: OnceCell::new() }
    }

    /// What [`Diagnostic::render`] gives.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let mut out = String::new();
        for (severity, message) in diagnostic.messages() {
            _ = writeln!(out, "{}", Heading(severity, message));
            if let Some(at) = message.position.as_ref().filter(|at| at.file == self.source.name)
                && let Some(line) = self.line(at.line)
            {
                quote(&mut out, line, at.column.saturating_sub(1) as usize);
            }
        }
        out
    }

    fn line(&self, number: u32) -> Option<&'s str> {
        let Source { text, first_line, .. } = self.source;
        let lines =
            self.lines.get_or_init(|| text.strip_prefix('\u{feff}').unwrap_or(text).lines().collect());
        lines.get(number.checked_sub(first_line)? as usize).copied()
    }
}

/// Writes the part of `line` around a byte offset, and a caret under it. A line may be megabytes of constants.
fn quote(out: &mut String, line: &str, offset: usize) {
    const REACH: usize = 160;
    let split = (offset..line.len()).find(|&at| line.is_char_boundary(at)).unwrap_or(line.len());
    let (before, after) = line.split_at(split);
    let start = before.char_indices().nth_back(REACH).map_or(0, |(at, _)| at);
    let end = after.char_indices().nth(REACH).map_or(after.len(), |(at, _)| at);
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    let lead = [ellipsis(start > 0), &before[start..]].concat();
    let margin: String = lead.chars().map(|it| if it == '\t' { it } else { ' ' }).collect();
    _ = writeln!(out, "{lead}{}{}\n{margin}^", &after[..end], ellipsis(end < after.len()));
}
