//! Regions and locations nest to any depth, so whatever recurses over them moves on to a new stack now and then.

use std::cell::Cell;
use std::{panic, thread};

/// How many levels run on the caller's stack, whose size is unknown, and how many on each of ours.
const LEVELS_AT_FIRST: u32 = 256;
const LEVELS: u32 = 512;
/// Enough for those in a debug build, with the types and attributes of the innermost op.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static LEVELS_LEFT: Cell<u32> = const { Cell::new(LEVELS_AT_FIRST) };
}

/// Runs one level of a recursion, on a thread of its own if this one's stack has had its share.
#[inline]
pub fn with_stack<T: Send>(level: impl FnOnce() -> T + Send) -> T {
    match Level::enter() {
        Some(_level) => level(),
        None => on_new_stack(level),
    }
}

/// A level that runs on this thread.
pub(crate) struct Level(());

impl Level {
    /// `None` if there is no room for one.
    #[inline]
    pub fn enter() -> Option<Level> {
        LEVELS_LEFT.set(LEVELS_LEFT.get().checked_sub(1)?);
        Some(Level(()))
    }
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        LEVELS_LEFT.set(LEVELS_LEFT.get() + 1);
    }
}

#[cold]
pub(crate) fn on_new_stack<T: Send>(level: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            LEVELS_LEFT.set(LEVELS);
            level()
        });
        let result = worker.expect("the system could not start a thread").join();
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}
