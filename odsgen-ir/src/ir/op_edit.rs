//! Making, changing, moving and erasing ops.

use std::ops::Range;

use smallvec::SmallVec;

use super::list::{Member, Pair};
use super::op::{ERASED, NO_EXTRA, OpData};
use super::{Run, next_index};
use crate::{AsContext, Block, Context, InsertionPoint, Loc, Op, OpName, OpState, Region, Type, Value, Walk};

/// The gap between the orders of ops that are appended.
const STRIDE: u32 = 256;

impl Op {
    /// Makes an op that is in no block. It takes the regions of `state`, which must belong to no op.
    pub fn new(ctx: &mut Context, state: &OpState) -> Op {
        let op = Op::owned(ctx.interner.owner, next_index(ctx.ir.ops.len()));
        let def = state.name.def();
        let operands = ctx.ir.operands.push(&mut ctx.ir.values, op, &state.operands);
        let results = Value::new_results(ctx, op, &state.result_types);
        let slots = Run::after(ctx.ir.slots.len(), state.slots.len()).start;
        for (index, slot) in def.map_or(&[][..], |def| def.attributes).iter().enumerate() {
            let named = state.attrs.iter().rfind(|entry| entry.name.as_str(ctx) == slot.name);
            let value =
                ctx.slot_value(slot, named.map(|entry| entry.value).or_else(|| *state.slots.get(index)?));
            ctx.ir.slots.push(value);
        }
        let (loc, neighbours) = (state.loc, Pair::NONE);
        ctx.ir.ops.push(OpData {
            def,
            loc,
            block: None,
            neighbours,
            order: 0,
            operands,
            results,
            slots,
            extra: NO_EXTRA,
        });
        if def.is_none()
            || !state.attrs.is_empty()
            || !state.regions.is_empty()
            || !state.successors.is_empty()
        {
            op.fill_extra(ctx, state);
        }
        op
    }

    fn fill_extra(self, ctx: &mut Context, state: &OpState) {
        if let OpName::Unregistered(name) = state.name {
            let extra = self.extra_mut(ctx);
            (extra.unregistered_name, extra.unregistered_properties) =
                (Some(name), state.unregistered_properties);
        }
        if !state.attrs.is_empty() {
            let has_slot = |name| state.name.def().is_some_and(|def| def.slot_index(name).is_some());
            let discardable = state.attrs.iter().copied().filter(|entry| !has_slot(entry.name.as_str(ctx)));
            let discardable: SmallVec<[_; 8]> = discardable.collect();
            self.set_attrs(ctx, &discardable);
        }
        if !state.successors.is_empty() {
            self.set_successors(ctx, &state.successors);
        }
        if !state.regions.is_empty() {
            self.extra_mut(ctx).regions = Run::after(ctx.ir.op_regions.len(), state.regions.len());
            ctx.ir.op_regions.extend(state.regions.iter().copied());
            state.regions.iter().for_each(|region| region.attach(ctx, self));
        }
    }

    /// Changes its location.
    pub fn set_loc(self, ctx: &mut impl AsContext, loc: Loc) {
        let ctx = ctx.as_context();
        self.data_mut(ctx).loc = loc;
    }

    /// Changes one operand.
    #[track_caller]
    pub fn set_operand(self, ctx: &mut impl AsContext, index: usize, value: Value) {
        let ctx = ctx.as_context();
        ctx.note_change(self, index..index + 1);
        let at = self.data(ctx).operands.at(index);
        ctx.ir.operands.set(&mut ctx.ir.values, at, value);
    }

    /// Replaces all operands.
    pub fn set_operands(self, ctx: &mut impl AsContext, values: &[Value]) {
        let ctx = ctx.as_context();
        self.splice_operands(ctx, 0..self.operands(ctx).len(), values);
    }

    /// Replaces a range of operands by any number of others. Stored sizes of operand groups are left as they are.
    #[track_caller]
    pub fn splice_operands(self, ctx: &mut impl AsContext, range: Range<usize>, values: &[Value]) {
        let ctx = ctx.as_context();
        ctx.note_change(self, range.clone());
        assert!(range.start <= range.end, "a range of operands does not run backwards");
        let tail: SmallVec<[Value; 8]> =
            values.iter().chain(&self.operands(ctx)[range.end..]).copied().collect();
        let run = self.data(ctx).operands;
        self.data_mut(ctx).operands =
            ctx.ir.operands.set_tail(&mut ctx.ir.values, self, run, range.start, &tail);
    }

