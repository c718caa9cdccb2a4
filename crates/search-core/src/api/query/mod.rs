//! A [`Query`] and what it returns.

mod algorithms;
mod answering;
mod both_ways;
mod census;
mod closure;
mod error;
mod estimate;
mod field;
mod in_workspace;
mod lists;
mod posed;
mod reachable;
#[cfg(feature = "parallel")]
mod sharing;
pub(super) mod source;
pub(super) mod steps;
mod task;
#[cfg(feature = "parallel")]
mod threads;
mod wrappers;

pub use crate::algorithms::lists::{CheapestPaths, Paths};
pub use answering::Answer;
pub use census::Census;
pub use error::{CycleError, QueryError};
pub use estimate::Estimate;
pub use field::Field;
pub use in_workspace::InWorkspace;
pub use lists::Solutions;
pub use reachable::{Reachable, Reached};
pub use task::Task;
#[cfg(feature = "parallel")]
pub use threads::Threaded;

use crate::cost::Quantity;
use crate::heuristic::Zero;
use crate::{Heuristic, Limits, Path, Rule, SearchSpace};
use closure::Local;
use estimate::FnHeuristic;
use posed::{FnGoal, Lifted, OwnGoal, Posed};
use source::{InSpace, Source};
use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use steps::{Fallible, Labelled, Plain, Steps, Unweighted, Weighted};
use wrappers::{OrNearest, Ruled, Watched};

/// A path in the types of the source `P`.
type PathIn<P> = Path<<P as Source>::State, <P as Source>::Action, <P as Source>::Cost>;

/// One question: a start, where each state leads, a goal, perhaps a heuristic and limits. The last
/// call names the algorithm.
///
/// Closures may be `FnMut` and need no types, and a cost may be any [`Quantity`]. A search may call
/// a closure any number of times, in any order, and its guarantee holds if:
///
/// - each closure gives the same answer for equal states, every time;
/// - no step costs less than zero, which is an error except in [`bellman_ford`](Self::bellman_ford);
/// - the heuristic is never more than the cost of a cheapest way to a goal. It need not be consistent.
///
/// ```
/// use search_core::Query;
///
/// let query = Query::weighted(1u32, |&n| [(n + 1, 1), (n * 3, 2)]).goal(|&n| n == 28);
/// let outcome = query.heuristic(|&n| (n <= 28).then_some(0)).astar()?;
/// assert_eq!(outcome.solution.unwrap().states, [1, 3, 9, 27, 28]);
/// # Ok::<(), search_core::query::QueryError>(())
/// ```
///
/// A path from closures is its states: its actions are `()`, and no closure is called again to
/// rebuild it. For a path with actions, give the successors [labels](Query::labelled).
#[must_use = "a query does nothing until an algorithm is named"]
pub struct Query<P: Source, G = OwnGoal, H = Zero>(Parts<P, G, H>);

#[doc(hidden)]
pub struct Parts<P: Source, G, H> {
    source: P,
    start: P::State,
    more_starts: Vec<P::State>,
    goal: G,
    heuristic: H,
    limits: Limits,
}

impl<D: Deref<Target: SearchSpace + Sized>> Query<InSpace<D>> {
    /// A query on a [`SearchSpace`], given as a `&`, a `Box` or an `Arc`. Its goal is the space's
    /// own, unless [another](Self::goal) is named.
    pub fn in_space(space: D, start: <D::Target as SearchSpace>::State) -> Self {
        Self::new(InSpace(space), start)
    }
}

impl<State: Clone + Eq + Hash, F, I, C: Quantity> Query<Steps<State, Plain<Local<F>, Weighted>>>
where
    F: FnMut(&State) -> I,
    I: IntoIterator<Item = (State, C)>,
{
    /// A query whose `successors` lists each next state with the cost of the step.
    pub fn weighted(start: State, successors: F) -> Self {
        Self::new(Steps::plain(successors), start)
    }
}

impl<State: Clone + Eq + Hash, F, I> Query<Steps<State, Plain<Local<F>, Unweighted>>>
where
    F: FnMut(&State) -> I,
    I: IntoIterator<Item = State>,
{
    /// A query whose `successors` lists the next states. Each step costs `1u32`, so BFS and DFID
    /// find a cheapest solution and say so.
    pub fn unweighted(start: State, successors: F) -> Self {
        Self::new(Steps::plain(successors), start)
    }
}

impl<State: Clone + Eq + Hash, F, I, C: Quantity, Label: Clone>
    Query<Steps<State, Plain<Local<F>, Labelled>>>
