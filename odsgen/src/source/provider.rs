//! Where the bytes of files come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Gives the contents of files. Every source is read through one, so an editor's can give text that is not saved.
pub trait Provider: std::fmt::Debug + Send + Sync {
    /// At most `limit` bytes from the start of the file.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
}

/// The files as they are saved.
#[derive(Debug)]
pub struct Disk;

impl Provider for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
        file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
    }
}
