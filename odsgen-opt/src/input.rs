//! The input file, and the pieces that it splits into.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use odsgen_ir::{Diagnostic, Source};

/// Starts the line between two pieces.
pub const SEPARATOR: &str = "// -----";

pub struct Input {
    path: Option<PathBuf>,
    name: String,
    text: String,
}

impl Input {
    /// Reads a file, or else standard input.
    pub fn open(path: Option<&Path>) -> Result<Input, Diagnostic> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let from_stdin = || {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = path.map_or_else(from_stdin, std::fs::read);
        let bytes = bytes.map_err(|error| Diagnostic::new(format!("cannot read `{name}`: {error}")))?;
        Ok(Input { path: path.map(Path::to_owned), name, text: odsgen_ir::decode(bytes) })
    }

    pub fn source(&self) -> Source<'_> {
        Source::new(&self.name, &self.text)
    }

    /// The file that this was read from, also if a shell has made that the standard input.
    pub fn file(&self) -> Option<PathBuf> {
        std::fs::canonicalize(self.path.as_deref().unwrap_or(Path::new("/dev/stdin"))).ok()
    }
}

/// The pieces between the lines that start with `marker`. A marker that is a comment starts the piece after it.
pub fn split<'s>(mut rest: Source<'s>, marker: &str) -> Vec<Source<'s>> {
    let (mut pieces, mut length, mut number) = (Vec::new(), 0, 1);
    // As for the lexer, a carriage return alone ends a comment.
    for line in rest.text.split_inclusive(['\n', '\r']) {
        let mut kept = line.len();
        if line.trim_start().starts_with(marker) {
            let (text, after) = rest.text.split_at(std::mem::take(&mut length));
            pieces.push(Source { text, ..rest });
            if !marker.starts_with("//") {
                kept = usize::from(line.ends_with('\n'));
            }
            (rest.text, rest.first_line) = (&after[line.len() - kept..], number);
        }
        length += kept;
        number += u32::from(line.ends_with('\n'));
    }
    pieces.push(rest);
    pieces
}
