//! Queries for more than one path.

use super::error::QueryError;
use super::posed::{Goal, HasGoal, Posed};
use super::source::Source;
use super::{PathIn, Query};
use crate::Heuristic;
use crate::algorithms::lists::{CheapestPaths, SolutionList, all_cheapest};
use std::fmt;
use std::iter::FusedIterator;

type AllCheapest<P> = Result<
    Option<CheapestPaths<<P as Source>::State, <P as Source>::Cost>>,
    QueryError<<P as Source>::Failure>,
>;

impl<P: Source, G: HasGoal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// All cheapest solutions, by A*, or `None` if there is none within the limit on cost. Any other
    /// limit is an error.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let streets = Query::unweighted((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)]);
    /// let paths = streets.goal(|&corner| corner == (20, 20)).all_cheapest()?.unwrap();
    /// assert_eq!((paths.cost(), paths.count()), (40, Some(137_846_528_820)));
    /// assert_eq!(paths.states().len(), 21 * 21);
    /// assert_eq!(paths.iter().next().unwrap().len(), 41);
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn all_cheapest(self) -> AllCheapest<P> {
        self.find_all_cheapest(false)
    }

    /// With `passes_goals`, a solution may go on from a goal to another at no cost.
    pub(crate) fn find_all_cheapest(self, passes_goals: bool) -> AllCheapest<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let found = all_cheapest(&space, &heuristic, starts, &limits, passes_goals);
        Ok(found.map_err(|halt| space.explain(halt))?.map(|paths| paths.map_cost(P::unwrap)))
    }

    /// Every solution that visits no state twice, cheapest first: `take(k)` gives the k cheapest.
    ///
    /// It is one A* search that keeps its steps, and goes somewhat past the cost of the solution that
    /// is asked for. A solution ends at its first goal. Different actions or labels make different
    /// solutions; where steps have neither, only the cheapest between two states is taken. A limit on
    /// cost ends the list; any other limit is its last item, as an error.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let stairs = Query::weighted(0, |&n| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|step| step.0 <= 4));
    /// let costs: Vec<_> = stairs.goal(|&n| n == 4).solutions().map(|path| path.unwrap().cost).collect();
    /// assert_eq!(costs, [6, 7, 7, 7, 8]);
    /// ```
    #[doc(alias = "yen", alias = "k_shortest_paths")]
    pub fn solutions(self) -> Solutions<P, G, H> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let list = Some(SolutionList::new(&space, &heuristic, starts, &limits));
        Solutions { space, heuristic, list }
    }
}

/// The iterator of [`Query::solutions`].
#[must_use]
pub struct Solutions<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>> {
    space: Posed<P, G>,
    heuristic: H,
    /// `None` after the end.
    list: Option<SolutionList<Posed<P, G>, H::Memo>>,
}

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>> Iterator for Solutions<P, G, H> {
    type Item = Result<PathIn<P>, QueryError<P::Failure>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.list.as_mut()?.next(&self.space, &self.heuristic).transpose();
        if !matches!(next, Some(Ok(_))) {
            self.list = None;
        }
        Some(next?.map(P::shown_path).map_err(|halt| self.space.explain(halt)))
    }
}

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>> FusedIterator for Solutions<P, G, H> {}

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>> fmt::Debug for Solutions<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
