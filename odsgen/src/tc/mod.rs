//! Tensor comprehensions: `.tc` files, in which one line of mathematics defines a structured op.
//!
//! `grammar` parses a file, `check` turns each definition into a [`Comprehension`](crate::model::Comprehension),
//! and `declare` makes a record of the op for the ODS reader. What the files can call is defined in [`PRELUDE`].

mod ast;
mod check;
mod declare;
mod grammar;
mod index;
mod tokens;
mod vocabulary;

use std::path::Path;

use rustc_hash::FxHashMap;

use check::{Called, Checked};
#[cfg(feature = "lsp")]
pub(crate) use vocabulary::TYPES;
use vocabulary::Vocabulary;

use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::source::{Loader, SourceMap, Span};
use crate::tablegen::{Definition, Evaluation, Index, Record, Records, limits};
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
/// they join one that is there. An op with an error is left out, and `None` means that all are.
pub(crate) fn read(
    files: &[&Path],
    options: &Options,
    evaluation: &mut Evaluation,
    errors: &mut Vec<Diagnostic>,
) -> Option<Comprehensions> {
    evaluation.read_library(PRELUDE).map_err(|error| errors.push(error)).ok()?;
    let (records, loader, index) = evaluation.so_far()?;
    let mut found = Comprehensions::default();
    let definitions = (found.check(files, records, loader, index, errors))
        .and_then(|()| found.declare(records, loader.sources, options));
    evaluation.define(definitions.map_err(|error| errors.push(error)).ok()?);
    Some(found)
}

/// Refuses the ops that ask for a comprehension and have none.
pub(crate) fn require_comprehensions(model: Model) -> Result<Model, Vec<Diagnostic>> {
    let lacking = model.ops.iter().filter(|op| op.asks_for_comprehension && op.comprehension.is_none());
    let errors = lacking.map(|op| {
        Diagnostic::error(op.span, format!("no `.tc` file defines `{}`", op.name))
            .help("compile one that does together with this file, or take the op out of `UseComprehension`")
    });
    let errors: Vec<_> = errors.take(limits::ERRORS).collect();
    if errors.is_empty() { Ok(model) } else { Err(errors) }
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
    /// Adds the sound ops of `files`, and the errors of the others. It fails if it cannot go on.
    fn check(
        &mut self,
        files: &[&Path],
        records: &Records,
        loader: &mut Loader,
        mut index: Option<&mut Index>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let vocabulary = Vocabulary::read(records)?;
        for path in files {
            let position = loader.find(path, Span::NONE)?;
            let file = &loader.sources.files()[position];
            if self.start == Span::NONE {
                self.start = file.span_of(0..0);
            }
            for def in grammar::file(file, errors) {
                if let Some(index) = &mut index {
                    index::add(&def, file, records, index);
                }
                match check::check(&def, file, &vocabulary, &mut self.called) {
                    Ok(op) => self.ops.push(op),
                    Err(error) => errors.push(error),
                }
            }
        }
        errors.sort_by_key(|error| error.span.start);
        errors.truncate(limits::ERRORS);
        Ok(())
    }

    /// Chooses the dialect, and gives the records to make.
    fn declare(
        &mut self,
        records: &Records,
        sources: &SourceMap,
        options: &Options,
    ) -> Result<Vec<Definition>, Diagnostic> {
        let mut definitions = Vec::new();
        self.dialect = match joined_dialect(records, sources, options)? {
            Some(dialect) => dialect.name().to_owned(),
            None => {
                let name =
                    options.dialect.as_deref().unwrap_or_else(|| vocabulary::default(records, "dialect"));
                definitions.push(declare::dialect(name, self.start)?);
                declare::OWN_DIALECT.to_owned()
            }
        };
        let may_amend = records.derived_from("UseComprehension").next().is_some();
        let is_new = |op: &Checked| !may_amend || self.record_of(&op.mnemonic, records).is_none();
        let ops = self.ops.iter().filter(|op| is_new(op)).enumerate();
        definitions.extend(ops.map(|(number, op)| declare::op(op, number, &self.dialect, records)));
        Ok(definitions)
    }

    fn record_of<'r>(&self, mnemonic: &str, records: &'r Records) -> Option<Record<'r>> {
        let dialect = records.def(&self.dialect);
        records
            .derived_from("Op")
            .find(|op| op.str("opName") == mnemonic && op.record("opDialect") == dialect)
    }

    /// Reads the dialect of the ops.
    pub fn model(
        &self,
        records: &Records,
        sources: &SourceMap,
        options: &Options,
    ) -> Result<Model, Vec<Diagnostic>> {
        let mut model = ods::read_dialect(records, sources, options, records.def(&self.dialect))?;
        let checked: FxHashMap<_, _> =
            self.ops.iter().map(|op| (format!("{}.{}", model.dialect.name, op.mnemonic), op)).collect();
        let mut errors = Vec::new();
        for op in &mut model.ops {
            if let Some(checked) = checked.get(&op.name) {
                errors.extend(declare::complete(op, checked).err());
            }
        }
        model.functions = self.called.values().cloned().collect();
        if errors.is_empty() { Ok(model) } else { Err(errors) }
    }
}
