//! How a graph grows: a node is expanded, and each successor is looked up and admitted.

use super::GoalTest;
use super::graph::Graph;
use super::nodes::Arrival;
use crate::closed::ClosedSet;
use crate::engine::{Halt, Total, Work, onward_actions, successor};
use crate::frontier::{Frontier, NodeId};
use crate::heuristic::child_memo;
use crate::memory::{Budget, OutOfMemory};
use crate::puzzle::space::{check_for_failure, keep_if_needed};
use crate::{Heuristic, SearchSpace};

/// A successor, or a start, that has not yet been looked up.
#[derive(Clone)]
pub(super) struct Child<S: SearchSpace> {
    pub state: S::State,
    pub arrival: Arrival<S>,
    pub location: u64,
}

/// Hears of a graph's growth.
pub(crate) trait Listener<C> {
    /// A node has a new path, and goes to the frontier.
    #[inline(always)]
    fn queued(&mut self, _node: NodeId) {}

    /// A node was reached again from `parent` at the cost `g`, which is no less than its `known` one.
    #[inline(always)]
    fn met_again(&mut self, _node: NodeId, _parent: NodeId, _g: Total<C>, _known: Total<C>, _: &mut Budget) {}
}

impl<C> Listener<C> for () {}

impl<C> Listener<C> for Vec<NodeId> {
    fn queued(&mut self, node: NodeId) {
        self.push(node);
    }
}

