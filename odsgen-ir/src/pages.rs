//! Room for the tables of large IR.

/// [`Vec::reserve`] for a table that may grow to many megabytes.
#[inline]
pub(crate) fn reserve<T>(table: &mut Vec<T>, more: usize) {
    if table.capacity() - table.len() < more {
        grow(table, more);
    }
}

/// Copying tables as they grow, and taking their pages one by one, would be a sixth of the time for a large module.
#[cfg(all(feature = "huge-pages", target_os = "linux", target_pointer_width = "64"))]
#[cold]
fn grow<T>(table: &mut Vec<T>, more: usize) {
    /// A smaller table would waste most of a huge page.
    const LARGE: usize = 512 << 10;
    /// It costs nothing until it is used, and the system's allocator grows a block of this size without a copy.
    const ROOM: usize = 32 << 20;

    if (table.len() + more) * size_of::<T>() < LARGE {
        return table.reserve(more);
    }
    table.reserve(more.max(ROOM / size_of::<T>()));
    let start = table.as_mut_ptr().cast::<libc::c_void>();
    #[allow(unsafe_code, reason = "this advice changes no byte, whichever pages it is about")]
    unsafe {
        let before = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise(
            start.wrapping_byte_sub(before),
            before + table.capacity() * size_of::<T>(),
            libc::MADV_HUGEPAGE,
        );
    }
}

#[cfg(not(all(feature = "huge-pages", target_os = "linux", target_pointer_width = "64")))]
#[cold]
fn grow<T>(table: &mut Vec<T>, more: usize) {
    table.reserve(more);
}
