//! An evaluation in progress, which takes files and [`Definition`]s one after another.

use std::path::Path;

use bumpalo::Bump;

use super::lower::Lowerer;
use super::syntax::{Statements, Stream};
use super::{Definition, Records, limits};
use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::{Loader, SourceMap, Span};

type Result<T = ()> = std::result::Result<T, Vec<Diagnostic>>;

/// Its methods recurse as deeply as the limits allow, so they run within
/// [`with_large_stack`](crate::stack::with_large_stack). After an error it is of no more use.
pub(crate) struct Evaluation<'a> {
    stream: Stream<'a>,
    lowerer: Lowerer,
    arena: Bump,
}

impl<'a> Evaluation<'a> {
    pub fn new(options: &'a Options, sources: &'a mut SourceMap) -> Result<Self> {
        options.check_defines()?;
        let loader = Loader::new(sources, &options.includes);
        let stream = Stream::new(loader, options.defines.iter().map(String::as_str));
        Ok(Evaluation { stream, lowerer: Lowerer::new(), arena: Bump::with_capacity(1 << 15) })
    }

    /// The records so far, and the files that they and any others come from.
    pub fn records_and_loader(&mut self) -> (&Records, &mut Loader<'a>) {
        (&self.lowerer.ev.out, &mut self.stream.loader)
    }

    /// Evaluates the files that the user named.
    pub fn read_inputs(&mut self, files: &[impl AsRef<Path>]) -> Result {
        let found = files.iter().map(|file| self.stream.loader.find(file.as_ref(), Span::NONE));
        let inputs = found.collect::<std::result::Result<_, _>>().map_err(|error| vec![error])?;
        self.read_sources(inputs)
    }

    /// As [`Self::read_inputs`], given positions among the sources.
    pub(super) fn read_sources(&mut self, inputs: Vec<usize>) -> Result {
        inputs.iter().for_each(|&index| self.read(index));
        self.stream.loader.sources.inputs = inputs;
        self.check()
    }

    /// Evaluates a file of the include folders or of odsgen's own, unless an input has included it.
    pub fn read_library(&mut self, name: &str) -> Result {
        let index = self.stream.loader.find_library(Path::new(name)).map_err(|error| vec![error])?;
        self.read(index);
        self.check()
    }

    /// Makes records as `def` statements would.
    pub fn define(&mut self, definitions: impl IntoIterator<Item = Definition>) -> Result {
        for definition in definitions {
            self.arena.reset();
            let statement = definition.statement(&mut self.lowerer.ev.out, &self.arena);
            self.lowerer.top_level(&statement);
        }
        self.check()
    }

    pub fn finish(self) -> Records {
        let (mut records, sources) = (self.lowerer.ev.out, self.stream.loader.sources);
        records.notes = self.lowerer.ev.report.diagnostics;
        records.file_starts = sources.files().iter().map(|file| file.span().start).collect();
        records
    }

    fn read(&mut self, index: usize) {
        let Self { stream, lowerer, arena } = self;
        let mut batch = Vec::new();
        stream.open_input(index);
        while !lowerer.ev.report.is_halted && stream.next_batch(&mut batch, &mut lowerer.ev.out) {
            arena.reset();
            for statement in Statements::new(&batch, stream.loader.sources, arena) {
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

    fn check(&mut self) -> Result {
        let report = &mut self.lowerer.ev.report;
        report.diagnostics.splice(..0, self.stream.loader.warnings.drain(..));
        self.stream.errors.sort_by_key(|error| error.span.start);
        self.stream.errors.drain(..).for_each(|error| report.push(error));
        if report.errors == 0 { Ok(()) } else { Err(std::mem::take(&mut report.diagnostics)) }
    }
}
