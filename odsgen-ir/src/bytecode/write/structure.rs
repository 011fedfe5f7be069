//! The part of ops and regions that needs none of the file's tables, so that threads can encode it side by side.

use std::cmp::Reverse;
use std::mem;

use smallvec::SmallVec;

use super::{Append, Numbers};
use crate::bytecode::MANY_OPS;
use crate::bytecode::format::part;
use crate::ods::Flags;
use crate::{Block, Context, Op, Region, Use, Value, with_stack};

/// What belongs between the bytes of a [`Structure`].
#[derive(Clone, Copy)]
pub enum Gap {
    /// An op up to the types of its results, and which of the later parts it has.
    Head(Op, u8),
    /// The types and locations of a block's arguments.
    Arguments(Block),
    SectionStart,
    SectionEnd,
    /// The section of an op that is left for later.
    Deferred(Op),
}

/// Bytes, and gaps at offsets in them.
#[derive(Default)]
pub struct Structure {
    pub bytes: Vec<u8>,
    pub gaps: Vec<(usize, Gap)>,
    /// An op that uses something from outside what is written, and what that is.
    pub stray: Option<(Op, &'static str)>,
}

pub struct Encoder<'c> {
    ctx: &'c Context,
    out: Structure,
    may_defer: bool,
    /// Each region numbers its values after those of the regions around it.
    values: Numbers,
    /// The numbers that can be used here. The file counts from their start, inside the innermost isolated op.
    visible: std::ops::Range<usize>,
    blocks: Numbers,
    /// The position of each op in the file, among those of the same isolated op.
    ops: Numbers,
}

impl<'c> Encoder<'c> {
    pub fn new(ctx: &'c Context) -> Self {
        let [values, blocks, ops] =
            [ctx.ir.value_count(), ctx.ir.block_count(), ctx.ir.op_count()].map(Numbers::new);
        Self { ctx, out: Structure::default(), may_defer: false, values, visible: 0..0, blocks, ops }
    }

    /// The outermost block, which holds only `root`.
    pub fn top_level(mut self, root: Op) -> Structure {
        self.may_defer = true;
        self.out.bytes.flagged(1, false);
        self.op(root, true, false);
        self.out
    }

    /// The sections of ops that were deferred, one after another.
    pub fn sections(&mut self, ops: &[Op]) -> Structure {
        ops.iter().for_each(|&op| self.section(op));
        mem::take(&mut self.out)
    }

    #[inline]
    fn leave(&mut self, gap: Gap) {
        self.out.gaps.push((self.out.bytes.len(), gap));
    }

