//! An evaluation in progress, which takes files and [`Definition`]s one after another, and goes on after errors.

use std::path::Path;

use bumpalo::Bump;

use super::heap::Val;
use super::lower::Lowerer;
use super::syntax::token::{Keyword, Tok};
use super::syntax::{Statements, Stream};
use super::{Definition, Index, Records};
use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::{Loader, SourceMap, Span};

type Result<T = ()> = std::result::Result<T, Vec<Diagnostic>>;

/// Its methods recurse as deeply as the limits allow, so they run within
/// [`with_large_stack`](crate::stack::with_large_stack).
pub(crate) struct Evaluation<'a> {
    stream: Stream<'a>,
    lowerer: Lowerer,
    arena: Bump,
}

/// What an [`Evaluation`] comes to.
pub(crate) struct Outcome {
    /// Those that an error has touched are withdrawn.
    pub records: Records,
    /// Every message, if one is an error.
    pub errors: Vec<Diagnostic>,
    /// A limit ended the evaluation, so nothing can be made of the records.
    pub is_cut_short: bool,
    pub index: Index,
}

impl Outcome {
    pub fn into_result(self) -> Result<Records> {
        if self.errors.is_empty() { Ok(self.records) } else { Err(self.errors) }
    }
}

impl<'a> Evaluation<'a> {
    pub fn new(options: &'a Options, sources: &'a mut SourceMap) -> Result<Self> {
        options.check_defines()?;
        let loader = Loader::new(sources, &options.includes);
        let stream = Stream::new(loader, options.defines.iter().map(String::as_str));
        Ok(Evaluation { stream, lowerer: Lowerer::new(), arena: Bump::with_capacity(1 << 15) })
    }

    /// Fills [`Outcome::index`] from now on.
    pub fn keep_index(&mut self) {
        self.lowerer.ev.index = Some(Box::default());
    }

    /// The sound records so far, the files that they and any others come from, and the index if one is kept.
    /// `None` if a limit has ended the evaluation.
    pub fn so_far(&mut self) -> Option<(&Records, &mut Loader<'a>, Option<&mut Index>)> {
        self.withdraw_flawed();
        let ev = &mut self.lowerer.ev;
        (!ev.report.is_halted).then_some((&ev.out, &mut self.stream.loader, ev.index.as_deref_mut()))
    }

    /// Evaluates the files that the user named. It fails only if one cannot be read.
    pub fn read_inputs(&mut self, files: &[impl AsRef<Path>]) -> Result {
        let found = files.iter().map(|file| self.stream.loader.find(file.as_ref(), Span::NONE));
        let inputs = found.collect::<std::result::Result<_, _>>().map_err(|error| vec![error])?;
        self.read_sources(inputs);
        Ok(())
    }

    /// As [`Self::read_inputs`], given positions among the sources.
    pub(super) fn read_sources(&mut self, inputs: Vec<usize>) {
        inputs.iter().for_each(|&index| self.read(index));
        self.stream.loader.sources.inputs = inputs;
    }

    /// Evaluates a file of the include folders or of odsgen's own, unless an input has included it.
    pub fn read_library(&mut self, name: &str) -> std::result::Result<(), Diagnostic> {
        let index = self.stream.loader.find_library(Path::new(name))?;
        self.read(index);
        Ok(())
    }

    /// Evaluates a file that a string at `span` names. It is looked for as if it were included there.
    pub fn read_named(&mut self, name: &str, span: Span) -> Result {
        let index = self.stream.loader.find(Path::new(name), span).map_err(|error| vec![error])?;
        self.read(index);
        Ok(())
    }

    /// Makes records as `def` statements would.
    pub fn define(&mut self, definitions: impl IntoIterator<Item = Definition>) {
        // Their names are written nowhere.
        let index = self.lowerer.ev.index.take();
        for definition in definitions {
            self.arena.reset();
            let statement = definition.statement(&mut self.lowerer.ev.out, &self.arena);
            self.lowerer.top_level(&statement);
        }
        self.lowerer.ev.index = index;
    }

    pub fn finish(mut self) -> Outcome {
        self.withdraw_flawed();
        let (ev, loader) = (self.lowerer.ev, self.stream.loader);
        let (mut records, mut messages) = (ev.out, loader.warnings);
        messages.extend(ev.report.diagnostics);
        records.file_starts = loader.sources.files().iter().map(|file| file.span().start).collect();
        if ev.report.errors == 0 {
            records.notes = std::mem::take(&mut messages);
        }
        let mut index = ev.index.map_or_else(Index::default, |index| *index);
        index.class_shapes = ev.classes.iter().map(|class| class.shape).collect();
        index.includes = self.stream.includes;
        Outcome { records, errors: messages, is_cut_short: ev.report.is_halted, index }
    }

    fn withdraw_flawed(&mut self) {
        if self.lowerer.ev.report.errors > 0 {
            self.lowerer.ev.out.withdraw_flawed();
        }
    }

    fn read(&mut self, index: usize) {
        let Self { stream, lowerer, arena } = self;
        let (mut batch, earlier) = (Vec::new(), lowerer.ev.report.diagnostics.len());
        stream.open_input(index);
        while !lowerer.ev.report.is_halted {
            let has_more = stream.next_batch(&mut batch, &mut lowerer.ev.out);
            if stream.has_cycle {
                // The rounds that it took to tell have defined everything again, which is no fault of its own.
                lowerer.ev.report.diagnostics.truncate(earlier);
            }
            // A missing file or an open string hides text, in which any name may have been defined.
            let (has_faults, first) = (!stream.errors.is_empty(), lowerer.ev.report.diagnostics.len());
            lowerer.ev.report.has_lost_text |= has_faults;
            stream.errors.drain(..).for_each(|error| lowerer.ev.report.push(error));
            lowerer.ev.report.is_halted |= stream.has_cycle;
            if !has_more || stream.has_cycle {
                break;
            }
            arena.reset();
            for statement in Statements::new(&batch, stream.loader.sources, arena) {
                match statement {
                    Ok(statement) => lowerer.top_level(&statement),
                    Err(skipped) => {
                        let ev = &mut lowerer.ev;
                        for token in skipped.tokens {
                            match token.kind {
                                Tok::Name(name) => {
                                    _ = ev.out.lost_names.insert(ev.out.symbols.name(name).into())
                                }
                                Tok::Keyword(Keyword::Defm | Keyword::Foreach) => {
                                    ev.report.has_lost_defs = true
                                }
                                // A misspelt `include`.
                                Tok::Literal(Val::Str(text)) if ev.out.heap.str(text).ends_with(".td") => {
                                    ev.report.has_lost_text = true
                                }
                                _ => {}
                            }
                        }
                        skipped.error.into_iter().for_each(|error| ev.report.push(*error));
                    }
                }
                if lowerer.ev.report.is_halted {
                    break;
                }
            }
            if has_faults && !lowerer.ev.report.is_halted {
                lowerer.ev.report.diagnostics[first..].sort_by_key(|it| it.span.start);
            }
        }
    }
}