    /// Changes one successor.
    #[track_caller]
    pub fn set_successor(self, ctx: &mut impl AsContext, index: usize, block: Block) {
        let ctx = ctx.as_context();
        ctx.note_change(self, 0..0);
        let at = self.extra_mut(ctx).successors.at(index);
        ctx.ir.successors.set(&mut ctx.ir.blocks, at, block);
    }

    /// Replaces all successors.
    pub fn set_successors(self, ctx: &mut impl AsContext, blocks: &[Block]) {
        let ctx = ctx.as_context();
        ctx.note_change(self, 0..0);
        let run = self.extra_mut(ctx).successors;
        self.extra_mut(ctx).successors = ctx.ir.successors.set_tail(&mut ctx.ir.blocks, self, run, 0, blocks);
    }

    /// Gives it results of these types. If their number changes, the old ones are erased, and must be unused.
    #[track_caller]
    pub fn set_result_types(self, ctx: &mut impl AsContext, types: &[Type]) {
        let ctx = ctx.as_context();
        let owner = ctx.interner.owner;
        let old = self.data(ctx).results.range().map(|index| Value::owned(owner, index));
        if old.len() == types.len() {
            old.zip(types).for_each(|(result, &ty)| result.set_type(ctx, ty));
        } else {
            old.for_each(|result| result.erase(ctx));
            self.data_mut(ctx).results = Value::new_results(ctx, self, types);
        }
    }

    /// Replaces the results in a range, which must be unused, by new ones of these types. The other results
    /// keep their users, but get new handles.
    #[track_caller]
    pub fn splice_results(self, ctx: &mut Context, range: Range<usize>, types: &[Type]) {
        let old = self.results(ctx).to_vec();
        let mut all: Vec<_> = self.result_types(ctx).collect();
        all.splice(range.clone(), types.iter().copied());
        let new = Value::new_results(ctx, self, &all);
        let owner = ctx.interner.owner;
        let fresh = || new.range().map(|index| Value::owned(owner, index));
        let before = old[..range.start].iter().zip(fresh());
        let after = old[range.end..].iter().zip(fresh().skip(range.start + types.len()));
        before.chain(after).for_each(|(old, new)| old.replace_all_uses_with(ctx, new));
        old.iter().for_each(|result| result.erase(ctx));
        self.data_mut(ctx).results = new;
    }

    /// Makes the users of each result use the value in the same position.
    #[track_caller]
    pub fn replace_all_uses_with(self, ctx: &mut impl AsContext, values: &[Value]) {
        let ctx = ctx.as_context();
        assert_eq!(self.results(ctx).len(), values.len(), "each result needs one replacement");
        for (index, &value) in values.iter().enumerate() {
            self.result(ctx, index).replace_all_uses_with(ctx, value);
        }
    }

    /// Puts it at a point, taking it from where it was. Panics if that point is inside it.
    #[inline]
    #[track_caller]
    pub fn move_to(self, ctx: &mut impl AsContext, point: InsertionPoint) {
        let ctx = ctx.as_context();
        let (block, next) = match point {
            InsertionPoint::Nowhere => return self.unlink(ctx),
            InsertionPoint::Before(next) if next == self => return,
            InsertionPoint::Before(next) => {
                (next.parent_block(ctx).expect("an op in no block has no neighbours"), Some(next))
            }
            InsertionPoint::End(block) => (block, None),
        };
        let is_inside = !self.regions(ctx).is_empty()
            && block.parent_op(ctx).is_some_and(|it| self.is_ancestor_of(ctx, it));
        assert!(!is_inside, "an op cannot be moved into itself");
        self.unlink(ctx);
        self.link(ctx, block, next);
        self.assign_order(ctx, block);
    }

    /// Like [`Block::push`], for a reader's new op. That is in no block, so it need not be taken out of one.
    #[inline]
    pub(crate) fn append_new(self, ctx: &mut Context, block: Block) {
        let previous = block.data_mut(ctx).ops.back.replace(self);
        let floor = match previous.map(|previous| previous.data_mut(ctx)) {
            Some(data) => {
                data.neighbours.back = Some(self);
                data.order
            }
            None => {
                block.data_mut(ctx).ops.front = Some(self);
                0
            }
        };
        let data = self.data_mut(ctx);
        (data.block, data.neighbours.front) = (Some(block), previous);
        match floor.checked_add(STRIDE) {
            Some(order) => data.order = order,
            None => self.make_room(ctx, block, floor),
        }
    }

