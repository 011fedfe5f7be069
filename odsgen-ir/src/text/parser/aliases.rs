//! Aliases: `#name = attribute` and `!name = type`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::lexer::lex;
use crate::{Attr, Result, Type};

/// How long the text of one alias may be with the aliases inside it written out. Without a limit, a few lines
/// that each use the one before twice would take years to print.
const MAX_EXPANSION: usize = 1 << 30;

/// How many times longer, beyond that, the whole text may become.
const MAX_GROWTH: usize = 1_000;

#[derive(Clone, Copy)]
struct Alias {
    /// A type is kept as a type attribute.
    value: Attr,
    depth: u32,
    expansion: usize,
}

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name, with its `#` or `!`.
    defined: Arc<FxHashMap<&'a str, Alias>>,
    pub distinct: FxHashMap<u64, Attr>,
    /// The deepest nesting reached, through aliases too.
    pub deepest: u32,
    /// The total expansion of the aliases used.
    pub expanded: usize,
    pub is_defining: bool,
    /// The total expansion of the aliases that ops use.
    pub used: usize,
}

impl Aliases<'_> {
    /// The same definitions, none of which has been used.
    pub fn share(&self) -> Self {
        Self { defined: self.defined.clone(), ..Self::default() }
    }
}

/// Whether aliases may expand to so much in a text of this length.
pub(super) fn is_within_limit(used: usize, length: usize) -> bool {
    used.saturating_sub(MAX_EXPANSION) / MAX_GROWTH <= length
}

impl Parser<'_> {
    /// Reads an alias definition or a `{-# … #-}` section, if one is next. Both belong at the top of a file.
    pub(crate) fn eat_file_item(&mut self) -> Result<bool> {
        if self.at("{-#") {
            self.parse_file_metadata()?;
        } else if self.at_hash() || self.at_bang() {
            self.parse_alias_definition()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn parse_alias_definition(&mut self) -> Result<()> {
        let (start, is_type, name) = (self.offset(), self.at_bang(), self.bump());
        if name.contains('.') {
            return Err(
                self.error_at(start, "the name of an alias cannot have a `.`, which marks a dialect's")
            );
        }
        if self.aliases.defined.contains_key(name) {
            return Err(self.error_at(start, format!("the alias `{name}` is already defined")));
        }
        self.expect("=")?;
        (self.aliases.deepest, self.aliases.expanded, self.aliases.is_defining) = (0, 0, true);
        let value = if is_type {
            self.parse_type().map(|ty| Attr::from_type(self.ctx, ty))
        } else {
            self.parse_attr()
        }?;
        self.aliases.is_defining = false;
        let mut expansion = self.aliases.expanded + (self.previous_end - start);
        if value.as_loc(self.ctx).is_some() {
            // A location is printed as an alias again wherever it nests.
            expansion = name.len();
        }
        if self.aliases.expanded > MAX_EXPANSION {
            return Err(
                self.error_at(start, format!("`{name}` expands to more than the limit of 1 GiB of text"))
            );
        }
        Arc::make_mut(&mut self.aliases.defined)
            .insert(name, Alias { value, depth: self.aliases.deepest.saturating_sub(1), expansion });
        Ok(())
    }

    /// Whether the `#name` or `!name` that is next is an alias, and not a dialect's attribute or type.
    pub(super) fn at_alias(&self) -> bool {
        (self.at_hash() || self.at_bang()) && !self.peek().contains('.') && !self.has_body()
    }

    /// Whether a `<` touches the end of the next token.
    pub(super) fn has_body(&self) -> bool {
        self.text.as_bytes().get(self.token.end) == Some(&b'<')
    }

    /// What the alias `name` stands for.
    pub(crate) fn alias_value(&self, name: &str) -> Option<Attr> {
        self.aliases.defined.get(name).map(|alias| alias.value)
    }

    /// Reads an alias, and gives its value; a type comes as a type attribute.
    pub(super) fn parse_alias(&mut self) -> Result<Attr> {
        let name = self.peek();
        let Some(&alias) = self.aliases.defined.get(name) else {
            let spaced =
                self.text.as_bytes().get(lex(self.text.as_bytes(), self.token.end).start) == Some(&b'<');
            let hint = if spaced { "; if this names a dialect, remove the space before `<`" } else { "" };
            return Err(self.error(format!("no alias `{name}` is defined above{hint}")));
        };
        self.reach(alias.depth)?;
        self.aliases.expanded = self.aliases.expanded.saturating_add(alias.expansion);
        if !self.aliases.is_defining {
            self.aliases.used = self.aliases.used.saturating_add(alias.expansion);
            if !is_within_limit(self.aliases.used, self.text.len()) {
                return Err(self.error(format!(
                    "aliases expand to more than the limit of 1 GiB and {MAX_GROWTH} times the text"
                )));
            }
        }
        self.bump();
        Ok(alias.value)
    }

    pub(super) fn eat_attr_alias(&mut self) -> Result<Option<Attr>> {
        (self.at_hash() && self.at_alias()).then(|| self.parse_alias()).transpose()
    }

    pub(super) fn eat_type_alias(&mut self) -> Result<Option<Type>> {
        if self.at_bang() && self.at_alias() { Ok(self.parse_alias()?.as_type(self.ctx)) } else { Ok(None) }
    }
}