/// A goal, and the cost of the path to it.
type Goal<S> = (<S as SearchSpace>::State, Total<<S as SearchSpace>::Cost>);

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Graph<S, H, F, C> {
    /// Creates the successors of `node`. Returns one that is a goal, if goals are tested now.
    ///
    /// Those that are new or cheaper are queued, now or by the next [`admit`](Self::admit).
    #[inline(always)]
    pub fn expand(
        &mut self,
        space: &S,
        node: NodeId,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<Option<Goal<S>>, Halt> {
        let (parent_g, depth) = (self.nodes.g(node), self.nodes.depth(node) + 1);
        let tests_goal = self.rules.goal_test == GoalTest::OnCreation;
        let earlier = self.waiting.len();
        work.stats.expanded += 1;

        // Hands each successor to `$take`. It is a macro so that it borrows only what it names.
        macro_rules! for_each_child {
            ($parent:expr, $previous:expr, |$child:ident| $take:expr) => {
                // A tuned space leaves the undo out sooner than a filter can. The default would allocate.
                if const { S::HAS_UNDO } && !result_needs_drop(&|| space.detached_actions($parent, $previous)) {
                    for_each_child!(space.detached_actions($parent, $previous), $parent; $child, $take)
                } else {
                    for_each_child!(onward_actions(space, $parent, $previous), $parent; $child, $take)
                }
            };
            ($actions:expr, $parent:expr; $child:ident, $take:expr) => {
                for action in $actions {
                    let kept = keep_if_needed(&action, &self.heuristic);
                    let (state, cost) = successor(space, $parent, action);
                    work.stats.generated += 1;
                    let Some(g) = parent_g.plus(cost)? else { continue };
                    if tests_goal && space.is_goal(&state) && work.left_out.allows(g, g) {
                        work.stats.max_depth = work.stats.max_depth.max(depth.into());
                        return Ok(Some((state, g)));
                    }
                    let arrival = Arrival { parent: node, depth, g, action: kept };
                    let $child = Child { location: self.closed.locate(space, &state), state, arrival };
                    $take;
                }
            };
        }

        if const { std::mem::needs_drop::<S::State>() } {
            // Admitting a successor at once would take a copy of its parent, which allocates.
            let (parent, previous) = (self.closed.state(node), self.nodes.previous(node).filter(|_| !self.rules.takes_undo));
            for_each_child!(parent, previous, |child| self.waiting.push_back(child));
        } else {
            let (parent, previous) = (self.state(node).clone(), self.nodes.previous(node).filter(|_| !self.rules.takes_undo).cloned());
            let mut defers = self.nodes.len() >= self.defers_from || self.unadmitted() > 0;
            for_each_child!(&parent, previous.as_ref(), |child| if defers {
                self.waiting.push_back(child);
            } else {
                match self.admit_one(space, child, work, listener) {
                    Ok(()) => {}
                    // The next `admit` tries again, and stops the search if it must.
                    Err(Halt::Stop(_)) => defers = true,
                    Err(fault) => return Err(fault),
                }
            });
        }
        if self.rules.reverse_pushes {
            self.reverse_waiting_from(earlier);
        }
        check_for_failure(space)?;
        Ok(None)
    }

    #[inline(never)]
    fn reverse_waiting_from(&mut self, first: usize) {
        let len = self.waiting.len();
        (0..(len - first) / 2).for_each(|step| self.waiting.swap(first + step, len - 1 - step));
    }

    /// The number of successors that wait to be admitted.
    #[inline(always)]
    pub fn unadmitted(&self) -> usize {
        self.waiting.len() + usize::from(self.unqueued.is_some())
    }

    /// Deals with the successors that wait.
    #[inline(never)]
    pub fn admit(
        &mut self,
        space: &S,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<(), Halt> {
        if let Some(node) = self.unqueued {
            self.requeue(node, &mut work.budget)?;
        }
        while let Some(child) = self.waiting.pop_front() {
            self.admit_one(space, child, work, listener)?;
        }
        Ok(())
    }

    #[cold]
    fn requeue(&mut self, node: NodeId, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.frontier.push(node, self.priority_of(node), budget)?;
        self.unqueued = None;
        Ok(())
    }

    /// Out of memory, it leaves the child first among those that wait.
    #[inline(always)]
    fn admit_one(
        &mut self,
        space: &S,
        child: Child<S>,
        work: &mut Work,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<(), Halt> {
        let (g, depth) = (child.arrival.g, child.arrival.depth);
        let (node, h) = match self.closed.find(space, child.location, &child.state) {
            Some(node) => {
                if self.rules.keeps_first_path() {
                    if !self.rules.prefers_latest || !self.nodes.is_open(node) {
                        return Ok(());
                    }
                } else if !self.nodes.g(node).exceeds(g) {
                    listener.met_again(node, child.arrival.parent, g, self.nodes.g(node), &mut work.budget);
                    return Ok(());
                }
                (node, self.improve(space, node, child, work)?)
            }
            None => (self.nodes.len(), self.store(space, child, work)?),
        };
        let Some(h) = h else { return Ok(()) };
        work.stats.max_depth = work.stats.max_depth.max(depth.into());
        listener.queued(node);
        if self.frontier.push(node, self.priority(g, h, depth), &mut work.budget).is_err() {
            self.unqueued = Some(node);
            return Err(OutOfMemory.into());
        }
        Ok(())
    }

    /// Keeps a new state. Returns its estimate if it is to be queued.
    #[inline(always)]
    fn store(
        &mut self,
        space: &S,
        child: Child<S>,
        work: &mut Work,
    ) -> Result<Option<Total<S::Cost>>, Halt> {
        let Arrival { parent, g, ref action, .. } = child.arrival;
        let memo = match action {
            Some(_) => {
                child_memo(&self.heuristic, self.nodes.memo(parent), action.as_ref(), &child.state)
            }
            None => self.heuristic.init(&child.state),
        };
        let h = Total::of_estimate(self.heuristic.value(&memo))?;
        if !self.may_follow(g, h, work) {
            return self.leave_out(space, child, h, work);
        }
        let heap_bytes = space.heap_bytes(&child.state);
        if self.closed.make_room(space, &mut work.budget).is_err()
            || self.nodes.make_room(&mut work.budget).is_err()
            || work.budget.charge(heap_bytes).is_err()
        {
            return Err(self.postpone(child));
        }
        self.heap_bytes += heap_bytes;
        self.closed.insert(space, child.location, child.state);
        self.nodes.push(child.arrival, memo, h.is_some());
        work.stats.stored += 1;
        Ok(h)
    }

    /// Gives a known state a cheaper path. Returns its estimate if it is to be queued.
    #[inline(always)]
    fn improve(
        &mut self,
        space: &S,
        node: NodeId,
        mut child: Child<S>,
        work: &mut Work,
    ) -> Result<Option<Total<S::Cost>>, Halt> {
        let h = Total::of_estimate(self.heuristic.value(self.nodes.memo(node)))?;
        if h.is_none() {
            return Ok(None);
        }
        // Only a pair can be cheaper and yet overflow.
        if !child.arrival.g.fits() {
            return self.leave_out(space, child, h, work);
        }
        if !self.nodes.is_open(node) {
            if !self.rules.reopen {
                self.ignored_cheaper_path = true;
                return Ok(None);
            }
            if !S::IS_REPLAYED && self.note_reopening(node, &mut work.budget).is_err() {
                return Err(self.postpone(child));
            }
            work.stats.reopened += 1;
        }
        // The kept state may be a symmetric twin, in which the action would mean something else.
        if S::HAS_UNDO && *self.closed.state(node) != child.state {
            child.arrival.action = None;
        }
        self.nodes.reroute(node, child.arrival);
        Ok(h)
    }

    #[cold]
    fn note_reopening(&mut self, node: NodeId, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.push(&mut self.reopened, (node, self.nodes.g(node)))
    }

    /// What no solution by way of a node costs less than.
    #[inline(always)]
    fn least_cost(&self, g: Total<S::Cost>, h: Option<Total<S::Cost>>) -> Total<S::Cost> {
        match h {
            Some(h) if self.heuristic.is_admissible() => g + h,
            _ => g,
        }
    }

    #[inline(always)]
    fn may_follow(&self, g: Total<S::Cost>, h: Option<Total<S::Cost>>, work: &Work) -> bool {
        work.left_out.allows(g, self.least_cost(g, h))
    }

    /// Drops a child that overflows or is over the limit on cost.
    #[cold]
    fn leave_out(
        &mut self,
        space: &S,
        child: Child<S>,
        h: Option<Total<S::Cost>>,
        work: &mut Work,
    ) -> Result<Option<Total<S::Cost>>, Halt> {
        if h.is_none() {
            return Ok(None);
        }
        let Arrival { g, depth, .. } = child.arrival;
        let f = self.least_cost(g, h);
        let overflows = f.0 <= work.left_out.ceiling;
        let heap_bytes = space.heap_bytes(&child.state);
        if overflows
            && (work.budget.reserve(&mut self.overflowed, 1).is_err()
                || work.budget.charge(heap_bytes).is_err())
        {
            return Err(self.postpone(child));
        }
        let needs_more =
            self.rules.goal_test == GoalTest::OnCreation && !space.is_goal(&child.state);
        work.left_out.add(f.0, u64::from(depth) + u64::from(needs_more));
        if overflows {
            self.heap_bytes += heap_bytes;
            self.overflowed.push((child.state, g));
        }
        Ok(None)
    }

    #[cold]
    fn postpone(&mut self, child: Child<S>) -> Halt {
        self.waiting.push_front(child);
        OutOfMemory.into()
    }
}

const fn result_needs_drop<T>(_: &impl Fn() -> T) -> bool {
    std::mem::needs_drop::<T>()
}
