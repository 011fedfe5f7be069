//! Look-ahead for declarative formats, by reading again.
//!
//! Wherever something may be absent, a format takes it if the next token can begin it. That is a choice. If the
//! reading then fails, it starts again and refuses the latest choice, so text that reads at once costs nothing.

use std::mem;

use super::{Checkpoint, Parser};
use crate::{Diagnostic, Result};

/// How often one op, type or attribute is read again.
const MAX_RETRIES: usize = 256;

/// The choices of one reading of an op, type or attribute, numbered from 1.
#[derive(Default)]
pub(crate) struct Choices {
    made: u32,
    /// In ascending order.
    refused: Vec<u32>,
    /// Whether the reading has made IR, and so cannot be taken back.
    is_final: bool,
}

impl Choices {
    /// Those of the next reading, in a depth-first search.
    fn next(self) -> Option<Self> {
        let Self { made, mut refused, is_final: false } = self else { return None };
        let latest = (1..=made).rfind(|choice| !refused.contains(choice))?;
        refused.retain(|&choice| choice < latest);
        refused.push(latest);
        Some(Self { refused, ..Self::default() })
    }
}

impl<'a> Parser<'a> {
    /// Whether to take something optional that can begin here.
    #[inline]
    pub(crate) fn choose(&mut self) -> bool {
        self.choices.made += 1;
        self.choices.refused.is_empty() || !self.choices.refused.contains(&self.choices.made)
    }

    /// Rules out reading the current op again.
    pub(crate) fn commit(&mut self) {
        self.choices.is_final = true;
    }
}

/// Runs `read` with choices of its own, and again with others if it fails. It is told whether it has run before.
/// The error is that of the first reading.
#[inline]
pub(crate) fn search<'a, P, T>(
    p: &mut P,
    parser: impl Fn(&mut P) -> &mut Parser<'a>,
    mut read: impl FnMut(&mut P, bool) -> Result<T>,
) -> Result<T> {
    let (start, outer) = (parser(p).save(), mem::take(&mut parser(p).choices));
    let outcome = read(p, false).or_else(|error| retry(p, &parser, &mut read, start, error));
    parser(p).choices = outer;
    outcome
}

#[cold]
fn retry<'a, P, T>(
    p: &mut P,
    parser: &dyn Fn(&mut P) -> &mut Parser<'a>,
    read: &mut dyn FnMut(&mut P, bool) -> Result<T>,
    start: Checkpoint,
    error: Diagnostic,
) -> Result<T> {
    let failure = parser(p).save();
    for _ in 0..MAX_RETRIES {
        let Some(choices) = mem::take(&mut parser(p).choices).next() else { break };
        parser(p).choices = choices;
        parser(p).restore(start);
        match read(p, true) {
            // A reading that ends before the fault only leaves it to the next op.
            Ok(it) if parser(p).offset() >= failure.token.start => return Ok(it),
            _ => {}
        }
    }
    parser(p).restore(failure);
    Err(error)
}
