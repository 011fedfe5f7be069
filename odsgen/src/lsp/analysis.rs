//! One run of the front end, seen from one of its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use lsp_types::Position;
use rustc_hash::FxHashMap;

use super::documents::Unsaved;
use super::parts::{self, Spelling};
use super::position::{identity, offset_of};
use super::settings::root_of;
use super::workspace::Inputs;
use crate::diagnostic::Diagnostic;
use crate::front_end::{Evaluated, is_tc};
use crate::model::Model;
use crate::source::{SourceFile, SourceMap, Span};
use crate::stack::with_large_stack;
use crate::tablegen::{Index, Record, Records};
use crate::{Compiler, Options};

/// All that decides what an analysis finds.
#[derive(Clone)]
pub struct Job {
    /// The file in the editor.
    pub file: PathBuf,
    pub inputs: Inputs,
    /// Folders to search after those of the configuration.
    pub includes: Vec<PathBuf>,
    pub unsaved: Arc<Unsaved>,
}

pub struct Analysis {
    pub job: Job,
    pub sources: SourceMap,
    pub options: Options,
    pub records: Records,
    pub index: Index,
    spellings: FxHashMap<Span, Spelling>,
    /// Those of all files.
    pub messages: Vec<Diagnostic>,
    /// The [`identity`] of each source that is on a disk.
    paths: Vec<Option<PathBuf>>,
    /// The position of the job's file among the sources.
    own: usize,
    /// Whether the inputs led to the job's file.
    pub has_read_file: bool,
    /// How many errors TableGen found, before any definition was checked.
    pub early_errors: usize,
}

impl Job {
    pub fn run(self) -> Analysis {
        self.run_with(None, |_, _| ())
    }

    /// Also shows `look` each dialect that it reads without errors: those of the file, or else the record named.
    pub fn run_with(self, dialect: Option<&str>, mut look: impl FnMut(&Model, &Options) + Send) -> Analysis {
        // A thread of its own also takes with it all that proc-macro2 remembers of parsed text.
        with_large_stack(|| {
            let last_input = self.inputs.iter().rfind(|it| it.is_absolute()).unwrap_or(&self.file);
            let mut compiler = Compiler::rooted_at(root_of(last_input).into());
            compiler.sources.read_through(self.unsaved.clone());
            let mut messages =
                compiler.configure_as_crate().err().map_or(Vec::new(), |it| it.diagnostics().into());
            let Compiler { mut sources, mut options, .. } = compiler;
            options.includes.extend_from_slice(&self.includes);
            let inputs: Vec<_> = self.inputs.iter().map(PathBuf::as_path).collect();
            let evaluated = Evaluated::new(&inputs, &options, &mut sources, true);

            let path = |it: &SourceFile| (!it.is_embedded()).then(|| identity(&sources.on_disk(it.path())));
            let mut paths: Vec<_> = sources.files().iter().map(path).collect();
            let found = paths.iter().position(|it| it.as_ref() == Some(&self.file));
            let own = found.unwrap_or_else(|| {
                sources.add(
                    &self.file,
                    self.unsaved.0.get(&self.file).map_or(String::new(), |it| it.to_string()),
                );
                paths.push(Some(self.file.clone()));
                paths.len() - 1
            });
            let early_errors = evaluated.as_ref().map_or_else(Vec::len, |it| it.errors.len());
            let (records, mut index) = match evaluated {
                Err(errors) => {
                    messages.extend(errors);
                    Default::default()
                }
                Ok(mut evaluated) => {
                    sources.inputs.push(own);
                    let models = read_dialects(&mut evaluated, &sources, &options, own, dialect);
                    models.iter().for_each(|model| look(model, &options));
                    // With a faulty configuration, all else would be noise.
                    if messages.is_empty() {
                        messages = [evaluated.records.notes(), &evaluated.errors].concat();
                        messages.extend(models.into_iter().flat_map(|model| model.warnings));
                    }
                    (evaluated.records, evaluated.index)
                }
            };
            let spellings = parts::index(&records, &sources, &mut index);
            Analysis {
                job: self,
                sources,
                options,
                records,
                index,
                spellings,
                messages,
                paths,
                own,
                has_read_file: found.is_some(),
                early_errors,
            }
        })
    }
}

/// Reads each dialect that the file adds to, whichever one a build would choose.
fn read_dialects(
    evaluated: &mut Evaluated,
    sources: &SourceMap,
    options: &Options,
    own: usize,
    wanted: Option<&str>,
) -> Vec<Model> {
    // An overlay need not include what it amends.
    if evaluated.records.derived_from("Dialect").any(|it| it.str("name") != "builtin") {
        evaluated.amend();
    }
    if sources.files().iter().any(|it| is_tc(it.path())) {
        return Vec::from_iter(evaluated.model(sources, options));
    }
    let (records, file) = (&evaluated.records, sources.files()[own].span());
    let defined = records.defs().filter(|it| file.contains(it.span()) && !it.is_withdrawn());
    let dialects = defined.filter_map(|it| if it.is_a("Dialect") { Some(it) } else { it.dialect() });
    let mut dialects: IndexSet<_> = dialects.map(|it| Some(it.id())).collect();
    if let Some(name) = wanted {
        dialects = [records.def(name).map(Record::id)].into();
    } else if dialects.is_empty() {
        dialects.insert(crate::ods::choose_dialect(records, sources, options).ok().flatten().map(Record::id));
    }
    dialects.into_iter().filter_map(|dialect| evaluated.model_of(dialect, sources, options)).collect()
}

impl Analysis {
    /// The file in the editor.
    pub fn file(&self) -> &SourceFile {
        &self.sources.files()[self.own]
    }

    pub fn is_here(&self, span: Span) -> bool {
        self.file().span().contains(span)
    }

    /// The empty span at a position of the file.
    pub fn point(&self, position: Position) -> Span {
        let offset = offset_of(self.file().text(), position);
        self.file().span_of(offset..offset)
    }

    /// The file on a disk in which `span` lies.
    pub fn path_at(&self, span: Span) -> Option<&Path> {
        let position = self.sources.files().iter().position(|file| file.span().contains(span))?;
        self.paths[position].as_deref()
    }

    /// The sources that came from `path`: one, unless it was included by two names.
    pub fn files_from<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a SourceFile> {
        self.sources
            .files()
            .iter()
            .zip(&self.paths)
            .filter(move |(_, it)| it.as_deref() == Some(path))
            .map(|it| it.0)
    }

    pub fn spelling(&self, name: Span) -> Spelling {
        self.spellings.get(&name).copied().unwrap_or_default()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().filter(|it| it.is_error())
    }
}
