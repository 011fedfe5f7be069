//! Writes generated files without losing or needlessly touching what is there.

use std::path::Path;
use std::{fs, io, process};

use crate::Error;

/// Makes `text` the contents of `path`: wholly or not at all, and only if they differ.
pub(crate) fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, text).map_err(|error| Error::new(format!("cannot write `{}`: {error}", path.display())))
}

pub(crate) fn holds(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|old| old == text.as_bytes())
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be renamed over.
        return fs::write(path, text);
    }
    if holds(path, text) {
        return Ok(());
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut draft = target.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    fs::write(&draft, text)
        .and_then(|()| old.map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions())))
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
