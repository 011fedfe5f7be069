//! Copying ops and regions.

use rustc_hash::FxHashMap;

use crate::{Block, Context, Loc, Op, OpState, Region, Value};

/// What stands for each value and block in a copy. Whatever is not mapped stands for itself.
#[derive(Clone, Default, Debug)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// Makes copies use `to` where the original has `from`. A mapped block argument is left out of the copy.
    pub fn map(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// [`Self::map`] for each pair.
    pub fn map_all(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    /// Makes copies branch to `to` where the original branches to `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for a value.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for a block.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

/// Copies the structure first and the references last, since a use may come before its definition.
struct Cloner<'c> {
    ctx: &'c mut Context,
    mapping: &'c mut Mapping,
    pending: Vec<(Region, Region)>,
    copies: Vec<(Op, Op)>,
}

impl Cloner<'_> {
    fn copy_op(&mut self, op: Op) -> Op {
        let ctx = &mut *self.ctx;
        let mut state = op.to_state(ctx);
        state.operands.clear();
        state.successors.clear();
        for index in 0..op.regions(ctx).len() {
            state.regions.push(Region::new(ctx));
            self.pending.push((op.region(ctx, index), state.regions[index]));
        }
        let copy = Op::new(ctx, &state);
        self.mapping.map_all(op.results(ctx), copy.results(ctx));
        self.copies.push((op, copy));
        copy
    }

    fn copy_block(&mut self, block: Block) -> Block {
        let ctx = &mut *self.ctx;
        let copy = Block::new(ctx, &[], Loc::UNKNOWN);
        for argument in block.arguments(ctx).to_vec() {
            // A mapping to the argument of an earlier copy of this block is only what that copy left behind.
            let earlier = self.mapping.blocks.get(&block).copied();
            let is_left_behind = |it: &Value| {
                earlier.is_some()
                    && (it.is_erased(ctx) || it.defining_op(ctx).is_none() && it.parent_block(ctx) == earlier)
            };
            if self.mapping.values.get(&argument).is_none_or(is_left_behind) {
                self.mapping.map(argument, copy.add_argument(ctx, argument.ty(ctx), argument.loc(ctx)));
            }
        }
        self.mapping.map_block(block, copy);
        let mut next = block.first_op(ctx);
        while let Some(op) = next {
            let op_copy = self.copy_op(op);
            copy.push(self.ctx, op_copy);
            next = op.next_op(self.ctx);
        }
        copy
    }

    fn finish(mut self) {
        while let Some((from, to)) = self.pending.pop() {
            for block in from.blocks(self.ctx).collect::<Vec<_>>() {
                let copy = self.copy_block(block);
                to.push(self.ctx, copy);
            }
        }
        let (ctx, mut operands) = (self.ctx, Vec::new());
        for (op, copy) in self.copies {
            operands.clear();
            operands.extend(op.operands(ctx).iter().map(|&value| self.mapping.value(value)));
            copy.set_operands(ctx, &operands);
            let successors: Vec<_> =
                op.successors(ctx).iter().map(|&block| self.mapping.block(block)).collect();
            if !successors.is_empty() {
                copy.set_successors(ctx, &successors);
            }
        }
    }
}

impl Op {
    /// The state of an op like this one, but without regions.
    pub fn to_state(self, ctx: &Context) -> OpState {
        OpState {
            operands: self.operands(ctx).into(),
            result_types: self.result_types(ctx).collect(),
            successors: self.successors(ctx).into(),
            slots: self.slots(ctx).into(),
            attrs: self.attrs(ctx).into(),
            unregistered_properties: self.unregistered_properties(ctx),
            ..OpState::new(self.kind(ctx), self.loc(ctx))
        }
    }

    /// A copy of it and all inside it, in no block. `mapping` learns the copy of each value and block.
    pub fn clone_with(self, ctx: &mut Context, mapping: &mut Mapping) -> Op {
        let mut cloner = Cloner { ctx, mapping, pending: Vec::new(), copies: Vec::new() };
        let copy = cloner.copy_op(self);
        cloner.finish();
        copy
    }
}

impl Region {
    /// Appends copies of its blocks to `other`. `mapping` learns the copy of each value and block.
    pub fn clone_to(self, ctx: &mut Context, other: Region, mapping: &mut Mapping) {
        // `other` may be inside this region, and must not be copied while it grows.
        let copy = Region::new(ctx);
        Cloner { ctx, mapping, pending: vec![(self, copy)], copies: Vec::new() }.finish();
        copy.move_blocks_to(ctx, other, None);
    }
}
