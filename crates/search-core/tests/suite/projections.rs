//! Tables from closures, against the reference.

use crate::graph::{Graph, seeded_graph};
use crate::shuffles::{Pieces, SOLVED, Shuffles, place_of};
use search_core::check::{Checker, Flaw};
use search_core::depth_first::Expansion;
use search_core::heuristic::{ByRef, Max, Sum};
use search_core::table::{BuildError, PatternDatabase, Plan, Table};
use search_core::{
    DepthFirst, Error, Heuristic, Limits, Observer, Search, SearchSpace, StopReason,
};

fn estimate<S: SearchSpace>(_: &S, table: &impl Heuristic<S>, state: &S::State) -> Option<S::Cost> {
    table.value(&table.init(state))
}

/// Looks at the pieces below `count`.
fn plan(space: &Shuffles, bytes: usize, count: u8) -> Plan<'_, Shuffles> {
    Table::plan(space, [SOLVED], bytes).projection(move |pieces| pieces.map(|one| one.min(count)))
}

fn built<'a>(plan: &Plan<'a, Shuffles>) -> Table<'a, Pieces> {
    plan.build(&Limits::none()).unwrap()
}

#[test]
fn a_table_of_any_size_is_admissible_and_an_ample_one_exact() {
    let (mut informed, mut exact, mut all) = (0, 0, 0);
    for seed in 0..800 {
        let scale = [1, 1, 1, 20][seed as usize % 4];
        let directed = seeded_graph(seed).map(|cost| cost * scale);
        let edges = directed.edges.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        let mut graph = Graph::new(directed.nodes(), edges, 0);
        (graph.goals, graph.least_action_cost) = (directed.goals, directed.least_action_cost);
        for bytes in [0, 16, 30, 60, 1 << 10] {
            let table = Table::plan(&graph, graph.goals.clone(), bytes).build(&Limits::none());
            let table = table.unwrap();
            for (node, distance) in graph.reference(f64::from).into_iter().enumerate() {
                let value = estimate(&graph, &table, &node).map_or(f64::INFINITY, f64::from);
                assert!(value <= distance, "seed {seed}, {bytes} bytes, node {node}");
                informed += usize::from(bytes == 16 && value > 0.0);
                if bytes == 1 << 10 && scale == 1 {
                    (exact, all) = (exact + usize::from(value >= distance), all + 1);
                }
            }
        }
    }
    assert!(informed > 1000 && exact * 100 > all * 98, "{informed}; {exact} of {all}");
}

#[test]
fn projections_and_their_maxima_are_admissible() {
    for seed in 0..40 {
        let space = Shuffles::seeded(seed);
        let checker = Checker::explore(&space, [SOLVED], 120).unwrap();
        let plans = [(40, 5), (200, 4), (900, 2)].map(|(bytes, count)| plan(&space, bytes, count));
        checker.table(&plans[seed as usize % 3]).unwrap();
        let tables = plans.each_ref().map(built);
        let all = Table::max(tables.clone());
        for (pieces, distance) in space.reference(|cost| cost) {
            let each = tables.iter().map(|table| estimate(&space, table, &pieces).unwrap());
            assert_eq!(estimate(&space, &all, &pieces), each.max());
            assert!(estimate(&space, &all, &pieces).unwrap() <= distance, "seed {seed}");
        }
    }
}

#[test]
fn a_full_table_reaches_a_move_beyond_its_states_and_estimates_one_more() {
    let line = |least_action_cost| {
        let mut line = Graph::new(200, (1..200).flat_map(|n| [(n - 1, n, 1u32), (n, n - 1, 1)]), 0);
        line.least_action_cost = least_action_cost;
        line
    };
    // There is room for the 20 states at distances up to 19.
    for (graph, farthest) in [(line(1), 21), (line(0), 20)] {
        let table = Table::plan(&graph, [0], 150).build(&Limits::none()).unwrap();
        let values = (0..200).map(|node| estimate(&graph, &table, &node).unwrap());
        assert_eq!(values.max(), Some(farthest));
    }
}

