//! A [`Query`] and what it returns.

mod all_cheapest;
mod cheapest_paths;
mod error;
pub(crate) mod posed;
mod reachable;
mod solutions;
mod starts;
pub(crate) mod steps;
mod task;

pub use cheapest_paths::{CheapestPaths, Paths};
pub use error::QueryError;
pub use posed::Estimate;
pub use reachable::{Reachable, Reached};
pub use solutions::Solutions;
pub use task::Task;

use crate::best_first::Workspace;
use crate::best_first::driver::Driver;
use crate::best_first::rules::{AStar, Bfs, Dfs, RuleSet};
use crate::closed::Compact;
use crate::cost::Quantity;
use crate::depth_first::deepening::Deepening;
use crate::depth_first::eager::EagerWalk;
use crate::depth_first::filter::Filter;
use crate::depth_first::schedule::Schedule;
use crate::depth_first::{Copying, lazy};
use crate::duplicates::Branch;
use crate::engines::auto;
use crate::frontier::{Buckets, Fifo, Frontier, Lifo};
use crate::heuristic::{ByRef, Zero, may_defer};
use crate::{Algorithm, Heuristic, Limits, Outcome, Search, SearchSpace};
use posed::{FnGoal, FnHeuristic, HasGoal, InSpace, Lifted, OwnGoal, Posed, Source};
use starts::Starts;
use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use steps::{Steps, TryUnweighted, TryWeighted, Unweighted, Weighted};

/// What a query on the source `P` returns.
pub type Answer<P> = Result<
    Outcome<<P as Source>::State, <P as Source>::Action, <P as Source>::Cost>,
    QueryError<<P as Source>::Failure>,
>;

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
/// rebuild it. A memory limit does not see heap memory that such states own.
#[must_use = "a query does nothing until an algorithm is named"]
pub struct Query<P: Source, G = OwnGoal, H = Zero> {
    source: P,
    starts: Starts<P::State>,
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

macro_rules! from_closure {
    ($(#[$doc:meta])* $name:ident: $kind:ident<F $(, $failure:ident)?>, $item:ty => $returns:ty $(, $cost:ident)?) => {
        impl<State, F, I $(, $cost)? $(, $failure)?> Query<Steps<State, $kind<F $(, $failure)?>>>
        where
            State: Clone + Eq + Hash,
            F: FnMut(&State) -> $returns,
            I: IntoIterator<Item = $item>,
            $($cost: Quantity,)?
        {
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(start: State, successors: F) -> Self {
                Self::new(Steps::new($kind::new(successors)), start)
            }
        }
    };
}

from_closure!(
    /// A query whose `successors` lists each next state with the cost of the step.
    weighted: Weighted<F>, (State, C) => I, C
);
from_closure!(
    /// A query whose `successors` lists the next states. Each step costs `1u32`, so BFS and DFID
    /// find a cheapest solution and say so.
    unweighted: Unweighted<F>, State => I
);
from_closure!(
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
    try_weighted: TryWeighted<F, E>, (State, C) => Result<I, E>, C
);
from_closure!(
    /// Like [`unweighted`](Query::unweighted), for `successors` that can
    /// [fail](Query::try_weighted).
    try_unweighted: TryUnweighted<F, E>, State => Result<I, E>
);

impl<P: Source> Query<P> {
    #[inline(always)]
    fn new(source: P, start: P::State) -> Self {
        let (starts, limits) = (Starts::new(start), Limits::none());
        Self { source, starts, goal: OwnGoal, heuristic: Zero, limits }
    }
}

impl<P: Source, G, H> Query<P, G, H> {
    /// Says which states are goals. States that share a [key](SearchSpace::key) must agree.
    #[inline(always)]
    pub fn goal<F: FnMut(&P::State) -> bool>(self, is_goal: F) -> Query<P, FnGoal<F>, H> {
        let Self { source, starts, heuristic, limits, .. } = self;
        Query { source, starts, goal: FnGoal::new(is_goal), heuristic, limits }
    }

    /// Estimates the cost from a state to a goal, and must never overestimate. It returns a cost,
    /// or an `Option` of one in which `None` says that no goal can be reached.
    #[inline(always)]
    pub fn heuristic<F, R>(self, estimate: F) -> Query<P, G, FnHeuristic<F, P>>
    where
        F: FnMut(&P::State) -> R,
        R: Estimate<P::Cost>,
    {
        self.guided_by(FnHeuristic::new(estimate))
    }

    /// Like [`heuristic`](Self::heuristic), for a type that implements [`Heuristic`].
    #[inline(always)]
    pub fn guided_by<T: Heuristic<P::Space>>(self, heuristic: T) -> Query<P, G, T> {
        let Self { source, starts, goal, limits, .. } = self;
        Query { source, starts, goal, heuristic, limits }
    }

    /// Adds starts. The search is from whichever is best.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        for start in starts {
            self.starts.push(start);
        }
        self
    }

