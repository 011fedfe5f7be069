//! Keeps each expansion with all that it was made from, so that an edit of Rust does not run the compiler again.
//!
//! Inputs are kept whole and compared, which in a debug build is also quicker than hashing them.

use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::{fs, io, process, thread};

use odsgen::Compiler;
use odsgen::source::{Disk, Provider};

const FOLDER: &str = env!("EXPANSIONS");

/// Stands for this build of the compiler. It is read once, since an editor keeps an old macro loaded for a while.
static STAMP: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string(Path::new(FOLDER).join("stamp")).unwrap_or_default());

/// The place of one call of the macro in the cache.
///
/// Its file is a list of fields: the settings, the Rust, and the path, target and contents of each [`Reading`].
pub struct Entry {
    file: PathBuf,
    settings: String,
    recorder: Arc<Recorder>,
}

impl Entry {
    /// The entry for a compiler that is configured and has not run. It records what that reads from now on.
    pub fn new(root: &OsStr, files: &[String], compiler: &mut Compiler) -> Entry {
        let call = format!("{root:?} {files:?} {:?}", compiler.options);
        let name = format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(call));
        let settings = format!("{} {files:?} {compiler:?}", *STAMP);
        let recorder = Arc::<Recorder>::default();
        compiler.read_through(recorder.clone());
        Entry { file: Path::new(FOLDER).join(name), settings, recorder }
    }

    /// The Rust that was stored, if the compiler would find everything as it did then.
    pub fn load(&self) -> Option<String> {
        let bytes = fs::read(&self.file).ok()?;
        let fields = split(&bytes)?;
        let [settings, rust, readings @ ..] = &fields[..] else { return None };
        let is_unchanged = |fields: &[&[u8]]| {
            let Ok(path) = str::from_utf8(fields[0]).map(Path::new) else { return false };
            Reading::new(path, &Disk.read(path, bytes.len() as u64)).fields() == fields
        };
        let is_valid = *settings == self.settings.as_bytes() && readings.chunks(3).all(is_unchanged);
        is_valid.then(|| String::from_utf8(rust.to_vec()).ok())?
    }

    /// Keeps what the compiler has made.
    pub fn store(&self, rust: &str) -> io::Result<()> {
        let readings = self.recorder.0.lock().expect("reading does not panic");
        let fields = [self.settings.as_bytes(), rust.as_bytes()].into_iter();
        // Cargo may be checking a crate and its tests at once.
        let draft = self.file.with_extension(format!("{}-{:?}", process::id(), thread::current().id()));
        fs::write(&draft, join(fields.chain(readings.iter().flat_map(Reading::fields))))?;
        fs::rename(draft, &self.file)
    }
}

/// One attempt to read a file.
#[derive(Debug)]
struct Reading {
    path: PathBuf,
    /// Where the path led, or why it could not be read. A new link on the way is one that Cargo must watch.
    target: String,
    contents: Vec<u8>,
}

impl Reading {
    fn new(path: &Path, outcome: &io::Result<Vec<u8>>) -> Reading {
        let (target, contents) = match outcome {
            Ok(contents) => (format!("{:?}", path.canonicalize().ok()), contents.clone()),
            Err(error) => (error.kind().to_string(), Vec::new()),
        };
        Reading { path: path.into(), target, contents }
    }

    fn fields(&self) -> [&[u8]; 3] {
        [self.path.as_os_str().as_encoded_bytes(), self.target.as_bytes(), &self.contents]
    }
}

#[derive(Debug, Default)]
struct Recorder(Mutex<Vec<Reading>>);

impl Provider for Recorder {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let outcome = Disk.read(path, limit);
        self.0.lock().expect("reading does not panic").push(Reading::new(path, &outcome));
        outcome
    }
}

/// Each field after its length.
fn join<'f>(fields: impl Iterator<Item = &'f [u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for field in fields {
        bytes.extend_from_slice(&field.len().to_le_bytes());
        bytes.extend_from_slice(field);
    }
    bytes
}

fn split(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        let (field, rest) = rest.split_at_checked(usize::from_le_bytes(*length))?;
        fields.push(field);
        bytes = rest;
    }
    Some(fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_holds_while_its_inputs_are_as_they_were() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| fs::write(root.path().join(path), text).unwrap();
        let files = ["Ops.td".to_owned()];
        // Whether the Rust was kept. It is afterwards.
        let was_kept = || {
            let mut compiler = Compiler::for_crate(root.path()).unwrap();
            let entry = Entry::new(root.path().as_os_str(), &files, &mut compiler);
            let (kept, rust) = (entry.load(), compiler.rust(&files).unwrap());
            entry.store(&rust).unwrap();
            kept.inspect(|kept| assert_eq!(*kept, rust)).is_some()
        };
        let dialect = "include \"mlir/IR/OpBase.td\"\ndef Toy : Dialect { let name = \"toy\"; }";
        fs::create_dir(root.path().join("defs")).unwrap();
        write("defs/Ops.td", "include \"Base.td\"");
        for (path, text) in [
            ("defs/Base.td", dialect),
            ("defs/Base.td", &dialect.replace("toy", "boy")),
            // It hides the other.
            ("Base.td", dialect),
            ("odsgen.toml", "hooks = 'optional'"),
            ("Cargo.toml", "[dependencies]\nmy-ir = { package = 'odsgen-ir' }"),
        ] {
            write(path, text);
            assert_eq!([was_kept(), was_kept()], [false, true], "{path}");
        }
        write("defs/Unused.td", "def Unused;");
        assert!(was_kept());
    }
}