#[test]
fn a_sum_is_admissible_where_the_checker_finds_each_move_counted_once() {
    let mut refused = 0;
    for seed in 0..40 {
        let space = Shuffles::seeded(seed);
        let checker = Checker::explore(&space, [SOLVED], 120).unwrap();
        // A move and its inverse shift the same places.
        let shifts_middle = |&action: &usize| space.moves[action].0[2] != 2;
        let plans = [true, false].map(|wanted| {
            plan(&space, 2000, 4).counting(move |_, action| shifts_middle(action) == wanted)
        });
        checker.counted_once(&plans).unwrap();
        let [first, second] = plans.each_ref().map(built);
        let weaker = built(&plans[0].clone().projection(|pieces| place_of(*pieces, 0)));
        let sum = Table::sum([Table::max([weaker, first.clone()]), Table::sum([]), second.clone()]);
        checker.admissible(&sum).unwrap();
        let pair = Sum(first, second);
        for (pieces, _) in checker.exact_costs() {
            let difference = estimate(&space, &sum, pieces) < estimate(&space, &pair, pieces);
            assert!(!difference, "seed {seed}");
        }
        let twice = checker.counted_once(&[plan(&space, 99, 4), plan(&space, 99, 3)]);
        refused += usize::from(twice.is_err_and(|found| found.flaw == Flaw::CountedTwice));
    }
    assert!(refused > 20);
}

#[test]
fn a_symmetry_raises_the_estimate_and_a_false_one_is_found() {
    let swap = |place: usize| {
        let mut shuffle = SOLVED;
        shuffle.swap(place, place + 1);
        (shuffle, 1)
    };
    let space = Shuffles { moves: (0..4).map(swap).collect(), least_action_cost: 1 };
    let mirror = |pieces: &Pieces| SOLVED.map(|place| 4 - pieces[usize::from(4 - place)]);
    let checker = Checker::explore(&space, [SOLVED], 120).unwrap();
    checker.symmetry(mirror).unwrap();
    let direct = built(&plan(&space, 1 << 16, 2));
    let both = direct.clone().with_symmetries([mirror]);
    checker.admissible(&both).unwrap();
    let state = [0, 1, 4, 3, 2];
    assert_eq!(
        (estimate(&space, &direct, &state), estimate(&space, &both, &state)),
        (Some(0), Some(3))
    );

    let reverse = |pieces: &Pieces| SOLVED.map(|place| pieces[usize::from(4 - place)]);
    let turn = |pieces: &Pieces| SOLVED.map(|place| (pieces[usize::from(place + 4) % 5] + 1) % 5);
    for found in [checker.symmetry(reverse), checker.symmetry(turn)] {
        assert_eq!(found.unwrap_err().flaw, Flaw::WrongSymmetry);
    }
}