    pub(crate) fn add_start(&mut self, start: P::State) {
        self.starts.push(start);
    }

    #[inline(always)]
    pub(crate) fn untimed(mut self) -> Self {
        self.limits.is_untimed = true;
        self
    }

    /// Sets limits on nodes, time, memory and cost.
    pub fn within(mut self, limits: &Limits) -> Self {
        self.limits = limits.clone();
        self
    }

    #[inline(always)]
    pub(crate) fn into_parts(self) -> (Posed<P, G>, Starts<P::State>, Lifted<H>, Limits) {
        let Self { source, starts, goal, heuristic, limits } = self;
        (Posed { source, goal }, starts, Lifted(heuristic), limits)
    }
}

impl<P: Source, G: HasGoal<P>, H: Heuristic<P::Space>> Query<P, G, H> {
    /// A cheapest solution within the memory limit, with no algorithm to choose; see
    /// [`solve`](crate::solve).
    pub fn auto(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let result = auto::alone(&space, ByRef(&heuristic), starts.collect()).run(&limits);
        space.answer(result)
    }

    /// A*: a cheapest solution. It keeps every state it sees.
    #[inline(always)]
    pub fn astar(self) -> Answer<P> {
        self.best_first::<Buckets>(AStar)
    }

    /// Dijkstra's algorithm, which is A* without the heuristic.
    #[inline(always)]
    pub fn dijkstra(self) -> Answer<P> {
        self.guided_by(Zero).astar()
    }

    /// Breadth-first search: the fewest moves, whatever they cost. It keeps every state it sees.
    #[inline(always)]
    pub fn bfs(self) -> Answer<P> {
        self.guided_by(Zero).best_first::<Fifo>(Bfs)
    }

    /// Depth-first search: any solution. In an infinite space it may miss all of them.
    pub fn dfs(self) -> Answer<P> {
        self.guided_by(Zero).best_first::<Lifo>(Dfs)
    }

    /// IDA*: a cheapest solution. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there, or [`Algorithm::IdaStarWithTable`].
    pub fn idastar(self) -> Answer<P> {
        self.lazily(Schedule::Least)
    }

    /// Iterative deepening: the fewest moves, whatever they cost. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`bfs`](Self::bfs) there.
    pub fn dfid(self) -> Answer<P> {
        self.guided_by(Zero).lazily(Schedule::Depth)
    }

    /// Depth-first branch and bound: a cheapest solution. It keeps one branch and its siblings.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there.
    pub fn dfbnb(self) -> Answer<P> {
        self.eagerly(Schedule::Margin, true)
    }

    /// DFBnB in a [single pass](crate::DepthFirst::single_pass), for tours, knapsacks and other
    /// spaces in which every branch soon ends. It has a solution at once, which a limit returns.
    pub fn branch_and_bound(self) -> Answer<P> {
        self.eagerly(Schedule::SinglePass, true)
    }

    /// Any algorithm, chosen at run time.
    pub fn solve(self, algorithm: Algorithm) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let result = algorithm.start(&space, starts, &heuristic).run(&limits);
        space.answer(result)
    }

    /// A search that owns all its parts, to be run a piece at a time. Each run takes its own limits
    /// in place of the query's.
    pub fn into_task<'a>(
        self,
        algorithm: Algorithm,
    ) -> Task<'a, P::State, P::Action, P::Cost, P::Failure>
    where
        P: Source<State: Send, Space: SearchSpace<Action: Send>> + Send + 'a,
        G: Send + 'a,
        H: Heuristic<P::Space, Memo: Send> + Send + 'a,
    {
        let (space, starts, heuristic, _) = self.into_parts();
        Task::new(space, starts.collect(), heuristic, algorithm)
    }

    #[inline(always)]
    pub(crate) fn best_first<F: Frontier + Default>(self, rules: impl RuleSet) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let workspace = Workspace::new(F::default(), Compact::default());
        space.answer(
            Driver::new(&space, heuristic, rules, workspace, starts).finish(&space, &limits),
        )
    }

    fn lazily(self, schedule: Schedule) -> Answer<P> {
        if const { may_defer::<H::Memo>() } && self.heuristic.look_ups() > 0 {
            return self.eagerly(schedule, false);
        }
        let (space, starts, heuristic, limits) = self.into_parts();
        let walk = lazy::walk::<_, Lifted<H>, _, Copying>(&space, Branch::default());
        space.answer(
            Deepening::new(heuristic, schedule, starts.collect(), walk).finish(&space, &limits),
        )
    }

    fn eagerly(self, schedule: Schedule, best_first: bool) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let walk = EagerWalk::new(Branch::default(), best_first, Filter::NONE);
        space.answer(
            Deepening::new(heuristic, schedule, starts.collect(), walk).finish(&space, &limits),
        )
    }
}

impl<P: Source, G, H> fmt::Debug for Query<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("limits", &self.limits).finish_non_exhaustive()
    }
}
