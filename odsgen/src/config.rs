//! `odsgen.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize as _;
use serde_derive::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;
use crate::{Hooks, Options};

/// The name of the configuration file.
pub const CONFIG_FILE: &str = "odsgen.toml";

/// The `odsgen.toml` in the current folder or above, as a relative path.
pub fn nearest_config() -> Option<std::path::PathBuf> {
    let levels =
        std::env::current_dir().ok()?.ancestors().position(|folder| folder.join(CONFIG_FILE).exists())?;
    Some(std::iter::repeat_n("..", levels).chain([CONFIG_FILE]).collect())
}

/// The fields of [`Config`]. Serde would refuse any other too, but it stops at the first and suggests none.
const KEYS: [&str; 6] = ["includes", "defines", "dialect", "hooks", "types", "dialects"];

/// The file as it is written.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    includes: Vec<String>,
    defines: Vec<String>,
    dialect: Option<String>,
    hooks: Option<Spanned<String>>,
    types: RustTable,
    dialects: RustTable,
}

/// A table whose values are pieces of Rust.
type RustTable = BTreeMap<String, Spanned<String>>;

/// The options in `file`, with its folders taken from where it is.
pub(crate) fn read(file: &SourceFile) -> Result<Options, Vec<Diagnostic>> {
    file.check_encoding(0..file.text().len()).map_err(|error| vec![error])?;
    let mut checker = Checker { file, errors: Vec::new() };
    let config = DeTable::parse(file.text()).and_then(|table| {
        checker.keys(table.get_ref());
        Config::deserialize(Deserializer::from(table))
    });
    let config = config.unwrap_or_else(|error| {
        checker.error(error.span().unwrap_or(0..0), error.message().trim_end());
        Config::default()
    });
    let folder = file.path().parent().unwrap_or(Path::new(""));
    let options = Options {
        includes: config.includes.iter().map(|include| folder.join(include)).collect(),
        defines: config.defines,
        dialect: config.dialect,
        hooks: config.hooks.and_then(|mode| checker.hooks(&mode)).unwrap_or_default(),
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
        self.errors.push(Diagnostic::error(self.file.span_of(range), message));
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

    fn hooks(&mut self, mode: &Spanned<String>) -> Option<Hooks> {
        mode.get_ref().parse().map_err(|why| self.error(mode.span(), why)).ok()
    }

    /// Checks that each value is a `T` of Rust's syntax.
    fn rust<T: syn::parse::Parse>(&mut self, table: RustTable, what: &str) -> BTreeMap<String, String> {
        for text in table.values().filter(|text| syn::parse_str::<T>(text.get_ref()).is_err()) {
            self.error(text.span(), &format!("`{text}` is not a Rust {what}"));
        }
        table.into_iter().map(|(key, text)| (key, text.into_inner())).collect()
    }
}
