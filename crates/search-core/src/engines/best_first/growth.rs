//! How a graph grows: a node is expanded, and each successor is looked up and admitted.

use super::GoalTest;
use super::graph::{Graph, Removed, push, reverse};
use super::nodes::Arrival;
use super::rules::RuleSet;
use crate::closed::{ClosedSet, Look};
use crate::engine::{Halt, Total, Work, onward_actions, successor};
use crate::frontier::{Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};
use crate::puzzle::space::{check_for_failure, keep_if_needed, result_needs_drop};
use crate::{Error, Heuristic, SearchSpace};
use std::ops::ControlFlow;

/// A successor, or a start, that waits for admission.
#[derive(Clone)]
pub(super) struct Child<State, Action, Cost> {
    pub state: State,
    pub arrival: Arrival<Action, Cost>,
    pub location: u64,
}

type ChildOf<S> =
    Child<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

/// What became of a path to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It is the node's path now, and the node goes to the frontier.
    Queued,
    /// It costs the same as the node's own.
    Tied,
    Dearer,
}

/// Hears of each step that a search by cost finds, unless it leads to a dead end or is left out.
pub(crate) trait Listener<C> {
    fn stepped(
        &mut self,
        parent: NodeId,
        node: NodeId,
        g: Total<C>,
        fate: Fate,
        budget: &mut Budget,
    );
}

impl<C> Listener<C> for () {
    #[inline(always)]
    fn stepped(&mut self, _: NodeId, _: NodeId, _: Total<C>, _: Fate, _: &mut Budget) {}
}

/// Collects the nodes that are queued.
impl<C> Listener<C> for Vec<NodeId> {
    #[inline(always)]
    fn stepped(&mut self, _: NodeId, node: NodeId, _: Total<C>, fate: Fate, _: &mut Budget) {
        if fate == Fate::Queued {
            self.push(node);
        }
    }
}

