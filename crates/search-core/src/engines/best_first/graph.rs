//! The part of a space that a best-first search has seen: its nodes, their order, their paths.
//! `growth.rs` adds to it.

use super::Workspace;
use super::growth::Child;
use super::nodes::{Arrival, NO_PARENT, Nodes};
use super::rules::{Order, RuleSet};
use crate::closed::ClosedSet;
use crate::cost::Arithmetic;
use crate::engine::Total;
use crate::engine::path::{Route, fitted, path_along};
use crate::frontier::{Discipline, Frontier, NodeId, Priority};
use crate::memory::Budget;
use crate::{Cost, Error, Heuristic, OpenNode, Path, PathOf, SearchSpace};
use std::collections::HashSet;

const QUEUE_BATCH: usize = 64;
/// Many states that own memory, freed together, would overflow the allocator's quickest lists.
const OWNING_QUEUE_BATCH: usize = 8;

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
    pub(super) unqueued: Option<(NodeId, Priority)>,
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
    #[inline(always)]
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
        for state in starts {
            let arrival = Arrival { parent: NO_PARENT, depth: 0, g: Total::ZERO, action: None };
            let location = self.closed.locate(space, &state);
            push(&mut self.waiting, Child { state, arrival, location });
        }
    }

    /// How many successors may wait while more nodes are expanded, so that their cache misses
    /// overlap. New nodes join a queue at its far end, so when they join makes no difference.
    #[inline(always)]
    pub fn batch(&self) -> usize {
        let is_queue = self.frontier.discipline() == Discipline::OldestFirst;
        if is_queue && self.rules.get().keeps_first_path() && !self.closed.has_quick_look() {
            if const { std::mem::needs_drop::<S::State>() } {
                OWNING_QUEUE_BATCH
            } else {
                QUEUE_BATCH
            }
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

    /// Makes the first start that is a goal the [goal](Self::goal), after which none is admitted.
    pub fn find_goal_among_starts(&mut self, space: &S) -> bool {
        let Some(start) = self.waiting.iter().find(|start| space.is_goal(&start.state)) else {
            return false;
        };
        self.goal = Some((start.state.clone(), start.arrival.g));
        self.waiting.clear();
        true
    }

    /// Takes the next open node from the frontier.
    #[inline(always)]
    pub fn remove(&mut self) -> Option<Removed<S::Cost>> {
        loop {
            let node = self.frontier.pop()?;
            if let Some((g, depth, memo)) = self.nodes.close(node) {
                let h = estimate_or_zero(self.heuristic.value(memo));
                let f = self.priority(g, h, depth).f;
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

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &S::State {
        self.closed.state(node)
    }

    pub fn find(&self, space: &S, state: &S::State) -> Option<NodeId> {
        self.closed.find(space, self.closed.locate(space, state), state)
    }

    /// The states from a start to `node`.
    pub fn route_to(&self, node: NodeId) -> Route<S> {
        let ancestors = std::iter::successors(Some(node), |&node| self.nodes.parent(node));
        let mut route: Route<S> =
            ancestors.map(|node| (self.state(node).clone(), self.nodes.g(node))).collect();
        route.reverse();
        route
    }

    /// The cost of the path to `node`. A reopened node has a cheaper path than its descendants know
    /// of, also if it is `unexpanded`: removed, with its successors still to be made.
    pub fn cost_to(&self, node: NodeId, unexpanded: Option<NodeId>) -> Total<S::Cost> {
        let mut cost = self.nodes.g(node);
        if const { R::MAY_REROUTE } && !self.reopened.is_empty() {
            let mut next = self.nodes.parent(node);
            while let Some(node) = next {
                if self.nodes.is_open(node) || next == unexpanded {
                    cost = after_saving(cost, &self.reopened, (node, self.nodes.g(node)));
                }
                next = self.nodes.parent(node);
            }
        }
        cost
    }

    pub fn path_to(&self, space: &S, node: NodeId) -> Result<PathOf<S>, Error> {
        self.path_past(space, node, None, None)
    }

    /// The path to `node` and on to a `last` state; either may be missing.
    #[inline(never)]
    pub fn path_past(
        &self,
        space: &S,
        node: NodeId,
        last: Option<(S::State, Total<S::Cost>)>,
        unexpanded: Option<NodeId>,
    ) -> Result<PathOf<S>, Error> {
        let mut next = if node == NO_PARENT { None } else { Some(node) };
        if const { S::IS_REPLAYED } {
            let mut route = next.map_or_else(Vec::new, |node| self.route_to(node));
            route.extend(last);
            return path_along(space, route);
        }
        let (mut states, mut cost) = (Vec::new(), Total::ZERO);
        if next.is_some() {
            states = Vec::with_capacity(self.nodes.depth(node) as usize + 2);
            cost = self.cost_to(node, unexpanded);
        }
        if let Some((state, g)) = last {
            push(&mut states, state);
            cost = g;
        }
        while let Some(node) = next {
            states.push(self.state(node).clone());
            next = self.nodes.parent(node);
        }
        reverse(&mut states);
        Ok(Path { actions: Vec::new(), states, cost: fitted(cost)? })
    }

    /// The path to the first node with the lowest estimate.
    pub fn most_promising(&self, space: &S, unexpanded: Option<NodeId>) -> Option<PathOf<S>> {
        let estimate = |node| Some((self.heuristic.value(self.nodes.memo(node))?.to_code(), node));
        let (_, node) = (0..self.nodes.len()).filter_map(estimate).min()?;
        self.path_past(space, node, None, unexpanded).ok()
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

#[inline(always)]
fn estimate_or_zero<C: Cost>(estimate: Option<C>) -> Total<C> {
    match estimate {
        Some(h) => Total::from_code(h.to_code()),
        None => Total::ZERO,
    }
}

#[cold]
#[inline(never)]
fn after_saving<C: Cost>(
    cost: Total<C>,
    reopened: &[(NodeId, Total<C>)],
    (node, new_g): (NodeId, Total<C>),
) -> Total<C> {
    let old = reopened.iter().rfind(|entry| entry.0 == node);
    old.map_or(cost, |(_, old_g)| cost.minus(old_g.minus(new_g)))
}

/// Not inlined, so that it is compiled once for each type.
#[inline(never)]
pub(super) fn push<T>(items: &mut Vec<T>, item: T) {
    items.push(item);
}

/// The standard library's is unrolled and vectorised, which lengthens every user's build.
#[inline(never)]
pub(crate) fn reverse<T>(items: &mut [T]) {
    let (mut low, mut high) = (0, items.len());
    while low + 1 < high {
        high -= 1;
        items.swap(low, high);
        low = std::hint::black_box(low + 1);
    }
}
