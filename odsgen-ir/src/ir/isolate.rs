//! Changing several isolated ops at once.
//!
//! The arenas are frozen and shared. Each op is copied into arenas that lie on top of them and that one thread owns,
//! so all other IR can still be read under its own handles. The changed ops are copied back in order.

use super::transplant::Transplant;
use super::{Arenas, Shifted};
use crate::context::named_types::Definitions;
use crate::schema::Flags;
use crate::{Context, Diagnostic, Diagnostics, Op, Result, Type, parallel};

/// New IR waits until the arenas thaw. With several rounds, each can use the memory of the one before.
const BATCHES: usize = 8;
/// A round of fewer ops is not worth starting the threads again.
const LEAST_BATCH: usize = 2048;

/// What one thread works with.
struct Worker<'f> {
    frozen: &'f Context,
    /// Holds the copy of one op at a time.
    ctx: Context,
    /// Holds the ops that have changed, without all that was erased on the way.
    changed: Context,
    transplant: Transplant,
}

/// What came of one op.
struct Done<R> {
    op: Op,
    /// What it is to become, if it has changed.
    new: Option<Op>,
    is_closed: bool,
    emitted: Diagnostics,
    named_types: Definitions,
    result: R,
}

impl<'f> Worker<'f> {
    fn new(frozen: &'f Context) -> Self {
        Self { frozen, ctx: frozen.fork(), changed: frozen.fork_empty(), transplant: Transplant::default() }
    }

    fn run<R>(&mut self, op: Op, work: impl Fn(Op, &mut Context) -> R) -> Done<R> {
        let Self { frozen, ctx, changed, transplant } = self;
        let (copy, is_closed) = transplant.copy(op, frozen, ctx);
        copy.take_place_of(ctx, op);
        let (version, result) = (ctx.ir_version(), work(copy, ctx));
        let new = (ctx.ir_version() != version).then(|| transplant.copy(copy, ctx, changed).0);
        ctx.ir.clear();
        Done {
            op,
            new,
            is_closed,
            emitted: ctx.take_diagnostics(),
            named_types: ctx.named_types.take_new(),
            result,
        }
    }
}

impl Context {
    /// Runs `work` on each of `ops`, of which none is inside another, on as many [threads](Self::set_threads) as
    /// there are. What it gives goes to `take`, and what it emits to this context, in the order of the ops.
    ///
    /// `work` gets a copy of its op. It sees all other IR as that was before this call, so the outcome does not
    /// depend on the threads, and it panics if it changes any of that. Handles that it makes mean nothing once it
    /// has returned. Afterwards each op has its old handle, but all inside one that has changed is new.
    ///
    /// The ops are changed in place and one after another if there is only one, if any is not isolated from above or
    /// has operands, results or successors, and inside another call of this.
    ///
    /// `work` may or may not see the [named types](Self::define_type_once) that the work on earlier ops has defined. If
    /// it gives one that it did not see another definition, this fails.
    pub fn for_each_isolated<R: Send>(
        &mut self,
        ops: &[Op],
        work: impl Fn(Op, &mut Context) -> R + Sync,
        mut take: impl FnMut(R),
    ) -> Result<()> {
        let stands_alone = |op: &Op| {
            let refers = op.operands(self).len() + op.results(self).len() + op.successors(self).len() > 0;
            op.has_flag(self, Flags::ISOLATED_FROM_ABOVE) && !refers
        };
        if ops.len() < 2
            || self.ir.ops.is_frozen()
            || self.ir.journal.is_some()
            || !ops.iter().all(stands_alone)
        {
            ops.iter().for_each(|&op| take(work(op, self)));
            return Ok(());
        }
        let (mut changed, mut outcome) = (Vec::new(), Ok(()));
        for batch in ops.chunks(ops.len().div_ceil(BATCHES).max(LEAST_BATCH)) {
            for (done, arenas) in self.run_on_copies(batch, &work) {
                let by = self.append_ir(arenas);
                for Done { op, new, is_closed, emitted, named_types, result } in done {
                    let adopted = self.named_types.adopt(named_types);
                    outcome = outcome.and_then(|()| adopted.map_err(|names| self.dispute(op, &names)));
                    changed.extend(new.map(|new| (op, new.shifted(&by), is_closed)));
                    emitted.into_iter().for_each(|it| self.emit(it));
                    take(result);
                }
            }
        }
        changed.into_iter().for_each(|(op, new, is_closed)| op.become_op(self, new, is_closed));
        outcome
    }

    fn dispute(&self, op: Op, names: &[Type]) -> Diagnostic {
        // The order of the handles depends on the threads.
        let name = names.iter().map(|it| it.display(self).to_string()).min().unwrap_or_default();
        op.error(self, format_args!("was given another definition of `{name}` than an op before it"))
    }

    /// What came of each run of neighbouring ops, with the IR that it has made.
    fn run_on_copies<R: Send>(
        &mut self,
        ops: &[Op],
        work: &(impl Fn(Op, &mut Context) -> R + Sync),
    ) -> Vec<(Vec<Done<R>>, Arenas)> {
        self.ir.freeze();
        let (frozen, mut runs) = (self.fork(), Vec::new());
        let new_worker = || {
            let mut worker = Worker::new(&frozen);
            move |ops: &[Op]| {
                worker.frozen.prefetch(ops.iter().copied());
                (ops.iter().map(|&op| worker.run(op, work)).collect(), worker.changed.take_ir())
            }
        };
        parallel::in_order(self.threads(), ops, new_worker, |run| runs.push(run));
        drop(frozen);
        self.ir.thaw();
        runs
    }

    /// A number that stays the same only as long as no op, block, region or value is made or changed.
    pub fn ir_version(&self) -> u64 {
        self.ir.version()
    }
}
