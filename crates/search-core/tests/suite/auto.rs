//! The search that needs no choice, on graphs that are large enough for it to turn depth-first.

use crate::graph::{Graph, is_close};
use search_core::heuristic::ByRef;
use search_core::{Algorithm, Cost, Limits, Query, SearchResult, Status, StopReason, solve};

/// A tree with some more edges, which may lead back, be free, or tie with a path.
fn bushy_graph(seed: u64) -> Graph<u32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (nodes, least, most) = (1500, random.u32(..2), random.choice([1, 3, 40]).unwrap());
    let mut ends: Vec<_> =
        (1..nodes).map(|node| (random.usize(node / 3..=node / 2), node)).collect();
    let more = random.choice([0, 100, 600]).unwrap();
    ends.extend((0..more).map(|_| (random.usize(..nodes), random.usize(..nodes))));
    let mut cost = || if random.u8(..8) == 0 { least } else { random.u32(1..=most) };
    let edges: Vec<_> = ends.into_iter().map(|(from, to)| (from, to, cost())).collect();
    let mut graph = Graph::new(nodes, edges, nodes - 1);
    graph.least_action_cost = least;
    let mut graph = graph.with_random_estimates(&mut random);
    // Strong estimates would end the search before its first turn.
    for estimate in &mut graph.estimates {
        *estimate = Some(estimate.unwrap_or(0) / 4);
    }
    graph
}

/// Returns whether there were depth-first passes beside stored states.
fn check<C: Cost>(
    graph: &Graph<C>,
    result: SearchResult<Graph<C>>,
    bytes: usize,
    seed: u64,
) -> bool {
    let outcome = result.unwrap();
    let path = outcome.solution.as_ref().unwrap_or_else(|| panic!("seed {seed}: {outcome:?}"));
    assert!(graph.is_solution(path) && outcome.is_optimal(), "seed {seed}");
    assert!(is_close::<C>(path.cost.to_f64(), graph.optimum(Cost::to_f64)), "seed {seed}");
    assert!(outcome.stats.peak_bytes <= bytes);
    outcome.stats.expanded > outcome.stats.stored + outcome.stats.reopened + 100
        && outcome.stats.stored > 50
}

#[test]
fn it_finds_the_cheapest_solution_in_any_memory() {
    let mut mixed = 0;
    for seed in 0..40 {
        let graph = bushy_graph(seed);
        let fractions = graph.map(|cost| f64::from(cost) * 0.1);
        for bytes in [18_000, 28_000, 50_000, usize::MAX] {
            let limits = Limits::none().memory(bytes);
            mixed +=
                u32::from(check(&graph, solve(&graph, 0, ByRef(&graph), &limits), bytes, seed));
            check(&fractions, solve(&fractions, 0, ByRef(&fractions), &limits), bytes, seed);
        }
        #[cfg(feature = "parallel")]
        for bytes in [150_000, usize::MAX] {
            let mut search = search_core::Auto::new(&graph, ByRef(&graph)).start_in_parallel(0);
            check(
                &graph,
                search_core::Search::run(&mut search, &Limits::none().memory(bytes).threads(3)),
                bytes,
                seed,
            );
        }
    }
    assert!(mixed > 40, "{mixed}");
}

#[test]
fn pauses_change_nothing_and_a_missing_solution_is_proved() {
    for seed in 0..12 {
        let mut graph = bushy_graph(seed);
        let limits = Limits::none().memory(40_000);
        let whole = solve(&graph, 0, ByRef(&graph), &limits).unwrap();
        let mut search = Algorithm::Auto.start(&graph, [0], &graph);
        let runs = std::iter::repeat_with(|| search.run(&limits.clone().nodes(37)).unwrap());
        let last = runs
            .take(100_000)
            .find(|run| run.status != Status::Stopped(StopReason::Nodes))
            .unwrap();
        assert_eq!(
            (&last.solution, last.stats.generated),
            (&whole.solution, whole.stats.generated)
        );
        drop(search);

        let most = whole.cost().unwrap().saturating_sub(1);
        let short = solve(&graph, 0, ByRef(&graph), &limits.cost(most)).unwrap();
        assert_eq!(
            (short.status, short.lower_bound),
            (Status::Stopped(StopReason::Cost), most + 1)
        );
        graph.goals.clear();
        assert_eq!(
            solve(&graph, 0, ByRef(&graph), &Limits::none()).unwrap().status,
            Status::Exhausted
        );
    }
}

#[test]
fn it_keeps_to_a_star_where_paths_meet_and_returns_to_it_where_they_begin_to() {
    let steps =
        |&(x, y): &(i32, i32)| if x < 0 { vec![(x + 1, 0)] } else { vec![(x + 1, y), (x, y + 1)] };
    let to_corner = |&(x, _): &(i32, i32)| x.min(0).unsigned_abs();
    let from = |start| {
        let query = Query::unweighted(start, steps).goal(|&cell| cell == (60, 60));
        query.heuristic(to_corner).auto().unwrap()
    };
    let (grid, after_corridor) = (from((0, 0)), from((-300, 0)));
    assert_eq!((grid.cost(), after_corridor.cost()), (Some(120), Some(420)));
    // A* alone expands the 7,300 cells that are nearer than the goal.
    assert!(grid.stats.expanded < 7600);
    assert!(after_corridor.stats.iterations > grid.stats.iterations);
}
