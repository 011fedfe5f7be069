//! Passes that work on any dialect, through its traits and interfaces.

mod inline;
mod licm;
mod passes;
mod sccp;

use odsgen_ir::prelude::*;

pub use inline::Inlining;
pub use licm::hoist_loop_invariants;
pub use passes::*;
pub use sccp::propagate_constants;

use crate::analysis::SymbolUses;

/// Erases the symbols inside `root` that are not public and that nothing needs, and says how many.
pub fn erase_dead_symbols(root: Op, ctx: &mut Context) -> usize {
    let dead = SymbolUses::new(root, ctx).unneeded(ctx, |_| true);
    dead.iter().for_each(|symbol| symbol.erase(ctx));
    dead.len()
}

/// Whether an op must stand directly inside certain others.
fn is_tied_to_parent(op: Op, ctx: &Context) -> bool {
    op.def(ctx)
        .is_some_and(|def| def.traits.iter().any(|it| matches!(it, odsgen_ir::ods::Trait::HasParent(_))))
}
