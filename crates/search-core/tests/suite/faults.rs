//! Faults that have been reported against other search libraries, on every configuration.

use crate::configurations::{Configuration, Promise, configurations};
use crate::graph::Graph;
use search_core::{
    Algorithm, BestFirst, Cost, DepthFirst, Error, Limits, Query, Search, SearchResult, Status,
    StopReason, astar, dfid, from_fn,
};

fn on_every_configuration<C: Cost>(
    graph: &Graph<C>,
    limits: &Limits,
    is_right: impl Fn(&Configuration<C>, &SearchResult<Graph<C>>) -> bool,
) {
    let reversed = graph.reversed();
    for mut configuration in configurations(graph, &reversed) {
        let limits = if configuration.always_ends {
            limits.clone()
        } else {
            limits.clone().nodes(limits.max_nodes().unwrap_or(1000))
        };
        let result = configuration.search.run(&limits);
        assert!(is_right(&configuration, &result), "{}: {result:?}", configuration.name);
    }
}

fn assert_cheapest(graph: &Graph<u32>, cheapest: u32) {
    on_every_configuration(graph, &Limits::none(), |configuration, result| {
        let outcome = result.as_ref().unwrap();
        let is_honest = !outcome.is_optimal() || outcome.cost() == Some(cheapest);
        let is_proved = outcome.is_optimal() || configuration.promise != Promise::Cheapest;
        is_honest && (is_proved || !configuration.always_ends)
    });
}

#[test]
fn an_inconsistent_heuristic_needs_reopening() {
    let mut graph = Graph::new(4, [(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)], 3);
    graph.estimates[..2].copy_from_slice(&[Some(9), Some(6)]);
    assert_cheapest(&graph, 9);
    assert_eq!(astar(&graph, 0, graph.clone()).unwrap().stats.reopened, 1);
}

#[test]
fn a_goal_seen_early_by_a_dear_edge_is_not_taken() {
    assert_cheapest(&Graph::new(3, [(0, 2, 1000), (0, 1, 100), (1, 2, 100)], 2), 200);
}

#[test]
fn a_zero_cost_loop_ends() {
    assert_cheapest(&Graph::new(3, [(0, 1, 1), (1, 1, 0), (1, 2, 1)], 2), 2);
}

#[test]
fn an_overflow_is_reported() {
    fn assert_overflows<C: Cost>(graph: &Graph<C>) {
        on_every_configuration(graph, &Limits::none(), |_, result| {
            *result == Err(Error::CostOverflow)
        });
    }
    assert_overflows(&Graph::new(4, (0..3).map(|node| (node, node + 1, u32::MAX / 2)), 3));
    assert_overflows(&Graph::new(3, [(0, 1, 200u8), (1, 2, 100)], 2));
    let huge = from_fn(|&node: &u8| [(node + 1, u64::MAX / 2)], |&node| node == 3);
    let endless = from_fn(|&node: &u8| [(node + 1, f32::MAX)], |&node| node == 3);
    for algorithm in Algorithm::ALL {
        let limits = Limits::none();
        assert_eq!(algorithm.start(&huge, [0], &|_: &u8| 0).run(&limits), Err(Error::CostOverflow));
        assert_eq!(
            algorithm.start(&endless, [0], &|_: &u8| 0.0).run(&limits),
            Err(Error::CostOverflow)
        );
    }
}

#[test]
fn a_negative_or_nan_number_is_an_error() {
    for bad in [-1.0, f64::NAN] {
        let graph = Graph::new(3, [(0, 1, 1.0), (1, 2, bad)], 2);
        on_every_configuration(&graph, &Limits::none(), |_, result| {
            *result == Err(Error::InvalidCost)
        });

        let mut graph = Graph::new(3, [(0, 1, 1.0), (1, 2, 1.0)], 2);
        let mut search = BestFirst::weighted_astar(&graph, graph.clone(), bad).start(0);
        assert_eq!(search.run(&Limits::none()), Err(Error::InvalidWeight));
        graph.estimates[1] = Some(bad);
        for algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.uses_heuristic()) {
            assert_eq!(
                algorithm.start(&graph, [0], &graph).run(&Limits::none()),
                Err(Error::InvalidEstimate)
            );
        }
    }
    assert_eq!(dfid(&from_fn(|&n: &u8| [(n + 1, -1i32)], |&n| n == 2), 0), Err(Error::InvalidCost));
}

