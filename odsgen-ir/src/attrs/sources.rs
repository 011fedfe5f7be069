//! The line tables of parsed texts, which turn an offset into a line and a column when someone asks.

use std::sync::{Arc, PoisonError, RwLock};

use crate::{FileLoc, Ident};

/// Every parsed text, laid end to end so that one offset names a position in any of them. For bytecode, an offset
/// names one of the points that it lists.
#[derive(Default)]
pub(crate) struct Sources(RwLock<Vec<Arc<Source>>>);

pub(crate) struct Source {
    start: usize,
    end: usize,
    places: Places,
}

enum Places {
    Text {
        name: Ident,
        first_line: u32,
        /// Where each line but the first starts, counted from `start`.
        line_starts: Box<[u32]>,
    },
    #[cfg_attr(not(feature = "bytecode"), expect(dead_code))]
    Listed(Vec<Point>),
}

/// A place in a file.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub file: Ident,
    pub line: u32,
    pub column: u32,
}

impl From<Point> for FileLoc {
    #[inline]
    fn from(Point { file, line, column }: Point) -> Self {
        Self::point(file, line, column)
    }
}

impl Sources {
    /// Records the lines of `text`, which is shorter than 4 GiB, and returns the offset of its start.
    pub(crate) fn add(&self, name: Ident, first_line: u32, text: &str) -> usize {
        let line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1).collect();
        self.push(text.len(), Places::Text { name, first_line, line_starts })
    }

    fn push(&self, length: usize, places: Places) -> usize {
        let mut sources = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let start = sources.last().map_or(0, |last| last.end + 1);
        sources.push(Arc::new(Source { start, end: start + length, places }));
        start
    }

    /// Sets aside offsets for up to `count` points, and returns the first. None has a meaning before [`Self::set_points`].
    #[cfg(feature = "bytecode")]
    pub(crate) fn reserve_points(&self, count: usize) -> usize {
        self.push(count, Places::Listed(Vec::new()))
    }

    #[cfg(feature = "bytecode")]
    pub(crate) fn set_points(&self, start: usize, points: Vec<Point>) {
        let mut sources = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let index = sources.partition_point(|source| source.end < start);
        sources[index] = Arc::new(Source { start, end: sources[index].end, places: Places::Listed(points) });
    }

    pub(crate) fn resolve(&self, offset: usize) -> FileLoc {
        let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
        sources[sources.partition_point(|source| source.end < offset)].resolve(offset)
    }

    /// Like [`Self::resolve`] for many offsets. It takes no lock while they are in the `latest` source.
    #[cfg(feature = "bytecode")]
    #[inline]
    pub(crate) fn resolve_near(&self, latest: &mut Option<Arc<Source>>, offset: usize) -> FileLoc {
        latest.take_if(|source| !(source.start..=source.end).contains(&offset));
        let find = || {
            let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
            sources[sources.partition_point(|source| source.end < offset)].clone()
        };
        latest.get_or_insert_with(find).resolve(offset)
    }
}

impl Source {
    #[inline]
    fn resolve(&self, offset: usize) -> FileLoc {
        let offset = (offset - self.start) as u32;
        match &self.places {
            Places::Listed(points) => points[offset as usize].into(),
            Places::Text { name, first_line, line_starts } => {
                let line = line_starts.partition_point(|&start| start <= offset);
                let line_start = line.checked_sub(1).map_or(0, |previous| line_starts[previous]);
                FileLoc::point(*name, first_line + line as u32, offset - line_start + 1)
            }
        }
    }
}
