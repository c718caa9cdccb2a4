//! The nodes of a best-first search, and the three steps on them: remove, expand, admit.

use super::GoalTest;
use crate::arena::Arena;
use crate::closed::ClosedSet;
use crate::cost::{Arithmetic, estimate_level, extend};
use crate::frontier::{Discipline, Frontier, NodeId, Priority};
use crate::ledger::{Halt, Ledger};
use crate::memory::Budget;
use crate::space::{onward_actions, successor};
use crate::{Cost, Error, Heuristic, OpenNode, SearchSpace, Stats};
use std::collections::{HashSet, VecDeque};

const NO_PARENT: NodeId = NodeId::MAX;
/// With fewer nodes, deferring a look-up costs more than it saves. A queue defers them for many
/// nodes at once, so there it pays sooner.
const DEFERS_FROM: u32 = 1 << 17;
const QUEUE_DEFERS_FROM: u32 = 1 << 13;
const IS_OPEN: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Shallowest,
    Deepest,
    Cheapest { weight: f64 },
    Nearest,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub order: Order,
    pub goal_test: GoalTest,
    pub reopen: bool,
    pub reverse_pushes: bool,
}

impl Rules {
    pub fn new(order: Order) -> Self {
        Self { order, goal_test: GoalTest::OnRemoval, reopen: true, reverse_pushes: false }
    }
}

/// All that is known of a node but its state, which the closed set keeps under the same number.
pub(crate) struct Record<Action, Cost, Memo> {
    parent: NodeId,
    /// The depth, with [`IS_OPEN`] set while the node waits in the frontier.
    depth_and_flag: u32,
    pub g: Cost,
    pub memo: Memo,
    previous: Option<Action>,
}

const _: () = assert!(size_of::<Record<[u8; 2], u32, u8>>() == 16);

impl<Action, Cost, Memo> Record<Action, Cost, Memo> {
    pub fn depth(&self) -> u32 {
        self.depth_and_flag & !IS_OPEN
    }

    pub fn is_open(&self) -> bool {
        self.depth_and_flag & IS_OPEN != 0
    }
}

/// The memory of a finished [`BestFirst`](crate::BestFirst) search, emptied for the next one. That
/// one may have another space and heuristic, with the same types of state, action, cost and memo.
///
/// ```
/// use search_core::{BestFirst, Limits, Search, best_first::Workspace, from_fn};
///
/// let mut workspace = Workspace::default();
/// for goal in [30, 10, 20] {
///     let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == goal);
///     let mut search = BestFirst::dijkstra(&line).starts_in(workspace, [0]);
///     assert_eq!(search.run(&Limits::none())?.cost(), Some(goal));
///     workspace = search.into_workspace();
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
pub struct Workspace<Action, Cost, Memo, F, C> {
    frontier: F,
    closed: C,
    records: Arena<Record<Action, Cost, Memo>>,
    bytes: usize,
}

impl<Action, Cost, Memo, F, C> Workspace<Action, Cost, Memo, F, C> {
    /// An empty workspace with this frontier and closed set.
    pub fn new(frontier: F, closed: C) -> Self {
        Self { frontier, closed, records: Arena::default(), bytes: 0 }
    }

    pub(crate) fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        budget.set_used(self.bytes);
        budget
    }
}

impl<Action, Cost, Memo, F: Default, C: Default> Default for Workspace<Action, Cost, Memo, F, C> {
    fn default() -> Self {
        Self::new(F::default(), C::default())
    }
}

/// A successor, or a start, that has not yet been looked up.
struct Child<S: SearchSpace> {
    state: S::State,
    action: Option<S::Action>,
    g: S::Cost,
    parent: NodeId,
    depth: u32,
    location: u64,
}

