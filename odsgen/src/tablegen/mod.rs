//! The TableGen language: from source text to [`Records`]. It knows nothing of ODS.
//!
//! Each top-level statement goes through three stages before the next is read: `syntax` parses it,
//! `lower` resolves its names and checks its types, and `eval` makes its records.

mod eval;
mod heap;
#[cfg(feature = "cli")]
mod json;
pub(crate) mod limits;
mod lower;
mod records;
mod shape;
mod symbol;
mod syntax;
mod text;
mod value;

pub(crate) use eval::plural;
pub use records::{Record, RecordId, Records};
pub use text::Text;
pub use value::{Dag, DagArg, List, Value};

use std::path::Path;

use bumpalo::Bump;

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::{Loader, SourceMap, Span};
use lower::Lowerer;
use syntax::{Statements, Stream};

/// Evaluates `files`, one after another, adding them and what they include to `sources`.
///
/// Each is looked for in the current folder, then in the include folders, then among odsgen's own
/// definitions. On success, [`Records::notes`] has what `dump` statements printed.
pub fn evaluate(
    files: &[impl AsRef<Path>],
    options: &Options,
    sources: &mut SourceMap,
) -> Result<Records, Vec<Diagnostic>> {
    let mut loader = Loader::new(sources, &options.includes);
    let roots = find_all(files, &mut loader)?;
    run(loader, &roots, options, None)
}

/// Given the records so far, adds one more file to the sources, and returns its index.
pub(crate) type Sequel<'s> = dyn FnMut(&Records, &mut Loader) -> Result<usize, Vec<Diagnostic>> + Send + 's;

/// Evaluates `files`, then `text`, and then the file that `sequel` makes of their records.
pub(crate) fn evaluate_with_sequel(
    files: &[&Path],
    text: &'static str,
    options: &Options,
    sources: &mut SourceMap,
    sequel: &mut Sequel,
) -> Result<Records, Vec<Diagnostic>> {
    let mut loader = Loader::new(sources, &options.includes);
    let mut roots = find_all(files, &mut loader)?;
    roots.push(loader.sources.add_generated(text));
    run(loader, &roots, options, Some(sequel))
}

fn find_all(files: &[impl AsRef<Path>], loader: &mut Loader) -> Result<Vec<usize>, Vec<Diagnostic>> {
    files.iter().map(|file| loader.find(file.as_ref(), Span::NONE).map_err(|error| vec![error])).collect()
}

/// Evaluates `text` as if it were a file at `path`.
///
/// ```
/// # use odsgen::{Options, source::SourceMap, tablegen};
/// let text = "class Sum<int a, int b> { int total = !add(a, b); }  def Five : Sum<2, 3>;";
/// let records = tablegen::evaluate_text("sum.td", text, &Options::default(), &mut SourceMap::default());
/// assert_eq!(records.unwrap().def("Five").unwrap().int("total"), Some(5));
/// ```
pub fn evaluate_text(
    path: impl AsRef<Path>,
    text: &str,
    options: &Options,
    sources: &mut SourceMap,
) -> Result<Records, Vec<Diagnostic>> {
    let root = sources.files().len();
    sources.add(path.as_ref(), text.to_owned());
    run(Loader::new(sources, &options.includes), &[root], options, None)
}

fn run(
    loader: Loader<'_>,
    roots: &[usize],
    options: &Options,
    mut sequel: Option<&mut Sequel>,
) -> Result<Records, Vec<Diagnostic>> {
    loader.sources.inputs = roots.to_vec();
    crate::stack::with_large_stack(|| {
        let mut stream = Stream::new(loader, options.defines.iter().map(String::as_str));
        let (mut lowerer, mut batch, mut arena) = (Lowerer::new(), Vec::new(), Bump::with_capacity(1 << 15));
        let mut roots = roots.iter().copied();
        loop {
            let is_sound = stream.errors.is_empty() && lowerer.ev.report.errors == 0;
            let root = match roots.next() {
                Some(root) => root,
                None => match sequel.take().filter(|_| is_sound) {
                    Some(sequel) => sequel(&lowerer.ev.out, &mut stream.loader)?,
                    None => break,
                },
            };
            stream.open_input(root);
            while !lowerer.ev.report.is_halted && stream.next_batch(&mut batch, &mut lowerer.ev.out) {
                arena.reset();
                for statement in Statements::new(&batch, stream.loader.sources, &arena) {
                    // After an error of syntax, names are missing, and errors of meaning would only echo it.
                    match statement {
                        Ok(statement) if stream.errors.is_empty() => lowerer.top_level(&statement),
                        Ok(_) => {}
                        Err(error) => stream.errors.push(error),
                    }
                    if stream.errors.len() >= limits::ERRORS {
                        break;
                    }
                }
            }
        }
        stream.errors.sort_by_key(|error| error.span.start);
        stream.errors.drain(..).for_each(|error| lowerer.ev.report.push(error));
        let (mut records, report) = (lowerer.ev.out, lowerer.ev.report);
        if report.errors > 0 {
            return Err(report.diagnostics);
        }
        records.notes = report.diagnostics;
        records.file_starts = stream.loader.sources.files().iter().map(|file| file.span().start).collect();
        Ok(records)
    })
}
