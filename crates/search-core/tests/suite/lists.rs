//! All cheapest paths, solutions in order and reachable states, against plain enumeration.

use crate::graph::{Graph, is_close, seeded_graph};
use search_core::heuristic::ByRef;
use search_core::query::QueryError;
use search_core::{Cost, Error, Limits, Query, SearchSpace, StopReason};
use std::collections::{BTreeMap, BTreeSet};

/// Each path without a loop from a start to a goal, with its least cost.
pub fn all_solutions<C: Cost>(graph: &Graph<C>, passes_goals: bool) -> BTreeMap<Vec<usize>, f64> {
    let mut solutions = BTreeMap::new();
    let mut open: Vec<_> = graph.starts.iter().map(|&start| (vec![start], 0.0)).collect();
    while let Some((path, cost)) = open.pop() {
        let last = path[path.len() - 1];
        if graph.is_goal(&last) {
            let least: &mut f64 = solutions.entry(path.clone()).or_insert(cost);
            *least = least.min(cost);
        }
        for &(from, to, step) in &graph.edges {
            if from == last && !path.contains(&to) && (passes_goals || !graph.is_goal(&last)) {
                open.push(([&path[..], &[to]].concat(), cost + step.to_f64()));
            }
        }
    }
    solutions
}

/// A random graph with many ties and, for most seeds, many paths.
pub fn tangled_graph(seed: u64) -> Graph<u32> {
    let (graph, mut random) = (seeded_graph(seed), fastrand::Rng::with_seed(!seed));
    let nodes = graph.nodes();
    let more =
        (0..seed % 12).map(|_| (random.usize(..nodes), random.usize(..nodes), random.u32(1..3)));
    let edges: Vec<_> =
        graph.edges.iter().map(|&(from, to, cost)| (from, to, cost % 3)).chain(more).collect();
    let mut tangled = Graph::new(nodes, edges, 0);
    (tangled.starts, tangled.goals) = (graph.starts, graph.goals);
    tangled.with_random_estimates(&mut random)
}

macro_rules! query {
    ($graph:expr) => {
        Query::in_space($graph, 0).also_from($graph.starts.clone()).guided_by(ByRef($graph))
    };
}

fn assert_all_cheapest<C: Cost>(graph: &Graph<C>, seed: u64) -> usize {
    let least = graph.optimum(Cost::to_f64);
    let cheapest =
        all_solutions(graph, false).into_iter().filter(|(_, cost)| is_close::<C>(*cost, least));
    let expected: Vec<_> = cheapest.map(|(path, _)| path).collect();
    let Some(paths) = query!(graph).all_cheapest().unwrap() else {
        assert!(expected.is_empty(), "seed {seed}");
        return 0;
    };
    let mut listed: Vec<_> = paths.iter().collect();
    listed.sort();
    assert_eq!(listed, expected, "seed {seed}: {graph:?}");
    assert!(is_close::<C>(paths.cost().to_f64(), least));
    let (on_paths, states) =
        (BTreeSet::from_iter(expected.concat()), BTreeSet::from_iter(paths.states().to_vec()));
    assert_eq!(paths.count(), Some(expected.len() as u128), "seed {seed}");
    assert!(
        on_paths == states || paths.has_free_cycle() && on_paths.is_subset(&states),
        "seed {seed}"
    );
    expected.len()
}

#[test]
fn all_cheapest_paths_are_listed_once_counted_and_covered() {
    let mut with_several = 0;
    for seed in 0..2000 {
        let mut graph = tangled_graph(seed);
        assert_all_cheapest(&graph.map(|cost| f64::from(cost) * 0.1), seed);
        if seed % 5 == 0 {
            graph.estimates.iter_mut().flatten().for_each(|h| *h = 3 * *h + 1);
            graph.is_admissible = false;
        }
        with_several += u32::from(assert_all_cheapest(&graph, seed) > 1);
    }
    assert!(with_several > 100, "{with_several}");
}

#[test]
fn a_count_that_does_not_fit_is_none() {
    let diamonds = |rows| {
        let query = Query::unweighted((0u8, 0), |&(row, _)| [(row + 1, 0), (row + 1, 1)]);
        query.goal(|&node| node == (rows, 0)).all_cheapest().unwrap().unwrap().count()
    };
    assert_eq!([diamonds(128), diamonds(129)], [Some(1 << 127), None]);
}

fn assert_solutions<C: Cost>(graph: &Graph<C>, most: Option<C>, seed: u64) -> usize {
    let mut expected = BTreeMap::new();
    let mut open: Vec<_> = graph.starts.iter().map(|&start| (vec![start], vec![], 0.0)).collect();
    while let Some((states, edges, cost)) = open.pop() {
        let last = states[states.len() - 1];
        if graph.is_goal(&last) {
            expected.insert((states, edges), cost);
            continue;
        }
        for edge in graph.actions(&last).filter(|&edge| !states.contains(&graph.edges[edge].1)) {
            let (_, to, step) = graph.edges[edge];
            open.push((
                [&states[..], &[to]].concat(),
                [&edges[..], &[edge]].concat(),
                cost + step.to_f64(),
            ));
        }
    }
    expected.retain(|_, cost| most.is_none_or(|most| *cost <= most.to_f64()));
    let limits = most.map_or(Limits::none(), |most| Limits::none().cost(most));
    let (count, mut last) = (expected.len(), 0.0);
    for path in query!(graph).within(&limits).solutions().map(Result::unwrap) {
        let (cost, least) =
            (path.cost.to_f64(), expected.remove(&(path.states.clone(), path.actions.clone())));
        assert!(
            graph.is_solution(&path) && least.is_some_and(|least| is_close::<C>(cost, least)),
            "seed {seed}: {path:?}"
        );
        assert!(last <= cost || is_close::<C>(last, cost), "seed {seed}");
        last = cost;
    }
    assert!(expected.is_empty(), "seed {seed} misses {expected:?}");
    count
}

