//! Keys, observers, distances, reuse and the other conveniences.

use crate::configurations::configurations;
use crate::graph::{Graph, seeded_graph};
use search_core::best_first::Workspace;
use search_core::closed::Dense;
use search_core::depth_first::Expansion;
use search_core::heuristic::{ByRef, Max, Sum, Zero};
use search_core::{
    Algorithm, BestFirst, Cancel, DepthFirst, Error, Guarantee, Heuristic, Limits, Observer,
    OpenNode, Outcome, PathOf, Portfolio, Search, SearchSpace, Status, StopReason, astar, compare,
    distances, from_fn,
};
use std::hash::Hash;

#[derive(Default)]
struct Log {
    lists: Vec<Vec<usize>>,
    solutions: Vec<(u32, u32)>,
}

impl Observer<Graph<u32>> for Log {
    fn watches_open_list(&self) -> bool {
        true
    }

    fn open_list(&mut self, open: &[OpenNode<usize, u32>]) {
        self.lists.push(open.iter().map(|node| node.state).collect());
    }

    fn solution(&mut self, path: &PathOf<Graph<u32>>, lower_bound: u32) {
        self.solutions.push((path.cost, lower_bound));
    }
}

fn observe(mut search: impl Search<Graph<u32>>) -> Log {
    let mut log = Log::default();
    search.run_observed(&Limits::none(), &mut log).unwrap();
    log
}

#[test]
fn the_observer_sees_the_open_list_before_each_removal() {
    let graph = Graph::new(4, [(0, 1, 5), (0, 2, 1), (2, 1, 1), (1, 3, 9)], 3);
    let lists = |lists: &[&[usize]]| lists.iter().map(|list| list.to_vec()).collect::<Vec<_>>();
    assert_eq!(
        observe(BestFirst::dijkstra(&graph).start(0)).lists,
        lists(&[&[0], &[2, 1], &[1], &[3]])
    );
    assert_eq!(
        observe(BestFirst::dfs(&graph).reverse_pushes().start(0)).lists,
        lists(&[&[0], &[1, 2], &[3, 2]])
    );
    assert_eq!(observe(DepthFirst::dfid(&graph).start(0)).lists, lists(&[&[0], &[0], &[0, 1]]));
    let eager = DepthFirst::dfid(&graph).expansion(Expansion::Eager);
    assert_eq!(observe(eager.start(0)).lists, lists(&[&[0], &[0], &[1, 2], &[3, 2]]));
}

#[test]
fn watching_changes_nothing_and_reports_ever_better_solutions() {
    for seed in 0..100 {
        let graph = seeded_graph(seed);
        let reversed = graph.reversed();
        let twins =
            configurations(&graph, &reversed).into_iter().zip(configurations(&graph, &reversed));
        for (mut plain, mut watched) in twins.filter(|(one, _)| !one.name.contains("parallel")) {
            let (limits, mut log) = (Limits::none().nodes(40), Log::default());
            let expected = plain.search.run(&limits).unwrap();
            let outcome = watched.search.run_observed(&limits, &mut log).unwrap();
            assert_eq!(outcome.stats.expanded, expected.stats.expanded, "{}", plain.name);
            assert_eq!(outcome.solution, expected.solution, "{}", plain.name);
            assert_eq!(log.solutions.last().map(|last| last.0), outcome.cost());
            assert!(log.solutions.is_sorted_by(|earlier, later| earlier.0 > later.0));
        }
    }
}

#[test]
fn the_anytime_search_improves_its_solution_until_it_is_optimal() {
    const SIDE: usize = 60;
    let mut random = fastrand::Rng::with_seed(5);
    let right = (0..SIDE * SIDE).filter(|cell| cell % SIDE < SIDE - 1).map(|cell| (cell, cell + 1));
    let steps = right.chain((0..SIDE * SIDE - SIDE).map(|cell| (cell, cell + SIDE)));
    let grid = Graph::new(
        SIDE * SIDE,
        steps.map(|(from, to)| (from, to, random.u32(1..100))),
        SIDE * SIDE - 1,
    );
    let cheapest = search_core::dijkstra(&grid, 0).unwrap().cost().unwrap();
    let solutions = observe(Portfolio::anytime(&grid, [0], Zero)).solutions;
    assert!(solutions.len() > 1 && solutions.iter().all(|&(_, bound)| bound <= cheapest));
    assert_eq!(solutions.last().unwrap().0, cheapest);
}

