//! Limits and cancellation on an endless space, held against the allocator's own count.

use search_core::closed::{Hashed, NoClosedSet};
use search_core::duplicates::BranchAndStack;
use search_core::frontier::BinaryHeap;
use search_core::heuristic::Zero;
use search_core::{
    Algorithm, BestFirst, Cancel, DepthFirst, Limits, Query, Search, SearchSpace, Side, Status,
    StopReason, Workspace, bidirectional,
};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

fn count(change: isize) {
    HELD.with(|held| held.set((held.get().0 + change, held.get().1.max(held.get().0 + change))));
}

// SAFETY: it only counts, and passes every call on. `realloc` is left to copy, the worst case.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// An endless tree without a goal. Its states own heap memory, and its first action is free, so
/// that depth-first searches fill the memory too.
struct Endless;

impl SearchSpace for Endless {
    type State = Box<[u64; 4]>;
    type Action = u64;
    type Cost = u64;

    fn actions(&self, _: &Self::State) -> impl Iterator<Item = u64> {
        0..3
    }

    fn apply(&self, state: &mut Self::State, action: u64) -> u64 {
        state[0] = state[0].wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(17) ^ (action + 1);
        action
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        32
    }
}

fn searches() -> Vec<(&'static str, Box<dyn Search<Endless>>)> {
    let start = || Box::new([1; 4]);
    let by_name =
        |algorithm: &Algorithm| (algorithm.name(), algorithm.start(&Endless, [start()], &Zero));
    let mut searches: Vec<_> = Algorithm::ALL.iter().map(by_name).collect();
    let hashed =
        BestFirst::dijkstra(&Endless).closed(Hashed::default()).frontier(BinaryHeap::default());
    let stack = DepthFirst::idastar(&Endless, Zero).duplicates(BranchAndStack::default());
    let sides = [start(), Box::new([2; 4])].map(|end| Side::new(&Endless, [end], Zero));
    let [forward, backward] = sides;
    searches.push(("hashed", Box::new(hashed.start(start()))));
    searches.push((
        "tree",
        Box::new(BestFirst::bfs(&Endless).closed(NoClosedSet::default()).start(start())),
    ));
    searches.push(("stack", Box::new(stack.start(start()))));
    searches.push(("bidirectional", Box::new(bidirectional(forward, backward))));
    searches
}

#[test]
fn the_real_peak_stays_within_the_memory_limit() {
    for limit in [100_000, 1_300_000, 7_000_000] {
        for (name, mut search) in searches().into_iter().filter(|(name, _)| *name != "dfid") {
            HELD.set((0, 0));
            let outcome = search.run(&Limits::none().memory(limit)).unwrap();
            let peak = HELD.get().1 as usize;
            assert_eq!(outcome.status, Status::Stopped(StopReason::Memory), "{name}");
            assert!(outcome.stats.peak_bytes <= limit, "{name}");
            assert!((limit / 5..limit + 8192).contains(&peak), "{name} held {peak} of {limit}");
        }
    }
}

#[test]
fn a_memory_limit_sees_what_states_own() {
    let limit = 4 << 20;
    let longer = |text: &String| {
        ['a', 'b', 'c'].map(|letter| (format!("{}{letter}", &text[1..]), u32::from(letter != 'a')))
    };
    let scrambled =
        |text: &String| longer(&format!("{}{:x}", &text[8..], fxhash::hash32(text) | 1 << 31));
    for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Dfid) {
        let query = Query::weighted("x".repeat(1000), scrambled).goal(|_| false);
        HELD.set((0, 0));
        let outcome =
            query.within(&Limits::none().memory(limit).nodes(200_000)).solve(algorithm).unwrap();
        assert_eq!(outcome.status, Status::Stopped(StopReason::Memory), "{algorithm}");
        assert!((HELD.get().1 as usize) < limit * 3 / 2, "{algorithm} held {}", HELD.get().1);
    }
}

#[test]
fn a_query_in_a_workspace_allocates_only_its_path() {
    let mut workspace = Workspace::default();
    let mut peak = || {
        let query = Query::weighted((0u8, 0u8), |&(x, y)| [((x + 1, y), 2u32), ((x, y + 1), 3)])
            .goal(|&cell| cell == (50, 50));
        HELD.set((0, 0));
        assert_eq!(query.in_workspace(&mut workspace).dijkstra().unwrap().cost(), Some(250));
        HELD.get().1
    };
    let peaks = [peak(), peak(), peak()];
    assert!(peaks[0] > 50_000 && peaks[2] < 2_000, "{peaks:?}");
}

#[test]
fn the_node_limit_is_exact_for_each_run() {
    for (name, mut search) in searches() {
        let mut total = 0;
        for nodes in [0, 1, 5000, 777] {
            let outcome = search.run(&Limits::none().nodes(nodes)).unwrap();
            total += nodes;
            assert_eq!(
                (outcome.status, outcome.stats.expanded),
                (Status::Stopped(StopReason::Nodes), total),
                "{name}"
            );
        }
    }
}

#[test]
fn time_runs_out() {
    for (name, mut search) in searches() {
        let time = Duration::from_millis(5);
        let outcome = search.run(&Limits::none().time(time)).unwrap();
        assert_eq!(outcome.status, Status::Stopped(StopReason::Time), "{name}");
        assert!(outcome.stats.elapsed >= time);
    }
}

#[test]
fn another_thread_cancels() {
    let mut searches = searches();
    #[cfg(feature = "parallel")]
    searches.push((
        "parallel",
        Box::new(DepthFirst::dfid(&Endless).starts_in_parallel([Box::new([1; 4])])),
    ));
    for (name, search) in &mut searches {
        let cancel = Cancel::new();
        let limits = Limits::none().cancel_on(&cancel);
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(3));
            cancel.trigger();
        });
        assert_eq!(
            search.run(&limits).unwrap().status,
            Status::Stopped(StopReason::Cancelled),
            "{name}"
        );
    }
}

#[test]
fn a_time_limit_is_passed_by_few_expansions() {
    let (time, late_calls) = (Duration::from_millis(100), Cell::new(0));
    let began = Cell::new(None);
    let steps = |&n: &u64| {
        let first_call = began.get().unwrap_or_else(std::time::Instant::now);
        began.set(Some(first_call));
        late_calls.set(late_calls.get() + u32::from(first_call.elapsed() >= time));
        [(n + 1, 1u64)]
    };
    let line = search_core::from_fn(steps, |_| false);
    let outcome = BestFirst::dijkstra(&line).start(0).run(&Limits::none().time(time)).unwrap();
    assert_eq!(outcome.status, Status::Stopped(StopReason::Time));
    assert!(late_calls.get() <= 32, "{late_calls:?}");
}
