//! The calls that end a query with one solution, each by the name of its algorithm.

use super::answering::Answer;
use super::error::CycleError;
use super::posed::{HasGoal, Posed};
use super::source::{CostOf, Source};
use super::{PathIn, Query};
use crate::algorithms::auto;
use crate::algorithms::bellman_ford::BellmanFord;
use crate::algorithms::depth_first::borrowing;
use crate::algorithms::portfolio::AnytimeEngine;
use crate::algorithms::recipe::{self, BestFirstRecipe, DepthFirstRecipe};
use crate::duplicates::Branch;
use crate::frontier::Frontier;
use crate::heuristic::Zero;
use crate::run::{Halt, WithoutHeuristic};
use crate::{Algorithm, Cost, Heuristic, Path};

impl<P: Source, G: HasGoal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// A cheapest solution within the memory limit, with no algorithm to choose; see
    /// [`solve`](crate::solve).
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).auto()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn auto(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = auto::alone(&space, &heuristic, borrowing(&space), starts.collect());
        space.finish(engine, &heuristic, &limits)
    }

    /// The best solution that the limits leave time for, with a lower bound; without limits, a
    /// cheapest one. See [`Portfolio::anytime`](crate::Portfolio::anytime).
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).anytime()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn anytime(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = AnytimeEngine::<_, H>::new(&space, starts.collect());
        space.finish(engine, &heuristic, &limits)
    }

    /// A*: a cheapest solution. It keeps every state it sees.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).astar()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[inline]
    pub fn astar(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        space.finish(recipe::astar().engine(&space, starts), &heuristic, &limits)
    }

    /// Dijkstra's algorithm, which is A* without the heuristic.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.dijkstra()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[inline]
    pub fn dijkstra(self) -> Answer<P> {
        self.unguided(recipe::astar())
    }

    /// Breadth-first search: the fewest moves, whatever they cost. It keeps every state it sees.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.bfs()?.cost(), Some(5));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[inline]
    pub fn bfs(self) -> Answer<P> {
        self.unguided(recipe::bfs())
    }

    /// Depth-first search: any solution. In an infinite space it may miss all of them.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.dfs()?.cost(), Some(5));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn dfs(self) -> Answer<P> {
        self.unguided(recipe::dfs())
    }

    /// IDA*: a cheapest solution. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there, or [`Algorithm::IdaStarWithTable`].
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).idastar()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn idastar(self) -> Answer<P> {
        self.depth_first(recipe::IDASTAR)
    }

    /// Iterative deepening: the fewest moves, whatever they cost. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`bfs`](Self::bfs) there.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.dfid()?.cost(), Some(5));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn dfid(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine =
            recipe::DFID.engine(&Zero, borrowing(&space), Branch::default(), starts.collect());
        space.finish(WithoutHeuristic(engine), &heuristic, &limits)
    }

    /// Depth-first branch and bound: a cheapest solution. It keeps one branch and its siblings.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`](Self::astar) there.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).dfbnb()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn dfbnb(self) -> Answer<P> {
        self.depth_first(recipe::DFBNB)
    }

    /// DFBnB in a [single pass](crate::DepthFirst::single_pass), for tours, knapsacks and other
    /// spaces in which every branch soon ends. It has a solution at once, which a limit returns.
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).branch_and_bound()?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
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
    ///
    /// ```
    /// let roads = search_core::Query::weighted(0u32, |&km| [(km + 1, 1), (km + 3, 5)]).goal(|&km| km >= 3);
    /// assert_eq!(roads.heuristic(|&km| 3u32.saturating_sub(km)).solve("idastar".parse().unwrap())?.cost(), Some(3));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn solve(self, algorithm: Algorithm) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = algorithm.engine(&space, &heuristic, borrowing(&space), starts.collect());
        space.finish(engine, &heuristic, &limits)
    }

    #[inline]
    fn unguided(self, recipe: BestFirstRecipe<impl Frontier>) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine = WithoutHeuristic(recipe.engine(&space, starts));
        space.finish(engine, &heuristic, &limits)
    }

    fn depth_first(self, recipe: DepthFirstRecipe) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let engine =
            recipe.engine(&heuristic, borrowing(&space), Branch::default(), starts.collect());
        space.finish(engine, &heuristic, &limits)
    }
}
