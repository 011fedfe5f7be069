//! The IR: ops in blocks in regions, and the values that connect them.
//!
//! Entities live in the arenas of the [`Context`](crate::Context), behind 32-bit handles. The place of an erased
//! entity is never used again, so a stale handle panics rather than reach another entity.

mod append;
mod arena;
mod block;
mod builder;
mod cloning;
mod isolate;
mod journal;
mod list;
mod op;
mod op_attrs;
mod op_edit;
mod prefetch;
mod region;
mod state;
mod symbols;
mod transplant;
mod uses;
mod value;
mod walk;

use std::ops::Range;

pub(crate) use append::{Shift, Shifted};
use arena::{Arena, Layered};
pub use block::Block;
pub use builder::{Builder, InsertionPoint};
pub use cloning::Mapping;
pub use journal::Moment;
pub(crate) use journal::{Changes, Mark};
pub use op::Op;
pub use region::Region;
pub use state::{OpName, OpState};
pub use symbols::SymbolTables;
pub use value::{Use, Value, ValueDef};
pub use walk::Walk;

use crate::Attr;

#[derive(Default)]
pub(crate) struct Arenas {
    ops: Arena<op::OpData>,
    extras: Arena<op::Extra>,
    blocks: Arena<block::BlockData>,
    regions: Arena<region::RegionData>,
    values: Arena<value::ValueData>,
    /// Every value at its own index, so that an op's results can be lent as a slice.
    value_handles: Arena<Value>,
    arguments: Arena<value::ArgumentData>,
    operands: uses::UsePool<Value>,
    successors: uses::UsePool<Block>,
    op_regions: Arena<Region>,
    slots: Arena<Option<Attr>>,
    journal: Option<Changes>,
}

/// Implements what is done to all arenas at once.
macro_rules! layers {
    ($($field:ident)*) => {
        impl Arenas {
            fn freeze(&mut self) {
                $(self.$field.freeze();)*
            }

            fn thaw(&mut self) {
                $(self.$field.thaw();)*
            }

            fn clear(&mut self) {
                $(self.$field.clear();)*
            }

            fn version(&self) -> u64 {
                0 $(+ self.$field.version())*
            }

            /// Arenas that hold only what is frozen in these.
            pub(crate) fn sibling(&self) -> Self {
                Self { $($field: self.$field.sibling(),)* journal: None }
            }
        }
    };
}
layers!(ops extras blocks regions values value_handles arguments operands successors op_regions slots);

impl Arenas {
    /// One more than the largest index of an op.
    pub(crate) fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// One more than the largest index of a value.
    pub(crate) fn value_count(&self) -> usize {
        self.values.len()
    }

    /// One more than the largest index of a block.
    pub(crate) fn block_count(&self) -> usize {
        self.blocks.len()
    }
}

/// Adjacent places in a pool.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    /// The run of these places.
    #[inline]
    pub fn of(range: Range<usize>) -> Run {
        Run { start: range.start as u32, len: range.len() as u32 }
    }

    /// The run of `len` places that would follow the `used` ones.
    #[inline]
    fn after(used: usize, len: usize) -> Run {
        Run { start: next_index(used + len) as u32 - len as u32, len: len as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    #[track_caller]
    fn at(self, index: usize) -> usize {
        if index < self.len as usize { self.start as usize + index } else { past_the_end(index, self.len) }
    }
}

#[cold]
#[track_caller]
fn past_the_end(index: usize, len: u32) -> ! {
    panic!("index {index} is past the end of a list of {len}")
}

/// The index of the next entity of an arena that has `len`. One bit stays free for tags.
#[inline]
fn next_index(len: usize) -> usize {
    assert!(len < i32::MAX as usize, "a context holds fewer than 2^31 entities of each kind");
    len
}

#[cold]
#[track_caller]
fn stale(handle: impl std::fmt::Debug) -> ! {
    panic!("{handle:?} was erased")
}

// In a debug build, handles also name their context.
#[cfg(all(not(debug_assertions), target_pointer_width = "64"))]
const _: () = {
    assert!(size_of::<Option<Op>>() == 4);
    assert!(size_of::<Option<Value>>() == 4);
    assert!(size_of::<op::OpData>() == 52);
    assert!(size_of::<value::ValueData>() == 12);
    assert!(size_of::<crate::Result<()>>() == size_of::<usize>());
};
