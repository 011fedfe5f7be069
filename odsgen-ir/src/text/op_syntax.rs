//! The syntax of an op, from a format or from code, and the names of its values.

use easy_ext::ext;

use super::op_format::{FormatHooks, FormatParser, FormatPrinter};
use crate::context::implied_syntax;
use crate::context::linked::Syntax;
use crate::ods::OpDef;
use crate::{Context, Op, OpParser, OpPrinter, OpState, Result, Value, ods};

#[ext(OpSyntax)]
pub(crate) impl OpDef {
    /// Whether [`Self::name_values`] may name any.
    #[inline]
    fn names_values(&self) -> bool {
        self.hooks.name_values.is_some() || !self.result_names.is_empty()
    }

    /// Calls `name` for those of the op's results and block arguments that print with a name.
    fn name_values(&self, ctx: &Context, op: Op, name: &mut dyn FnMut(Value, &str)) {
        if let Some(hook) = self.hooks.name_values {
            return hook(op, ctx, name);
        }
        for (index, text) in self.result_names.iter().take(self.results.len()).enumerate() {
            if let Some(&first) = ods::results(ctx, op, index).first() {
                name(first, text);
            }
        }
    }

    /// Its syntax, unless that is a format or it has none.
    #[inline]
    fn coded_syntax(&self) -> Option<&Syntax> {
        self.hooks.syntax.as_ref().or_else(|| implied_syntax(self))
    }

    /// Whether a verified op can be written in its own syntax, and read back.
    #[inline]
    fn can_print(&'static self, p: &mut OpPrinter, op: Op) -> bool {
        match (self.coded_syntax(), self.format) {
            (Some(syntax), _) => (syntax.can_print)(op, p.ctx),
            (None, Some(format)) => format.is_usable(p.ctx, self) && p.reads_back(op, self, format),
            (None, None) => false,
        }
    }

    /// Reads what follows the op's name in its own syntax.
    fn parse(&'static self, parser: &mut OpParser, state: &mut OpState) -> Result<()> {
        match (self.coded_syntax(), self.format) {
            (Some(syntax), _) => (syntax.parse)(parser, state),
            (None, Some(format)) => format.parse(self, parser, state),
            _ => {
                let remedy = "give it a format or a hook, or use the generic form";
                Err(parser.error(format!("`{}` has no syntax of its own here: {remedy}", self.name)))
            }
        }
    }

    /// Writes what follows the op's name. The op has verified, and [`Self::can_print`] holds.
    fn print(&'static self, printer: &mut OpPrinter, op: Op) {
        match (self.coded_syntax(), self.format) {
            (Some(syntax), _) => (syntax.print)(op, printer),
            (None, Some(format)) => format.print(self, printer, op),
            (None, None) => {}
        }
    }
}
