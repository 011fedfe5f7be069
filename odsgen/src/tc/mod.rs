//! Tensor comprehensions: `.tc` files, in which one line of mathematics defines a structured op.
//!
//! `grammar` parses a file, `check` turns each definition into a [`Comprehension`](crate::model::Comprehension),
//! and `declare` hands the op to the ODS reader. What the files can call is defined in [`PRELUDE`].

mod ast;
mod check;
mod declare;
mod grammar;
mod tokens;
mod vocabulary;

use std::path::Path;

use check::{Called, Checked};
use vocabulary::Vocabulary;

use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::source::{Loader, SourceMap, Span};
use crate::tablegen::{self, Record, Records, limits};
use crate::{Options, ods};

const PRELUDE: &str = "include \"structured/Comprehensions.td\"\n";

/// The ops of some `.tc` files, which have been declared among the records.
#[derive(Default)]
pub(crate) struct Comprehensions {
    ops: Vec<Checked>,
    called: Called,
    /// The name of their dialect's record.
    dialect: String,
    /// The TableGen that declares them: a line for the dialect, which may be empty, and then one for each op.
    declarations: Span,
    first_file: Span,
}

fn is_tc(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tc"))
}

/// Evaluates the `.td` files among `files`, and then any `.tc` files.
pub(crate) fn evaluate(
    files: &[impl AsRef<Path>],
    options: &Options,
    sources: &mut SourceMap,
) -> Result<(Records, Option<Comprehensions>), Vec<Diagnostic>> {
    let (tc, td): (Vec<_>, Vec<_>) = files.iter().map(AsRef::as_ref).partition(|file| is_tc(file));
    if tc.is_empty() {
        return Ok((tablegen::evaluate(files, options, sources)?, None));
    }
    let mut found = Comprehensions::default();
    let records = tablegen::evaluate_with_sequel(&td, PRELUDE, options, sources, &mut |records, loader| {
        found.check(&tc, records, loader)?;
        found.declare(records, loader.sources, options).map_err(|error| vec![error])
    });
    Ok((records.map_err(|errors| found.relocate_all(errors, sources))?, Some(found)))
}

impl Comprehensions {
    fn check(
        &mut self,
        files: &[&Path],
        records: &Records,
        loader: &mut Loader,
    ) -> Result<(), Vec<Diagnostic>> {
        let vocabulary = Vocabulary::read(records).map_err(|error| vec![error])?;
        let mut errors = Vec::new();
        for path in files {
            let index = loader.find(path, Span::NONE).map_err(|error| vec![error])?;
            let file = &loader.sources.files()[index];
            if self.first_file == Span::NONE {
                self.first_file = file.span();
            }
            for def in grammar::file(file, &mut errors) {
                match check::check(&def, file, &vocabulary, &mut self.called) {
                    Ok(op) => self.ops.push(op),
                    Err(error) => errors.push(error),
                }
            }
        }
        errors.sort_by_key(|error| error.span.start);
        errors.truncate(limits::ERRORS);
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Adds the declarations to the sources, and returns the index of that file.
    fn declare(
        &mut self,
        records: &Records,
        sources: &mut SourceMap,
        options: &Options,
    ) -> Result<usize, Diagnostic> {
        // The prelude has a dialect for the sake of its attributes, which counts only if it has ops.
        let is_candidate = |dialect: &Record| {
            let has_ops = || records.derived_from("Op").any(|op| op.record("opDialect") == Some(*dialect));
            dialect.str("name") != "builtin"
                && (sources.file(dialect.span()).is_some_and(|file| !file.is_embedded()) || has_ops())
        };
        let candidates: Vec<_> = records.derived_from("Dialect").filter(is_candidate).collect();
        let joined = match (&candidates[..], &options.dialect) {
            ([], _) | ([_], None) => candidates.first().copied(),
            _ => ods::choose_dialect(records, sources, options)?,
        };
        self.dialect = joined.map_or(declare::OWN_DIALECT, |dialect| dialect.name()).to_owned();
        let name = options.dialect.as_deref().unwrap_or_else(|| vocabulary::default(records, "dialect"));
        if joined.is_none() && !ods::is_dialect_name(name) {
            let error = Diagnostic::error(Span::NONE, format!("a dialect cannot be called {name:?}"));
            return Err(error.help("use letters, digits and `_` only"));
        }
        let mut text = if joined.is_none() { declare::dialect(name) } else { String::new() };
        for (number, op) in self.ops.iter().enumerate() {
            text.extend(["\n", &declare::op(op, number, &self.dialect, records)]);
        }
        let index = sources.add_generated(text);
        self.declarations = sources.files()[index].span();
        Ok(index)
    }

    /// Reads the dialect of the ops.
    pub fn model(
        self,
        records: &Records,
        sources: &SourceMap,
        options: &Options,
    ) -> Result<Model, Vec<Diagnostic>> {
        let mut model = ods::read_dialect(records, sources, options, records.def(&self.dialect))
            .map_err(|errors| self.relocate_all(errors, sources))?;
        let spans = model
            .hooks
            .iter_mut()
            .map(|it| &mut it.span)
            .chain(model.omitted.iter_mut().map(|it| &mut it.span));
        spans.for_each(|span| *span = self.relocate(*span, sources));
        if self.dialect == declare::OWN_DIALECT {
            model.dialect.doc.origin = ods::origin(sources, self.first_file);
        }
        let declared = model.ops.iter_mut().filter(|op| self.declarations.contains(op.span));
        declared.zip(self.ops).for_each(|(op, checked)| declare::complete(op, checked, sources));
        model.functions = self.called.into_values().collect();
        Ok(model)
    }

    /// The place in a `.tc` file from which a place in the declarations comes. Any other place stays.
    fn relocate(&self, span: Span, sources: &SourceMap) -> Span {
        let Some(position) = sources.position(span).filter(|_| self.declarations.contains(span)) else {
            return span;
        };
        position.line.checked_sub(2).and_then(|number| self.ops.get(number)).map_or(Span::NONE, |op| op.span)
    }

    fn relocate_all(&self, mut errors: Vec<Diagnostic>, sources: &SourceMap) -> Vec<Diagnostic> {
        for error in &mut errors {
            let labels = error.labels.iter_mut().map(|(span, _)| span);
            labels.chain([&mut error.span]).for_each(|span| *span = self.relocate(*span, sources));
        }
        errors
    }
}
