//! The options with which a file is built: those of `odsgen.toml`, and MLIR's `tablegen_compile_commands.yml`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use yaml_rust2::YamlLoader;

use super::position::identity;
use crate::CONFIG_FILE;

const COMMANDS: [&str; 2] = ["tablegen_compile_commands.yml", "build/tablegen_compile_commands.yml"];

/// The folder at which a build of the file starts: that of its configuration, of its crate, or else its own.
pub fn root_of(file: &Path) -> &Path {
    let with = |name| file.ancestors().skip(1).find(|folder| folder.join(name).is_file());
    with(CONFIG_FILE).or_else(|| with("Cargo.toml")).or(file.parent()).unwrap_or(file)
}

/// A file that CMake gives to tblgen.
struct Command {
    file: PathBuf,
    includes: Vec<PathBuf>,
}

/// The lists of commands that have been read, each with its time, since MLIR's own is long.
#[derive(Default)]
pub struct Commands(HashMap<PathBuf, (SystemTime, Vec<Command>)>);

impl Commands {
    /// The include folders of `file`. One that is only included takes those of the nearest that is listed.
    pub fn includes(&mut self, file: &Path) -> Vec<PathBuf> {
        let mut lists = file.ancestors().skip(1).flat_map(|folder| COMMANDS.map(|name| folder.join(name)));
        let Some((time, list)) = lists.find_map(|it| Some((it.metadata().ok()?.modified().ok()?, it))) else {
            return Vec::new();
        };
        if self.0.get(&list).is_none_or(|(read, _)| *read != time) {
            self.0.insert(list.clone(), (time, read(&list)));
        }
        let nearest = self.0[&list].1.iter().max_by_key(|it| nearness(&it.file, file));
        nearest.map(|it| it.includes.clone()).unwrap_or_default()
    }
}

/// How many parts two paths start with alike.
pub fn nearness(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

fn read(list: &Path) -> Vec<Command> {
    let text = fs::read_to_string(list).map_err(|error| error.to_string());
    let entries = text.and_then(|text| {
        YamlLoader::load_from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())
    });
    let entries =
        entries.inspect_err(|error| eprintln!("odsgen lsp: cannot read `{}`: {error}", list.display()));
    let beside = |path: &str| list.with_file_name("").join(path);
    let commands = entries.into_iter().flatten().filter_map(|entry| {
        let includes =
            entry["includes"].as_str()?.split(';').filter(|it| !it.is_empty()).map(beside).collect();
        Some(Command { file: identity(&beside(entry["filepath"].as_str()?)), includes })
    });
    commands.collect()
}
