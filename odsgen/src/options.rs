//! The settings that the macro, the build.rs builder, the CLI and `odsgen.toml` all fill.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::model::Module;
use crate::source::Span;

/// What to do about code that a definition leaves to be written by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hooks {
    /// A missing hook is a compile error that says what to write.
    #[default]
    Required,
    /// A missing hook falls back: to the generic syntax, or to a check that counts as unknown.
    Optional,
}

/// The settings of one compilation.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Folders searched for included files, in order.
    pub includes: Vec<PathBuf>,
    /// Names that `#ifdef` sees as defined.
    pub defines: Vec<String>,
    /// The name of the dialect to generate, when the files define ops of several.
    pub dialect: Option<String>,
    /// Whether hooks must be implemented.
    pub hooks: Hooks,
    /// The Rust path that stands for each C++ type.
    pub types: BTreeMap<String, String>,
    /// The Rust path of the module that holds each other dialect, by the dialect's name.
    pub dialects: BTreeMap<String, String>,
}

impl Options {
    /// Lets `given` take precedence, as arguments do over `odsgen.toml`. Only `hooks` sets the hooks.
    pub fn overlay(&mut self, given: Options, hooks: Option<Hooks>) {
        self.includes.splice(..0, given.includes);
        self.defines.extend(given.defines);
        self.dialect = given.dialect.or(self.dialect.take());
        self.hooks = hooks.unwrap_or(self.hooks);
        self.types.extend(given.types);
        self.dialects.extend(given.dialects);
    }

    /// Refuses a name that no `#ifdef` could ask for.
    pub(crate) fn check_defines(&self) -> Result<(), Vec<Diagnostic>> {
        let is_name = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let Some(name) = self.defines.iter().find(|name| !is_name(name)) else { return Ok(()) };
        let error = Diagnostic::error(Span::NONE, format!("`{name}` cannot be defined for `#ifdef`"));
        Err(vec![match name.split_once('=') {
            Some((name, _)) => error.help(format!("names have no values in TableGen: define just `{name}`")),
            None => error.note("a name has letters, digits and `_`, and does not start with a digit"),
        }])
    }

    /// Refuses Rust that is not a type or a module's path, so that later stages can count on it.
    pub(crate) fn check_paths(&self) -> Result<(), Vec<Diagnostic>> {
        // A comment would swallow the name that is put after the path.
        let types =
            self.types.iter().filter(|(_, it)| it.contains("//") || syn::parse_str::<syn::Type>(it).is_err());
        let modules = self.dialects.iter().filter(|(_, it)| it.contains("//") || Module::parse(it).is_none());
        let faults =
            types.map(|it| (it, "a Rust type")).chain(modules.map(|it| (it, "the path of a Rust module")));
        let errors: Vec<_> = faults
            .map(|((key, rust), what)| {
                Diagnostic::error(Span::NONE, format!("`{rust}`, given for `{key}`, is not {what}"))
            })
            .collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}

impl std::str::FromStr for Hooks {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Hooks, Self::Err> {
        match text {
            "required" => Ok(Hooks::Required),
            "optional" => Ok(Hooks::Optional),
            _ => Err("`hooks` is either \"required\" or \"optional\""),
        }
    }
}