/// Why a child was not admitted.
#[derive(Clone, Copy)]
enum Refusal<C> {
    /// It overflows or is over the limit on cost, with this estimate.
    TooDear(Total<C>),
    NoRoom,
    BadEstimate,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet>
    Graph<S, H, F, C, R>
{
    /// Creates the successors of a node. Those that are new or cheaper are queued, now or by the next
    /// [`admit`](Self::admit). Returns `true` if one is a [goal](Self::goal) and ends the search.
    #[inline(always)]
    pub fn expand(
        &mut self,
        space: &S,
        Removed { node, g: parent_g, depth, .. }: Removed<S::Cost>,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<bool, Error> {
        let (rules, depth, earlier) = (self.rules.get(), depth + 1, self.waiting.len());
        let parent_g = parent_g.known_to_fit();
        work.stats.expanded += 1;

        // These are macros so that each use borrows only the fields that it names.
        macro_rules! take_all {
            ($actions:expr, $parent:expr, |$state:ident, $arrival:ident| $take:expr) => {
                for action in $actions {
                    let kept = keep_if_needed(&action, &self.heuristic);
                    let ($state, cost) = successor(space, $parent, action);
                    work.stats.generated += 1;
                    let Some(g) = parent_g.plus(cost)? else { continue };
                    if const { R::MAY_TEST_ON_CREATION }
                        && rules.goal_test == GoalTest::OnCreation
                        && space.is_goal(&$state)
                        && work.left_out.allows(g, g)
                    {
                        work.stats.max_depth = work.stats.max_depth.max(depth.into());
                        self.goal = Some(($state, g));
                        return Ok(true);
                    }
                    let $arrival = Arrival { parent: node, depth, g, action: kept };
                    $take;
                }
            };
        }
        macro_rules! for_each_child {
            ($parent:expr, $previous:expr, |$state:ident, $arrival:ident| $take:expr) => {
                if const { !S::HAS_UNDO } {
                    take_all!(space.actions($parent), $parent, |$state, $arrival| $take);
                // A tuned space leaves the undo out sooner than a filter can. The default would allocate.
                } else if result_needs_drop(&|| space.detached_actions($parent, $previous)) {
                    take_all!(onward_actions(space, $parent, $previous), $parent, |$state, $arrival| $take);
                } else {
                    take_all!(space.detached_actions($parent, $previous), $parent, |$state, $arrival| $take);
                }
            };
        }

        let previous = if rules.takes_undo { None } else { self.nodes.previous(node) };
        if const { std::mem::needs_drop::<S::State>() } {
            // Admitting a successor at once would take a copy of its parent, which allocates.
            let parent = self.closed.state(node);
            for_each_child!(parent, previous, |state, arrival| {
                let location = match self.closed.quick_look(space, &state) {
                    Look::Known(known) if self.has_no_use_for(known, &arrival, work, listener) => {
                        continue;
                    }
                    // Such states have no grid, so the location is a hash or a rank and lasts.
                    Look::Absent(location) => location,
                    _ => self.closed.locate(space, &state),
                };
                self.waiting.push(Child { state, arrival, location });
            });
        } else {
            let (parent, previous) = (self.closed.state(node).clone(), previous.cloned());
            let mut defers = rules.reverse_pushes || earlier > 0;
            for_each_child!(&parent, previous.as_ref(), |state, arrival| {
                let (known, location) = match self.closed.quick_look(space, &state) {
                    Look::Known(known) if self.has_no_use_for(known, &arrival, work, listener) => {
                        continue;
                    }
                    Look::Known(known) if !defers => {
                        (Some(known), self.closed.locate(space, &state))
                    }
                    Look::Absent(location) if !defers => (None, location),
                    _ => {
                        defers = true;
                        self.waiting.push(Child {
                            location: self.closed.locate(space, &state),
                            state,
                            arrival,
                        });
                        continue;
                    }
                };
                // The next `admit` tries again, and halts the search if it must.
                defers = !self.admit_one(
                    space,
                    Child { state, arrival, location },
                    known,
                    work,
                    listener,
                );
            });
        }
        if rules.reverse_pushes {
            reverse(&mut self.waiting[earlier..]);
        }
        check_for_failure(space).map(|()| false)
    }

    /// Whether a known node keeps the path that it has.
    #[inline(always)]
    fn has_no_use_for(
        &self,
        node: NodeId,
        &Arrival { parent, g, .. }: &Arrival<S::Action, S::Cost>,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> bool {
        let rules = self.rules.get();
        if !R::MAY_REROUTE || rules.keeps_first_path() {
            return !(R::MAY_REROUTE && rules.prefers_latest && self.nodes.is_open(node));
        }
        let known = self.nodes.g(node);
        if !known.exceeds(g) {
            let fate = if g.exceeds(known) { Fate::Dearer } else { Fate::Tied };
            listener.stepped(parent, node, g, fate, &mut work.budget);
        }
        !known.exceeds(g)
    }

    /// How much waits for [`admit`](Self::admit).
    #[inline(always)]
    pub fn unadmitted(&self) -> usize {
        self.waiting.len() + usize::from(self.unqueued.is_some())
    }

    /// Whether to admit before the next expansion, if `batch` successors may wait.
    #[inline(always)]
    pub fn must_admit(&self, batch: usize) -> bool {
        self.waiting.len() >= batch || self.unqueued.is_some()
    }

    /// Deals with the successors that wait. Out of memory, it can be called again.
    #[inline(never)]
    pub fn admit(
        &mut self,
        space: &S,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<(), Halt> {
        if self.unqueued.is_some() {
            requeue(&mut self.frontier, &mut self.unqueued, &mut work.budget)?;
        }
        // A child that owns memory is moved out, for which the end is quickest. Others are copied.
        let (moves_out, count) = (std::mem::needs_drop::<ChildOf<S>>(), self.waiting.len());
        if moves_out {
            reverse(&mut self.waiting);
        }
        for index in 0..count {
            let child = &self.waiting[if moves_out { count - 1 - index } else { index }];
            let known = self.closed.find(space, child.location, &child.state);
            let is_useless = matches!(known, Some(known) if self.has_no_use_for(known, &child.arrival, work, listener));
            let child = if const { std::mem::needs_drop::<ChildOf<S>>() } {
                self.waiting.pop().filter(|_| !is_useless)
            } else if is_useless {
                None
            } else {
                Some(child.clone())
            };
            if let Some(child) = child
                && !self.admit_one(space, child, known, work, listener)
            {
                if moves_out {
                    reverse(&mut self.waiting);
                } else {
                    drop_admitted(&mut self.waiting, index, count);
                }
                return Err(if self.has_bad_estimate {
                    Error::InvalidEstimate.into()
                } else {
                    OutOfMemory.into()
                });
            }
        }
        self.waiting.clear();
        Ok(())
    }

    /// Stores a child, or reroutes the node that it is `known` as. Returns `false` if it could not,
    /// and the child waits again or its node is unqueued.
    #[inline(always)]
    fn admit_one(
        &mut self,
        space: &S,
        child: ChildOf<S>,
        known: Option<NodeId>,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> bool {
        let Arrival { parent, g, depth, .. } = child.arrival;
        let (node, admitted) = match known {
            Some(node) if const { R::MAY_REROUTE } => {
                (node, self.reroute(space, node, child, work))
            }
            _ => (self.nodes.len(), self.store(space, child, work)),
        };
        let ControlFlow::Continue(h) = admitted else {
            return admitted == ControlFlow::Break(true);
        };
        work.stats.max_depth = work.stats.max_depth.max(depth.into());
        listener.stepped(parent, node, g, Fate::Queued, &mut work.budget);
        let priority = self.priority(g, h, depth);
        let is_queued = self.frontier.push(node, priority, &mut work.budget).is_ok();
        if !is_queued {
            self.unqueued = Some((node, priority));
        }
        is_queued
    }

    /// Keeps a new state. Returns its estimate if it is to be queued.
    #[inline(always)]
    fn store(&mut self, space: &S, child: ChildOf<S>, work: &mut Work) -> Admitted<S::Cost> {
        let Arrival { parent, g, ref action, .. } = child.arrival;
        let memo = match action {
            Some(action) if self.heuristic.is_incremental() => {
                self.heuristic.update(self.nodes.memo(parent), action, &child.state)
            }
            _ => self.heuristic.init(&child.state),
        };
        let (estimate, heap_bytes) =
            (Total::of_estimate(self.heuristic.value(&memo)), space.heap_bytes(&child.state));
        let refusal = match estimate {
            Err(_) => Refusal::BadEstimate,
            Ok(None) if !g.fits() => return ControlFlow::Break(true),
            Ok(Some(h)) if !work.left_out.allows(g, self.least_cost(g, h)) => Refusal::TooDear(h),
            Ok(h)
                if self.closed.make_room(space, &mut work.budget).is_ok()
                    && self.nodes.make_room(&mut work.budget).is_ok()
                    && work.budget.charge(heap_bytes).is_ok() =>
            {
                self.heap_bytes += heap_bytes;
                self.closed.insert(space, child.location, child.state);
                self.nodes.push(child.arrival, memo, h.is_some());
                work.stats.stored += 1;
                let Some(h) = h else { return ControlFlow::Break(true) };
                return ControlFlow::Continue(h);
            }
            Ok(_) => Refusal::NoRoom,
        };
        ControlFlow::Break(self.refuse(space, child, refusal, work))
    }

    /// Gives a known state another path. Returns its estimate if it is to be queued.
    #[inline(always)]
    fn reroute(
        &mut self,
        space: &S,
        node: NodeId,
        mut child: ChildOf<S>,
        work: &mut Work,
    ) -> Admitted<S::Cost> {
        let Ok(Some(h)) = Total::of_estimate(self.heuristic.value(self.nodes.memo(node))) else {
            return ControlFlow::Break(true);
        };
        let is_open = self.nodes.is_open(node);
        if !is_open && !self.rules.get().reopen {
            self.ignored_cheaper_path = true;
            return ControlFlow::Break(true);
        }
        // A pair can be cheaper and yet overflow.
        let fits = child.arrival.g.fits();
        if !fits || !is_open && self.note_reopening(node, work).is_err() {
            let refusal = if fits { Refusal::NoRoom } else { Refusal::TooDear(h) };
            return ControlFlow::Break(self.refuse(space, child, refusal, work));
        }
        // The kept state may be a symmetric twin, in which the action would mean something else.
        if S::HAS_UNDO && *self.closed.state(node) != child.state {
            child.arrival.action = None;
        }
        self.nodes.reroute(node, child.arrival);
        ControlFlow::Continue(h)
    }

    #[inline(never)]
    fn note_reopening(&mut self, node: NodeId, work: &mut Work) -> Result<(), OutOfMemory> {
        if !S::IS_REPLAYED {
            work.budget.push(&mut self.reopened, (node, self.nodes.g(node)))?;
        }
        work.stats.reopened += 1;
        Ok(())
    }

    /// What no solution by way of a node costs less than.
    #[inline(always)]
    fn least_cost(&self, g: Total<S::Cost>, h: Total<S::Cost>) -> Total<S::Cost> {
        if self.heuristic.is_admissible() { g + h } else { g }
    }

    /// Leaves a child out, or else returns `false` and lets it wait again.
    #[inline(always)]
    fn refuse(
        &mut self,
        space: &S,
        child: ChildOf<S>,
        refusal: Refusal<S::Cost>,
        work: &mut Work,
    ) -> bool {
        // Put together afresh, so that only this rare path needs the child in memory.
        let Child { state, arrival: Arrival { parent, depth, g, action }, location } = child;
        let child = Child { state, arrival: Arrival { parent, depth, g, action }, location };
        self.set_aside(space, child, refusal, work)
    }

    #[cold]
    #[inline(never)]
    fn set_aside(
        &mut self,
        space: &S,
        child: ChildOf<S>,
        refusal: Refusal<S::Cost>,
        work: &mut Work,
    ) -> bool {
        let mut is_left_out = false;
        if let Refusal::TooDear(h) = refusal {
            let (f, heap_bytes) =
                (self.least_cost(child.arrival.g, h), space.heap_bytes(&child.state));
            let needs_more = R::MAY_TEST_ON_CREATION
                && self.rules.get().goal_test == GoalTest::OnCreation
                && !space.is_goal(&child.state);
            work.left_out.add(f.0, u64::from(child.arrival.depth) + u64::from(needs_more));
            if f.0 > work.left_out.ceiling {
                return true;
            }
            is_left_out = work.budget.reserve(&mut self.overflowed, 1).is_ok()
                && work.budget.charge(heap_bytes).is_ok();
            self.heap_bytes += if is_left_out { heap_bytes } else { 0 };
        }
        self.has_bad_estimate = matches!(refusal, Refusal::BadEstimate);
        push(if is_left_out { &mut self.overflowed } else { &mut self.waiting }, child);
        is_left_out
    }

    /// Whether a path that overflowed is still the only or the cheapest one to its state. Each is
    /// admitted again, and overflows again unless another has made it needless.
    #[cold]
    pub fn misses_overflowed_path(&mut self, space: &S, work: &mut Work) -> Result<bool, Halt> {
        move_all(&mut self.overflowed, &mut self.waiting);
        self.admit(space, work, &mut ())?;
        Ok(!self.overflowed.is_empty())
    }
}

/// The estimate of a node that is to be queued, or else the result of [`Graph::admit_one`].
type Admitted<C> = ControlFlow<bool, Total<C>>;

// Rare work is done outside the graph's type, so that a program's searches share its code.

#[cold]
#[inline(never)]
fn requeue(
    frontier: &mut impl Frontier,
    unqueued: &mut Option<(NodeId, Priority)>,
    budget: &mut Budget,
) -> Result<(), OutOfMemory> {
    if let Some((node, priority)) = *unqueued {
        frontier.push(node, priority, budget)?;
    }
    *unqueued = None;
    Ok(())
}

#[cold]
#[inline(never)]
fn move_all<T>(from: &mut Vec<T>, to: &mut Vec<T>) {
    while let Some(item) = from.pop() {
        push(to, item);
    }
}

/// Of `count` children, the one at `last` was the last to be tried. If it waits again, it stays.
#[cold]
#[inline(never)]
fn drop_admitted<T>(waiting: &mut Vec<T>, last: usize, count: usize) {
    let waits_again = waiting.len() > count;
    waiting.truncate(count);
    reverse(waiting);
    waiting.truncate(count - last - usize::from(!waits_again));
    reverse(waiting);
}
