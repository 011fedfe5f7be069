//! Visiting nested ops. Nothing here recurses, so any depth is safe.

use smallvec::SmallVec;

use crate::{Block, Context, Op, Region};

/// Ops in the order of their text, each before those inside it.
///
/// It borrows the context. To change the IR on the way, use [`Op::walk_mut`].
#[derive(Clone)]
pub struct Walk<'c> {
    ctx: &'c Context,
    /// The op that was given last, whose regions come next.
    opened: Option<Op>,
    /// Ops to visit, each with whether those after it in its block are to follow.
    pending: SmallVec<[(Op, bool); 8]>,
}

impl<'c> Walk<'c> {
    pub(super) fn of(ctx: &'c Context, op: Op) -> Self {
        Self { ctx, opened: None, pending: smallvec::smallvec![(op, false)] }
    }

    fn of_blocks(ctx: &'c Context, blocks: impl DoubleEndedIterator<Item = Block>) -> Self {
        let mut walk = Self { ctx, opened: None, pending: SmallVec::new() };
        walk.enter(blocks);
        walk
    }

    fn enter(&mut self, blocks: impl DoubleEndedIterator<Item = Block>) {
        self.pending.extend(blocks.rev().filter_map(|block| Some((block.first_op(self.ctx)?, true))));
    }

    /// Leaves out what is inside the op that was given last.
    pub fn skip_regions(&mut self) {
        self.opened = None;
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let ctx = self.ctx;
        for region in self.opened.take().map_or(&[][..], |op| op.regions(ctx)).iter().rev() {
            self.enter(region.blocks(ctx));
        }
        let (op, continues) = self.pending.pop()?;
        if let Some(next) = op.next_op(ctx).filter(|_| continues) {
            self.pending.push((next, true));
        }
        self.opened = Some(op);
        Some(op)
    }
}

impl Op {
    /// This op and all inside it, each before those that it holds.
    pub fn walk(self, ctx: &Context) -> Walk<'_> {
        Walk::of(ctx, self)
    }

    /// This op and all inside it, each after those that it holds.
    pub fn post_order(self, ctx: &Context) -> Vec<Op> {
        let (mut order, mut pending) = (Vec::with_capacity(64), SmallVec::<[Op; 64]>::from_slice(&[self]));
        while let Some(op) = pending.pop() {
            order.push(op);
            op.regions(ctx).iter().for_each(|region| region.ops(ctx).for_each(|op| pending.push(op)));
        }
        order.reverse();
        order
    }

    /// Calls `visit` on each op of [`Self::post_order`] that it has not erased meanwhile. New ops are not visited.
    pub fn walk_mut(self, ctx: &mut Context, mut visit: impl FnMut(&mut Context, Op)) {
        for op in self.post_order(ctx) {
            if !op.is_erased(ctx) {
                visit(ctx, op);
            }
        }
    }
}

impl Block {
    /// All ops inside it, each before those that it holds.
    pub fn walk(self, ctx: &Context) -> Walk<'_> {
        Walk::of_blocks(ctx, std::iter::once(self))
    }
}

impl Region {
    /// All ops inside it, each before those that it holds.
    pub fn walk(self, ctx: &Context) -> Walk<'_> {
        Walk::of_blocks(ctx, self.blocks(ctx))
    }
}
