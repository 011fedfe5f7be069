//! What may be written at a place. The text there is half typed, so this looks at lexemes and parses nothing.

use std::ops::Range;

use crate::tablegen::{Lexeme, lexemes};

pub fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

pub enum Wanted {
    Nothing,
    Path,
    FormatElement,
    Field,
    Class,
    Multiclass,
    Operator,
    /// A value in the list of a definition's traits.
    Trait,
    Value,
}

pub struct Cursor<'t> {
    pub wanted: Wanted,
    /// The bytes that a completion replaces.
    pub typed: Range<usize>,
    /// The bytes of the `def` or `class` around the cursor, as far as the next one.
    pub statement: Range<usize>,
    /// The classes that it derives from.
    pub parents: Vec<&'t str>,
    /// The `$names` that it declares, without their `$`.
    pub parts: Vec<&'t str>,
}

struct Token<'t> {
    kind: Lexeme,
    text: &'t str,
    bytes: Range<usize>,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, offset: usize) -> Self {
        let token =
            |(kind, bytes): (_, Range<_>)| Token { kind, text: text.get(bytes.clone()).unwrap_or(""), bytes };
        let all: Vec<_> = lexemes(text).map(token).collect();
        let starts = |it: &Token| matches!(it.text, "def" | "defm" | "class" | "multiclass" | "include");
        let here = all.partition_point(|it| it.bytes.start < offset);
        let first = all[..here].iter().rposition(starts).unwrap_or(0);
        let last = all[here..].iter().position(starts).map_or(all.len(), |count| here + count);
        let statement = &all[first..last];
        let (wanted, typed) = wanted_at(&all[first..here], &text[..offset]);
        let outermost = nested(head(statement)).filter(|&(depth, _)| depth == 0).map(|(_, token)| token);
        let parents = outermost.skip_while(|it| it.text != ":").filter(|it| matches!(it.kind, Lexeme::Word));
        let start_of = |position: usize| all.get(position).map_or(text.len(), |it| it.bytes.start);
        Cursor {
            wanted,
            typed: typed..offset,
            statement: start_of(first)..start_of(last),
            parents: parents.map(|it| it.text).collect(),
            parts: statement
                .iter()
                .filter(|it| matches!(it.kind, Lexeme::DagName))
                .map(|it| &it.text[1..])
                .collect(),
        }
    }
}

/// What goes on from the end of `text`, whose last statement has begun these `tokens`, and where it starts.
fn wanted_at(tokens: &[Token], text: &str) -> (Wanted, usize) {
    let offset = text.len();
    let start = |is_part: &dyn Fn(&u8) -> bool| offset - text.bytes().rev().take_while(is_part).count();
    let is_open_text = |it: &&Token| match it.kind {
        Lexeme::String { .. } | Lexeme::Code => offset < it.bytes.end,
        Lexeme::Invalid(_) => offset <= it.bytes.end && it.text.starts_with(['"', '[']),
        _ => false,
    };
    let gap = &text[tokens.last().map_or(0, |it| it.bytes.end.min(offset))..];
    let is_in_comment = gap.rsplit('\n').next().is_some_and(|it| it.contains("//"))
        || gap.matches("/*").count() > gap.matches("*/").count();
    let is_format =
        || tokens.iter().rev().take_while(|it| it.text != ";").any(|it| it.text == "assemblyFormat");
    match tokens.last().filter(is_open_text) {
        _ if is_in_comment => (Wanted::Nothing, offset),
        Some(string) if tokens.len() == 2 && tokens[0].text == "include" => {
            (Wanted::Path, string.bytes.start + 1)
        }
        Some(_) if is_format() => {
            (Wanted::FormatElement, start(&|it| is_word_byte(it) || b"$-".contains(it)))
        }
        Some(_) => (Wanted::Nothing, offset),
        None => {
            let start = start(&is_word_byte);
            (
                wanted_after(&tokens[..tokens.partition_point(|it| it.bytes.end <= start)], &text[..start]),
                start,
            )
        }
    }
}

/// Which name follows the whole `tokens` of a statement, with which `text` ends.
fn wanted_after(tokens: &[Token], text: &str) -> Wanted {
    let is_in_head = head(tokens).len() == tokens.len();
    let depth = nested(tokens).last().map_or(0, |(depth, _)| depth);
    let count = |text| tokens.iter().filter(|it| it.text == text).count();
    match tokens.last().map(|it| it.text) {
        _ if text.ends_with('!') => Wanted::Operator,
        _ if text.ends_with(['$', '"', '/']) => Wanted::Nothing,
        Some("def" | "defm" | "class" | "multiclass" | "defvar") => Wanted::Nothing,
        Some("let") => Wanted::Field,
        Some(":" | ",") if is_in_head && depth == 0 => match tokens[0].text {
            "defm" | "multiclass" => Wanted::Multiclass,
            _ => Wanted::Class,
        },
        Some("[" | ",") if is_in_head && count("[") > count("]") && depth == 2 => Wanted::Trait,
        _ => Wanted::Value,
    }
}

/// The tokens before a statement's body or end.
fn head<'a, 't>(tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    &tokens[..nested(tokens)
        .position(|(depth, it)| depth == 0 && matches!(it.text, "{" | ";"))
        .unwrap_or(tokens.len())]
}

/// Each token, with how many `<`, `(` and `[` are open after it.
fn nested<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = (usize, &'a Token<'t>)> {
    tokens.iter().scan(0usize, |depth, token| {
        match token.text {
            "<" | "(" | "[" => *depth += 1,
            ">" | ")" | "]" => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((*depth, token))
    })
}