#[test]
fn a_broken_condition_is_an_error_of_the_build_and_a_counterexample() {
    let ring = |back: u32| {
        Graph::new(9, (0..9).flat_map(move |n| [(n, (n + 1) % 9, 1), ((n + 1) % 9, n, back)]), 0)
    };
    let (fair, uphill) = (ring(1), ring(2));
    let cases = [
        (&uphill, Table::plan(&uphill, [0], 999), "no way back", Flaw::Irreversible),
        (
            &fair,
            Table::plan(&fair, [0], 999).projection(|n| n / 2),
            "one projection",
            Flaw::WrongProjection,
        ),
        (&fair, Table::plan(&fair, [4], 999), "0 is a goal", Flaw::WrongProjection),
        (&fair, Table::plan(&fair, [], 999), "no goal", Flaw::WrongProjection),
        (
            &fair,
            Table::plan(&fair, [0], 999).counting(|_, edge| edge % 2 == 0),
            "no way back",
            Flaw::Irreversible,
        ),
    ];
    for (graph, plan, words, flaw) in cases {
        let error = plan.build(&Limits::none()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(Checker::explore(graph, [0], 9).unwrap().table(&plan).unwrap_err().flaw, flaw);
    }
    let fractions = fair.map(f64::from);
    let refusal = Table::plan(&fractions, [0], 999).build(&Limits::none()).err();
    assert_eq!(refusal, Some(BuildError::Search(Error::UnsupportedCost)));
}

#[test]
fn looking_up_lazily_expands_what_looking_up_everything_does() {
    for seed in (0..60).filter(|seed| Shuffles::seeded(*seed).moves.iter().all(|one| one.1 > 0)) {
        let space = Shuffles::seeded(seed);
        let nothing = Table::dense(PatternDatabase::from_bytes(vec![0]), |_| 0);
        let near = Table::max([built(&plan(&space, 150, 5)), nothing.clone()]);
        let heuristic = Max(Sum(nothing, built(&plan(&space, 900, 2))), near);
        for (start, distance) in space.reference(|cost| cost).into_iter().step_by(11) {
            let search = || DepthFirst::idastar(&space, ByRef(&heuristic));
            let [together, singly] = [search(), search().expansion(Expansion::Lazy)]
                .map(|search| search.start(start).run(&Limits::none()).unwrap());
            assert_eq!((together.cost(), &together.solution), (Some(distance), &singly.solution));
            assert_eq!(together.stats.iterations, singly.stats.iterations);
            assert_eq!(together.stats.expanded, singly.stats.expanded, "seed {seed}");
        }
    }
}

#[derive(Default)]
pub struct Reports(pub Vec<(u64, u64)>);

impl<S: SearchSpace> Observer<S> for Reports {
    fn table_progress(&mut self, done: u64, total: u64) {
        self.0.push((done, total));
    }
}

impl Reports {
    pub fn rise_to_their_total(&self) -> bool {
        let ends_whole = self.0.last().is_some_and(|&(done, total)| done == total && total > 0);
        ends_whole && self.0.len() > 2 && self.0.is_sorted_by(|a, b| a.0 <= b.0 && a.0 <= a.1)
    }
}

/// A move flips one of 13 bits.
fn bits() -> Graph<u32> {
    let flips = (0..1 << 13).flat_map(|word| (0..13).map(move |bit| (word, word ^ 1 << bit, 1)));
    let mut graph = Graph::new(1 << 13, flips, 0);
    graph.least_action_cost = 1;
    graph
}

#[test]
fn a_build_obeys_its_limits_and_reports_its_progress() {
    let space = bits();
    let plan = Table::plan(&space, [0], 1 << 15);
    let stop = |limits| plan.build(&limits).err();
    assert_eq!(stop(Limits::none().memory(2 << 15)), Some(BuildError::Stopped(StopReason::Memory)));
    assert_eq!(stop(Limits::none().nodes(100)), Some(BuildError::Stopped(StopReason::Nodes)));
    let mut reports = Reports::default();
    plan.entries(&Limits::none().memory((3 << 15) + 100), &mut reports).unwrap();
    assert!(reports.rise_to_their_total(), "{:?}", reports.0);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_build_the_table_that_one_does() {
    // Only a large plan is shared out from the start, and only a small one runs out of room.
    let space = bits();
    for bytes in [1 << 14, 1 << 22] {
        let [alone, shared] = [1, 3].map(|threads| {
            let table = Table::plan(&space, [0], bytes).threads(threads).build(&Limits::none());
            let table = table.unwrap();
            (0..1 << 13).map(|word| estimate(&space, &table, &word).unwrap()).collect::<Vec<_>>()
        });
        assert_eq!(alone, shared);
        assert!(shared.iter().zip(0u32..).all(|(&value, word)| value <= word.count_ones()));
        assert!(shared.iter().sum::<u32>() > 4 << 13);
    }
}
