//! Spreads work on large IR over threads, without letting the outcome depend on them.

use std::iter::StepBy;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use crate::Context;

/// As much as a main thread usually has, so that a pass which recurses works on either.
const STACK: usize = 8 << 20;

/// How many finished turns of one thread may wait to be taken.
const AHEAD: usize = 4;

/// Whether the context holds enough for threads to be worth starting.
pub(crate) fn pays(ctx: &Context) -> bool {
    ctx.ir.value_count() + ctx.ir.block_count() > 20_000 && ctx.threads() > 1
}

impl Context {
    /// How many threads may work on it. See [`Self::set_threads`].
    pub fn threads(&self) -> usize {
        self.threads
            .map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get).min(8), NonZero::get)
    }
}

/// The share of one thread in [`in_lanes`].
pub(crate) struct Lane<R> {
    turns: StepBy<Range<usize>>,
    sender: SyncSender<R>,
}

impl<R> Lane<R> {
    /// Does the work of each of its turns, while that is still wanted.
    pub fn run(self, work: impl FnMut(usize) -> R) {
        self.turns.map(work).try_for_each(|done| self.sender.send(done).ok());
    }
}

/// Deals the numbers below `turns` out to threads that each call `lane`. What each turn gives goes to `take`, in
/// order and on this thread.
pub(crate) fn in_lanes<R: Send>(
    threads: usize,
    turns: usize,
    lane: impl Fn(Lane<R>) + Sync,
    take: impl FnMut(R) -> ControlFlow<()>,
) {
    thread::scope(|scope| {
        let spawn = |first| {
            let (sender, receiver) = sync_channel(AHEAD);
            let (share, lane) = (Lane { turns: (first..turns).step_by(threads), sender }, &lane);
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, move || lane(share))
                .expect("a thread can be started");
            receiver
        };
        let receivers: Vec<_> = (0..threads.min(turns)).map(spawn).collect();
        // A thread hangs up early only by panicking, which the scope passes on.
        _ = receivers
            .iter()
            .cycle()
            .take(turns)
            .map_while(|receiver| receiver.recv().ok())
            .try_for_each(take);
    });
}

/// Runs workers on runs of `items`, and hands what each run gives to `take`, in order and on this thread. Each
/// thread calls `new_worker` once.
pub(crate) fn in_order<T: Sync, R: Send, W: FnMut(&[T]) -> R>(
    threads: usize,
    items: &[T],
    new_worker: impl Fn() -> W + Sync,
    mut take: impl FnMut(R),
) {
    let runs: Vec<_> = items.chunks(items.len().div_ceil(threads * 128).max(1)).collect();
    if threads.min(runs.len()) < 2 {
        return runs.into_iter().map(new_worker()).for_each(take);
    }
    let lane = |lane: Lane<R>| {
        let mut work = new_worker();
        lane.run(|turn| work(runs[turn]));
    };
    in_lanes(threads, runs.len(), lane, |done| {
        take(done);
        ControlFlow::Continue(())
    });
}
