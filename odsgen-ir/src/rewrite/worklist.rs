//! The ops that the driver has yet to look at.

use rustc_hash::FxHashMap;

use crate::Op;

/// A stack that holds each op once, and ops that wait until it is empty, since they may be costly to look at.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    postponed: Vec<Op>,
    /// A bit for each op, in words of neighbours. It is sparse, since handles of erased ops are never reused.
    is_queued: FxHashMap<usize, u64>,
}

fn word_and_bit(op: Op) -> (usize, u64) {
    (op.index() / 64, 1 << (op.index() % 64))
}

impl Worklist {
    pub fn contains(&self, op: Op) -> bool {
        let (word, bit) = word_and_bit(op);
        self.is_queued.get(&word).is_some_and(|word| word & bit != 0)
    }

    /// Whether the op was not queued yet.
    fn mark(&mut self, op: Op) -> bool {
        let (word, bit) = word_and_bit(op);
        let word = self.is_queued.entry(word).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub fn push(&mut self, op: Op) {
        if self.mark(op) {
            self.stack.push(op);
        }
    }

    pub fn postpone(&mut self, op: Option<Op>) {
        if let Some(op) = op.filter(|&op| self.mark(op)) {
            self.postponed.push(op);
        }
    }

    pub fn pop(&mut self) -> Option<Op> {
        if self.stack.is_empty() {
            self.stack.extend(self.postponed.drain(..).rev());
        }
        let op = self.stack.pop()?;
        let (word, bit) = word_and_bit(op);
        self.is_queued.entry(word).and_modify(|word| *word &= !bit);
        Some(op)
    }
}
