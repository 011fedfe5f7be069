//! The tokens of C++. Each parser skips the space and comments before its token.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, none_of};
use nom::combinator::{map_opt, verify};
use nom::multi::{fold_many0, fold_many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::syntax::Node;
use crate::model::CppScalar;

pub(super) type Parsed<'s, T> = IResult<&'s str, T, ()>;

/// The parser does not apply here; another may.
pub(super) const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// The text after any space and comments.
pub(super) fn skip(mut input: &str) -> &str {
    loop {
        input = input.trim_ascii_start();
        input = match input.as_bytes() {
            [b'/', b'/', ..] => input.split_once('\n').map_or("", |(_, rest)| rest),
            [b'/', b'*', ..] => match input[2..].split_once("*/") {
                Some((_, rest)) => rest,
                None => return input,
            },
            _ => return input,
        };
    }
}

pub(super) fn symbol<'s>(text: &'static str) -> impl Fn(&'s str) -> Parsed<'s, ()> {
    move |input| skip(input).strip_prefix(text).map(|rest| (rest, ())).ok_or(NO_MATCH)
}

pub(super) fn keyword<'s>(text: &'static str) -> impl Fn(&'s str) -> Parsed<'s, &'s str> {
    move |input| verify(word, |found: &str| found == text).parse(input)
}

/// A run of letters, digits and underscores.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_')(skip(input))
}

pub(super) fn identifier(input: &str) -> Parsed<'_, &str> {
    verify(word, |found: &str| !found.as_bytes()[0].is_ascii_digit()).parse(input)
}

/// `42`, `0xffULL`, `1'000`, `1e-5f`
pub(super) fn number(input: &str) -> Parsed<'_, Node<'_>> {
    let input = skip(input);
    let digits = || take_while(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '\'');
    let (mut rest, head) = digits()(input)?;
    let is_hex = head.starts_with("0x") || head.starts_with("0X");
    if !is_hex && head.ends_with(['e', 'E']) && rest.starts_with(['+', '-']) {
        (rest, _) = digits()(&rest[1..])?;
    }
    let text = input[..input.len() - rest.len()].replace('\'', "").to_ascii_lowercase();
    if !is_hex && text.contains(['.', 'e']) {
        let value = match text.strip_suffix('f') {
            Some(single) => single.parse::<f32>().map(|it| Node::Float(it.into(), CppScalar::Float)),
            None => text.parse().map(|it| Node::Float(it, CppScalar::Double)),
        };
        return Ok((rest, value.map_err(|_| NO_MATCH)?));
    }
    let (text, suffix) = text.split_at(text.trim_end_matches(['u', 'l', 'z']).len());
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x', ..] => (&text[2..], 16),
        [b'0', b'b', ..] => (&text[2..], 2),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|_| NO_MATCH)?;
    // The first type that holds the value and that the suffix allows. A decimal is unsigned only if it says so.
    let fits = |&(width, is_signed): &(u32, bool)| {
        let has_sign = if suffix.contains('u') { !is_signed } else { is_signed || radix != 10 };
        has_sign
            && (width == 64 || !suffix.contains(['l', 'z']))
            && value <= u64::MAX >> (64 - width + u32::from(is_signed))
    };
    let ty = match [(32, true), (32, false), (64, true), (64, false)].into_iter().find(fits) {
        Some((width, true)) => CppScalar::Signed(width),
        Some((width, false)) => CppScalar::Unsigned(width),
        // What `-9223372036854775808` negates, as TableGen writes the least integer.
        None if value == 1 << 63 => CppScalar::INT64,
        None => CppScalar::UINT64,
    };
    Ok((rest, Node::Int(value.cast_signed(), ty)))
}

/// String literals side by side, which are one string.
pub(super) fn string(input: &str) -> Parsed<'_, Node<'_>> {
    let contents = fold_many0(alt((escape, none_of("\"\\"))), String::new, |mut text, c| {
        text.push(c);
        text
    });
    fold_many1(delimited(symbol("\""), contents, char('"')), String::new, |text, piece| text + &piece)
        .map(Node::Str)
        .parse(input)
}

/// `'a'`, which is a number.
pub(super) fn character(input: &str) -> Parsed<'_, Node<'_>> {
    delimited(symbol("'"), verify(alt((escape, none_of("'\\"))), char::is_ascii), char('\''))
        .map(|c| Node::Int(u32::from(c).into(), CppScalar::Signed(8)))
        .parse(input)
}

fn escape(input: &str) -> Parsed<'_, char> {
    let ascii =
        |radix| move |digits| u8::from_str_radix(digits, radix).ok().filter(u8::is_ascii).map(char::from);
    let hex = map_opt(preceded(char('x'), take_while1(|c: char| c.is_ascii_hexdigit())), ascii(16));
    let octal = map_opt(take_while_m_n(1, 3, |c: char| c.is_digit(8)), ascii(8));
    let named = map_opt(anychar, |c| match c {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '\\' | '"' | '\'' | '?' => Some(c),
        _ => None,
    });
    preceded(char('\\'), alt((hex, octal, named))).parse(input)
}
