//! Queries: closures as people write them, and searches that own their space.

use crate::graph::{Graph, seeded_graph};
use crate::properties::assert_honest;
use search_core::heuristic::ByRef;
use search_core::query::{CycleError, QueryError, Task};
use search_core::{Algorithm, Error, Guarantee, Limits, Query, SearchSpace, Status, StopReason};
use std::sync::Arc;

fn steps(graph: &Graph<u32>, node: usize) -> Vec<(usize, u32)> {
    graph.actions(&node).map(|edge| (graph.edges[edge].1, graph.edges[edge].2)).collect()
}

#[test]
fn closures_need_no_types() {
    let line = search_core::from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 5);
    let query = || Query::in_space(&line, 0);
    let outcomes = [
        query().heuristic(|_| 0).astar(),
        query().heuristic(|n| n.abs_diff(5)).idastar(),
        query().heuristic(|&n| 5 - n).dfbnb(),
        query().heuristic(|&n| 5u32.checked_sub(n)).astar(),
        query().dfs(),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.unwrap().cost()), [Some(5); 5]);
}

#[test]
fn closures_may_change_what_they_capture_and_are_not_called_to_rebuild_a_path() {
    let (mut expanded, mut estimated, mut tested) = (Vec::new(), 0, 0);
    let successors = |&n: &u32| {
        expanded.push(n);
        [(n + 1, 2)]
    };
    let outcome = Query::weighted(0, successors)
        .goal(|&n| (tested += 1, n == 3).1)
        .heuristic(|_| (estimated += 1, 0).1)
        .astar();
    let path = outcome.unwrap().solution.unwrap();
    assert_eq!((path.states, path.actions.len(), path.cost), (vec![0, 1, 2, 3], 3, 6));
    assert_eq!((expanded, estimated, tested), (vec![0, 1, 2], 4, 4));
}

#[test]
fn without_costs_the_fewest_moves_are_proved_cheapest() {
    let query = || Query::unweighted(1, |&n| [n + 1, n * 2]).goal(|&n| n == 10);
    for outcome in [query().bfs(), query().dfid()].map(Result::unwrap) {
        assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(4), true));
    }
    let priced =
        Query::weighted(1, |&n| [(n + 1, 1), (n * 2, 1)]).goal(|&n| n == 10).bfs().unwrap();
    assert_eq!(
        (priced.status, priced.is_optimal()),
        (Status::Solved(Guarantee::FewestMoves), false)
    );
}

#[test]
fn a_dead_end_is_never_expanded() {
    let query = Query::unweighted(0, |&n| [n - 1, n + 1]).goal(|&n| n == 99);
    let outcome = query.heuristic(|&n| (0..3).contains(&n).then_some(0)).astar().unwrap();
    assert_eq!((outcome.status, outcome.stats.expanded), (Status::Exhausted, 3));
}

#[test]
fn a_failure_ends_the_search_at_once_and_comes_back() {
    fn failing(calls: &mut u32) -> impl FnMut(&u64) -> Result<[u64; 2], String> + Send {
        move |&n| {
            *calls += 1;
            if *calls < 20 { Ok([2 * n, 2 * n + 1]) } else { Err(format!("call {calls}")) }
        }
    }
    let failure = Err(QueryError::Successors("call 20".to_owned()));
    for &algorithm in Algorithm::ALL {
        let (mut calls, mut task_calls) = (0, 0);
        assert_eq!(
            Query::try_unweighted(1, failing(&mut calls)).goal(|_| false).solve(algorithm),
            failure
        );
        let mut task =
            Query::try_unweighted(1, failing(&mut task_calls)).goal(|_| false).into_task(algorithm);
        assert_eq!(task.run(&Limits::none()), failure, "{algorithm}");
        assert_eq!(task.run(&Limits::none()), Err(Error::Abandoned.into()));
        drop(task);
        assert_eq!((calls, task_calls), (20, 20), "{algorithm}");
    }
}

