//! Lazy iteration over reachable states.

use super::error::QueryError;
use super::posed::{OwnGoal, Posed};
use super::source::Source;
use super::{PathIn, Query};
use crate::SearchSpace;
use crate::algorithms::best_first::{Graph, Order};
use crate::algorithms::lists::Explorer;
use crate::closed::Compact;
use crate::frontier::{Buckets, Fifo, Frontier, NodeId};
use crate::heuristic::Zero;
use std::fmt;
use std::iter::FusedIterator;

impl<P: Source, G, H> Query<P, G, H> {
    /// Every reachable state, cheapest first. Goals and heuristics play no part.
    ///
    /// It is lazy: a state is expanded when the one after it is asked for. A limit on cost ends it
    /// after the last state within that cost; any other limit is its last item, as an error. To keep
    /// the result, or to find it a piece at a time, [`fill`](Self::fill) a field.
    ///
    /// ```
    /// use search_core::{Limits, Query};
    ///
    /// let walk = Query::weighted(0, |&n| [(n - 1, 3), (n + 1, 2)]).within(&Limits::none().cost(5));
    /// let range: Vec<_> = walk.reachable().map(|found| found.unwrap().state).collect();
    /// assert_eq!(range, [0, 1, -1, 2]);
    /// ```
    pub fn reachable(self) -> Reachable<P> {
        Reachable::new(self, Order::Cheapest)
    }

    /// Like [`reachable`](Self::reachable), in the order of breadth-first search: fewest moves first.
    pub fn reachable_by_moves(self) -> Reachable<P, Fifo> {
        Reachable::new(self, Order::Shallowest)
    }
}

/// A state that [`Reachable`] or a [`Field`](super::Field) has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached<State, Cost> {
    /// The state.
    pub state: State,
    /// The cost of the path to it.
    pub cost: Cost,
    /// The number of actions on that path.
    pub moves: usize,
    /// The state before it on that path, unless it is a start.
    pub parent: Option<State>,
}

impl<State: Clone, Cost> Reached<State, Cost> {
    #[inline]
    pub(super) fn of<S: SearchSpace<State = State>>(
        graph: &Graph<S, (), impl Frontier, Compact<State>>,
        node: NodeId,
        unwrap: impl Fn(S::Cost) -> Cost,
    ) -> Self {
        Self {
            state: graph.state(node).clone(),
            cost: unwrap(graph.nodes.g(node).to_cost()),
            moves: graph.nodes.depth(node) as usize,
            parent: graph.nodes.parent(node).map(|parent| graph.state(parent).clone()),
        }
    }
}

/// The iterator of [`Query::reachable`].
#[must_use]
pub struct Reachable<P: Source, F = Buckets> {
    space: Posed<P, OwnGoal>,
    explorer: Explorer<Posed<P, OwnGoal>, (), F>,
    has_failed: bool,
}

impl<P: Source, F: Frontier + Default> Reachable<P, F> {
    fn new<G, H>(query: Query<P, G, H>, order: Order) -> Self {
        let (space, starts, _, limits) = query.without_goal();
        Self { explorer: Explorer::new(&space, order, starts, &limits), space, has_failed: false }
    }

    /// The path to a state that has been returned.
    pub fn path_to(&self, state: &P::State) -> Option<PathIn<P>> {
        let graph = &self.explorer.graph;
        let node = graph.find(&self.space, state).filter(|&node| !graph.nodes.is_open(node))?;
        graph.path_to(&self.space, node).ok().map(P::shown_path)
    }
}

impl<P: Source, F: Frontier + Default> Iterator for Reachable<P, F> {
    type Item = Result<Reached<P::State, P::Cost>, QueryError<P::Failure>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let next = self.explorer.next(&self.space, &Zero).transpose()?;
        self.has_failed = next.is_err();
        let reached = next.map(|node| Reached::of(&self.explorer.graph, node.id, P::unwrap));
        Some(reached.map_err(|halt| self.space.explain(halt)))
    }
}

impl<P: Source, F: Frontier + Default> FusedIterator for Reachable<P, F> {}

impl<P: Source, F> fmt::Debug for Reachable<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable")
            .field("stats", &self.explorer.work.stats)
            .finish_non_exhaustive()
    }
}
