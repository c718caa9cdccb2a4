//! Lazy iteration over reachable states.

use super::posed::{Lifted, OwnGoal, Posed, Source};
use super::{Query, QueryError};
use crate::Path;
use crate::best_first::rules::{AStar, BfsSurvey, RuleSet};
use crate::best_first::visitor::Visitor;
use crate::frontier::{Buckets, Fifo, Frontier, NodeId};
use crate::heuristic::Zero;
use std::fmt;
use std::iter::FusedIterator;

impl<P: Source, G, H> Query<P, G, H> {
    /// Every reachable state, cheapest first. Goals and heuristics play no part.
    ///
    /// It is lazy: a state is expanded when the one after it is asked for. A limit on cost ends it
    /// after the last state within that cost; any other limit is its last item, as an error.
    ///
    /// ```
    /// use search_core::{Limits, Query};
    ///
    /// let walk = Query::weighted(0, |&n| [(n - 1, 3), (n + 1, 2)]).within(&Limits::none().cost(5));
    /// let range: Vec<_> = walk.reachable().map(|found| found.unwrap().state).collect();
    /// assert_eq!(range, [0, 1, -1, 2]);
    /// ```
    pub fn reachable(self) -> Reachable<P> {
        Reachable::new(self, AStar)
    }

    /// Like [`reachable`](Self::reachable), in the order of breadth-first search: fewest moves first.
    pub fn reachable_by_moves(self) -> Reachable<P, Fifo, BfsSurvey> {
        Reachable::new(self, BfsSurvey)
    }
}

/// A state that [`Reachable`] has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached<State, Cost> {
    /// The state.
    pub state: State,
    /// The cost of the path to it.
    pub cost: Cost,
    /// The number of actions on that path.
    pub moves: usize,
}

/// The iterator of [`Query::reachable`].
#[must_use]
pub struct Reachable<P: Source, F = Buckets, R = AStar> {
    space: Posed<P, OwnGoal>,
    visitor: Visitor<Posed<P, OwnGoal>, Lifted<Zero>, F, R>,
    visited: u32,
    has_failed: bool,
}

impl<P: Source, F: Frontier + Default, R: RuleSet> Reachable<P, F, R> {
    pub(crate) fn new<G, H>(query: Query<P, G, H>, rules: R) -> Self {
        let (Posed { source, .. }, starts, _, limits) = query.into_parts();
        let space = Posed { source, goal: OwnGoal };
        let mut visitor = Visitor::new(Lifted(Zero), rules, limits);
        visitor.graph.add_starts(&space, starts);
        Self { space, visitor, visited: 0, has_failed: false }
    }

    /// The path to a state that has been returned.
    pub fn path_to(&self, state: &P::State) -> Option<Path<P::State, P::Action, P::Cost>> {
        let graph = &self.visitor.graph;
        let node = graph.find(&self.space, state).filter(|&node| !graph.nodes.is_open(node))?;
        graph.path_to(&self.space, node).ok().map(Posed::<P, OwnGoal>::shown_path)
    }

    #[inline]
    pub(crate) fn next_node(&mut self) -> Result<Option<NodeId>, QueryError<P::Failure>> {
        if self.has_failed {
            return Ok(None);
        }
        let node = self.visitor.next(&self.space, &mut ()).map_err(|halt| {
            self.has_failed = true;
            self.space.explain(halt)
        })?;
        self.visited += u32::from(node.is_some());
        Ok(node.map(|removed| removed.node))
    }

    #[inline]
    pub(crate) fn state(&self, node: NodeId) -> &P::State {
        self.visitor.graph.state(node)
    }

    #[inline]
    pub(crate) fn cost(&self, node: NodeId) -> P::Cost {
        P::unwrap(self.visitor.graph.nodes.g(node).to_cost())
    }

    #[inline]
    pub(crate) fn parent(&self, node: NodeId) -> Option<&P::State> {
        self.visitor.graph.nodes.parent(node).map(|parent| self.state(parent))
    }

    /// The nodes that have been returned, in order of discovery, and their number.
    pub(crate) fn visited(&self) -> (impl Iterator<Item = NodeId>, usize) {
        let nodes = &self.visitor.graph.nodes;
        ((0..nodes.len()).filter(|&node| !nodes.is_open(node)), self.visited as usize)
    }

    /// How many states are known and not yet returned.
    pub(crate) fn known_ahead(&self) -> usize {
        (self.visitor.graph.nodes.len() - self.visited) as usize
    }
}

impl<P: Source, F: Frontier + Default, R: RuleSet> Iterator for Reachable<P, F, R> {
    type Item = Result<Reached<P::State, P::Cost>, QueryError<P::Failure>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_node().transpose()?.map(|node| Reached {
            state: self.state(node).clone(),
            cost: self.cost(node),
            moves: self.visitor.graph.nodes.depth(node) as usize,
        }))
    }
}

impl<P: Source, F: Frontier + Default, R: RuleSet> FusedIterator for Reachable<P, F, R> {}

impl<P: Source + Clone, F: Clone, R: Clone> Clone for Reachable<P, F, R> {
    fn clone(&self) -> Self {
        Self { space: self.space.clone(), visitor: self.visitor.clone(), ..*self }
    }
}

impl<P: Source, F, R> fmt::Debug for Reachable<P, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("visited", &self.visited).finish_non_exhaustive()
    }
}
