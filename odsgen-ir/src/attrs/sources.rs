//! The line tables of parsed texts, which turn an offset into a line and a column when someone asks.

use std::sync::{PoisonError, RwLock};

use crate::{FileLoc, Ident};

/// Every parsed text, laid end to end so that one offset names a position in any of them.
#[derive(Default)]
pub(crate) struct Sources(RwLock<Vec<Source>>);

struct Source {
    name: Ident,
    start: usize,
    end: usize,
    first_line: u32,
    /// Where each line but the first starts, counted from `start`.
    line_starts: Box<[u32]>,
}

impl Sources {
    /// Records the lines of `text`, which is shorter than 4 GiB, and returns the offset of its start.
    pub(crate) fn add(&self, name: Ident, first_line: u32, text: &str) -> usize {
        let line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1).collect();
        let mut sources = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let start = sources.last().map_or(0, |last| last.end + 1);
        sources.push(Source { name, start, end: start + text.len(), first_line, line_starts });
        start
    }

    pub(crate) fn resolve(&self, offset: usize) -> FileLoc {
        let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let source = &sources[sources.partition_point(|source| source.end < offset)];
        let offset = (offset - source.start) as u32;
        let line = source.line_starts.partition_point(|&start| start <= offset);
        let line_start = line.checked_sub(1).map_or(0, |previous| source.line_starts[previous]);
        FileLoc::point(source.name, source.first_line + line as u32, offset - line_start + 1)
    }
}
