//! Splits MLIR text into tokens, which are ranges of the input.

/// The classes of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// The end of the text.
    End,
    /// `foo.bar`, `i32`
    Keyword,
    /// `42`, `0xFF`
    Integer,
    /// `1.5e3`
    Float,
    /// `"text"`
    String,
    /// `%value`
    Percent,
    /// `^block`
    Caret,
    /// `#attribute`
    Hash,
    /// `!type`
    Bang,
    /// `@symbol`, `@"symbol"`
    At,
    /// `(`, `->`, `...`, `{-#` and the like.
    Punctuation,
    /// What starts no token, or a string that does not end on its line.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

const KEYWORD: u8 = 1;
const SUFFIX: u8 = 2;
const DIGIT: u8 = 4;
const HEX: u8 = 8;
const BLANK: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => KEYWORD | SUFFIX | DIGIT | HEX,
            b'a'..=b'f' | b'A'..=b'F' => KEYWORD | SUFFIX | HEX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' | b'$' | b'.' => KEYWORD | SUFFIX,
            b'-' => SUFFIX,
            b' ' | b'\n' | b'\t' | b'\r' => BLANK,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn skip(text: &[u8], mut at: usize, class: u8) -> usize {
    while at < text.len() && CLASSES[text[at] as usize] & class != 0 {
        at += 1;
    }
    at
}

/// Whether `name` can be written without quotes.
pub(crate) fn is_keyword(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && skip(name, 0, KEYWORD) == name.len()
}

/// Whether `name` can end a token such as `!dialect.name`.
pub(crate) fn is_suffix(name: &[u8]) -> bool {
    skip(name, 0, SUFFIX) == name.len()
}

/// The first token at or after `start`.
pub(crate) fn lex(text: &[u8], start: usize) -> Token {
    let mut token = Token { kind: TokenKind::End, start, end: start };
    lex_into(text, start, &mut token);
    token
}

/// [`lex`] in place. Copying a token that was just written field by field stalls the processor.
pub(crate) fn lex_into(text: &[u8], mut start: usize, token: &mut Token) {
    use TokenKind::*;
    let peek = |at: usize| text.get(at).copied().unwrap_or(0);
    // Most gaps are one space or none, and this takes no branch for either.
    start += usize::from(peek(start) == b' ');
    loop {
        let Some(&first) = text.get(start) else { return *token = Token { kind: End, start, end: start } };
        let next = start + 1;
        let (kind, end) = match first {
            b' ' | b'\n' | b'\t' | b'\r' | 0 => {
                start = skip(text, next, BLANK);
                continue;
            }
            b'/' if peek(next) == b'/' => {
                start =
                    memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length);
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Keyword, skip(text, next, KEYWORD)),
            b'0'..=b'9' => number(text, start),
            b'%' => prefixed(text, next, Percent),
            b'^' => prefixed(text, next, Caret),
            b'!' => prefixed(text, next, Bang),
            b'#' if text[next..].starts_with(b"-}") => (Punctuation, start + 3),
            b'#' => prefixed(text, next, Hash),
            b'"' => string(text, next, String),
            b'@' if peek(next) == b'"' => string(text, next + 1, At),
            b'@' if peek(next).is_ascii_alphabetic() || peek(next) == b'_' => (At, skip(text, next, KEYWORD)),
            b'-' if peek(next) == b'>' => (Punctuation, start + 2),
            b'{' if text[next..].starts_with(b"-#") => (Punctuation, start + 3),
            b'.' if text[next..].starts_with(b"..") => (Punctuation, start + 3),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b':' | b'=' | b'+' | b'-'
            | b'*' | b'/' | b'?' | b'|' => (Punctuation, next),
            _ => (Invalid, next + text[next..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count()),
        };
        return *token = Token { kind, start, end };
    }
}

#[inline]
fn prefixed(text: &[u8], at: usize, kind: TokenKind) -> (TokenKind, usize) {
    let end = skip(text, at, if text.get(at).is_some_and(u8::is_ascii_digit) { DIGIT } else { SUFFIX });
    (if end == at { TokenKind::Invalid } else { kind }, end)
}

fn number(text: &[u8], start: usize) -> (TokenKind, usize) {
    if let [b'0', b'x', digit, ..] = text[start..]
        && digit.is_ascii_hexdigit()
    {
        return (TokenKind::Integer, skip(text, start + 2, HEX));
    }
    let end = skip(text, start, DIGIT);
    if text.get(end) != Some(&b'.') {
        return (TokenKind::Integer, end);
    }
    let end = skip(text, end + 1, DIGIT);
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            (TokenKind::Float, skip(text, end + 2, DIGIT))
        }
        _ => (TokenKind::Float, end),
    }
}

fn string(text: &[u8], mut at: usize, kind: TokenKind) -> (TokenKind, usize) {
    loop {
        at = memchr::memchr3(b'"', b'\\', b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        match text[at..] {
            [b'"', ..] => return (kind, at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => at += 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => at += 3,
            _ => return (TokenKind::Invalid, at),
        }
    }
}

/// The bytes that the inside of a string token stands for.
pub(crate) fn unescape(mut inside: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(inside.len());
    while let Some(at) = memchr::memchr(b'\\', inside) {
        bytes.extend_from_slice(&inside[..at]);
        let (byte, length) = match inside[at + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            plain @ (b'"' | b'\\') => (plain, 2),
            _ => (const_hex::decode_to_array::<_, 1>(&inside[at + 1..at + 3]).unwrap_or_default()[0], 3),
        };
        bytes.push(byte);
        inside = &inside[at + length..];
    }
    bytes.extend_from_slice(inside);
    bytes
}
