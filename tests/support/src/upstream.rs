//! MLIR's own dialects, as `tests/upstream/dialects.txt` lists their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The dialects that must come out the same with odsgen's base classes as with MLIR's.
pub const COMPARED: [&str; 11] =
    ["arith", "cf", "complex", "func", "index", "math", "memref", "scf", "sparse_tensor", "tensor", "vector"];

/// The files of each dialect below an include folder. `transform_tune` is an extension that reuses a def name
/// of its dialect, and so stands apart.
pub fn dialects(include: &Path) -> BTreeMap<&'static str, Vec<PathBuf>> {
    let mut dialects = BTreeMap::<_, Vec<_>>::new();
    for (name, file) in
        include_str!("../../upstream/dialects.txt").lines().filter_map(|line| line.split_once(' '))
    {
        dialects.entry(name).or_default().push(include.join("mlir/Dialect").join(file));
    }
    dialects
}

/// Makes an include folder in `scratch` that has MLIR's `mlir/Dialect` and none of its base classes.
pub fn without_base_classes(scratch: impl AsRef<Path>) -> io::Result<PathBuf> {
    let include = scratch.as_ref().join("only-dialects");
    copy_definitions(&crate::mlir::include().join("mlir/Dialect"), &include.join("mlir/Dialect"))?;
    Ok(include)
}

fn copy_definitions(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_definitions(&from, &to)?;
        } else if from.extension().is_some_and(|extension| extension == "td") {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
