//! The modules of the runtime depend on each other in one direction.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// A module imports only from those before it, and calls only the methods of its own layer and earlier ones.
///
/// `+` joins modules that are one thing: types and attributes hold each other, and a file's text is a builtin op.
const LAYERS: &[&[&str]] = &[
    &["context", "owner", "pages", "stack", "schema", "intern+affine+types+attrs", "diagnostic"],
    &["parallel", "ir"],
    &["ods", "text+builtin", "interfaces", "comprehension", "answered", "verify", "bytecode"],
    &["rewrite"],
    &["pass"],
    &["hooks", "prelude", "__private"],
];

/// Ties the layers together, and so may name any.
const KNOT: &str = "context";

/// The position of a module's layer, and its own in that layer.
fn rank(module: &str) -> Option<(usize, usize)> {
    let position = |layer: &[&str]| layer.iter().position(|it| it.split('+').any(|it| it == module));
    LAYERS.iter().enumerate().find_map(|(index, layer)| Some((index, position(layer)?)))
}

struct File {
    path: String,
    module: String,
    /// Without comments and tests.
    code: String,
}

fn read(path: &Path, root: &Path, files: &mut Vec<File>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| read(&entry.unwrap().path(), root, files));
    }
    let (text, path) = (fs::read_to_string(path).unwrap(), path.strip_prefix(root).unwrap());
    let lines = text.lines().take_while(|line| !["#[cfg(test)]", "#[test]"].contains(line));
    files.push(File {
        path: path.display().to_string(),
        module: Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap().into(),
        code: lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
    });
}

/// `lib.rs`, and the other files.
fn sources() -> (File, Vec<File>) {
    let (root, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    read(&root, &root, &mut files);
    let lib = files.remove(files.iter().position(|file| file.module == "lib").unwrap());
    for file in &files {
        assert!(rank(&file.module).is_some(), "`{}` is in no layer", file.module);
    }
    files.retain(|file| file.module != KNOT);
    (lib, files)
}

/// The first group of each match.
fn captures<'t>(pattern: &str, text: &'t str) -> Vec<&'t str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[test]
fn imports_run_one_way() {
    let (lib, files) = sources();
    let mut homes = HashMap::from([("interface", "interfaces"), ("ensure", "diagnostic")]);
    for export in captures(r"pub use ([^;]*);", &lib.code) {
        let names = captures(r"(\w+)", export);
        homes.extend(names[1..].iter().map(|&name| (name, names[0])));
    }
    let mut faults = Vec::new();
    for file in &files {
        // `$crate` is in a macro, whose code stands wherever it is used.
        for path in captures(r"[^$]crate::(\w+|\{[^;]*\})", &format!(" {}", file.code)) {
            for name in captures(r"(?:^|[{,]\s*)(\w+)", path) {
                let home = rank(name).or_else(|| rank(homes.get(name)?));
                if home.is_none() || home > rank(&file.module) {
                    faults.push(format!("{} imports `{name}`", file.path));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A layer adds methods to the handles of earlier ones, and calling those takes no import.
#[test]
fn methods_are_called_one_way() {
    let (_, files) = sources();
    let layer = |file: &File| rank(&file.module).unwrap().0;
    let mut earliest = HashMap::new();
    for file in &files {
        // Macros declare some, from lines that start with their names.
        for name in captures(r"(?:fn |\n +)(\w+)(?:[(<]| ->|:)", &file.code) {
            let known = earliest.entry(name).or_insert(usize::MAX);
            *known = layer(file).min(*known);
        }
    }
    let mut faults = Vec::new();
    for file in &files {
        // Ours take the context, which tells them from those of other crates.
        for name in captures(r"\.(\w+)(?:::<\w+>)?\((?:\w+\.)?ctx\b", &file.code) {
            if earliest.get(name).is_some_and(|&home| home > layer(file)) {
                faults.push(format!("{} calls `{name}`", file.path));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
