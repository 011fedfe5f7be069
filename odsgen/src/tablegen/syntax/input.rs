//! Tokens as nom's input, the parsers of single tokens, and syntax errors.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use nom::combinator::{cut, not, opt};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many_till, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Needed, Parser};

use super::ast::{Name, Statement};
use super::statement::statement;
use super::token::{KEYWORDS, Keyword, Tok, Token};
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::{SourceMap, Span};
use crate::tablegen::heap::Val;
use crate::tablegen::limits;

/// The tokens still to parse. The last is [`Tok::End`], which no parser consumes.
#[derive(Clone, Copy)]
pub struct Tokens<'t> {
    rest: &'t [Token],
    depth: usize,
    arena: &'t Bump,
}

pub type Parsed<'t, T> = IResult<Tokens<'t>, T, SyntaxError>;

#[derive(Clone, Copy)]
pub struct SyntaxError {
    /// How many tokens were left.
    remaining: usize,
    expected: Expected,
}

#[derive(Clone, Copy)]
pub enum Expected {
    Punct(u8),
    CommaOr(u8),
    Keyword(Keyword),
    Thing(&'static &'static str),
    LessNesting,
}

impl<'t> Tokens<'t> {
    #[inline(always)]
    pub fn peek(self) -> Tok {
        self.rest[0].kind
    }

    #[inline(always)]
    pub fn is_at(self, byte: u8) -> bool {
        matches!(self.rest[0].kind, Tok::Punct(found) if found == byte)
    }

    #[inline(always)]
    pub fn peek_second(self) -> Tok {
        if self.rest.len() > 1 { self.rest[1].kind } else { Tok::End }
    }

    #[inline(always)]
    pub fn span(self) -> Span {
        self.rest[0].span
    }

    #[inline(always)]
    pub fn advance(self) -> Self {
        Tokens { rest: &self.rest[1..], ..self }
    }

    /// The span of the tokens between here and `later`, of which there is at least one.
    pub fn span_until(self, later: Tokens<'_>) -> Span {
        self.span().to(self.rest[self.rest.len() - later.rest.len() - 1].span)
    }

    pub fn expected<T>(self, expected: Expected) -> Parsed<'t, T> {
        Err(nom::Err::Error(SyntaxError { remaining: self.rest.len(), expected }))
    }

    /// The same tokens, one level of nesting down.
    pub fn deeper(self) -> Result<Self, nom::Err<SyntaxError>> {
        if self.depth >= limits::NESTING {
            return Err(nom::Err::Failure(SyntaxError {
                remaining: self.rest.len(),
                expected: Expected::LessNesting,
            }));
        }
        Ok(Tokens { depth: self.depth + 1, ..self })
    }

    /// The same tokens, back at the nesting of `outer`.
    #[inline(always)]
    pub fn level_with(self, outer: Tokens<'_>) -> Self {
        Tokens { depth: outer.depth, ..self }
    }

    /// Moves a node to the arena of the syntax tree.
    pub fn keep<T>(self, node: T) -> &'t T {
        self.arena.alloc(node)
    }

    pub fn keep_one<T>(self, node: T) -> &'t [T] {
        std::slice::from_ref(self.keep(node))
    }

    pub fn keep_all<T>(self, nodes: impl IntoIterator<Item = T>) -> &'t [T] {
        ArenaVec::from_iter_in(nodes, self.arena).into_bump_slice()
    }

    pub fn keep_after<T: Copy>(self, first: T, others: &[T]) -> &'t [T] {
        self.keep_all(std::iter::once(first).chain(others.iter().copied()))
    }

    /// An empty list in that arena, with room for most.
    pub fn list<T>(self) -> ArenaVec<'t, T> {
        ArenaVec::with_capacity_in(4, self.arena)
    }
}

pub fn punct<'t>(byte: u8) -> impl Fn(Tokens<'t>) -> Parsed<'t, ()> + Copy {
    move |input| match input.peek() {
        Tok::Punct(found) if found == byte => Ok((input.advance(), ())),
        _ => input.expected(Expected::Punct(byte)),
    }
}

pub fn keyword<'t>(keyword: Keyword) -> impl Fn(Tokens<'t>) -> Parsed<'t, ()> {
    move |input| match input.peek() {
        Tok::Keyword(found) if found == keyword => Ok((input.advance(), ())),
        _ => input.expected(Expected::Keyword(keyword)),
    }
}

