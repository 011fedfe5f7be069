//! Room for the tables of large IR.

/// [`Vec::reserve`] for a table that may grow to many megabytes.
#[inline]
pub(crate) fn reserve<T>(table: &mut Vec<T>, more: usize) {
    if table.capacity() - table.len() < more {
        grow(table, more);
    }
}

/// A table that is copied as it doubles takes twice the pages, and a new page costs more than the IR on it.
#[cold]
fn grow<T>(table: &mut Vec<T>, more: usize) {
    const LARGE: usize = 512 << 10;
    /// It costs only addresses until it is used, and the system's allocator grows such a block without a copy.
    const ROOM: usize = if cfg!(target_pointer_width = "64") { 32 << 20 } else { 0 };

    let is_large = (table.len() + more) * size_of::<T>() >= LARGE;
    if !is_large || table.try_reserve(more.max(ROOM / size_of::<T>())).is_err() {
        table.reserve(more);
    }
}
