//! The text that the editor holds, in front of the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::position::identity;
use crate::source::{Disk, Provider};

/// Texts by the [`identity`] of their files.
#[derive(Clone, Debug, Default)]
pub struct Unsaved(pub BTreeMap<PathBuf, Arc<str>>);

impl Provider for Unsaved {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let found = path.metadata();
        // Most paths that are tried do not exist, and resolving one takes a call for each of its parts.
        let may_be_open = found.is_ok() || self.0.keys().any(|it| it.file_name() == path.file_name());
        if let Some(text) = may_be_open.then(|| self.0.get(&identity(path))).flatten() {
            return Ok(text.as_bytes().to_vec());
        }
        // A pipe or a terminal would keep the server waiting.
        match found?.is_file() {
            true => Disk.read(path, limit),
            false => Err(io::Error::other("it is not a regular file")),
        }
    }
}