#[test]
fn paths_from_closures_are_legal_and_rightly_costed_even_after_an_overestimate() {
    let mut reopened = 0;
    for seed in 0..1500 {
        let mut graph = seeded_graph(seed);
        let (factor, mut random) = (seed % 2, fastrand::Rng::with_seed(seed));
        graph.estimates.iter_mut().flatten().for_each(|h| *h += factor as u32 * random.u32(..40));
        for &algorithm in Algorithm::ALL {
            let query =
                Query::weighted(0, |&node| steps(&graph, node)).also_from(graph.starts.clone());
            let outcome = query
                .goal(|node| graph.is_goal(node))
                .heuristic(|&node| graph.estimates[node])
                .solve(algorithm)
                .unwrap();
            let sums = outcome.solution.iter().flat_map(|path| path.states.windows(2)).fold(
                vec![0],
                |sums, pair| {
                    let costs = steps(&graph, pair[0]).into_iter().filter(|step| step.0 == pair[1]);
                    costs.flat_map(|step| sums.iter().map(move |sum| sum + step.1)).collect()
                },
            );
            assert!(
                outcome.cost().is_none_or(|cost| sums.contains(&cost)),
                "{algorithm}, seed {seed}"
            );
            assert_eq!(outcome.cost().is_some(), graph.optimum(f64::from).is_finite());
            assert!(
                factor > 0
                    || !outcome.is_optimal()
                    || outcome.cost() == Some(graph.optimum(f64::from) as u32)
            );
            reopened += outcome.stats.reopened;
        }
    }
    assert!(reopened > 20);
}

#[test]
fn a_path_has_the_saving_of_an_ancestor_that_was_reopened_and_not_expanded_again() {
    // Node 1 is expanded at a cost of 10, and reopened at 2 while its child waits.
    let graph = Graph::new(4, [(0, 1, 10), (0, 2, 1), (2, 1, 1), (1, 3, 5)], 3);
    let query = Query::weighted(0, |&node| steps(&graph, node)).goal(|_| false);
    let estimate = |&node: &usize| [9, 1, 12, 0][node];
    let mut task = query.heuristic(estimate).into_task(Algorithm::AStar);
    assert_eq!(task.run(&Limits::none().nodes(3)).unwrap().stats.reopened, 1);
    let path = task.most_promising().unwrap();
    assert_eq!((path.states, path.cost), (vec![0, 2, 1, 3], 7));
}

#[test]
fn a_task_owns_its_space_takes_a_goal_and_crosses_threads() {
    for seed in 0..100 {
        let shared = Arc::new(seeded_graph(seed));
        let mut aimed = Graph::clone(&shared);
        let goal = seed as usize % aimed.nodes();
        (aimed.starts, aimed.goals) = (vec![0], vec![goal]);
        for &algorithm in Algorithm::ALL {
            let query = Query::in_space(Arc::clone(&shared), 0).goal(move |&node| node == goal);
            let mut task: Task<'static, usize, usize, u32> = query.into_task(algorithm);
            let frames = move || {
                let mut outcomes =
                    std::iter::repeat_with(|| task.run(&Limits::none().nodes(2)).unwrap());
                outcomes
                    .find(|outcome| outcome.status != Status::Stopped(StopReason::Nodes))
                    .unwrap()
            };
            let outcome = std::thread::spawn(frames).join().unwrap();
            assert_honest(&aimed, &outcome, &|| format!("{algorithm}, seed {seed}"));
            let borrowed = Query::in_space(&aimed, 0).solve(algorithm).unwrap();
            assert_eq!(outcome.status, borrowed.status, "{algorithm}, seed {seed}");
        }
    }
}

#[test]
fn a_query_takes_a_boxed_space_and_a_heuristic_with_a_type() {
    let graph = seeded_graph(7);
    let query = Query::in_space(Box::new(graph.clone()), 0).guided_by(ByRef(&graph));
    let (owned, plain) =
        (query.astar().unwrap(), search_core::astar(&graph, 0, ByRef(&graph)).unwrap());
    assert_eq!((owned.solution, owned.stats.generated), (plain.solution, plain.stats.generated));
}

#[test]
fn a_task_keeps_the_limits_of_its_query() {
    for &algorithm in Algorithm::ALL {
        let task = |limits| {
            Query::weighted(0, |&n| [(n + 1, 1u32)])
                .goal(|&n| n == 7)
                .within(&limits)
                .into_task(algorithm)
        };
        for own in [Limits::none(), Limits::none().cost(9)] {
            let outcome = task(Limits::none().cost(2)).run(&own).unwrap();
            assert!(
                outcome.solution.is_none() && matches!(outcome.status, Status::Stopped(_)),
                "{algorithm}"
            );
        }
        let outcome = task(Limits::none().nodes(3)).run(&Limits::none().nodes(5)).unwrap();
        assert_eq!(
            (outcome.status, outcome.stats.expanded),
            (Status::Stopped(StopReason::Nodes), 3),
            "{algorithm}"
        );
    }
}

