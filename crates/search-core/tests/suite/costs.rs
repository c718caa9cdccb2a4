//! Rounding, walls, overflows and costs of other types.

use crate::configurations::{Promise, algorithms};
use crate::graph::Graph;
use search_core::cost::{Coded, Quantity};
use search_core::heuristic::Zero;
use search_core::query::QueryError;
use search_core::{
    Algorithm, Cost, Error, Guarantee, Limits, Query, Stats, Status, astar, dfbnb, distances,
    from_fn,
};
use std::time::Duration;

const AROUND: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The work to cross an empty grid with an exact heuristic. `cost` prices so many straight and
/// diagonal steps.
fn cross_grid<C: Quantity + PartialOrd>(
    algorithm: Algorithm,
    (side, goal): (i32, (i32, i32)),
    ways: usize,
    cost: fn(u16, u16) -> C,
) -> Stats {
    let steps = |&(x, y): &(i32, i32)| {
        let all = AROUND[..ways].iter().map(move |&(dx, dy)| {
            ((x + dx, y + dy), if dx * dy == 0 { cost(1, 0) } else { cost(0, 1) })
        });
        all.filter(|((x, y), _)| (0..side).contains(x) && (0..side).contains(y))
    };
    let exact = |&(x, y): &(i32, i32)| {
        let (dx, dy) = (x.abs_diff(goal.0) as u16, y.abs_diff(goal.1) as u16);
        if ways == 4 { cost(dx + dy, 0) } else { cost(dx.abs_diff(dy), dx.min(dy)) }
    };
    let query = Query::weighted((0, 0), steps).goal(|&cell| cell == goal).heuristic(exact);
    let outcome = query.within(&Limits::none().nodes(20_000)).solve(algorithm).unwrap();
    assert!(outcome.is_optimal(), "{algorithm}: {:?}", outcome.status);
    outcome.stats
}

#[test]
fn sums_that_differ_only_by_rounding_are_equal() {
    use Algorithm::{AStar, Dfbnb, IdaStar, IdaStarDoubling, IdaStarWithTable};
    for algorithm in [AStar, IdaStar, IdaStarDoubling, IdaStarWithTable(1000), Dfbnb] {
        let (small, large) = ((30, (29, 15)), (1000, (999, 500)));
        for stats in [
            cross_grid(algorithm, small, 4, |steps, _| f64::from(steps) * 0.001),
            cross_grid(algorithm, small, 4, |steps, _| f32::from(steps) * 0.001),
        ] {
            assert_eq!((stats.expanded, stats.reopened), (44, 0), "{algorithm}");
        }
        for stats in [
            cross_grid(algorithm, large, 8, |a, b| f64::from(a) + f64::from(b) * 2f64.sqrt()),
            cross_grid(algorithm, large, 8, |a, b| f32::from(a) + f32::from(b) * 2f32.sqrt()),
        ] {
            assert_eq!((stats.expanded, stats.reopened), (999, 0), "{algorithm}");
        }
    }
}

#[test]
fn sums_that_differ_by_more_than_the_tolerance_are_not() {
    fn assert_takes_two_steps<C: Cost>(graph: &Graph<C>) {
        for mut row in algorithms(graph, &graph.reversed())
            .into_iter()
            .filter(|row| row.promise == Promise::Cheapest)
        {
            assert_eq!(
                row.search.run(&Limits::none()).unwrap().solution.unwrap().actions,
                [1, 2],
                "{}",
                row.name
            );
        }
    }
    assert_takes_two_steps(&Graph::new(3, [(0, 2, 1.0 + 4e-12), (0, 1, 0.5), (1, 2, 0.5)], 2));
    assert_takes_two_steps(&Graph::new(3, [(0, 2, 1.000_001f32), (0, 1, 0.5), (1, 2, 0.5)], 2));
    // These sums are exact, and differ in their last digits.
    assert_takes_two_steps(&Graph::new(
        3,
        [(0, 2, 8_000_001f32), (0, 1, 1.0), (1, 2, 7_999_999.0)],
        2,
    ));
    assert_takes_two_steps(&Graph::new(
        3,
        [(0, 2, 1.7e12 + 1.0), (0, 1, 1.0), (1, 2, 1.7e12 - 1.0)],
        2,
    ));
}

