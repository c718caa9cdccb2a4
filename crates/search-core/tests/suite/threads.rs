//! BFS, Dijkstra and A* on several threads.

use crate::graph::{Graph, random_graph_of};
use crate::properties::assert_honest;
use fastrand::Rng;
use search_core::best_first::GoalTest;
use search_core::cost::Coded;
use search_core::query::QueryError;
use search_core::{
    Auto, BestFirst, Cancel, Cost, Error, Guarantee, Limits, Observer, Outcome, Query, Search,
    SearchSpace, Stats, Status, StopReason, from_fn,
};
use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::{self, ThreadId};
use std::time::Duration;

const THREADS: [usize; 3] = [2, 3, 16];

/// A graph whose expansions are so slow that threads take over after the first few.
struct Slow<'a, C> {
    graph: &'a Graph<C>,
    callers: Mutex<Vec<ThreadId>>,
}

impl<C: Cost> SearchSpace for Slow<'_, C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn actions(&self, node: &usize) -> impl Iterator<Item = usize> {
        let mut callers = self.callers.lock().unwrap();
        callers.push(thread::current().id());
        let micros = if callers.len() <= 4 { 1000 } else { 10 };
        drop(callers);
        thread::sleep(Duration::from_micros(micros));
        self.graph.actions(node)
    }
    fn apply(&self, node: &mut usize, edge: usize) -> C {
        self.graph.apply(node, edge)
    }
    fn is_goal(&self, node: &usize) -> bool {
        self.graph.is_goal(node)
    }
    fn undoes(&self, previous: &usize, edge: &usize) -> bool {
        self.graph.undoes(previous, edge)
    }
}

/// Loops, free steps, several starts and goals, and a heuristic that is seldom consistent.
fn graph_of(seed: u64) -> Graph<u32> {
    let mut random = Rng::with_seed(seed);
    loop {
        let graph = random_graph_of(90, &mut random);
        if graph.edges.len() > 170 {
            return graph;
        }
    }
}

type Found<C> = Result<Outcome<usize, usize, C>, Error>;

/// Runs each algorithm under `limits`, or in pieces, and holds it against the reference and one thread.
/// Returns how many searches have used other threads.
fn agree<C: Cost>(graph: &Graph<C>, seed: u64, (limits, loses_paths): (&Limits, bool)) -> usize {
    let (mut random, mut shared) = (Rng::with_seed(seed), 0);
    for algorithm in 0..4 {
        let space = Slow { graph, callers: Mutex::default() };
        let estimate = |&node: &usize| graph.estimates[node].unwrap_or(C::ZERO);
        let starts = || graph.starts.clone();
        let mut search: Box<dyn Search<Slow<C>>> = match algorithm {
            0 => Box::new(BestFirst::astar(&space, estimate).starts_in_parallel(starts())),
            1 => Box::new(BestFirst::dijkstra(&space).starts_in_parallel(starts())),
            2 => Box::new(BestFirst::bfs(&space).starts_in_parallel(starts())),
            _ => Box::new(
                BestFirst::bfs(&space).goal_test(GoalTest::OnRemoval).starts_in_parallel(starts()),
            ),
        };
        let alone: Found<C> = match algorithm {
            0 => BestFirst::astar(graph, estimate).starts(starts()).run(limits),
            1 => BestFirst::dijkstra(graph).starts(starts()).run(limits),
            _ => BestFirst::bfs(graph).starts(starts()).run(limits),
        };
        let context = || format!("algorithm {algorithm}, seed {seed}: {alone:?}\n{graph:?}");
        let mut expanded = 0;
        let together: Found<C> = loop {
            let nodes = if seed.is_multiple_of(2) { u64::MAX } else { random.u64(..12) };
            let threads = THREADS[(seed / 2 + random.u64(..6) / 5) as usize % 3];
            let outcome = match search.run(&limits.clone().nodes(nodes).threads(threads)) {
                Ok(outcome) => outcome,
                error => break error,
            };
            assert_honest(graph, &outcome, &context);
            if outcome.status != Status::Stopped(StopReason::Nodes) {
                break Ok(outcome);
            }
            expanded += nodes;
            assert_eq!(outcome.stats.expanded, expanded, "{}", context());
        };
        // Which of the shortest paths comes first decides what a limit on cost or an overflow does to BFS.
        if algorithm < 2 || !loses_paths {
            let status = |found: &Found<C>| found.clone().map(|outcome| outcome.status);
            assert_eq!(status(&together), status(&alone), "{}", context());
        }
        let callers: HashSet<_> = space.callers.lock().unwrap().iter().copied().collect();
        shared += usize::from(callers.len() > 1);
    }
    shared
}

