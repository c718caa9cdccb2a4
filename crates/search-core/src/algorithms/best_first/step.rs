//! The best-first loop.

use super::closed::ClosedSet;
use super::engine::BestFirstEngine;
use super::frontier::{Frontier, NodeId};
use super::graph::{Graph, Located, Popped, Successor};
use super::nodes::Link;
use super::rules::GoalTest;
use crate::heuristic::keep_if_needed;
use crate::run::{Halt, Run, WIDE, Work, check_for_failure, onward_actions, successor};
use crate::{Heuristic, SearchSpace};

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> BestFirstEngine<S, Memo, F, C> {
    /// Returns the goal that it pops, if any.
    pub(super) fn search(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        run: &mut Run<S>,
    ) -> Result<Option<NodeId>, Halt> {
        let tests_on_removal = self.graph.rules.goal_test == GoalTest::OnRemoval;
        while let Some(mut node) = self.pop_best(space, heuristic, run)? {
            if tests_on_removal && space.is_goal(self.graph.state(node.id)) {
                return Ok(Some(node.id));
            }
            self.pause_at_limit(space, heuristic, node, run)?;
            let expanded = self.graph.expand(space, heuristic, &mut node, run.work);
            expanded.inspect_err(|_| self.paused = Some(node))?;
        }
        Ok(None)
    }
}

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> Graph<S, Memo, F, C> {
    /// Generates the successors of a node. Where looking one up would wait for memory, they are
    /// filed together before the next pop, so that their waits overlap.
    #[inline]
    pub fn expand(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        node: &mut Popped<S::Cost>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let (parent, parent_g) = (self.state(node.id).clone(), node.g.known_to_fit());
        let previous = if S::HAS_UNDO { self.nodes.actions[node.id].clone() } else { None };
        let taken_before_pause = node.taken;
        let tests_on_creation = self.rules.goal_test == GoalTest::OnCreation;
        work.stats.expanded += u64::from(taken_before_pause == 0);

        for (position, action) in onward_actions(space, &parent, previous.as_ref()).enumerate() {
            if position < taken_before_pause {
                continue;
            }
            // The actions may be endless.
            if position % WIDE == WIDE - 1 {
                node.taken = position;
                self.check_wide_node(space.heap_bytes(&parent), work)?;
            }
            let kept = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &parent, action);
            work.stats.generated += 1;
            let Some(g) = parent_g.plus(cost)? else { continue };
            let link = Link { parent: node.id, depth: node.depth + 1, g, action: kept };

            if tests_on_creation && space.is_goal(&state) && work.left_out.allows(g, g) {
                work.stats.max_depth = work.stats.max_depth.max(link.depth.into());
                self.created_goal = Some((state, link));
                return Ok(());
            }
            let successor = self.successor(space, state, link);
            if !self.closed.is_quick() || !self.waiting.is_empty() {
                self.waiting.push_back(successor);
            } else if let Err(Halt::Fault(error)) = self.file(space, heuristic, successor, work) {
                return Err(error.into());
            }
        }
        Ok(check_for_failure(space)?)
    }

    /// Returns the node that stands for the successor's state, unless that is left out. If memory
    /// runs out, the successor waits.
    #[inline]
    pub fn file(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        successor: Successor<S>,
        work: &mut Work,
    ) -> Result<Option<NodeId>, Halt> {
        let Located { state, location, link } = successor;
        if self.is_dominated(&space.dominance(), &state, link.g) {
            return Ok(None);
        }
        match self.closed.find(space, location, &state) {
            None => self.add_new(space, heuristic, (state, location), link, work),
            Some(node) if self.is_cheaper(link.g, node) => {
                self.take_cheaper_path(space, heuristic, (state, node), link, work)?;
                Ok(Some(node))
            }
            Some(known) => Ok(Some(known)),
        }
    }

    #[inline(never)]
    pub fn file_waiting(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        while let Some(successor) = self.waiting.pop_front() {
            self.file(space, heuristic, successor, work)?;
        }
        Ok(())
    }

    /// Brings the frontier up to date with all that has been generated.
    #[inline]
    pub fn catch_up(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        if !self.waiting.is_empty() {
            self.file_waiting(space, heuristic, work)?;
        }
        Ok(self.push_unqueued(work)?)
    }
}
