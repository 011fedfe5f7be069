//! The types and attributes of dialects: `!dialect.mnemonic<…>` and `!dialect<mnemonic …>`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Checkpoint, Parser, search};
use crate::ods::{DialectDef, Instances, OfSort, ParametricDef, TypeOrAttr};
use crate::text::lexer::{TokenKind, is_keyword, lex};
use crate::text::parametric::InstanceSyntax;
use crate::{Attr, AttrKind, Context, Opaque, Result, Type, TypeKind};

/// What took more than one reading, by its offset and the type after it. Without this, the readings of nested
/// types and attributes would multiply.
pub(super) type Reread = FxHashMap<(usize, Option<Type>), Result<TypeOrAttr>>;

/// The start of a dialect's type or attribute.
struct Head<'a> {
    start: usize,
    dialect: &'a str,
    /// Where the text after `dialect.` or `dialect<` starts and ends.
    body: std::ops::Range<usize>,
    /// Where the mnemonic ends, which the body starts with.
    mnemonic_end: usize,
}

impl<'a> Parser<'a> {
    fn parse_head(&mut self) -> Result<Head<'a>> {
        let (start, name) = (self.offset(), &self.peek()[1..]);
        let end = if self.has_body() { self.matching_angle(self.token.end)? } else { self.token.end };
        let (dialect, body) = match name.split_once('.') {
            Some((dialect, mnemonic)) => (dialect, self.token.end - mnemonic.len()..end),
            None => (name, self.token.end + 1..end - 1),
        };
        if !is_keyword(dialect.as_bytes()) {
            return Err(self.error(format!("`{dialect}` cannot be the name of a dialect")));
        }
        self.skip_to(end);
        Ok(Head { start, dialect, mnemonic_end: self.mnemonic_end(dialect, body.clone()), body })
    }

    /// A mnemonic is one token, unless a definition has one with hyphens.
    fn mnemonic_end(&self, dialect: &str, body: std::ops::Range<usize>) -> usize {
        let text = &self.text.as_bytes()[..body.end];
        let first = lex(text, body.start);
        if text.get(first.end) != Some(&b'-') {
            return first.end;
        }
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte);
        let end = first.end + text[first.end..].iter().take_while(is_part).count();
        let name = format!("{dialect}.{}", &self.text[first.start..end]);
        if self.ctx.type_def(&name).or_else(|| self.ctx.attr_def(&name)).is_some() { end } else { first.end }
    }

    /// The offset after the `>` that closes the `<` at `open`.
    fn matching_angle(&self, open: usize) -> Result<usize> {
        let text = self.text.as_bytes();
        let mut closers = SmallVec::<[u8; 16]>::new();
        let mut at = open;
        while let Some(&byte) = text.get(at) {
            at += 1;
            match byte {
                b'<' => closers.push(b'>'),
                b'(' => closers.push(b')'),
                b'[' => closers.push(b']'),
                b'{' => closers.push(b'}'),
                b'-' if text.get(at) == Some(&b'>') => at += 1,
                // A comparison in an integer set closes nothing.
                b'>' if text.get(at) == Some(&b'=') && closers.last() == Some(&b')') => {}
                b'>' | b')' | b']' | b'}' => match closers.pop() {
                    Some(closer) if closer != byte => {
                        return Err(self.error_at(
                            at - 1,
                            format!("expected `{}`, found `{}`", closer as char, byte as char),
                        ));
                    }
                    _ if closers.is_empty() => return Ok(at),
                    _ => {}
                },
                b'"' => match lex(text, at - 1) {
                    string if string.kind == TokenKind::String => at = string.end,
                    _ => {
                        return Err(
                            self.error_at(at - 1, "this string is unfinished or has an unknown escape")
                        );
                    }
                },
                _ => {}
            }
        }
        Err(self.error_at(open, "this `<` is never closed"))
    }

    /// The definition that can read the body, or `None` to keep its text.
    fn find_def(
        &self,
        head: &Head,
        sort: &str,
        lookup: impl Fn(&Context, &str) -> Option<&'static ParametricDef>,
        keeps_unknown: fn(&DialectDef) -> bool,
    ) -> Result<Option<&'static ParametricDef>> {
        let first = lex(&self.text.as_bytes()[..head.body.end], head.body.start);
        let (dialect, mnemonic) = (head.dialect, &self.text[first.start..head.mnemonic_end]);
        let written = &self.text[head.start + 1..head.mnemonic_end];
        let is_dotted = written.as_bytes()[dialect.len()..].starts_with(b".");
        let def = if is_dotted {
            lookup(self.ctx, written)
        } else {
            lookup(self.ctx, &format!("{dialect}.{}", mnemonic.trim_matches('"')))
        };
        match def {
            Some(def) => Ok(Some(def).filter(|def| !def.keeps_text())),
            None if self.ctx.dialects().iter().any(|it| it.name == dialect && keeps_unknown(it)) => Ok(None),
            None if self.ctx.has_dialect(dialect) => {
                Err(self.error_at(head.start, format!("the dialect `{dialect}` has no {sort} `{mnemonic}`")))
            }
            None if self.ctx.allows_unregistered() => Ok(None),
            None => Err(self.error_at(
                head.start,
                format!("the dialect `{dialect}` of this {sort} is not registered; register it, or allow unregistered dialects"),
            ).about_lack_in(dialect)),
        }
    }

    /// Reads what follows the mnemonic, with the text cut off where the body ends.
    fn parse_body<S: OfSort>(
        &mut self,
        head: &Head,
        def: &'static ParametricDef,
        ty: Option<Type>,
    ) -> Result<S> {
        if let Some(known) = self.reread.get(&(head.start, ty)) {
            return known.clone().map(S::of);
        }
        let (whole, resume): (&'a str, Checkpoint) = (self.text, self.save());
        self.text = &whole[..head.body.end];
        self.skip_to(head.body.start);
        let (is_generic, mut was_reread) = (self.at_string(), false);
        self.skip_to(head.mnemonic_end);
        let read = |p: &mut Self, is_again| {
            was_reread = is_again;
            let parsed: S = if is_generic { def.parse_generic(p, ty) } else { def.parse(p, ty) }?;
            if p.at_end() { Ok(parsed) } else { Err(p.expected("nothing more")) }
        };
        let parsed = search(self, |p| p, read).map_err(|error| self.locate(head.start, error));
        self.text = whole;
        self.restore(resume);
        if was_reread {
            self.reread.insert((head.start, ty), parsed.clone().map(Into::into));
        }
        parsed
    }

    pub(super) fn parse_dialect_type(&mut self) -> Result<Type> {
        let head = self.parse_head()?;
        match self.find_def(&head, "type", Context::type_def, |it| it.keeps_unknown_types)? {
            Some(def) => self.parse_body(&head, def, None),
            None => self
                .keep_text(head.dialect, "", head.body)
                .map(|text| Type::get(self.ctx, TypeKind::Opaque(text))),
        }
    }

    pub(super) fn parse_dialect_attr(&mut self, given: Option<Type>) -> Result<Attr> {
        let head = self.parse_head()?;
        let def = self.find_def(&head, "attribute", Context::attr_def, |it| it.keeps_unknown_attrs)?;
        let ty = self.parse_type_suffix(None)?.or(given);
        match def {
            Some(def) => self.parse_body(&head, def, ty),
            None => {
                let text = self.keep_text(head.dialect, "", head.body)?;
                Ok(Attr::get(self.ctx, AttrKind::Opaque { text, ty: ty.unwrap_or(Type::NONE) }))
            }
        }
    }

    /// Reads a balanced `<…>` as the text of `dialect.mnemonic<…>`.
    pub(crate) fn parse_opaque_body(&mut self, dialect: &str, mnemonic: &str) -> Result<Opaque> {
        if !self.at("<") {
            return Err(self.expected("`<`"));
        }
        let body = self.offset()..self.matching_angle(self.offset())?;
        self.skip_to(body.end);
        self.keep_text(dialect, mnemonic, body)
    }

    /// Copies `range`, setting apart the aliases, distinct attributes and resources in it, whose names do not
    /// outlast the file.
    fn keep_text(&mut self, dialect: &str, prefix: &str, range: std::ops::Range<usize>) -> Result<Opaque> {
        let resume = self.save();
        let (mut body, mut embedded) = (prefix.to_owned(), Vec::new());
        let mut copied = range.start;
        self.skip_to(range.start);
        while self.offset() < range.end {
            let start = self.offset();
            let attr = if self.at_alias() && self.alias_value(self.peek()).is_some() {
                let expanded = self.aliases.expanded;
                let attr = self.nested(Self::parse_alias)?;
                if attr.as_opaque(self.ctx).is_some() {
                    // Here it will be printed as an alias again, not expanded.
                    self.aliases.expanded = expanded;
                }
                Some(attr)
            } else {
                let (word, after) = (self.bump(), self.save());
                let attr = match word {
                    "distinct" if self.at("[") => Some(self.nested(|p| p.parse_distinct(None))),
                    "dense_resource" if self.at("<") => Some(self.parse_untyped_resource()),
                    _ => None,
                };
                attr.and_then(|attr| attr.inspect_err(|_| self.restore(after)).ok())
            };
            if let Some(attr) = attr.filter(|_| self.previous_end <= range.end) {
                body.push_str(&self.text[copied..start].replace("\r\n", "\n"));
                embedded.push((body.len() as u32, attr));
                copied = self.previous_end;
            }
        }
        body.push_str(&self.text[copied..range.end].replace("\r\n", "\n"));
        self.restore(resume);
        Ok(Opaque::with_embedded(self.ctx, dialect, &body, embedded))
    }
}
