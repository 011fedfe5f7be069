//! Values, and their uses as operands.

use super::uses::{Place, Target};
use super::{Arena, Run, Shift, Shifted, next_index, stale};
use crate::intern::interned_handle;
use crate::{AsContext, Block, Context, Loc, Op, Region, Type};

interned_handle! {
    /// The result of an op, or the argument of a block.
    Value
}

/// What defines a [`Value`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ValueDef {
    /// An op, as its result with this index.
    Result(Op, usize),
    /// A block, as its argument with this index.
    Argument(Block, usize),
}

/// One operand of one op.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Use {
    /// The op that uses the value.
    pub op: Op,
    /// The position among its operands.
    pub index: usize,
}

impl Use {
    /// The value that is used.
    pub fn get(self, ctx: &Context) -> Value {
        self.op.operand(ctx, self.index)
    }

    /// Uses another value.
    pub fn set(self, ctx: &mut impl AsContext, value: Value) {
        let ctx = ctx.as_context();
        self.op.set_operand(ctx, self.index, value);
    }
}

pub(super) struct ValueData {
    ty: Type,
    /// The index of an op; or, with [`ARGUMENT`] set, that of an [`ArgumentData`]; or [`ERASED`].
    pub(super) owner: u32,
    first_use: Option<Place>,
}

const ARGUMENT: u32 = 1 << 31;
const ERASED: u32 = u32::MAX;

pub(super) struct ArgumentData {
    block: Block,
    pub(super) index: u32,
    loc: Loc,
}

impl Shifted for ValueData {
    #[inline]
    fn shifted(self, by: &Shift) -> Self {
        let owner = match self.owner {
            ERASED => ERASED,
            argument @ ARGUMENT.. => argument + by.arguments,
            op => op + by.ops,
        };
        Self { owner, first_use: self.first_use.map(|place| place.plus(by.operands as isize)), ..self }
    }
}

impl Shifted for ArgumentData {
    fn shifted(self, by: &Shift) -> Self {
        Self { block: self.block.shifted(by), ..self }
    }
}

impl Target for Value {
    type Data = ValueData;

    #[inline]
    fn first_use(self, arena: &mut Arena<ValueData>) -> &mut Option<Place> {
        let data = &mut arena[self.index()];
        if data.owner == ERASED { stale(self) } else { &mut data.first_use }
    }
}

impl Value {
    #[inline]
    pub(super) fn new(ctx: &mut Context, ty: Type, owner: u32) -> Value {
        let value = Value::owned(ctx.interner.owner, next_index(ctx.ir.values.len()));
        ctx.ir.values.push(ValueData { ty, owner, first_use: None });
        ctx.ir.value_handles.push(value);
        value
    }

    #[inline]
    pub(super) fn new_results(ctx: &mut Context, op: Op, types: &[Type]) -> Run {
        let run = Run::after(ctx.ir.values.len(), types.len());
        for &ty in types {
            Value::new(ctx, ty, op.index() as u32);
        }
        run
    }

    pub(super) fn new_argument(ctx: &mut Context, block: Block, ty: Type, loc: Loc) -> Value {
        let owner = next_index(ctx.ir.arguments.len()) as u32 | ARGUMENT;
        ctx.ir.arguments.push(ArgumentData { block, index: 0, loc });
        Value::new(ctx, ty, owner)
    }

    #[track_caller]
    pub(super) fn erase(self, ctx: &mut Context) {
        assert!(self.is_unused(ctx), "{self:?} cannot be erased while it is used");
        self.mark_erased(ctx);
    }

    #[inline]
    pub(super) fn mark_erased(self, ctx: &mut Context) {
        ctx.ir.values[self.index()].owner = ERASED;
    }

    #[inline]
    #[track_caller]
    fn data(self, ctx: &Context) -> &ValueData {
        let data = &ctx.ir.values[self.index_in(ctx)];
        if data.owner == ERASED { stale(self) } else { data }
    }

    #[inline]
    fn argument_index(self, ctx: &Context) -> Option<usize> {
        self.data(ctx).owner.checked_sub(ARGUMENT).map(|index| index as usize)
    }

    #[track_caller]
    pub(super) fn argument_mut(self, ctx: &mut Context) -> &mut ArgumentData {
        let index = self.argument_index(ctx).expect("this value is the argument of a block");
        &mut ctx.ir.arguments[index]
    }

