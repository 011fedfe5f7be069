//! Builtin attributes, apart from those that hold elements.

use smallvec::SmallVec;

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, Context, DYNAMIC, Ident, NamedAttr, Result, Type};

type KeywordParser<'a> = fn(&mut Parser<'a>, Option<Type>) -> Result<Attr>;

/// What reads the rest of the attribute that starts with `keyword`.
fn keyword_parser<'a>(keyword: &str) -> Option<KeywordParser<'a>> {
    Some(match keyword {
        "true" => |_, _| Ok(Attr::TRUE),
        "false" => |_, _| Ok(Attr::FALSE),
        "unit" => |_, _| Ok(Attr::UNIT),
        "array" => |p, _| p.parse_angled(Parser::parse_dense_array),
        "dense" => Parser::parse_dense,
        "dense_resource" => Parser::parse_dense_resource,
        "sparse" => Parser::parse_sparse,
        "distinct" => Parser::parse_distinct,
        "strided" => |p, _| p.parse_angled(Parser::parse_strided),
        "affine_map" => {
            |p, _| p.parse_angled(Parser::parse_affine_map).map(|map| Attr::affine_map(p.ctx, map))
        }
        "affine_set" => {
            |p, _| p.parse_angled(Parser::parse_integer_set).map(|set| Attr::integer_set(p.ctx, set))
        }
        "loc" => |p, _| p.parse_parenthesized_loc().map(|loc| loc.to_attr(p.ctx)),
        _ => return None,
    })
}

pub(crate) fn is_attr_keyword(keyword: &str) -> bool {
    keyword_parser(keyword).is_some()
}

impl Attr {
    /// Reads an attribute from all of `text`.
    pub fn parse(ctx: &mut Context, text: &str) -> Result<Attr> {
        Parser::parse_all(ctx, text, Parser::parse_attr)
    }
}

impl Parser<'_> {
    /// Whether an attribute starts here.
    pub fn at_attr(&self) -> bool {
        match self.token.kind {
            TokenKind::String | TokenKind::At | TokenKind::Hash => true,
            TokenKind::Keyword if keyword_parser(self.peek()).is_some() => true,
            _ => self.at_number() || self.at("[") || self.at("{") || self.at_type(),
        }
    }

    /// Reads an attribute.
    pub fn parse_attr(&mut self) -> Result<Attr> {
        self.parse_attr_with_type(None)
    }

    /// Reads an attribute. If `ty` is given, a number, a string or elements have it, and no `: type` is read.
    pub fn parse_attr_with_type(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.token.kind {
            _ if self.at_number() => self.parse_number_attr(ty),
            TokenKind::String => {
                let value = self.parse_string_ident()?;
                let ty = self.parse_type_suffix(ty)?.unwrap_or(Type::NONE);
                Ok(Attr::get(self.ctx, AttrKind::String { value, ty }))
            }
            TokenKind::At => self.parse_symbol_ref(),
            _ => self.nested(|p| p.parse_compound_attr(ty)),
        }
    }

    fn parse_compound_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        if self.at_hash() {
            self.eat_attr_alias()?.map_or_else(|| self.parse_dialect_attr(ty), Ok)
        } else if let Some(parse) = self.peek_keyword().and_then(keyword_parser) {
            self.bump();
            parse(self, ty)
        } else if self.at("[") {
            let elements = self.collect_list("[", "]", Self::parse_attr)?;
            Ok(Attr::get(self.ctx, AttrKind::Array(elements)))
        } else if self.at("{") {
            let entries = self.parse_dictionary_entries()?;
            Ok(Attr::dictionary(self.ctx, &entries))
        } else if self.at_type() {
            self.parse_type().map(|ty| Attr::from_type(self.ctx, ty))
        } else {
            Err(self.expected("an attribute"))
        }
    }

    /// The type that is `given`, or else the one after a colon, if there is one. In a format, the colon may be
    /// the format's own.
    pub(super) fn parse_type_suffix(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.at(":") && self.choose() {
            self.parse_colon_type().map(Some)
        } else {
            Ok(given)
        }
    }

    fn parse_number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let number = self.parse_number()?;
        let ty = match ty {
            Some(given) => given,
            None if self.eat(":") => self.parse_type()?,
            None if number.is_float => Type::F64,
            None => Type::I64,
        };
        let kind = match ty.as_float(self.ctx) {
            Some(format) => AttrKind::Float(self.typed_float(number, format)?),
            None => AttrKind::Integer { ty, value: self.typed_integer(number, ty)? },
        };
        Ok(Attr::get(self.ctx, kind))
    }

    /// Reads `{name = value, flag}`, giving the entries as written.
    pub(crate) fn parse_dictionary_entries(&mut self) -> Result<SmallVec<[NamedAttr; 8]>> {
        let mut entries = SmallVec::<[NamedAttr; 8]>::new();
        let mut later_names = rustc_hash::FxHashSet::default();
        self.parse_list("{", "}", |p| {
            let offset = p.offset();
            if p.at("\"\"") {
                return Err(p.error("the name of an attribute cannot be empty"));
            }
            let name = p.parse_keyword_or_string()?;
            // Searching is quickest for the first few names, and a set keeps the rest linear.
            if entries.iter().take(16).any(|entry| entry.name == name)
                || (entries.len() >= 16 && !later_names.insert(name))
            {
                return Err(
                    p.error_at(offset, format!("`{}` is already in this dictionary", name.as_str(p.ctx)))
                );
            }
            entries.push(NamedAttr { name, value: if p.eat("=") { p.parse_attr()? } else { Attr::UNIT } });
            Ok(())
        })?;
        Ok(entries)
    }

    /// Reads `@root::@nested`.
    pub fn parse_symbol_ref(&mut self) -> Result<Attr> {
        let root = self.parse_symbol_name()?;
        let mut nested = SmallVec::<[Ident; 4]>::new();
        loop {
            let before = self.save();
            if !(self.eat(":") && self.eat(":")) {
                self.restore(before);
                return Ok(Attr::get(self.ctx, AttrKind::SymbolRef { root, nested }));
            }
            nested.push(self.parse_symbol_name()?);
        }
    }

    fn parse_strided(&mut self) -> Result<Attr> {
        let value = |p: &mut Self| if p.eat("?") { Ok(DYNAMIC) } else { p.parse_int() };
        let strides = self.collect_list("[", "]", value)?;
        let mut offset = 0;
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = value(self)?;
        }
        Ok(Attr::get(self.ctx, AttrKind::Strided { strides, offset }))
    }

    /// Reads what follows `distinct`: `[number]<referenced>`.
    pub(super) fn parse_distinct(&mut self, ty: Option<Type>) -> Result<Attr> {
        let offset = self.offset();
        self.expect("[")?;
        let number: u64 = self.parse_int()?;
        self.expect("]")?;
        let referenced =
            self.parse_angled(|p| if p.at(">") { Ok(Attr::UNIT) } else { p.parse_attr_with_type(ty) })?;
        let attr =
            *self.aliases.distinct.entry(number).or_insert_with(|| Attr::distinct(self.ctx, referenced));
        match *attr.kind(self.ctx) {
            AttrKind::Distinct { referenced: earlier, .. } if earlier != referenced => {
                let earlier = earlier.display(self.ctx);
                Err(self.error_at(offset, format!("`distinct[{number}]` already refers to `{earlier}`")))
            }
            _ => Ok(attr),
        }
    }
}
