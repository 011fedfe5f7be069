//! Parsers that read other parts of the same text, on other threads.

use std::mem;

use super::Parser;
use super::aliases::{Aliases, is_within_limit};
use crate::Context;

/// What a parser knows that matters further on in its text.
pub(crate) struct Setting<'a> {
    pub text: &'a str,
    base: usize,
    depth: u32,
    aliases: Aliases<'a>,
}

/// How much of the limit on aliases a fork has used up.
pub(crate) struct Spent(usize);

impl<'a> Setting<'a> {
    /// A parser for the text, in a fork of the context.
    pub fn parser(&self, ctx: &'a mut Context) -> Parser<'a> {
        Parser {
            depth: self.depth,
            aliases: self.aliases.share(),
            ..Parser::at_base(ctx, self.text, self.base)
        }
    }
}

impl<'a> Parser<'a> {
    pub(crate) fn setting(&self) -> Setting<'a> {
        Setting { text: self.text, base: self.base, depth: self.depth, aliases: self.aliases.share() }
    }

    /// Ends a stretch that a fork has read. It gives `None` if that names a distinct attribute or a resource, since
    /// one name means one thing throughout the text.
    pub(crate) fn finish_stretch(&mut self) -> Option<Spent> {
        let is_alone = self.aliases.distinct.is_empty() && self.resources.is_empty();
        is_alone.then(|| Spent(mem::take(&mut self.aliases.used)))
    }

    /// Counts what a fork has used up, if that is within the limit.
    pub(crate) fn afford(&mut self, Spent(more): Spent) -> bool {
        let used = self.aliases.used.saturating_add(more);
        let is_affordable = is_within_limit(used, self.text.len());
        if is_affordable {
            self.aliases.used = used;
        }
        is_affordable
    }
}
