//! Depth-first search on several threads.

use search_core::duplicates::TranspositionTable;
use search_core::heuristic::Zero;
use search_core::table::Table;
use search_core::{DepthFirst, Limits, Search, Status, StopReason, from_fn, solve_in_parallel};
use std::collections::HashSet;
use std::sync::Mutex;

fn threads(count: usize) -> Limits {
    Limits::none().threads(count)
}

#[test]
fn threads_share_a_pass_without_losing_or_repeating_a_node() {
    let tree = from_fn(
        |&n: &u32| (0..3).map(move |i| (3 * n + i, 1u32)).filter(|step| step.0 < 900_000),
        |_| false,
    );
    let alone = DepthFirst::dfid(&tree).start(1).run(&Limits::none()).unwrap();
    let shared = DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&threads(4)).unwrap();
    assert_eq!((shared.status, shared.stats.generated), (Status::Exhausted, alone.stats.generated));
    assert_eq!(shared.stats.max_depth, alone.stats.max_depth);
    let mut pipelined = DepthFirst::dfid(&tree).pipelined().threads(3).starts_in_parallel([1]);
    assert_eq!(pipelined.run(&Limits::none()).unwrap().stats.generated, alone.stats.generated);
}

#[test]
fn threads_with_tables_repeat_little() {
    let steps = |&(x, y): &(u8, u8)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < 40 && y < 40).map(|to| (to, 1u32))
    };
    let lattice = from_fn(steps, |&cell| cell == (39, 39));
    let idastar =
        || DepthFirst::idastar(&lattice, Zero).duplicates(TranspositionTable::new(1 << 16));
    let alone = idastar().start((0, 0)).run(&Limits::none()).unwrap();
    let shared = idastar().starts_in_parallel([(0, 0)]).run(&threads(3)).unwrap();
    assert_eq!(shared.cost(), Some(78));
    assert!(shared.stats.expanded < 4 * alone.stats.expanded, "{shared:?}");
}

#[test]
fn the_node_limit_is_exact_on_threads() {
    let tree = from_fn(|&n: &u64| [(2 * n, 1u32), (2 * n + 1, 1)], |_| false);
    let limits = threads(3).nodes(50_000);
    let outcome = DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&limits).unwrap();
    assert_eq!(
        (outcome.status, outcome.stats.expanded),
        (Status::Stopped(StopReason::Nodes), 50_000)
    );
}

#[test]
fn a_search_and_a_build_keep_to_their_threads_and_leave_rayons_pool_to_the_host() {
    let seen = Mutex::new(HashSet::new());
    let steps = |&n: &u32| {
        seen.lock().unwrap().insert(std::thread::current().id());
        let back = (n > 1).then_some(n / 2);
        [2 * n, 2 * n + 1].into_iter().filter(|&n| n < 1 << 18).chain(back).map(|n| (n, 1u32))
    };
    let tree = from_fn(steps, |&n| n == 30_000);
    let threads_used = || seen.lock().unwrap().drain().count();
    for count in [1, 3] {
        let table = Table::plan(&tree, [30_000], 1 << 23).build(&threads(count));
        assert_eq!((table.err(), threads_used() > 1), (None, count > 1));
        let found = solve_in_parallel(&tree, 1, Zero, &threads(count).memory(200_000)).unwrap();
        assert!(found.is_optimal() && found.cost() == Some(14));
        assert!(count > 1 || threads_used() == 1);
    }
    assert!(solve_in_parallel(&tree, 1, Zero, &Limits::none()).unwrap().is_optimal());
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
}

#[test]
fn a_panic_in_the_space_reaches_the_caller() {
    let tree =
        from_fn(|&n: &u64| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 70_000 && panic!("planted"));
    let search = || DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&threads(4));
    assert!(std::panic::catch_unwind(search).is_err());
}
