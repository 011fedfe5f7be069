//! The input file, and the pieces that it splits into.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use odsgen_ir::{Diagnostic, Source, bytecode};

/// Starts the line between two pieces.
pub const SEPARATOR: &str = "// -----";

/// Bytecode, mapped or in memory.
pub enum Binary {
    Mapped(Mmap),
    Read(Vec<u8>),
}

impl AsRef<[u8]> for Binary {
    fn as_ref(&self) -> &[u8] {
        match self {
            Binary::Mapped(map) => map,
            Binary::Read(bytes) => bytes,
        }
    }
}

pub struct Input {
    path: Option<PathBuf>,
    name: String,
    /// Empty if the input is bytecode.
    text: String,
}

impl Input {
    /// Reads a file, or else standard input. Bytecode is given apart, so that it can be let go once it is decoded.
    pub fn open(path: Option<&Path>, output: Option<&Path>) -> Result<(Input, Option<Binary>), Diagnostic> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let mut input = Input { path: path.map(Path::to_owned), name, text: String::new() };
        let contents = input.contents(output);
        match contents.map_err(|error| Diagnostic::new(format!("cannot read `{}`: {error}", input.name)))? {
            Binary::Read(bytes) if !bytecode::is_bytecode(&bytes) => input.text = odsgen_ir::decode(bytes),
            binary => return Ok((input, Some(binary))),
        }
        Ok((input, None))
    }

    /// A file of bytecode is mapped, so that its resources cost nothing until they are used.
    fn contents(&self, output: Option<&Path>) -> io::Result<Binary> {
        let mut bytes = Vec::new();
        let Some(path) = &self.path else {
            return io::stdin().read_to_end(&mut bytes).map(|_| Binary::Read(bytes));
        };
        let mut file = File::open(path)?;
        (&file).take(4).read_to_end(&mut bytes)?;
        // Not every system can replace a file that is mapped.
        if bytecode::is_bytecode(&bytes)
            && path.is_file()
            && !output.is_some_and(|output| odsgen_output::is_same_file(path, output))
        {
            #[allow(unsafe_code, reason = "only another process could change the file while it is mapped")]
            return unsafe { Mmap::map(&file) }.map(Binary::Mapped);
        }
        file.read_to_end(&mut bytes).map(|_| Binary::Read(bytes))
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