    /// Puts it just before `other`.
    #[track_caller]
    pub fn move_before(self, ctx: &mut impl AsContext, other: impl Into<Op>) {
        let (ctx, other) = (ctx.as_context(), other.into());
        self.move_to(ctx, InsertionPoint::Before(other));
    }

    /// Puts it just after `other`.
    #[track_caller]
    pub fn move_after(self, ctx: &mut impl AsContext, other: impl Into<Op>) {
        let (ctx, other) = (ctx.as_context(), other.into());
        self.move_to(ctx, InsertionPoint::after(ctx, other));
    }

    /// Takes it out of its block, to be put somewhere else later.
    pub fn detach(self, ctx: &mut Context) {
        self.unlink(ctx);
    }

    #[inline]
    fn assign_order(self, ctx: &mut Context, block: Block) {
        let floor = self.previous_op(ctx).map_or(0, |previous| previous.data(ctx).order);
        match floor.checked_add(STRIDE) {
            Some(order) if self.next_op(ctx).is_none() => self.data_mut(ctx).order = order,
            _ => self.make_room(ctx, block, floor),
        }
    }

    /// Spreads out this op and as few after it as have room. A longer run must be sparser, which keeps the
    /// amortised cost of an insertion polylogarithmic wherever insertions fall.
    fn make_room(self, ctx: &mut Context, block: Block, floor: u32) {
        let (mut count, mut bound) = (1u32, self.next_op(ctx));
        let step = loop {
            let ceiling = bound.map_or(u32::MAX, |op| op.data(ctx).order);
            let (step, wanted) = ((ceiling - floor) / (count + 1), 1 + 4 * count.ilog2());
            match bound {
                _ if step >= wanted => break Some(step),
                Some(op) => (count, bound) = (count + 1, op.next_op(ctx)),
                None => break None,
            }
        };
        let (mut op, floor, count, step) = match step {
            Some(step) => (Some(self), floor, count, step),
            None => {
                let count = block.ops(ctx).count() as u32;
                (block.first_op(ctx), 0, count, u32::MAX / 2 / count)
            }
        };
        for position in 1..=count {
            let data = op.expect("these ops were counted").data_mut(ctx);
            data.order = floor + position * step.min(STRIDE);
            op = data.neighbours.back;
        }
    }

    /// Erases it and all inside it. Panics if something else still uses a value or a block of theirs.
    #[track_caller]
    pub fn erase(self, ctx: &mut Context) {
        let outside = |result: &Value| result.users(ctx).any(|user| !self.is_ancestor_of(ctx, user));
        assert!(
            !self.results(ctx).iter().any(outside),
            "`{}` cannot be erased while it is used",
            self.name(ctx)
        );
        self.unlink(ctx);
        if self.regions(ctx).is_empty() {
            self.drop_references(ctx);
            self.free(ctx);
        } else {
            erase_all(ctx, &Walk::of(ctx, self).collect::<Vec<_>>());
        }
    }

    /// Removes its operands and successors, so that ops which use each other can be erased.
    pub fn drop_references(self, ctx: &mut Context) {
        let run = self.data(ctx).operands;
        ctx.note_change(self, 0..run.len as usize);
        self.data_mut(ctx).operands = ctx.ir.operands.set_tail(&mut ctx.ir.values, self, run, 0, &[]);
        if !self.successors(ctx).is_empty() {
            self.set_successors(ctx, &[]);
        }
    }

    #[track_caller]
    fn free(self, ctx: &mut Context) {
        self.data(ctx).results.range().for_each(|index| Value::owned(ctx.interner.owner, index).erase(ctx));
        for region in SmallVec::<[Region; 2]>::from_slice(self.regions(ctx)) {
            region.free(ctx);
        }
        self.data_mut(ctx).extra = ERASED;
    }
}

/// Erases ops, among which are all that they hold, without taking them out of their blocks.
#[track_caller]
pub(super) fn erase_all(ctx: &mut Context, ops: &[Op]) {
    ops.iter().for_each(|op| op.drop_references(ctx));
    ops.iter().for_each(|op| op.free(ctx));
}
