//! The driver behind the macro, the build.rs builder and the CLI.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{self, Diagnostic};
use crate::emit::{Layout, ModuleText};
use crate::front_end::Evaluated;
use crate::model::Model;
use crate::source::{Provider, SourceMap, Span};
use crate::stack::{with_help, with_large_stack};
use crate::tablegen::Records;
use crate::{CONFIG_FILE, Options, config, manifest};

/// Where a crate keeps its definitions.
const DEFS_FOLDER: &str = "defs";

/// Takes `.td` and `.tc` files through the stages: [`records`](Self::records), [`with_model`](Self::with_model) and
/// [`rust`](Self::rust). Each of those methods runs the stages before it too.
///
/// ```
/// let mut compiler = odsgen::Compiler::default();
/// let records = compiler.records(&["mlir/IR/OpBase.td"])?;
/// assert!(records.def("I32").unwrap().is_a("Type"));
/// # Ok::<(), odsgen::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Compiler {
    /// The settings, which may be changed before a stage is run.
    pub options: Options,
    pub(crate) sources: SourceMap,
    notes: Vec<Diagnostic>,
    /// What the crate that the Rust is for calls `odsgen-ir`, if it renames it.
    runtime_name: Option<String>,
}

/// Why a compilation failed. It displays as the full messages, with the source quoted.
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    text: String,
}

impl Compiler {
    /// A compiler for the crate at `root`, with that crate's `odsgen.toml` if it has one. Relative
    /// paths start at `root`, and `defs/` there is the first include folder.
    pub fn for_crate(root: impl Into<PathBuf>) -> Result<Compiler, Error> {
        let mut compiler = Compiler::rooted_at(root.into());
        compiler.configure_as_crate().map(|()| compiler)
    }

    pub(crate) fn rooted_at(root: PathBuf) -> Compiler {
        let runtime_name = manifest::runtime_name(&root);
        Compiler { sources: SourceMap::rooted_at(root), runtime_name, ..Default::default() }
    }

    pub(crate) fn configure_as_crate(&mut self) -> Result<(), Error> {
        let config = self.sources.read_if_present(Path::new(CONFIG_FILE), Span::NONE);
        if let Some(index) = config.map_err(|error| self.fail(vec![error]))? {
            self.take_options_from(index)?;
        }
        self.options.includes.insert(0, DEFS_FOLDER.into());
        Ok(())
    }

    /// Takes the options of `config`, or else of the nearest `odsgen.toml`. Files are then also found where the
    /// build finds them of the crate that holds `config`, or else the current folder.
    pub fn configure_as_command(&mut self, config: Option<PathBuf>) -> Result<(), Error> {
        let own_root = config.as_deref().and_then(Path::parent).and_then(config::nearest_root);
        let root = own_root.or_else(|| config::nearest_root(Path::new("")));
        if let Some(config) = config.or_else(config::nearest_config) {
            self.configure(config)?;
        }
        let folders = root.into_iter().flat_map(|root| [root.clone(), root.join(DEFS_FOLDER)]);
        // The current folder is searched anyway, and as an empty path it does not pass.
        self.options.includes.splice(..0, folders.filter(|folder| folder.is_dir()));
        Ok(())
    }

    /// Names the runtime as the crate that holds `folder` does.
    #[cfg(feature = "cli")]
    pub(crate) fn generate_for(&mut self, folder: &Path) {
        self.runtime_name = manifest::runtime_name(folder);
    }

    /// Replaces the options with those of the `odsgen.toml` at `path`.
    pub fn configure(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let index = self.sources.read(path.as_ref(), Span::NONE).map_err(|error| self.fail(vec![error]))?;
        self.take_options_from(index)
    }

    fn take_options_from(&mut self, index: usize) -> Result<(), Error> {
        let file = &self.sources.files()[index];
        self.options = with_large_stack(|| config::read(file)).map_err(|errors| self.fail(errors))?;
        Ok(())
    }

    /// Evaluates `files`, one after another, as TableGen. The ops of `.tc` files come last.
    pub fn records(&mut self, files: &[impl AsRef<Path>]) -> Result<Records, Error> {
        let Evaluated { records, errors, .. } = self.evaluate(files)?;
        if errors.is_empty() { Ok(records) } else { Err(self.fail(errors)) }
    }

