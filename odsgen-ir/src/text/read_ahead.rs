//! Reads the many functions of a large module on several threads.
//!
//! Only reading tells where an op ends, so the threads guess. The text is cut into windows, and in each a thread
//! starts at the first line that begins as the last op did. Its stretch counts only if the one before ends just there,
//! and if it has no error and shares no name with the rest. Otherwise the text is read as if no thread had.

use std::mem;
use std::ops::ControlFlow;

use memchr::memmem::Finder;

use super::parser::{Checkpoint, Setting, Spent};
use super::read_op::Located;
use crate::context::named_types::Definitions;
use crate::ir::{Arenas, Shift, Shifted};
use crate::parallel::{self, Lane};
use crate::{Block, Context, Diagnostics, Loc, OpParser};

/// The IR of this much text stays in the cache of one core.
const WINDOW: usize = 64 << 10;

/// How much of a block is read alone at first. A block that is shorter gains nothing from threads.
pub(super) const PATIENCE: usize = 128 << 10;

/// Neighbouring ops, as a thread has read them.
struct Stretch {
    start: usize,
    end: Checkpoint,
    ir: Arenas,
    ops: Block,
    late_locs: Vec<(Located, usize)>,
    emitted: Diagnostics,
    spent: Spent,
    named_types: Definitions,
}

/// What came of one window.
enum Outcome {
    /// It lies inside one op.
    NoStart,
    Read(Box<Stretch>),
    Failed,
}

impl Shifted for Located {
    fn shifted(self, by: &Shift) -> Self {
        match self {
            Self::Op(op) => Self::Op(op.shifted(by)),
            Self::Argument(value) => Self::Argument(value.shifted(by)),
        }
    }
}

impl OpParser<'_> {
    /// Reads the next op of `block`, and many more if that is worth threads. `alone_since` is where one thread
    /// began to read the block.
    #[inline]
    pub(super) fn parse_ops(&mut self, block: Block, alone_since: &mut usize) -> crate::Result<()> {
        let start = self.offset();
        self.parse_op(block)?;
        if self.offset() - *alone_since > self.patience {
            self.read_ahead(block, start);
            *alone_since = self.offset();
        }
        Ok(())
    }

    /// Reads as many ops as it can that begin as the one at `last` does.
    #[cold]
    fn read_ahead(&mut self, block: Block, last: usize) {
        let (setting, start) = (self.setting(), self.offset());
        // Only the indentation is searched, since a line may hold every level of a deep nest.
        let Some(above) = setting.text[..last].trim_end_matches([' ', '\t']).strip_suffix('\n') else {
            return;
        };
        let lead = &setting.text[above.len()..last + self.token_at(last).len()];
        let windows =
            Windows { start, lead: Finder::new(lead), indent: last - above.len(), setting: &setting };
        if setting.text.len() - start <= PATIENCE || !self.values.is_empty() || !windows.is_start(start) {
            return;
        }
        let (threads @ 2.., count) = (self.ctx.threads(), (setting.text.len() - start).div_ceil(WINDOW))
        else {
            return;
        };
        let (blank, default_dialect) = (self.ctx.fork_empty(), self.default_dialect);
        let lane = |lane: Lane<_>| windows.read(lane, &mut blank.fork_empty(), default_dialect);
        let mut is_wasted = false;
        parallel::in_lanes(threads, count, lane, |outcome| {
            is_wasted = match outcome {
                Outcome::NoStart => false,
                Outcome::Read(stretch) => !self.take_over(*stretch, block),
                Outcome::Failed => true,
            };
            let goes_on = !is_wasted && windows.is_start(self.offset());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // So a text that threads cannot read, or only a few ops at a time, costs few attempts.
        if is_wasted || self.offset() - start < WINDOW {
            self.patience = self.patience.saturating_mul(2);
        }
    }

    /// Whether the text goes on with nothing that ends a run of ops.
    fn at_op(&self) -> bool {
        self.at_operand() || self.at_string() || self.peek_keyword().is_some()
    }

    /// Appends the ops of a stretch to `block`, if they come next.
    fn take_over(&mut self, stretch: Stretch, block: Block) -> bool {
        if stretch.start != self.offset()
            || !self.afford(stretch.spent)
            || self.ctx.named_types.adopt(stretch.named_types).is_err()
        {
            return false;
        }
        let by = self.ctx.append_ir(stretch.ir);
        let ops = stretch.ops.shifted(&by);
        while let Some(op) = ops.first_op(self.ctx) {
            block.push(self.ctx, op);
        }
        ops.erase(self.ctx);
        self.late_locs
            .extend(stretch.late_locs.into_iter().map(|(what, offset)| (what.shifted(&by), offset)));
        stretch.emitted.into_iter().for_each(|it| self.ctx.emit(it));
        self.restore(stretch.end);
        true
    }
}

/// The text from `start` on.
struct Windows<'w, 'a> {
    setting: &'w Setting<'a>,
    start: usize,
    /// A line break, the indentation and the first token of the ops.
    lead: Finder<'w>,
    /// How much of that comes before the token.
    indent: usize,
}

impl Windows<'_, '_> {
    fn is_start(&self, offset: usize) -> bool {
        self.setting.text.as_bytes()[offset - self.indent..].starts_with(self.lead.needle())
    }

    fn read(&self, lane: Lane<Outcome>, ctx: &mut Context, default_dialect: &'static str) {
        let mut p = OpParser::new(self.setting.parser(ctx));
        (p.default_dialect, p.patience) = (default_dialect, usize::MAX);
        let (text, mut has_failed) = (self.setting.text.as_bytes(), false);
        lane.run(|window| {
            let from = self.start + window * WINDOW;
            let searched = from - self.indent
                ..text.len().min(from - self.indent + WINDOW + self.lead.needle().len() - 1);
            let Some(at) = self.lead.find(&text[searched]) else { return Outcome::NoStart };
            // After a failure the parser is in no state to go on, and nothing more is taken.
            let stretch = (!has_failed).then(|| self.stretch(&mut p, from + at, from + WINDOW)).flatten();
            has_failed = stretch.is_none();
            stretch.map_or(Outcome::Failed, |it| Outcome::Read(Box::new(it)))
        });
    }

    /// Reads from `start` to where the stretch of a window after `limit` would start, or gives up on getting there.
    fn stretch(&self, p: &mut OpParser, start: usize, limit: usize) -> Option<Stretch> {
        p.skip_to(start);
        let ops = Block::new(p.ctx, &[], Loc::UNKNOWN);
        let mut overrun = None;
        let mut is_end = |offset| {
            offset >= limit && (self.is_start(offset) || offset - *overrun.get_or_insert(offset) > WINDOW)
        };
        while p.at_op() && !is_end(p.offset()) {
            p.parse_op(ops).ok().filter(|()| p.values.is_empty() && p.labels.is_empty())?;
        }
        p.replace_stand_ins();
        let (spent, end, late_locs) = (p.finish_stretch()?, p.save(), mem::take(&mut p.late_locs));
        let (ir, emitted) = (p.ctx.take_ir(), p.ctx.take_diagnostics());
        p.stand_ins = Block::new(p.ctx, &[], Loc::UNKNOWN);
        Some(Stretch {
            start,
            end,
            ir,
            ops,
            late_locs,
            emitted,
            spent,
            named_types: p.ctx.named_types.take_new(),
        })
    }
}
