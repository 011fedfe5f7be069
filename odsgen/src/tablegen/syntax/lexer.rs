//! Recognises one lexeme, or one preprocessor directive, at the start of some text.

use memchr::{memchr, memchr2, memchr3};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{digit1, hex_digit1, one_of, space1};
use nom::combinator::{eof, not, opt, peek, recognize, value, verify};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

type Lexed<'a, T> = IResult<&'a [u8], T, ()>;

/// A kind of lexeme. Its text is what the lexer consumed.
#[derive(Clone, Copy)]
pub enum Lexeme {
    Word,
    Decimal,
    Hexadecimal,
    Binary,
    Operator,
    DagName,
    String {
        has_escapes: bool,
    },
    Code,
    Ellipsis,
    Punct(u8),
    /// Text that is no token, and why.
    Invalid(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = u8::is_ascii_alphanumeric(&byte) || byte == b'_';
        byte += 1;
    }
    table
};

pub fn word(input: &[u8]) -> Lexed<'_, &[u8]> {
    take_while1(|byte| IS_WORD_BYTE[byte as usize])(input)
}

/// The lexeme at the start of `input`, which is not empty, and what follows it.
#[inline]
pub fn lexeme(input: &[u8]) -> (&[u8], Lexeme) {
    let after = &input[1..];
    let lexed = match input[0] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => value(Lexeme::Word, word).parse(input),
        b'0'..=b'9' | b'-' | b'+' => number_or_word(input),
        b'!' => value(Lexeme::Operator, take_while(|byte: u8| byte.is_ascii_alphabetic())).parse(after),
        b'$' => value(Lexeme::DagName, verify(word, |name: &[u8]| !name[0].is_ascii_digit())).parse(after),
        b'"' => return string(after),
        b'[' if after.first() == Some(&b'{') => return code(&after[1..]),
        b'.' => alt((value(Lexeme::Ellipsis, tag("...")), value(Lexeme::Punct(b'.'), tag(".")))).parse(input),
        byte @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b';' | b':' | b'=' | b'?'
        | b'#') => {
            return (after, Lexeme::Punct(byte));
        }
        _ => Err(nom::Err::Error(())),
    };
    lexed.unwrap_or_else(|_| match input {
        [b'/', b'*', ..] => (&[][..], Lexeme::Invalid("this comment has no closing `*/`")),
        [0xC2, 0xA0, rest @ ..] => (rest, Lexeme::Invalid("this is a no-break space; use a plain one")),
        [b'$', ..] => (after, Lexeme::Invalid("expected a name after `$`")),
        [b'\'', ..] => (after, Lexeme::Invalid("strings are written in double quotes")),
        _ => {
            let continuation = after.iter().take_while(|byte| !byte.is_ascii()).count();
            (
                &after[continuation..],
                Lexeme::Invalid("this character has no meaning outside strings and comments"),
            )
        }
    })
}

/// The lexemes of a whole text, with no regard to the preprocessor.
#[cfg(feature = "lsp")]
pub fn lexemes(text: &str) -> impl Iterator<Item = (Lexeme, std::ops::Range<usize>)> {
    let mut rest = text.as_bytes();
    std::iter::from_fn(move || {
        let start = Some(trivia(rest).0).filter(|it| !it.is_empty())?;
        let found;
        (rest, found) = lexeme(start);
        Some((found, text.len() - start.len()..text.len() - rest.len()))
    })
}

/// A name may start with digits, as in `3DVector`.
#[inline(never)]
fn number_or_word(input: &[u8]) -> Lexed<'_, Lexeme> {
    let letter = verify(word, |rest: &[u8]| !rest[0].is_ascii_digit());
    alt((
        value(Lexeme::Hexadecimal, preceded(tag("0x"), hex_digit1)),
        value(Lexeme::Binary, preceded(tag("0b"), take_while1(|byte| byte == b'0' || byte == b'1'))),
        value(Lexeme::Word, (digit1, letter)),
        value(Lexeme::Decimal, (opt(one_of("+-")), digit1)),
        one_of("+-").map(|sign| Lexeme::Punct(sign as u8)),
    ))
    .parse(input)
}

fn string(mut rest: &[u8]) -> (&[u8], Lexeme) {
    let mut has_escapes = false;
    loop {
        rest = &rest[memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len())..];
        match rest {
            [b'"', after @ ..] => return (after, Lexeme::String { has_escapes }),
            [b'\\', escaped, after @ ..] if *escaped != b'\n' => (has_escapes, rest) = (true, after),
            _ => return (rest, Lexeme::Invalid("this string has no closing `\"` on its line")),
        }
    }
}

fn code(mut rest: &[u8]) -> (&[u8], Lexeme) {
    while let Some(brace) = memchr(b'}', rest) {
        rest = &rest[brace + 1..];
        if let [b']', after @ ..] = rest {
            return (after, Lexeme::Code);
        }
    }
    (&[], Lexeme::Invalid("this code block has no closing `}]`"))
}

/// Skips white space and comments, and says whether a line ended among them.
#[inline]
pub fn trivia(mut rest: &[u8]) -> (&[u8], bool) {
    let mut line_ended = false;
    loop {
        match rest {
            [b'0'..=u8::MAX, ..] => return (rest, line_ended),
            [b' ' | b'\t', after @ ..] => rest = after,
            [b'\n', after @ ..] => (rest, line_ended) = (after, true),
            [b'/', b'/', ..] => rest = line_end(rest),
            [b'/', b'*', inside @ ..] => match block_comment(inside) {
                Some(after) => rest = after,
                None => return (rest, line_ended),
            },
            _ => return (rest, line_ended),
        }
    }
}

pub fn line_end(input: &[u8]) -> &[u8] {
    &input[memchr(b'\n', input).unwrap_or(input.len())..]
}

/// Block comments nest.
fn block_comment(mut rest: &[u8]) -> Option<&[u8]> {
    let mut depth = 1;
    while depth > 0 {
        (rest, depth) = match &rest[memchr2(b'*', b'/', rest)?..] {
            [b'*', b'/', after @ ..] => (after, depth - 1),
            [b'/', b'*', after @ ..] => (after, depth + 1),
            other => (&other[1..], depth),
        };
    }
    Some(rest)
}

/// A directive, with the macro name that follows it if there is one.
pub fn directive(input: &[u8]) -> Lexed<'_, (Directive, Option<&[u8]>)> {
    let kind = alt((
        value(Directive::Define, tag("define")),
        value(Directive::Ifdef, tag("ifdef")),
        value(Directive::Ifndef, tag("ifndef")),
        value(Directive::Else, tag("else")),
        value(Directive::Endif, tag("endif")),
    ));
    let boundary = peek(alt((recognize(one_of(" \t\n/")), eof)));
    preceded(tag("#"), (terminated(kind, boundary), opt(preceded((space1, not(digit1)), word)))).parse(input)
}
