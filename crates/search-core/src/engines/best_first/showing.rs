//! The tree of a best-first search, for an observer that watches it.

use super::graph::{Graph, Removed};
use super::rules::RuleSet;
use crate::closed::ClosedSet;
use crate::engine::step::{Bound, Fate, Shown, Step};
use crate::engine::{Run, Total, onward_actions};
use crate::frontier::{Frontier, NodeId};
use crate::{Heuristic, SearchSpace, Stats};

/// What the observer has yet to hear of.
#[derive(Clone, Copy)]
pub(super) enum Unshown {
    Starts,
    /// It is about to be expanded, or has been. The counts are those from before.
    Expansion {
        node: NodeId,
        nodes: NodeId,
        expanded: u64,
        generated: u64,
    },
    Nothing,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet>
    Graph<S, H, F, C, R>
{
    pub(super) fn expansion_of(&self, removed: Removed<S::Cost>, stats: &Stats) -> Unshown {
        let Stats { expanded, generated, .. } = *stats;
        Unshown::Expansion { node: removed.node, nodes: self.nodes.len(), expanded, generated }
    }

    /// Call it when no successor waits.
    #[cold]
    pub(super) fn show(&self, space: &S, unshown: Unshown, run: &mut Run<S>) {
        match unshown {
            Unshown::Starts => {
                run.show(&Step::Begin(Bound::None));
                let stored = (0..self.nodes.len()).map(|node| (self.state(node), self.fate(node)));
                let goal = self.goal.iter().map(|(state, _)| (state, Fate::Open));
                for (state, fate) in stored.chain(goal) {
                    let start = Shown::new(state, Total::ZERO, 0);
                    run.show_created(&start, self.estimate(state), fate, false);
                }
            }
            Unshown::Expansion { node, nodes, expanded, generated }
                if run.stats().expanded > expanded =>
            {
                let count = run.stats().generated - generated;
                self.show_expansion(space, node, nodes, count as usize, run);
            }
            _ => {}
        }
    }

    /// `node` is the last of the solution, or its parent if that was tested on creation.
    #[cold]
    pub(super) fn show_goal(&self, node: Option<NodeId>, run: &mut Run<S>) {
        let depth = node.map(|node| u64::from(self.nodes.depth(node)));
        let goal = match (&self.goal, node.zip(depth)) {
            (Some((state, g)), _) => (state, *g, depth.map_or(0, |depth| depth + 1)),
            (None, Some((node, depth))) => (self.state(node), self.nodes.g(node), depth),
            (None, None) => return,
        };
        run.show_removed(goal, Fate::Goal);
    }

    /// The node has made `count` successors. The nodes from `first_new` on are among them.
    fn show_expansion(
        &self,
        space: &S,
        node: NodeId,
        first_new: NodeId,
        count: usize,
        run: &mut Run<S>,
    ) {
        let parent =
            Shown::new(self.state(node), self.nodes.g(node), self.nodes.depth(node).into());
        run.show_removed((&parent.state, parent.g, parent.depth), Fate::Closed);
        let previous = self.nodes.previous(node).filter(|_| !self.rules.get().takes_undo);
        let mut claimed = Vec::new();
        for (action, number) in onward_actions(space, &parent.state, previous).zip(1..=count) {
            let mut child = parent.child(space, action);
            let is_its_node = |&known: &NodeId| {
                self.nodes.parent(known) == Some(node)
                    && self.nodes.g(known) == child.g
                    && (known >= first_new || self.nodes.is_open(known))
                    && !claimed.contains(&known)
            };
            // A set that detects no duplicates finds nothing.
            let known = self.find(space, &child.state);
            let new = (first_new..self.nodes.len()).filter(|&new| *self.state(new) == child.state);
            let (fate, replaces) = match known.into_iter().chain(new).find(is_its_node) {
                _ if number == count && self.goal.is_some() => (Fate::Open, false),
                Some(own) => {
                    claimed.push(own);
                    // It may be a symmetric twin.
                    child.state = self.state(own).clone();
                    (self.fate(own), own < first_new)
                }
                None if known.is_some() && child.g.fits() => (Fate::Duplicate, false),
                None => (Fate::Pruned, false),
            };
            run.show_created(&child, self.estimate(&child.state), fate, replaces);
            if !run.watches_tree {
                return;
            }
        }
    }

    /// For a node that has just been admitted.
    fn fate(&self, node: NodeId) -> Fate {
        if self.nodes.is_open(node) { Fate::Open } else { Fate::Pruned }
    }

    fn estimate(&self, state: &S::State) -> Option<S::Cost> {
        self.heuristic.value(&self.heuristic.init(state))
    }
}
