//! The entry point for build scripts.

use std::env;
use std::path::{Path, PathBuf};

use crate::{Compiler, Error, Hooks, Options, diagnostic, output};

/// Generates one dialect from a `build.rs`, and tells Cargo which files it depends on.
///
/// ```no_run
/// fn main() -> Result<(), odsgen::Error> {
///     odsgen::Build::new("ToyOps.td").include("vendor/include").generate("toy.rs")?;
///     Ok(())
/// }
/// ```
///
/// The crate then has `pub mod toy { include!(concat!(env!("OUT_DIR"), "/toy.rs")); }`.
///
/// Files are found as by `include_ops!`. The crate's `odsgen.toml` applies too, and what is set
/// here takes precedence over it.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing happens until `generate` is called"]
pub struct Build {
    files: Vec<PathBuf>,
    options: Options,
    hooks: Option<Hooks>,
    skips_format: bool,
}

impl Build {
    /// Starts with the dialect's `.td` file.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Build::default().file(file)
    }

    /// Adds another file of the same dialect, which is read after those before it.
    pub fn file(mut self, file: impl Into<PathBuf>) -> Self {
        self.files.push(file.into());
        self
    }

    /// Adds a folder to search for files.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.includes.push(folder.into());
        self
    }

    /// Defines a name for `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Chooses the dialect by its name, when the files define several.
    pub fn dialect(mut self, name: impl Into<String>) -> Self {
        self.options.dialect = Some(name.into());
        self
    }

    /// Says whether hooks must be implemented.
    pub fn hooks(mut self, hooks: Hooks) -> Self {
        self.hooks = Some(hooks);
        self
    }

    /// Gives the Rust type that stands for a C++ type.
    pub fn type_path(mut self, cpp_type: impl Into<String>, rust_type: impl Into<String>) -> Self {
        self.options.types.insert(cpp_type.into(), rust_type.into());
        self
    }

    /// Gives the Rust module that holds another dialect.
    pub fn dialect_path(mut self, dialect: impl Into<String>, module: impl Into<String>) -> Self {
        self.options.dialects.insert(dialect.into(), module.into());
        self
    }

    /// Leaves the Rust without layout, which is quicker. So does building `odsgen` without its `format` feature.
    pub fn no_format(mut self) -> Self {
        self.skips_format = true;
        self
    }

    /// Writes the Rust to `name` in Cargo's `OUT_DIR`, unless it is there already, and returns its path.
    pub fn generate(&self, name: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let from_cargo = |variable| {
            let missing =
                || Error::new(format!("`{variable}` is not set: `odsgen::Build` is for build scripts"));
            env::var_os(variable).map(PathBuf::from).ok_or_else(missing)
        };
        let out = from_cargo("OUT_DIR")?;
        let path = out.join(name);
        let mut compiler = Compiler::for_crate(from_cargo("CARGO_MANIFEST_DIR")?)?;
        compiler.options.overlay(self.options.clone(), self.hooks);
        let rust = match self.skips_format {
            #[cfg(feature = "format")]
            false => compiler.formatted_rust(&self.files),
            _ => compiler.rust(&self.files),
        };
        // It may rename the runtime.
        println!("cargo::rerun-if-changed=Cargo.toml");
        let absent = out.join("odsgen-absent-files");
        compiler.watch_absent_files(&absent).map_err(|error| output::failure(&absent, &error))?;
        for input in compiler.inputs().chain(compiler.linked_folders(&out)).chain([absent]) {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        for line in diagnostic::render(compiler.notes(), compiler.sources()).lines() {
            println!("cargo::warning={line}");
        }
        output::write_for_cargo(&path, &rust?)?;
        Ok(path)
    }
}
