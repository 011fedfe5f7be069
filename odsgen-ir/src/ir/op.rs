//! Ops: what they hold, and where they stand.

use std::ops::Range;

use super::list::{Member, Pair};
use super::{Run, stale};
use crate::intern::interned_handle;
use crate::schema::{Flags, OpDef};
use crate::{Attr, Block, Context, Diagnostic, Ident, Loc, OpName, Region, Severity, Type, Value};

interned_handle! {
    /// An operation.
    Op
}

// Aligned for its pointer, it would be a thirteenth larger.
#[repr(Rust, packed(4))]
pub(super) struct OpData {
    pub(super) def: Option<&'static OpDef>,
    pub(super) loc: Loc,
    pub(super) block: Option<Block>,
    pub(super) neighbours: Pair<Op>,
    /// Grows along the block, with gaps for insertions.
    pub(super) order: u32,
    pub(super) operands: Run,
    pub(super) results: Run,
    /// Where its slots start; `def` knows how many there are.
    pub(super) slots: u32,
    /// The index of its [`Extra`], [`NO_EXTRA`] or [`ERASED`].
    pub(super) extra: u32,
}

pub(super) const NO_EXTRA: u32 = u32::MAX - 1;
pub(super) const ERASED: u32 = u32::MAX;

/// The parts that most ops lack.
#[derive(Default)]
pub(super) struct Extra {
    pub(super) regions: Run,
    pub(super) successors: Run,
    pub(super) dictionary: Option<Attr>,
    pub(super) unregistered_name: Option<Ident>,
    pub(super) unregistered_properties: Option<Attr>,
}

impl Member for Op {
    type Parent = Block;

    #[inline]
    fn neighbours(self, ctx: &Context) -> Pair<Op> {
        self.data(ctx).neighbours
    }

    #[inline]
    fn place_mut(self, ctx: &mut Context) -> (&mut Option<Block>, &mut Pair<Op>) {
        let data = self.data_mut(ctx);
        (&mut data.block, &mut data.neighbours)
    }

    #[inline]
    fn ends_mut(block: Block, ctx: &mut Context) -> &mut Pair<Op> {
        &mut block.data_mut(ctx).ops
    }
}

impl Op {
    #[inline]
    #[track_caller]
    pub(super) fn data(self, ctx: &Context) -> &OpData {
        let data = &ctx.ir.ops[self.index_in(ctx)];
        if data.extra == ERASED { stale(self) } else { data }
    }

    #[inline]
    #[track_caller]
    pub(super) fn data_mut(self, ctx: &mut Context) -> &mut OpData {
        let index = self.index_in(ctx);
        let data = &mut ctx.ir.ops[index];
        if data.extra == ERASED { stale(self) } else { data }
    }

    #[inline(always)]
    pub(super) fn extra(self, ctx: &Context) -> Option<&Extra> {
        let extra = self.data(ctx).extra;
        (extra != NO_EXTRA).then(|| &ctx.ir.extras[extra as usize])
    }

    pub(super) fn extra_mut(self, ctx: &mut Context) -> &mut Extra {
        if self.data(ctx).extra == NO_EXTRA {
            self.data_mut(ctx).extra = ctx.ir.extras.len() as u32;
            ctx.ir.extras.push(Extra::default());
        }
        let index = self.data(ctx).extra as usize;
        &mut ctx.ir.extras[index]
    }

    /// Whether it was erased. Every other method panics if so.
    #[inline]
    pub fn is_erased(self, ctx: &Context) -> bool {
        ctx.ir.ops[self.index_in(ctx)].extra == ERASED
    }

