//! What a rule of dominance adds to a graph. For a space without one, all of it is empty.

use super::closed::ClosedSet;
use super::frontier::{Frontier, NodeId};
use super::graph::Graph;
use crate::memory::{Budget, OutOfMemory};
use crate::run::Total;
use crate::space::hash::hash_key;
use crate::{Dominance, SearchSpace};

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> Graph<S, Memo, F, C> {
    /// Whether a stored state is no worse than this one, and costs no more than `g`.
    #[inline]
    pub fn is_dominated<D: Dominance<S::State>>(
        &self,
        rule: &D,
        state: &S::State,
        g: Total<S::Cost>,
    ) -> bool {
        D::EXISTS && self.rules.drops_dominated && {
            let hash = hash_key(&rule.group(state));
            self.rivals.dominate(rule, |node| self.state(node), (state, hash), g)
        }
    }

    /// For a node that is new, or has a cheaper path: closes the open nodes that it dominates.
    #[inline]
    pub(super) fn drop_dominated_by<D: Dominance<S::State>>(&mut self, rule: &D, node: NodeId) {
        if D::EXISTS && self.rules.drops_dominated {
            let Self { rivals, closed, nodes, .. } = self;
            let (hash, g) = (hash_key(&rule.group(closed.state(node))), nodes.g(node));
            let close = |other| nodes.close(other).is_some();
            rivals.enlist(rule, |node| closed.state(node), (node, hash), g, close);
        }
    }

    /// Whether it waits for its expansion, or did until another dominated it.
    #[inline]
    pub(super) fn is_unexpanded(&self, node: NodeId) -> bool {
        self.nodes.is_open(node) || self.rivals.is_dropped(node)
    }

    #[inline]
    pub(super) fn prefetch_rivals<D: Dominance<S::State>>(&self, rule: &D, state: &S::State) {
        if D::EXISTS && self.rules.drops_dominated {
            self.rivals.prefetch(hash_key(&rule.group(state)));
        }
    }

    #[inline]
    pub(super) fn make_room_for_rival<D: Dominance<S::State>>(
        &mut self,
        rule: &D,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if D::EXISTS && self.rules.drops_dominated {
            let (before, closed) = (budget.used(), &self.closed);
            let made =
                self.rivals.make_room(&|node| hash_key(&rule.group(closed.state(node))), budget);
            self.loose_bytes += budget.used() - before;
            return made;
        }
        Ok(())
    }
}
