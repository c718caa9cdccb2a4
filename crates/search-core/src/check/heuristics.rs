//! Checks of a heuristic.

use super::{Checker, Flaw, Verdict};
use crate::cost::Arithmetic;
use crate::space::hash::StateMap;
use crate::{Cost, Heuristic, SearchSpace};

/// Floats may differ by this share through rounding alone.
const ROUNDING: f64 = 1e-6;

impl<S: SearchSpace> Checker<'_, S> {
    /// The estimate is never above the true cost, and only states without a goal are dead ends.
    pub fn admissible(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        self.each_state(Flaw::Inadmissible, |state, exact| {
            match (heuristic.value(&heuristic.init(state)), exact) {
                (Some(h), _) if !h.is_valid() => Some(format!("the estimate is {h}")),
                (Some(h), Some(exact)) if exceeds::<S::Cost>(h.to_code(), exact.to_code()) => {
                    let at_most = if self.is_complete { "" } else { "at most " };
                    Some(format!("the estimate is {h} but the true cost is {at_most}{exact}"))
                }
                (None, Some(exact)) => Some(format!("a dead end has a solution of cost {exact}")),
                _ => None,
            }
        })
    }

    /// No action lowers the estimate by more than it costs, so A* never reopens a state.
    pub fn consistent(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        self.each_action(Flaw::Inconsistent, |state, _, child, cost| {
            let before = heuristic.value(&heuristic.init(state))?;
            let after = heuristic.value(&heuristic.init(child))?;
            exceeds::<S::Cost>(
                before.to_code(),
                S::Cost::add_codes(after.to_code(), cost.to_code()),
            )
            .then(|| format!("the estimate falls from {before} to {after} for a cost of {cost}"))
        })
    }

    /// Updating gives the value that starting afresh does, also from a memo that was itself updated.
    pub fn incremental(&self, heuristic: &impl Heuristic<S>) -> Verdict<S> {
        let mut memos = StateMap::default();
        self.each_action(Flaw::WrongUpdate, |state, action, child, _| {
            let parent = memos.entry(state.clone()).or_insert_with(|| heuristic.init(state));
            heuristic.value(parent)?;
            let memo = heuristic.update(parent, action, child);
            let (updated, fresh) =
                (heuristic.value(&memo), heuristic.value(&heuristic.init(child)));
            memos.entry(child.clone()).or_insert(memo);
            let differ = match (updated.map(Arithmetic::to_code), fresh.map(Arithmetic::to_code)) {
                (Some(a), Some(b)) => exceeds::<S::Cost>(a.max(b), a.min(b)),
                (a, b) => a != b,
            };
            differ
                .then(|| format!("the update gives {updated:?} but a fresh start gives {fresh:?}"))
        })
    }
}

fn exceeds<C: Cost>(code: u64, limit: u64) -> bool {
    code > if C::IS_EXACT { limit } else { C::scale_code(limit, 1.0 + ROUNDING) }
}
