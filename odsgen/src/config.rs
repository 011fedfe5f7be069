//! `odsgen.toml`. It is read without serde, which would add a third to a macro user's first build.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::SourceFile;

/// The name of the configuration file.
pub const CONFIG_FILE: &str = "odsgen.toml";

const KEYS: [&str; 6] = ["includes", "defines", "dialect", "hooks", "types", "dialects"];

type Value<'t> = Spanned<DeValue<'t>>;

/// The options in `file`, with its folders taken from where it is.
pub(crate) fn read(file: &SourceFile) -> Result<Options, Vec<Diagnostic>> {
    let mut reader = Reader { file, errors: Vec::new() };
    let mut options = Options::default();
    match DeTable::parse(file.text()) {
        Ok(table) => table.get_ref().iter().for_each(|(key, value)| reader.set(&mut options, key, value)),
        Err(error) => reader.error(error.span().unwrap_or(0..0), error.message().trim_end()),
    }
    reader.errors.sort_by_key(|error| error.span);
    if reader.errors.is_empty() { Ok(options) } else { Err(reader.errors) }
}

struct Reader<'f> {
    file: &'f SourceFile,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn set(&mut self, options: &mut Options, key: &Spanned<impl AsRef<str>>, value: &Value) {
        let folder = self.file.path().parent().unwrap_or(Path::new(""));
        match key.get_ref().as_ref() {
            "includes" => options.includes = self.strings(value).iter().map(|it| folder.join(it)).collect(),
            "defines" => options.defines = self.strings(value),
            "dialect" => options.dialect = self.string(value),
            "hooks" => match self.string(value).map(|mode| mode.parse()) {
                Some(Ok(hooks)) => options.hooks = hooks,
                Some(Err(why)) => self.error(value.span(), why),
                None => {}
            },
            "types" => options.types = self.rust::<syn::Type>(value, "type"),
            "dialects" => options.dialects = self.rust::<syn::Path>(value, "path"),
            other => self.errors.push(
                Diagnostic::error(self.file.span_of(key.span()), format!("there is no setting `{other}`"))
                    .note(format!("the settings are `{}`", KEYS.join("`, `")))
                    .suggest(other, KEYS),
            ),
        }
    }

    fn error(&mut self, range: Range<usize>, message: &str) {
        self.errors.push(Diagnostic::error(self.file.span_of(range), message));
    }

    /// Passes on what was `found` in `value`, and reports it if there was nothing.
    fn expect<T>(&mut self, value: &Value, what: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.error(value.span(), &format!("expected {what}, found this {}", value.get_ref().type_str()));
        }
        found
    }

    fn string(&mut self, value: &Value) -> Option<String> {
        self.expect(value, "a string", value.get_ref().as_str()).map(String::from)
    }

    fn strings(&mut self, value: &Value) -> Vec<String> {
        let items = self.expect(value, "an array of strings", value.get_ref().as_array());
        items.into_iter().flatten().filter_map(|item| self.string(item)).collect()
    }

    /// A table whose values are each a `T` of Rust's syntax.
    fn rust<T: syn::parse::Parse>(&mut self, value: &Value, what: &str) -> BTreeMap<String, String> {
        let mut table = BTreeMap::new();
        for (key, value) in self.expect(value, "a table", value.get_ref().as_table()).into_iter().flatten() {
            let Some(text) = self.string(value) else { continue };
            if syn::parse_str::<T>(&text).is_err() {
                self.error(value.span(), &format!("`{text}` is not a Rust {what}"));
            }
            table.insert(key.get_ref().to_string(), text);
        }
        table
    }
}
