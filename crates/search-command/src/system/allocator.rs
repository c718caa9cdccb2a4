//! Holds glibc's allocator to `--max-memory`, which is a limit for the whole process. Nothing here
//! acts unless the process is a command's own: a program that only runs jobs keeps its allocator as
//! it is.

use super::console::PROGRAM_NAME;

fn is_our_process() -> bool {
    PROGRAM_NAME.get().is_some()
}

/// Each thread would get a heap of its own, which reserves 64 MiB of the addresses that `ulimit`
/// allows.
#[allow(unsafe_code)]
pub(crate) fn limit_heaps(memory: usize) {
    let heaps = is_our_process().then_some((memory >> 28).clamp(1, 1024));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(heaps) = heaps {
        // SAFETY: it only sets a threshold, before any search thread starts.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, heaps as i32) };
    }
    let _ = heaps;
}

/// Each heap keeps what was freed in it. Without this, a batch on two threads was measured at 1.6
/// times its memory limit.
#[allow(unsafe_code)]
pub(crate) fn give_back_freed_memory() {
    if is_our_process() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it has no preconditions, and takes the allocator's own locks.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
