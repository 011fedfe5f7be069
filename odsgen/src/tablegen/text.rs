//! Strings that remember where each of their bytes was written.

use std::fmt;
use std::ops::Range;

use super::Records;
use super::heap::{Origin, StrId};
use crate::source::Span;

/// A string or code block.
#[derive(Clone, Copy)]
pub struct Text<'r> {
    pub(super) records: &'r Records,
    pub(super) id: StrId,
}

/// How many bytes of quotes, `#` and indentation may part two pieces that one span covers.
const LARGEST_GAP: usize = 120;

impl<'r> Text<'r> {
    /// The contents, with escapes replaced.
    pub fn as_str(self) -> &'r str {
        self.records.heap.str(self.id)
    }

    /// Whether it was written as a `[{ }]` block.
    pub fn is_code(self) -> bool {
        self.records.heap.strings[self.id.0 as usize].is_code
    }

    /// Where the contents were written.
    pub fn span(self) -> Span {
        self.span_of(0..self.as_str().len())
    }

    /// Where some bytes of [`as_str`](Self::as_str) were written. If they were joined from places
    /// far apart, this is the first of those places.
    pub fn span_of(self, range: Range<usize>) -> Span {
        let len = self.as_str().len();
        let (start, end) = (range.start.min(len), range.end.min(len));
        let (first, piece_end) = self.locate(start);
        if end <= start {
            return Span { start: first.start, end: first.start };
        }
        let (last, _) = self.locate(end - 1);
        let is_near = first.start <= last.start
            && (last.start - first.start) as usize <= 2 * (end - start) + LARGEST_GAP
            && self.records.same_file(first, last);
        Span { start: first.start, end: if is_near { last.end } else { piece_end } }
    }

    /// The span of one byte, and the end of the piece of source that holds it.
    fn locate(self, mut offset: usize) -> (Span, u32) {
        let heap = &self.records.heap;
        let mut id = self.id;
        loop {
            let string = heap.strings[id.0 as usize];
            match string.origin {
                Origin::Verbatim(start) => {
                    let at = start + offset as u32;
                    return (Span { start: at, end: at + 1 }, start + string.bytes.len);
                }
                Origin::Computed(span) => return (span, span.end),
                Origin::Slice(whole, start) => (id, offset) = (whole, offset + start as usize),
                Origin::Joined(pieces) => {
                    let pieces = &heap.pieces[pieces.range()];
                    for (index, &piece) in pieces.iter().enumerate() {
                        id = piece;
                        let len = heap.strings[piece.0 as usize].bytes.len as usize;
                        if offset < len || index + 1 == pieces.len() {
                            break;
                        }
                        offset -= len;
                    }
                }
            }
        }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
