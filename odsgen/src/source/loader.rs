//! Finds and reads files: where tblgen would, then beside the includer, then among the embedded ones.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::{Disk, SourceFile, SourceMap, Span};
use crate::diagnostic::Diagnostic;

/// The most bytes of source in one compilation.
const SOURCE_BYTES: u64 = 256 << 20;

/// How messages show the folder of the embedded files.
const EMBEDDED_FOLDER: &str = "<odsgen>";

/// Reads each file into a [`SourceMap`] once, however often it is included.
pub(crate) struct Loader<'a> {
    pub sources: &'a mut SourceMap,
    pub warnings: Vec<Diagnostic>,
    folders: &'a [PathBuf],
    /// For each path that has been tried, its index among the sources.
    tried: FxHashMap<std::ffi::OsString, Option<usize>>,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a mut SourceMap, folders: &'a [PathBuf]) -> Self {
        Loader { sources, warnings: Vec::new(), folders, tried: FxHashMap::default() }
    }

    /// The index of the file `name`, which is asked for at `span`. A root file has no span.
    pub fn find(&mut self, name: &Path, span: Span) -> Result<usize, Diagnostic> {
        let includer = self.sources.file(span);
        let beside = includer.and_then(|file| file.path.parent()).unwrap_or(Path::new("")).to_owned();
        if includer.is_some_and(|file| file.embedded) {
            let sibling =
                beside.strip_prefix(EMBEDDED_FOLDER).ok().and_then(|it| self.embedded(&it.join(name)));
            return sibling.map_or_else(|| self.search(name, span, self.folders.iter().collect()), Ok);
        }
        let current = PathBuf::new();
        let mut folders: Vec<_> = [&current].into_iter().chain(self.folders).collect();
        folders.extend((!folders.contains(&&beside)).then_some(&beside));
        let index = self.search(name, span, folders)?;
        if span != Span::NONE {
            self.warn_if_passed_over(&beside.join(name), index, span);
        }
        Ok(index)
    }

    /// The index of a file that the compiler itself asks for, which the current folder has no say in.
    pub fn find_library(&mut self, name: &Path) -> Result<usize, Diagnostic> {
        self.search(name, Span::NONE, self.folders.iter().collect())
    }

    fn search(&mut self, name: &Path, span: Span, folders: Vec<&PathBuf>) -> Result<usize, Diagnostic> {
        for folder in &folders {
            if let Some(index) = self.on_disk(&folder.join(name), span)? {
                return Ok(index);
            }
        }
        self.embedded(name).ok_or_else(|| not_found(self.sources, name, span, &folders))
    }

    /// A reader expects the file beside the includer to win, as it does in C.
    fn warn_if_passed_over(&mut self, sibling: &Path, taken: usize, span: Span) {
        let taken = &self.sources.files[taken].path;
        let contents = |path| self.sources.bytes(path).ok();
        if !self.tried.contains_key(sibling.as_os_str())
            && contents(sibling).is_some_and(|it| Some(it) != contents(taken))
        {
            let message = format!("this includes `{}`, not `{}`", taken.display(), sibling.display());
            let warning = Diagnostic::warning(span, message)
                .note("as in tblgen, the current folder and the include folders come before the includer's")
                .help("to take the other, rename it or list its folder first");
            self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
        }
    }

    fn on_disk(&mut self, path: &Path, span: Span) -> Result<Option<usize>, Diagnostic> {
        if let Some(&known) = self.tried.get(path.as_os_str()) {
            return Ok(known);
        }
        let index = self.sources.read_if_present(path, span)?;
        self.tried.insert(path.into(), index);
        Ok(index)
    }

    fn embedded(&mut self, name: &Path) -> Option<usize> {
        let name = name.to_str()?.replace('\\', "/");
        let text = odsgen_defs::file(&name)?;
        let path = format!("{EMBEDDED_FOLDER}/{name}");
        *self.tried.entry(path.clone().into()).or_insert_with(|| {
            self.sources.push(path.into(), Cow::Borrowed(text), true);
            Some(self.sources.files.len() - 1)
        })
    }
}

