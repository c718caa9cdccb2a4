//! The search that chooses for itself.

use crate::algorithms::auto;
use crate::algorithms::depth_first::borrowing;
use crate::run::OnSpace;
use crate::{Heuristic, Limits, Search, SearchResult, SearchSpace};
use std::fmt::{self, Debug};

/// A cheapest solution within the limit on memory, if the heuristic never overestimates. There is no
/// algorithm to choose.
///
/// It runs A* while that fits, and while so many paths meet that remembering states pays. Then it
/// goes on depth-first from A*'s frontier, and the stored states still prune. Its bounds rise fast
/// enough to double the work with each pass, however many values f takes. Where most paths meet and
/// the states are far too many for the memory, as on a huge grid, nothing helps: set a time limit.
///
/// Where no path turns back and the heuristic leads the way, or there is a rule of
/// [dominance](crate::Dominance), beams run on the side, so that a limit leaves a solution.
///
/// ```
/// use search_core::{Limits, from_fn, solve};
///
/// // Far more states than fit in 100 kB.
/// let tree = from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 100_000);
/// let outcome = solve(&tree, 1, |_: &u32| 0, &Limits::none().memory(100_000))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(16), true));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn solve<S: SearchSpace>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S>,
    limits: &Limits,
) -> SearchResult<S> {
    Auto::new(space, heuristic).start(start).run(limits)
}

/// Like [`solve`], on as many threads as the [limits](Limits::threads) allow.
///
/// Needs the feature `parallel`.
#[cfg(feature = "parallel")]
pub fn solve_in_parallel<S>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S, Memo: Send + Sync> + Sync,
    limits: &Limits,
) -> SearchResult<S>
where
    S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
{
    Auto::new(space, heuristic).start_in_parallel(start).run(limits)
}

/// Sets up [`solve`] as a [`Search`], which can be paused and observed.
#[must_use]
pub struct Auto<'a, S, H> {
    space: &'a S,
    heuristic: H,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Auto<'a, S, H> {
    /// The heuristic must never overestimate.
    pub fn new(space: &'a S, heuristic: H) -> Self {
        Self { space, heuristic }
    }

    /// A search on one thread. It does nothing until it is [run](Search::run).
    pub fn start(self, start: S::State) -> impl Search<S> + Debug + use<'a, S, H> {
        let Self { space, heuristic } = self;
        let engine = auto::alone(space, &heuristic, borrowing(space), vec![start]);
        OnSpace::new(space, heuristic, engine)
    }

    /// A search on as many threads as the [limits](Limits::threads) allow.
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn start_in_parallel(self, start: S::State) -> impl Search<S> + Debug + use<'a, S, H>
    where
        S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send + Sync> + Sync,
    {
        OnSpace::new(self.space, self.heuristic, auto::together::<S, H>(self.space, vec![start]))
    }
}

impl<S, H> Debug for Auto<'_, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auto").finish_non_exhaustive()
    }
}
