//! One name is one search, whichever way it is asked for.

use crate::graph::{Graph, seeded_graph};
use search_core::heuristic::{ByRef, Max, Zero};
use search_core::table::Table;
use search_core::{
    Algorithm, BestFirst, DepthFirst, Heuristic, Limits, Outcome, Query, Search, SearchSpace,
    Status, Workspace, from_fn,
};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn summary<State, Action, E: std::fmt::Debug>(
    result: Result<Outcome<State, Action, u32>, E>,
) -> (Status, Option<Vec<State>>, u64, u64) {
    let Outcome { status, solution, stats, .. } = result.unwrap();
    (status, solution.map(|path| path.states), stats.expanded, stats.generated)
}

#[test]
fn every_door_gives_the_same_path_and_counts() {
    let (limits, mut workspace) = (Limits::none(), Workspace::default());
    for seed in 0..400 {
        let graph: &Graph<u32> = &seeded_graph(seed);
        let (h, query) = (ByRef(graph), || Query::in_space(graph, 0).guided_by(ByRef(graph)));
        for &algorithm in Algorithm::ALL {
            let mut doors = vec![
                summary(query().solve(algorithm)),
                summary(query().into_task(algorithm).run(&limits)),
            ];
            let (short, named) = match algorithm {
                Algorithm::Auto => (search_core::solve(graph, 0, h, &limits), query().auto()),
                Algorithm::Bfs => (search_core::bfs(graph, 0), query().bfs()),
                Algorithm::Dfs => (search_core::dfs(graph, 0), query().dfs()),
                Algorithm::Dfid => (search_core::dfid(graph, 0), query().dfid()),
                Algorithm::Dijkstra => (search_core::dijkstra(graph, 0), query().dijkstra()),
                Algorithm::AStar => (search_core::astar(graph, 0, h), query().astar()),
                Algorithm::IdaStar => (search_core::idastar(graph, 0, h), query().idastar()),
                Algorithm::Dfbnb => (search_core::dfbnb(graph, 0, h), query().dfbnb()),
                Algorithm::Greedy => {
                    (BestFirst::greedy(graph, h).start(0).run(&limits), query().solve(algorithm))
                }
                Algorithm::IdaStarDoubling => (
                    DepthFirst::idastar(graph, h).doubling_work().start(0).run(&limits),
                    query().solve(algorithm),
                ),
                _ => (algorithm.start(graph, [0], graph).run(&limits), query().solve(algorithm)),
            };
            doors.extend([summary(short), summary(named)]);
            let housed = query().in_workspace(&mut workspace);
            doors.extend(match algorithm {
                Algorithm::Bfs => Some(summary(housed.bfs())),
                Algorithm::Dfs => Some(summary(housed.dfs())),
                Algorithm::Dijkstra => Some(summary(housed.dijkstra())),
                Algorithm::AStar => Some(summary(housed.astar())),
                _ => None,
            });
            let expected = summary(algorithm.start(graph, [0], graph).run(&limits));
            assert!(
                doors.iter().all(|door| *door == expected),
                "{algorithm}, seed {seed}: {expected:?}, {doors:?}"
            );
        }
    }
}

#[test]
fn a_table_is_looked_up_alike_behind_every_wrapper() {
    let turns = |&(x, y): &(u8, u8)| {
        [(1, 0), (0, 1), (19, 0), (0, 19)].map(|(dx, dy)| (((x + dx) % 20, (y + dy) % 20), 1u32))
    };
    let torus = from_fn(turns, |&cell| cell == (0, 0));
    let table = Table::plan(&torus, [(0, 0)], 64).build(&Limits::none()).unwrap();
    let start = (4, 5);
    // IDA* makes successors eagerly only for a heuristic that shows its tables.
    let lazy = DepthFirst::idastar(&torus, ByRef(&table))
        .expansion(search_core::depth_first::Expansion::Lazy);
    let expected = summary(search_core::idastar(&torus, start, table.clone()));
    assert_ne!(summary(lazy.start(start).run(&Limits::none())), expected);
    let behind_a_pointer: &dyn Heuristic<_, Memo = _> = &table;
    for door in [
        summary(search_core::idastar(&torus, start, ByRef(behind_a_pointer))),
        summary(search_core::idastar(&torus, start, Max(Zero, ByRef(&table)))),
        summary(Query::in_space(&torus, start).guided_by(ByRef(&table)).idastar()),
        summary(
            Query::in_space(&torus, start)
                .guided_by(table.clone())
                .into_task(Algorithm::IdaStar)
                .run(&Limits::none()),
        ),
    ] {
        assert_eq!(door, expected);
    }
}

struct Foreseeing<'a>(&'a AtomicU32);

impl<S: SearchSpace<Cost = u32>> Heuristic<S> for Foreseeing<'_> {
    type Memo = ();

    fn init(&self, _: &S::State) {}

    fn value(&self, (): &()) -> Option<u32> {
        Some(0)
    }

    fn foresee(&self, (): &(), _: &S::Action) {
        self.0.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_wrapped_heuristic_still_hears_of_coming_moves() {
    let (tree, heard) =
        (from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 500), AtomicU32::new(0));
    let bare =
        DepthFirst::idastar(&tree, Foreseeing(&heard)).pipelined().start(1).run(&Limits::none());
    let expected = (summary(bare), heard.swap(0, Relaxed));
    let inner = Foreseeing(&heard);
    let wrapped = DepthFirst::idastar(&tree, Max(Zero, ByRef(&inner)))
        .pipelined()
        .start(1)
        .run(&Limits::none());
    assert!(expected.1 > 0);
    assert_eq!((summary(wrapped), heard.load(Relaxed)), expected);
}
