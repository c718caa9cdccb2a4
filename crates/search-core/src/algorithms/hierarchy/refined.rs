//! A hierarchy as a heuristic for the other algorithms.

use super::Hierarchy;
use super::oracle::Oracle;
use crate::cost::Arithmetic;
use crate::{Heuristic, Limits, SearchSpace};
use std::sync::{Mutex, PoisonError};

/// A part is given up after this many slacks, since it may have no solution at all.
const MAX_SLACKS: usize = 24;
/// The expansions that parts may take: at most so many at once, and so many for each estimate.
const FULL_ALLOWANCE: u64 = 100_000;
const ALLOWANCE_PER_ESTIMATE: u64 = 16;

/// The base estimate of a [`Hierarchy`], plus the excesses of its best split. Parts are solved when
/// they are first needed, and remembered.
///
/// The work on parts is rationed, so that one hard part cannot stall a search. An estimate may
/// therefore rise when it is asked for again; it is always admissible.
///
/// ```
/// use search_core::hierarchy::{Hierarchy, Refined};
/// use search_core::{SearchResult, SearchSpace, astar};
///
/// fn solve<S: SearchSpace>(space: &S, start: S::State, parts: impl Hierarchy<S>) -> SearchResult<S> {
///     astar(space, start, Refined::new(parts, 64 << 20))
/// }
/// ```
pub struct Refined<S: SearchSpace, H: Hierarchy<S>>(Mutex<Inner<S, H>>);

struct Inner<S: SearchSpace, H: Hierarchy<S>> {
    oracle: Oracle<S, H>,
    last_expansion: u64,
    max_excess: u32,
}

impl<S: SearchSpace, H: Hierarchy<S>> Refined<S, H> {
    /// A heuristic that remembers its parts in at most `bytes`. No search's limit counts those.
    pub fn new(hierarchy: H, bytes: usize) -> Self {
        let max_excess = (0..MAX_SLACKS).fold(0, |slack, _| hierarchy.next_slack(slack));
        let oracle = Oracle::new(hierarchy, bytes);
        Self(Mutex::new(Inner { oracle, last_expansion: FULL_ALLOWANCE, max_excess }))
    }

    /// Stops its work on parts at these limits on time and nodes, counted from now, or on a cancel.
    /// Without them, one estimate may take a tenth of a second.
    #[must_use]
    pub fn within(mut self, limits: &Limits) -> Self {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).oracle.obey(limits);
        self
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Inner<S, H> {
    /// The excess of one part, or a lower bound if the allowance runs out.
    #[inline]
    fn excess(&mut self, state: &S::State, index: usize) -> u64 {
        let part = self.oracle.hierarchy().part(state, index);
        self.oracle.excess(&part, 0..self.max_excess, self.last_expansion).into()
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Heuristic<S> for Refined<S, H> {
    type Memo = Option<S::Cost>;

    fn init(&self, state: &S::State) -> Option<S::Cost> {
        let inner = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let hierarchy = inner.oracle.hierarchy();
        let (base, unit) = (hierarchy.estimate(state)?, hierarchy.unit().to_code());
        if !base.is_valid() || !S::Cost::IS_EXACT {
            return Some(base);
        }
        let most = inner.oracle.expanded() + FULL_ALLOWANCE;
        inner.last_expansion = most.min(inner.last_expansion + ALLOWANCE_PER_ESTIMATE);
        let splits = 0..hierarchy.split_count(state);
        let excess =
            splits.map(|split| inner.excess(state, 2 * split) + inner.excess(state, 2 * split + 1));
        let added = unit.saturating_mul(excess.max().unwrap_or(0));
        Some(S::Cost::from_code(base.to_code().saturating_add(added)))
    }

    #[inline]
    fn value(&self, memo: &Option<S::Cost>) -> Option<S::Cost> {
        *memo
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> std::fmt::Debug for Refined<S, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Refined").finish_non_exhaustive()
    }
}
