//! Blocks: lists of ops, with arguments.

use smallvec::SmallVec;

use super::list::{Member, Members, Pair};
use super::op_edit::erase_all;
use super::uses::{Place, Target};
use super::{Arena, Shift, Shifted, next_index, stale};
use crate::intern::interned_handle;
use crate::schema::Flags;
use crate::{AsContext, Context, InsertionPoint, Loc, Op, Region, Type, Value};

interned_handle! {
    /// A list of ops that run in order.
    Block
}

pub(super) struct BlockData {
    region: Option<Region>,
    neighbours: Pair<Block>,
    pub(super) ops: Pair<Op>,
    arguments: SmallVec<[Value; 4]>,
    first_use: Option<Place>,
    is_erased: bool,
}

impl Shifted for BlockData {
    fn shifted(mut self, by: &Shift) -> Self {
        self.arguments.iter_mut().for_each(|argument| *argument = argument.shifted(by));
        Self {
            region: self.region.shifted(by),
            neighbours: self.neighbours.shifted(by),
            ops: self.ops.shifted(by),
            first_use: self.first_use.map(|place| place.plus(by.successors as isize)),
            ..self
        }
    }
}

impl Member for Block {
    type Parent = Region;

    fn neighbours(self, ctx: &Context) -> Pair<Block> {
        self.data(ctx).neighbours
    }

    fn place_mut(self, ctx: &mut Context) -> (&mut Option<Region>, &mut Pair<Block>) {
        let data = self.data_mut(ctx);
        (&mut data.region, &mut data.neighbours)
    }

    fn ends_mut(region: Region, ctx: &mut Context) -> &mut Pair<Block> {
        &mut region.data_mut(ctx).blocks
    }
}

impl Target for Block {
    type Data = BlockData;

    fn first_use(self, arena: &mut Arena<BlockData>) -> &mut Option<Place> {
        let data = &mut arena[self.index()];
        if data.is_erased { stale(self) } else { &mut data.first_use }
    }
}

impl Block {
    /// Makes an empty block that is in no region, with arguments of these types at `loc`.
    pub fn new(ctx: &mut Context, argument_types: &[Type], loc: Loc) -> Block {
        let block = Block::owned(ctx.interner.owner, next_index(ctx.ir.blocks.len()));
        ctx.ir.blocks.push(BlockData {
            region: None,
            neighbours: Pair::NONE,
            ops: Pair::NONE,
            arguments: SmallVec::new(),
            first_use: None,
            is_erased: false,
        });
        for &ty in argument_types {
            block.add_argument(ctx, ty, loc);
        }
        block
    }

    #[inline]
    #[track_caller]
    fn data(self, ctx: &Context) -> &BlockData {
        let data = &ctx.ir.blocks[self.index_in(ctx)];
        if data.is_erased { stale(self) } else { data }
    }

    #[inline]
    #[track_caller]
    pub(super) fn data_mut(self, ctx: &mut Context) -> &mut BlockData {
        let index = self.index_in(ctx);
        let data = &mut ctx.ir.blocks[index];
        if data.is_erased { stale(self) } else { data }
    }

    /// Whether it was erased. Every other method panics if so.
    pub fn is_erased(self, ctx: &Context) -> bool {
        ctx.ir.blocks[self.index_in(ctx)].is_erased
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self, ctx: &Context) -> &[Value] {
        &self.data(ctx).arguments
    }

    /// One argument. Panics if there is none at `index`.
    #[track_caller]
    pub fn argument(self, ctx: &Context, index: usize) -> Value {
        self.arguments(ctx)[index]
    }

    /// The types of its arguments.
    pub fn argument_types(self, ctx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.arguments(ctx).iter().map(|value| value.ty(ctx))
    }

    /// Appends an argument.
    pub fn add_argument(self, ctx: &mut impl AsContext, ty: impl Into<Type>, loc: Loc) -> Value {
        let (ctx, ty) = (ctx.as_context(), ty.into());
        self.insert_argument(ctx, self.arguments(ctx).len(), ty, loc)
    }

    /// Inserts an argument at `index`.
    pub fn insert_argument(
        self,
        ctx: &mut impl AsContext,
        index: usize,
        ty: impl Into<Type>,
        loc: Loc,
    ) -> Value {
        let (ctx, ty) = (ctx.as_context(), ty.into());
        let argument = Value::new_argument(ctx, self, ty, loc);
        self.data_mut(ctx).arguments.insert(index, argument);
        self.renumber_arguments(ctx, index);
        argument
    }

    /// Erases an argument, which must be unused.
    #[track_caller]
    pub fn erase_argument(self, ctx: &mut impl AsContext, index: usize) {
        let ctx = ctx.as_context();
        self.argument(ctx, index).erase(ctx);
        self.data_mut(ctx).arguments.remove(index);
        self.renumber_arguments(ctx, index);
    }

    fn renumber_arguments(self, ctx: &mut Context, from: usize) {
        for index in from..self.arguments(ctx).len() {
            self.argument(ctx, index).argument_mut(ctx).index = index as u32;
        }
    }

    /// The ops directly in it.
    #[inline]
    pub fn ops(self, ctx: &Context) -> impl DoubleEndedIterator<Item = Op> + Clone {
        Members(ctx, self.data(ctx).ops)
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self, ctx: &Context) -> Option<Op> {
        self.data(ctx).ops.front
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self, ctx: &Context) -> Option<Op> {
        self.data(ctx).ops.back
    }

