//! The input file, and the pieces that it splits into.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;
use odsgen_ir::{Diagnostic, Position, Source};

/// Starts the line between two pieces.
pub const SEPARATOR: &str = "// -----";

/// From this size on, a file is mapped. Its text is otherwise a quarter to a half of the peak memory.
const LARGE: u64 = 8 << 20;

pub struct Input {
    name: String,
    contents: Contents,
}

enum Contents {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl Contents {
    fn read(mut reader: impl Read) -> io::Result<Contents> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map(|_| Contents::Read(bytes))
    }

    #[expect(unsafe_code)]
    fn open(path: &Path) -> io::Result<Contents> {
        let file = File::open(path)?;
        if file.metadata()?.len() < LARGE {
            return Contents::read(file);
        }
        // SAFETY: the file must not change during the run, as with `mlir-opt`. This program never writes into it:
        // the output replaces a file by renaming.
        unsafe { Mmap::map(&file) }.map(Contents::Mapped)
    }
}

impl Input {
    /// Opens a file, or else reads standard input.
    pub fn open(path: Option<&Path>) -> Result<Input, Diagnostic> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let contents = path.map_or_else(|| Contents::read(io::stdin()), Contents::open);
        let contents = contents.map_err(|error| Diagnostic::new(format!("cannot read `{name}`: {error}")))?;
        Ok(Input { name, contents })
    }

    pub fn source(&self) -> Result<Source<'_>, Diagnostic> {
        let bytes = match &self.contents {
            Contents::Read(bytes) => &bytes[..],
            Contents::Mapped(pages) => pages,
        };
        str::from_utf8(bytes).map(|text| Source::new(&self.name, text)).map_err(|error| {
            let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
            let (line, column) = lines.fold((0, 0), |(count, _), line| (count + 1, line.len() as u32 + 1));
            Diagnostic::at_position(
                Position { file: self.name.clone(), line, column },
                "this is not valid UTF-8",
            )
        })
    }

    /// Gives back the pages of a mapped file. Those that are needed again come back by themselves.
    pub fn release(&self) {
        #[cfg(unix)]
        #[expect(unsafe_code)]
        if let Contents::Mapped(pages) = &self.contents {
            // SAFETY: the mapping is read-only and backed by the file, so a dropped page reads the same afterwards.
            _ = unsafe { pages.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

/// Each piece but the first starts with its separator, which is a comment.
pub fn split(mut rest: Source) -> Vec<Source> {
    let (mut pieces, mut length, mut number) = (Vec::new(), 0, 1);
    // As for the lexer, a carriage return alone ends a comment.
    for line in rest.text.split_inclusive(['\n', '\r']) {
        if line.trim_start().starts_with(SEPARATOR) {
            let (text, after) = rest.text.split_at(std::mem::take(&mut length));
            pieces.push(Source { text, ..rest });
            (rest.text, rest.first_line) = (after, number);
        }
        length += line.len();
        number += u32::from(line.ends_with('\n'));
    }
    pieces.push(rest);
    pieces
}