fn agree_on<C: Cost>(seeds: std::ops::Range<u64>, limits: (&Limits, bool), cost: fn(u32) -> C) {
    let shared: usize = seeds.map(|seed| agree(&graph_of(seed).map(cost), seed, limits)).sum();
    assert!(shared >= 10, "only {shared} searches have used threads");
}

#[test]
fn whole_costs_agree_with_the_reference() {
    agree_on(0..90, (&Limits::none(), false), |cost| cost);
}

#[test]
fn floats_and_pairs_agree_with_the_reference() {
    agree_on(100..150, (&Limits::none(), false), |cost| f64::from(cost) * 0.1);
    agree_on(150..180, (&Limits::none(), false), |cost| cost as f32 * 0.3);
    agree_on(180..210, (&Limits::none(), false), |cost| Coded::new((cost, 0u8)));
}

#[test]
fn a_limit_on_cost_and_overflows_end_as_on_one_thread() {
    agree_on(300..360, (&Limits::none().cost(25), true), |cost| cost);
    agree_on(400..460, (&Limits::none(), true), |cost| (cost * 8).min(255) as u8);
}

/// A maze in many dimensions: three wheels of 40 places, with random tolls and walls.
fn toll(seed: u64, state: [u8; 3]) -> u32 {
    let number = u64::from(u32::from_le_bytes([state[0], state[1], state[2], 0]));
    Rng::with_seed(seed << 32 | number).u32(..8)
}

fn turns(seed: u64, state: &[u8]) -> Vec<(Vec<u8>, u32)> {
    let turn = |(wheel, by): (usize, u8)| {
        let mut next = [state[0], state[1], state[2]];
        next[wheel] = (next[wheel] + by) % 40;
        Some((next.to_vec(), toll(seed, next))).filter(|&(_, toll)| toll < 7)
    };
    (0..3).flat_map(|wheel| [1, 7, 39].map(|by| (wheel, by))).filter_map(turn).collect()
}

#[test]
fn stopping_and_resuming_at_random_moments_loses_and_repeats_no_state() {
    let mut stops = HashSet::new();
    for seed in 0..6 {
        let space = from_fn(|state: &Vec<u8>| turns(seed, state), |_| false);
        let alone = search_core::bfs(&space, vec![0; 3]).unwrap().stats;
        let mut search: Box<dyn Search<_>> = if seed % 2 == 0 {
            Box::new(BestFirst::bfs(&space).starts_in_parallel([vec![0; 3]]))
        } else {
            Box::new(BestFirst::dijkstra(&space).starts_in_parallel([vec![0; 3]]))
        };
        let (mut random, mut last) = (Rng::with_seed(seed), Stats::default());
        let mut bound = 0;
        loop {
            let memory = last.bytes + random.usize(..400_000);
            let limits = Limits::none().threads(THREADS[random.usize(..3)]);
            let limits = match random.u8(..3) {
                _ if last.expanded == 0 => limits.nodes(8000),
                0 => limits.nodes(random.u64(..3000)),
                1 => limits.time(Duration::from_micros(random.u64(..3000))),
                _ => limits.memory(memory),
            };
            let outcome = search.run(&limits).unwrap();
            assert!(
                limits.max_memory().is_none()
                    || outcome.stats.peak_bytes <= memory.max(last.peak_bytes)
            );
            assert!(outcome.lower_bound >= bound);
            (last, bound) = (outcome.stats, outcome.lower_bound);
            match outcome.status {
                Status::Stopped(reason) => stops.insert(format!("{reason:?}")),
                status => break assert_eq!(status, Status::Exhausted),
            };
        }
        assert_eq!(last.stored, alone.stored, "seed {seed}");
        assert!(seed % 2 == 1 || last.expanded == alone.expanded, "seed {seed}: {last:?}");
        assert!(last.expanded < alone.expanded * 3 / 2, "seed {seed}: {last:?}");
    }
    assert_eq!(stops.len(), 3, "{stops:?}");
}

