//! The memory of a program.
//!
//! A freed block is kept for reuse until the heap is dropped. Buffers hold nothing but numbers, so a program that
//! uses one after freeing it reads wrong numbers, but never leaves memory that is its own.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

use rustc_hash::FxHashMap;

/// When a buffer is freed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lifetime {
    /// By `memref.dealloc`.
    Manual,
    /// By [`Heap::leave_scope`].
    Scoped,
    /// With the heap.
    Whole,
}

/// Memory from the system. Its size is a power of two.
struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

#[derive(Default)]
pub struct Heap {
    /// By the address that the program has.
    manual: FxHashMap<i64, Block>,
    scoped: Vec<Block>,
    whole: Vec<Block>,
    /// By size.
    spare: FxHashMap<usize, Vec<Block>>,
}

impl Heap {
    /// Up to this alignment, the system gives large blocks that are zero without touching them.
    const ALIGNMENT: usize = 16;

    /// The address of `bytes` zeros.
    pub fn allocate(&mut self, bytes: usize, alignment: usize, lifetime: Lifetime) -> Result<i64, String> {
        let alignment = alignment.max(Self::ALIGNMENT);
        let block = bytes.max(1).checked_add(alignment - Self::ALIGNMENT).and_then(|size| self.block(size));
        let block = block.ok_or_else(|| format!("there is no memory for {bytes} bytes"))?;
        let address = block.start.as_ptr().expose_provenance().next_multiple_of(alignment) as i64;
        match lifetime {
            Lifetime::Manual => _ = self.manual.insert(address, block),
            Lifetime::Scoped => self.scoped.push(block),
            Lifetime::Whole => self.whole.push(block),
        }
        Ok(address)
    }

    fn block(&mut self, size: usize) -> Option<Block> {
        let layout = Layout::from_size_align(size.checked_next_power_of_two()?, Self::ALIGNMENT).ok()?;
        if let Some(block) = self.spare.get_mut(&layout.size()).and_then(Vec::pop) {
            // SAFETY: the block has at least this size.
            unsafe { block.start.write_bytes(0, size) };
            return Some(block);
        }
        // SAFETY: a power of two is not zero.
        NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).map(|start| Block { start, layout })
    }

    pub fn free(&mut self, address: i64) -> Result<(), String> {
        let block = self.manual.remove(&address);
        let block = block.ok_or("this buffer was freed already, or does not come from `memref.alloc`")?;
        self.spare.entry(block.layout.size()).or_default().push(block);
        Ok(())
    }

    /// A mark for [`Self::leave_scope`].
    pub fn enter_scope(&self) -> usize {
        self.scoped.len()
    }

    pub fn leave_scope(&mut self, mark: usize) {
        for block in self.scoped.drain(mark..) {
            self.spare.entry(block.layout.size()).or_default().push(block);
        }
    }
}