    #[inline]
    fn op(&mut self, op: Op, is_root: bool, defers: bool) {
        let ctx = self.ctx;
        let (results, operands, successors, regions) =
            (op.results(ctx), op.operands(ctx), op.successors(ctx), op.regions(ctx));
        let has_use_orders = !is_root && results.iter().any(|&it| self.is_shuffled(it));
        let parts = part::bit(!operands.is_empty(), part::OPERANDS)
            | part::bit(!successors.is_empty(), part::SUCCESSORS)
            | part::bit(has_use_orders, part::USE_ORDERS)
            | part::bit(!regions.is_empty(), part::REGIONS);
        self.leave(Gap::Head(op, parts));
        self.references(op, "value", operands, |this, operand| {
            let number = this.values.get(operand.index()).filter(|number| this.visible.contains(number));
            number.map(|number| number - this.visible.start)
        });
        self.references(op, "block", successors, |this, block| {
            this.blocks.get(block.index()).filter(|_| block.parent_region(ctx) == op.parent_region(ctx))
        });
        if has_use_orders {
            self.use_orders(results);
        }
        if !regions.is_empty() {
            with_stack(|| self.regions(op, is_root || op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE), defers));
        }
    }

    /// A count and the number of each item, unless there are none.
    #[inline(always)]
    fn references<T: Copy>(
        &mut self,
        op: Op,
        what: &'static str,
        items: &[T],
        number: impl Fn(&Self, T) -> Option<usize>,
    ) {
        if !items.is_empty() {
            self.out.bytes.size(items.len());
        }
        for &item in items {
            match number(self, item) {
                Some(number) => self.out.bytes.size(number),
                None => _ = self.out.stray.get_or_insert((op, what)),
            }
        }
    }

    #[inline(never)]
    fn regions(&mut self, op: Op, is_isolated: bool, defers: bool) {
        let regions = op.regions(self.ctx);
        self.out.bytes.flagged(regions.len(), is_isolated);
        match is_isolated {
            true if defers => self.leave(Gap::Deferred(op)),
            true => self.section(op),
            false => regions.iter().for_each(|&region| self.region(region)),
        }
    }

    fn section(&mut self, op: Op) {
        self.number_ops(op, &mut 0);
        self.leave(Gap::SectionStart);
        let next = self.visible.end;
        let outer = mem::replace(&mut self.visible, next..next);
        op.regions(self.ctx).iter().for_each(|&region| self.region(region));
        self.visible = outer;
        self.leave(Gap::SectionEnd);
    }

    /// Numbers the ops inside `outer`, but for those inside an isolated one.
    fn number_ops(&mut self, outer: Op, next: &mut usize) {
        let ctx = self.ctx;
        for block in outer.regions(ctx).iter().flat_map(|region| region.blocks(ctx)) {
            for op in block.ops(ctx) {
                *next = self.ops.set(op.index(), *next) + 1;
                if !op.regions(ctx).is_empty() && !op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE) {
                    with_stack(|| self.number_ops(op, next));
                }
            }
        }
    }

    fn region(&mut self, region: Region) {
        let ctx = self.ctx;
        let (start, mut op_counts) = (self.visible.end, SmallVec::<[usize; 4]>::new());
        let mut number = |values: &[Value]| {
            values
                .iter()
                .for_each(|value| self.visible.end = self.values.set(value.index(), self.visible.end) + 1);
        };
        for block in region.blocks(ctx) {
            self.blocks.set(block.index(), op_counts.len());
            number(block.arguments(ctx));
            op_counts.push(block.ops(ctx).map(|op| number(op.results(ctx))).fold(0, |count, ()| count + 1));
        }
        self.out.bytes.size(op_counts.len());
        if !op_counts.is_empty() {
            self.out.bytes.size(self.visible.end - start);
        }
        for (block, op_count) in region.blocks(ctx).zip(op_counts) {
            self.block(block, op_count);
        }
        self.visible.end = start;
    }

    fn block(&mut self, block: Block, op_count: usize) {
        let (ctx, arguments) = (self.ctx, block.arguments(self.ctx));
        self.out.bytes.flagged(op_count, !arguments.is_empty());
        if !arguments.is_empty() {
            self.leave(Gap::Arguments(block));
            let has_use_orders = arguments.iter().any(|&it| self.is_shuffled(it));
            self.out.bytes.push(part::bit(has_use_orders, part::USE_ORDERS));
            if has_use_orders {
                self.use_orders(arguments);
            }
        }
        let defers = self.may_defer && op_count >= MANY_OPS;
        block.ops(ctx).for_each(|op| self.op(op, false, defers));
    }

    /// The uses of a value that are in the file, each as a key that puts later ones first.
    #[inline]
    fn use_keys(&self, value: Value) -> impl Iterator<Item = Reverse<(usize, usize)>> {
        value.uses(self.ctx).filter_map(|Use { op, index }| Some(Reverse((self.ops.get(op.index())?, index))))
    }

    /// Whether the uses of a value are in another order than a reader gives them by itself.
    #[inline]
    fn is_shuffled(&self, value: Value) -> bool {
        let mut users = value.users(self.ctx);
        let Some(mut later) = users.next() else { return false };
        // Different ops that are in order settle it without the positions of their operands.
        for earlier in users {
            if self.ops.get(earlier.index()) >= self.ops.get(mem::replace(&mut later, earlier).index()) {
                return !self.use_keys(value).is_sorted();
            }
        }
        false
    }

    /// For each value that needs it, the position of each use, from the last in the file to the first.
    fn use_orders(&mut self, values: &[Value]) {
        let shuffled: SmallVec<[usize; 4]> =
            (0..values.len()).filter(|&at| self.is_shuffled(values[at])).collect();
        if values.len() > 1 {
            self.out.bytes.size(shuffled.len());
        }
        for index in shuffled {
            let mut uses: SmallVec<[_; 16]> = self.use_keys(values[index]).zip(0..).collect();
            uses.sort_unstable();
            if values.len() > 1 {
                self.out.bytes.size(index);
            }
            self.out.bytes.flagged(uses.len(), false);
            uses.into_iter().for_each(|(_, position)| self.out.bytes.size(position));
        }
    }
}
