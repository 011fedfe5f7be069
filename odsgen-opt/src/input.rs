//! The input file, and the pieces that it splits into.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use odsgen_ir::{Diagnostic, Source, bytecode};

/// Starts the line between two pieces.
pub const SEPARATOR: &str = "// -----";

/// The size from which a file is mapped.
const LARGE: u64 = 1 << 20;

/// The bytes of a file, mapped or in memory.
pub enum Bytes {
    Mapped(Mmap),
    Read(Vec<u8>),
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        match self {
            Bytes::Mapped(map) => map,
            Bytes::Read(bytes) => bytes,
        }
    }
}

pub struct Input {
    path: Option<PathBuf>,
    pub name: String,
    /// Empty if the input is bytecode.
    text: Bytes,
}

impl Input {
    /// Reads a file, or else standard input. Bytecode is given apart, so that it can be let go once it is decoded.
    pub fn open(path: Option<&Path>, output: Option<&Path>) -> Result<(Input, Option<Bytes>), Diagnostic> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let bytes = contents(path, output)
            .map_err(|error| Diagnostic::new(format!("cannot read `{name}`: {error}")))?;
        let (text, binary) = match bytecode::is_bytecode(bytes.as_ref()) {
            true => (Bytes::Read(Vec::new()), Some(bytes)),
            false => (bytes, None),
        };
        Ok((Input { path: path.map(Path::to_owned), name, text }, binary))
    }

    pub fn text(&self) -> Cow<'_, str> {
        let bytes = self.text.as_ref();
        str::from_utf8(bytes).map_or_else(|_| odsgen_ir::decode(bytes.to_vec()).into(), Cow::from)
    }

    /// Gives back the memory of a mapped text. What is used again is read again.
    pub fn release(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = &self.text {
            #[allow(
                unsafe_code,
                reason = "the mapping is never written, so its pages come back as they were"
            )]
            let _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }

    /// The file that this was read from, also if a shell has made that the standard input.
    pub fn file(&self) -> Option<PathBuf> {
        std::fs::canonicalize(self.path.as_deref().unwrap_or(Path::new("/dev/stdin"))).ok()
    }
}

/// A large file is mapped, which saves a copy, and makes the resources of bytecode cost nothing until they are used.
fn contents(path: Option<&Path>, output: Option<&Path>) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    let Some(path) = path else { return io::stdin().read_to_end(&mut bytes).map(|_| Bytes::Read(bytes)) };
    let mut file = File::open(path)?;
    // Not every system can replace a file that is mapped.
    if file.metadata()?.len() >= LARGE
        && !output.is_some_and(|output| odsgen_output::is_same_file(path, output))
    {
        #[allow(unsafe_code, reason = "only another process could change the file while it is mapped")]
        return unsafe { Mmap::map(&file) }.map(Bytes::Mapped);
    }
    file.read_to_end(&mut bytes).map(|_| Bytes::Read(bytes))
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