#[test]
fn every_solution_without_a_loop_comes_once_and_in_order() {
    let mut total = 0;
    for seed in 0..1500 {
        let graph = tangled_graph(seed);
        total += assert_solutions(&graph, None, seed);
        assert_solutions(&graph, Some(seed as u32 % 6), seed);
        assert_solutions(&seeded_graph(seed).map(|cost| f64::from(cost) * 0.1), None, seed);
    }
    assert!(total > 3000, "{total}");
}

#[test]
fn solutions_come_from_an_endless_space_and_expand_no_state_twice() {
    let mut expanded = BTreeSet::new();
    let steps = |&(x, y): &(i32, i32)| {
        assert!(expanded.insert((x, y)));
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    };
    let paths = Query::unweighted((0, 0), steps).goal(|&cell| cell == (1, 1)).solutions();
    let costs: Vec<_> = paths.take(7).map(|path| path.unwrap().cost).collect();
    assert_eq!(costs, [2, 2, 4, 4, 4, 4, 6]);
}

#[test]
fn reachable_states_come_nearest_first_each_with_its_path() {
    for seed in 0..500 {
        let graph = seeded_graph(seed);
        let within = |exact: Vec<f64>, most: f64| -> Vec<_> {
            let mut near: Vec<_> = (0..)
                .zip(exact)
                .filter(|node| node.1 <= most)
                .map(|(node, distance)| (distance as usize, node))
                .collect();
            near.sort_unstable();
            near
        };
        let assert_listed = |mut found: Vec<(usize, usize)>, expected| {
            assert!(found.is_sorted_by_key(|node| node.0), "seed {seed}");
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}");
        };
        let mut by_cost = query!(&graph).within(&Limits::none().cost(seed % 40)).reachable();
        let found: Vec<_> = by_cost.by_ref().map(Result::unwrap).collect();
        assert!(found.iter().all(|node| by_cost.path_to(&node.state).unwrap().cost == node.cost));
        assert_listed(
            found.iter().map(|node| (node.cost as usize, node.state)).collect(),
            within(graph.reversed().reference(f64::from), (seed % 40) as f64),
        );
        let by_moves = query!(&graph).reachable_by_moves().map(Result::unwrap);
        assert_listed(
            by_moves.map(|node| (node.moves, node.state)).collect(),
            within(graph.reversed().reference(|_| 1.0), 99.0),
        );
    }
}

#[test]
fn a_list_that_is_cut_short_says_why() {
    let tree = |limits: Limits| {
        Query::unweighted(1u64, |&n| [2 * n, 2 * n + 1])
            .goal(|&n| n == 3 || n == 1 << 40)
            .within(&limits)
    };
    for (limits, reason) in [
        (Limits::none().nodes(500), StopReason::Nodes),
        (Limits::none().memory(100_000), StopReason::Memory),
    ] {
        let stopped = QueryError::Stopped(reason);
        assert_eq!(tree(limits.clone()).reachable().last(), Some(Err(stopped.clone())));
        assert_eq!(
            tree(limits.clone()).goal(|_| false).all_cheapest().err(),
            Some(stopped.clone())
        );
        let costs: Vec<_> = tree(limits).solutions().map(|path| Ok(path?.cost)).collect();
        assert_eq!(costs, [Ok(1), Err(stopped)]);
    }

    let failing = Query::try_unweighted(0, |&n| if n < 2 { Ok([n + 1]) } else { Err("gone") });
    let states: Vec<_> = failing.reachable().map(|found| Ok(found?.state)).collect();
    assert_eq!(states, [Ok(0), Ok(1), Ok(2), Err(QueryError::Successors("gone"))]);

    let graph = Graph::new(4, [(0, 3, 5u8), (0, 1, 200), (1, 2, 100), (2, 3, 0)], 3);
    let costs: Vec<_> = query!(&graph).solutions().map(|path| Ok(path?.cost)).collect();
    assert_eq!(costs, [Ok(5), Err(QueryError::Search(Error::CostOverflow))]);
    assert_eq!(query!(&graph).all_cheapest().unwrap().unwrap().count(), Some(1));
    assert_eq!(
        query!(&graph).reachable().map(|found| found.is_ok()).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}

#[test]
fn a_free_step_both_ways_is_counted() {
    let graph =
        Graph::new(4, [(0, 1, 1u32), (0, 2, 1), (1, 2, 0), (2, 1, 0), (1, 3, 1), (2, 3, 1)], 3);
    assert_eq!(query!(&graph).all_cheapest().unwrap().unwrap().count(), Some(4));
}

#[test]
fn different_actions_and_labels_are_different_solutions() {
    let graph = Graph::new(2, [(0, 1, 3u32), (0, 1, 2)], 1);
    let actions: Vec<_> = query!(&graph).solutions().map(|path| path.unwrap().actions).collect();
    assert_eq!(actions, [[1], [0]]);
    let ways = Query::labelled(0, |_| [(1, 3, "bus"), (1, 2, "tram"), (1, 2, "ferry")])
        .goal(|&stop| stop == 1);
    let labels: BTreeSet<_> = ways
        .solutions()
        .map(|path| path.map(|path| (path.cost, path.actions[0])).unwrap())
        .collect();
    assert_eq!(labels, [(2, "ferry"), (2, "tram"), (3, "bus")].into());
}
