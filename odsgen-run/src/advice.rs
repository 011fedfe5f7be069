//! What to tell the author of an op that has not been lowered.

use odsgen_ir::{Context, Diagnostic};

pub const LOWER_FIRST: &str =
    "lower it first to loads, stores, arithmetic and control flow of the shipped dialects";

/// Rewords an error of reading for a tool that runs programs. An op of an unknown dialect would not run if it were
/// read, so the remedy is to lower it.
pub fn explain_read_error(ctx: &Context, error: Diagnostic) -> Diagnostic {
    let (Some(name), Some(position)) = (error.unknown_op(), error.position()) else { return error };
    Diagnostic::at_position(position.clone(), format!("`{name}` cannot run"))
        .suggest(name, ctx.op_defs().map(|def| def.name))
        .note(LOWER_FIRST)
}
