//! Adds the names that only ODS gives a meaning to the index: the `$names` of a definition's parts, and the
//! targets of overlays. Both stand inside strings.

use std::ops::Range;

use nom::Offset;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::is_word_byte;
use crate::source::{SourceMap, Span};
use crate::tablegen::{DagArg, Declared, Index, Lexeme, Record, Records, Text, Use, lexemes};

/// The dags that name the parts of ops, types and attributes.
const LISTS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];

pub fn of(record: Record<'_>) -> impl Iterator<Item = (Text<'_>, DagArg<'_>)> {
    let lists = LISTS.into_iter().filter_map(move |field| record.dag(field));
    lists.flat_map(|dag| dag.args()).filter_map(|part| Some((part.name?, part)))
}

/// The records that have parts, but for those among the base files.
pub fn owners<'r>(records: &'r Records, sources: &'r SourceMap) -> impl Iterator<Item = Record<'r>> {
    records.defs().filter(|it| (it.is_a("Op") || it.is_a("AttrOrTypeDef")) && !sources.is_library(it.span()))
}

pub fn index(records: &Records, sources: &SourceMap, index: &mut Index) {
    let statements: FxHashMap<_, _> = index.declarations.iter().map(|it| (it.name, it.whole)).collect();
    let mut declared: FxHashSet<_> = statements.keys().copied().collect();
    let classes = index.declarations.iter().filter(|it| it.kind == Declared::Class);
    let classes: FxHashMap<_, _> = classes.map(|it| (sources.text(it.name), *it)).collect();
    for record in owners(records, sources) {
        // A name that was computed is not written anywhere.
        let written = of(record).map(|(name, _)| (name.as_str(), name.span()));
        let parts: FxHashMap<_, _> = written.filter(|&(name, span)| sources.text(span) == name).collect();
        parts
            .values()
            .filter(|it| declared.insert(**it))
            .for_each(|&it| index.declare(Declared::Part, it, it));
        let mut add = |at: Span| index.uses.extend(parts.get(sources.text(at)).map(|&of| Use { at, of }));
        if let Some(format) = record.text("assemblyFormat") {
            variables(format.as_str()).for_each(|range| add(format.span_of(range)));
        }
        let own_classes = record.classes().filter_map(|it| Some(classes.get(it)?.whole));
        for statement in
            own_classes.filter(|it| !sources.is_library(*it)).chain(statements.get(&record.span()).copied())
        {
            let at = |offset: usize| statement.start + offset as u32;
            mentions(sources.text(statement))
                .into_iter()
                .for_each(|it| add(Span { start: at(it.start), end: at(it.end) }));
        }
    }
    let amendments = records.derived_from("OverlayAmendment");
    for text in amendments.flat_map(|it| [it.text("targets"), it.text("except")]).flatten() {
        for name in text.as_str().split_whitespace() {
            let start = text.as_str().offset(name);
            let of = records.def(name).map(Record::span).or_else(|| Some(classes.get(name)?.name));
            index.uses.extend(of.map(|of| Use { at: text.span_of(start..start + name.len()), of }));
        }
    }
}

/// The names after each `$`.
fn variables(text: &str) -> impl Iterator<Item = Range<usize>> {
    let name = |start: usize| start..start + text[start..].bytes().take_while(is_word_byte).count();
    text.match_indices('$').map(move |(at, _)| name(at + 1))
}

/// What may name a part in a statement: a `$name` in code, and a whole string in a list, as traits take them.
fn mentions(statement: &str) -> Vec<Range<usize>> {
    let (mut found, mut open_lists, mut is_prose) = (Vec::new(), 0usize, false);
    for (lexeme, range) in lexemes(statement) {
        let text = statement.get(range.clone()).unwrap_or_default();
        match lexeme {
            Lexeme::Word => is_prose |= matches!(text, "summary" | "description"),
            Lexeme::Punct(b';') => is_prose = false,
            Lexeme::Punct(b'[') => open_lists += 1,
            Lexeme::Punct(b']') => open_lists = open_lists.saturating_sub(1),
            Lexeme::String { .. } | Lexeme::Code if !is_prose => {
                found.extend(variables(text).map(|it| range.start + it.start..range.start + it.end));
                found.extend((open_lists > 0).then(|| range.start + 1..range.end - 1));
            }
            _ => {}
        }
    }
    found
}
