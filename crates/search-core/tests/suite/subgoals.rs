//! Searches by way of a subgoal, against the reference.

use crate::graph::{Graph, seeded_graph};
use search_core::heuristic::Zero;
use search_core::{
    BestFirst, DepthFirst, Error, Guarantee, Limits, Search, Status, StopReason, dijkstra, from_fn,
};

#[test]
fn it_ends_with_the_best_total_however_it_is_paused_and_claims_nothing() {
    let mut solved = 0;
    for seed in 0..600 {
        let graph = seeded_graph(seed);
        let is_subgoal = |node: &usize| node % 3 == 1 || graph.goals.contains(node);
        let mut fewer = Graph::new(graph.nodes(), graph.edges.iter().copied().step_by(2), 0);
        fewer.goals.clone_from(&graph.goals);
        let start = graph.starts[0];
        // No way goes on past a subgoal.
        let total_via = |end: usize| {
            let edges = graph.edges.iter().copied().filter(|edge| !is_subgoal(&edge.0));
            let way = dijkstra(&Graph::new(graph.nodes(), edges, end), start).unwrap().cost()?;
            Some(way + dijkstra(&fewer, end).unwrap().cost()?)
        };
        let best = (0..graph.nodes()).filter(is_subgoal).filter_map(total_via).min();
        let search = || {
            DepthFirst::idastar(&graph, Zero)
                .start_via(start, &is_subgoal, |end| BestFirst::dijkstra(&fewer).start(end))
        };
        let whole = search().run(&Limits::none()).unwrap();
        // The replay may find a cheaper action between the same states.
        assert_eq!(whole.cost().is_some(), best.is_some(), "seed {seed}");
        assert!(whole.cost() <= best && whole.lower_bound == 0, "seed {seed}");
        assert!(whole.solution.iter().all(|path| graph.is_solution(path)));
        assert_ne!(whole.status, Status::Exhausted);
        solved += usize::from(whole.status == Status::Solved(Guarantee::None));

        let mut paused = search();
        let is_paused = |status| status == Status::Stopped(StopReason::Nodes);
        let last = std::iter::repeat_with(|| paused.step().unwrap())
            .find(|it| !is_paused(it.status))
            .unwrap();
        assert_eq!((last.solution, last.stats.expanded), (whole.solution, whole.stats.expanded));
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn a_rest_that_takes_long_is_tried_again_with_more_patience() {
    let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 40_000);
    let finish = |n| BestFirst::bfs(&line).start(n);
    let mut search = DepthFirst::idastar(&line, Zero).start_via(0, &|&n| n == 3, finish);
    assert_eq!(search.run(&Limits::none()).unwrap().cost(), Some(40_000));
}

#[test]
fn a_rest_that_ends_at_another_goal_is_an_error() {
    let line = |goal| from_fn(|&n: &u32| [(n + 1, 1u32)], move |&n| n == goal);
    let (whole, other) = (line(9), line(7));
    let finish = |n| BestFirst::bfs(&other).start(n);
    let result =
        DepthFirst::idastar(&whole, Zero).start_via(0, &|&n| n == 3, finish).run(&Limits::none());
    assert!(
        matches!(result, Err(Error::Unsound(witness)) if witness.finding.contains("ends at 7"))
    );
}