#[test]
fn a_query_gets_the_cost_of_one_thread_and_a_path_of_that_cost() {
    for (seed, threads) in (0..6).zip(THREADS.into_iter().cycle()) {
        let goal = (15..40).map(|place| [place; 3]).find(|&goal| toll(seed, goal) < 7).unwrap();
        let callers = Mutex::new(HashSet::new());
        // Too high in some states for the later seeds.
        let estimate = |state: &Vec<u8>| u32::from(seed > 3 && state[0] % 5 == 1) * 4;
        let query = || {
            let steps = |state: &Vec<u8>| {
                callers.lock().unwrap().insert(thread::current().id());
                turns(seed, state)
            };
            Query::weighted(vec![0; 3], steps).goal(|state| *state == goal).heuristic(estimate)
        };
        let cheapest = query().dijkstra().unwrap().cost();
        let outcomes = [
            query().threads(threads).dijkstra(),
            query().threads(threads).astar(),
            query().threads(threads).auto(),
        ];
        for (index, outcome) in outcomes.into_iter().map(Result::unwrap).enumerate() {
            let path = outcome.solution.clone().unwrap();
            let step = |two: &[Vec<u8>]| {
                turns(seed, &two[0]).into_iter().find(|step| step.0 == two[1]).unwrap().1
            };
            assert_eq!(path.states.windows(2).map(step).sum::<u32>(), path.cost);
            if seed <= 3 || index == 0 {
                assert_eq!(
                    (outcome.cost(), Some(outcome.lower_bound), outcome.is_optimal()),
                    (cheapest, cheapest, true)
                );
            }
        }
        assert!(callers.into_inner().unwrap().len() > 1);
    }
}

/// States that are text, so that no array can hold them.
fn branches(name: &str) -> [String; 3] {
    ["a", "b", "c"].map(|letter| format!("{name}{letter}"))
}

#[test]
fn closures_may_be_named_or_written_in_place() {
    fn fewest(
        next: impl Fn(&String) -> [String; 3] + Sync,
        is_goal: impl Fn(&String) -> bool + Sync,
    ) -> [Option<u32>; 2] {
        let mixed =
            Query::unweighted(String::new(), &next).goal(|name| is_goal(name)).threads(0).idastar();
        let named = Query::unweighted(String::new(), next).goal(is_goal).threads(2).bfs();
        [named, mixed].map(|answer| answer.unwrap().cost())
    }
    let goal = "cabbacca".to_owned();
    assert_eq!(fewest(|name| branches(name), move |name| *name == goal), [Some(8); 2]);

    let labelled = Query::labelled(String::new(), |name| {
        branches(name).map(|next| (next.clone(), 1, next.len()))
    });
    let found = labelled
        .goal(|name| name == "cabbaccab")
        .threads(3)
        .within(&Limits::none().cost(9))
        .astar();
    assert_eq!(found.unwrap().solution.unwrap().actions, (1..=9).collect::<Vec<_>>());
}