    fn evaluate(&mut self, files: &[impl AsRef<Path>]) -> Result<Evaluated, Error> {
        let files: Vec<_> = files.iter().map(AsRef::as_ref).collect();
        let evaluated = with_large_stack(|| Evaluated::new(&files, &self.options, &mut self.sources, false))
            .map_err(|errors| self.fail(errors))?;
        self.notes.extend_from_slice(evaluated.records.notes());
        Ok(evaluated)
    }

    /// Reads and checks the dialect that `files` define together, and gives what `take` makes of it.
    ///
    /// A model cannot leave its thread. It lives on one whose stack is large enough for any input.
    pub fn with_model<T: Send>(
        &mut self,
        files: &[impl AsRef<Path> + Sync],
        take: impl FnOnce(&Model) -> T + Send,
    ) -> Result<T, Error> {
        with_large_stack(|| Ok(take(&self.model(files)?)))
    }

    /// The model itself, read on the caller's thread. Definitions that nest deeply may need more stack than that
    /// has, so [`with_model`](Self::with_model) is the one for files that others write.
    pub fn model(&mut self, files: &[impl AsRef<Path>]) -> Result<Model, Error> {
        let mut evaluated = self.evaluate(files)?;
        evaluated.amend();
        evaluated.evaluate_encodings(&self.options, &mut self.sources);
        let model = self.read(&evaluated);
        self.conclude(evaluated, model)
    }

    fn read(&self, evaluated: &Evaluated) -> Result<Model, Vec<Diagnostic>> {
        let runtime_name = self.runtime_name.as_deref().and_then(|name| syn::parse_str(name).ok());
        Ok(Model { runtime_name, ..evaluated.read(&self.sources, &self.options)? })
    }

    /// Takes the messages of all stages.
    fn conclude(
        &mut self,
        mut evaluated: Evaluated,
        model: Result<Model, Vec<Diagnostic>>,
    ) -> Result<Model, Error> {
        let model = model.map_err(|errors| evaluated.report(errors)).ok();
        let model =
            model.filter(|_| evaluated.errors.is_empty()).ok_or_else(|| self.fail(evaluated.errors))?;
        self.notes.extend_from_slice(&model.warnings);
        Ok(model)
    }

    /// Generates Rust for the dialect that `files` define together, with no layout.
    pub fn rust(&mut self, files: &[impl AsRef<Path> + Sync]) -> Result<String, Error> {
        let files: Vec<_> = files.iter().map(AsRef::as_ref).collect();
        with_large_stack(|| self.generate(&files, Layout::Plain))
    }

    /// The same, laid out for people to read.
    #[cfg(feature = "format")]
    pub fn formatted_rust(&mut self, files: &[impl AsRef<Path> + Sync]) -> Result<String, Error> {
        let files: Vec<_> = files.iter().map(AsRef::as_ref).collect();
        with_large_stack(|| self.generate(&files, Layout::Formatted))
    }

    /// Writing takes longer than all else, so a second core does half. A model cannot be shared, so that one
    /// reads its own from the same records.
    fn generate(&mut self, files: &[&Path], layout: Layout) -> Result<String, Error> {
        let mut evaluated = self.evaluate(files)?;
        evaluated.amend();
        evaluated.evaluate_encodings(&self.options, &mut self.sources);
        let text = ModuleText::new(self.options.hooks, layout);
        let work = || {
            let model = self.read(&evaluated)?;
            if evaluated.errors.is_empty() {
                text.write_sections(&model);
            }
            Ok(model)
        };
        let model = with_help(work, || drop(work()));
        Ok(text.finish(&self.conclude(evaluated, model)?))
    }

    /// Reads definitions through `provider` from now on.
    pub fn read_through(&mut self, provider: Arc<dyn Provider>) {
        self.sources.read_through(provider);
    }

    /// Every file read so far.
    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    /// The files on disk that the output depends on, the configuration among them.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let on_disk = self.sources.files().iter().filter(|file| !file.is_embedded());
        on_disk.map(|file| self.sources.on_disk(file.path()))
    }

    /// Messages that did not stop the compilation, such as those of `dump`.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    fn fail(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error { text: diagnostic::render(&diagnostics, &self.sources), diagnostics }
    }
}

impl Error {
    /// An error that has no place in a source file.
    pub(crate) fn new(message: String) -> Error {
        Compiler::default().fail(vec![Diagnostic::error(Span::NONE, message)])
    }

    /// The messages one by one. Their spans refer to [`Compiler::sources`].
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end())
    }
}

/// The same text, so that `?` and `unwrap` in a build script show it readably.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
