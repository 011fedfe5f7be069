//! A record of changes to the IR, from which a driver learns what its patterns did.

use std::ops::Range;

use crate::owner::Owner;
use crate::{Context, Op, Value};

/// What happened since the last look. Any handle in it may be stale, or there twice.
#[derive(Default)]
pub(crate) struct Changes {
    /// Ops with other operands, successors, attributes or result types.
    pub(crate) changed: Vec<Op>,
    /// Values that have lost a use.
    pub(crate) released: Vec<Value>,
    made: Range<usize>,
    owner: Owner,
}

impl Changes {
    /// The new ops, oldest first.
    pub(crate) fn made(&self) -> impl DoubleEndedIterator<Item = Op> {
        self.made.clone().map(|index| Op::owned(self.owner, index))
    }
}

impl Context {
    /// Runs `body` with a journal of its own.
    pub(crate) fn journaled<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> R {
        let start = self.ir.ops.len();
        let outer = self.ir.journal.replace(Changes { made: start..start, ..Changes::default() });
        let result = body(self);
        self.ir.journal = outer;
        result
    }

    /// Empties the journal into `changes`, whose buffers it goes on with.
    pub(crate) fn take_changes(&mut self, changes: &mut Changes) {
        let Some(journal) = &mut self.ir.journal else { return };
        std::mem::swap(journal, changes);
        (changes.made.end, changes.owner) = (self.ir.ops.len(), self.interner.owner);
        journal.made.start = changes.made.end;
        journal.changed.clear();
        journal.released.clear();
    }

    /// Notes that an op is about to change, and to give up some of its operands.
    #[inline]
    pub(super) fn note_change(&mut self, op: Op, operands: Range<usize>) {
        let run = op.data(self).operands;
        if let Some(journal) = &mut self.ir.journal {
            journal.changed.push(op);
            journal.released.extend(self.ir.operands.targets(run).get(operands).unwrap_or_default());
        }
    }

    /// Notes that the users of a value are about to change.
    #[inline]
    pub(super) fn note_users(&mut self, value: Value) {
        if let Some(mut journal) = self.ir.journal.take() {
            journal.changed.extend(value.users(self));
            journal.released.push(value);
            self.ir.journal = Some(journal);
        }
    }
}

/// A moment in the life of a context, from [`Context::now`].
#[derive(Clone, Copy, Debug)]
pub struct Moment(usize);

impl Context {
    /// The present, to give to [`Self::ops_made_since`].
    pub fn now(&self) -> Moment {
        Moment(self.ir.ops.len())
    }

    /// The ops that have been made since then and not erased, oldest first.
    pub fn ops_made_since(&self, moment: Moment) -> impl DoubleEndedIterator<Item = Op> {
        (moment.0..self.ir.ops.len())
            .map(|index| Op::owned(self.interner.owner, index))
            .filter(|op| !op.is_erased(self))
    }

    /// Runs `body`, and also says whether it has edited ops from before. If it makes ops, then moving an old op
    /// and editing a block go unseen.
    pub fn watch_edits<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> (R, bool) {
        let is_journaled = self.ir.journal.is_some();
        let watch = |ctx: &mut Context| {
            let mark = ctx.mark();
            (body(ctx), ctx.only_made_since(mark).is_none())
        };
        if is_journaled { watch(self) } else { self.journaled(watch) }
    }
}

/// A moment, to find out later what has happened since.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    version: u64,
    ops: usize,
    changed: usize,
}

impl Context {
    pub(crate) fn mark(&self) -> Mark {
        let changed = self.ir.journal.as_ref().map_or(0, |journal| journal.changed.len());
        Mark { version: self.ir_version(), ops: self.ir.ops.len(), changed }
    }

    /// The ops that were made since `mark`, oldest first; `None` if IR from before it has changed.
    pub(crate) fn only_made_since(
        &self,
        mark: Mark,
    ) -> Option<impl DoubleEndedIterator<Item = Op> + Clone + use<>> {
        let made = mark.ops..self.ir.ops.len();
        let changed = self.ir.journal.as_ref().map_or(&[][..], |journal| &journal.changed[mark.changed..]);
        // The journal knows nothing of moves and of blocks, which only the version shows.
        let is_intact = match made.is_empty() {
            true => self.ir_version() == mark.version,
            false => changed.iter().all(|op| made.contains(&op.index())),
        };
        let owner = self.interner.owner;
        is_intact.then(|| made.map(move |index| Op::owned(owner, index)))
    }
}
