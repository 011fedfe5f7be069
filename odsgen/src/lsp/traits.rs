//! The names inside an op's traits: its parts in predicates, and other ops by their C++ classes.

use std::ops::Range;

use nom::Offset;
use rustc_hash::FxHashSet;

use super::cursor::is_word_byte;
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// An op's traits, with the traits and predicates that they are made of.
pub struct Traits<'r>(Vec<Record<'r>>);

impl<'r> Traits<'r> {
    pub fn of(op: Record<'r>) -> Self {
        let mut all = Vec::from_iter(op.records("traits"));
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        while let Some(&it) = all.get(next) {
            let inner = it.records("traits").chain(it.record("predicate")).chain(it.records("children"));
            all.extend(inner.filter(|it| seen.insert(it.id())));
            next += 1;
        }
        Traits(all)
    }

    fn texts(&self, field: &'static str) -> impl Iterator<Item = Text<'r>> {
        self.0.iter().filter_map(move |it| it.text(field))
    }

    /// The C++ of the predicates.
    pub fn code(&self) -> impl Iterator<Item = Text<'r>> {
        ["predExpr", "replacement", "prefix", "suffix"].into_iter().flat_map(|field| self.texts(field))
    }

    /// Strings that name no part, even if they read like one.
    pub fn labels(&self) -> impl Iterator<Item = Text<'r>> {
        let methods = self.0.iter().flat_map(|it| it.list("alwaysOverriddenMethods"));
        self.texts("summary").chain(methods.filter_map(|it| it.as_text()))
    }

    /// Each C++ name that a trait is given, as in `HasParent<"a::BOp">`, and the place of its last word.
    pub fn classes(&self) -> impl Iterator<Item = (&'r str, Span)> {
        self.texts("trait").flat_map(|text| {
            text.as_str().split(['<', ',', '>']).skip(1).map(str::trim).map(move |class| {
                let end = text.as_str().offset(class) + class.len();
                (class, text.span_of(end - class.bytes().rev().take_while(is_word_byte).count()..end))
            })
        })
    }
}

/// The names of the getters that `code` calls on the op itself.
pub fn own_getters(code: &str) -> Vec<Range<usize>> {
    let calls = code.match_indices("()").filter_map(|(end, _)| {
        let start = end - code[..end].bytes().rev().take_while(is_word_byte).count();
        let before = code[..start].trim_end();
        let is_own = match before.strip_suffix('.').or(before.strip_suffix("->")) {
            Some(receiver) => ["$_op", "this", ">($_op)", ">(&$_op)"].iter().any(|it| receiver.ends_with(it)),
            None => !before.ends_with("::"),
        };
        (is_own && code[start..].starts_with("get")).then_some(start..end)
    });
    calls.collect()
}
