//! Ops that are defined by a tensor comprehension: the descriptor, and all that follows from it.

mod body;
mod maps;
mod syntax;
mod verify;

pub(crate) use body::complete;
pub use body::rebuild_body;
pub(crate) use maps::affine_maps;
pub use maps::{loop_kinds, operand_maps};
pub(crate) use syntax::forget_cached_maps;
pub(crate) use verify::verify;

use super::op_hooks::Syntax;
use super::{Comprehension, OpDef};
use crate::ods::SlotDefaults;
use crate::{Attr, Context, Op, Value};

/// The syntax of every op that has a [`Comprehension`].
pub(crate) static SYNTAX: Syntax =
    Syntax { parse: syntax::parse, print: syntax::print, can_print: body::has_defined_body };

/// A fault, worded to follow the op's name.
type Checked<T = ()> = Result<T, String>;

/// An op with a comprehension, which need not have been made yet.
#[derive(Clone, Copy)]
struct Applied<'c> {
    ctx: &'c Context,
    def: &'static OpDef,
    math: &'static Comprehension,
    operands: &'c [Value],
    slots: &'c [Option<Attr>],
}

impl<'c> Applied<'c> {
    #[track_caller]
    fn new(
        ctx: &'c Context,
        def: Option<&'static OpDef>,
        operands: &'c [Value],
        slots: &'c [Option<Attr>],
    ) -> Self {
        let (def, math) =
            def.and_then(|def| Some((def, def.comprehension?))).expect("the op has a comprehension");
        Self { ctx, def, math, operands, slots }
    }

    #[track_caller]
    fn of(ctx: &'c Context, op: Op) -> Self {
        Self::new(ctx, op.def(ctx), op.operands(ctx), op.slots(ctx))
    }

    fn attr(self, slot: usize) -> Option<Attr> {
        self.slots.get(slot).copied().flatten().or_else(|| self.def.attributes[slot].default(self.ctx))
    }
}
