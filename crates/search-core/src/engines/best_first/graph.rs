//! The part of a space that a best-first search has seen: its nodes, their order, their paths.
//! `growth.rs` adds to it.

use super::Workspace;
use super::growth::Child;
use super::nodes::{Arrival, NO_PARENT, Nodes};
use super::rules::{Order, RuleSet};
use crate::closed::ClosedSet;
use crate::cost::Arithmetic;
use crate::engine::Total;
use crate::engine::path::{Route, path_along};
use crate::frontier::{Discipline, Frontier, NodeId, Priority};
use crate::memory::Budget;
use crate::{Cost, Heuristic, OpenNode, PathOf, SearchSpace};
use std::collections::HashSet;

const QUEUE_BATCH: usize = 64;

/// A node that has left the frontier.
#[derive(Clone, Copy)]
pub(crate) struct Removed<C> {
    pub node: NodeId,
    pub depth: u32,
    pub g: Total<C>,
    /// What it was ordered by.
    pub f: u64,
}

#[derive(Clone)]
pub(crate) struct Graph<S: SearchSpace, H: Heuristic<S>, F, C, R> {
    pub heuristic: H,
    pub rules: R,
    pub frontier: F,
    pub closed: C,
    pub nodes: Nodes<S, H::Memo>,
    /// Whether a cheaper path was ignored because reopening is off.
    pub ignored_cheaper_path: bool,
    /// Successors wait here together so that their cache misses overlap, and so that a search out
    /// of memory can resume among them.
    pub(super) waiting: Vec<Child<S::State, S::Action, S::Cost>>,
    /// Whether the first of them waits because its estimate is negative or NaN.
    pub(super) has_bad_estimate: bool,
    /// A successor that was a goal, and the cost of its path.
    pub goal: Option<(S::State, Total<S::Cost>)>,
    /// A node that was stored when the frontier had no room for it.
    pub(super) unqueued: Option<NodeId>,
    /// The successors whose paths overflowed. A cheaper path may yet reach their states.
    pub(super) overflowed: Vec<Child<S::State, S::Action, S::Cost>>,
    /// The g that each reopened node had been expanded with, where no replay will set costs right.
    pub(super) reopened: Vec<(NodeId, Total<S::Cost>)>,
    pub(super) heap_bytes: usize,
    /// The f of the last node removed. A float f within rounding of it becomes the same.
    current_f: u64,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet>
    Graph<S, H, F, C, R>
{
    pub fn new(
        heuristic: H,
        rules: R,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
    ) -> Self {
        let Workspace { frontier, closed, records, .. } = workspace;
        Self {
            heuristic,
            rules,
            frontier,
            closed,
            nodes: Nodes(records),
            ignored_cheaper_path: false,
            waiting: Vec::new(),
            has_bad_estimate: false,
            goal: None,
            unqueued: None,
            overflowed: Vec::new(),
            reopened: Vec::new(),
            heap_bytes: 0,
            current_f: 0,
        }
    }

    /// Lets the starts wait for admission.
    pub fn add_starts(&mut self, space: &S, starts: impl IntoIterator<Item = S::State>) {
        for start in starts {
            self.add_start(space, start);
        }
    }

    #[inline(never)]
    fn add_start(&mut self, space: &S, state: S::State) {
        let arrival = Arrival { parent: NO_PARENT, depth: 0, g: Total::ZERO, action: None };
        self.waiting.push(Child { location: self.closed.locate(space, &state), state, arrival });
    }

    /// How many successors may wait while more nodes are expanded, so that their cache misses
    /// overlap. New nodes join a queue at its far end, so when they join makes no difference.
    #[inline(always)]
    pub fn batch(&self) -> usize {
        let is_queue = self.frontier.discipline() == Discipline::OldestFirst;
        if is_queue && self.rules.get().keeps_first_path() && !self.closed.has_quick_look() {
            QUEUE_BATCH
        } else {
            1
        }
    }

    pub fn into_workspace(
        self,
        mut budget: Budget,
    ) -> Workspace<S::Action, S::Cost, H::Memo, F, C> {
        let Self {
            mut frontier, mut closed, nodes: Nodes(mut records), overflowed, reopened, ..
        } = self;
        frontier.clear();
        closed.clear();
        records.clear();
        budget.release(self.heap_bytes);
        budget.free(overflowed);
        budget.free(reopened);
        Workspace { frontier, closed, records, bytes: budget.used() }
    }

    /// The first start that is a goal, after which none is admitted.
    pub fn take_goal_among_starts(&mut self, space: &S) -> Option<Route<S>> {
        let start = self.waiting.iter().find(|start| space.is_goal(&start.state))?;
        let route = vec![(start.state.clone(), start.arrival.g)];
        self.waiting.clear();
        Some(route)
    }

    /// Takes the next open node from the frontier.
    #[inline(always)]
    pub fn remove(&mut self) -> Option<Removed<S::Cost>> {
        loop {
            let node = self.frontier.pop()?;
            if let Some((g, depth, memo)) = self.nodes.close(node) {
                let h = self.heuristic.value(memo).map_or(0, Arithmetic::to_code);
                let f = self.priority(g, Total::from_code(h), depth).f;
                if !S::Cost::IS_EXACT {
                    self.current_f = f;
                }
                return Some(Removed { node, depth, g, f });
            }
        }
    }

    #[inline(always)]
    pub(super) fn priority(&self, g: Total<S::Cost>, h: Total<S::Cost>, depth: u32) -> Priority {
        let f = match self.rules.get().order {
            Order::Cheapest => g + h,
            Order::Weighted(weight) => g + h.times(weight),
            Order::Shallowest => return Priority { f: depth.into(), h: h.0 },
            Order::Deepest => return Priority { f: (!depth).into(), h: h.0 },
            Order::Nearest => h,
        };
        let priority = f.priority(h);
        // Rounding alone would part sums that lie on both sides of a step.
        if !S::Cost::IS_EXACT && priority.f.abs_diff(self.current_f) <= S::Cost::GRAIN {
            return Priority { f: self.current_f, ..priority };
        }
        priority
    }

    /// The priority under which `node` was last queued.
    #[inline(always)]
    pub fn priority_of(&self, node: NodeId) -> Priority {
        let h = self.heuristic.value(self.nodes.memo(node)).map_or(0, Arithmetic::to_code);
        self.priority(self.nodes.g(node), Total::from_code(h), self.nodes.depth(node))
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &S::State {
        self.closed.state(node)
    }

    pub fn find(&self, space: &S, state: &S::State) -> Option<NodeId> {
        self.closed.find(space, self.closed.locate(space, state), state)
    }

    /// The states from a start to `node`, with room for one more.
    pub fn route_to(&self, node: NodeId) -> Route<S> {
        self.route_past(node, None)
    }

    /// `unexpanded` has been removed, and its successors are still to be made.
    #[inline(never)]
    fn route_past(&self, node: NodeId, unexpanded: Option<NodeId>) -> Route<S> {
        let mut route: Route<S> = Vec::with_capacity(self.nodes.depth(node) as usize + 2);
        let mut next = Some(node);
        while let Some(node) = next {
            if const { !S::IS_REPLAYED && R::MAY_REROUTE }
                && !self.reopened.is_empty()
                && (self.nodes.is_open(node) || next == unexpanded)
            {
                pass_on_saving(&self.reopened, (node, self.nodes.g(node)), &mut route);
            }
            route.push((self.state(node).clone(), self.nodes.g(node)));
            next = self.nodes.parent(node);
        }
        route.reverse();
        route
    }

    /// The path to the first node with the lowest estimate.
    pub fn most_promising(&self, space: &S, unexpanded: Option<NodeId>) -> Option<PathOf<S>> {
        let estimate = |node| Some((self.heuristic.value(self.nodes.memo(node))?.to_code(), node));
        let (_, node) = (0..self.nodes.len()).filter_map(estimate).min()?;
        path_along(space, self.route_past(node, unexpanded)).ok()
    }

    pub fn open_list(&self) -> Vec<OpenNode<S::State, S::Cost>> {
        let mut listed = HashSet::new();
        let describe = |node| {
            let h = self.heuristic.value(self.nodes.memo(node))?;
            (self.nodes.is_open(node) && listed.insert(node))
                .then(|| OpenNode::new(self.state(node).clone(), self.nodes.g(node).to_cost(), h))
        };
        self.frontier.waiting().into_iter().filter_map(describe).collect()
    }
}

/// A reopened node has a cheaper path than its descendants know of.
#[cold]
#[inline(never)]
fn pass_on_saving<State, C: Cost>(
    reopened: &[(NodeId, Total<C>)],
    (node, new_g): (NodeId, Total<C>),
    descendants: &mut [(State, Total<C>)],
) {
    if let Some((_, old_g)) = reopened.iter().rfind(|entry| entry.0 == node) {
        for (_, g) in descendants {
            *g = g.minus(old_g.minus(new_g));
        }
    }
}