where
    F: FnMut(&State) -> I,
    I: IntoIterator<Item = (State, C, Label)>,
{
    /// Like [`weighted`](Query::weighted), with a label on each step, such as its edge or its move.
    /// The labels are the path's actions.
    ///
    /// The search keeps no labels. It finds them again by calling `successors` once more for each
    /// state of the path, so that must list the same steps each time.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let sums = Query::labelled(1, |&n| [(n + 1, 1, "add 1"), (n * 3, 2, "triple")]);
    /// let path = sums.goal(|&n| n == 10).dijkstra()?.solution.unwrap();
    /// assert_eq!(path.actions, ["triple", "triple", "add 1"]);
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[doc(alias = "labeled", alias = "edges")]
    pub fn labelled(start: State, successors: F) -> Self {
        Self::new(Steps::plain(successors), start)
    }
}

impl<State: Clone + Eq + Hash, F, I, C: Quantity, E>
    Query<Steps<State, Fallible<Local<F>, Weighted, E>>>
where
    F: FnMut(&State) -> Result<I, E>,
    I: IntoIterator<Item = (State, C)>,
{
    /// Like [`weighted`](Query::weighted), for `successors` that can fail. The first error ends
    /// the search at once, and comes back as [`QueryError::Successors`].
    ///
    /// ```
    /// use search_core::{Query, query::QueryError};
    ///
    /// let links = |&page: &u32| if page < 3 { Ok([(page + 1, 1)]) } else { Err("offline") };
    /// let failed = Query::try_weighted(0, links).goal(|&page| page == 9).dijkstra();
    /// assert_eq!(failed, Err(QueryError::Successors("offline")));
    /// ```
    pub fn try_weighted(start: State, successors: F) -> Self {
        Self::new(Steps::fallible(successors), start)
    }
}

impl<State: Clone + Eq + Hash, F, I, E> Query<Steps<State, Fallible<Local<F>, Unweighted, E>>>
where
    F: FnMut(&State) -> Result<I, E>,
    I: IntoIterator<Item = State>,
{
    /// Like [`unweighted`](Query::unweighted), for `successors` that can [fail](Query::try_weighted).
    pub fn try_unweighted(start: State, successors: F) -> Self {
        Self::new(Steps::fallible(successors), start)
    }
}

impl<State: Clone + Eq + Hash, F, I, C: Quantity, Label: Clone, E>
    Query<Steps<State, Fallible<Local<F>, Labelled, E>>>
where
    F: FnMut(&State) -> Result<I, E>,
    I: IntoIterator<Item = (State, C, Label)>,
{
    /// Like [`labelled`](Query::labelled), for `successors` that can [fail](Query::try_weighted).
    pub fn try_labelled(start: State, successors: F) -> Self {
        Self::new(Steps::fallible(successors), start)
    }
}

impl<P: Source> Query<P> {
    #[inline]
    fn new(source: P, start: P::State) -> Self {
        Self(Parts {
            source,
            start,
            more_starts: Vec::new(),
            goal: OwnGoal,
            heuristic: Zero,
            limits: Limits::none(),
        })
    }
}

impl<P: Source, G, H> Query<P, G, H> {
    /// Says which states are goals. States that share a [key](SearchSpace::key) must agree. A space's own
    /// rule of dominance is for its own goals, and is then not used.
    #[inline]
    pub fn goal<F: FnMut(&P::State) -> bool>(self, is_goal: F) -> Query<P, FnGoal<Local<F>>, H> {
        let Parts { source, start, more_starts, heuristic, limits, .. } = self.0;
        Query(Parts {
            source,
            start,
            more_starts,
            goal: FnGoal(Local::new(is_goal)),
            heuristic,
            limits,
        })
    }

    /// Estimates the cost from a state to a goal, and must never overestimate. It returns a cost,
    /// or an `Option` of one in which `None` says that no goal can be reached.
    #[inline]
    pub fn heuristic<F, R>(self, estimate: F) -> Query<P, G, FnHeuristic<Local<F>>>
    where
        F: FnMut(&P::State) -> R,
        R: Estimate<P::Cost>,
    {
        self.with_heuristic(FnHeuristic(Local::new(estimate)))
    }

    /// Like [`heuristic`](Self::heuristic), for a type that implements [`Heuristic`].
    #[inline]
    pub fn guided_by<T: Heuristic<P::Space>>(self, heuristic: T) -> Query<P, G, Lifted<T>> {
        self.with_heuristic(Lifted(heuristic))
    }

    #[inline]
    fn with_heuristic<T>(self, heuristic: T) -> Query<P, G, T> {
        let Parts { source, start, more_starts, goal, limits, .. } = self.0;
        Query(Parts { source, start, more_starts, goal, heuristic, limits })
    }

