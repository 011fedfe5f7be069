//! Copying an isolated op from one context to another that has the same types and attributes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::list::{Member, Pair};
use super::op::{ERASED, Extra, NO_EXTRA, OpData};
use super::{Run, next_index};
use crate::{Block, Context, Loc, Op, Region, Type, Value};

/// The tables of a copy, which the next one uses again.
#[derive(Default)]
pub(super) struct Transplant {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    regions: Vec<(Region, Region)>,
    /// Ops that refer to something which had no copy yet.
    unfinished: Vec<(Op, Op)>,
    operands: Vec<Value>,
}

impl Transplant {
    /// Copies `root`, into no block. It also tells whether all that is used inside it is defined there, as it is in
    /// valid IR. Anything else gets a stand-in that is in no region, so the copy does not verify either.
    pub fn copy(&mut self, root: Op, from: &Context, into: &mut Context) -> (Op, bool) {
        self.values.clear();
        self.blocks.clear();
        let root = self.op(root, from, into);
        while let Some((region, copy)) = self.regions.pop() {
            for block in region.blocks(from) {
                self.block(block, from, into).link(into, copy, None);
            }
        }
        let defined = self.values.len() + self.blocks.len();
        while let Some((op, copy)) = self.unfinished.pop() {
            self.finish(op, copy, from, into);
        }
        (root, defined == self.values.len() + self.blocks.len())
    }

    fn block(&mut self, block: Block, from: &Context, into: &mut Context) -> Block {
        let copy = Block::new(into, &[], Loc::UNKNOWN);
        self.blocks.insert(block, copy);
        for &argument in block.arguments(from) {
            self.values.insert(argument, copy.add_argument(into, argument.ty(from), argument.loc(from)));
        }
        for op in block.ops(from) {
            self.op(op, from, into).link(into, copy, None);
        }
        copy
    }

    fn op(&mut self, op: Op, from: &Context, into: &mut Context) -> Op {
        let (data, copy) = (op.data(from), Op::owned(into.interner.owner, next_index(into.ir.ops.len())));
        self.operands.clear();
        // A branch waits for its blocks, and so need not look up its operands twice.
        let is_branch = !op.successors(from).is_empty();
        if !is_branch {
            self.operands.extend(op.operands(from).iter().map_while(|operand| self.values.get(operand)));
        }
        if is_branch || self.operands.len() < data.operands.len as usize {
            self.operands.clear();
            self.unfinished.push((op, copy));
        }
        let operands = into.ir.operands.push(&mut into.ir.values, copy, &self.operands);
        let results = Run::after(into.ir.values.len(), data.results.len as usize);
        for &result in op.results(from) {
            self.values.insert(result, Value::new(into, result.ty(from), copy.index() as u32));
        }
        let slots = Run::after(into.ir.slots.len(), op.slots(from).len()).start;
        into.ir.slots.extend(op.slots(from).iter().copied());
        let extra = op.extra(from).map_or(NO_EXTRA, |extra| {
            let regions = Run::after(into.ir.op_regions.len(), op.regions(from).len());
            for &region in op.regions(from) {
                let new = Region::new(into);
                new.attach(into, copy);
                into.ir.op_regions.push(new);
                self.regions.push((region, new));
            }
            into.ir.extras.push(Extra { regions, successors: Run::default(), ..*extra });
            into.ir.extras.len() as u32 - 1
        });
        into.ir.ops.push(OpData {
            block: None,
            neighbours: Pair::NONE,
            operands,
            results,
            slots,
            extra,
            ..*data
        });
        copy
    }

    fn finish(&mut self, op: Op, copy: Op, from: &Context, into: &mut Context) {
        let stand_in = |into: &mut Context, types: &[Type]| Block::new(into, types, op.loc(from));
        self.operands.clear();
        self.operands.extend(op.operands(from).iter().map(|&operand| {
            *self
                .values
                .entry(operand)
                .or_insert_with(|| stand_in(into, &[operand.ty(from)]).argument(into, 0))
        }));
        copy.data_mut(into).operands = into.ir.operands.push(&mut into.ir.values, copy, &self.operands);
        let successors = op.successors(from).iter();
        let successors: SmallVec<[Block; 2]> = successors
            .map(|&block| *self.blocks.entry(block).or_insert_with(|| stand_in(into, &[])))
            .collect();
        if !successors.is_empty() {
            copy.set_successors(into, &successors);
        }
    }
}

impl Op {
    /// Makes it seem to stand where `other` does, though its block and its neighbours know nothing of it.
    pub(super) fn take_place_of(self, ctx: &mut Context, other: Op) {
        let OpData { block, neighbours, order, .. } = *other.data(ctx);
        let data = self.data_mut(ctx);
        (data.block, data.neighbours, data.order) = (block, neighbours, order);
    }

    /// Erases all that is inside it, and takes over all that `new` has. Neither has operands or successors.
    pub(super) fn become_op(self, ctx: &mut Context, new: Op, is_closed: bool) {
        let mut regions = self.regions(ctx).to_vec();
        if !is_closed {
            regions.iter().for_each(|region| region.clear(ctx));
        }
        // All users go as well, so no list of uses needs mending.
        while let Some(region) = regions.pop() {
            let mut next_block = region.entry(ctx);
            while let Some(block) = next_block {
                let mut next = block.first_op(ctx);
                while let Some(op) = next {
                    next = op.next_op(ctx);
                    regions.extend(op.regions(ctx));
                    op.data(ctx).results.range().for_each(|index| Value::from_index(index).mark_erased(ctx));
                    op.data_mut(ctx).extra = ERASED;
                }
                next_block = block.next_block(ctx);
                block.mark_erased(ctx);
            }
            region.data_mut(ctx).is_erased = true;
        }
        new.take_place_of(ctx, self);
        *self.data_mut(ctx) = OpData { ..*new.data(ctx) };
        new.data_mut(ctx).extra = ERASED;
        self.regions(ctx).to_vec().into_iter().for_each(|region| region.data_mut(ctx).op = Some(self));
        self.data(ctx).results.range().for_each(|index| ctx.ir.values[index].owner = self.index() as u32);
    }
}