pub fn name(input: Tokens<'_>) -> Parsed<'_, Name> {
    match input.peek() {
        Tok::Name(sym) => Ok((input.advance(), Name { sym, span: input.span() })),
        _ => input.expected(Expected::Thing(&"a name")),
    }
}

/// `parser`, if the next token is `byte`.
pub fn after<'t, T>(
    byte: u8,
    parser: impl Parser<Tokens<'t>, Output = T, Error = SyntaxError>,
) -> impl Parser<Tokens<'t>, Output = Option<T>, Error = SyntaxError> {
    opt(preceded(punct(byte), cut(parser)))
}

/// `item ("," item)*`
pub fn commas<'t, T: 't>(
    input: Tokens<'t>,
    item: impl Fn(Tokens<'t>) -> Parsed<'t, T>,
) -> Parsed<'t, &'t [T]> {
    let mut items = input.list();
    let (rest, _) = separated_list1(punct(b','), cut(item).map(|item| items.push(item))).parse(input)?;
    Ok((rest, items.into_bump_slice()))
}

/// `item* "}"`
pub fn all_until_brace<'t, T: 't>(
    input: Tokens<'t>,
    item: impl Fn(Tokens<'t>) -> Parsed<'t, T>,
) -> Parsed<'t, &'t [T]> {
    let mut items = input.list();
    let (rest, _) = many_till(item.map(|item| items.push(item)), punct(b'}')).parse(input)?;
    Ok((rest, items.into_bump_slice()))
}

/// `[item ("," item)*] close`, where a last `","` is allowed only before `]`.
pub fn commas_until<'t, T: 't>(
    close: u8,
    item: impl Fn(Tokens<'t>) -> Parsed<'t, T> + Copy,
) -> impl Fn(Tokens<'t>) -> Parsed<'t, &'t [T]> {
    move |input| {
        let (rest, items) = match close {
            _ if input.is_at(close) => (input, &[][..]),
            b']' => commas_and_last(input, close, item)?,
            _ => commas(input, item)?,
        };
        if rest.is_at(close) { Ok((rest.advance(), items)) } else { rest.expected(Expected::CommaOr(close)) }
    }
}

/// `item ("," item)* [","]`, up to `close`.
pub fn commas_and_last<'t, T: 't>(
    input: Tokens<'t>,
    close: u8,
    item: impl Fn(Tokens<'t>) -> Parsed<'t, T>,
) -> Parsed<'t, &'t [T]> {
    let mut items = input.list();
    let item = preceded(not(punct(close)), cut(item)).map(|item| items.push(item));
    let (rest, _) = terminated(separated_list1(punct(b','), item), opt(punct(b','))).parse(input)?;
    Ok((rest, items.into_bump_slice()))
}

/// The top-level statements of a batch of tokens.
pub struct Statements<'t> {
    tokens: Tokens<'t>,
    sources: &'t SourceMap,
}

/// A statement that could not be parsed.
pub struct Skipped<'t> {
    pub tokens: &'t [Token],
    /// `None` if the lexer has reported a bad token in it: what the parser makes of that is noise.
    pub error: Option<Box<Diagnostic>>,
}

impl<'t> Statements<'t> {
    pub fn new(batch: &'t [Token], sources: &'t SourceMap, arena: &'t Bump) -> Self {
        Statements { tokens: Tokens { rest: batch, depth: 0, arena }, sources }
    }

    /// Skips past the error at `failed`, to what surely starts another top-level statement. A `let` may
    /// be the rest of a body whose `{` is missing.
    fn recover(&mut self, failed: usize) {
        let tokens = self.tokens.rest;
        let mut open_braces = 0usize;
        let next = tokens.windows(2).enumerate().position(|(index, pair)| {
            match pair[0].kind {
                Tok::Punct(b'{') => open_braces += 1,
                Tok::Punct(b'}') => open_braces = open_braces.saturating_sub(1),
                _ => {}
            }
            let starts = match (pair[0].kind, pair[1].kind) {
                (_, Tok::Keyword(Keyword::Def | Keyword::Defm | Keyword::Class | Keyword::Multiclass)) => {
                    true
                }
                (Tok::Punct(b';' | b'}'), Tok::Keyword(word)) => {
                    word.starts_statement() && word != Keyword::Let
                }
                (Tok::Punct(b'}'), Tok::Name(_)) => true,
                _ => false,
            };
            starts && open_braces == 0 && index + 1 >= failed
        });
        self.tokens.rest = &tokens[next.map_or(tokens.len() - 1, |index| index + 1)..];
    }

    fn describe(&self, failed: usize, expected: Expected) -> Diagnostic {
        let found = self.tokens.rest[failed];
        let text = self.sources.text(found.span);
        let wanted = match expected {
            Expected::Punct(byte) => format!("`{}`", byte as char),
            Expected::CommaOr(byte) => format!("`,` or `{}`", byte as char),
            Expected::Keyword(keyword) => format!("`{}`", KEYWORDS[keyword as usize].1),
            Expected::Thing(thing) => thing.to_string(),
            Expected::LessNesting => {
                return Diagnostic::error(
                    found.span,
                    format!("this nests deeper than the limit of {}", limits::NESTING),
                );
            }
        };
        let shown = match found.kind {
            Tok::End => "the end of the input".into(),
            Tok::Literal(Val::Str(_)) => "a string".into(),
            Tok::Keyword(_) => format!("the keyword `{text}`"),
            _ => format!("`{text}`"),
        };
        let message = format!("expected {wanted}, found {shown}");
        match (expected, found.kind) {
            (Expected::Punct(b';'), _) if failed > 0 => {
                let end = self.tokens.rest[failed - 1].span.end;
                let gap = Span { start: end, end };
                Diagnostic::error(gap, message).label(gap, "add `;` here").fix(Fix::Insert(gap, ";"))
            }
            (Expected::Thing(_), Tok::Name(_)) => {
                Diagnostic::error(found.span, message).suggest(text, KEYWORDS.iter().map(|(_, word)| word))
            }
            (Expected::Thing(_), Tok::Punct(b')' | b'>' | b'}'))
                if failed > 0 && self.tokens.rest[failed - 1].kind == Tok::Punct(b',') =>
            {
                let comma = self.tokens.rest[failed - 1].span;
                Diagnostic::error(found.span, message)
                    .label(comma, "remove this comma")
                    .fix(Fix::Remove(comma))
            }
            (_, Tok::Punct(b';')) if failed == 0 => {
                Diagnostic::error(found.span, message).help("remove the `;`").fix(Fix::Remove(found.span))
            }
            _ => Diagnostic::error(found.span, message),
        }
    }
}

impl<'t> Iterator for Statements<'t> {
    type Item = Result<Statement<'t>, Skipped<'t>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.tokens.peek() == Tok::End {
            return None;
        }
        let error = match statement(self.tokens) {
            Ok((rest, statement)) => {
                self.tokens = rest;
                return Some(Ok(statement));
            }
            Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error,
            Err(nom::Err::Incomplete(_)) => return None,
        };
        let tokens = self.tokens.rest;
        let failed = tokens.len() - error.remaining;
        let is_echo = tokens[..=failed].iter().any(|token| token.kind == Tok::Literal(Val::Error));
        let error = (!is_echo).then(|| self.describe(failed, error.expected).into());
        self.recover(failed);
        Some(Err(Skipped { tokens: &tokens[..tokens.len() - self.tokens.rest.len()], error }))
    }
}

impl ParseError<Tokens<'_>> for SyntaxError {
    fn from_error_kind(input: Tokens<'_>, _: ErrorKind) -> Self {
        SyntaxError { remaining: input.rest.len(), expected: Expected::Thing(&"something else") }
    }

    fn append(_: Tokens<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'t> nom::Input for Tokens<'t> {
    type Item = &'t Token;
    type Iter = std::slice::Iter<'t, Token>;
    type IterIndices = std::iter::Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.rest.len()
    }

    fn take(&self, index: usize) -> Self {
        Tokens { rest: &self.rest[..index], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        Tokens { rest: &self.rest[index..], ..*self }
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Self::Item) -> bool>(&self, predicate: P) -> Option<usize> {
        self.rest.iter().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.rest.iter()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.rest.iter().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.rest.len() { Ok(count) } else { Err(Needed::new(count - self.rest.len())) }
    }
}