    /// Adds starts. The search is from whichever is best.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.0.more_starts.extend(starts);
        self
    }

    /// Calls `report` with the two states and the cost of a step that is negative or NaN, before the
    /// search ends with [`Error::InvalidCost`](crate::Error::InvalidCost).
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let mut fault = None;
    /// let query = Query::weighted(0, |&n| [(n + 1, 7 - n)]).goal(|&n| n == 100);
    /// let answer = query.on_invalid_cost(|&from, &to, cost| fault = Some((from, to, cost))).dijkstra();
    /// assert!(answer.is_err());
    /// assert_eq!(fault, Some((8, 9, -1)));
    /// ```
    pub fn on_invalid_cost<F>(self, report: F) -> Query<Watched<P, F>, G, H>
    where
        F: FnMut(&P::State, &P::State, P::Cost),
    {
        self.wrapped(|source| Watched(source, report.into()))
    }

    /// Drops a state if another has the same `group`, `is_no_worse`, and was no dearer to reach.
    /// [`Dominance`](crate::Dominance) says what must hold, and which algorithms use it.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// // A state is a town and the time. The slow road is cheap, and the gates close at 30.
    /// let roads = |&(town, time): &(u32, u32)| [((town + 1, time + 5), 1), ((town + 1, time + 1), 2)];
    /// let outcome = Query::weighted((0, 0), |at| roads(at).into_iter().filter(|step| step.0.1 <= 30))
    ///     .goal(|&(town, _)| town == 10)
    ///     .dominance(|&(town, _)| town, |a, b| a.1 <= b.1)
    ///     .dijkstra()?;
    /// assert_eq!(outcome.cost(), Some(15));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[doc(alias = "resource", alias = "pareto")]
    pub fn dominance<Group: Eq + Hash, K, F>(
        self,
        group: K,
        is_no_worse: F,
    ) -> Query<Ruled<P, Rule<K, F>>, G, H>
    where
        K: Fn(&P::State) -> Group,
        F: Fn(&P::State, &P::State) -> bool,
    {
        self.wrapped(|source| Ruled(source, Rule::new(group, is_no_worse)))
    }

    /// If it finds no solution, the outcome's `nearest` is the way to the state with the lowest
    /// estimate, and among those the cheapest. A search that keeps no states finds it by a second
    /// one, with A*. A task or a query in a workspace has none while it is paused.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let fenced = Query::unweighted(0u32, |&x| (x < 6).then_some(x + 1)).goal(|&x| x == 9);
    /// let outcome = fenced.heuristic(|x| x.abs_diff(9)).or_nearest().astar()?;
    /// assert_eq!(outcome.nearest.unwrap().states.last(), Some(&6));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[doc(alias = "closest", alias = "partial")]
    pub fn or_nearest(self) -> Query<OrNearest<P>, G, H> {
        self.wrapped(OrNearest)
    }

    fn wrapped<W: Source<State = P::State>>(self, wrap: impl FnOnce(P) -> W) -> Query<W, G, H> {
        let Parts { source, start, more_starts, goal, heuristic, limits } = self.0;
        Query(Parts { source: wrap(source), start, more_starts, goal, heuristic, limits })
    }

    #[inline]
    pub(crate) fn untimed(mut self) -> Self {
        self.0.limits.is_untimed = true;
        self
    }

    /// Sets limits on nodes, time, memory and cost.
    pub fn within(mut self, limits: &Limits) -> Self {
        self.0.limits = limits.clone();
        self
    }

    #[inline]
    pub(super) fn into_parts(self) -> (Posed<P, G>, impl Iterator<Item = P::State>, H, Limits) {
        let Parts { source, start, more_starts, goal, heuristic, limits } = self.0;
        let starts_for_nearest = if P::SEEKS_NEAREST {
            std::iter::once(&start).chain(&more_starts).cloned().collect()
        } else {
            Vec::new()
        };
        let starts = std::iter::once(start).chain(more_starts);
        (Posed { source, goal, starts_for_nearest }, starts, heuristic, limits)
    }

    /// The same parts, for a walk that looks for no goal.
    fn without_goal(self) -> (Posed<P, OwnGoal>, impl Iterator<Item = P::State>, H, Limits) {
        let Parts { source, start, more_starts, heuristic, limits, .. } = self.0;
        Query(Parts { source, start, more_starts, goal: OwnGoal, heuristic, limits }).into_parts()
    }
}

impl<P: Source, G, H> fmt::Debug for Query<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("limits", &self.0.limits).finish_non_exhaustive()
    }
}
