//! The checker finds each kind of flaw, and none where there is none.

use crate::graph::seeded_graph;
use search_core::check::{Checker, ExploreError, Flaw};
use search_core::{Heuristic, Rank, SearchSpace, Unmake, Unrank};

/// A ring of ten with its goal at 0, and one planted flaw.
struct Ring(Option<Flaw>);

impl Ring {
    fn plant(&self, flaw: Flaw, at: u64) -> u64 {
        u64::from(self.0 == Some(flaw) && at == 3)
    }
}

impl SearchSpace for Ring {
    type State = u64;
    type Action = u64;
    type Cost = u64;

    fn actions(&self, _: &u64) -> impl Iterator<Item = u64> {
        [1, 9].into_iter()
    }

    fn apply(&self, at: &mut u64, step: u64) -> u64 {
        *at = (*at + step) % 10;
        1
    }

    fn is_goal(&self, at: &u64) -> bool {
        *at == 0
    }

    fn undoes(&self, previous: &u64, step: &u64) -> bool {
        previous != step || self.0 == Some(Flaw::WrongShortcut)
    }
}

impl Unmake for Ring {
    type Undo = u64;

    fn make(&self, at: &mut u64, step: u64) -> (u64, u64) {
        (self.apply(at, step), step)
    }

    fn unmake(&self, at: &mut u64, step: u64) {
        *at = (*at + 10 - step) % 10 + self.plant(Flaw::WrongUnmake, *at);
    }
}

impl Rank for Ring {
    fn rank_count(&self) -> u64 {
        10
    }

    fn rank(&self, at: &u64) -> u64 {
        at + self.plant(Flaw::WrongRank, *at)
    }
}

impl Unrank for Ring {
    fn unrank(&self, rank: u64) -> u64 {
        rank + self.plant(Flaw::WrongUnrank, rank)
    }
}

impl Heuristic<Self> for Ring {
    type Memo = u64;

    fn init(&self, &at: &u64) -> u64 {
        at.min(10 - at) + self.plant(Flaw::Inadmissible, at) - self.plant(Flaw::Inconsistent, at)
    }

    fn update(&self, _: &u64, _: &u64, child: &u64) -> u64 {
        self.init(child) + self.plant(Flaw::WrongUpdate, *child)
    }

    fn value(&self, memo: &u64) -> Option<u64> {
        Some(*memo)
    }
}

#[test]
fn each_planted_flaw_is_found() {
    use Flaw::*;
    let flaws = [
        Inadmissible,
        Inconsistent,
        WrongUpdate,
        WrongRank,
        WrongUnrank,
        WrongUnmake,
        WrongShortcut,
    ];
    for planted in flaws.map(Some).into_iter().chain([None]) {
        let ring = Ring(planted);
        let checker = Checker::explore(&ring, [5], 10).unwrap();
        let found = (checker.admissible(&ring))
            .and(checker.consistent(&ring))
            .and(checker.incremental(&ring))
            .and(checker.unrank())
            .and(checker.unmake())
            .and(checker.shortcuts());
        assert_eq!(found.err().map(|counterexample| counterexample.flaw), planted);
    }
}

#[test]
fn a_counterexample_reads_as_a_sentence() {
    let ring = Ring(Some(Flaw::Inconsistent));
    let found = Checker::explore(&ring, [5], 10).unwrap().consistent(&ring).unwrap_err();
    assert_eq!(found.to_string(), "the estimate falls from 4 to 2 for a cost of 1 at 4, taking 9");
}

#[test]
fn a_space_that_is_too_large_is_refused() {
    assert_eq!(Checker::explore(&Ring(None), [5], 9).err(), Some(ExploreError::TooLarge));
}

#[test]
fn exact_costs_match_the_reference() {
    for seed in 0..300 {
        let graph = seeded_graph(seed);
        let (checker, exact) =
            (Checker::explore(&graph, 0..graph.nodes(), 100).unwrap(), graph.reference(f64::from));
        for (&node, cost) in checker.exact_costs() {
            assert_eq!(cost, exact[node].is_finite().then_some(exact[node] as u32));
        }
        checker.admissible(&graph).unwrap();
    }
}

