//! The check of a search that has relied on tables or on move pruning. Both rest on promises that are
//! easy to break, and a broken one would make "cheapest" or "no solution" a lie.
//!
//! ```text
//! now and then during the search, and at its end:
//!     walk the space plainly: around the starts, the best path so far, and the goals
//!     find each walked state's cost to a goal within that sample
//!     if an estimate or the search's bound is higher: that is an error
//! before "no solution": walk all that the starts can reach
//! ```
//!
//! A sample that holds a whole space is a proof. The table's ledger keeps its costs for later searches.

mod effort;
mod sample;
mod verdict;
mod view;

pub(crate) use verdict::{GOAL_CURE, PRUNING_CURE};
pub(crate) use view::{Pruning, Subject};

use super::{Ending, Halt, Run, check_for_failure};
use crate::cost::Arithmetic;
use crate::heuristic::ledger::Case;
use crate::heuristic::origin::stamp_of;
use crate::space::hash::{hash_key, hash_state};
use crate::{Cost, Error, Heuristic, SearchSpace, StopReason};
use sample::Sample;
use verdict::Claim;
use view::Numbered;

/// The first review comes after so many expansions, and each later one after so many times more.
const FIRST_REVIEW: u64 = 1 << 12;
const REVIEW_GROWTH: u64 = 4;

/// The audit of one search, over all its runs.
pub(crate) struct Audit<State> {
    starts: Vec<State>,
    /// The count of expansions at which the search is to pause for a review.
    pub next_review: u64,
    /// At the last review: the successors that the search had made, and its best cost.
    reviewed: Option<(u64, f64)>,
    /// The walk that confirms "no solution", once the search has said so.
    confirmation: Option<(Sample, Vec<State>)>,
}

impl<State: Clone + Eq + std::hash::Hash> Audit<State> {
    pub fn new(starts: Vec<State>) -> Self {
        Self { starts, next_review: FIRST_REVIEW, reviewed: None, confirmation: None }
    }

    pub fn starts(&self) -> &[State] {
        &self.starts
    }

    /// Whether the search is over, and only [`check`](Self::check) has yet to end.
    pub fn is_confirming(&self) -> bool {
        self.confirmation.is_some()
    }

    /// Checks what a search has claimed when it `ended` or paused. Without a solution, `branch` gives
    /// some of the states that it has met.
    pub fn check<S, T>(
        &mut self,
        subject: &Subject<S, impl Heuristic<S>>,
        ended: &Result<Ending, Halt>,
        branch: &dyn Fn() -> Vec<State>,
        run: &mut Run<T>,
    ) -> Result<(), Halt>
    where
        S: SearchSpace<State = State>,
        T: SearchSpace<State = State>,
    {
        let expanded = run.work.stats.expanded;
        let is_due = expanded >= self.next_review;
        if is_due {
            self.next_review = expanded.saturating_mul(REVIEW_GROWTH);
        }
        let is_exhausted = run.best().is_none() && run.work.left_out.is_empty() && !subject.is_part;
        match ended {
            _ if subject.ledger().is_none() || self.starts.is_empty() => {}
            Err(Halt::Fault(_)) => {}
            Ok(Ending::Exhausted) if is_exhausted => self.confirm(subject, run)?,
            Ok(_) | Err(Halt::Stop(StopReason::Cost)) => self.review(subject, true, branch, run)?,
            Err(Halt::Stop(_)) => self.review(subject, is_due, branch, run)?,
        }
        Ok(check_for_failure(subject.space)?)
    }

    fn confirm<S: SearchSpace<State = State>>(
        &mut self,
        subject: &Subject<S, impl Heuristic<S>>,
        run: &mut Run<impl SearchSpace>,
    ) -> Result<(), Halt> {
        let (mut sample, mut states) = self.confirmation.take().unwrap_or_default();
        let mut view = Numbered::new(subject, &mut states, false);
        sample.is_tree = true;
        sample.starts =
            self.starts.iter().map(|start| view.add(start.clone(), &mut sample.index)).collect();
        let claim = Claim { lower_bound: f64::INFINITY, ..claim_of(subject, run) };
        let confirmed = effort::confirm(&mut sample, &mut view, &claim, run.work);
        if let Err(Halt::Stop(_)) = confirmed {
            self.confirmation = Some((sample, states));
        }
        confirmed
    }