impl SourceMap {
    /// Adds the file at `path`, and returns its index. Errors point at `span`.
    pub(crate) fn read(&mut self, path: &Path, span: Span) -> Result<usize, Diagnostic> {
        self.add_bytes(path, self.bytes(path), span)
    }

    /// The same for a file that need not exist.
    pub(crate) fn read_if_present(&mut self, path: &Path, span: Span) -> Result<Option<usize>, Diagnostic> {
        match self.bytes(path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                self.absent.push(path.into());
                Ok(None)
            }
            bytes => self.add_bytes(path, bytes, span).map(Some),
        }
    }

    /// How many more bytes of source there may be.
    fn room(&self) -> u64 {
        SOURCE_BYTES.saturating_sub(self.files.last().map_or(0, |last| last.span().end.into()))
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.provider.as_deref().unwrap_or(&Disk).read(&self.on_disk(path), self.room() + 1)
    }

    fn add_bytes(
        &mut self,
        path: &Path,
        bytes: io::Result<Vec<u8>>,
        span: Span,
    ) -> Result<usize, Diagnostic> {
        let fail = |why: &dyn std::fmt::Display| {
            Diagnostic::error(span, format!("cannot read `{}`: {why}", path.display()))
        };
        let bytes = bytes.map_err(|error| fail(&error))?;
        if bytes.len() as u64 > self.room() {
            return Err(fail(&format_args!("the sources pass the limit of {} MiB", SOURCE_BYTES >> 20)));
        }
        let (index, text) = (self.files.len(), String::from_utf8(bytes));
        let is_damaged = text.is_err();
        self.add(path, text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()));
        self.files[index].is_damaged = is_damaged;
        Ok(index)
    }
}

impl SourceFile {
    /// The name by which an embedded file is included.
    #[cfg(feature = "lsp")]
    pub(crate) fn embedded_name(&self) -> Option<&Path> {
        self.path.strip_prefix(EMBEDDED_FOLDER).ok()
    }

    /// Fails if bytes in `range` were not UTF-8. In a comment they do no harm.
    pub(crate) fn check_encoding(&self, range: Range<usize>) -> Result<(), Diagnostic> {
        let text = self.is_damaged.then(|| self.text.get(range.clone())).flatten();
        let Some(at) = text.and_then(|it| it.find(char::REPLACEMENT_CHARACTER)) else { return Ok(()) };
        let span = self.span_of(range.start + at..range.start + at + 1);
        let message = format!("`{}` is not valid UTF-8", self.path.display());
        Err(Diagnostic::error(span, message).help("save the file as UTF-8"))
    }
}

fn not_found(sources: &SourceMap, name: &Path, span: Span, folders: &[&PathBuf]) -> Diagnostic {
    let or_current =
        |folder: &Path| if folder.as_os_str().is_empty() { ".".into() } else { folder.to_owned() };
    let within = name.parent().unwrap_or(Path::new(""));
    let mut candidates: Vec<String> = folders
        .iter()
        .flat_map(|folder| {
            fs::read_dir(or_current(&sources.on_disk(&folder.join(within)))).into_iter().flatten().flatten()
        })
        .map(|entry| within.join(entry.file_name()).to_string_lossy().into_owned())
        .chain(odsgen_defs::paths().map(String::from))
        .collect();
    candidates.sort();
    let searched: Vec<_> =
        folders.iter().map(|folder| format!("`{}`, ", or_current(folder).display())).collect();
    let error = Diagnostic::error(span, format!("cannot find the file `{}`", name.display()))
        .note(format!("looked in {}and among odsgen's own definitions", searched.concat()))
        .suggest(&name.to_string_lossy(), candidates);
    if error.helps.is_empty() {
        error.help("add its folder to `includes` in odsgen.toml, or give the command `-I`")
    } else {
        error
    }
}

/// The embedded file that has a line starting with `keyword` and `name`, such as `def Pure`.
pub fn embedded_file_with(keyword: &str, name: &str) -> Option<&'static str> {
    let start = format!("\n{keyword} {name}");
    let has_it = |text: &str| {
        memchr::memmem::find_iter(text.as_bytes(), &start)
            .any(|at| text[at + start.len()..].starts_with([' ', '<', ':', ';']))
    };
    odsgen_defs::paths().find(|path| odsgen_defs::file(path).is_some_and(has_it))
}
