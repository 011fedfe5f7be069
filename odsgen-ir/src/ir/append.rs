//! Moving all the IR of one context to the end of another's arenas, which has the same types and attributes.

use super::list::Pair;
use super::op::{Extra, NO_EXTRA, OpData};
use super::{Arenas, Run, next_index};
use crate::{Block, Context, Op, Region, Value};

/// How far the entities of each arena have moved.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(super) ops: u32,
    pub(super) blocks: u32,
    pub(super) regions: u32,
    pub(super) values: u32,
    pub(super) arguments: u32,
    pub(super) operands: u32,
    pub(super) successors: u32,
}

/// What refers to entities by their places.
pub(crate) trait Shifted {
    /// The same, once they have moved.
    fn shifted(self, by: &Shift) -> Self;
}

macro_rules! handles {
    ($($handle:ident in $arena:ident),*) => {$(
        impl Shifted for $handle {
            #[inline]
            fn shifted(self, by: &Shift) -> Self {
                self.plus(by.$arena as isize)
            }
        }
    )*};
}
handles!(Op in ops, Block in blocks, Region in regions, Value in values);

impl<T: Shifted> Shifted for Option<T> {
    #[inline]
    fn shifted(self, by: &Shift) -> Self {
        self.map(|it| it.shifted(by))
    }
}

impl<T: Shifted> Shifted for Pair<T> {
    #[inline]
    fn shifted(self, by: &Shift) -> Self {
        Pair { front: self.front.shifted(by), back: self.back.shifted(by) }
    }
}

impl Run {
    #[inline]
    fn plus(self, offset: u32) -> Run {
        Run { start: self.start + offset, ..self }
    }
}

impl Context {
    /// Takes all its IR, which must not lie on top of frozen IR, and leaves room for as much again.
    pub(crate) fn take_ir(&mut self) -> Arenas {
        let empty = self.ir.sibling();
        std::mem::replace(&mut self.ir, empty)
    }

    /// Takes over what [`Self::take_ir`] gave. Its handles mean the same here once they are [`Shifted`].
    pub(crate) fn append_ir(&mut self, new: Arenas) -> Shift {
        let ir = &mut self.ir;
        let end = |here: usize, there: usize| (next_index(here + there) - there) as u32;
        let by = &Shift {
            ops: end(ir.ops.len(), new.ops.len()),
            blocks: end(ir.blocks.len(), new.blocks.len()),
            regions: end(ir.regions.len(), new.regions.len()),
            values: end(ir.values.len(), new.values.len()),
            arguments: end(ir.arguments.len(), new.arguments.len()),
            operands: end(ir.operands.len(), new.operands.len()),
            successors: end(ir.successors.len(), new.successors.len()),
        };
        let extras = end(ir.extras.len(), new.extras.len());
        let op_regions = end(ir.op_regions.len(), new.op_regions.len());
        let slots = end(ir.slots.len(), new.slots.len());
        ir.ops.append(new.ops, |op| OpData {
            block: op.block.shifted(by),
            neighbours: op.neighbours.shifted(by),
            operands: op.operands.plus(by.operands),
            results: op.results.plus(by.values),
            slots: op.slots + slots,
            extra: if op.extra < NO_EXTRA { op.extra + extras } else { op.extra },
            ..op
        });
        ir.extras.append(new.extras, |extra| Extra {
            regions: extra.regions.plus(op_regions),
            successors: extra.successors.plus(by.successors),
            ..extra
        });
        ir.blocks.append(new.blocks, |it| it.shifted(by));
        ir.regions.append(new.regions, |it| it.shifted(by));
        ir.values.append(new.values, |it| it.shifted(by));
        ir.value_handles.append(new.value_handles, |it| it.shifted(by));
        ir.arguments.append(new.arguments, |it| it.shifted(by));
        ir.operands.append(new.operands, by);
        ir.successors.append(new.successors, by);
        ir.op_regions.append(new.op_regions, |it| it.shifted(by));
        ir.slots.append(new.slots, |slot| slot);
        *by
    }
}
