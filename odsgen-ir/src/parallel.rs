//! Spreads work on large IR over threads, without letting the outcome depend on them.

use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::thread;

use crate::Context;

/// As much as a main thread usually has, so that a pass which recurses works on either.
const STACK: usize = 8 << 20;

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

/// Runs `work` on runs of `items`, and hands what each gives to `take`, in order and on this thread.
pub(crate) fn in_order<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&[T]) -> R + Sync,
    mut take: impl FnMut(R),
) {
    let runs = items.chunks(items.len().div_ceil(threads * 64).max(1));
    let threads = threads.min(runs.len());
    if threads < 2 {
        return runs.map(work).for_each(take);
    }
    thread::scope(|scope| {
        let spawn = |first| {
            let (sender, receiver) = sync_channel(2);
            let (runs, work) = (runs.clone().skip(first).step_by(threads), &work);
            let work = move || runs.map(work).try_for_each(|done| sender.send(done).ok());
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, work)
                .expect("a thread can be started");
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(spawn).collect();
        // A thread hangs up early only by panicking, which the scope passes on.
        receivers
            .iter()
            .cycle()
            .take(runs.len())
            .map_while(|receiver| receiver.recv().ok())
            .for_each(&mut take);
    });
}
