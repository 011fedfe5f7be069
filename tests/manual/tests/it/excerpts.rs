//! Each block of code in the manual must be an excerpt of a file that is compiled or read by a test.
//!
//! White space and commas do not count, since rustfmt moves them. In a block, `...` between spaces stands
//! for any text.

use std::fs;
use std::path::{Path, PathBuf};

use odsgen_test_support::manual::{blocks, root};

const FOLDERS: [&str; 5] = ["defs", "examples", "generated", "odsgen-run", "tests"];
const EXTENSIONS: [&str; 4] = ["rs", "td", "tc", "mlir"];
/// The languages of blocks that are not code of a user's.
const NOT_CODE: [&str; 8] = ["console", "cpp", "ebnf", "json", "lua", "sh", "text", "toml"];

/// The manual, less the guides, which odsgen's own tests follow step by step.
fn pages() -> Vec<PathBuf> {
    let mut pages = files(&root().join("docs"), &["md"]);
    pages.retain(|page| !page.starts_with(root().join("docs/guides")));
    pages.push(root().join("README.md"));
    pages
}

fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if path.extension().is_some_and(|it| extensions.iter().any(|&wanted| it == wanted)) {
            found.push(path);
        }
    }
    found
}

fn squeezed(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == ',', "")
}

fn is_excerpt(block: &str, source: &str) -> bool {
    let block = block.replace('\n', " ");
    let mut pieces = block.split(" ... ").map(squeezed);
    pieces.try_fold(source, |rest, piece| Some(rest.split_once(&piece)?.1)).is_some()
}

#[test]
fn all_code_is_compiled_somewhere() {
    let sources = FOLDERS.iter().flat_map(|folder| files(&root().join(folder), &EXTENSIONS));
    let sources: Vec<_> = sources.map(|path| squeezed(&fs::read_to_string(path).unwrap())).collect();
    let mut strays = Vec::new();
    for page in pages() {
        for block in blocks(&fs::read_to_string(&page).unwrap()) {
            if !NOT_CODE.contains(&block.language) && !sources.iter().any(|it| is_excerpt(&block.text, it)) {
                strays.push(format!("{}:{}", page.display(), block.line));
            }
        }
    }
    assert!(strays.is_empty(), "copy these blocks into tests/manual, and use them there: {strays:#?}");
}

#[test]
fn all_links_lead_to_files() {
    let mut broken = Vec::new();
    for page in files(&root().join("docs"), &["md"]).into_iter().chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let is_broken = |target: &&str| !target.contains("://") && !page.with_file_name(target).exists();
        broken.extend(targets.filter(is_broken).map(|target| format!("{}: {target}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
