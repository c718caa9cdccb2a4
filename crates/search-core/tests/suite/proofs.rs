//! Corners in which a search could claim too much, or fail to end.

use crate::graph::Graph;
use search_core::check::Checker;
use search_core::duplicates::TranspositionTable;
use search_core::heuristic::Zero;
use search_core::{
    Algorithm, DepthFirst, Error, Limits, Query, Search, Side, Status, StopReason, bidirectional,
    dijkstra, from_fn,
};
use std::cell::Cell;

#[test]
fn a_grid_that_charges_for_the_cell_entered_is_not_its_own_backward_space() {
    let mut refused = 0;
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let prices: Vec<u32> = (0..36)
            .map(|_| 1 + u32::from(random.u8(..20) < seed as u8 % 10) * random.u32(..9))
            .collect();
        let pairs = (0..36).flat_map(|cell| {
            [(cell % 6 < 5).then_some((cell, cell + 1)), (cell < 30).then_some((cell, cell + 6))]
        });
        let grid = Graph::new(
            36,
            pairs.flatten().flat_map(|(a, b)| [(a, b, prices[b]), (b, a, prices[a])]),
            35,
        );
        let is_reversible = Checker::explore(&grid, [0], 36).unwrap().reversible().is_ok();
        assert_eq!(is_reversible, prices.iter().all(|&price| price == prices[0]));

        let cheapest = dijkstra(&grid, 0).unwrap().cost();
        let solve = |backward| {
            bidirectional(Side::new(&grid, [0], Zero), Side::new(backward, [35], Zero))
                .run(&Limits::none())
                .map(|found| found.cost())
        };
        let reversed = grid.reversed();
        assert_eq!(solve(&reversed), Ok(cheapest));
        let result = solve(&grid);
        assert!(
            result == Ok(cheapest) || result == Err(Error::Irreversible) && !is_reversible,
            "seed {seed}"
        );
        refused += u32::from(result.is_err());
    }
    assert!(refused > 100);
}

#[test]
fn a_table_grows_again_once_the_memory_limit_is_lifted() {
    let steps = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)].map(|to| (to, 1u32));
    let lattice = from_fn(steps, |&cell| cell == (15, 15));
    let search = || {
        DepthFirst::idastar(&lattice, Zero)
            .duplicates(TranspositionTable::new(1 << 16))
            .start((0, 0))
    };
    let unpaused = search().run(&Limits::none()).unwrap().stats.expanded;
    let mut paused = search();
    let cramped = paused.run(&Limits::none().memory(9000)).unwrap();
    assert_eq!(cramped.status, Status::Stopped(StopReason::Memory));
    assert_eq!(paused.run(&Limits::none().nodes(2 * unpaused)).unwrap().cost(), Some(30));
}

#[test]
fn a_replay_pulls_few_of_many_lazy_successors() {
    for algorithm in [Algorithm::Dfid, Algorithm::Bfs] {
        let pulled = &Cell::new(0);
        let successors = |_: &u32| -> Box<dyn Iterator<Item = (u32, u32)>> {
            Box::new((1..5_000_000).map(|n| (n, 1)).inspect(|_| pulled.set(pulled.get() + 1)))
        };
        let fan = from_fn(successors, |&n| n == 1);
        assert_eq!(algorithm.start(&fan, [0], &Zero).run(&Limits::none()).unwrap().cost(), Some(1));
        assert!(pulled.get() < 20, "{algorithm} pulled {pulled:?}");
    }
}

#[test]
fn a_single_pass_has_a_tour_at_once_and_a_known_bound_prunes() {
    let mut random = fastrand::Rng::with_seed(4);
    let cities: Vec<_> = (0..30).map(|_| (random.f64(), random.f64())).collect();
    let distance =
        |a: usize, b: usize| (cities[a].0 - cities[b].0).hypot(cities[a].1 - cities[b].1);
    let tour = |count: usize, limits: &Limits| {
        let all = (1u32 << count) - 1;
        let onward = |&(at, seen): &(usize, u32)| {
            let is_next =
                move |&to: &usize| if seen == all { to == 0 } else { seen >> to & 1 == 0 };
            (0..count).filter(is_next).map(move |to| ((to, seen | 1 << to), distance(at, to)))
        };
        Query::weighted((0, 1), onward)
            .goal(|&state| state == (0, all))
            .within(limits)
            .branch_and_bound()
            .unwrap()
    };
    assert_eq!(tour(30, &Limits::none().nodes(31)).solution.unwrap().states.len(), 31);

    let blind = tour(8, &Limits::none());
    let bounded = tour(8, &Limits::none().cost(blind.cost().unwrap()));
    assert!(
        blind.is_optimal() && bounded.is_optimal() && bounded.stats.expanded < blind.stats.expanded
    );
    assert_eq!(
        tour(8, &Limits::none().cost(blind.lower_bound * 0.999)).status,
        Status::Stopped(StopReason::Cost)
    );
}
