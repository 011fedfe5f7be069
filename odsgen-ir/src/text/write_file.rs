//! Writes an op as a whole text.

use std::fmt::{self, Display};
use std::{io, mem};

use super::value_names::Names;
use crate::ods::Flags;
use crate::{Context, Op, OpPrinter, PrintLimits, Printer, parallel};

/// How ops are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    /// How large constants are shortened.
    pub limits: PrintLimits,
    /// Every op in the generic form.
    pub generic: bool,
    /// The location of each op and argument.
    pub locations: bool,
    /// Types and attributes in full where they are used.
    pub local_scope: bool,
}

impl PrintOptions {
    /// The generic form.
    pub const GENERIC: Self =
        Self { generic: true, locations: false, local_scope: false, limits: PrintLimits::DEFAULT };
}

impl Op {
    /// Its text, without a line break at the end. An op that does not verify comes out in the generic form.
    pub fn display(self, ctx: &Context) -> impl Display {
        self.display_with(ctx, PrintOptions::default())
    }

    /// [`Self::display`] with options.
    pub fn display_with(self, ctx: &Context, options: PrintOptions) -> impl Display {
        Displayed { op: self, ctx, options }
    }

    /// Writes the text of an op that has verified, and a line break.
    ///
    /// An op inside another is printed without aliases or resources, and with the names that its values have there.
    pub fn print_to(self, ctx: &Context, options: PrintOptions, sink: &mut dyn io::Write) -> io::Result<()> {
        let names = Names::new(ctx, self.naming_root(ctx), options.generic);
        let is_large = parallel::pays(ctx);
        let streams = is_large && !options.locations && !Printer::may_mark(ctx);
        let printer = match self.parent_op(ctx) {
            Some(_) => Printer::new(ctx),
            None if options.local_scope || streams => Printer::with_resources(ctx),
            None => Printer::with_aliases(ctx),
        };
        let stream = Some(Stream { sink, is_open: streams, outcome: Ok(()) });
        let mut p = OpPrinter { may_fork: is_large, stream, ..OpPrinter::new(printer, &names, options) };
        p.printer.limits = options.limits;
        p.op(self);
        p.write("\n");
        p.stream.map_or(Ok(()), |stream| stream.outcome.and_then(|()| p.printer.finish_to(stream.sink)))
    }

    /// The smallest op around this one that defines all the values it can name.
    fn naming_root(self, ctx: &Context) -> Op {
        let is_closed = |op: Op| {
            op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE)
                && op.operands(ctx).is_empty()
                && op.results(ctx).is_empty()
        };
        self.ancestors(ctx).find(|&op| is_closed(op) || op.parent_op(ctx).is_none()).unwrap_or(self)
    }
}

/// Where the text of the outermost printer goes.
pub(super) struct Stream<'a> {
    sink: &'a mut dyn io::Write,
    /// Whether it takes text on the way, which it cannot if aliases may have to come first.
    is_open: bool,
    outcome: io::Result<()>,
}

impl OpPrinter<'_> {
    /// Passes on the text so far, if that is allowed and worth a call. After a failure, text is dropped.
    #[inline]
    pub(super) fn drain(&mut self) {
        if self.printer.out.len() >= 1 << 16
            && let Some(stream) = self.stream.as_mut().filter(|stream| stream.is_open)
        {
            if stream.outcome.is_ok() {
                stream.outcome = stream.sink.write_all(&self.printer.out);
            }
            self.printer.out.clear();
        }
    }

    /// Like [`Self::lines`], on several threads if these are the many functions of a large module.
    pub(super) fn block_lines(&mut self, ops: impl Iterator<Item = Op> + Clone) {
        let Self { names, options, default_dialect, .. } = *self;
        let ctx = self.ctx;
        if !self.may_fork
            || ops.clone().filter(|op| op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE)).nth(15).is_none()
        {
            return self.lines(ops);
        }
        let blank = self.printer.fork();
        let new_worker = || {
            let (mut p, blank) =
                (OpPrinter { default_dialect, ..OpPrinter::new(blank.fork(), names, options) }, &blank);
            move |ops: &[Op]| {
                ctx.prefetch(ops.iter().copied());
                p.lines(ops.iter().copied());
                let mut next = blank.fork();
                next.out.reserve(p.written());
                next.doubts = mem::take(&mut p.doubts);
                mem::replace(&mut p.printer, next)
            }
        };
        parallel::in_order(ctx.threads(), &ops.collect::<Vec<_>>(), new_worker, |part| {
            self.printer.join(part);
            self.drain();
        });
    }
}

struct Displayed<'c> {
    op: Op,
    ctx: &'c Context,
    options: PrintOptions,
}

impl Display for Displayed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { op, ctx, options } = *self;
        // The hooks that name and print ops rely on their being valid.
        let generic = options.generic || ctx.emitted.muted(|| op.naming_root(ctx).verify(ctx)).is_err();
        let mut text = Vec::new();
        op.print_to(ctx, PrintOptions { generic, ..options }, &mut text).map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}
