//! What a build depends on besides the files that it read: files that were absent, and links to folders.
//!
//! Cargo takes a missing path for a changed one, and would rebuild every time. But in a folder that it watches it
//! skips a dangling link, until the link's target exists. So each absent file gets such a link.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use rustc_hash::FxBuildHasher;

use crate::Compiler;

impl Compiler {
    /// Arranges that Cargo, if it watches `folder`, sees a change once a file exists that was looked for in vain.
    #[doc(hidden)]
    pub fn watch_absent_files(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        #[cfg(unix)]
        {
            for link in fs::read_dir(folder)?.flatten().map(|it| it.path()).filter(|it| it.exists()) {
                fs::remove_file(link)?;
            }
            for absent in self.sources().absent() {
                let target = std::path::absolute(absent)?;
                let link = folder.join(format!("{:x}", FxBuildHasher.hash_one(&target)));
                match std::os::unix::fs::symlink(target, link) {
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                    made => made?,
                }
            }
            // Otherwise the new links would count as a change.
            File::open(folder)?.set_modified(UNIX_EPOCH)?;
        }
        Ok(())
    }

    /// The links to folders through which inputs were read. Cargo follows a link to a file's time, and so
    /// misses one that is pointed at older files, unless it watches the link itself.
    ///
    /// Cargo would watch all that lies under them, so those that hold the folder `output` are left out. So are
    /// those inside it, which the build itself has made.
    #[doc(hidden)]
    pub fn linked_folders(&self, output: &Path) -> Vec<PathBuf> {
        let inputs: Vec<_> = self.inputs().filter_map(|input| std::path::absolute(input).ok()).collect();
        let mut folders: Vec<_> = inputs.iter().flat_map(|input| input.ancestors().skip(1)).collect();
        folders.sort();
        folders.dedup();
        let holds_output = |folder: &Path| {
            folder.canonicalize().is_ok_and(|it| output.canonicalize().is_ok_and(|out| out.starts_with(it)))
        };
        folders
            .into_iter()
            .filter(|it| it.is_symlink() && !it.starts_with(output) && !holds_output(it))
            .map(Into::into)
            .collect()
    }
}