    fn review<S: SearchSpace<State = State>>(
        &mut self,
        subject: &Subject<S, impl Heuristic<S>>,
        is_due: bool,
        branch: &dyn Fn() -> Vec<State>,
        run: &Run<impl SearchSpace<State = State>>,
    ) -> Result<(), Error> {
        let (mut claim, counts_moves) = (claim_of(subject, run), run.proved.fewest_moves.is_some());
        // A search that claims nothing, such as a greedy one, may use any estimate.
        let Some(ledger) = subject.ledger().filter(|_| claim.lower_bound > 0.0) else {
            return Ok(());
        };
        if subject.is_part {
            claim.lower_bound = 0.0;
        }
        let case = case_of(subject, run.best().is_some(), counts_moves);
        let hashes: Vec<_> =
            self.starts.iter().map(|start| hash_state(subject.space, start)).collect();
        let scope = ledger.consult(case, &hashes, &|true_cost| claim.agrees_with(true_cost));
        let is_due = is_due || self.reviewed.is_none_or(|(_, best)| claim.best < best);
        let Some(mut scope) = scope.filter(|scope| scope.is_thorough || is_due) else {
            return Ok(());
        };

        let generated = run.work.stats.generated;
        let before = self.reviewed.replace((generated, claim.best)).map_or(0, |last| last.0);
        let sizes = (
            generated.saturating_sub(before),
            subject.tables.map(|tables| tables.facts).unwrap_or_default(),
        );
        let path = run.best().map_or_else(branch, |best| best.states.clone());
        let goals =
            subject.tables.and_then(|tables| tables.goals).filter(|_| subject.goals.is_none());
        loop {
            let (mut sample, mut states) = (Sample::default(), Vec::new());
            let mut view = Numbered::new(subject, &mut states, counts_moves);
            for goal in goals.filter(|_| scope.is_thorough).map_or(Vec::new(), |goals| goals()) {
                if subject.space.is_goal(&goal) {
                    view.add(goal, &mut sample.index);
                    sample.open_goals = sample.len();
                }
            }
            let mut add = |state: &State| view.add(state.clone(), &mut sample.index);
            // Tables go wrong near the goal, if anywhere.
            path.iter().rev().for_each(|state| _ = add(state));
            sample.starts = self.starts.iter().map(add).collect();
            match effort::examine(&mut sample, &mut view, (&claim, &scope), sizes, run.work) {
                Ok(coverage) => {
                    ledger.pass(case, scope, coverage, sample.successors);
                    return Ok(());
                }
                Err(_) if sample.relies_on_known_costs() => scope = scope.afresh(),
                Err(error) => {
                    ledger.fail();
                    return Err(error);
                }
            }
        }
    }
}

fn claim_of<S: SearchSpace, H>(subject: &Subject<S, H>, run: &Run<impl SearchSpace>) -> Claim {
    let (lower_bound, best) = match run.proved.fewest_moves {
        Some(moves) => (moves as f64, run.best().map(|path| (path.states.len() - 1) as f64)),
        None => (run.proved.lower.to_cost().to_f64(), run.best().map(|path| path.cost.to_f64())),
    };
    Claim {
        lower_bound,
        best: best.unwrap_or(f64::INFINITY),
        rounding: if S::Cost::IS_EXACT { 1e-13 } else { 1e-4 },
        assumed: subject.tables.map(|tables| tables.facts.assumed),
    }
}

fn case_of<S: SearchSpace, H>(
    subject: &Subject<S, H>,
    is_solved: bool,
    counts_moves: bool,
) -> Case {
    let pruning = subject.pruning.map_or(0, |pruning| pruning.ledger().number());
    let tables = subject.tables.map_or(0, |tables| tables.facts.stamp);
    Case {
        address: std::ptr::from_ref(subject.space).addr() ^ usize::from(counts_moves),
        stamp: stamp_of(stamp_of(tables, pruning), hash_key(&std::any::type_name::<(S, H)>())),
        has_goal: is_solved || subject.tables.is_none_or(|tables| tables.goals.is_some()),
    }
}
