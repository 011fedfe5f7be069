//! The `odsgen` command.

fn main() -> std::process::ExitCode {
    odsgen::cli::main()
}

/// A run takes milliseconds, and with the system's allocator a third of that goes on faulting in
/// small pages one by one. So the command, but not the library, allocates from huge pages.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
mod allocator {
    use std::alloc::Layout;

    use memmap2::{Advice, MmapMut};
    use talc::TalcLock;
    use talc::base::Talc;
    use talc::base::binning::Binning;
    use talc::source::Source;

    const HUGE_PAGE: usize = 2 << 20;

    #[global_allocator]
    static ALLOCATOR: TalcLock<spin::Mutex<()>, HugePages> = TalcLock::new(HugePages);

    #[derive(Debug)]
    struct HugePages;

    // SAFETY: `acquire` does not allocate.
    #[expect(unsafe_code)]
    unsafe impl Source for HugePages {
        fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
            let size = (layout.size() + layout.align()).next_multiple_of(HUGE_PAGE) + 16 * HUGE_PAGE;
            let mut pages = std::mem::ManuallyDrop::new(MmapMut::map_anon(size).map_err(drop)?);
            // Without huge pages, small ones serve. The allocator marks the end at once, so that stays small.
            let _ = pages.advise_range(Advice::HugePage, 0, size - HUGE_PAGE);
            let aligned = pages.as_ptr().align_offset(HUGE_PAGE);
            // SAFETY: the mapping is fresh, nothing else refers to it, and it is never unmapped.
            unsafe { talc.claim(pages[aligned..].as_mut_ptr(), size - aligned) }.map(drop).ok_or(())
        }
    }
}
