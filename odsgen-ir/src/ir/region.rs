//! Regions: the lists of blocks that ops hold.

use super::list::{Member, Members, Pair};
use super::op_edit::erase_all;
use super::{Shift, Shifted, next_index, stale};
use crate::intern::interned_handle;
use crate::{AsContext, Block, Context, Loc, Op, Value};

interned_handle! {
    /// A list of blocks inside an op.
    Region
}

pub(super) struct RegionData {
    pub(super) op: Option<Op>,
    pub(super) blocks: Pair<Block>,
    pub(super) is_erased: bool,
}

impl Shifted for RegionData {
    fn shifted(self, by: &Shift) -> Self {
        Self { op: self.op.shifted(by), blocks: self.blocks.shifted(by), ..self }
    }
}

impl Region {
    /// Makes an empty region, to be given to an op through its [`OpState`](crate::OpState).
    pub fn new(ctx: &mut Context) -> Region {
        let region = Region::owned(ctx.interner.owner, next_index(ctx.ir.regions.len()));
        ctx.ir.regions.push(RegionData { op: None, blocks: Pair::NONE, is_erased: false });
        region
    }

    #[inline]
    #[track_caller]
    fn data(self, ctx: &Context) -> &RegionData {
        let data = &ctx.ir.regions[self.index_in(ctx)];
        if data.is_erased { stale(self) } else { data }
    }

    #[track_caller]
    pub(super) fn data_mut(self, ctx: &mut Context) -> &mut RegionData {
        self.data(ctx);
        &mut ctx.ir.regions[self.index()]
    }

    pub(super) fn attach(self, ctx: &mut Context, op: Op) {
        assert!(self.parent_op(ctx).is_none(), "a region belongs to one op only");
        self.data_mut(ctx).op = Some(op);
    }

    /// The op that holds it.
    #[inline]
    pub fn parent_op(self, ctx: &Context) -> Option<Op> {
        self.data(ctx).op
    }

    /// The region of the op that holds it.
    pub fn parent_region(self, ctx: &Context) -> Option<Region> {
        self.parent_op(ctx)?.parent_region(ctx)
    }

    /// Its position among the regions of its op.
    pub fn position(self, ctx: &Context) -> Option<usize> {
        self.parent_op(ctx)?.regions(ctx).iter().position(|&region| region == self)
    }

    /// Whether `other` is this region, or inside it.
    pub fn is_ancestor_of(self, ctx: &Context, other: Region) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region(ctx)).any(|region| region == self)
    }

    /// Its blocks.
    pub fn blocks(self, ctx: &Context) -> impl DoubleEndedIterator<Item = Block> + Clone {
        Members(ctx, self.data(ctx).blocks)
    }

    /// The ops directly in its blocks.
    pub fn ops(self, ctx: &Context) -> impl DoubleEndedIterator<Item = Op> + Clone {
        self.blocks(ctx).flat_map(|block| block.ops(ctx))
    }

    /// Its first block.
    #[inline]
    pub fn entry(self, ctx: &Context) -> Option<Block> {
        self.data(ctx).blocks.front
    }

    /// Its first block, which is made if there is none.
    pub fn ensure_entry(self, ctx: &mut Context) -> Block {
        self.entry(ctx).unwrap_or_else(|| {
            let block = Block::new(ctx, &[], Loc::UNKNOWN);
            self.push(ctx, block);
            block
        })
    }

    /// Its last block.
    pub fn last_block(self, ctx: &Context) -> Option<Block> {
        self.data(ctx).blocks.back
    }

    /// The arguments of its first block.
    pub fn arguments(self, ctx: &Context) -> &[Value] {
        self.entry(ctx).map_or(&[], |entry| entry.arguments(ctx))
    }

    /// Whether it has no block.
    pub fn is_empty(self, ctx: &Context) -> bool {
        self.entry(ctx).is_none()
    }

    /// Whether it has exactly one block.
    pub fn has_one_block(self, ctx: &Context) -> bool {
        !self.is_empty(ctx) && self.entry(ctx) == self.last_block(ctx)
    }

    /// Appends a block, taking it from where it was.
    pub fn push(self, ctx: &mut impl AsContext, block: Block) {
        let ctx = ctx.as_context();
        self.insert(ctx, block, None);
    }

    /// Puts `block` before `next`, or else last, taking it from where it was.
    #[track_caller]
    pub fn insert(self, ctx: &mut impl AsContext, block: Block, next: Option<Block>) {
        let ctx = ctx.as_context();
        assert!(
            next.is_none_or(|next| next.parent_region(ctx) == Some(self)),
            "the next block is in another region"
        );
        let mut around = self.parent_op(ctx).into_iter().flat_map(|op| op.ancestors(ctx));
        assert!(!around.any(|op| op.parent_block(ctx) == Some(block)), "a block cannot be moved into itself");
        drop(around);
        if next != Some(block) {
            block.unlink(ctx);
            block.link(ctx, self, next);
        }
    }

    /// Moves all its blocks to another region: before `next`, or else last.
    #[track_caller]
    pub fn move_blocks_to(self, ctx: &mut impl AsContext, other: Region, next: Option<Block>) {
        let ctx = ctx.as_context();
        assert!(self != other, "the blocks of a region cannot be moved into that region");
        while let Some(block) = self.entry(ctx) {
            other.insert(ctx, block, next);
        }
    }

    /// Erases all its blocks. Panics if something else still uses a value of theirs.
    #[track_caller]
    pub fn clear(self, ctx: &mut Context) {
        erase_all(ctx, &self.walk(ctx).collect::<Vec<_>>());
        self.free_blocks(ctx);
    }

    #[track_caller]
    fn free_blocks(self, ctx: &mut Context) {
        while let Some(block) = self.entry(ctx) {
            block.unlink(ctx);
            block.free(ctx);
        }
    }

    #[track_caller]
    pub(super) fn free(self, ctx: &mut Context) {
        self.free_blocks(ctx);
        self.data_mut(ctx).is_erased = true;
    }
}
