//! Making ops at a place in the IR.

use std::borrow::Borrow;
use std::ops::{Deref, DerefMut};

use crate::{Block, Context, Loc, Mapping, Op, OpState, Region, Type};

/// A place for an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum InsertionPoint {
    /// In no block.
    Nowhere,
    /// Just before an op.
    Before(Op),
    /// Last in a block.
    End(Block),
}

impl InsertionPoint {
    /// Just after an op, which is in a block.
    #[track_caller]
    pub fn after(ctx: &Context, op: impl Into<Op>) -> Self {
        let op = op.into();
        let block = op.parent_block(ctx).expect("an op in no block has no neighbours");
        op.next_op(ctx).map_or(Self::End(block), Self::Before)
    }

    /// First in a block.
    pub fn start(ctx: &Context, block: Block) -> Self {
        block.first_op(ctx).map_or(Self::End(block), Self::Before)
    }

    /// The block that it is in.
    pub fn block(self, ctx: &Context) -> Option<Block> {
        match self {
            Self::Nowhere => None,
            Self::Before(op) => op.parent_block(ctx),
            Self::End(block) => Some(block),
        }
    }
}

/// A context, with the place and the location that new ops get. It can be passed wherever a context is wanted.
pub struct Builder<'c> {
    ctx: &'c mut Context,
    point: InsertionPoint,
    loc: Loc,
}

impl Deref for Builder<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.ctx
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        self.ctx
    }
}

impl<'c> Builder<'c> {
    /// A builder whose ops are in no block, and have an unknown location.
    pub fn new(ctx: &'c mut Context) -> Self {
        Self { ctx, point: InsertionPoint::Nowhere, loc: Loc::UNKNOWN }
    }

    /// A builder that appends to a block.
    pub fn at_end(ctx: &'c mut Context, block: Block) -> Self {
        Self { point: InsertionPoint::End(block), ..Self::new(ctx) }
    }

    /// A builder that inserts before the ops that a block now has.
    pub fn at_start(ctx: &'c mut Context, block: Block) -> Self {
        Self { point: InsertionPoint::start(ctx, block), ..Self::new(ctx) }
    }

    /// A builder that inserts before an op, with that op's location.
    pub fn before(ctx: &'c mut Context, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: InsertionPoint::Before(op), loc: op.loc(ctx), ctx }
    }

    /// A builder that inserts after an op, with that op's location.
    #[track_caller]
    pub fn after(ctx: &'c mut Context, op: impl Into<Op>) -> Self {
        let op = op.into();
        Self { point: InsertionPoint::after(ctx, op), loc: op.loc(ctx), ctx }
    }

    /// The location of new ops.
    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc
    }

    /// Sets the location of new ops.
    pub fn set_loc(&mut self, loc: Loc) {
        self.loc = loc;
    }

    /// Where new ops go.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Sets where new ops go.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    /// The block that new ops go to.
    pub fn block(&self) -> Option<Block> {
        self.point.block(self.ctx)
    }

    /// Runs `body` at another point, then returns to this point and location.
    pub fn at<R>(&mut self, point: InsertionPoint, body: impl FnOnce(&mut Self) -> R) -> R {
        let saved = (std::mem::replace(&mut self.point, point), self.loc);
        let made = body(self);
        (self.point, self.loc) = saved;
        made
    }

    /// [`Self::at`] the end of a block.
    pub fn at_end_of<R>(&mut self, block: Block, body: impl FnOnce(&mut Self) -> R) -> R {
        self.at(InsertionPoint::End(block), body)
    }

    /// Makes an op at the insertion point. It is not verified.
    #[inline]
    pub fn insert(&mut self, state: impl Borrow<OpState>) -> Op {
        let op = Op::new(self.ctx, state.borrow());
        op.move_to(self.ctx, self.point);
        op
    }

    /// Makes a copy of an op at the insertion point, as [`Op::clone_with`] does.
    pub fn insert_clone(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let op = op.into();
        let copy = op.clone_with(self.ctx, mapping);
        copy.move_to(self.ctx, self.point);
        copy
    }

    /// Appends a new block to a region. The insertion point stays where it is.
    pub fn append_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let block = Block::new(self.ctx, argument_types, self.loc);
        region.push(self.ctx, block);
        block
    }
}