    /// Whether it was erased, with its op or from its block.
    pub fn is_erased(self, ctx: &Context) -> bool {
        ctx.ir.values[self.index_in(ctx)].owner == ERASED
    }

    /// Its type.
    #[inline]
    #[track_caller]
    pub fn ty(self, ctx: &Context) -> Type {
        self.data(ctx).ty
    }

    /// Changes its type.
    pub fn set_type(self, ctx: &mut impl AsContext, ty: impl Into<Type>) {
        let (ctx, ty) = (ctx.as_context(), ty.into());
        ctx.note_users(self);
        self.data(ctx);
        ctx.ir.values[self.index()].ty = ty;
    }

    /// What defines it.
    #[inline]
    pub fn def(self, ctx: &Context) -> ValueDef {
        match self.argument_index(ctx).map(|index| &ctx.ir.arguments[index]) {
            Some(argument) => ValueDef::Argument(argument.block, argument.index as usize),
            None => {
                let op = Op::owned(ctx.interner.owner, self.data(ctx).owner as usize);
                ValueDef::Result(op, self.index() - op.data(ctx).results.start as usize)
            }
        }
    }

    /// The op whose result it is; `None` for the argument of a block.
    #[inline]
    pub fn defining_op(self, ctx: &Context) -> Option<Op> {
        let owner = self.data(ctx).owner;
        (owner < ARGUMENT).then(|| Op::owned(ctx.interner.owner, owner as usize))
    }

    /// The block whose argument it is, or that holds its op.
    #[inline(always)]
    pub fn parent_block(self, ctx: &Context) -> Option<Block> {
        match self.argument_index(ctx) {
            Some(index) => Some(ctx.ir.arguments[index].block),
            None => self.defining_op(ctx)?.parent_block(ctx),
        }
    }

    /// The region of [`Self::parent_block`].
    pub fn parent_region(self, ctx: &Context) -> Option<Region> {
        self.parent_block(ctx)?.parent_region(ctx)
    }

    /// The location of the argument, or of the defining op.
    pub fn loc(self, ctx: &Context) -> Loc {
        match self.argument_index(ctx) {
            Some(index) => ctx.ir.arguments[index].loc,
            None => Op::owned(ctx.interner.owner, self.data(ctx).owner as usize).loc(ctx),
        }
    }

    /// Changes [`Self::loc`].
    pub fn set_loc(self, ctx: &mut impl AsContext, loc: Loc) {
        let ctx = ctx.as_context();
        match self.defining_op(ctx) {
            Some(op) => op.set_loc(ctx, loc),
            None => self.argument_mut(ctx).loc = loc,
        }
    }

    /// Its uses, the latest first.
    pub fn uses(self, ctx: &Context) -> impl Iterator<Item = Use> + Clone {
        let chain = ctx.ir.operands.chain(self.data(ctx).first_use);
        chain.map(|(op, at)| Use { op, index: at - op.data(ctx).operands.start as usize })
    }

    /// The op of each use.
    pub fn users(self, ctx: &Context) -> impl Iterator<Item = Op> + Clone {
        ctx.ir.operands.chain(self.data(ctx).first_use).map(|(op, _)| op)
    }

    /// Whether nothing uses it.
    #[inline]
    pub fn is_unused(self, ctx: &Context) -> bool {
        self.data(ctx).first_use.is_none()
    }

    /// Whether it is used exactly once.
    pub fn has_one_use(self, ctx: &Context) -> bool {
        self.users(ctx).take(2).count() == 1
    }

    /// Makes all its users use `other`.
    pub fn replace_all_uses_with(self, ctx: &mut impl AsContext, other: Value) {
        let ctx = ctx.as_context();
        if self != other {
            ctx.note_users(self);
            ctx.ir.operands.retarget(&mut ctx.ir.values, self, other);
        }
    }

    /// Makes the uses that `is_chosen` accepts use `other`.
    pub fn replace_uses_if(
        self,
        ctx: &mut Context,
        other: Value,
        mut is_chosen: impl FnMut(&Context, Use) -> bool,
    ) {
        let chosen: Vec<_> = self.uses(ctx).filter(|&it| is_chosen(ctx, it)).collect();
        chosen.into_iter().for_each(|it| it.set(ctx, other));
    }
}
