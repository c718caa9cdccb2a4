//! Keeps glibc's allocator from holding on to too much freed memory, or too little. Other
//! allocators are left alone.

/// Freed memory beyond this much is given back to the system.
pub(crate) const MAX_IDLE_BYTES: usize = 16 << 20;

/// By default each search of a batch gives its memory back and faults it in again, which takes a
/// quarter of a small search's time.
#[allow(unsafe_code)]
pub(crate) fn keep_some_for_the_next_search() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these set two thresholds, and are called before any other thread starts.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, (MAX_IDLE_BYTES / 2) as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MAX_IDLE_BYTES as i32);
    }
}

/// Each thread has a heap of its own that keeps what was freed in it. Without this, a batch on two
/// threads was measured at 1.6 times its memory limit.
#[allow(unsafe_code)]
pub(crate) fn give_back_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no preconditions, and takes the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
