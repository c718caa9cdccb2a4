//! The interface of a search that has been set up.

use crate::{Limits, Observer, PathOf, SearchResult, SearchSpace};
use std::fmt;

/// A search that can be run, paused at a limit, and resumed.
///
/// On one thread, a resumed search gives the same path and counts as one that never paused; only a
/// [`Portfolio`](crate::Portfolio) may end sooner. Once it has ended, each further run returns the
/// same answer.
///
/// ```
/// use search_core::{BestFirst, Limits, Search, Status, from_fn};
///
/// let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 25);
/// let mut search = BestFirst::astar(&line, |n: &u32| 25 - n).start(0);
/// let paused = search.run(&Limits::none().nodes(10))?;
/// assert!(matches!(paused.status, Status::Stopped(_)));
/// assert_eq!(search.most_promising().unwrap().states.last(), Some(&10));
/// assert_eq!(search.step()?.stats.expanded, 11);
/// assert_eq!(search.run(&Limits::none())?.cost(), Some(25));
/// # Ok::<(), search_core::Error>(())
/// ```
pub trait Search<S: SearchSpace> {
    /// Like [`run`](Self::run), and reports to `observer` on the way.
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S>;

    /// Searches until the end, or until a limit is reached.
    fn run(&mut self, limits: &Limits) -> SearchResult<S> {
        self.run_observed(limits, &mut ())
    }

    /// Expands one node.
    fn step(&mut self) -> SearchResult<S> {
        self.run(&Limits::none().nodes(1))
    }

    /// The path to the state with the lowest estimate among those that the search still holds:
    /// all states for a best-first search, the current branch for a depth-first one. Among equals it is the cheapest.
    fn most_promising(&self) -> Option<PathOf<S>> {
        None
    }

    /// What the other members of a portfolio have proved and found, before each turn.
    #[doc(hidden)]
    fn hear(&mut self, _lower_bound: S::Cost, _best: Option<&PathOf<S>>) {}
}

impl<S: SearchSpace, T: Search<S> + ?Sized> Search<S> for Box<T> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        (**self).run_observed(limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        (**self).most_promising()
    }

    fn hear(&mut self, lower_bound: S::Cost, best: Option<&PathOf<S>>) {
        (**self).hear(lower_bound, best);
    }
}

impl<S: SearchSpace> fmt::Debug for dyn Search<S> + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}

impl<S: SearchSpace> fmt::Debug for dyn Search<S> + Send + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self as &dyn Search<S>).fmt(f)
    }
}
