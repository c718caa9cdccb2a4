//! A hierarchy as a heuristic that knows the true cost.

use super::Hierarchy;
use super::oracle::Oracle;
use crate::cost::Arithmetic;
use crate::run::successor;
use crate::{Heuristic, Limits, SearchSpace};
use std::fmt;
use std::sync::{Mutex, PoisonError};

/// The true cost to the goal, as a [`Hierarchy`] proves it. A*, IDA* and DFBnB walk straight to the
/// goal with it; all their work is done in here, and is not in their counts.
///
/// Only a start is solved outright, which never ends if it has no solution that the base estimate
/// would rule out. A successor gets the lower bound that follows from its parent's cost, and that
/// bound is put to the test if the successor is expanded.
///
/// ```
/// use search_core::hierarchy::{Exact, Hierarchy};
/// use search_core::{SearchResult, SearchSpace, idastar};
///
/// fn solve<S: SearchSpace>(space: &S, start: S::State, parts: impl Hierarchy<S>) -> SearchResult<S> {
///     idastar(space, start, Exact::new(space, parts, 1 << 30))
/// }
/// ```
pub struct Exact<'a, S: SearchSpace, H: Hierarchy<S>> {
    space: &'a S,
    oracle: Mutex<Oracle<S, H>>,
}

/// A state with its base estimate and a lower bound on its excess.
#[derive(Clone, Debug)]
pub struct Claim<State, Cost> {
    state: State,
    base: u64,
    excess: u32,
    estimate: Cost,
}

impl<'a, S: SearchSpace, H: Hierarchy<S>> Exact<'a, S, H> {
    /// A heuristic that remembers its proofs in at most `bytes`. No search's limit counts those.
    pub fn new(space: &'a S, hierarchy: H, bytes: usize) -> Self {
        Self { space, oracle: Mutex::new(Oracle::new(hierarchy, bytes)) }
    }

    /// Stops proving at these limits on time and nodes, counted from now, or on a cancel. From then
    /// on it gives the lower bounds that it has.
    #[must_use]
    pub fn within(mut self, limits: &Limits) -> Self {
        self.oracle.get_mut().unwrap_or_else(PoisonError::into_inner).obey(limits);
        self
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Heuristic<S> for Exact<'_, S, H> {
    type Memo = Option<Claim<S::State, S::Cost>>;

    fn init(&self, state: &S::State) -> Self::Memo {
        let oracle = &mut *self.oracle.lock().unwrap_or_else(PoisonError::into_inner);
        let base = oracle.hierarchy().estimate(state)?;
        let is_sound = base.is_valid() && S::Cost::IS_EXACT;
        let excess = if is_sound { oracle.excess(state, 0..u32::MAX / 2, u64::MAX) } else { 0 };
        Some(claim(oracle.hierarchy(), state, base, excess))
    }

    fn update(&self, parent: &Self::Memo, action: &S::Action, child: &S::State) -> Self::Memo {
        let oracle = &mut *self.oracle.lock().unwrap_or_else(PoisonError::into_inner);
        let (parent, base) = (parent.as_ref()?, oracle.hierarchy().estimate(child)?);
        let cost = successor(self.space, &parent.state, action.clone()).1;
        if !(base.is_valid() && cost.is_valid() && S::Cost::IS_EXACT) {
            return Some(claim(oracle.hierarchy(), child, base, 0));
        }
        let unit = oracle.hierarchy().unit().to_code().max(1);
        let above = oracle.excess(&parent.state, parent.excess..parent.excess + 1, u64::MAX);
        let left = parent.base.saturating_add(unit.saturating_mul(above.into()));
        let excess = left.saturating_sub(cost.to_code().saturating_add(base.to_code())) / unit;
        Some(claim(oracle.hierarchy(), child, base, excess as u32))
    }

    fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
        memo.as_ref().map(|claim| claim.estimate)
    }
}

fn claim<S: SearchSpace>(
    hierarchy: &impl Hierarchy<S>,
    state: &S::State,
    base: S::Cost,
    excess: u32,
) -> Claim<S::State, S::Cost> {
    let added = hierarchy.unit().to_code().saturating_mul(excess.into());
    let sum = S::Cost::from_code(base.to_code().saturating_add(added));
    let estimate = if excess == 0 { base } else { sum };
    Claim { state: state.clone(), base: base.to_code(), excess, estimate }
}

impl<S: SearchSpace, H: Hierarchy<S>> fmt::Debug for Exact<'_, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exact").finish_non_exhaustive()
    }
}
