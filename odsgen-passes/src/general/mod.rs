//! Passes that work on any dialect, through its traits and interfaces.

mod inline;
mod licm;
mod sccp;

use odsgen_ir::prelude::*;

pub use inline::Inlining;
pub use licm::hoist_loop_invariants;
pub use sccp::propagate_constants;

use crate::analysis::SymbolUses;
use crate::conversion::reconcile_unrealized_casts;

/// Erases the symbols inside `root` that are not public and that nothing needs, and says how many.
pub fn erase_dead_symbols(root: Op, ctx: &mut Context) -> usize {
    let dead = SymbolUses::new(root, ctx).unneeded(ctx, |_| true);
    dead.iter().for_each(|symbol| symbol.erase(ctx));
    dead.len()
}

/// The passes of this module, and `--reconcile-unrealized-casts`.
pub const PASSES: [Pass; 5] = [
    Pass::new("inline", "Replace calls by the bodies that they call", |root, ctx| {
        Inlining::default().run(root, ctx, odsgen_ir::rewrite::canonicalize)
    }),
    Pass::new("loop-invariant-code-motion", "Move what a loop does not change out of it", |root, ctx| {
        hoist_loop_invariants(root, ctx);
        Ok(())
    }),
    Pass::new("reconcile-unrealized-casts", "Remove unrealized casts that undo each other", |root, ctx| {
        reconcile_unrealized_casts(root, ctx);
        Ok(())
    }),
    Pass::new("sccp", "Propagate constants along the branches that can be taken", |root, ctx| {
        propagate_constants(root, ctx);
        Ok(())
    }),
    Pass::new("symbol-dce", "Erase private symbols that nothing needs", |root, ctx| {
        erase_dead_symbols(root, ctx);
        Ok(())
    }),
];

/// Whether an op must stand directly inside certain others.
fn is_tied_to_parent(op: Op, ctx: &Context) -> bool {
    op.def(ctx)
        .is_some_and(|def| def.traits.iter().any(|it| matches!(it, odsgen_ir::ods::Trait::HasParent(_))))
}
