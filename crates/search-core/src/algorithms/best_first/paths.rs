//! Paths through a graph, by way of each node's parent.

use super::closed::ClosedSet;
use super::frontier::{Frontier, NodeId};
use super::graph::Graph;
use super::nodes::NO_PARENT;
use crate::cost::Arithmetic;
use crate::run::Total;
use crate::run::path::{Route, path_along};
use crate::{Error, Path, PathOf, SearchSpace};

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> Graph<S, Memo, F, C> {
    /// A node, its parent, and so on up to a start.
    fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors((node != NO_PARENT).then_some(node), |&node| self.nodes.parent(node))
    }

    /// The states from a start to `node`.
    pub fn route_to(&self, node: NodeId) -> Route<S> {
        let mut route: Route<S> =
            self.lineage(node).map(|node| (self.state(node).clone(), self.nodes.g(node))).collect();
        route.reverse();
        route
    }

    pub fn path_to(&self, space: &S, node: NodeId) -> Result<PathOf<S>, Error> {
        self.path_past(space, node, None, None)
    }

    /// The path to `last`, and on to the goal that it has created, if any.
    pub(super) fn solution(&mut self, space: &S, last: NodeId) -> Result<PathOf<S>, Error> {
        let goal = self.created_goal.take().map(|(state, link)| (state, link.g));
        self.path_past(space, last, goal, None)
    }

    /// The path to the node with the lowest estimate. An `unexpanded` node has been popped, and its
    /// successors are still to be made.
    pub fn most_promising(
        &self,
        space: &S,
        estimate: impl Fn(NodeId) -> Option<S::Cost>,
        unexpanded: Option<NodeId>,
    ) -> Option<PathOf<S>> {
        self.path_past(space, self.nearest(estimate)?.2, None, unexpanded).ok()
    }

    /// The code of the lowest estimate, and the cost and the number of the cheapest node that has it.
    pub(super) fn nearest(
        &self,
        estimate: impl Fn(NodeId) -> Option<S::Cost>,
    ) -> Option<(u64, Total<S::Cost>, NodeId)> {
        let rank = |node| Some((estimate(node)?.to_code(), self.nodes.g(node), node));
        (0..self.nodes.len()).filter_map(rank).min()
    }

    fn path_past(
        &self,
        space: &S,
        node: NodeId,
        last: Option<(S::State, Total<S::Cost>)>,
        unexpanded: Option<NodeId>,
    ) -> Result<PathOf<S>, Error> {
        if S::IS_REPLAYED {
            let mut route = self.route_to(node);
            route.extend(last);
            return path_along(space, route);
        }
        let cost = last.as_ref().map_or_else(|| self.nodes.g(node), |&(_, g)| g);
        let depth = if node == NO_PARENT { 0 } else { self.nodes.depth(node) as usize };
        let mut states = Vec::with_capacity(depth + 2);
        states.extend(last.map(|(state, _)| state));
        states.extend(self.lineage(node).map(|node| self.state(node).clone()));
        states.reverse();
        Path::new(states, Vec::new(), self.after_savings(cost, node, unexpanded))
    }

    /// An ancestor that was reopened has a cheaper path than its descendants know of, until it is
    /// expanded again.
    pub(super) fn after_savings(
        &self,
        cost: Total<S::Cost>,
        node: NodeId,
        unexpanded: Option<NodeId>,
    ) -> Total<S::Cost> {
        if self.reopened.is_empty() {
            return cost;
        }
        let ancestors = self.lineage(node).skip(1);
        let waiting =
            ancestors.filter(|&node| self.is_unexpanded(node) || Some(node) == unexpanded);
        let entries =
            waiting.filter_map(|node| self.reopened.iter().rfind(|entry| entry.0 == node));
        entries.fold(cost, |cost, &(node, old_g)| cost.minus(old_g.minus(self.nodes.g(node))))
    }
}