    /// Its definition; `None` if it is unregistered.
    #[inline]
    pub fn def(self, ctx: &Context) -> Option<&'static OpDef> {
        self.data(ctx).def
    }

    /// Its definition, or else its name.
    #[inline]
    pub fn kind(self, ctx: &Context) -> OpName {
        let unregistered =
            || self.extra(ctx).and_then(|extra| extra.unregistered_name).expect("an op has a name");
        self.def(ctx).map_or_else(|| OpName::Unregistered(unregistered()), OpName::Registered)
    }

    /// Its name, such as `arith.addi`.
    #[inline]
    pub fn name(self, ctx: &Context) -> &str {
        self.kind(ctx).as_str(ctx)
    }

    /// The name of its dialect.
    pub fn dialect(self, ctx: &Context) -> &str {
        let name = self.name(ctx);
        &name[..name.bytes().position(|byte| byte == b'.').unwrap_or(name.len())]
    }

    /// Whether it is registered, and has all these traits.
    #[inline]
    pub fn has_flag(self, ctx: &Context, flags: Flags) -> bool {
        self.def(ctx).is_some_and(|def| def.flags.has(flags))
    }

    /// Whether it has these traits or is unregistered, so that it may have any.
    #[inline]
    pub fn may_have_flag(self, ctx: &Context, flags: Flags) -> bool {
        self.def(ctx).is_none_or(|def| def.flags.has(flags))
    }

    /// Its location.
    #[inline]
    pub fn loc(self, ctx: &Context) -> Loc {
        self.data(ctx).loc
    }

    /// An error at this op, whose message continues a sentence that starts with the op's name.
    #[cold]
    pub fn error(self, ctx: &Context, message: impl std::fmt::Display) -> Diagnostic {
        let error = Diagnostic::new(format!("`{}` {message}", self.name(ctx)));
        self.ancestors(ctx).fold(error, |error, op| error.or_at(ctx, op.loc(ctx)))
    }

    /// Emits a warning at this op, worded as for [`Self::error`].
    pub fn warn(self, ctx: &Context, message: impl std::fmt::Display) {
        ctx.emit(self.error(ctx, message).with_severity(Severity::Warning));
    }

    /// Emits a remark at this op, worded as for [`Self::error`].
    pub fn remark(self, ctx: &Context, message: impl std::fmt::Display) {
        ctx.emit(self.error(ctx, message).with_severity(Severity::Remark));
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, ctx: &Context) -> &[Value] {
        ctx.ir.operands.targets(self.data(ctx).operands)
    }

    /// One operand. Panics if there is none at `index`.
    #[inline]
    #[track_caller]
    pub fn operand(self, ctx: &Context, index: usize) -> Value {
        self.operands(ctx)[index]
    }

    /// Where a slice of [`Op::operands`], such as an accessor or an interface gives, lies among them.
    pub fn operand_positions(self, ctx: &Context, slice: &[Value]) -> Option<Range<usize>> {
        let all = self.operands(ctx);
        // One value may be several operands, so only the very slice tells which are meant.
        let start = slice.as_ptr().addr().checked_sub(all.as_ptr().addr())? / size_of::<Value>();
        Some(start..start + slice.len()).filter(|run| run.end <= all.len())
    }

    /// The types of its operands.
    pub fn operand_types(self, ctx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.operands(ctx).iter().map(|value| value.ty(ctx))
    }

    /// Its results.
    #[inline]
    pub fn results(self, ctx: &Context) -> &[Value] {
        &ctx.ir.value_handles[self.data(ctx).results.range()]
    }

    /// One result. Panics if there is none at `index`.
    #[inline]
    #[track_caller]
    pub fn result(self, ctx: &Context, index: usize) -> Value {
        Value::owned(ctx.interner.owner, self.data(ctx).results.at(index))
    }

    /// The types of its results.
    pub fn result_types(self, ctx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.results(ctx).iter().map(|value| value.ty(ctx))
    }

    /// Whether none of its results is used.
    #[inline]
    pub fn is_unused(self, ctx: &Context) -> bool {
        self.results(ctx).iter().all(|result| result.is_unused(ctx))
    }

    /// Its regions.
    #[inline(always)]
    pub fn regions(self, ctx: &Context) -> &[Region] {
        let Some(extra) = self.extra(ctx) else { return &[] };
        &ctx.ir.op_regions[extra.regions.range()]
    }

    /// One region. Panics if there is none at `index`.
    #[track_caller]
    pub fn region(self, ctx: &Context, index: usize) -> Region {
        self.regions(ctx)[index]
    }

    /// The blocks that it may branch to.
    #[inline(always)]
    pub fn successors(self, ctx: &Context) -> &[Block] {
        match self.extra(ctx) {
            Some(extra) if extra.successors.len > 0 => ctx.ir.successors.targets(extra.successors),
            _ => &[],
        }
    }

    /// One successor. Panics if there is none at `index`.
    #[track_caller]
    pub fn successor(self, ctx: &Context, index: usize) -> Block {
        self.successors(ctx)[index]
    }

    /// The block that it is in.
    #[inline]
    pub fn parent_block(self, ctx: &Context) -> Option<Block> {
        self.data(ctx).block
    }

    /// The region that it is in.
    #[inline]
    pub fn parent_region(self, ctx: &Context) -> Option<Region> {
        self.parent_block(ctx)?.parent_region(ctx)
    }

    /// The op that it is directly in.
    #[inline]
    pub fn parent_op(self, ctx: &Context) -> Option<Op> {
        self.parent_block(ctx)?.parent_op(ctx)
    }

    /// This op, then the ops around it from the inside out.
    pub fn ancestors(self, ctx: &Context) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(Some(self), |op| op.parent_op(ctx))
    }

    /// Whether `other` is this op, or inside it.
    pub fn is_ancestor_of(self, ctx: &Context, other: impl Into<Op>) -> bool {
        let other = other.into();
        other.ancestors(ctx).any(|op| op == self)
    }

    /// The op after it in its block.
    #[inline]
    pub fn next_op(self, ctx: &Context) -> Option<Op> {
        self.data(ctx).neighbours.back
    }

    /// The op before it in its block.
    #[inline]
    pub fn previous_op(self, ctx: &Context) -> Option<Op> {
        self.data(ctx).neighbours.front
    }

    /// Whether it comes before `other`, in constant time. Panics unless they are in one block.
    #[inline]
    #[track_caller]
    pub fn is_before(self, ctx: &Context, other: impl Into<Op>) -> bool {
        let other = other.into();
        let (this, other) = (self.data(ctx), other.data(ctx));
        assert!(this.block.is_some() && this.block == other.block, "only the ops of one block have an order");
        this.order < other.order
    }
}
