//! Ops that are defined by a tensor comprehension, and all that follows from it.

mod body;
mod maps;
mod syntax;
mod verify;

pub use body::{ImpliedBlock, rebuild_body};
pub use maps::{loop_kinds, operand_maps};

use crate::context::linked::Syntax;
use crate::ods::{Comprehension, Implied, OpDef, SlotDefaults};
use crate::{Attr, Context, Op, Value};

/// The code of every op that has a [`Comprehension`].
pub(crate) static IMPLIED: Implied = Implied {
    syntax: Syntax { parse: syntax::parse, print: syntax::print, can_print: body::has_defined_body },
    after_generic_form: syntax::forget_cached_maps,
    complete_draft: body::complete_draft,
    verify: verify::verify,
    makes: body::makes,
};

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
