//! odsgen's own definitions as real files, so that an editor can open them.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::position::identity;

/// They are written when one is first asked for, and removed when the server exits.
#[derive(Default)]
pub struct BaseFiles(OnceCell<Option<TempDir>>);

impl BaseFiles {
    /// The file that `include "name"` gives.
    pub fn path(&self, name: &Path) -> Option<PathBuf> {
        let folder =
            self.0.get_or_init(|| write().inspect_err(|error| eprintln!("odsgen lsp: {error}")).ok());
        Some(identity(&folder.as_ref()?.path().join(name)))
    }

    /// Their folder, if `path` is one of them.
    pub fn folder_holding(&self, path: &Path) -> Option<PathBuf> {
        Some(identity(self.0.get()?.as_ref()?.path())).filter(|folder| path.starts_with(folder))
    }
}

fn write() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("odsgen-").tempdir()?;
    for name in odsgen_defs::paths() {
        let path = folder.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&path, odsgen_defs::file(name).unwrap_or_default())?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions)?;
    }
    Ok(folder)
}
