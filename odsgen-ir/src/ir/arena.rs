//! The storage of one kind of entity, which threads can extend side by side.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use crate::pages;

/// A list that only grows. It may start with a frozen part, which other arenas share and nobody can change.
pub(super) struct Arena<T> {
    /// The length of `frozen`, and so the index of the first of `own`.
    base: usize,
    own: Vec<T>,
    frozen: Option<Arc<Vec<T>>>,
    edits: u64,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { base: 0, own: Vec::new(), frozen: None, edits: 0 }
    }
}

impl<T> Arena<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.base + self.own.len()
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        pages::reserve(&mut self.own, 1);
        self.own.push(item);
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.own.extend(items);
    }

    /// Adds what `shift` makes of each item that `other` has added.
    #[inline]
    pub fn append(&mut self, other: Self, shift: impl FnMut(T) -> T) {
        pages::reserve(&mut self.own, other.own.len());
        self.own.extend(other.own.into_iter().map(shift));
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    /// The item at `index`, if that is there and can be changed.
    #[inline]
    pub fn get_own(&self, index: usize) -> Option<&T> {
        self.own.get(index.wrapping_sub(self.base))
    }

    /// Rare, but inlined all the same, since a call would make every accessor save registers.
    #[cold]
    #[inline(always)]
    fn frozen(&self) -> &[T] {
        self.frozen.as_deref().map_or(&[], Vec::as_slice)
    }
}

/// What is done to all arenas at once.
pub(super) trait Layered {
    /// Freezes all that it holds. It has no frozen part yet.
    fn freeze(&mut self);
    /// Undoes [`Self::freeze`], once no other arena shares the frozen part. It has added nothing since.
    fn thaw(&mut self);
    /// An arena with the same frozen part and nothing else, but with room for as much as this has added.
    fn sibling(&self) -> Self;
    /// Drops all but the frozen part.
    fn clear(&mut self);
    /// Grows whenever an item is added or may have been changed.
    fn version(&self) -> u64;
}

impl<T> Layered for Arena<T> {
    fn freeze(&mut self) {
        self.base = self.own.len();
        self.frozen = Some(Arc::new(std::mem::take(&mut self.own)));
    }

    fn thaw(&mut self) {
        self.own = self.frozen.take().and_then(Arc::into_inner).expect("nothing else holds the frozen part");
        self.base = 0;
    }

    fn clear(&mut self) {
        self.own.clear();
    }

    fn version(&self) -> u64 {
        self.edits + self.len() as u64
    }

    fn sibling(&self) -> Self {
        Self {
            base: self.base,
            own: Vec::with_capacity(self.own.len()),
            frozen: self.frozen.clone(),
            edits: 0,
        }
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.get_own(index).unwrap_or_else(|| &self.frozen()[index])
    }
}

/// A range lies in one part, as it was added at once.
impl<T> Index<Range<usize>> for Arena<T> {
    type Output = [T];

    #[inline]
    fn index(&self, range: Range<usize>) -> &[T] {
        let own = range.start.wrapping_sub(self.base)..range.end.wrapping_sub(self.base);
        self.own.get(own).unwrap_or_else(|| &self.frozen()[range])
    }
}

impl<T> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.edits += 1;
        let base = self.base;
        self.own.get_mut(index.wrapping_sub(base)).unwrap_or_else(|| unchangeable(index < base))
    }
}

#[cold]
fn unchangeable(is_frozen: bool) -> ! {
    assert!(
        !is_frozen,
        "a nested pass cannot change, erase or add uses to what is outside the op that it runs on"
    );
    panic!("this handle belongs to another context")
}
