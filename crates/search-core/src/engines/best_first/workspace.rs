//! The memory that one search hands to the next.

use super::nodes::Records;
use std::fmt;

/// The memory of a finished [`BestFirst`](crate::BestFirst) search, emptied for the next one. That
/// one may have another space and heuristic, with the same types of state, action, cost and memo.
///
/// ```
/// use search_core::{BestFirst, Limits, Search, best_first::Workspace, from_fn};
///
/// let mut workspace = Workspace::default();
/// for goal in [30, 10, 20] {
///     let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == goal);
///     let mut search = BestFirst::dijkstra(&line).starts_in(workspace, [0]);
///     assert_eq!(search.run(&Limits::none())?.cost(), Some(goal));
///     workspace = search.into_workspace();
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
pub struct Workspace<Action, Cost, Memo, F, C> {
    pub(super) frontier: F,
    pub(super) closed: C,
    pub(super) records: Records<Action, Cost, Memo>,
    pub(super) bytes: usize,
}

impl<Action, Cost, Memo, F, C> Workspace<Action, Cost, Memo, F, C> {
    /// An empty workspace with this frontier and closed set.
    pub fn new(frontier: F, closed: C) -> Self {
        Self { frontier, closed, records: Records::default(), bytes: 0 }
    }
}

impl<Action, Cost, Memo, F: Default, C: Default> Default for Workspace<Action, Cost, Memo, F, C> {
    fn default() -> Self {
        Self::new(F::default(), C::default())
    }
}

impl<Action, Cost, Memo, F, C> fmt::Debug for Workspace<Action, Cost, Memo, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
