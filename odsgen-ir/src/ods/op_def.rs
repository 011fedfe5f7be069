//! What follows from the descriptor of an op.

use super::{DialectDef, Flags, OpDef, declares};
use crate::context::implied;
use crate::context::linked::{Check, Syntax};
use crate::{Context, Op, OpState, Result};

/// The code that the runtime has for a kind of definition, such as one that gives the op's mathematics.
pub(crate) struct Implied {
    /// The op's syntax, unless a hook gives it one.
    pub syntax: Syntax,
    /// Amends what the generic form has given.
    pub after_generic_form: fn(&Context, &mut OpState),
    /// Adds what a builder is not told.
    pub complete_draft: fn(&mut Context, &mut OpState) -> Result<()>,
    /// Runs just before the op's `Verify` hook.
    pub verify: Check,
    /// Whether this code may put an op of this name in the op's region. That op need not be registered.
    pub makes: fn(Op, &Context, &str) -> bool,
}

/// Whether an op is of this definition.
#[inline]
pub fn is_op(ctx: &Context, op: Op, def: &OpDef) -> bool {
    op.def(ctx).is_some_and(|own| std::ptr::eq(own, def))
}

/// The position of the op's definition among the dialect's.
#[inline]
pub fn index_in(dialect: &DialectDef, ctx: &Context, op: Op) -> Option<usize> {
    let index = op.def(ctx)?.index;
    is_op(ctx, op, dialect.ops.get(index)?).then_some(index)
}

/// Whether values in a region may be used before they are defined. They may if a missing hook would say.
pub(crate) fn is_graph_region(def: &OpDef, index: usize) -> bool {
    let is_unknown = || declares(def.interfaces, "mlir::RegionKindInterface");
    def.flags.has(Flags::GRAPH_REGIONS)
        || def.hooks.is_graph_region.map_or_else(is_unknown, |hook| hook(index))
}

/// Whether the definition of an op's parent puts such ops in its region.
pub(crate) fn is_made_by_parent(ctx: &Context, op: Op) -> bool {
    op.parent_op(ctx).is_some_and(|parent| {
        parent.def(ctx).and_then(implied).is_some_and(|implied| (implied.makes)(parent, ctx, op.name(ctx)))
    })
}
