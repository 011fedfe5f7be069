//! Writes generated files without needlessly touching what is there.

use std::path::Path;
use std::{fs, io};

use crate::Error;

/// Makes `text` the contents of a user's file: wholly or not at all, and only if they differ.
#[cfg(feature = "cli")]
pub(crate) fn write_if_changed(path: &Path, text: &str) -> Result<(), Error> {
    odsgen_output::write(path, text.as_bytes()).map_err(|error| failure(path, &error))
}

/// Writes a file of a build script. Cargo reruns a script that did not finish, so half a file does no harm,
/// and users of the library need not build what guards against that.
pub(crate) fn write_for_cargo(path: &Path, text: &str) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::write(path, text).map_err(|error| failure(path, &error))
}

/// Whether a user's file says `text`, with whichever line ends it was checked out.
#[cfg(feature = "cli")]
pub(crate) fn holds(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|old| old.trim_start_matches('\u{feff}').lines().eq(text.lines()))
}

pub(crate) fn failure(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write `{}`: {error}", path.display()))
}
