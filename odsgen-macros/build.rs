//! A macro cannot ask Cargo to watch a folder, so this script asks for it, and the macro says what to watch through
//! `OUT_DIR`. When that changes, this crate is rebuilt, and so are those that call the macro.
//!
//! It also gives each build of the compiler an empty cache of expansions.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let (absent, linked) = (out.join("absent-files"), out.join("linked-folders"));
    fs::create_dir_all(&absent)?;
    let list = fs::File::options().create(true).append(true).open(&linked)?;
    // What this script has just made must not count as a change.
    list.set_modified(SystemTime::UNIX_EPOCH)?;
    #[cfg(unix)]
    fs::File::open(&absent)?.set_modified(SystemTime::UNIX_EPOCH)?;
    let folders = fs::read_to_string(&linked)?;
    for path in folders.lines().map(Path::new).filter(|it| it.exists()).chain([&*absent, &*linked]) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    println!("cargo::rustc-env=ABSENT_FILES={}", absent.display());
    println!("cargo::rustc-env=LINKED_FOLDERS={}", linked.display());
    renew_cache(&out.join("expansions"))
}

fn renew_cache(folder: &Path) -> io::Result<()> {
    // An editor may be writing there. The stamp makes void whatever is left.
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=EXPANSIONS={}", folder.display());
    fs::write(folder.join("stamp"), format!("{:?}", SystemTime::now()))
}