/// A counter to 9 that carries a flag, which its key leaves out. `leak` makes the flag matter.
struct Flagged {
    leak: fn(u64, bool) -> (u64, bool),
}

impl SearchSpace for Flagged {
    type State = (u64, bool);
    type Action = bool;
    type Cost = u64;

    fn actions(&self, &(at, _): &(u64, bool)) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(move |_| at < 9)
    }

    fn apply(&self, state: &mut (u64, bool), flag: bool) -> u64 {
        let (stride, is_dear) = (self.leak)(state.0, state.1);
        *state = (state.0 + stride, flag);
        1 + u64::from(is_dear)
    }

    fn is_goal(&self, &(at, flag): &(u64, bool)) -> bool {
        at == 9 && (self.leak)(at, flag).0 == 1
    }

    fn key<'s>(&self, state: &'s (u64, bool)) -> impl Eq + std::hash::Hash + use<'s> {
        state.0
    }
}

#[test]
fn a_key_that_merges_different_states_is_found() {
    let flaw_of = |leak| {
        let space = Flagged { leak };
        Checker::explore(&space, [(0, false)], 100)
            .unwrap()
            .shortcuts()
            .err()
            .map(|found| (found.flaw, found.state.0))
    };
    assert_eq!(flaw_of(|_, _| (1, false)), None);
    assert_eq!(
        flaw_of(|at, flag| (1 + u64::from(flag && at == 4), false)),
        Some((Flaw::WrongKey, 4))
    );
    assert_eq!(flaw_of(|at, flag| (1, flag && at == 5)), Some((Flaw::WrongKey, 5)));
    assert_eq!(
        flaw_of(|at, flag| (1 + u64::from(flag && at == 9), false)),
        Some((Flaw::WrongKey, 9))
    );
}

#[test]
fn a_space_is_reversible_exactly_when_every_least_cost_is_the_same_both_ways() {
    let mut reversible = 0;
    for seed in 0..300 {
        let graph = seeded_graph(seed);
        let least = |from, to| {
            graph
                .edges
                .iter()
                .filter(|edge| (edge.0, edge.1) == (from, to))
                .map(|edge| edge.2)
                .min()
        };
        let expected = graph.edges.iter().all(|&(from, to, _)| least(from, to) == least(to, from));
        let checker = Checker::explore(&graph, 0..graph.nodes(), 100).unwrap();
        assert_eq!(
            checker.reversible().err().map(|found| found.flaw),
            (!expected).then_some(Flaw::Irreversible)
        );
        checker.mirrored_by(&graph.reversed()).unwrap();
        reversible += u32::from(expected);
    }
    assert!((20..280).contains(&reversible));
}

#[test]
fn a_sample_reaches_beyond_the_nearest_states_and_never_blames_the_innocent() {
    let steps = |&(x, y): &(i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1u32))
    };
    let plane = search_core::from_fn(steps, |&cell| cell == (0, 0));
    let distance = |&(x, y): &(i32, i32)| x.unsigned_abs() + y.unsigned_abs();
    let checker = Checker::sample(&plane, [(0, 0)], 2000, 1).unwrap();
    assert!(!checker.is_complete() && checker.exact_costs().count() <= 2000);
    checker
        .admissible(&distance)
        .and(checker.consistent(&distance))
        .and(checker.reversible())
        .unwrap();
    // The nearest 2,000 states lie within 32 steps.
    let wrong_far_out = |cell: &(i32, i32)| if distance(cell) > 33 { 1000 } else { 0 };
    assert_eq!(checker.admissible(&wrong_far_out).unwrap_err().flaw, Flaw::Inadmissible);
    assert!(Checker::sample(&Ring(None), [5], 100, 1).unwrap().is_complete());
}