#[test]
fn a_goal_in_another_component_is_exhausted() {
    let cycles = [(0, 1, 1u32), (1, 2, 0), (2, 0, 2), (2, 1, 0), (3, 4, 1), (4, 3, 1)];
    on_every_configuration(&Graph::new(5, cycles, 4), &Limits::none(), |configuration, result| {
        let status = result.as_ref().unwrap().status;
        status == Status::Exhausted
            || !configuration.always_ends && matches!(status, Status::Stopped(_))
    });
}

#[test]
fn a_budget_of_one_expansion_claims_nothing_false() {
    let graph = Graph::new(3, [(0, 2, 10u32), (0, 1, 1), (1, 2, 1)], 2);
    on_every_configuration(&graph, &Limits::none().nodes(1), |configuration, result| {
        let outcome = result.as_ref().unwrap();
        let is_stopped = outcome.status == Status::Stopped(StopReason::Nodes);
        (is_stopped || configuration.promise != Promise::Cheapest)
            && outcome.status != Status::Exhausted
            && !outcome.is_optimal()
            && outcome.stats.expanded == 1
    });
}

#[test]
fn of_two_parallel_edges_the_path_names_the_cheap_one() {
    on_every_configuration(
        &Graph::new(2, [(0, 1, 3u32), (0, 1, 2)], 1),
        &Limits::none(),
        |_, result| {
            let path = result.as_ref().unwrap().solution.as_ref().unwrap();
            path.actions == [1] && path.cost == 2
        },
    );
}

#[test]
fn a_long_chain_needs_no_deep_call_stack() {
    let on_small_stack = std::thread::Builder::new().stack_size(256 << 10).spawn(|| {
        let chain = |length: u32| from_fn(|&n: &u32| [(n + 1, 1u32)], move |&n| n == length);
        let (long, exact) = (chain(200_000), |n: &u32| 200_000 - n);
        for algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Dfid) {
            let outcome = algorithm.start(&long, [0], &exact).run(&Limits::none()).unwrap();
            assert_eq!(outcome.cost(), Some(200_000), "{algorithm}");
        }
        let short = chain(4000);
        let outcome = DepthFirst::dfid(&short).start(0).run(&Limits::none()).unwrap();
        assert_eq!((outcome.cost(), outcome.stats.iterations), (Some(4000), 4000));
    });
    on_small_stack.unwrap().join().unwrap();
}

#[test]
fn astar_crosses_an_open_grid_in_one_path_of_nodes() {
    let steps = |&(x, y): &(u8, u8)| {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&(x, y)| x < 120 && y < 120).map(|cell| (cell, 1u32))
    };
    let grid = from_fn(steps, |&cell| cell == (119, 119));
    let manhattan = |&(x, y): &(u8, u8)| 238 - u32::from(x + y);
    assert_eq!(astar(&grid, (0, 0), manhattan).unwrap().stats.expanded, 238);
    let heap =
        BestFirst::astar(&grid, manhattan).frontier(search_core::frontier::BinaryHeap::default());
    assert_eq!(heap.start((0, 0)).run(&Limits::none()).unwrap().stats.expanded, 238);
}

#[test]
fn a_path_that_overflows_and_is_not_needed_is_no_error() {
    let mut graph = Graph::new(3, [(0, 1, 20u8), (1, 0, 20)], 2);
    graph.least_action_cost = 20;
    let swing = from_fn(|&n: &u8| [(1 - n, 20u8)], |_| false);
    for algorithm in Algorithm::ALL {
        assert_eq!(
            algorithm.start(&graph, [0], &graph).run(&Limits::none()).unwrap().status,
            Status::Exhausted,
            "{algorithm}"
        );
        assert_eq!(
            algorithm.start(&swing, [0], &|_: &u8| 0).run(&Limits::none()).unwrap().status,
            Status::Exhausted,
            "{algorithm}"
        );
    }
    let graph = Graph::new(4, [(0, 1, 1u8), (0, 2, 200), (2, 3, 100), (2, 3, 1)], 1);
    let costs: Vec<_> =
        Query::in_space(&graph, 0).solutions().map(|path| path.map(|path| path.cost)).collect();
    assert_eq!(costs, [Ok(1)]);
}

#[test]
fn a_search_that_has_ended_at_the_limit_on_cost_says_the_same_again() {
    let mut graph = Graph::new(2, [(0, 0, 5u32)], 1);
    graph.least_action_cost = 5;
    let (reversed, limits) = (graph.reversed(), Limits::none().cost(2));
    for mut row in configurations(&graph, &reversed).into_iter().filter(|row| row.always_ends) {
        let [first, second] = [(); 2].map(|()| row.search.run(&limits).unwrap().status);
        assert_eq!(first, second, "{}", row.name);
    }
}