#[test]
fn an_error_on_any_thread_reaches_the_caller() {
    let failing =
        |name: &String| if name == "cbacbacba" { Err("offline") } else { Ok(branches(name)) };
    let query = Query::try_unweighted(String::new(), failing).goal(|_| false);
    assert_eq!(query.threads(3).bfs(), Err(QueryError::Successors("offline")));

    let negative =
        |name: &String| branches(name).map(|next| (next, if name == "cbacbacba" { -1 } else { 1 }));
    let query = Query::weighted(String::new(), negative).goal(|_| false);
    assert_eq!(query.threads(3).dijkstra(), Err(QueryError::Search(Error::InvalidCost)));
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller_and_ends_all() {
    static RUNNING: AtomicU32 = AtomicU32::new(0);
    struct Running;
    impl Drop for Running {
        fn drop(&mut self) {
            RUNNING.fetch_sub(1, Relaxed);
        }
    }
    thread_local!(static MARK: Running = {
        RUNNING.fetch_add(1, Relaxed);
        Running
    });
    let (caller, has_panicked) = (thread::current().id(), AtomicBool::new(false));
    let steps = |name: &String| {
        if thread::current().id() != caller {
            MARK.with(|_| ());
            if name.len() > 8 && !has_panicked.swap(true, Relaxed) {
                std::panic::resume_unwind(Box::new("out of cheese"));
            }
        }
        branches(name)
    };
    let query = Query::unweighted(String::new(), steps).goal(|name| name.len() > 14).threads(16);
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| query.bfs())).unwrap_err();
    assert_eq!((panic.downcast_ref(), RUNNING.load(Relaxed)), (Some(&"out of cheese"), 0));
}

#[test]
fn an_observer_hears_of_progress_and_can_cancel() {
    struct Impatient(Cancel, u32);
    impl<S: SearchSpace<Cost = u32>> Observer<S> for Impatient {
        fn progress(&mut self, stats: &Stats, lower_bound: u32) {
            self.1 = lower_bound;
            if stats.expanded > 40_000 {
                self.0.trigger();
            }
        }
    }
    let tree = from_fn(|name: &String| branches(name).map(|next| (next, 1)), |_| false);
    let estimate = |name: &String| u32::from(name != "abcabcabc");
    let mut search = BestFirst::astar(&tree, estimate).starts_in_parallel([String::new()]);
    let mut observer = Impatient(Cancel::new(), 0);
    let limits = Limits::none().threads(3).cancel_on(&observer.0);
    let outcome = search.run_observed(&limits, &mut observer).unwrap();
    assert_eq!(outcome.status, Status::Stopped(StopReason::Cancelled));
    assert!((11..=outcome.lower_bound).contains(&observer.1), "{}", observer.1);
    assert_eq!(search.most_promising().unwrap().states.last().unwrap(), "abcabcabc");
}

#[test]
fn a_small_or_thin_search_stays_on_its_thread() {
    let caller = thread::current().id();
    let line = |&n: &u32| {
        assert_eq!(thread::current().id(), caller);
        [n + 1]
    };
    let query = || Query::unweighted(0, line).goal(|&n| n == 100_000);
    let (asked, alone) = (query().threads(16).bfs().unwrap(), query().bfs().unwrap());
    assert_eq!((asked.solution, asked.stats.bytes), (alone.solution, alone.stats.bytes));
}

#[test]
fn auto_goes_on_depth_first_when_the_threads_have_filled_the_memory() {
    // Half of the steps lead nowhere new, so that A* pays.
    let steps = |name: &String| {
        [branches(name), [(); 3].map(|()| name.clone())]
            .concat()
            .into_iter()
            .map(|next| (next, 1u32))
    };
    let space = from_fn(steps, |name| name == "ccccccccccb");
    let estimate = |name: &String| u32::from(name.len() < 11);
    let mut search = Auto::new(&space, estimate).start_in_parallel(String::new());
    let outcome = search.run(&Limits::none().threads(2).memory(12 << 20).nodes(2_000_000)).unwrap();
    assert_eq!((outcome.status, outcome.cost()), (Status::Solved(Guarantee::Cheapest), Some(11)));
    assert!(outcome.stats.peak_bytes <= 12 << 20 && outcome.stats.iterations > 1);
}
