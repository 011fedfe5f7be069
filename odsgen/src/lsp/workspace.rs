//! Which files are read together with a given one: those that include it, and those that a build names beside it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use super::documents::Unsaved;
use super::position::identity;
use super::settings::{nearness, root_of};
use crate::source::Provider;
use crate::tablegen::{Lexeme, lexemes};

/// Bounds on a search of a folder, which may be a whole disk.
const ENTRIES: usize = 300_000;
const FILE_BYTES: u64 = 16 << 20;

/// The files that a compilation is given, in order.
pub type Inputs = Vec<PathBuf>;

#[derive(Default)]
pub struct Workspace {
    /// The folders that the editor has open.
    pub folders: Vec<PathBuf>,
    searched: BTreeSet<PathBuf>,
    /// Each `.td` and `.tc` file, with the names that it includes.
    includes: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// The names in each `include_ops!` or `Build` that has several.
    lists: Vec<Vec<PathBuf>>,
}

impl Workspace {
    /// Has the next question search the disk again.
    pub fn forget(&mut self) {
        *self = Workspace { folders: std::mem::take(&mut self.folders), ..Default::default() };
    }

    /// The compilations that may read `file` with other files around it, the nearest first. They are found by
    /// name, so one may turn out to mean another file.
    pub fn contexts(&mut self, file: &Path, unsaved: &Unsaved) -> Vec<Inputs> {
        self.search_around(file, unsaved);
        self.includes.extend(unsaved.0.iter().map(|(path, text)| (path.clone(), included_names(text))));
        let mut reaching = IndexSet::from([file]);
        for next in 0.. {
            let Some(&included) = reaching.get_index(next) else { break };
            let includers =
                self.includes.iter().filter(|(_, names)| names.iter().any(|it| included.ends_with(it)));
            let mut includers: Vec<_> = includers.map(|(path, _)| path.as_path()).collect();
            includers.sort_by_key(|it| Reverse(nearness(it, file)));
            reaching.extend(includers);
        }
        let resolve = |name: &PathBuf| {
            let found =
                self.includes.keys().filter(|it| it.ends_with(name)).max_by_key(|it| nearness(it, file));
            found.unwrap_or(name).clone()
        };
        let lists = self.lists.iter().map(|names| names.iter().map(resolve).collect::<Inputs>());
        let lists = lists.filter(|inputs| inputs.iter().any(|it| reaching.contains(it.as_path())));
        lists.chain(reaching.iter().skip(1).map(|it| vec![it.into()])).collect()
    }

    fn search_around(&mut self, file: &Path, unsaved: &Unsaved) {
        let folder =
            self.folders.iter().find(|it| file.starts_with(it)).map_or(root_of(file), |it| it).to_owned();
        if !self.searched.insert(folder.clone()) {
            return;
        }
        let is_searched = |entry: &DirEntry| {
            let is_output = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() == 0 || !(entry.file_name().as_encoded_bytes().starts_with(b".") || is_output())
        };
        let calls = Regex::new(r"(include_ops!|Build::new)[^;]*").expect("it is a pattern");
        let names = Regex::new(r#""([^"]+\.t[dc])""#).expect("it is a pattern");
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_searched).flatten().take(ENTRIES) {
            let Some(kind @ ("td" | "tc" | "rs")) = entry.path().extension().and_then(OsStr::to_str) else {
                continue;
            };
            let bytes = unsaved.read(entry.path(), FILE_BYTES).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            if kind != "rs" {
                self.includes.insert(identity(entry.path()), included_names(&text));
            } else if text.contains("odsgen") {
                let named = |call: &str| names.captures_iter(call).map(|it| tail(&it[1])).collect::<Vec<_>>();
                self.lists
                    .extend(calls.find_iter(&text).map(|it| named(it.as_str())).filter(|it| it.len() > 1));
            }
        }
    }
}

fn included_names(text: &str) -> Vec<PathBuf> {
    let mut previous = "";
    let names = lexemes(text).filter_map(|(lexeme, range)| {
        let before = std::mem::replace(&mut previous, text.get(range).unwrap_or_default());
        let is_name = before == "include" && matches!(lexeme, Lexeme::String { .. });
        is_name.then(|| tail(previous.trim_matches('"')))
    });
    names.filter(|it| it.file_name().is_some()).collect()
}

/// What a file's own path must end with, if it is the one that `name` finds.
fn tail(name: &str) -> PathBuf {
    name.rsplit("./").next().unwrap_or(name).into()
}
