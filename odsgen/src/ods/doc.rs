//! The prose of definitions.

use super::Reader;
use crate::model::Doc;
use crate::source::{SourceMap, Span};
use crate::tablegen::Record;

/// The summary, description and origin of any record that may have them.
pub(super) fn read_doc(reader: &Reader, record: Record) -> Doc {
    Doc {
        summary: one_line(record.str("summary")),
        description: dedent(record.str("description")),
        origin: origin(reader.sources, record.span()),
    }
}

/// A place as `File.td:line`.
pub fn origin(sources: &SourceMap, span: Span) -> String {
    sources.position(span).map_or_else(String::new, |at| {
        format!("{}:{}", at.path.file_name().unwrap_or_default().to_string_lossy(), at.line)
    })
}

/// The traits of a definition under the names that its author wrote: `Pure`, and not what that stands for.
pub fn listed_traits(holder: Record) -> Vec<String> {
    let mut names = Vec::new();
    for it in holder.records("traits") {
        let found = if it.is_a("Interface") {
            vec![it.str("cppInterfaceName").to_owned()]
        } else if !it.is_anonymous() {
            vec![it.name().to_owned()]
        } else if it.is_a("TraitList") {
            listed_traits(it)
        } else {
            vec![unnamed_trait(it)]
        };
        for name in found {
            if !name.is_empty() && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names
}

fn unnamed_trait(it: Record) -> String {
    if it.is_a("PredTrait") {
        one_line(it.str("summary"))
    } else if it.is_a("SideEffectsTraitBase") {
        let effects: Vec<_> =
            it.records("effects").filter_map(|it| it.str("effect").rsplit("::").next()).collect();
        format!("effects: {}", if effects.is_empty() { "none".to_owned() } else { effects.join(", ") })
    } else {
        unqualified(it.str("trait").trim_end_matches("::Impl"))
    }
}

/// C++ on one line, without the namespaces that its names start with.
pub fn unqualified(cpp: &str) -> String {
    if cpp.contains('"') {
        return one_line(cpp);
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let pieces: Vec<_> = cpp.split("::").collect();
    let mut text = String::new();
    for piece in &pieces[..pieces.len() - 1] {
        let before = piece.trim_end_matches(is_in_name);
        let is_class = piece[before.len()..].starts_with(char::is_uppercase) || piece.ends_with('>');
        text.extend(if is_class { [*piece, "::"] } else { [before, ""] });
    }
    one_line(&(text + pieces[pieces.len() - 1]))
}

/// The text with each run of white space made one space.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.push_str(word);
        line.push(' ');
    }
    line.pop();
    line
}

/// The text without the indentation that its lines share. The first line follows `[{`, so it has none to share.
pub fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let mut lines = text.trim_end().lines();
    let mut dedented = String::with_capacity(text.len());
    dedented.push_str(lines.next().unwrap_or("").trim());
    let shared = lines.clone().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    for line in lines {
        if !dedented.is_empty() {
            dedented.push('\n');
        }
        dedented.push_str(line[shared.min(indentation(line))..].trim_end());
    }
    dedented
}
