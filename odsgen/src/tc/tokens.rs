//! The tokens of a `.tc` file, and its syntax errors. Each parser skips the space and comments before its token.

use nom::bytes::complete::{tag, take_until, take_while1};
use nom::character::complete::i64;
use nom::combinator::{cut, opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;

/// How deep calls, parentheses and operators may nest.
pub const NESTING: usize = 64;

pub type Parsed<'s, T> = IResult<&'s str, T, SyntaxError<'s>>;

pub struct SyntaxError<'s> {
    /// The text from the offending token on.
    pub rest: &'s str,
    pub expected: Expected,
}

#[derive(Clone, Copy)]
pub enum Expected {
    Token(&'static str),
    CommaOr(&'static str),
    Thing(&'static str),
    LessNesting,
    EndOfDoc,
}

impl<'s> ParseError<&'s str> for SyntaxError<'s> {
    fn from_error_kind(rest: &'s str, _: ErrorKind) -> Self {
        Self { rest, expected: Expected::Thing("something else") }
    }

    fn append(_: &'s str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl SyntaxError<'_> {
    pub fn diagnostic(&self, file: &SourceFile) -> Diagnostic {
        let length = self.rest.chars().next().map_or(0, char::len_utf8);
        let token = word(self.rest).map_or(&self.rest[..length], |(_, word)| word);
        let found = if token.is_empty() {
            "the end of the file".into()
        } else {
            format!("`{}`", token.escape_debug())
        };
        let message = match self.expected {
            Expected::Token(wanted) => format!("expected `{wanted}`, found {found}"),
            Expected::CommaOr(wanted) => format!("expected `,` or `{wanted}`, found {found}"),
            Expected::Thing(wanted) => format!("expected {wanted}, found {found}"),
            Expected::LessNesting => format!("this nests more than {NESTING} deep"),
            Expected::EndOfDoc => "this doc string has no `\"\"\"` at its end".into(),
        };
        let start = file.text().offset(token).min(file.text().trim_end().len());
        Diagnostic::error(file.span_of(start..start + token.len()), message)
    }
}

/// The text after any space and comments.
pub fn skip(mut input: &str) -> &str {
    loop {
        input = input.trim_start();
        match input.strip_prefix("//") {
            Some(comment) => input = &comment[comment.find('\n').unwrap_or(comment.len())..],
            None => return input,
        }
    }
}

/// `parser` at the next token. If it does not apply, the error is that `expected` is not there.
pub fn expect<'s, T>(
    expected: Expected,
    mut parser: impl Parser<&'s str, Output = T, Error = SyntaxError<'s>>,
) -> impl FnMut(&'s str) -> Parsed<'s, T> {
    move |input| match parser.parse(skip(input)) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Error(SyntaxError { rest: skip(input), expected })),
        other => other,
    }
}

pub fn symbol<'s>(text: &'static str) -> impl FnMut(&'s str) -> Parsed<'s, &'s str> {
    expect(Expected::Token(text), tag(text))
}

pub fn keyword<'s>(text: &'static str) -> impl FnMut(&'s str) -> Parsed<'s, &'s str> {
    expect(Expected::Token(text), verify(word, move |found: &str| found == text))
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_')(input)
}

/// An identifier, which errors call `what`.
pub fn name<'s>(what: &'static str) -> impl FnMut(&'s str) -> Parsed<'s, &'s str> {
    expect(Expected::Thing(what), verify(word, |found: &str| !found.as_bytes()[0].is_ascii_digit()))
}

pub fn integer(input: &str) -> Parsed<'_, i64> {
    expect(Expected::Thing("an integer of at most 64 bits"), i64)(input)
}

/// The text between two `"""`.
pub fn doc_string(input: &str) -> Parsed<'_, &str> {
    let (rest, _) = symbol("\"\"\"")(input)?;
    let text: Parsed<_> = terminated(take_until("\"\"\""), tag("\"\"\"")).parse(rest);
    text.map_err(|_| nom::Err::Failure(SyntaxError { rest: skip(input), expected: Expected::EndOfDoc }))
}

/// `item ("," item)* close`
pub fn some_until<'s, T>(
    item: impl Parser<&'s str, Output = T, Error = SyntaxError<'s>>,
    close: &'static str,
) -> impl Parser<&'s str, Output = Vec<T>, Error = SyntaxError<'s>> {
    cut(terminated(separated_list1(symbol(","), cut(item)), expect(Expected::CommaOr(close), tag(close))))
}

/// `open (item ("," item)*)? close`
pub fn list<'s, T>(
    open: &'static str,
    item: impl Parser<&'s str, Output = T, Error = SyntaxError<'s>>,
    close: &'static str,
) -> impl Parser<&'s str, Output = Vec<T>, Error = SyntaxError<'s>> {
    preceded(symbol(open), symbol(close).map(|_| Vec::new()).or(some_until(item, close)))
}

/// `parser`, if `opening` comes first.
pub fn after<'s, T>(
    opening: impl Parser<&'s str, Error = SyntaxError<'s>>,
    parser: impl Parser<&'s str, Output = T, Error = SyntaxError<'s>>,
) -> impl Parser<&'s str, Output = Option<T>, Error = SyntaxError<'s>> {
    opt(preceded(opening, cut(parser)))
}

/// The text from the first token of `start` up to `rest`.
pub fn between<'s>(start: &'s str, rest: &str) -> &'s str {
    let start = skip(start);
    &start[..start.offset(rest)]
}
