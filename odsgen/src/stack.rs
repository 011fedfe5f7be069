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
    thread::scope(|scope| join(spawn(scope, work)))
}

/// Runs `work`, and meanwhile `help` on another such thread, if there is a core for that.
pub(crate) fn with_help<T>(work: impl FnOnce() -> T, help: impl FnOnce() + Send) -> T {
    thread::scope(|scope| {
        let has_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let helper = has_cores.then(|| spawn(scope, help));
        let result = work();
        helper.into_iter().for_each(join);
        result
    })
}

fn join<T>(worker: thread::ScopedJoinHandle<T>) -> T {
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn spawn<'s, T: Send + 's>(
    scope: &'s thread::Scope<'s, '_>,
    work: impl FnOnce() -> T + Send + 's,
) -> thread::ScopedJoinHandle<'s, T> {
    let builder = thread::Builder::new().name("odsgen".into()).stack_size(STACK_BYTES);
    let worker = builder.spawn_scoped(scope, || {
        HAS_LARGE_STACK.set(true);
        work()
    });
    worker.expect("the system could not start a thread for odsgen")
}
