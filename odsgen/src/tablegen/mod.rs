//! The TableGen language: from source text to [`Records`]. It knows nothing of ODS.
//!
//! Each top-level statement goes through three stages before the next is read: `syntax` parses it,
//! `lower` resolves its names and checks its types, and `eval` makes its records.
//!
//! No expression is ever rewritten: lowering evaluates whatever is constant, and evaluation copies a class's
//! slots and computes each field on demand, once. Values are eight-byte handles into arenas, records with the
//! same fields share one table of names, and `Class<args>` is looked up before it is made.

mod definition;
mod edit;
mod eval;
mod evaluation;
mod flaws;
mod heap;
mod index;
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

pub(crate) use definition::{Definition, NamedTerm, Term};
pub(crate) use edit::{Change, Edit, NewValue, Piece};
pub(crate) use eval::plural;
pub(crate) use evaluation::Evaluation;
#[cfg(feature = "lsp")]
pub(crate) use index::Declaration;
pub(crate) use index::{Declared, Index, Use};
pub use records::{Record, RecordId, Records};
#[cfg(feature = "lsp")]
pub(crate) use syntax::{
    lexer::{Lexeme, lexemes},
    token::Operator,
};
pub use text::Text;
pub use value::{Dag, DagArg, List, Value};

use std::path::Path;

use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::SourceMap;
use crate::stack::with_large_stack;

/// Evaluates `files`, one after another, adding them and what they include to `sources`.
///
/// Each is looked for in the current folder, then in the include folders, then among odsgen's own
/// definitions. On success, [`Records::notes`] has what `dump` statements printed.
pub fn evaluate(
    files: &[impl AsRef<Path>],
    options: &Options,
    sources: &mut SourceMap,
) -> Result<Records, Vec<Diagnostic>> {
    let files: Vec<&Path> = files.iter().map(AsRef::as_ref).collect();
    with_large_stack(|| {
        let mut evaluation = Evaluation::new(options, sources)?;
        evaluation.read_inputs(&files)?;
        evaluation.finish().into_result()
    })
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
    with_large_stack(|| {
        let mut evaluation = Evaluation::new(options, sources)?;
        evaluation.read_sources(vec![root]);
        evaluation.finish().into_result()
    })
}
