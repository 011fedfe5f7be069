//! Tensor comprehensions: `.tc` files, in which one line of mathematics defines a structured op.
//!
//! `grammar` parses a file, `check` turns each definition into a [`Comprehension`](crate::model::Comprehension),
//! and `declare` makes a record of the op for the ODS reader. What the files can call is defined in [`PRELUDE`].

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
use crate::tablegen::{Evaluation, Record, Records, limits};
use crate::{Options, ods};

const PRELUDE: &str = "structured/Comprehensions.td";

/// The ops of some `.tc` files, which have been declared among the records.
#[derive(Default)]
pub(crate) struct Comprehensions {
    ops: Vec<Checked>,
    called: Called,
    /// The name of their dialect's record.
    dialect: String,
    /// The start of the first file.
    start: Span,
}

/// Reads `files`, and adds a record for each op to the `evaluation`. So it does for their dialect, unless
/// they join one that is there.
pub(crate) fn read(
    files: &[&Path],
    options: &Options,
    evaluation: &mut Evaluation,
) -> Result<Comprehensions, Vec<Diagnostic>> {
    evaluation.read_library(PRELUDE)?;
    let (records, loader) = evaluation.records_and_loader();
    let mut found = Comprehensions::check(files, records, loader)?;
    let mut definitions = Vec::new();
    found.dialect = match joined_dialect(records, loader.sources, options).map_err(|error| vec![error])? {
        Some(dialect) => dialect.name().to_owned(),
        None => {
            let name = options.dialect.as_deref().unwrap_or_else(|| vocabulary::default(records, "dialect"));
            definitions.push(declare::dialect(name, found.start).map_err(|error| vec![error])?);
            declare::OWN_DIALECT.to_owned()
        }
    };
    let ops = found.ops.iter().enumerate();
    definitions.extend(ops.map(|(number, op)| declare::op(op, number, &found.dialect, records)));
    evaluation.define(definitions).map(|()| found)
}

/// The dialect of a `.td` file to which the ops belong.
fn joined_dialect<'r>(
    records: &'r Records,
    sources: &SourceMap,
    options: &Options,
) -> Result<Option<Record<'r>>, Diagnostic> {
    // The prelude has a dialect for the sake of its attributes, which counts only if it has ops.
    let is_candidate = |dialect: &Record| {
        let has_ops = || records.derived_from("Op").any(|op| op.record("opDialect") == Some(*dialect));
        dialect.str("name") != "builtin"
            && (sources.file(dialect.span()).is_some_and(|file| !file.is_embedded()) || has_ops())
    };
    let candidates: Vec<_> = records.derived_from("Dialect").filter(is_candidate).collect();
    match (&candidates[..], &options.dialect) {
        ([], _) | ([_], None) => Ok(candidates.first().copied()),
        _ => ods::choose_dialect(records, sources, options),
    }
}

impl Comprehensions {
    fn check(files: &[&Path], records: &Records, loader: &mut Loader) -> Result<Self, Vec<Diagnostic>> {
        let vocabulary = Vocabulary::read(records).map_err(|error| vec![error])?;
        let (mut found, mut errors) = (Self::default(), Vec::new());
        for path in files {
            let index = loader.find(path, Span::NONE).map_err(|error| vec![error])?;
            let file = &loader.sources.files()[index];
            if found.start == Span::NONE {
                found.start = file.span_of(0..0);
            }
            for def in grammar::file(file, &mut errors) {
                match check::check(&def, file, &vocabulary, &mut found.called) {
                    Ok(op) => found.ops.push(op),
                    Err(error) => errors.push(error),
                }
            }
        }
        errors.sort_by_key(|error| error.span.start);
        errors.truncate(limits::ERRORS);
        if errors.is_empty() { Ok(found) } else { Err(errors) }
    }

    /// Reads the dialect of the ops.
    pub fn model(
        self,
        records: &Records,
        sources: &SourceMap,
        options: &Options,
    ) -> Result<Model, Vec<Diagnostic>> {
        let mut model = ods::read_dialect(records, sources, options, records.def(&self.dialect))?;
        // The model has its ops in the order of their records, and these were made last.
        let declared = model.ops.iter_mut().rev().zip(self.ops.into_iter().rev());
        declared.for_each(|(op, checked)| declare::complete(op, checked));
        model.functions = self.called.into_values().collect();
        Ok(model)
    }
}
