//! A stack of known size, so that the limits on nesting hold whoever calls the compiler.

use std::cell::Cell;
use std::thread;

/// What the limits of `tablegen` need, in an unoptimised build and with room to spare.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static HAS_LARGE_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on a thread with [`STACK_BYTES`] of stack, which may be this one.
pub(crate) fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // Inside a macro, rustc's own tokens have no offsets, and work on its thread alone.
    proc_macro2::fallback::force();
    if HAS_LARGE_STACK.get() {
        return work();
    }
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().name("odsgen".into()).stack_size(STACK_BYTES).spawn_scoped(scope, || {
                HAS_LARGE_STACK.set(true);
                work()
            });
        let result = worker.expect("the system could not start a thread for odsgen").join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