pub(crate) struct Graph<'a, S: SearchSpace, H: Heuristic<S>, F, C> {
    pub space: &'a S,
    pub heuristic: H,
    pub rules: Rules,
    pub frontier: F,
    pub closed: C,
    pub records: Arena<Record<S::Action, S::Cost, H::Memo>>,
    /// Whether a cheaper path was ignored because reopening is off.
    pub ignored_cheaper_path: bool,
    /// Successors wait here together so that their cache misses overlap, and so that a search out
    /// of memory can resume among them.
    children: VecDeque<Child<S>>,
    /// A node that was stored when the frontier had no room for it.
    unqueued: Option<NodeId>,
    heap_bytes: usize,
    /// The number of nodes from which successors wait in `children`.
    defers_from: u32,
    /// The commonest order is tested first: a jump table is slower.
    is_plain_astar: bool,
}

impl<'a, S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Graph<'a, S, H, F, C> {
    pub fn new(
        space: &'a S,
        heuristic: H,
        rules: Rules,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Self {
        let Workspace { frontier, closed, records, .. } = workspace;
        let as_child = |state| {
            let location = closed.locate(space, &state);
            Child { state, action: None, g: S::Cost::ZERO, parent: NO_PARENT, depth: 0, location }
        };
        let children = starts.into_iter().map(as_child).collect();
        let defers_from = match frontier.discipline() {
            _ if rules.reverse_pushes => 0,
            Discipline::OldestFirst => QUEUE_DEFERS_FROM,
            _ => DEFERS_FROM,
        };
        Self {
            defers_from,
            space,
            heuristic,
            rules,
            frontier,
            closed,
            records,
            ignored_cheaper_path: false,
            children,
            unqueued: None,
            heap_bytes: 0,
            is_plain_astar: rules.order == Order::Cheapest { weight: 1.0 },
        }
    }

    pub fn into_workspace(self, bytes: usize) -> Workspace<S::Action, S::Cost, H::Memo, F, C> {
        let Self { mut frontier, mut closed, mut records, heap_bytes, .. } = self;
        frontier.clear();
        closed.clear();
        records.clear();
        Workspace { frontier, closed, records, bytes: bytes.saturating_sub(heap_bytes) }
    }

    /// The first start that is a goal. Call it before the starts are admitted.
    pub fn goal_among_starts(&self) -> Option<S::State> {
        let mut starts = self.children.iter().map(|child| &child.state);
        starts.find(|start| self.space.is_goal(start)).cloned()
    }

    /// Takes the next open node from the frontier.
    #[inline(always)]
    pub fn remove(&mut self) -> Option<NodeId> {
        loop {
            let node = self.frontier.pop()?;
            let record = &mut self.records[node];
            if record.is_open() {
                record.depth_and_flag &= !IS_OPEN;
                return Some(node);
            }
        }
    }

    /// Creates the successors of `node`. Returns one that is a goal, if goals are tested now.
    ///
    /// Those that are new or cheaper are queued, now or by the next [`admit`](Self::admit), and
    /// `queued` is called with each.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: NodeId,
        ledger: &mut Ledger<impl SearchSpace>,
        queued: impl FnMut(NodeId),
    ) -> Result<Option<S::State>, Halt> {
        let (space, parent) = (self.space, &self.state(node).clone());
        let record = &self.records[node];
        let (origin, previous) = ((node, record.g, record.depth() + 1), record.previous.clone());
        let detached = || space.detached_actions(parent, previous.as_ref());
        // A tuned space leaves the undo out sooner than a filter can. The default would allocate.
        if result_needs_drop(&detached) {
            self.take_actions(
                origin,
                parent,
                onward_actions(space, parent, previous.as_ref()),
                ledger,
                queued,
            )
        } else {
            self.take_actions(origin, parent, detached(), ledger, queued)
        }
    }

