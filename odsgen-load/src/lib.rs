//! Loads dialects from their `.td` files at run time.
//!
//! A loaded dialect parses, prints, verifies and canonicalises as the compiled one does when no hook is written.
//! Rust in its definitions cannot run, and counts as a missing hook.
//!
//! ```
//! let mut ctx = odsgen_ir::Context::new();
//! let left_out = odsgen_load::load(&mut ctx, "ArithOps.td")?;
//! assert!(left_out.iter().any(|check| check.contains("`arith.constant`")));
//!
//! let text = "%0 = arith.constant 1 : i32\n%1 = arith.addi %0, %0 : i32";
//! assert!(odsgen_ir::parse(&mut ctx, text).is_ok());
//! # Ok::<(), odsgen_load::Error>(())
//! ```

mod counterparts;
mod linker;

use std::fmt;
use std::path::Path;

pub use odsgen::{Compiler, Options};
use odsgen_ir::{Context, Diagnostic};

use linker::Linked;

/// Registers the dialect and the rules of one file, and returns the checks that it had to leave out.
pub fn load(ctx: &mut Context, file: impl AsRef<Path>) -> Result<Vec<String>, Error> {
    let mut dialects = Dialects::new();
    dialects.load(&mut Compiler::default(), &[file.as_ref()])?;
    dialects.register(ctx)?;
    Ok(dialects.left_out)
}

/// Dialects that are loaded once, and may then be registered with any number of contexts.
///
/// Like compiled ones, they stay in memory until the program ends.
#[derive(Default)]
pub struct Dialects {
    loaded: Vec<Linked>,
    /// The files of each, as a message names them.
    files: Vec<String>,
    left_out: Vec<String>,
    warnings: String,
}

impl Dialects {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the dialect and the rules that `files` define together. The compiler has the include folders and the
    /// other options; its hooks become optional.
    pub fn load(&mut self, compiler: &mut Compiler, files: &[impl AsRef<Path> + Sync]) -> Result<(), Error> {
        compiler.options.hooks = odsgen::Hooks::Optional;
        let (definitions, left_out) = compiler.with_model(files, |model| {
            (model.definitions(odsgen::Hooks::Optional), model.checks_in_code())
        })?;
        self.loaded.push(Linked::new(&definitions));
        let names: Vec<_> = files.iter().map(|file| file.as_ref().to_string_lossy()).collect();
        self.files.push(names.join(","));
        self.left_out.extend(left_out);
        self.warnings += &odsgen::diagnostic::render(compiler.notes(), compiler.sources());
        Ok(())
    }

    /// What the compiler has said of definitions that it accepted, as a terminal shows it.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }

    /// The checks that only Rust or C++ could make, each in a phrase such as "`hasVerifier` of `toy.add`".
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// Makes them known to a context. A compiled dialect that is registered later gives way to a loaded one that
    /// has any of its ops, types or attributes.
    ///
    /// Fails if the context has one of those already.
    pub fn register(&self, ctx: &mut Context) -> Result<(), Error> {
        for linked in &self.loaded {
            ctx.register_exclusively(linked.dialect).map_err(Error::Clash)?;
            ctx.add_canonical_rules(&linked.canonical_rules);
        }
        self.loaded.iter().for_each(|linked| linked.resolve(ctx.dialects()));
        Ok(())
    }

    /// A sentence for each compiled dialect that has given way in this context, which names the files.
    pub fn replacements(&self, ctx: &Context) -> Vec<String> {
        let describe = |(linked, files): (&Linked, &String)| {
            let (dialect, name) = (linked.dialect.name, ctx.contested_name(linked.dialect)?);
            Some(format!(
                "`{files}` replaces the whole compiled dialect `{dialect}`, since both define `{name}`"
            ))
        };
        self.loaded.iter().zip(&self.files).filter_map(describe).collect()
    }
}

/// Why a dialect could not be loaded.
pub enum Error {
    /// Its files cannot be read, or have faults.
    Definitions(odsgen::Error),
    /// It defines something that is registered already.
    Clash(Diagnostic),
}

impl From<odsgen::Error> for Error {
    fn from(error: odsgen::Error) -> Self {
        Self::Definitions(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Definitions(error) => error.fmt(f),
            Self::Clash(error) => error.fmt(f),
        }
    }
}

/// The same text, so that `?` and `unwrap` show it readably.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
