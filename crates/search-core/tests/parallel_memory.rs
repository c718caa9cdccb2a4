//! The memory of a parallel search. It counts all threads, so it is a program of its own.
#![cfg(feature = "parallel")]

use search_core::heuristic::Zero;
use search_core::{DepthFirst, Limits, Search, Status, StopReason, from_fn};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it only counts, and passes every call on.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_tasks_of_a_wide_and_deep_pass_stay_within_the_limit() {
    let free_steps =
        |&n: &u64| (1..=50).map(move |step| (n.wrapping_mul(51).wrapping_add(step), 0u32));
    let tree = from_fn(free_steps, |_| false);
    for (threads, limit) in [(2, 1 << 20), (8, 1 << 20), (3, 10 << 20)] {
        let before = HELD.load(Relaxed);
        PEAK.store(before, Relaxed);
        let limits = Limits::none().memory(limit).threads(threads);
        let outcome =
            DepthFirst::idastar(&tree, Zero).starts_in_parallel([0]).run(&limits).unwrap();
        let peak = PEAK.load(Relaxed) - before;
        assert_eq!(outcome.status, Status::Stopped(StopReason::Memory));
        assert!(outcome.stats.peak_bytes <= limit, "{outcome:?}");
        assert!((limit / 4..limit).contains(&peak), "{threads} threads held {peak} of {limit}");
    }
}
