//! The check that values fit the places that they are passed to.

use std::fmt::Display;

use crate::{Context, Op, Result, Type, Value};

/// Fails unless two lists of values have the same types. Each comes with a plural noun for the message.
pub fn check_types(op: Op, ctx: &Context, given: (&[Value], &str), taken: (&[Value], &str)) -> Result<()> {
    check_passing(op, ctx, given, taken, |one, other| one == other)
}

/// Fails unless there is one value in `given` for each in `taken`, with a type that `fits`.
/// The two descriptions are plural nouns.
pub(super) fn check_passing(
    op: Op,
    ctx: &Context,
    (given, source): (&[Value], impl Display),
    (taken, target): (&[Value], impl Display),
    fits: impl Fn(Type, Type) -> bool,
) -> Result<()> {
    if given.len() != taken.len() {
        let (given, taken) = (given.len(), taken.len());
        return Err(op.error(ctx, format!("needs {source} ({given}) to be as many as {target} ({taken})")));
    }
    let mut types = given.iter().zip(taken).map(|(given, taken)| (given.ty(ctx), taken.ty(ctx))).enumerate();
    let Some((index, (given, taken))) = types.find(|&(_, (given, taken))| !fits(given, taken)) else {
        return Ok(());
    };
    let (given, taken) = (given.display(ctx), taken.display(ctx));
    Err(op
        .error(ctx, format!("has `{given}` as #{index} of {source}, but `{taken}` as #{index} of {target}")))
}
