//! Changing several isolated ops at once.
//!
//! The arenas are frozen and shared. Each op is copied into arenas that lie on top of them and that one thread owns,
//! so all other IR can still be read under its own handles. The changed ops are copied back in order.

use super::transplant::Transplant;
use crate::schema::Flags;
use crate::{Context, Op, parallel};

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
    pub fn for_each_isolated<R: Send>(
        &mut self,
        ops: &[Op],
        work: impl Fn(Op, &mut Context) -> R + Sync,
        mut take: impl FnMut(R),
    ) {
        let stands_alone = |op: &Op| {
            let refers = op.operands(self).len() + op.results(self).len() + op.successors(self).len() > 0;
            op.has_flag(self, Flags::ISOLATED_FROM_ABOVE) && !refers
        };
        if ops.len() < 2
            || self.ir.ops.is_frozen()
            || self.ir.journal.is_some()
            || !ops.iter().all(stands_alone)
        {
            return ops.iter().for_each(|&op| take(work(op, self)));
        }
        self.ir.freeze();
        let (frozen, mut changed) = (self.fork(), Vec::new());
        let work_on_copies = |ops: &[Op]| {
            let (mut ctx, mut transplant) = (frozen.fork(), Transplant::default());
            let work_on_copy = |&op: &Op| {
                let (copy, is_closed) = transplant.copy(op, &frozen, &mut ctx);
                copy.take_place_of(&mut ctx, op);
                let (version, result) = (ctx.ir_version(), work(copy, &mut ctx));
                let (is_changed, next) = (ctx.ir_version() != version, ctx.ir.sibling());
                let arenas = Some(std::mem::replace(&mut ctx.ir, next)).filter(|_| is_changed);
                (op, copy, is_closed, arenas, ctx.take_diagnostics(), result)
            };
            ops.iter().map(work_on_copy).collect::<Vec<_>>()
        };
        let (mut reader, mut transplant) = (self.fork(), Transplant::default());
        parallel::in_order(self.threads(), ops, work_on_copies, |done| {
            for (op, copy, is_closed, arenas, emitted, result) in done {
                if let Some(arenas) = arenas {
                    reader.ir = arenas;
                    changed.push((op, transplant.copy(copy, &reader, self).0, is_closed));
                }
                emitted.into_iter().for_each(|it| self.emit(it));
                take(result);
            }
        });
        drop((frozen, reader));
        self.ir.thaw();
        changed.into_iter().for_each(|(op, new, is_closed)| op.become_op(self, new, is_closed));
    }

    /// A number that stays the same only as long as no op, block, region or value is made or changed.
    pub fn ir_version(&self) -> u64 {
        self.ir.version()
    }
}
