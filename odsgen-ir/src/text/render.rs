//! Shows a diagnostic beside the text that it is about.

use std::fmt::Write;

use crate::diagnostic::Heading;
use crate::{Diagnostic, Source};

impl Diagnostic {
    /// The error and its notes, each quoting its line if that is in `source`.
    pub fn render(&self, source: Source) -> String {
        let text = source.text.strip_prefix('\u{feff}').unwrap_or(source.text);
        let mut out = String::new();
        for (severity, message) in self.messages() {
            _ = writeln!(out, "{}", Heading(severity, message));
            if let Some(at) = message.position.as_ref().filter(|at| at.file == source.name)
                && let Some(line) =
                    at.line.checked_sub(source.first_line).and_then(|index| text.lines().nth(index as usize))
            {
                quote(&mut out, line, at.column.saturating_sub(1) as usize);
            }
        }
        out
    }
}

/// Writes the part of `line` around a byte offset, and a caret under it. A line may be megabytes of constants.
fn quote(out: &mut String, line: &str, offset: usize) {
    const REACH: usize = 160;
    let split = line.char_indices().find(|&(at, _)| at >= offset).map_or(line.len(), |(at, _)| at);
    let (before, after) = line.split_at(split);
    let start = before.char_indices().nth_back(REACH).map_or(0, |(at, _)| at);
    let end = after.char_indices().nth(REACH).map_or(after.len(), |(at, _)| at);
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    let lead = [ellipsis(start > 0), &before[start..]].concat();
    let margin: String = lead.chars().map(|it| if it == '\t' { it } else { ' ' }).collect();
    _ = writeln!(out, "{lead}{}{}\n{margin}^", &after[..end], ellipsis(end < after.len()));
}
