//! Lists the definition files, so that the library can embed them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDERS: [&str; 3] = ["dialects", "mlir", "odsgen"];

fn main() -> io::Result<()> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        // Cargo watches the whole tree, which catches added files as well as edited ones.
        println!("cargo::rerun-if-changed={folder}");
        collect(folder, &mut paths)?;
    }
    let mut files: Vec<_> =
        paths.iter().map(|path| (path.strip_prefix("dialects/").unwrap_or(path), path)).collect();
    files.sort();
    let entries: String = files
        .iter()
        .map(|(name, path)| {
            format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
        })
        .collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("files.rs"), format!("&[\n{entries}]\n"))
}

fn collect(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = format!("{folder}/{}", entry?.file_name().display());
        if Path::new(&path).is_dir() {
            collect(&path, paths)?;
        } else if path.ends_with(".td") || path.ends_with(".tc") {
            paths.push(path);
        }
    }
    Ok(())
}
