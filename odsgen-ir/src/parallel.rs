//! Spreads work on large IR over threads, without letting the outcome depend on them.

use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::thread;

use crate::Context;

/// Whether the context holds enough for threads to be worth starting.
pub(crate) fn pays(ctx: &Context) -> bool {
    ctx.ir.value_count() + ctx.ir.block_count() > 20_000 && threads(ctx) > 1
}

pub(crate) fn threads(ctx: &Context) -> usize {
    ctx.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get).min(8), NonZero::get)
}

/// Runs `work` on runs of `items`, and hands what each gives to `take`, in order and on this thread.
pub(crate) fn in_order<T: Sync, R: Send>(
    ctx: &Context,
    items: &[T],
    work: impl Fn(&[T]) -> R + Sync,
    mut take: impl FnMut(R),
) {
    let threads = threads(ctx);
    let runs = items.chunks(items.len().div_ceil(threads * 64).max(1));
    thread::scope(|scope| {
        let spawn = |first| {
            let (sender, receiver) = sync_channel(2);
            let (runs, work) = (runs.clone().skip(first).step_by(threads), &work);
            scope.spawn(move || runs.map(work).try_for_each(|done| sender.send(done).ok()));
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