#[test]
fn a_portfolio_short_of_memory_keeps_its_prover_and_says_that_it_stopped() {
    let tree = from_fn(|&n: &u64| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == (1 << 12) - 1);
    let mut search = Portfolio::new()
        .with(1, BestFirst::dfs(&tree).start(1))
        .with(1, BestFirst::beam(&tree, Zero, 1 << 12).start(1))
        .with(1, BestFirst::dijkstra(&tree).start(1));
    let cramped = search.run(&Limits::none().memory(60_000)).unwrap();
    assert_eq!((cramped.status, cramped.cost()), (Status::Stopped(StopReason::Memory), Some(11)));
    assert!(search.run(&Limits::none()).unwrap().is_optimal());
}

#[test]
fn doubling_the_work_needs_few_passes_where_costs_all_differ() {
    let mut random = fastrand::Rng::with_seed(6);
    let tree =
        Graph::new(2048, (1..2048).map(|node| ((node - 1) / 2, node, 1.0 + random.f64())), 2047);
    let run = |builder: DepthFirst<_, _, _>| builder.start(0).run(&Limits::none()).unwrap();
    let plain: Outcome<_, _, f64> = run(DepthFirst::idastar(&tree, Zero));
    let doubling = run(DepthFirst::idastar(&tree, Zero).doubling_work());
    assert_eq!((doubling.cost(), doubling.is_optimal()), (plain.cost(), true));
    assert!(
        plain.stats.iterations > 1000 && doubling.stats.iterations < 30,
        "{:?}",
        doubling.stats
    );
}

/// A walk on a line with goals at both ends, so that `n` and `-n` are twins. The steps taken ride
/// along in the state and are no part of its key.
struct Mirror;

impl SearchSpace for Mirror {
    type State = (i32, usize);
    type Action = i32;
    type Cost = u32;

    fn actions(&self, &(at, _): &(i32, usize)) -> impl Iterator<Item = i32> {
        [5, -5, -3, 3, 1, -1].into_iter().filter(move |step| (at + step).abs() <= 12)
    }

    fn apply(&self, (at, steps): &mut (i32, usize), step: i32) -> u32 {
        (*at, *steps) = (*at + step, *steps + 1);
        [4, 3, 11][step.unsigned_abs() as usize / 2]
    }

    fn is_goal(&self, (at, _): &(i32, usize)) -> bool {
        at.abs() == 11
    }

    fn undoes(&self, previous: &i32, step: &i32) -> bool {
        *previous == -step
    }

    fn key<'s>(&self, state: &'s (i32, usize)) -> impl Eq + Hash + use<'s> {
        state.0.abs()
    }
}

#[test]
fn a_key_merges_states_and_paths_stay_real() {
    for start in -12..=12 {
        let plain = from_fn(
            |&at: &i32| {
                Mirror
                    .actions(&(at, 0))
                    .map(|step| (at + step, Mirror.apply(&mut (at, 0), step)))
                    .collect::<Vec<_>>()
            },
            |at| at.abs() == 11,
        );
        let cheapest = search_core::dijkstra(&plain, start).unwrap().cost();
        for (algorithm, result) in
            compare(&Mirror, &[(start, 0)], &Zero, Algorithm::ALL, &Limits::none())
        {
            let outcome = result.unwrap();
            let promises_cost =
                !["bfs", "dfs", "dfid", "greedy", "beam"].contains(&algorithm.name());
            assert!(!promises_cost || outcome.cost() == cheapest, "{algorithm} from {start}");
            assert!(outcome.stats.stored <= 13 || algorithm == Algorithm::Anytime);
            let path = outcome.solution.unwrap();
            let end = start + path.actions.iter().sum::<i32>();
            assert_eq!((end.abs(), path.states.last()), (11, Some(&(end, path.actions.len()))));
        }
    }
}