    #[inline(always)]
    fn take_actions(
        &mut self,
        (node, parent_g, depth): (NodeId, S::Cost, u32),
        parent: &S::State,
        mut actions: impl Iterator<Item = S::Action>,
        ledger: &mut Ledger<impl SearchSpace>,
        mut queued: impl FnMut(NodeId),
    ) -> Result<Option<S::State>, Halt> {
        let space = self.space;
        let tests_goal = self.rules.goal_test == GoalTest::OnCreation;
        ledger.stats.expanded += 1;
        macro_rules! child {
            ($action:ident) => {{
                let (state, cost) = successor(space, parent, $action.clone());
                let g = extend(parent_g, cost)?;
                ledger.stats.generated += 1;
                if tests_goal && space.is_goal(&state) {
                    ledger.stats.max_depth = ledger.stats.max_depth.max(depth.into());
                    return Ok(Some(state));
                }
                let location = self.closed.locate(space, &state);
                Child { state, action: Some($action), g, parent: node, depth, location }
            }};
        }
        if self.children.is_empty()
            && self.records.len() < self.defers_from
            && self.unqueued.is_none()
        {
            for action in actions.by_ref() {
                match self.admit_one(child!(action), ledger, &mut queued) {
                    Ok(()) => {}
                    // The next `admit` tries again, and stops the search if it must.
                    Err(Halt::Stop(_)) => break,
                    Err(fault) => return Err(fault),
                }
            }
            if self.unadmitted() == 0 {
                return Ok(None);
            }
        }
        let earlier = self.children.len();
        for action in actions {
            self.children.push_back(child!(action));
        }
        if self.rules.reverse_pushes {
            self.children.make_contiguous()[earlier..].reverse();
        }
        Ok(None)
    }

    /// The number of successors that wait to be admitted.
    #[inline]
    pub fn unadmitted(&self) -> usize {
        self.children.len() + usize::from(self.unqueued.is_some())
    }

    /// Deals with the successors that wait.
    #[inline(never)]
    pub fn admit(
        &mut self,
        ledger: &mut Ledger<impl SearchSpace>,
        mut queued: impl FnMut(NodeId),
    ) -> Result<(), Halt> {
        if let Some(node) = self.unqueued {
            self.frontier.push(node, self.priority_of(node), &mut ledger.budget)?;
            self.unqueued = None;
        }
        while let Some(child) = self.children.pop_front() {
            self.admit_one(child, ledger, &mut queued)?;
        }
        Ok(())
    }

    /// Out of memory, it leaves the child first among those that wait.
    #[inline(always)]
    fn admit_one(
        &mut self,
        child: Child<S>,
        ledger: &mut Ledger<impl SearchSpace>,
        queued: &mut impl FnMut(NodeId),
    ) -> Result<(), Halt> {
        let Ledger { stats, budget, .. } = ledger;
        let (g, depth) = (child.g, child.depth);
        let keeps_first_path = !matches!(self.rules.order, Order::Cheapest { .. });
        let (node, h) = match self.closed.find(self.space, child.location, &child.state) {
            Some(node) if keeps_first_path || self.records[node].g <= g => return Ok(()),
            Some(node) => (node, self.improve(node, child, stats)?),
            None => {
                let node = self.records.len();
                let h = self.store(child, budget)?;
                stats.stored += 1;
                (node, h)
            }
        };
        let Some(h) = h else { return Ok(()) };
        let priority = self.priority(g, h, depth);
        stats.max_depth = stats.max_depth.max(depth.into());
        queued(node);
        self.frontier.push(node, priority, budget).map_err(|full| {
            self.unqueued = Some(node);
            full.into()
        })
    }

    /// Keeps a new state. Returns the level of its estimate, or `None` for a dead end.
    #[inline(always)]
    fn store(&mut self, child: Child<S>, budget: &mut Budget) -> Result<Option<u64>, Halt> {
        let heap_bytes = self.space.heap_bytes(&child.state);
        let room = (self.closed.make_room(self.space, budget))
            .and_then(|()| self.records.make_room(budget))
            .and_then(|()| budget.charge(heap_bytes));
        if let Err(full) = room {
            self.children.push_front(child);
            return Err(full.into());
        }
        self.heap_bytes += heap_bytes;
        let Child { state, action, g, parent, depth, location } = child;
        let memo = match &action {
            Some(action) => self.heuristic.update(&self.records[parent].memo, action, &state),
            None => self.heuristic.init(&state),
        };
        let h = estimate_level(self.heuristic.value(&memo))?;
        let depth_and_flag = if h.is_some() { depth | IS_OPEN } else { depth };
        let previous = action.filter(|_| S::HAS_UNDO);
        self.closed.insert(self.space, location, state);
        self.records.push(Record { parent, depth_and_flag, g, memo, previous });
        Ok(h)
    }

