//! Reads tokens, types, attributes and locations.

mod affine;
mod aliases;
mod attrs;
mod choices;
mod dialect;
mod elements;
mod fork;
mod literals;
mod location;
mod resources;
mod types;

use super::lexer::{Token, TokenKind, lex, lex_into};
use crate::{Context, Diagnostic, FileLoc, Ident, Loc, Result};

pub use affine::AffineNames;
pub(super) use attrs::is_attr_keyword;
pub(super) use choices::search;
pub(super) use fork::{Setting, Spent};
pub(crate) use location::TrailingLoc;
pub(super) use types::is_type_keyword;

/// How deep types, attributes and affine expressions may nest, all told. Regions and locations have no limit.
pub const MAX_NESTING: u32 = 256;

/// Reads MLIR text, looking one token ahead.
///
/// `at…` methods look at the next token, `eat` takes it if it fits, and `expect` and `parse_…` fail with a
/// located error if it does not. Punctuation and keywords are given by their spelling.
pub struct Parser<'a> {
    /// Where what is read gets interned.
    pub ctx: &'a mut Context,
    text: &'a str,
    token: Token,
    previous_end: usize,
    /// The offset of `text` among the context's sources.
    base: usize,
    depth: u32,
    aliases: aliases::Aliases<'a>,
    known_types: types::KnownTypes<'a>,
    resources: resources::Resources,
    choices: choices::Choices,
    reread: dialect::Reread,
}

/// A place in the text to come back to, from [`Parser::save`].
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    token: Token,
    previous_end: usize,
}

