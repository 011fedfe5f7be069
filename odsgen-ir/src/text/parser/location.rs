//! Locations.

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{FileLoc, Ident, Loc, Result, with_stack};

/// The location after an op or an argument, which alone may use an alias that is defined further down.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLoc {
    Known(Loc),
    /// The offset of the alias, for [`Parser::resolve_deferred_loc`] once the file has been read.
    Deferred(usize),
}

impl Parser<'_> {
    /// Reads `loc(…)`, if it is next.
    #[inline]
    pub(crate) fn parse_trailing_loc(&mut self) -> Result<Option<TrailingLoc>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        let loc = if self.at_alias() && self.alias_value(self.peek()).is_none() {
            let offset = self.offset();
            self.bump();
            TrailingLoc::Deferred(offset)
        } else {
            TrailingLoc::Known(self.parse_loc()?)
        };
        self.expect(")")?;
        Ok(Some(loc))
    }

    pub(crate) fn resolve_deferred_loc(&mut self, offset: usize) -> Result<Loc> {
        let resume = self.save();
        self.skip_to(offset);
        if self.alias_value(self.peek()).is_none() {
            return Err(self.error(format!("the location alias `{}` is never defined", self.peek())));
        }
        let loc = self.parse_loc();
        self.restore(resume);
        loc
    }

    pub(super) fn parse_parenthesized_loc(&mut self) -> Result<Loc> {
        self.expect("(")?;
        let loc = self.parse_loc()?;
        self.expect(")").map(|()| loc)
    }

    /// Reads what stands inside `loc(…)`.
    pub fn parse_loc(&mut self) -> Result<Loc> {
        if self.at_hash() {
            let offset = self.offset();
            let attr = self.eat_attr_alias()?.map_or_else(|| self.parse_attr(), Ok)?;
            let not_a_loc =
                || self.error_at(offset, format!("`{}` is not a location", attr.display(self.ctx)));
            return attr.as_loc(self.ctx).ok_or_else(not_a_loc);
        }
        let p = self;
        with_stack(|| {
            if p.at_string() {
                let name = p.parse_string_ident()?;
                if p.eat(":") {
                    return p.parse_file_range(name);
                }
                let child = if p.at("(") { p.parse_parenthesized_loc()? } else { Loc::UNKNOWN };
                Ok(Loc::named(p.ctx, name, child))
            } else if p.eat("callsite") {
                p.expect("(")?;
                let callee = p.parse_loc()?;
                p.expect("at")?;
                let caller = p.parse_loc()?;
                p.expect(")").map(|()| Loc::call_site(p.ctx, callee, caller))
            } else if p.eat("fused") {
                let metadata = p.at("<").then(|| p.parse_angled(Self::parse_attr)).transpose()?;
                let locs: Vec<Loc> = p.collect_list("[", "]", Self::parse_loc)?;
                Ok(Loc::fused(p.ctx, &locs, metadata))
            } else if p.eat("unknown") {
                Ok(Loc::UNKNOWN)
            } else {
                Err(p.expected("a location"))
            }
        })
    }

    /// `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`
    fn parse_file_range(&mut self, file: Ident) -> Result<Loc> {
        let mut range = FileLoc::point(file, self.parse_int()?, 0);
        if self.eat(":") {
            range = FileLoc::point(file, range.line, self.parse_int()?);
            if self.eat("to") {
                if self.token.kind == TokenKind::Integer {
                    range.end_line = self.parse_int()?;
                }
                self.expect(":")?;
                range.end_column = self.parse_int()?;
            }
        }
        Ok(Loc::range(self.ctx, range))
    }
}
