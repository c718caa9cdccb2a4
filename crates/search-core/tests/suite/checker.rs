//! The checker finds each kind of flaw, and none where there is none.

use crate::graph::random_graph;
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
        let graph = random_graph(&mut fastrand::Rng::with_seed(seed), |cost| cost);
        let (checker, exact) =
            (Checker::explore(&graph, 0..graph.nodes(), 100).unwrap(), graph.reference(f64::from));
        for (&node, cost) in checker.exact_costs() {
            assert_eq!(cost, exact[node].is_finite().then_some(exact[node] as u32));
        }
        checker.admissible(&graph).unwrap();
    }
}
