//! The tree and the open list of a best-first search, for an observer that watches them.

use super::closed::ClosedSet;
use super::frontier::{Frontier, NodeId};
use super::graph::Graph;
use crate::run::step::{Bound, Fate, Step};
use crate::run::{Run, Shown, Total, onward_actions};
use crate::{Heuristic, OpenNode, SearchSpace, Stats};
use std::collections::HashSet;

/// What the observer has yet to hear of.
#[derive(Clone, Copy)]
pub(super) enum Unshown {
    Starts,
    /// With the counts from before it.
    Expansion {
        node: NodeId,
        nodes: NodeId,
        generated: u64,
    },
    Nothing,
}

impl Unshown {
    /// For a node that is about to be expanded.
    pub fn expansion<S: SearchSpace, Memo, F, C>(
        graph: &Graph<S, Memo, F, C>,
        node: NodeId,
        stats: &Stats,
    ) -> Self {
        Self::Expansion { node, nodes: graph.nodes.len(), generated: stats.generated }
    }

    /// Call it before a node is popped, when no successor waits.
    #[cold]
    #[inline(never)]
    pub fn show<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>>(
        &mut self,
        graph: &Graph<S, H::Memo, F, C>,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) {
        let estimate = &|state: &S::State| heuristic.value(&heuristic.init(state));
        match std::mem::replace(self, Self::Nothing) {
            Self::Starts if run.watches_tree => {
                run.show(&Step::Begin(Bound::None));
                let stored =
                    (0..graph.nodes.len()).map(|node| (graph.state(node), fate(graph, node)));
                let goal = graph.created_goal.iter().map(|(state, _)| (state, Fate::Open));
                for (state, fate) in stored.chain(goal) {
                    run.show_created(
                        &Shown::new(state, Total::ZERO, 0),
                        estimate(state),
                        fate,
                        false,
                    );
                }
            }
            Self::Expansion { node, nodes, generated } if run.watches_tree => {
                let count = (run.stats().generated - generated) as usize;
                show_expansion(graph, space, estimate, (node, nodes, count), run);
            }
            _ => {}
        }
        if run.watches_open_list && graph.created_goal.is_none() {
            let mut listed = HashSet::new();
            let describe = |node| {
                let h = heuristic.value(graph.nodes.memo(node))?;
                (graph.nodes.is_open(node) && listed.insert(node)).then(|| {
                    OpenNode::new(graph.state(node).clone(), graph.nodes.g(node).to_cost(), h)
                })
            };
            let open: Vec<_> = graph.frontier.waiting().into_iter().filter_map(describe).collect();
            if !open.is_empty() {
                run.observer().open_list(&open);
            }
        }
    }
}

/// `last` is the goal's node, unless the goal was tested on creation.
pub(super) fn show_goal<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>>(
    graph: &Graph<S, Memo, F, C>,
    last: NodeId,
    run: &mut Run<S>,
) {
    if run.watches_tree {
        let (state, g, depth) = match &graph.created_goal {
            Some((state, link)) => (state, link.g, link.depth),
            None => (graph.state(last), graph.nodes.g(last), graph.nodes.depth(last)),
        };
        run.show_removed((state, g, depth.into()), Fate::Goal);
    }
}

/// The node has made `count` successors. The nodes from `first_new` on are among them.
fn show_expansion<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>>(
    graph: &Graph<S, Memo, F, C>,
    space: &S,
    estimate: &dyn Fn(&S::State) -> Option<S::Cost>,
    (node, first_new, count): (NodeId, NodeId, usize),
    run: &mut Run<S>,
) {
    let nodes = &graph.nodes;
    let parent = Shown::new(graph.state(node), nodes.g(node), nodes.depth(node).into());
    run.show_removed((&parent.state, parent.g, parent.depth), Fate::Closed);
    let previous = if S::HAS_UNDO { nodes.actions[node].as_ref() } else { None };
    let mut claimed = Vec::new();
    for (action, number) in onward_actions(space, &parent.state, previous).zip(1..=count) {
        let mut child = parent.child(space, action);
        let is_its_node = |&known: &NodeId| {
            nodes.parent(known) == Some(node)
                && nodes.g(known) == child.g
                && (known >= first_new || nodes.is_open(known))
                && !claimed.contains(&known)
        };
        // A set that detects no duplicates finds nothing.
        let known = graph.find(space, &child.state);
        let new = (first_new..nodes.len()).filter(|&new| *graph.state(new) == child.state);
        let (fate, replaces) = match known.into_iter().chain(new).find(is_its_node) {
            _ if number == count && graph.created_goal.is_some() => (Fate::Open, false),
            Some(own) => {
                claimed.push(own);
                // It may be a symmetric twin.
                child.state = graph.state(own).clone();
                (fate(graph, own), own < first_new)
            }
            None if known.is_some() && child.g.fits() => (Fate::Duplicate, false),
            None => (Fate::Pruned, false),
        };
        run.show_created(&child, estimate(&child.state), fate, replaces);
        if !run.watches_tree {
            return;
        }
    }
}

/// For a node that has just been filed.
fn fate<S: SearchSpace, Memo, F, C>(graph: &Graph<S, Memo, F, C>, node: NodeId) -> Fate {
    if graph.nodes.is_open(node) { Fate::Open } else { Fate::Pruned }
}
