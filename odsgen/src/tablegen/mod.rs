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

#[cfg(feature = "cli")]
pub(crate) use eval::plural;
pub use records::{Record, RecordId, Records};
pub use text::Text;
pub use value::{Dag, DagArg, List, Value};

use std::path::Path;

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
    let roots: Result<Vec<_>, _> = files.iter().map(|file| loader.find(file.as_ref(), Span::NONE)).collect();
    run(loader, &roots.map_err(|error| vec![error])?, options)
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
    run(Loader::new(sources, &options.includes), &[root], options)
}

fn run(loader: Loader<'_>, roots: &[usize], options: &Options) -> Result<Records, Vec<Diagnostic>> {
    crate::stack::with_large_stack(|| {
        let mut stream = Stream::new(loader, options.defines.iter().map(String::as_str));
        let (mut lowerer, mut batch) = (Lowerer::new(), Vec::new());
        for &root in roots {
            stream.open_input(root);
            while !lowerer.ev.report.is_halted && stream.next_batch(&mut batch, &mut lowerer.ev.out) {
                for statement in Statements::new(&batch, stream.loader.sources) {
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
