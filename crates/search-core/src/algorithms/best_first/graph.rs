//! The part of a space that a best-first search has seen, and how a node gets into it. Whatever runs
//! out of memory here leaves the graph ready to go on.

use super::closed::ClosedSet;
use super::frontier::{Discipline, Frontier, NodeId, Priority};
use super::nodes::{Link, NO_PARENT, Nodes};
use super::rules::{GoalTest, Order, Rules};
use crate::algorithms::rivals::Rivals;
use crate::cost::Arithmetic;
use crate::memory::OutOfMemory;
use crate::run::{Halt, Total, Work};
use crate::space::shape::Like;
use crate::{Cost, Heuristic, SearchSpace};
use std::collections::VecDeque;

/// So many successors of a queue's nodes may wait together.
const BATCH: usize = 32;

/// A node that has left the frontier.
#[derive(Clone, Copy)]
pub(crate) struct Popped<C: Cost> {
    pub id: NodeId,
    pub depth: u32,
    pub g: Total<C>,
    /// What it was ordered by.
    pub f: Total<C>,
    /// How many of its actions have been taken.
    pub taken: usize,
}

/// A state that was generated, or a start, with its place in the closed set.
pub(crate) struct Located<State, Action, C: Cost> {
    pub state: State,
    pub location: u64,
    pub link: Link<Action, C>,
}

pub(crate) type Successor<S> =
    Located<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

