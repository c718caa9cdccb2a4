//! A query on several threads.

use super::answering::Answer;
use super::posed::{Goal, HasGoal, Posed};
use super::sharing::{AsItIs, Copied, Share};
use super::source::{CostOf, Source};
use super::{Parts, Query};
use crate::algorithms::auto;
use crate::algorithms::best_first::on_threads;
use crate::algorithms::recipe::{self, BestFirstRecipe};
use crate::frontier::Frontier;
use crate::heuristic::{ByRef, Zero};
use crate::run::WithoutHeuristic;
use crate::{DepthFirst, Heuristic, Limits, Portfolio, Search, SearchSpace};
use std::fmt;
use std::ops::Deref;

/// The query in which each closure is called in the way `How`.
type SharedQuery<P, G, H, How> =
    Threaded<<P as Share<How>>::Shared, <G as Share<How>>::Shared, <H as Share<How>>::Shared>;

impl<P, G: Share<AsItIs>, H: Share<AsItIs>> Query<P, G, H>
where
    P: Source + Share<AsItIs, Shared: Source<State = P::State>>,
    G::Shared: Goal<P::Shared>,
    H::Shared: Heuristic<Posed<P::Shared, G::Shared>>,
{
    /// Searches on so many threads, or with 0 on one for each core. Call it after the goal and the heuristic.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let query = Query::unweighted(1u32, |&n| [2 * n, 2 * n + 1]).goal(|&n| n == 500_000);
    /// assert_eq!(query.threads(4).bfs()?.cost(), Some(18));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    ///
    /// The cost, the guarantee and the lower bound are those of one thread; for BFS, the number of
    /// moves is. The path and the counts may differ from run to run. Threads may also ask for the
    /// successors of a state that one thread would not have come to, and an error there ends the search.
    ///
    /// The threads are the search's own. They begin once it has some milliseconds of work for them, and
    /// have ended when it returns. A panic in a closure goes on in the caller.
    ///
    /// The closures must be `Fn + Sync`. One that is written in the query's own call counts as `FnMut`,
    /// whatever it does, and is then copied for each call. So beside such a closure all must be `Copy`:
    /// leave out `move`, and lend the others with `&`.
    ///
    /// Needs the feature `parallel`.
    pub fn threads(self, count: usize) -> SharedQuery<P, G, H, AsItIs> {
        self.0.shared(count)
    }
}

/// A call of `threads` comes here if some closure is no `Fn`.
#[doc(hidden)]
impl<P: Source, G, H> Deref for Query<P, G, H> {
    type Target = Parts<P, G, H>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<P: Source, G, H> Parts<P, G, H> {
    pub fn threads(&self, count: usize) -> SharedQuery<P, G, H, Copied>
    where
        P: Clone + Share<Copied, Shared: Source<State = P::State>>,
        G: Clone + Share<Copied>,
        H: Clone + Share<Copied>,
    {
        let parts = Self {
            source: self.source.clone(),
            start: self.start.clone(),
            more_starts: self.more_starts.clone(),
            goal: self.goal.clone(),
            heuristic: self.heuristic.clone(),
            limits: self.limits.clone(),
        };
        parts.shared::<Copied>(count)
    }

    fn shared<How>(self, threads: usize) -> SharedQuery<P, G, H, How>
    where
        P: Share<How, Shared: Source<State = P::State>>,
        G: Share<How>,
        H: Share<How>,
    {
        let Self { source, start, more_starts, goal, heuristic, limits } = self;
        let (source, goal, heuristic) = (source.share(), goal.share(), heuristic.share());
        Threaded {
            query: Query(Parts { source, start, more_starts, goal, heuristic, limits }),
            threads,
        }
    }
}

/// What [`Query::threads`] returns. The last call names the algorithm.
///
/// Needs the feature `parallel`.
#[must_use = "a query does nothing until an algorithm is named"]
pub struct Threaded<P: Source, G, H> {
    query: Query<P, G, H>,
    threads: usize,
}

impl<P, G: HasGoal<P> + Sync, H> Threaded<P, G, H>
where
    P: Source<State: Send + Sync, Space: SearchSpace<Action: Send + Sync>> + Sync,
    H: Heuristic<Posed<P, G>, Memo: Send + Sync> + Sync,
{
    /// See [`Query::within`].
    pub fn within(self, limits: &Limits) -> Self {
        Self { query: self.query.within(limits), ..self }
    }

    /// See [`Query::auto`].
    pub fn auto(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_query().into_parts();
        let engine = auto::together(&space, starts.collect());
        space.finish(engine, &heuristic, &limits)
    }

    /// See [`Query::anytime`].
    pub fn anytime(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_query().into_parts();
        let search = Portfolio::anytime_in_parallel(&space, starts, ByRef(&heuristic));
        Self::run(search, &space, &heuristic, &limits)
    }

    /// See [`Query::astar`].
    pub fn astar(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_query().into_parts();
        let engine = on_threads::<_, H, _>(recipe::astar().engine(&space, starts));
        space.finish(engine, &heuristic, &limits)
    }

    /// See [`Query::dijkstra`].
    pub fn dijkstra(self) -> Answer<P> {
        self.unguided(recipe::astar())
    }

    /// See [`Query::bfs`].
    pub fn bfs(self) -> Answer<P> {
        self.unguided(recipe::bfs())
    }

    /// See [`Query::idastar`].
    pub fn idastar(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_query().into_parts();
        let search = DepthFirst::idastar(&space, ByRef(&heuristic)).starts_in_parallel(starts);
        Self::run(search, &space, &heuristic, &limits)
    }

    fn run(
        mut search: impl Search<Posed<P, G>>,
        space: &Posed<P, G>,
        heuristic: &H,
        limits: &Limits,
    ) -> Answer<P> {
        let result = search.run(limits);
        let kept = |is_paused: bool| is_paused.then(|| search.most_promising())?;
        space.answer(space.with_nearest(result, heuristic, limits, kept))
    }

    fn unguided(self, recipe: BestFirstRecipe<impl Frontier + Default + Send>) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_query().into_parts();
        let engine = WithoutHeuristic(on_threads::<_, Zero, _>(recipe.engine(&space, starts)));
        space.finish(engine, &heuristic, &limits)
    }

    /// A limit on threads still holds.
    fn into_query(self) -> Query<P, G, H> {
        let limits = self.query.0.limits.and::<CostOf<P>>(&Limits::none().threads(self.threads));
        self.query.within(&limits)
    }
}

impl<P: Source, G, H> fmt::Debug for Threaded<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Threaded").field(&self.query).field(&self.threads).finish()
    }
}
