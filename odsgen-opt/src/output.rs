//! The output, which replaces a file only when the whole run has succeeded.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use odsgen_ir::Diagnostic;

pub struct Output {
    name: String,
    sink: Box<dyn Write>,
    replacement: Option<Replacement>,
}

/// A draft beside the file that it is to replace. It is removed unless it has done so.
struct Replacement {
    draft: PathBuf,
    target: PathBuf,
}

impl Drop for Replacement {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.draft);
    }
}

fn failure(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write `{name}`: {error}"))
}

impl Output {
    /// Opens a file, or else standard output.
    pub fn open(path: Option<&Path>) -> Result<Output, Diagnostic> {
        let Some(path) = path else {
            return Ok(Output {
                name: "<stdout>".into(),
                sink: Box::new(io::stdout().lock()),
                replacement: None,
            });
        };
        let name = path.display().to_string();
        let (file, replacement) = create(path).map_err(|error| failure(&name, &error))?;
        Ok(Output { name, sink: Box::new(file), replacement })
    }

    /// A reader that has seen enough and closed the pipe is no error.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
        match write(&mut self.sink).and_then(|()| self.sink.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(failure(&self.name, &error)),
            _ => Ok(()),
        }
    }

    /// Puts what was written in the place of the file, unless the file already says the same.
    pub fn commit(self) -> Result<(), Diagnostic> {
        drop(self.sink);
        let changed = self.replacement.filter(|it| !are_equal(&it.draft, &it.target).unwrap_or(false));
        changed
            .map_or(Ok(()), |it| fs::rename(&it.draft, &it.target))
            .map_err(|error| failure(&self.name, &error))
    }
}

fn create(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe has no contents to keep, and must stay what it is.
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return Ok((File::create(path)?, None));
    }
    let target = if existing.is_some() { fs::canonicalize(path)? } else { path.into() };
    let draft = target.with_file_name(format!(".odsgen-opt-{}", std::process::id()));
    let file = File::create_new(&draft)?;
    let replacement = Replacement { draft, target };
    existing.map_or(Ok(()), |it| file.set_permissions(it.permissions()))?;
    Ok((file, Some(replacement)))
}

fn are_equal(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut one, mut other) = (open(one)?, open(other)?);
    loop {
        let (these, those) = (one.fill_buf()?, other.fill_buf()?);
        let length = these.len().min(those.len());
        if length == 0 || these[..length] != those[..length] {
            return Ok(these == those);
        }
        one.consume(length);
        other.consume(length);
    }
}
