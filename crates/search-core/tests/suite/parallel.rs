//! Depth-first search on several threads.

use search_core::duplicates::TranspositionTable;
use search_core::heuristic::Zero;
use search_core::{DepthFirst, Limits, Search, Status, StopReason, from_fn};
use std::sync::mpsc;

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn threads_share_a_pass_without_losing_or_repeating_a_node() {
    let tree = from_fn(
        |&n: &u32| (0..3).map(move |i| (3 * n + i, 1u32)).filter(|step| step.0 < 900_000),
        |_| false,
    );
    let alone = DepthFirst::dfid(&tree).start(1).run(&Limits::none()).unwrap();
    let shared = pool(4)
        .install(|| DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&Limits::none()))
        .unwrap();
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
    let shared =
        pool(3).install(|| idastar().starts_in_parallel([(0, 0)]).run(&Limits::none())).unwrap();
    assert_eq!(shared.cost(), Some(78));
    assert!(shared.stats.expanded < 4 * alone.stats.expanded, "{shared:?}");
}

#[test]
fn a_pool_whose_threads_are_all_busy_does_not_hold_a_search_up() {
    let tree = from_fn(|&n: &u64| [(2 * n, 1u32), (2 * n + 1, 1)], |_| false);
    let (pool, (release, released), (tell, told)) =
        (pool(2), mpsc::channel::<()>(), mpsc::channel());
    pool.spawn(move || {
        tell.send(()).unwrap();
        released.recv().unwrap_err();
    });
    told.recv().unwrap();
    let limits = Limits::none().nodes(50_000);
    let outcome =
        pool.install(|| DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&limits)).unwrap();
    assert_eq!(
        (outcome.status, outcome.stats.expanded),
        (Status::Stopped(StopReason::Nodes), 50_000)
    );
    drop(release);
}

#[test]
fn a_panic_in_the_space_reaches_the_caller() {
    let tree =
        from_fn(|&n: &u64| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 70_000 && panic!("planted"));
    let search = || DepthFirst::dfid(&tree).starts_in_parallel([1]).run(&Limits::none());
    assert!(std::panic::catch_unwind(|| pool(4).install(search)).is_err());
}