#[test]
fn an_exhausted_task_knows_its_most_promising_state() {
    let mut graph =
        Graph::new(17, [(13, 15, 1u32), (15, 13, 1), (13, 11, 2), (11, 13, 2), (11, 10, 1)], 16);
    for (node, h) in [(15, 4), (13, 3), (11, 2), (10, 1)] {
        graph.estimates[node] = Some(h);
    }
    for algorithm in [Algorithm::AStar, Algorithm::Auto] {
        let mut task = Query::in_space(&graph, 13).guided_by(ByRef(&graph)).into_task(algorithm);
        assert_eq!(task.run(&Limits::none()).unwrap().status, Status::Exhausted);
        assert_eq!(task.most_promising().unwrap().states, [13, 11, 10]);
    }
}

#[test]
fn labels_are_the_edges_of_the_path() {
    for seed in 0..300 {
        let graph = seeded_graph(seed);
        let edges = |node: &usize| -> Vec<_> {
            graph
                .actions(node)
                .map(|edge| (graph.edges[edge].1, graph.edges[edge].2, edge))
                .collect()
        };
        for &algorithm in Algorithm::ALL {
            let query = Query::labelled(0, edges)
                .also_from(graph.starts.clone())
                .goal(|node| graph.is_goal(node));
            let outcome = query.heuristic(|&node| graph.estimates[node]).solve(algorithm).unwrap();
            assert_honest(&graph, &outcome, &|| format!("{algorithm}, seed {seed}"));
            assert_eq!(
                outcome.solution.is_some_and(|path| graph.is_solution(&path)),
                graph.optimum(f64::from).is_finite()
            );
        }
    }
    let mut calls = 0;
    let fails_on_replay =
        |&n: &u8| (calls += 1, if calls > 2 { Err("gone") } else { Ok([(n + 1, 1, 'x')]) }).1;
    assert_eq!(
        Query::try_labelled(0, fails_on_replay).goal(|&n| n == 2).astar(),
        Err(QueryError::Successors("gone"))
    );
}

#[test]
fn the_step_with_an_invalid_cost_is_shown() {
    for (&algorithm, bad) in Algorithm::ALL.iter().zip([-1.0, f64::NAN].into_iter().cycle()) {
        let mut faults = Vec::new();
        let query =
            Query::weighted(0, |&n| [(n + 1, if n == 40 { bad } else { 1.0 })]).goal(|&n| n == 99);
        let answer = query
            .on_invalid_cost(|&from, &to, cost: f64| faults.push((from, to, cost.to_bits())))
            .solve(algorithm);
        assert_eq!(
            (answer, faults),
            (Err(Error::InvalidCost.into()), vec![(40, 41, bad.to_bits())]),
            "{algorithm}"
        );
    }
}

#[test]
fn bellman_ford_gives_a_cheapest_path_or_shows_a_negative_cycle() {
    let (mut paths, mut cycles) = (0, 0);
    for seed in 0..2000 {
        let mut graph = seeded_graph(seed).map(|cost| cost as i32 - 1);
        graph.starts = vec![0];
        match Query::in_space(&graph, 0).bellman_ford() {
            Ok(path) => {
                let least =
                    crate::lists::all_solutions(&graph, true).into_values().reduce(f64::min);
                assert_eq!(path.as_ref().map(|path| f64::from(path.cost)), least, "seed {seed}");
                paths += u32::from(path.is_some_and(|path| {
                    path.actions.iter().map(|&edge| graph.edges[edge].2).sum::<i32>() == path.cost
                }));
            }
            Err(CycleError::NegativeCycle(cycle)) => {
                let edges = cycle.actions.iter().map(|&edge| graph.edges[edge]);
                assert!(
                    edges.clone().map(|(from, to, _)| [from, to]).eq(cycle.states.windows(2)),
                    "seed {seed}"
                );
                assert_eq!(
                    (cycle.states.first(), edges.map(|edge| edge.2).sum()),
                    (cycle.states.last(), cycle.cost)
                );
                assert!(cycle.cost < 0);
                cycles += 1;
            }
            Err(error) => panic!("seed {seed}: {error}"),
        }
    }
    assert!(paths > 300 && cycles > 100, "{paths}, {cycles}");
    // Round this cycle the sum is zero, and only rounding could gain.
    let ring = |&n: &u8| [((n + 1) % 3, [0.1, 0.7, -(0.1 + 0.7)][n as usize])];
    assert!(Query::weighted(0, ring).goal(|&n| n == 2).bellman_ford().is_ok());
}