#[test]
fn distances_match_the_reference_and_stay_true_when_cut_short() {
    for seed in 0..300 {
        let graph = seeded_graph(seed);
        let exact = graph.reversed().reference(f64::from);
        let all = distances(&graph, graph.starts.clone(), &Limits::none()).unwrap();
        let some = distances(&graph, graph.starts.clone(), &Limits::none().nodes(2)).unwrap();
        for (node, exact) in exact.into_iter().enumerate() {
            assert_eq!(all.get(&node), exact.is_finite().then_some(exact as u32));
            assert_eq!(all.path_to(&node).map(|path| path.cost), all.get(&node));
        }
        assert!(some.iter().all(|(node, cost)| all.get(node) == Some(cost)));
        assert_eq!(
            (all.stopped(), some.stopped()),
            (None, (all.iter().count() > 2).then_some(StopReason::Nodes))
        );
    }
}

#[test]
fn a_reused_workspace_gives_fresh_answers_and_stops_growing() {
    let (mut compact, mut dense) = (Workspace::default(), Workspace::default());
    let mut bytes_after_round = Vec::new();
    for seed in (0..200).cycle().take(800) {
        let graph = seeded_graph(seed);
        let builder = || BestFirst::astar(&graph, ByRef(&graph));
        let fresh = builder().starts(graph.starts.clone()).run(&Limits::none()).unwrap();
        let mut first = builder().starts_in(compact, graph.starts.clone());
        let mut second = builder().closed(Dense::default()).starts_in(dense, graph.starts.clone());
        let outcomes = [first.run(&Limits::none()).unwrap(), second.run(&Limits::none()).unwrap()];
        for outcome in &outcomes {
            assert_eq!(
                (&outcome.solution, outcome.stats.generated),
                (&fresh.solution, fresh.stats.generated)
            );
        }
        bytes_after_round.extend((seed == 199).then_some(outcomes[0].stats.bytes));
        (compact, dense) = (first.into_workspace(), second.into_workspace());
    }
    assert!(bytes_after_round[3] < bytes_after_round[0] * 3 / 2, "{bytes_after_round:?}");
}

#[test]
fn a_stopped_search_gives_the_path_to_its_most_promising_state() {
    let line = from_fn(|&n: &i32| [(n + 1, 1u32), (n - 1, 1)], |&n| n == 50);
    let to_go = |n: &i32| n.abs_diff(50);
    for algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.uses_heuristic()) {
        let mut search = algorithm.start(&line, [0], &to_go);
        search.run(&Limits::none().nodes(25)).unwrap();
        let path = search.most_promising().unwrap();
        assert!(path.cost >= 10 && path.states.into_iter().eq(0..=path.cost as i32), "{algorithm}");
    }
}

#[test]
fn an_overestimate_that_shows_itself_voids_the_guarantee() {
    let graph = Graph::new(3, [(0, 1, 1u32), (1, 2, 1)], 2);
    let outcome = astar(&graph, 0, |node: &usize| if *node == 1 { 50 } else { 0 }).unwrap();
    assert_eq!((outcome.status, outcome.is_optimal()), (Status::Solved(Guarantee::None), false));
}

#[test]
fn heuristics_combine() {
    fn value(heuristic: &impl Heuristic<Graph<u8>>) -> Option<u8> {
        heuristic.value(&heuristic.init(&0))
    }
    let (low, high) = (|_: &usize| 100u8, |_: &usize| 200u8);
    let mut dead = Graph::new(1, [], 0);
    dead.estimates[0] = None;
    assert_eq!([value(&Max(low, high)), value(&Sum(low, low))], [Some(200); 2]);
    assert_eq!([value(&Sum(low, high)), value(&Max(low, dead))], [Some(255), None]);
}

