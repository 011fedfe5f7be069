//! The output, which replaces a file only when the whole run has succeeded.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use odsgen_ir::Diagnostic;

pub struct Output {
    name: String,
    sink: odsgen_output::Output,
}

/// A reader that has seen enough and closed the pipe is no error.
fn check(name: &str, result: io::Result<()>) -> Result<(), Diagnostic> {
    result.or_else(
        |error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(failure(name, &error)) },
    )
}

fn failure(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write `{name}`: {error}"))
}

impl Output {
    /// Opens a file, or else standard output.
    pub fn open(path: Option<&Path>) -> Result<Output, Diagnostic> {
        let name = path.map_or("<stdout>".into(), |path| path.display().to_string());
        let sink = path.map_or_else(|| Ok(odsgen_output::Output::stdout()), odsgen_output::Output::create);
        Ok(Output { sink: sink.map_err(|error| failure(&name, &error))?, name })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
        check(&self.name, write(&mut self.sink).and_then(|()| self.sink.flush()))
    }

    /// Puts what was written in the place of the file, unless the file already says the same.
    pub fn commit(self) -> Result<(), Diagnostic> {
        check(&self.name, self.sink.commit())
    }
}
