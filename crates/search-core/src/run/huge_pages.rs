//! Huge pages for large tables, where the program asks for them.

use std::sync::atomic::{AtomicBool, Ordering};

static ARE_WANTED: AtomicBool = AtomicBool::new(false);

/// From now on, asks Linux for huge pages for each large table. Look-ups at random then wait less for
/// the page tables, which makes a large A* about a fifth faster.
///
/// It is for a program's `main`, and the library never calls it: the request stays with the addresses,
/// which the allocator may hand to the rest of the program once the table is freed.
pub fn use_huge_pages() {
    ARE_WANTED.store(true, Ordering::Relaxed);
}

/// Call it before `block` is written to.
#[allow(unsafe_code)]
pub(super) fn advise<T>(block: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = block.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let len = size_of_val(block).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 && ARE_WANTED.load(Ordering::Relaxed) {
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies within `block`, and this advice changes no contents.
        unsafe {
            libc::madvise(block.as_mut_ptr().byte_add(skipped).cast(), len, libc::MADV_HUGEPAGE);
        }
    }
}
