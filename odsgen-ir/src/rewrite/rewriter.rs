//! Replacing and erasing ops, and inlining blocks.

use smallvec::SmallVec;

use crate::ods::{Build, Handle};
use crate::{Block, Builder, InsertionPoint, Op, Value};

/// The [`Builder`] that a pattern gets.
///
/// The driver learns of changes from the context itself, so drafts, generated setters and every method of
/// [`Op`], [`Block`] and [`Value`] may be used freely.
pub type Rewriter<'c> = Builder<'c>;

impl Builder<'_> {
    /// Erases an op whose results are unused. An insertion point before it stays in its place.
    #[track_caller]
    pub fn erase_op(&mut self, op: impl Handle<Base = Op>) {
        let op = op.base();
        if self.insertion_point() == InsertionPoint::Before(op) {
            self.set_insertion_point(InsertionPoint::after(self, op));
        }
        op.erase(self);
    }

    /// Makes the users of each result use the value in the same position, and erases the op.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Handle<Base = Op>, values: &[Value]) {
        op.base().replace_all_uses_with(self, values);
        self.erase_op(op);
    }

    /// [Replaces](Self::replace_op) an op by the results of another.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: impl Handle<Base = Op>, other: impl Handle<Base = Op>) {
        let values = SmallVec::<[Value; 4]>::from_slice(other.base().results(self));
        self.replace_op(op, &values);
    }

    /// Makes an op at the insertion point, and [replaces](Self::replace_op) `op` by its results.
    #[track_caller]
    pub fn replace_op_with_new<D>(&mut self, op: impl Handle<Base = Op>, draft: D) -> D::Output
    where
        D: Build<Output: Handle<Base = Op>>,
    {
        let made = self.create(draft);
        self.replace_op_with(op, made);
        made
    }

    /// Moves the ops of a block to the insertion point, with `arguments` for its own, and erases the block.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, arguments: &[Value]) {
        assert_eq!(block.arguments(self).len(), arguments.len(), "each argument of a block needs one value");
        for (index, &value) in arguments.iter().enumerate() {
            block.argument(self, index).replace_all_uses_with(self, value);
        }
        let point = self.insertion_point();
        block.move_ops_to(self, point);
        block.erase(self);
    }

    /// Like [`Self::inline_block`], but erases the block's terminator and gives its operands.
    #[track_caller]
    pub fn inline_body(&mut self, block: Block, arguments: &[Value]) -> Vec<Value> {
        let terminator = block.terminator(self);
        self.inline_block(block, arguments);
        let Some(terminator) = terminator else { return Vec::new() };
        let yielded = terminator.operands(self).to_vec();
        terminator.erase(self);
        yielded
    }

    /// [Inlines](Self::inline_block) a block at the end of another, whose terminator should be gone.
    #[track_caller]
    pub fn merge_blocks(&mut self, block: Block, into: Block, arguments: &[Value]) {
        self.at_end_of(into, |b| b.inline_block(block, arguments));
        if self.insertion_point() == InsertionPoint::End(block) {
            self.set_insertion_point(InsertionPoint::End(into));
        }
    }
}
