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
    Listed(Arc<Vec<Option<Point>>>),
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

    /// Gives each of `points` an offset, and returns the first.
    #[cfg(feature = "bytecode")]
    pub(crate) fn list(&self, points: Arc<Vec<Option<Point>>>) -> usize {
        self.push(points.len(), Places::Listed(points))
    }

    pub(crate) fn resolve(&self, offset: usize) -> FileLoc {
        let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
        sources[sources.partition_point(|source| source.end < offset)].resolve(offset)
    }

    /// The source of an offset. It takes no lock while that is the `latest`.
    #[cfg(feature = "bytecode")]
    #[inline]
    pub(crate) fn near<'s>(&self, latest: &'s mut Option<Arc<Source>>, offset: usize) -> &'s Source {
        latest.take_if(|source| !(source.start..=source.end).contains(&offset));
        let find = || {
            let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
            sources[sources.partition_point(|source| source.end < offset)].clone()
        };
        latest.get_or_insert_with(find)
    }
}

impl Source {
    #[cfg(feature = "bytecode")]
    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.places, Places::Listed(_))
    }

    #[inline]
    pub(crate) fn resolve(&self, offset: usize) -> FileLoc {
        let offset = (offset - self.start) as u32;
        match &self.places {
            Places::Listed(points) => points[offset as usize].expect("only a point has a location").into(),
            Places::Text { name, first_line, line_starts } => {
                let line = line_starts.partition_point(|&start| start <= offset);
                let line_start = line.checked_sub(1).map_or(0, |previous| line_starts[previous]);
                FileLoc::point(*name, first_line + line as u32, offset - line_start + 1)
            }
        }
    }
}
