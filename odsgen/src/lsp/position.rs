//! Between the compiler's paths and spans, and the protocol's URIs and UTF-16 positions.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::source::{SourceFile, Span};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The one path by which the server knows a file, which need not be saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
}

/// `None` if the URI is not a file's.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    Some(identity(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path })))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let mut text = path.to_str()?.to_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", percent_encode(text.as_bytes(), ESCAPED)).parse().ok()
}

pub fn range_of(file: &SourceFile, span: Span) -> Range {
    let position = |offset| {
        let (line, before) = file.line_before(offset);
        Position::new(line as u32, before.encode_utf16().count() as u32)
    };
    let bytes = file.range_of(span);
    Range::new(position(bytes.start), position(bytes.end))
}

/// A position beyond the end of its line, or of the text, stands for that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let is_before = |c: &char| {
        units += c.len_utf16();
        *c != '\n' && units <= position.character as usize
    };
    start + text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
}
