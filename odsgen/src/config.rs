//! `odsgen.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;

/// The name of the configuration file.
pub const CONFIG_FILE: &str = "odsgen.toml";

/// The `odsgen.toml` in the current folder or above, as a relative path.
pub(crate) fn nearest_config() -> Option<PathBuf> {
    Some(nearest_folder(Path::new(""), has_config)?.join(CONFIG_FILE))
}

/// The root of the crate or other project that holds `start`, as a path that goes up from there.
pub(crate) fn nearest_root(start: &Path) -> Option<PathBuf> {
    nearest_folder(start, |folder| has_config(folder) || crate::manifest::is_crate(folder))
}

fn has_config(folder: &Path) -> bool {
    folder.join(CONFIG_FILE).exists()
}

fn nearest_folder(start: &Path, fits: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let levels = Path::new(".").join(start).canonicalize().ok()?.ancestors().position(fits)?;
    Some(start.iter().chain(std::iter::repeat_n("..".as_ref(), levels)).collect())
}

/// The fields of [`Config`]. Serde would refuse any other too, but it stops at the first and suggests none.
const KEYS: [&str; 6] = ["includes", "defines", "dialect", "hooks", "types", "dialects"];

/// The file as it is written.
#[derive(Default, serde_derive::Deserialize)]
struct Config {
    includes: Option<Entry<List>>,
    defines: Option<Entry<List>>,
    dialect: Option<Entry<String>>,
    hooks: Option<Entry<String>>,
    types: Option<Entry<RustTable>>,
    dialects: Option<Entry<RustTable>>,
}

type Entry<T> = Spanned<Attempt<T>>;
type List = Vec<Entry<String>>;
/// A table whose values are pieces of Rust.
type RustTable = BTreeMap<String, Entry<String>>;

/// A value, or why it is of the wrong type. Serde goes on after it, so that one run finds all such faults.
struct Attempt<T>(Result<T, String>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Attempt<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Attempt(T::deserialize(from).map_err(|error| error.to_string())))
    }
}

/// The options in `file`, with its folders taken from where it is.
pub(crate) fn read(file: &SourceFile) -> Result<Options, Vec<Diagnostic>> {
    file.check_encoding(0..file.text().len()).map_err(|error| vec![error])?;
    let mut checker = Checker { file, errors: Vec::new() };
    let config = DeTable::parse(file.text()).and_then(|table| {
        checker.keys(table.get_ref());
        Config::deserialize(Deserializer::from(table))
    });
    let config = config.unwrap_or_else(|error| {
        checker.error(error.span().unwrap_or(0..0), error.message());
        Config::default()
    });
    let folder = file.path().parent().unwrap_or(Path::new(""));
    let options = Options {
        includes: checker.list(config.includes).iter().map(|include| folder.join(include)).collect(),
        defines: checker.list(config.defines),
        dialect: checker.value(config.dialect),
        hooks: config.hooks.and_then(|mode| checker.parsed(mode, |it| Ok(it.parse()?))).unwrap_or_default(),
        types: checker.rust::<syn::Type>(config.types, "type"),
        dialects: checker.rust::<syn::Path>(config.dialects, "path"),
    };
    checker.errors.sort_by_key(|error| error.span);
    if checker.errors.is_empty() { Ok(options) } else { Err(checker.errors) }
}

struct Checker<'f> {
    file: &'f SourceFile,
    errors: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn error(&mut self, range: Range<usize>, message: &str) {
        self.errors.push(Diagnostic::error(self.file.span_of(range), message.trim_end()));
    }

    fn keys(&mut self, table: &DeTable) {
        for key in table.keys().filter(|key| !KEYS.contains(&key.get_ref().as_ref())) {
            self.errors.push(
                Diagnostic::error(self.file.span_of(key.span()), format!("there is no setting `{key}`"))
                    .note(format!("the settings are `{}`", KEYS.join("`, `")))
                    .suggest(key.get_ref(), KEYS),
            );
        }
    }

    /// What `parse` makes of a value that has the right type.
    fn parsed<T, U>(&mut self, entry: Entry<T>, parse: impl FnOnce(T) -> Result<U, String>) -> Option<U> {
        let range = entry.span();
        entry.into_inner().0.and_then(parse).map_err(|why| self.error(range, &why)).ok()
    }

    fn value<T>(&mut self, entry: Option<Entry<T>>) -> Option<T> {
        self.parsed(entry?, Ok)
    }

    fn list(&mut self, list: Option<Entry<List>>) -> Vec<String> {
        self.value(list).into_iter().flatten().filter_map(|item| self.parsed(item, Ok)).collect()
    }

    /// Checks that each value is a `T` of Rust's syntax.
    fn rust<T: syn::parse::Parse>(
        &mut self,
        table: Option<Entry<RustTable>>,
        what: &str,
    ) -> BTreeMap<String, String> {
        let check = |text: String| match syn::parse_str::<T>(&text) {
            Ok(_) => Ok(text),
            Err(_) => Err(format!("`{text}` is not a Rust {what}")),
        };
        let entries = self.value(table).into_iter().flatten();
        entries.filter_map(|(key, text)| Some((key, self.parsed(text, check)?))).collect()
    }
}