impl<'a> Parser<'a> {
    /// A parser for `text`, which starts on line `first_line` of `file`. It fails if the text reaches 4 GiB.
    pub fn new(ctx: &'a mut Context, file: &str, first_line: u32, text: &'a str) -> Result<Parser<'a>> {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let file = Ident::new(ctx, file);
        if text.len() >= u32::MAX as usize {
            let loc = Loc::range(ctx, FileLoc::point(file, first_line, 1));
            return Err(Diagnostic::error(ctx, loc, "the text is longer than the limit of 4 GiB"));
        }
        let base = ctx.interner.sources.add(file, first_line, text);
        Ok(Parser::at_base(ctx, text, base))
    }

    fn at_base(ctx: &'a mut Context, text: &'a str, base: usize) -> Parser<'a> {
        Parser {
            base,
            ctx,
            text,
            token: lex(text.as_bytes(), 0),
            previous_end: 0,
            depth: 0,
            aliases: Default::default(),
            known_types: Default::default(),
            resources: Default::default(),
            choices: Default::default(),
            reread: Default::default(),
        }
    }

    /// Reads all of `text` with `parse`.
    pub fn parse_all<T>(
        ctx: &'a mut Context,
        text: &'a str,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser::new(ctx, "<string>", 1, text)?;
        let parsed = parse(&mut parser)?;
        if parser.at_end() { Ok(parsed) } else { Err(parser.expected("the end of the text")) }
    }

    /// The class of the next token.
    #[inline]
    pub fn peek_kind(&self) -> TokenKind {
        self.token.kind
    }

    /// The spelling of the next token.
    #[inline]
    pub fn peek(&self) -> &'a str {
        // With no panic in it, this costs nothing where the spelling is not used.
        self.text.get(self.token.start..self.token.end).unwrap_or_default()
    }

    /// The next token, if it is a keyword.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        (self.token.kind == TokenKind::Keyword).then(|| self.peek())
    }

    /// Takes the next token, whatever it is, and gives its spelling.
    #[inline]
    pub fn bump(&mut self) -> &'a str {
        let spelling = self.peek();
        self.skip_to(self.token.end);
        spelling
    }

    /// Takes everything before `offset`, which may be inside a token.
    #[inline]
    pub(super) fn skip_to(&mut self, offset: usize) {
        self.previous_end = offset;
        lex_into(self.text.as_bytes(), offset, &mut self.token);
    }

    /// Whether the next token is spelt `token`.
    #[inline(always)]
    pub fn at(&self, token: &str) -> bool {
        // Tokens are too short for a call of `memcmp` to pay.
        let is_same = |(index, byte)| self.text.as_bytes().get(self.token.start + index) == Some(&byte);
        self.token.end - self.token.start == token.len() && token.bytes().enumerate().all(is_same)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.token.start..]
    }

    /// Whether nothing is left.
    pub fn at_end(&self) -> bool {
        self.token.kind == TokenKind::End
    }

    /// Whether a `!name` is next.
    pub fn at_bang(&self) -> bool {
        self.token.kind == TokenKind::Bang
    }

    /// Whether a `#name` is next.
    pub fn at_hash(&self) -> bool {
        self.token.kind == TokenKind::Hash
    }

    /// Whether a string is next.
    pub fn at_string(&self) -> bool {
        self.token.kind == TokenKind::String
    }

    /// Whether a `@name` is next.
    pub fn at_symbol(&self) -> bool {
        self.token.kind == TokenKind::At
    }

    /// Whether a number, or the sign of one, is next.
    pub fn at_number(&self) -> bool {
        matches!(self.token.kind, TokenKind::Integer | TokenKind::Float) || self.at("-")
    }

    /// Takes the next token if it is spelt `token`.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.skip_to(self.token.end);
        }
        found
    }

    /// Takes the next token, which must be spelt `token`.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Diagnostic {
        self.expected(&format!("`{token}`"))
    }

    /// Reads any keyword.
    pub fn parse_keyword(&mut self) -> Result<&'a str> {
        if self.token.kind == TokenKind::Keyword { Ok(self.bump()) } else { Err(self.expected("a keyword")) }
    }

    /// Reads one or more items with commas between them.
    #[inline]
    pub fn parse_separated(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    pub fn parse_list(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if !self.at(close) {
            self.parse_separated(item)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.expected(&format!("`,` or `{close}`"))) }
    }

    /// Like [`Parser::parse_list`], gathering what `item` gives.
    pub fn collect_list<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        self.parse_list(open, close, |p| item(p).map(|item| items.extend([item])))?;
        Ok(items)
    }

    /// Reads `<`, then `inside`, then `>`.
    pub fn parse_angled<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("<")?;
        let parsed = inside(self)?;
        self.expect(">")?;
        Ok(parsed)
    }

    /// Runs `parse` one level deeper, refusing to pass [`MAX_NESTING`]. Whatever recurses goes through this.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(1)?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Accounts for something `levels` deep at this place.
    #[inline]
    fn reach(&mut self, levels: u32) -> Result<()> {
        self.aliases.deepest = self.aliases.deepest.max(self.depth + levels);
        if self.depth + levels > MAX_NESTING { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&self) -> Diagnostic {
        self.error(format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
    }

    /// The current place, for [`Parser::restore`].
    #[inline]
    pub fn save(&self) -> Checkpoint {
        Checkpoint { token: self.token, previous_end: self.previous_end }
    }

    /// Goes to a saved place.
    #[inline]
    pub fn restore(&mut self, checkpoint: Checkpoint) {
        Checkpoint { token: self.token, previous_end: self.previous_end } = checkpoint;
    }

    /// Where the next token starts in the text.
    #[inline]
    pub fn offset(&self) -> usize {
        self.token.start
    }

    /// Where the last token that was taken ends.
    pub(super) fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// The spelling of the token that starts at `offset`.
    pub(crate) fn token_at(&self, offset: usize) -> &'a str {
        &self.text[offset..lex(self.text.as_bytes(), offset).end]
    }

    /// The location of `offset` in the text.
    #[inline]
    pub fn loc_at(&self, offset: usize) -> Loc {
        let offset = self.base + offset.min(self.text.len());
        Loc::from_offset(offset)
            .unwrap_or_else(|| Loc::range(self.ctx, self.ctx.interner.sources.resolve(offset)))
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.token.start, message)
    }

    /// An error at `offset`.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.ctx, self.loc_at(offset), message.into())
    }

    /// Places `error` at `offset`, unless it has a place.
    #[cold]
    pub fn locate(&self, offset: usize, error: Diagnostic) -> Diagnostic {
        error.or_at(self.ctx, self.loc_at(offset))
    }

    /// The error that `what` should have come next.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let spelling = self.peek();
        let found = match self.token.kind {
            TokenKind::End => "the end of the text".into(),
            TokenKind::Invalid if spelling.contains('"') => {
                return match self.text.as_bytes().get(self.token.end) {
                    Some(b'\\') => self.error_at(
                        self.token.end,
                        r#"unknown escape in a string: use `\\`, `\"`, `\n`, `\t` or two hexadecimal digits"#,
                    ),
                    _ => self.error("this string does not end on its line"),
                };
            }
            // This is how `decode` leaves such a byte.
            TokenKind::Invalid if matches!(self.rest(), [b'\\', b'8' | b'9' | b'A'..=b'F', ..]) => {
                "a byte that is not valid UTF-8".into()
            }
            TokenKind::Invalid => format!("the stray character `{}`", spelling.escape_debug()),
            _ if spelling.len() > 40 => format!("`{}…`", spelling.chars().take(40).collect::<String>()),
            _ => format!("`{spelling}`"),
        };
        // What is missing at the end of a line is reported there, not at whatever starts a later line.
        let gap = &self.text[self.previous_end..self.token.start];
        let at_line_end =
            self.previous_end > 0 && gap.contains('\n') && self.token.kind != TokenKind::Invalid;
        let offset = if at_line_end { self.previous_end } else { self.token.start };
        self.error_at(offset, format!("expected {what}, found {found}"))
    }
}
