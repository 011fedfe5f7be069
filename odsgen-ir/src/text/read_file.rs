//! Reads a whole text into a module.

use super::parser::TrailingLoc;
use crate::{Block, Context, Diagnostic, Loc, ModuleOp, Op, OpParser, Parser, Result};

/// MLIR text, and where it comes from.
#[derive(Clone, Copy, Debug)]
pub struct Source<'s> {
    /// The name of the file, for locations.
    pub name: &'s str,
    /// The text.
    pub text: &'s str,
    /// The number of the text's first line in the file.
    pub first_line: u32,
}

/// Reads and verifies a text that is in no file, as [`Source::parse`] does.
pub fn parse(ctx: &mut Context, text: &str) -> Result<ModuleOp> {
    Source::new("<string>", text).parse(ctx)
}

/// The bytes of a file as MLIR text. A byte that is not UTF-8 becomes an escape such as `\E9`, which is that
/// very byte in a string, nothing in a comment, and an error anywhere else.
pub fn decode(bytes: Vec<u8>) -> String {
    let escaped = |chunk: std::str::Utf8Chunk| {
        chunk.invalid().iter().fold(chunk.valid().to_owned(), |text, byte| format!("{text}\\{byte:02X}"))
    };
    String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().utf8_chunks().map(escaped).collect())
}

impl<'s> Source<'s> {
    /// The whole of a file.
    pub fn new(name: &'s str, text: &'s str) -> Self {
        Self { name, text, first_line: 1 }
    }

    /// Reads and verifies the text. Unless it is one module, its ops are put in a new one.
    pub fn parse(self, ctx: &mut Context) -> Result<ModuleOp> {
        let module = self.parse_unverified(ctx)?;
        module.verify(ctx).map(|()| module)
    }

    /// Like [`Self::parse`], but checks only what reading needs.
    pub fn parse_unverified(self, ctx: &mut Context) -> Result<ModuleOp> {
        Ok(self.parse_into_module(ctx)?.unless_redundant(ctx))
    }

    /// Like [`Self::parse_unverified`], for a text that is one op of any kind. No module is put around it.
    pub fn parse_op_unverified(self, ctx: &mut Context) -> Result<Op> {
        self.parse_into_module(ctx)?.into_only_op(ctx)
    }

    fn parse_into_module(self, ctx: &mut Context) -> Result<ModuleOp> {
        let module = ModuleOp::new(ctx, Loc::file(ctx, self.name, 0, 0));
        let body = module.body(ctx);
        OpParser::new(Parser::new(ctx, self.name, self.first_line, self.text)?).parse_file(body)?;
        Ok(module)
    }
}

/// For the module that the ops of a file were read into.
impl ModuleOp {
    /// The module that is its only op, or else itself.
    pub(crate) fn unless_redundant(self, ctx: &mut Context) -> ModuleOp {
        let written = self.only_op(ctx).and_then(|op| op.cast::<ModuleOp>(ctx));
        written.inspect(|&written| self.give_up(ctx, written.into())).unwrap_or(self)
    }

    pub(crate) fn into_only_op(self, ctx: &mut Context) -> Result<Op> {
        let written = self.only_op(ctx).ok_or_else(|| {
            let ops: Vec<_> = self.body(ctx).ops(ctx).collect();
            let message = format!("without a module around them, there must be one op, not {}", ops.len());
            Diagnostic::error(ctx, ops.get(1).unwrap_or(&self).loc(ctx), message)
        })?;
        self.give_up(ctx, written);
        Ok(written)
    }

    fn only_op(self, ctx: &Context) -> Option<Op> {
        let body = self.body(ctx);
        body.first_op(ctx).filter(|&op| Some(op) == body.last_op(ctx))
    }

    fn give_up(self, ctx: &mut Context, only_op: Op) {
        only_op.detach(ctx);
        self.erase(ctx);
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn new(parser: Parser<'a>) -> Self {
        let (keys, values, labels, replacements, late_locs, known_properties) = Default::default();
        let (stand_ins, default_dialect) = (Block::new(parser.ctx, &[], Loc::UNKNOWN), "builtin");
        Self {
            parser,
            keys,
            values,
            labels,
            stand_ins,
            replacements,
            late_locs,
            known_properties,
            default_dialect,
            spare_arguments: Vec::new(),
            patience: super::read_ahead::PATIENCE,
        }
    }

    /// `file ::= (alias-definition | resources | op)*`
    fn parse_file(mut self, body: Block) -> Result<()> {
        let mut alone_since = self.offset();
        while !self.at_end() {
            if !self.eat_file_item()? {
                self.parse_ops(body, &mut alone_since)?;
            }
        }
        self.check_labels()?;
        self.check_values()?;
        self.replace_stand_ins();
        for (what, offset) in std::mem::take(&mut self.late_locs) {
            let loc = self.resolve_deferred_loc(offset)?;
            self.place(what, Some(TrailingLoc::Known(loc)));
        }
        Ok(())
    }

    /// Makes the uses that came before their definitions use those, once all ops are finished.
    pub(super) fn replace_stand_ins(&mut self) {
        for (stand_in, value) in std::mem::take(&mut self.replacements) {
            stand_in.replace_all_uses_with(self.ctx, value);
        }
        self.stand_ins.erase(self.ctx);
    }
}