#[test]
fn names_are_read_in_any_spelling() {
    for algorithm in Algorithm::ALL {
        assert_eq!(algorithm.name().to_uppercase().parse(), Ok(*algorithm));
    }
    assert_eq!("Weighted A*".parse(), Ok(Algorithm::WeightedAStar(2.0)));
    assert!("b*".parse::<Algorithm>().unwrap_err().to_string().contains("bfs, dfs"));
}

#[test]
fn searches_and_their_results_cross_threads() {
    fn assert_shareable(_: &(impl Send + Sync)) {}
    let graph = Graph::new(1, [(0, 0, 1u32)], 0);
    assert_shareable(&(Limits::none(), Cancel::new(), Error::InvalidCost, astar(&graph, 0, Zero)));
    assert_shareable(&BestFirst::dijkstra(&graph).start(0));
    assert_shareable(&DepthFirst::dfid(&graph).start(0));
}

#[test]
fn a_portfolio_of_sendable_members_crosses_threads() {
    let graph = Graph::new(3, [(0, 2, 5u32), (0, 1, 1), (1, 2, 1)], 2);
    let mut search = search_core::SendPortfolio::anytime(&graph, [0], Zero)
        .with(1, DepthFirst::dfid(&graph).start(0));
    let outcome =
        std::thread::scope(|scope| scope.spawn(move || search.run(&Limits::none())).join());
    assert_eq!(outcome.unwrap().unwrap().cost(), Some(2));
}

#[test]
fn statuses_and_searches_can_be_printed() {
    let graph = Graph::new(2, [(0, 1, 5u32)], 1);
    let mut search = DepthFirst::idastar(&graph, Zero).start(0);
    let paused = search.run(&Limits::none().nodes(0)).unwrap();
    assert_eq!(paused.status.to_string(), "stopped: the node limit was reached");
    assert_eq!(
        search.run(&Limits::none()).unwrap().status.to_string(),
        "solved, at the least cost"
    );
    assert!(format!("{search:?}").contains("best_cost: Some(5)"));
    let others = (BestFirst::bfs(&graph).start(0), Portfolio::anytime(&graph, [0], Zero));
    assert_eq!(format!("{others:?}").matches("expanded: 0").count(), 2);
    assert_eq!(format!("{:?}", Algorithm::Bfs.start(&graph, [0], &Zero)), "Search { .. }");
}

#[cfg(feature = "serde")]
#[test]
fn an_outcome_comes_back_from_json() {
    let graph = Graph::new(2, [(0, 1, 5u32)], 1);
    let outcome =
        BestFirst::weighted_astar(&graph, Zero, 2.0).start(0).run(&Limits::none()).unwrap();
    let json = serde_json::to_value(&outcome).unwrap();
    assert_eq!((&json["solution"]["cost"], &json["stats"]["expanded"]), (&5.into(), &1.into()));
    assert_eq!(serde_json::from_value::<Outcome<usize, usize, u32>>(json).unwrap(), outcome);
}

#[cfg(feature = "serde")]
#[test]
fn any_outcome_comes_back_from_json_and_from_a_binary_format() {
    type Found = search_core::Outcome<usize, usize, f64>;
    for goal in [1, 2] {
        let mut outcome: Found =
            search_core::dijkstra(&Graph::new(3, [(0, 1, 0.5)], goal), 0).unwrap();
        outcome.lower_bound = if goal == 2 { f64::INFINITY } else { 0.5 };
        let (text, bytes) =
            (serde_json::to_string(&outcome).unwrap(), postcard::to_allocvec(&outcome).unwrap());
        assert_eq!(serde_json::from_str::<Found>(&text).unwrap(), outcome);
        assert_eq!(postcard::from_bytes::<Found>(&bytes).unwrap(), outcome);
    }
}

#[test]
fn an_engine_can_make_a_path_from_its_actions() {
    let graph = Graph::new(3, [(0, 1, 3u32), (0, 1, 2), (1, 2, 4)], 2);
    let path = search_core::engine::follow(&graph, 0, vec![0, 2]).unwrap();
    assert_eq!((path.cost, &path.states[..]), (7, &[0, 1, 2][..]));
    assert_eq!(search_core::engine::replay(&graph, path.states).unwrap().actions, [1, 2]);
}
