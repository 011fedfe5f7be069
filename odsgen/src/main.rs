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
    use talc::{OomHandler, Talc, Talck};

    const HUGE_PAGE: usize = 2 << 20;

    #[global_allocator]
    static ALLOCATOR: Talck<spin::Mutex<()>, HugePages> = Talc::new(HugePages).lock();

    struct HugePages;

    impl OomHandler for HugePages {
        #[expect(unsafe_code)]
        fn handle_oom(talc: &mut Talc<Self>, layout: Layout) -> Result<(), ()> {
            let size = (layout.size() + layout.align()).next_multiple_of(HUGE_PAGE) + 16 * HUGE_PAGE;
            let mut pages = std::mem::ManuallyDrop::new(MmapMut::map_anon(size).map_err(drop)?);
            // Without huge pages, small ones serve.
            let _ = pages.advise(Advice::HugePage);
            let aligned = pages.as_ptr().align_offset(HUGE_PAGE);
            // SAFETY: the mapping is fresh, nothing else refers to it, and it is never unmapped.
            unsafe { talc.claim((&mut pages[aligned..]).into()) }.map(drop)
        }
    }
}
