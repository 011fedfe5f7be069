//! Spreads work on large IR over threads, without letting the outcome depend on them.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::Context;

/// As much as a main thread usually has, so that a pass which recurses works on either.
const STACK: usize = 8 << 20;

/// How many turns for each thread may be begun and not yet taken.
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

/// The turns of [`in_lanes`] that are yet to be taken.
struct Turns<R> {
    /// Those that have been begun, in order, each with what it gave once it is done.
    begun: VecDeque<Option<R>>,
    waiting: Range<usize>,
    is_wanted: bool,
}

struct Road<R> {
    turns: Mutex<Turns<R>>,
    has_changed: Condvar,
    most_begun: usize,
}

impl<R> Road<R> {
    fn turns(&self) -> MutexGuard<'_, Turns<R>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The part of one thread in [`in_lanes`].
pub(crate) struct Lane<'r, R> {
    road: &'r Road<R>,
    /// Only the calling thread has this.
    take: Option<&'r mut dyn FnMut(R) -> ControlFlow<()>>,
}

impl<R> Lane<'_, R> {
    /// Does the work of one turn after another, in rising order, while that is still wanted.
    pub fn run(mut self, mut work: impl FnMut(usize) -> R) {
        let mut turns = self.road.turns();
        while turns.is_wanted && (!turns.waiting.is_empty() || self.take.is_some() && !turns.begun.is_empty())
        {
            if let Some(take) = &mut self.take
                && let Some(done) = turns.begun.front_mut().and_then(Option::take)
            {
                turns.begun.pop_front();
                drop(turns);
                if take(done).is_break() {
                    return;
                }
                turns = self.road.turns();
            } else if turns.begun.len() < self.road.most_begun
                && let Some(turn) = turns.waiting.next()
            {
                turns.begun.push_back(None);
                drop(turns);
                let done = work(turn);
                turns = self.road.turns();
                let place = turns.begun.len() - (turns.waiting.start - turn);
                turns.begun[place] = Some(done);
            } else {
                turns = self.road.has_changed.wait(turns).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            self.road.has_changed.notify_all();
        }
    }
}

/// No thread is left waiting for one that has stopped taking, or has panicked.
impl<R> Drop for Lane<'_, R> {
    fn drop(&mut self) {
        if self.take.is_some() || thread::panicking() {
            self.road.turns().is_wanted = false;
            self.road.has_changed.notify_all();
        }
    }
}

/// Deals the numbers below `turns` out to threads that each call `lane`. What each turn gives goes to `take`, in
/// order and on this thread.
///
/// This thread is one of them, since it would cost a core more to wake it for each turn than to keep it at work.
pub(crate) fn in_lanes<R: Send>(
    threads: usize,
    turns: usize,
    lane: impl Fn(Lane<R>) + Sync,
    mut take: impl FnMut(R) -> ControlFlow<()>,
) {
    let road = &Road {
        turns: Mutex::new(Turns { begun: VecDeque::new(), waiting: 0..turns, is_wanted: true }),
        has_changed: Condvar::new(),
        most_begun: threads * AHEAD,
    };
    thread::scope(|scope| {
        // The work gets done without a thread that the system refuses.
        let spawn = |_| {
            let builder = thread::Builder::new().stack_size(STACK);
            builder.spawn_scoped(scope, || lane(Lane { road, take: None })).ok()
        };
        let others: Vec<_> = (1..threads.min(turns)).map_while(spawn).collect();
        lane(Lane { road, take: Some(&mut take) });
        others.into_iter().for_each(|other| other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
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

#[cfg(test)]
mod tests {
    use super::*;

    /// What is taken of 1,000 turns on four threads, if `last` is the last that is wanted.
    fn taken(last: usize, work: impl Fn(usize) -> usize + Sync) -> Vec<usize> {
        let mut taken = Vec::new();
        let take = |done| {
            taken.push(done);
            if done == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_lanes(4, 1000, |lane| lane.run(&work), take);
        taken
    }

    #[test]
    fn turns_are_taken_in_order_for_as_long_as_they_are_wanted() {
        let uneven = |turn: usize| {
            (0..turn % 7).for_each(|_| thread::yield_now());
            turn
        };
        for last in [0, 500, 999, 1000] {
            assert_eq!(taken(last, uneven), Vec::from_iter(0..1000.min(last + 1)));
        }
    }

    #[test]
    fn a_panic_on_any_thread_reaches_the_caller_and_leaves_none_waiting() {
        let caller = thread::current().id();
        for on_caller in [false, true] {
            // The others hold their turns back until the chosen thread has got one.
            let has_failed = std::sync::OnceLock::new();
            let work = |turn| {
                if (thread::current().id() == caller) == on_caller {
                    _ = has_failed.set(());
                    panic!("on purpose");
                }
                has_failed.wait();
                turn
            };
            let panic = panic::catch_unwind(|| taken(1000, work)).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"on purpose"));
        }
    }
}
