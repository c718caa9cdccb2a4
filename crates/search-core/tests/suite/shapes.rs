//! Shapes of space that make a careless search take far too much time or memory. The limits are many
//! times what is needed.

use search_core::heuristic::Zero;
use search_core::query::QueryError;
use search_core::{
    Algorithm, Limits, Query, Search, Side, Status, StopReason, bidirectional, compat, from_fn,
};
use std::cell::Cell;
use std::time::Duration;

#[test]
fn free_steps_beside_the_way_do_not_slow_the_list_of_cheapest_paths() {
    let clique = |&n: &u8| {
        (0..13)
            .filter(move |&to| to != n && n < 13)
            .map(|to| (to, 0u32))
            .chain((n == 0).then_some((13, 1)))
    };
    assert_eq!(
        compat::astar_bag_collect(&0, clique, |_| 0, |&n| n == 13),
        Some((vec![vec![0, 13]], 1))
    );

    let room = |&(x, y): &(i8, i8)| {
        let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        let inside = around
            .filter(|(x, y)| (0..7).contains(x) && (0..7).contains(y))
            .map(|cell| (cell, 0u32));
        inside.chain(((x, y) == (0, 0)).then_some(((-9, -9), 1)))
    };
    let paths = Query::weighted((0, 0), room)
        .goal(|&cell| cell == (-9, -9))
        .all_cheapest()
        .unwrap()
        .unwrap();
    assert_eq!((paths.iter().count(), paths.count()), (1, Some(1)));

    // Through the room there are 575,780,564.
    let limits = Limits::none().time(Duration::from_millis(50));
    let paths = Query::weighted((0, 0), room)
        .goal(|&cell| cell == (6, 6))
        .within(&limits)
        .all_cheapest()
        .unwrap()
        .unwrap();
    assert_eq!(paths.try_iter().last(), Some(Err(StopReason::Time)));
    assert!(paths.count().is_none_or(|count| count == 575_780_564));
}

#[test]
fn two_paths_along_a_corridor_take_linear_memory() {
    const END: u32 = 25_000;
    let corridor = |&n: &u32| {
        [(n < END).then_some((n + 1, 1u32)), (n == 7).then_some((9, 3))].into_iter().flatten()
    };
    let query =
        Query::weighted(0, corridor).goal(|&n| n == END).within(&Limits::none().memory(16 << 20));
    let costs: Vec<_> = query.solutions().map(|path| Ok::<_, QueryError>(path?.cost)).collect();
    assert_eq!(costs, [Ok(END), Ok(END + 1)]);
    assert_eq!(compat::yen(&0, corridor, |&n| n == END, 2).len(), 2);
}

#[test]
fn a_two_way_tree_without_a_goal_is_exhausted() {
    let steps = |&n: &u32| {
        (8 * n + 1..=8 * n + 8)
            .filter(|&child| child < 10_000)
            .chain(n.checked_sub(1).map(|n| n / 8))
    };
    let limits = Limits::none().nodes(5_000_000);
    for &algorithm in
        Algorithm::ALL.iter().filter(|algorithm| !matches!(algorithm, Algorithm::Beam(_)))
    {
        let limits = if algorithm == Algorithm::Auto {
            limits.clone().memory(64 << 10)
        } else {
            limits.clone()
        };
        let outcome =
            Query::unweighted(0, steps).goal(|_| false).within(&limits).solve(algorithm).unwrap();
        assert_eq!(outcome.status, Status::Exhausted, "{algorithm}");
    }
}

#[test]
fn a_star_of_many_leaves_takes_linear_work() {
    const LEAVES: u32 = 100_000;
    let listed = Cell::new(0);
    let steps = |&n: &u32| {
        (if n == 0 { 1..LEAVES + 1 } else { 0..1 })
            .map(|to| (to, 1u32))
            .inspect(|_| listed.set(listed.get() + 1))
    };
    let star = from_fn(steps, |&n| n == LEAVES);
    for start in [0, 1] {
        let outcome =
            bidirectional(Side::new(&star, [start], Zero), Side::new(&star, [LEAVES], Zero))
                .run(&Limits::none());
        assert_eq!(outcome.unwrap().cost(), Some(start + 1));
        assert!(listed.replace(0) < 50 * LEAVES);
        for &algorithm in Algorithm::ALL {
            let outcome = algorithm.start(&star, [start], &Zero).run(&Limits::none()).unwrap();
            assert!(
                outcome.cost() == Some(start + 1) || matches!(algorithm, Algorithm::Beam(_)),
                "{algorithm}"
            );
            assert!(listed.replace(0) < 50 * LEAVES, "{algorithm}");
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_follow_a_long_corridor() {
    const END: u32 = 1_000_000;
    let corridor = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == END);
    let mut search =
        search_core::DepthFirst::idastar(&corridor, |n: &u32| END - n).starts_in_parallel([0]);
    let outcome = search.run(&Limits::none().threads(2).time(Duration::from_secs(60))).unwrap();
    assert_eq!(outcome.cost(), Some(END));
}

#[test]
fn endless_successors_stop_at_a_limit() {
    let limits = Limits::none().time(Duration::from_millis(100)).memory(16 << 20);
    let query = || Query::unweighted(0u64, |&x| x + 1..).goal(|_| false).within(&limits);
    for &algorithm in Algorithm::ALL {
        for outcome in [query().solve(algorithm), query().into_task(algorithm).run(&Limits::none())]
        {
            assert!(
                matches!(
                    outcome.unwrap().status,
                    Status::Stopped(StopReason::Time | StopReason::Memory)
                ),
                "{algorithm}"
            );
        }
    }
    assert!(matches!(query().all_cheapest(), Err(QueryError::Stopped(_))));
    assert!(matches!(query().solutions().next(), Some(Err(QueryError::Stopped(_)))));
    assert!(matches!(query().reachable().last(), Some(Err(QueryError::Stopped(_)))));
    assert!(query().bellman_ford().is_err());
}
