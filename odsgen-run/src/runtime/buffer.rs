//! A memref while its program runs.

use std::ptr;

use super::heap::{Heap, Lifetime};
use crate::kind::{MAX_SIZE, MemRefKind, Number, UNRANKED_ROOM, View};

/// A view with the type of its elements, and no padding.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub element: Number,
    pub view: View<i64>,
}

impl Buffer {
    pub fn from_words(element: Number, words: &[i64]) -> Buffer {
        let mut view = View::from_words(words);
        view.sizes.truncate(view.rank as usize);
        view.strides.truncate(view.rank as usize);
        Buffer { element, view }
    }

    /// Elements that follow each other row by row, in no memory yet.
    pub fn dense(element: Number, sizes: &[i64]) -> Result<Buffer, String> {
        let (mut strides, mut count) = (vec![0; sizes.len()], 1i64);
        for (stride, &size) in strides.iter_mut().zip(sizes).rev() {
            *stride = count;
            let total = count.checked_mul(size).filter(|total| size >= 0 && size.max(*total) <= MAX_SIZE);
            count = total.ok_or_else(|| format!("no memref can have the sizes {sizes:?}"))?;
        }
        let (bytes, rank) = (count * element.bytes() as i64, sizes.len() as i64);
        Ok(Buffer { element, view: View { base: 0, bytes, offset: 0, rank, sizes: sizes.to_vec(), strides } })
    }

    /// Its words as a value of a type, if it has that type's sizes and layout.
    pub fn words_as(&self, kind: &MemRefKind) -> Option<Vec<i64>> {
        let mut view = self.view.clone();
        let rank = view.sizes.len();
        let agrees = |known: Option<i64>, value: i64| known.is_none_or(|known| known == value);
        let fits = kind.rank.map_or(rank <= UNRANKED_ROOM, |wanted| wanted == rank)
            && agrees(kind.offset, view.offset)
            && (0..rank).all(|dim| {
                agrees(kind.sizes[dim], view.sizes[dim])
                    && (view.sizes[dim] <= 1 || agrees(kind.strides[dim], view.strides[dim]))
            });
        view.sizes.resize(kind.sizes.len(), 1);
        view.strides.resize(kind.sizes.len(), 0);
        fits.then(|| view.words())
    }

    fn is_empty(&self) -> bool {
        self.view.sizes.contains(&0)
    }

    /// How many bytes its buffer must have. `None` if an element lies before the buffer, or beyond any.
    pub fn reach(&self) -> Option<i64> {
        if self.is_empty() {
            return Some(0);
        }
        let (mut low, mut high) = (self.view.offset, self.view.offset);
        for (size, &stride) in self.view.sizes.iter().zip(&self.view.strides) {
            let span = (size - 1).checked_mul(stride)?;
            (low, high) = (low.checked_add(span.min(0))?, high.checked_add(span.max(0))?);
        }
        high.checked_add(1)?.checked_mul(self.element.bytes() as i64).filter(|_| low >= 0)
    }

    /// Gives it memory of its own, full of zeros.
    pub fn allocate(&mut self, heap: &mut Heap, alignment: usize, lifetime: Lifetime) -> Result<(), String> {
        self.view.bytes = self.reach().ok_or("no buffer can hold this memref")?;
        self.view.base = heap.allocate(self.view.bytes as usize, alignment, lifetime)?;
        Ok(())
    }

    /// Where the element at some indices lies, counted in elements.
    pub fn position(&self, indices: &[usize]) -> Option<i64> {
        let View { offset, sizes, strides, .. } = &self.view;
        let is_inside =
            indices.len() == sizes.len() && indices.iter().zip(sizes).all(|(&at, &size)| at < size as usize);
        is_inside
            .then(|| indices.iter().zip(strides).fold(*offset, |sum, (&at, stride)| sum + at as i64 * stride))
    }

    /// Where each element of the first `rank` dimensions lies, row by row.
    fn starts(&self, rank: usize) -> impl Iterator<Item = i64> {
        let View { offset, sizes, strides, .. } = &self.view;
        let mut indices = vec![0; rank];
        std::iter::successors((!self.is_empty()).then_some(*offset), move |&(mut position)| {
            for dim in (0..rank).rev() {
                if indices[dim] + 1 < sizes[dim] {
                    indices[dim] += 1;
                    return Some(position + strides[dim]);
                }
                position -= std::mem::take(&mut indices[dim]) * strides[dim];
            }
            None
        })
    }

    /// Where each element lies, row by row.
    pub fn positions(&self) -> impl Iterator<Item = i64> {
        self.starts(self.view.sizes.len())
    }

    fn pointer(&self, position: i64) -> *mut u8 {
        ptr::with_exposed_provenance_mut((self.view.base + position * self.element.bytes() as i64) as usize)
    }

    /// # Safety
    /// The buffer must still exist, and hold this position.
    pub unsafe fn read(&self, position: i64) -> u64 {
        let mut bytes = [0; 8];
        // SAFETY: as the caller promises.
        unsafe { self.pointer(position).copy_to_nonoverlapping(bytes.as_mut_ptr(), self.element.bytes()) };
        u64::from_le_bytes(bytes) & self.element.mask()
    }

    /// # Safety
    /// As for [`Self::read`].
    pub unsafe fn write(&self, position: i64, word: u64) {
        let bytes = (word & self.element.mask()).to_le_bytes();
        // SAFETY: as the caller promises.
        unsafe { self.pointer(position).copy_from_nonoverlapping(bytes.as_ptr(), self.element.bytes()) };
    }

    /// # Safety
    /// Both buffers must still exist, and have one element type.
    pub unsafe fn copy_to(&self, target: &Buffer) -> Result<(), String> {
        let (from, to) = (&self.view, &target.view);
        if from.sizes != to.sizes {
            return Err(format!(
                "cannot copy a memref of sizes {:?} to one of sizes {:?}",
                from.sizes, to.sizes
            ));
        }
        if self.element == Number::Int(1) {
            // The target may be Rust's `bool`s, and the source any bytes.
            // SAFETY: these are the elements of both views.
            self.positions()
                .zip(target.positions())
                .for_each(|(from, to)| unsafe { target.write(to, self.read(from)) });
            return Ok(());
        }
        // The inner dimensions that are dense on both sides move in one piece.
        let (mut rank, mut run) = (from.sizes.len(), 1);
        while rank > 0 && from.strides[rank - 1] == run && to.strides[rank - 1] == run && !self.is_empty() {
            rank -= 1;
            run *= from.sizes[rank];
        }
        for (from, to) in self.starts(rank).zip(target.starts(rank)) {
            // SAFETY: each run is elements of both views.
            unsafe { self.pointer(from).copy_to(target.pointer(to), run as usize * self.element.bytes()) };
        }
        Ok(())
    }
}