    /// Gives a known state a cheaper path. Returns the level of its estimate if it is to be queued.
    #[inline(always)]
    fn improve(
        &mut self,
        node: NodeId,
        child: Child<S>,
        stats: &mut Stats,
    ) -> Result<Option<u64>, Error> {
        let record = &mut self.records[node];
        let Some(h) = estimate_level(self.heuristic.value(&record.memo))? else { return Ok(None) };
        if !record.is_open() {
            if !self.rules.reopen {
                self.ignored_cheaper_path = true;
                return Ok(None);
            }
            stats.reopened += 1;
        }
        (record.parent, record.depth_and_flag, record.g) =
            (child.parent, child.depth | IS_OPEN, child.g);
        // The kept state may be a symmetric twin, in which the action would mean something else.
        record.previous =
            child.action.filter(|_| S::HAS_UNDO && *self.closed.state(node) == child.state);
        Ok(Some(h))
    }

    #[inline(always)]
    fn priority(&self, g: S::Cost, h: u64, depth: u32) -> Priority {
        let f = match self.rules.order {
            _ if self.is_plain_astar => S::Cost::add_levels(g.level(), h),
            Order::Cheapest { weight } => {
                S::Cost::add_levels(g.level(), S::Cost::scale_level(h, weight))
            }
            Order::Shallowest => depth.into(),
            Order::Deepest => (!depth).into(),
            Order::Nearest => h,
        };
        Priority { f, h }
    }

    /// The priority under which `node` was last queued.
    #[inline(always)]
    pub fn priority_of(&self, node: NodeId) -> Priority {
        let record = &self.records[node];
        let h = self.heuristic.value(&record.memo).map_or(0, Arithmetic::level);
        self.priority(record.g, h, record.depth())
    }

    #[inline(always)]
    pub fn state(&self, node: NodeId) -> &S::State {
        self.closed.state(node)
    }

    pub fn find(&self, state: &S::State) -> Option<NodeId> {
        self.closed.find(self.space, self.closed.locate(self.space, state), state)
    }

    /// The states from a start to `node`.
    pub fn states_to(&self, node: NodeId) -> Vec<S::State> {
        let parent = |&node: &NodeId| Some(self.records[node].parent).filter(|&up| up != NO_PARENT);
        let nodes = std::iter::successors(Some(node), parent);
        let mut states: Vec<_> = nodes.map(|node| self.closed.state(node).clone()).collect();
        states.reverse();
        states
    }

    /// The first node with the lowest estimate.
    pub fn nearest_node(&self) -> Option<NodeId> {
        let estimates = self.records.iter().map(|record| self.heuristic.value(&record.memo));
        let alive = estimates.zip(0..).filter_map(|(h, node)| Some((h?.level(), node)));
        alive.min().map(|(_, node)| node)
    }

    pub fn open_list(&self) -> Vec<OpenNode<S::State, S::Cost>> {
        let mut listed = HashSet::new();
        let describe = |node| {
            let record = &self.records[node];
            let h = self.heuristic.value(&record.memo)?;
            (record.is_open() && listed.insert(node)).then(|| OpenNode {
                state: self.closed.state(node).clone(),
                g: record.g,
                h,
            })
        };
        self.frontier.waiting().into_iter().filter_map(describe).collect()
    }
}

const fn result_needs_drop<T>(_: &impl Fn() -> T) -> bool {
    std::mem::needs_drop::<T>()
}