#[test]
fn floats_whose_sums_are_exact_give_the_answers_of_integers() {
    for seed in 0..600 {
        // One long step leads into a graph of short ones, whose heuristic is seldom consistent.
        let (near, far) = (crate::graph::seeded_graph(seed), 16_000_000);
        let (entry, least) = (near.nodes(), near.optimum(f64::from));
        let edges =
            near.edges.iter().copied().chain(near.starts.iter().map(|&start| (entry, start, far)));
        let mut graph = Graph::new(entry + 1, edges, 0);
        graph.estimates[..entry].copy_from_slice(&near.estimates);
        (graph.starts, graph.goals) = (vec![entry], near.goals);
        let graph = graph.map(|cost| cost as f32);
        for mut row in algorithms(&graph, &graph.reversed())
            .into_iter()
            .filter(|row| row.promise == Promise::Cheapest)
        {
            let outcome = row.search.run(&Limits::none()).unwrap();
            let expected = least.is_finite().then_some(least as f32 + far as f32);
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (expected, least.is_finite()),
                "{}, seed {seed}",
                row.name
            );
        }
    }
}

#[test]
fn an_infinite_cost_is_a_wall() {
    let price = |cell| if cell == 4 { f64::INFINITY } else { 1.0 };
    let pairs = (0..9).flat_map(|cell| {
        [(cell % 3 < 2).then_some((cell, cell + 1)), (cell < 6).then_some((cell, cell + 3))]
    });
    let edges = pairs.flatten().flat_map(|(a, b)| [(a, b, price(b)), (b, a, price(a))]);
    for goal in [8, 4] {
        let graph = Graph::new(9, edges.clone(), goal);
        for mut row in algorithms(&graph, &graph.reversed()) {
            let outcome = row.search.run(&Limits::none()).unwrap();
            assert_eq!(
                (outcome.cost(), outcome.status == Status::Exhausted),
                ((goal == 8).then_some(4.0), goal == 4),
                "{}",
                row.name
            );
        }
    }
}

#[test]
fn a_path_that_overflows_does_not_hide_one_that_fits() {
    fn assert_finds<C: Cost>(graph: &Graph<C>, cost: C) {
        for mut row in algorithms(graph, &graph.reversed()) {
            let outcome = row.search.run(&Limits::none()).unwrap();
            assert_eq!(outcome.cost(), Some(cost), "{}", row.name);
            let is_proved =
                outcome.is_optimal() || outcome.status == Status::Solved(Guarantee::FewestMoves);
            assert!(
                is_proved || !matches!(row.promise, Promise::Cheapest | Promise::FewestMoves),
                "{}",
                row.name
            );
        }
        assert_eq!(
            distances(graph, [0], &Limits::none()).unwrap().get(&graph.goals[0]),
            Some(cost)
        );
    }
    let two_ways =
        Graph::new(3, [(0, 1, 2_000_000_000u32), (1, 2, 2_400_000_000), (0, 2, 2_100_000_000)], 2);
    assert_finds(&two_ways, 2_100_000_000);
    assert_finds(
        &two_ways.map(|cost| i128::from(cost) * 5_000_000_000),
        2_100_000_000 * 5_000_000_000,
    );
    assert_finds(
        &Graph::new(4, [(0, 1, 1), (1, 0, u32::MAX), (1, 2, 1), (2, 1, u32::MAX), (2, 3, 1)], 3),
        3,
    );
    let signed =
        from_fn(|&n: &u8| [(n + 1, 2_000_000_000i32), (n + 2, 2_100_000_000)], |&n| n == 2);
    assert_eq!(astar(&signed, 0, Zero).unwrap().cost(), Some(2_100_000_000));
}

