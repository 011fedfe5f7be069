//! The input file, and the pieces that it splits into.

use std::io::{self, Read};
use std::path::Path;

use odsgen_ir::{Diagnostic, Position, Source};

/// Starts the line between two pieces.
pub const SEPARATOR: &str = "// -----";

pub struct Input {
    name: String,
    text: String,
}

impl Input {
    /// Reads a file, or else standard input.
    pub fn read(path: Option<&Path>) -> Result<Input, Diagnostic> {
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let mut piped = Vec::new();
        let bytes = path.map_or_else(|| io::stdin().read_to_end(&mut piped).map(|_| piped), std::fs::read);
        let bytes = bytes.map_err(|error| Diagnostic::new(format!("cannot read `{name}`: {error}")))?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Input { name, text }),
            Err(error) => {
                let lines = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n');
                let (line, column) =
                    lines.fold((0, 0), |(count, _), line| (count + 1, line.len() as u32 + 1));
                Err(Diagnostic::at_position(Position { file: name, line, column }, "this is not valid UTF-8"))
            }
        }
    }

    pub fn whole(&self) -> Source<'_> {
        Source::new(&self.name, &self.text)
    }

    /// Each piece but the first starts with its separator, which is a comment.
    pub fn pieces(&self) -> Vec<Source<'_>> {
        let mut rest = self.whole();
        let (mut pieces, mut length) = (Vec::new(), 0);
        for (number, line) in (1..).zip(rest.text.split_inclusive('\n')) {
            if line.trim_start().starts_with(SEPARATOR) {
                let (text, after) = rest.text.split_at(std::mem::take(&mut length));
                pieces.push(Source { text, ..rest });
                (rest.text, rest.first_line) = (after, number);
            }
            length += line.len();
        }
        pieces.push(rest);
        pieces
    }
}
