//! Keeps glibc's allocator from holding on to too much freed memory, or too little. Other
//! allocators are left alone.

/// The freed memory that may be kept for the next search, when each may hold `limit` bytes. A
/// search gives it back before it nears its limit.
pub(crate) fn max_idle_bytes(limit: Option<usize>) -> usize {
    match limit {
        Some(limit) if limit >= 1 << 30 => 256 << 20,
        _ => (limit.unwrap_or(usize::MAX) / 16).clamp(256 << 10, 16 << 20),
    }
}

/// By default each search of a batch gives its memory back and faults it in again, which takes a
/// quarter of its time. And each thread gets a heap of its own, which reserves 64 MiB of addresses.
#[allow(unsafe_code)]
pub(crate) fn tune_for(memory: usize, threads: usize) {
    let (idle_bytes, heaps) =
        (max_idle_bytes(Some(memory / threads)), (memory >> 28).clamp(1, 1024));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set three thresholds, and are called before any search thread starts.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, (idle_bytes / 2).min(32 << 20) as i32);
        libc::mallopt(libc::M_ARENA_MAX, heaps as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, idle_bytes as i32);
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = (idle_bytes, heaps);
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
