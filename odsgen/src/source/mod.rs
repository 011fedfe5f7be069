//! Source files and positions in them.

mod loader;
mod provider;

pub(crate) use loader::{Loader, embedded_file_with};
pub use provider::{Disk, Provider};

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A range of bytes in one file of a [`SourceMap`]. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of the first byte, counted through all the files.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span of what has no place in a file, such as a command-line option.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// A file that has been read.
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: Cow<'static, str>,
    start: u32,
    embedded: bool,
    /// Some bytes were not UTF-8, and have been replaced.
    is_damaged: bool,
    /// The offsets of the newlines.
    line_ends: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// The path by which the file was found.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, with `\n` line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text comes from odsgen itself rather than from a disk.
    pub fn is_embedded(&self) -> bool {
        self.embedded
    }

    /// The span of the whole file.
    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// The span of some bytes of [`text`](Self::text).
    pub fn span_of(&self, range: Range<usize>) -> Span {
        Span { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }

    /// The span of a slice of [`text`](Self::text).
    pub(crate) fn span_of_slice(&self, slice: &str) -> Span {
        let start = nom::Offset::offset(self.text(), slice);
        self.span_of(start..start + slice.len())
    }

    /// The line of an offset, from 0, and its text before that offset.
    pub(crate) fn line_before(&self, offset: usize) -> (usize, &str) {
        let ends = self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        let line = ends.partition_point(|&end| end < offset);
        (line, &self.text[line.checked_sub(1).map_or(0, |previous| ends[previous] + 1)..offset])
    }

    /// The bytes of [`text`](Self::text) that `span` covers, widened to whole characters.
    pub fn range_of(&self, span: Span) -> Range<usize> {
        let offset = |global: u32| (global.saturating_sub(self.start) as usize).min(self.text.len());
        let (mut start, mut end) = (offset(span.start), offset(span.end.max(span.start)));
        while !self.text.is_char_boundary(start) {
            start -= 1;
        }
        while !self.text.is_char_boundary(end) {
            end += 1;
        }
        start..end
    }
}

/// A place as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'s> {
    /// The file's path.
    pub path: &'s Path,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

/// Every file of one compilation, laid end to end so that a [`Span`] needs no file number.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    /// The files that the user named, by position.
    pub(crate) inputs: Vec<usize>,
    /// The folder at which relative paths start; empty for the current one.
    root: PathBuf,
    /// The files that were looked for and do not exist.
    absent: Vec<PathBuf>,
    /// What stands in for the [`Disk`].
    provider: Option<Arc<dyn Provider>>,
}

impl SourceMap {
    pub(crate) fn rooted_at(root: PathBuf) -> Self {
        SourceMap { root, ..Self::default() }
    }

    /// Reads files through `provider` from now on.
    pub fn read_through(&mut self, provider: Arc<dyn Provider>) {
        self.provider = Some(provider);
    }

    /// Where this process finds the file that is shown as `path`.
    pub(crate) fn on_disk(&self, path: &Path) -> PathBuf {
        self.root.join(path)
    }

    /// The files that would have been read, had they existed.
    pub(crate) fn absent(&self) -> impl Iterator<Item = PathBuf> {
        self.absent.iter().map(|path| self.on_disk(path))
    }

    /// Adds a file's text.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<Cow<'static, str>>) -> &SourceFile {
        self.push(path.into(), text.into(), false)
    }

    fn push(&mut self, path: PathBuf, mut text: Cow<'static, str>, embedded: bool) -> &SourceFile {
        if text.starts_with('\u{feff}') || memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let start = self.files.last().map_or(0, |last| last.span().end) + 1;
        self.files.push(SourceFile {
            path,
            text,
            start,
            embedded,
            is_damaged: false,
            line_ends: OnceLock::new(),
        });
        &self.files[self.files.len() - 1]
    }

    /// The files, in the order in which they were read.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The file in which `span` starts.
    pub fn file(&self, span: Span) -> Option<&SourceFile> {
        self.files[..self.files.partition_point(|file| file.start <= span.start)].last()
    }

    /// Whether the span is among the base classes, ours or MLIR's.
    pub(crate) fn is_library(&self, span: Span) -> bool {
        let is_mlir = |folder: &Path| folder.ends_with("mlir/IR") || folder.ends_with("mlir/Interfaces");
        self.file(span).is_some_and(|file| file.embedded || file.path.parent().is_some_and(is_mlir))
    }

    /// Whether `span` is in a file that the user named, rather than in an included one.
    pub fn is_input(&self, span: Span) -> bool {
        self.inputs.iter().any(|&index| self.files[index].span().contains(span))
    }

    /// The text that `span` covers.
    pub fn text(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| &file.text[file.range_of(span)])
    }

    /// Where `span` starts.
    pub fn position(&self, span: Span) -> Option<Position<'_>> {
        let file = self.file(span)?;
        let (line, before) = file.line_before(file.range_of(span).start);
        Some(Position { path: &file.path, line: line + 1, column: before.chars().count() + 1 })
    }
}