pub(crate) struct Graph<S: SearchSpace, Memo, F, C> {
    pub rules: Rules,
    pub frontier: F,
    pub closed: C,
    pub nodes: Nodes<S::Action, S::Cost, Memo>,
    pub(super) rivals: Rivals<S::Cost>,
    /// The successors that have yet to be filed.
    pub(super) waiting: VecDeque<Successor<S>>,
    /// The nodes that have yet to be pushed.
    pub unqueued: VecDeque<(NodeId, Priority)>,
    /// What those two have been charged for wide nodes.
    wide_bytes: usize,
    /// A goal that was tested on creation. It gets no node.
    pub(super) created_goal: Option<(S::State, Link<S::Action, S::Cost>)>,
    /// Whether a cheaper path was ignored because reopening is off.
    pub(super) has_ignored_cheaper_path: bool,
    /// The g that each reopened node had been expanded with, where no replay will set costs right.
    pub(super) reopened: Vec<(NodeId, Total<S::Cost>)>,
    /// The states whose paths overflowed, each with that path's cost. A cheaper one may yet come.
    pub(super) overflowed: Vec<(S::State, Total<S::Cost>)>,
    /// What the states own, and what the rivals take.
    pub(super) loose_bytes: usize,
    /// The highest f popped so far, of a node with an estimate. A float f that only rounding parts from
    /// it becomes the same, so that the tie is broken by h. No solution costs less, so that is safe.
    current_f: u64,
}

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> Graph<S, Memo, F, C> {
    pub fn new(rules: Rules, frontier: F, closed: C) -> Self {
        Self {
            rules,
            frontier,
            closed,
            nodes: Nodes::default(),
            rivals: Rivals::default(),
            waiting: VecDeque::new(),
            unqueued: VecDeque::new(),
            wide_bytes: 0,
            created_goal: None,
            has_ignored_cheaper_path: false,
            reopened: Vec::new(),
            overflowed: Vec::new(),
            loose_bytes: 0,
            current_f: 0,
        }
    }

    /// The starts wait to be filed as any successors do.
    #[must_use]
    pub fn starting_from(mut self, space: &S, starts: impl IntoIterator<Item = S::State>) -> Self {
        for state in starts {
            let link = Link { parent: NO_PARENT, depth: 0, g: Total::ZERO, action: None };
            self.waiting.push_back(self.successor(space, state, link));
        }
        self
    }

    /// Before anything has been filed.
    pub fn starts(&self) -> Vec<S::State> {
        self.waiting.iter().map(|start| start.state.clone()).collect()
    }

    /// If goals are tested on creation, that goes for the starts too.
    pub(super) fn test_starts(&mut self, space: &S) {
        if self.rules.goal_test == GoalTest::OnCreation
            && self.nodes.len() == 0
            && let Some(start) = self.waiting.iter().find(|start| space.is_goal(&start.state))
        {
            self.created_goal = Some((start.state.clone(), start.link.clone()));
            self.waiting.clear();
        }
    }

    #[inline]
    pub fn successor(
        &self,
        space: &S,
        state: S::State,
        link: Link<S::Action, S::Cost>,
    ) -> Successor<S> {
        self.prefetch_rivals(&space.dominance(), &state);
        Located { location: self.closed.locate(space, &state), state, link }
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> &S::State {
        self.closed.state(node)
    }

    pub fn find(&self, space: &S, state: &S::State) -> Option<NodeId> {
        self.closed.find(space, self.closed.locate(space, state), state)
    }

    #[inline]
    pub(super) fn is_cheaper(&self, g: Total<S::Cost>, than: NodeId) -> bool {
        self.rules.compares_costs() && g < self.nodes.g(than)
    }

    #[cold]
    pub(super) fn check_wide_node(
        &mut self,
        heap_bytes: usize,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let count = self.waiting.len() + self.unqueued.len();
        work.check_wide_node::<Successor<S>>(count, heap_bytes, &mut self.wide_bytes)
    }

    /// New nodes join a queue at its far end, so more of its nodes may be expanded before they do.
    #[inline]
    pub(super) fn lets_successors_wait(&self) -> bool {
        self.frontier.discipline() == Discipline::OldestFirst
            && self.waiting.len() < BATCH
            && !self.rules.compares_costs()
            && !self.rules.reverses_pushes
            && self.unqueued.is_empty()
    }

    /// Among equals a node's first successor is to go first, so some frontiers must get it last.
    #[inline]
    fn pushes_last_first(&self) -> bool {
        self.frontier.prefers_newest() != self.rules.reverses_pushes
    }

    #[inline]
    pub fn push_unqueued(&mut self, work: &mut Work) -> Result<(), OutOfMemory> {
        let is_last_first = self.pushes_last_first();
        while let Some(&(node, priority)) =
            if is_last_first { self.unqueued.back() } else { self.unqueued.front() }
        {
            self.frontier.push(node, priority, &mut work.budget)?;
            if is_last_first {
                self.unqueued.pop_back()
            } else {
                self.unqueued.pop_front()
            };
        }
        Ok(())
    }

    /// Stores a state, and pushes it unless it is a dead end.
    #[inline]
    pub(super) fn add_new(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        (state, location): (S::State, u64),
        link: Link<S::Action, S::Cost>,
        work: &mut Work,
    ) -> Result<Option<NodeId>, Halt> {
        let memo = match &link.action {
            Some(action) => heuristic.update(self.nodes.memo(link.parent), action, &state),
            None => heuristic.init(&state),
        };
        let h = Total::of_estimate(heuristic.value(&memo))?;
        match h.map(|h| least_cost(link.g, h, heuristic)) {
            Some(f) if !work.left_out.allows(link.g, f) => {
                return self
                    .leave_out(space, self.successor(space, state, link), f, work)
                    .map(|()| None);
            }
            None if !link.g.fits() => return Ok(None),
            _ => {}
        }
        if self.make_room(space, space.heap_bytes(&state), work).is_err() {
            return Err(self.put_back(Located { state, location, link }));
        }
        let node = self.nodes.len();
        self.closed.insert(space, location, state);
        self.nodes.push(&link, memo, h.is_some());
        work.stats.stored += 1;
        if let Some(h) = h {
            self.push(node, &link, h, work);
        }
        if S::HAS_UNDO {
            self.nodes.actions.push(link.action);
        }
        self.drop_dominated_by(&space.dominance(), node);
        Ok(Some(node))
    }

    /// Gives a node the successor's path and pushes it again, which reopens it if it was closed.
    #[inline]
    pub(super) fn take_cheaper_path(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        (state, node): (S::State, NodeId),
        link: Link<S::Action, S::Cost>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let Some(h) = Total::of_estimate(heuristic.value(self.nodes.memo(node)))? else {
            return Ok(());
        };
        let (g, is_closed) = (link.g, !self.is_unexpanded(node));
        if is_closed && !self.nodes.g(node).exceeds(g) {
            return Ok(());
        }
        if is_closed && !self.rules.reopens {
            self.has_ignored_cheaper_path = true;
            return Ok(());
        }
        // A pair can be cheaper and yet overflow.
        if !g.fits() {
            return self.leave_out(
                space,
                self.successor(space, state, link),
                least_cost(g, h, heuristic),
                work,
            );
        }
        if is_closed && self.note_reopening(node, work).is_err() {
            return Err(self.put_back(self.successor(space, state, link)));
        }
        self.nodes.relink(node, &link);
        self.push(node, &link, h, work);
        if S::HAS_UNDO {
            // The kept state may be a symmetric twin, in which the action would mean something else.
            self.nodes.actions[node] = link.action.filter(|_| *self.closed.state(node) == state);
        }
        self.drop_dominated_by(&space.dominance(), node);
        Ok(())
    }

    /// Pushes a root that was stored without that.
    #[cfg(feature = "parallel")]
    pub(super) fn open(
        &mut self,
        node: NodeId,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        work: &mut Work,
    ) {
        let (depth, g) = (self.nodes.depth(node), self.nodes.g(node));
        let link = Link { parent: NO_PARENT, depth, g, action: None };
        let h =
            heuristic.value(self.nodes.memo(node)).map_or(Total::ZERO, Total::of_valid_estimate);
        self.nodes.relink(node, &link);
        self.push(node, &link, h, work);
    }

    #[inline]
    fn push(
        &mut self,
        node: NodeId,
        link: &Link<S::Action, S::Cost>,
        h: Total<S::Cost>,
        work: &mut Work,
    ) {
        work.stats.max_depth = work.stats.max_depth.max(link.depth.into());
        let priority = self.f(link.g, h, link.depth).priority(h);
        let must_wait = self.pushes_last_first() || !self.unqueued.is_empty();
        if must_wait || self.frontier.push(node, priority, &mut work.budget).is_err() {
            self.unqueued.push_back((node, priority));
        }
    }

    /// Takes the best open node from the frontier, and closes it.
    #[inline]
    pub fn pop(&mut self, heuristic: &impl Heuristic<S, Memo = Memo>) -> Option<Popped<S::Cost>> {
        loop {
            let id = self.frontier.pop()?;
            // A node that was pushed again has left an entry behind.
            let Some((g, depth, memo)) = self.nodes.close(id) else { continue };
            let h = heuristic.value(memo).map_or(Total::ZERO, Total::of_valid_estimate);
            let f = self.f(g, h, depth);
            if !S::Cost::IS_EXACT && h > Total::ZERO && self.rules.compares_costs() {
                self.current_f = self.current_f.max(f.code);
            }
            return Some(Popped { id, depth, g, f, taken: 0 });
        }
    }

    /// What a node is ordered by.
    #[inline]
    fn f(&self, g: Total<S::Cost>, h: Total<S::Cost>, depth: u32) -> Total<S::Cost> {
        let f = match self.rules.order {
            Order::Cheapest => g + h,
            Order::Weighted => g + h.times(self.rules.weight),
            Order::Nearest => h,
            Order::Shallowest => Total::from_code(depth.into()),
            Order::Deepest => Total::from_code((!depth).into()),
        };
        let is_tied = !S::Cost::IS_EXACT && self.current_f.abs_diff(f.code) <= f.tolerance();
        if is_tied { Total::rounded(self.current_f, f.roundings()) } else { f }
    }

    #[inline]
    pub(super) fn make_room(
        &mut self,
        space: &S,
        heap_bytes: usize,
        work: &mut Work,
    ) -> Result<(), OutOfMemory> {
        self.closed.make_room(space, &mut work.budget)?;
        self.nodes.make_room(&mut work.budget)?;
        self.make_room_for_rival(&space.dominance(), &mut work.budget)?;
        if S::HAS_UNDO {
            self.nodes.actions.make_room(&mut work.budget)?;
        }
        work.budget.charge(heap_bytes)?;
        self.loose_bytes += heap_bytes;
        Ok(())
    }

    /// Lets a successor that found no room be the first when the search goes on.
    #[cold]
    fn put_back(&mut self, successor: Successor<S>) -> Halt {
        self.waiting.push_front(successor);
        OutOfMemory.into()
    }

    #[cold]
    fn note_reopening(&mut self, node: NodeId, work: &mut Work) -> Result<(), OutOfMemory> {
        if !S::IS_REPLAYED {
            work.budget.push(&mut self.reopened, (node, self.nodes.g(node)))?;
        }
        work.stats.reopened += 1;
        Ok(())
    }

    /// For a path that overflows, or whose `f` is over the limit on cost.
    #[cold]
    fn leave_out(
        &mut self,
        space: &S,
        successor: Successor<S>,
        f: Total<S::Cost>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let Located { state, link, .. } = &successor;
        let needs_more = self.rules.goal_test == GoalTest::OnCreation && !space.is_goal(state);
        if work.left_out.add(f, u64::from(link.depth) + u64::from(needs_more)) {
            let (budget, heap_bytes) = (&mut work.budget, space.heap_bytes(state));
            if budget
                .reserve(&mut self.overflowed, 1)
                .and_then(|()| budget.charge(heap_bytes))
                .is_err()
            {
                return Err(self.put_back(successor));
            }
            self.loose_bytes += heap_bytes;
            self.overflowed.push((successor.state, successor.link.g));
        }
        Ok(())
    }

    /// Whether a path that overflowed is still the only or the cheapest one to its state.
    #[cold]
    pub fn misses_overflowed_path(&mut self, space: &S, work: &mut Work) -> bool {
        let mut overflowed = std::mem::take(&mut self.overflowed);
        overflowed.retain(|(state, g)| {
            self.find(space, state).is_none_or(|node| self.is_cheaper(*g, node))
                && !self.is_dominated(&space.dominance(), state, *g)
        });
        self.overflowed = overflowed;
        work.left_out.has_overflowed = !self.overflowed.is_empty();
        work.left_out.has_overflowed
    }

    /// What is charged for all but the frontier, the closed set and the nodes' arrays.
    pub(super) fn bytes_beside_arrays(&self) -> usize {
        self.loose_bytes
            + self.wide_bytes
            + self.reopened.capacity() * size_of::<(NodeId, Total<S::Cost>)>()
            + self.overflowed.capacity() * size_of::<(S::State, Total<S::Cost>)>()
    }
}

impl<S: SearchSpace, Memo, F, C> Graph<S, Memo, F, C> {
    pub(super) fn moved<T: Like<S>>(self) -> Graph<T, Memo, F, C> {
        Graph {
            rules: self.rules,
            frontier: self.frontier,
            closed: self.closed,
            nodes: self.nodes,
            rivals: self.rivals,
            waiting: self.waiting,
            unqueued: self.unqueued,
            wide_bytes: self.wide_bytes,
            created_goal: self.created_goal,
            has_ignored_cheaper_path: self.has_ignored_cheaper_path,
            reopened: self.reopened,
            overflowed: self.overflowed,
            loose_bytes: self.loose_bytes,
            current_f: self.current_f,
        }
    }
}

/// What no solution by way of a node costs less than.
#[inline]
fn least_cost<S: SearchSpace>(
    g: Total<S::Cost>,
    h: Total<S::Cost>,
    heuristic: &impl Heuristic<S>,
) -> Total<S::Cost> {
    if heuristic.is_admissible() { g + h } else { g }
}
