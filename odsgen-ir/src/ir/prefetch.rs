//! Brings the IR of neighbouring ops into the cache, before a walk over it.
//!
//! A walk follows links, so it waits for memory at each step. What was read from a file lies together in each arena,
//! and a sweep over that waits hardly at all.

use std::hint::black_box;

use super::Arena;
use super::op::OpData;
use crate::{Context, Op};

/// More than this of one arena would not stay in the cache of a core, or is not the IR of neighbours.
const MOST_BYTES: usize = 256 << 10;
const LINE_BYTES: usize = 64;

impl<T> Arena<T> {
    /// `read` gives any field.
    pub(super) fn sweep<F>(&self, [first, last]: [usize; 2], read: impl Fn(&T) -> F) {
        if last.saturating_sub(first) * size_of::<T>() <= MOST_BYTES {
            let places = (first..last).step_by((LINE_BYTES / size_of::<T>()).max(1));
            places.for_each(|place| _ = black_box(read(&self[place])));
        }
    }
}

impl Context {
    /// Prefetches what was made between the first and the last of some ops with bodies. For a run of functions, that
    /// is all but the body of the first.
    pub(crate) fn prefetch(&self, ops: impl DoubleEndedIterator<Item = Op>) {
        let mut bodies = ops.filter_map(|op| {
            let region = *op.regions(self).first()?;
            Some((op, region, region.entry(self)?))
        });
        let (Some(first), Some(last), ir) = (bodies.next(), bodies.next_back(), &self.ir) else { return };
        let places = |place: fn(&OpData) -> u32| [first.0, last.0].map(|op| place(op.data(self)) as usize);
        ir.ops.sweep([first.0.index(), last.0.index()], |it| it.extra);
        ir.extras.sweep(places(|it| it.extra), |it| it.dictionary);
        ir.slots.sweep(places(|it| it.slots), |it| *it);
        ir.operands.sweep(places(|it| it.operands.start));
        ir.values.sweep(places(|it| it.results.start), |it| it.owner);
        ir.value_handles.sweep(places(|it| it.results.start), |it| *it);
        ir.regions.sweep([first.1.index(), last.1.index()], |it| it.op);
        ir.blocks.sweep([first.2.index(), last.2.index()], |it| it.ops.front);
    }
}
