//! The prose of definitions.

use super::Reader;
use crate::model::Doc;
use crate::source::{SourceMap, Span};
use crate::tablegen::Record;

impl Reader<'_> {
    /// The summary, description and origin of any record that may have them.
    pub fn doc(&self, record: Record) -> Doc {
        Doc {
            summary: one_line(record.str("summary")),
            description: dedent(record.str("description")),
            origin: origin(self.sources, record.span()),
        }
    }
}

/// A place as `File.td:line`.
pub fn origin(sources: &SourceMap, span: Span) -> String {
    sources.position(span).map_or_else(String::new, |at| {
        format!("{}:{}", at.path.file_name().unwrap_or_default().to_string_lossy(), at.line)
    })
}

/// The text with each run of white space made one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text without the indentation that its lines share. The first line follows `[{`, so it has none to share.
pub fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let mut lines = text.trim_end().lines();
    let mut dedented = lines.next().unwrap_or("").trim().to_owned();
    let shared = lines.clone().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    for line in lines {
        if !dedented.is_empty() {
            dedented.push('\n');
        }
        dedented.push_str(line[shared.min(indentation(line))..].trim_end());
    }
    dedented
}
