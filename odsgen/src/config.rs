//! `odsgen.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::{Hooks, Options};

/// The name of the configuration file.
pub const CONFIG_FILE: &str = "odsgen.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    includes: Vec<PathBuf>,
    defines: Vec<String>,
    dialect: Option<String>,
    hooks: Hooks,
    types: BTreeMap<String, Spanned<String>>,
    dialects: BTreeMap<String, Spanned<String>>,
}

/// The options in `file`, with its folders taken from where it is.
pub(crate) fn read(file: &SourceFile) -> Result<Options, Vec<Diagnostic>> {
    let config: Config = toml::from_str(file.text()).map_err(|error| {
        let span =
            error.span().map_or(Span { end: file.span().start, ..file.span() }, |range| file.span_of(range));
        let found = file.text()[file.range_of(span)].trim_matches('"');
        // serde's message lists what was expected, each in backticks.
        vec![
            Diagnostic::error(span, error.message().trim_end())
                .suggest(found, error.message().split('`').skip(1).step_by(2)),
        ]
    })?;
    let not_rust = |text: &Spanned<String>, what| {
        Diagnostic::error(file.span_of(text.span()), format!("`{}` is not a Rust {what}", text.get_ref()))
    };
    let types = config.types.values().filter(|ty| syn::parse_str::<syn::Type>(ty.get_ref()).is_err());
    let modules =
        config.dialects.values().filter(|path| syn::parse_str::<syn::Path>(path.get_ref()).is_err());
    let errors: Vec<_> =
        types.map(|ty| not_rust(ty, "type")).chain(modules.map(|path| not_rust(path, "path"))).collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let folder = file.path().parent().unwrap_or(Path::new(""));
    let plain = |table: BTreeMap<String, Spanned<String>>| {
        table.into_iter().map(|(key, path)| (key, path.into_inner())).collect()
    };
    Ok(Options {
        includes: config.includes.iter().map(|include| folder.join(include)).collect(),
        defines: config.defines,
        dialect: config.dialect,
        hooks: config.hooks,
        types: plain(config.types),
        dialects: plain(config.dialects),
    })
}