#[test]
fn an_overestimate_gets_the_same_verdict_in_any_type() {
    let mut graph = Graph::new(4, [(0, 1, 1u32), (1, 3, 1), (0, 2, 1), (2, 3, 9)], 3);
    graph.estimates = [0, 100, 50, 0].map(Some).to_vec();
    let (floats, unproved) = (graph.map(f64::from), Status::Solved(Guarantee::None));
    assert_eq!(astar(&graph, 0, graph.clone()).unwrap().status, unproved);
    assert_eq!(astar(&floats, 0, floats.clone()).unwrap().status, unproved);
}

#[test]
fn branch_and_bound_does_the_same_work_in_any_unit() {
    fn expanded<C: Cost>(step: C) -> u64 {
        let tree = from_fn(|&n: &u64| [(2 * n, step), (2 * n + 1, step)], |&n| n == 47);
        dfbnb(&tree, 1, Zero).unwrap().stats.expanded
    }
    assert_eq!(
        [expanded(0.01), expanded(1e-30), expanded(1e6), expanded(5000u32)],
        [expanded(1u32); 4]
    );
}

/// The cost of three steps.
fn thrice<C: Quantity>(step: C) -> Result<Option<C>, QueryError> {
    Ok(Query::weighted(0, |&n| [(n + 1, step)]).goal(|&n| n == 3).dijkstra()?.cost())
}

#[test]
fn other_types_are_costs_as_they_are() {
    assert_eq!(
        thrice(Duration::from_nanos(1_500_000_001)),
        Ok(Some(Duration::new(4, 500_000_003)))
    );
    assert_eq!(thrice((2u8, 700_000_000u64)), Ok(Some((6, 2_100_000_000))));
    assert_eq!(thrice(1u128 << 61), Ok(Some(3 << 61)));
    #[cfg(feature = "ordered-float")]
    {
        use ordered_float::{NotNan, OrderedFloat};
        assert_eq!(thrice(OrderedFloat(0.5f64)), Ok(Some(OrderedFloat(1.5))));
        assert_eq!(
            thrice(NotNan::new(0.5f32).unwrap()).unwrap().map(NotNan::into_inner),
            Some(1.5)
        );
    }
    assert_eq!(Coded::new((1u8, 2u8)).to_string(), "(1, 2)");
}

#[test]
fn a_value_that_does_not_fit_its_code_is_an_error() {
    let overflow = Some(QueryError::Search(Error::CostOverflow));
    assert_eq!(thrice(Duration::MAX).err(), overflow);
    assert_eq!(thrice(1u128 << 64).err(), overflow);
    assert_eq!(thrice((1u8, 100u8)).err(), overflow);
    assert_eq!(thrice((100u8, 1u8)).err(), overflow);
    assert_eq!(thrice((0u32, 800_000_000u32)).err(), overflow);
    assert_eq!(thrice((1u64 << 40, 0u8)).err(), overflow);
    assert_eq!(thrice((1, -1)).err(), Some(QueryError::Search(Error::InvalidCost)));
    assert_eq!(thrice(-1i128).err(), Some(QueryError::Search(Error::InvalidCost)));
}

#[test]
fn a_limit_on_cost_may_be_any_kind_of_number() {
    fn is_found<C: Quantity>(step: C, most: impl Quantity) -> Result<bool, QueryError> {
        let query = Query::weighted(0, |&n| [(n + 1, step)]).goal(|&n| n == 3);
        Ok(query.within(&Limits::none().cost(most)).dijkstra()?.solution.is_some())
    }
    assert_eq!(
        [is_found(0.1, 0.3), is_found(0.5, 2), is_found(2u32, 6.5)],
        [const { Ok(true) }; 3]
    );
    assert_eq!(
        [is_found(0.1, 0.299), is_found(0.5, 1), is_found(2u32, 5.9)],
        [const { Ok(false) }; 3]
    );
    assert_eq!(is_found(Duration::from_secs(20), Duration::from_secs(59)), Ok(false));
    assert_eq!(is_found(1u32, -1), Err(Error::InvalidCostLimit.into()));
}
