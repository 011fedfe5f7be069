//! A macro cannot ask Cargo to watch a folder, so this script asks for it, and the macro says what to watch through
//! `OUT_DIR`. When that changes, this crate is rebuilt, and so are those that call the macro.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let (absent, linked) = (out.join("absent-files"), out.join("linked-folders"));
    fs::create_dir_all(&absent)?;
    let list = fs::File::options().create(true).append(true).open(&linked)?;
    // What this script has just made must not count as a change.
    list.set_modified(std::time::UNIX_EPOCH)?;
    #[cfg(unix)]
    fs::File::open(&absent)?.set_modified(std::time::UNIX_EPOCH)?;
    let folders = fs::read_to_string(&linked)?;
    for path in folders.lines().map(Path::new).filter(|it| it.exists()).chain([&*absent, &*linked]) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    println!("cargo::rustc-env=ABSENT_FILES={}", absent.display());
    println!("cargo::rustc-env=LINKED_FOLDERS={}", linked.display());
    Ok(())
}
