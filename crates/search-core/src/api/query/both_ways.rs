//! A query from both ends.

use super::Query;
use super::answering::Answer;
use super::posed::{Goal, Posed};
use super::source::Source;
use crate::algorithms::bidirectional::dijkstra_both_ways;
use crate::{Heuristic, from_fn};
use std::cell::RefCell;

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// Dijkstra's algorithm from the starts and from `end` at once: a cheapest path to `end`. The
    /// query's goal and heuristic play no part in that.
    ///
    /// `predecessors` lists each state from which a step leads to the given one, with that step's
    /// cost. If it disagrees with the successors near the start or on the path, that is
    /// [`Error::Irreversible`](crate::Error::Irreversible).
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let onward = |&n: &u32| [(n + 1, 1), (n * 2, 3)];
    /// let back = |&n: &u32| n.checked_sub(1).map(|m| (m, 1)).into_iter().chain((n % 2 == 0).then_some((n / 2, 3)));
    /// assert_eq!(Query::weighted(1, onward).bidirectional(40, back)?.cost(), Some(13));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn bidirectional<I>(
        self,
        end: P::State,
        predecessors: impl FnMut(&P::State) -> I,
    ) -> Answer<P>
    where
        I: IntoIterator<Item = (P::State, P::Cost)>,
    {
        let (space, starts, heuristic, limits) = self.into_parts();
        let predecessors = RefCell::new(predecessors);
        let wrap = |(state, cost)| (state, P::wrap(cost));
        let backward = from_fn(|to| predecessors.borrow_mut()(to).into_iter().map(wrap), |_| false);
        let result = dijkstra_both_ways((&space, starts), (&backward, end), &limits, true);
        space.answer(space.with_nearest(result, &heuristic, &limits, |_| None))
    }
}