    /// Its last op, unless that is known not to be a terminator.
    pub fn terminator(self, ctx: &Context) -> Option<Op> {
        self.last_op(ctx).filter(|op| op.may_have_flag(ctx, Flags::TERMINATOR))
    }

    /// Whether it has no op.
    pub fn is_empty(self, ctx: &Context) -> bool {
        self.first_op(ctx).is_none()
    }

    /// Appends an op, taking it from where it was.
    #[inline]
    pub fn push(self, ctx: &mut impl AsContext, op: impl Into<Op>) {
        let (ctx, op) = (ctx.as_context(), op.into());
        op.move_to(ctx, InsertionPoint::End(self));
    }

    /// The region that it is in.
    #[inline]
    pub fn parent_region(self, ctx: &Context) -> Option<Region> {
        self.data(ctx).region
    }

    /// The op that it is directly in.
    #[inline]
    pub fn parent_op(self, ctx: &Context) -> Option<Op> {
        self.parent_region(ctx)?.parent_op(ctx)
    }

    /// Whether it is the first of its region.
    pub fn is_entry(self, ctx: &Context) -> bool {
        self.parent_region(ctx).is_some() && self.previous_block(ctx).is_none()
    }

    /// The block after it in its region.
    pub fn next_block(self, ctx: &Context) -> Option<Block> {
        self.data(ctx).neighbours.back
    }

    /// The block before it in its region.
    pub fn previous_block(self, ctx: &Context) -> Option<Block> {
        self.data(ctx).neighbours.front
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self, ctx: &Context) -> &[Block] {
        self.last_op(ctx).map_or(&[], |op| op.successors(ctx))
    }

    /// Each op that may branch here, with the index of that successor; the latest first.
    pub fn branches(self, ctx: &Context) -> impl Iterator<Item = (Op, usize)> + Clone {
        let first = |op: Op| op.extra(ctx).map_or(0, |extra| extra.successors.start as usize);
        ctx.ir.successors.chain(self.data(ctx).first_use).map(move |(op, at)| (op, at - first(op)))
    }

    /// The block of each of [`Self::branches`].
    pub fn predecessors(self, ctx: &Context) -> impl Iterator<Item = Block> + Clone {
        self.branches(ctx).filter_map(|(op, _)| op.parent_block(ctx))
    }

    /// Makes all that branch here branch to `other`.
    pub fn replace_all_uses_with(self, ctx: &mut impl AsContext, other: Block) {
        let ctx = ctx.as_context();
        if self != other {
            ctx.ir.successors.retarget(&mut ctx.ir.blocks, self, other);
        }
    }

    /// Puts it just before `other`, taking it from where it was.
    #[track_caller]
    pub fn move_before(self, ctx: &mut impl AsContext, other: Block) {
        let ctx = ctx.as_context();
        let region = other.parent_region(ctx).expect("a block in no region has no neighbours");
        region.insert(ctx, self, Some(other));
    }

    /// Puts it just after `other`, taking it from where it was.
    #[track_caller]
    pub fn move_after(self, ctx: &mut impl AsContext, other: Block) {
        let ctx = ctx.as_context();
        let region = other.parent_region(ctx).expect("a block in no region has no neighbours");
        region.insert(ctx, self, other.next_block(ctx));
    }

    /// Takes it out of its region, to be put somewhere else later.
    pub fn detach(self, ctx: &mut Context) {
        self.unlink(ctx);
    }

    /// Moves all its ops to a point in another block.
    #[track_caller]
    pub fn move_ops_to(self, ctx: &mut impl AsContext, point: InsertionPoint) {
        let ctx = ctx.as_context();
        assert!(point.block(ctx) != Some(self), "the ops of a block cannot be moved into that block");
        while let Some(op) = self.first_op(ctx) {
            op.move_to(ctx, point);
        }
    }

    /// Moves `first` and the ops after it to a new block, which follows this one.
    #[track_caller]
    pub fn split_before(self, ctx: &mut impl AsContext, first: impl Into<Op>) -> Block {
        let (ctx, first) = (ctx.as_context(), first.into());
        assert!(first.parent_block(ctx) == Some(self), "a block is split at one of its own ops");
        let tail = Block::new(ctx, &[], Loc::UNKNOWN);
        if self.parent_region(ctx).is_some() {
            tail.move_after(ctx, self);
        }
        let mut next = Some(first);
        while let Some(op) = next {
            next = op.next_op(ctx);
            tail.push(ctx, op);
        }
        tail
    }

    /// Erases it and all inside it. Panics if something else still uses it or a value of theirs.
    #[track_caller]
    pub fn erase(self, ctx: &mut Context) {
        erase_all(ctx, &self.walk(ctx).collect::<Vec<_>>());
        self.unlink(ctx);
        self.free(ctx);
    }

    /// Erases it and its arguments, whatever uses them.
    pub(super) fn mark_erased(self, ctx: &mut Context) {
        std::mem::take(&mut self.data_mut(ctx).arguments).into_iter().for_each(|it| it.mark_erased(ctx));
        self.data_mut(ctx).is_erased = true;
    }

    #[track_caller]
    pub(super) fn free(self, ctx: &mut Context) {
        assert!(self.data(ctx).first_use.is_none(), "{self:?} cannot be erased while it is a successor");
        std::mem::take(&mut self.data_mut(ctx).arguments)
            .into_iter()
            .for_each(|argument| argument.erase(ctx));
        self.data_mut(ctx).is_erased = true;
    }
}
