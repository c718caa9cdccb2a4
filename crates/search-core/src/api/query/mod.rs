//! A [`Query`] and what it returns.

mod census;
mod closure;
mod error;
mod estimate;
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
pub use census::Census;
pub use error::{CycleError, QueryError};
pub use estimate::Estimate;
pub use in_workspace::InWorkspace;
pub use lists::Solutions;
pub use posed::Answer;
pub use reachable::{Reachable, Reached};
pub use task::Task;
#[cfg(feature = "parallel")]
pub use threads::Threaded;

use crate::algorithms::auto;
use crate::algorithms::bellman_ford::BellmanFord;
use crate::algorithms::depth_first::borrowing;
use crate::algorithms::portfolio::AnytimeEngine;
use crate::algorithms::recipe::{self, BestFirstRecipe, DepthFirstRecipe};
use crate::cost::{Cost, Quantity};
use crate::duplicates::Branch;
use crate::frontier::Frontier;
use crate::heuristic::Zero;
use crate::run::{Halt, Tracked};
use crate::{Algorithm, Heuristic, Limits, Path, Rule, SearchSpace};
use closure::Local;
use estimate::FnHeuristic;
use posed::{FnGoal, HasGoal, Lifted, OwnGoal, Posed};
use source::{CostOf, InSpace, Source};
use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use steps::{Fallible, Labelled, Plain, Steps, Unweighted, Weighted};
use wrappers::{Ruled, Watched};

/// A path in the types of the source `P`.
type PathIn<P> = Path<<P as Source>::State, <P as Source>::Action, <P as Source>::Cost>;

/// One question: a start, where each state leads, a goal, perhaps a heuristic and limits. The last
/// call names the algorithm.
///
/// Closures may be `FnMut` and need no types, and a cost may be any [`Quantity`].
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
    fn unguided(self) -> Query<P, G> {
        self.with_heuristic(Zero)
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
        (Posed { source, goal }, std::iter::once(start).chain(more_starts), heuristic, limits)
    }
}

impl<P: Source, G: HasGoal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// A cheapest solution within the memory limit, with no algorithm to choose; see
    /// [`solve`](crate::solve).
    pub fn auto(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = auto::alone(&space, &heuristic, borrowing(&space), starts.collect());
        space.answer(Tracked::new(engine).finish(&space, &heuristic, &limits))
    }

    /// The best solution that the limits leave time for, with a lower bound; without limits, a
    /// cheapest one. See [`Portfolio::anytime`](crate::Portfolio::anytime).
    pub fn anytime(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = AnytimeEngine::<_, H>::new(&space, starts.collect());
        space.answer(Tracked::new(engine).finish(&space, &heuristic, &limits))
    }

    /// A*: a cheapest solution. It keeps every state it sees.
    #[inline]
    pub fn astar(self) -> Answer<P> {
        self.best_first(recipe::astar())
    }

    /// Dijkstra's algorithm, which is A* without the heuristic.
    #[inline]
    pub fn dijkstra(self) -> Answer<P> {
        self.unguided().astar()
    }

    /// Breadth-first search: the fewest moves, whatever they cost. It keeps every state it sees.
    #[inline]
    pub fn bfs(self) -> Answer<P> {
        self.unguided().best_first(recipe::bfs())
    }

    /// Depth-first search: any solution. In an infinite space it may miss all of them.
    pub fn dfs(self) -> Answer<P> {
        self.unguided().best_first(recipe::dfs())
    }

    /// IDA*: a cheapest solution. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there, or [`Algorithm::IdaStarWithTable`].
    pub fn idastar(self) -> Answer<P> {
        self.depth_first(recipe::IDASTAR)
    }

    /// Iterative deepening: the fewest moves, whatever they cost. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`bfs`](Self::bfs) there.
    pub fn dfid(self) -> Answer<P> {
        self.unguided().depth_first(recipe::DFID)
    }

    /// Depth-first branch and bound: a cheapest solution. It keeps one branch and its siblings.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there.
    pub fn dfbnb(self) -> Answer<P> {
        self.depth_first(recipe::DFBNB)
    }

    /// DFBnB in a [single pass](crate::DepthFirst::single_pass), for tours, knapsacks and other
    /// spaces in which every branch soon ends. It has a solution at once, which a limit returns.
    pub fn branch_and_bound(self) -> Answer<P> {
        self.depth_first(recipe::BRANCH_AND_BOUND)
    }

    /// Bellman and Ford's algorithm: a cheapest solution where costs may be below zero, or `None` if
    /// there is none within the limit on cost. Any other limit is an error. It visits every reachable
    /// state, so those must be finitely many, and the heuristic plays no part.
    ///
    /// A reachable cycle that costs less than nothing is an error that shows the cycle.
    ///
    /// ```
    /// use search_core::{Query, query::CycleError};
    ///
    /// let rebate = |&n: &u8| [vec![(1, 4), (2, 2)], vec![(2, -3)], vec![]][n as usize].clone();
    /// let path = Query::weighted(0, rebate).goal(|&n| n == 2).bellman_ford()?.unwrap();
    /// assert_eq!((path.states, path.cost), (vec![0, 1, 2], 1));
    ///
    /// let windfall = Query::weighted(0u8, |&n| [((n + 1) % 3, -1)]).goal(|&n| n == 2).bellman_ford();
    /// let Err(CycleError::NegativeCycle(cycle)) = windfall else { panic!() };
    /// assert_eq!((cycle.states.len(), cycle.cost), (4, -3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bellman_ford(self) -> Result<Option<PathIn<P>>, CycleError<PathIn<P>, P::Failure>> {
        let (space, starts, _, limits) = self.into_parts();
        let search = || -> Result<_, Halt> {
            let is_within = |path: &Path<_, _, CostOf<P>>| {
                path.cost < Cost::ZERO || limits.allows_cost(path.cost)
            };
            Ok(match BellmanFord::run(&space, starts, &limits)? {
                Ok(paths) => Ok(paths.solution(&space)?.filter(is_within)),
                Err(cycle) => Err(cycle),
            })
        };
        match search() {
            Ok(Ok(path)) => Ok(path.map(P::shown_path)),
            Ok(Err(cycle)) => Err(CycleError::NegativeCycle(P::shown_path(cycle))),
            Err(halt) => Err(CycleError::Other(space.explain(halt))),
        }
    }

    /// Any algorithm, chosen at run time.
    pub fn solve(self, algorithm: Algorithm) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = algorithm.engine(&space, &heuristic, borrowing(&space), starts.collect());
        space.answer(Tracked::new(engine).finish(&space, &heuristic, &limits))
    }

    #[inline]
    fn best_first(self, recipe: BestFirstRecipe<impl Frontier>) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = recipe.engine(&space, starts);
        space.answer(Tracked::new(engine).finish(&space, &heuristic, &limits))
    }

    fn depth_first(self, recipe: DepthFirstRecipe) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine =
            recipe.engine(&heuristic, borrowing(&space), Branch::default(), starts.collect());
        space.answer(Tracked::new(engine).finish(&space, &heuristic, &limits))
    }
}

impl<P: Source, G, H> fmt::Debug for Query<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("limits", &self.0.limits).finish_non_exhaustive()
    }
}
