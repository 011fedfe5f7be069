//! Regions and locations nest to any depth, so whatever recurses over them grows the stack as it goes.

/// Enough for the types and attributes of one op, which nest at most `MAX_NESTING` deep, in a debug build.
const HEADROOM: usize = 1 << 20;
const SEGMENT: usize = 16 << 20;

/// Runs one level of a recursion, on a new piece of stack if little is left of this one.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(HEADROOM, SEGMENT, level)
}
