//! Takes files as far as they go, whatever errors they have: each to its front end, then overlays, then ODS.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Missed};
use crate::model::Model;
use crate::source::{SourceMap, Span};
use crate::tablegen::{Evaluation, Index, Records};
use crate::tc::{self, Comprehensions};
use crate::{Options, ods, overlay};

/// The records of some files, and the errors so far. It is made and read within
/// [`with_large_stack`](crate::stack::with_large_stack).
pub(crate) struct Evaluated {
    pub records: Records,
    pub errors: Vec<Diagnostic>,
    #[cfg_attr(not(feature = "lsp"), expect(dead_code))]
    pub index: Index,
    comprehensions: Option<Comprehensions>,
    /// Where the dialect names a file of bytecode encodings, and the records of that file.
    encodings: Option<(Span, Records)>,
    /// Whether reading the records would say more than the errors do.
    is_readable: bool,
    /// Whether errors have cost definitions.
    has_gaps: bool,
}

pub(crate) fn is_tc(file: &Path) -> bool {
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case("tc"))
}

impl Evaluated {
    /// `.tc` files come last, as they can name what `.td` files define. It fails if it cannot even start.
    pub fn new(
        files: &[&Path],
        options: &Options,
        sources: &mut SourceMap,
        keeps_index: bool,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (tc_files, td_files): (Vec<_>, Vec<_>) = files.iter().copied().partition(|file| is_tc(file));
        let mut evaluation = Evaluation::new(options, sources)?;
        if keeps_index {
            evaluation.keep_index();
        }
        evaluation.read_inputs(&td_files)?;
        let mut tc_errors = Vec::new();
        let comprehensions = match tc_files[..] {
            [] => None,
            _ => tc::read(&tc_files, options, &mut evaluation, &mut tc_errors),
        };
        let outcome = evaluation.finish();
        let mut this = Evaluated {
            is_readable: !outcome.is_cut_short && (tc_files.is_empty() || comprehensions.is_some()),
            has_gaps: !outcome.errors.is_empty(),
            records: outcome.records,
            errors: outcome.errors,
            index: outcome.index,
            comprehensions,
            encodings: None,
        };
        this.report(tc_errors);
        Ok(this)
    }

    /// Applies the overlays. Without one of them, what it amends would seem to be at fault.
    pub fn amend(&mut self) {
        if !self.is_readable {
            return;
        }
        let errors = overlay::apply(&mut self.records).err().unwrap_or_default();
        self.is_readable = errors.is_empty() && !(self.has_gaps && overlay::may_be_among(&self.records));
        self.report(errors);
    }

    /// Evaluates the file of bytecode encodings that the dialect names, if it names one.
    pub fn evaluate_encodings(&mut self, options: &Options, sources: &mut SourceMap) {
        if !self.is_readable {
            return;
        }
        let dialect = ods::choose_dialect(&self.records, sources, options).ok().flatten();
        let Some(file) = dialect.and_then(|it| it.text("bytecodeEncodings")) else { return };
        let evaluated = Evaluation::new(options, sources).and_then(|mut evaluation| {
            evaluation.read_named(file.as_str(), file.span())?;
            evaluation.finish().into_result()
        });
        match evaluated {
            Ok(records) => self.encodings = Some((file.span(), records)),
            Err(errors) => self.errors.extend(errors),
        }
    }

    /// Reads the dialect that the options and the files choose. It fails with the errors to [`report`](Self::report).
    pub fn read(&self, sources: &SourceMap, options: &Options) -> Result<Model, Vec<Diagnostic>> {
        let mut model = self.read_definitions(sources, options)?;
        if let Some((named_at, records)) = &self.encodings {
            ods::read_encodings(records, *named_at, &mut model).map_err(|error| vec![error])?;
        }
        Ok(model)
    }

    fn read_definitions(&self, sources: &SourceMap, options: &Options) -> Result<Model, Vec<Diagnostic>> {
        if !self.is_readable {
            return Err(Vec::new());
        }
        if let Some(ops) = &self.comprehensions {
            return ops.model(&self.records, sources, options).and_then(tc::require_comprehensions);
        }
        let dialect = ods::choose_dialect(&self.records, sources, options)
            .map_err(|error| Vec::from_iter((!self.has_gaps).then_some(error)))?;
        ods::read_dialect(&self.records, sources, options, dialect).and_then(tc::require_comprehensions)
    }

    /// The same, with the errors reported.
    #[cfg(feature = "lsp")]
    pub fn model(&mut self, sources: &SourceMap, options: &Options) -> Option<Model> {
        self.read(sources, options).map_err(|errors| self.report(errors)).ok()
    }

    /// The same for a given dialect.
    #[cfg(feature = "lsp")]
    pub fn model_of(
        &mut self,
        dialect: Option<crate::tablegen::RecordId>,
        sources: &SourceMap,
        options: &Options,
    ) -> Option<Model> {
        if !self.is_readable {
            return None;
        }
        let model =
            ods::read_dialect(&self.records, sources, options, dialect.map(|id| self.records.get(id)));
        model.and_then(tc::require_comprehensions).map_err(|errors| self.report(errors)).ok()
    }

    /// Adds a later stage's errors, but for those that only miss a definition which an earlier error has cost.
    pub fn report(&mut self, errors: Vec<Diagnostic>) {
        let is_echo = |error: &Diagnostic| match error.details.as_ref().and_then(|it| it.missed.as_ref()) {
            Some(Missed::Named(name)) => self.records.may_have_lost(name),
            Some(Missed::Unnamed) => true,
            None => false,
        };
        self.errors.extend(errors.into_iter().filter(|error| !(self.has_gaps && is_echo(error))));
    }
}
