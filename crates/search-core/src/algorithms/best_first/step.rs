//! The best-first loop.

use super::closed::ClosedSet;
use super::frontier::{Frontier, NodeId};
use super::graph::{Graph, Popped, Successor};
use super::nodes::Link;
use super::proof::Proof;
use super::showing::{Unshown, show_goal};
use super::{GoalTest, Order};
use crate::heuristic::keep_if_needed;
use crate::run::{
    Ending, Engine, Halt, Run, WIDE, Work, check_for_failure, onward_actions, successor,
};
use crate::{Error, Heuristic, PathOf, SearchSpace};

/// A best-first search under way.
pub(crate) struct BestFirstEngine<S: SearchSpace, Memo, F, C> {
    pub graph: Graph<S, Memo, F, C>,
    pub proof: Proof<S::Cost>,
    /// A node that was popped, and not yet fully expanded when a limit paused the search.
    paused: Option<Popped<S::Cost>>,
    unshown: Unshown,
}

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> BestFirstEngine<S, Memo, F, C> {
    pub fn new(graph: Graph<S, Memo, F, C>) -> Self {
        Self { graph, proof: Proof::NOTHING, paused: None, unshown: Unshown::Starts }
    }

    /// Returns the last node of a solution, or `None` if the frontier runs dry.
    fn search<H>(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Option<NodeId>, Halt>
    where
        H: Heuristic<S, Memo = Memo>,
    {
        let Self { graph, proof, paused, unshown } = self;
        loop {
            let mut node = if let Some(node) = paused.take() {
                node
            } else {
                if run.is_watched() || !graph.lets_successors_wait() {
                    graph.file_successors(space, heuristic, run.work)?;
                }
                if run.is_watched() {
                    unshown.show(graph, space, heuristic, run);
                }
                if let Some((_, link)) = &graph.created_goal {
                    return Ok(Some(link.parent));
                }
                let Some(node) = graph.pop(heuristic) else {
                    if graph.has_successors_waiting() {
                        graph.file_successors(space, heuristic, run.work)?;
                        continue;
                    }
                    return Ok(None);
                };
                proof.note(graph, &node);
                if graph.rules.goal_test == GoalTest::OnRemoval
                    && space.is_goal(graph.state(node.id))
                {
                    return Ok(Some(node.id));
                }
                node
            };
            if run.work.is_poll_due() && node.taken == 0 {
                *paused = Some(node);
                graph.file_successors(space, heuristic, run.work)?;
                proof.tell(graph, space, heuristic, run);
                run.poll()?;
                (*paused, *unshown) = (None, Unshown::expansion(graph, node.id, run.stats()));
            }
            graph
                .expand(space, heuristic, &mut node, run.work)
                .inspect_err(|_| *paused = Some(node))?;
        }
    }
}

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> Graph<S, Memo, F, C> {
    /// Generates the successors of a node. They wait to be [filed](Self::file) together, so that their
    /// cache misses overlap.
    #[inline]
    pub fn expand<H>(
        &mut self,
        space: &S,
        heuristic: &H,
        node: &mut Popped<S::Cost>,
        work: &mut Work,
    ) -> Result<(), Halt>
    where
        H: Heuristic<S, Memo = Memo>,
    {
        work.stats.expanded += u64::from(node.taken == 0);
        let (parent, parent_g) = (self.closed.state(node.id), node.g.known_to_fit());
        let previous = if S::HAS_UNDO { self.nodes.actions[node.id].as_ref() } else { None };
        for action in onward_actions(space, parent, previous).skip(node.taken) {
            if node.taken % WIDE == WIDE - 1 {
                self.waiting.check_limits(space.heap_bytes(parent), work)?;
            }
            let kept = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, parent, action);
            (node.taken, work.stats.generated) = (node.taken + 1, work.stats.generated + 1);
            let Some(g) = parent_g.plus(cost)? else { continue };
            let link = Link { parent: node.id, depth: node.depth + 1, g, action: kept };
            if self.rules.goal_test == GoalTest::OnCreation
                && space.is_goal(&state)
                && work.left_out.allows(g, g)
            {
                work.stats.max_depth = work.stats.max_depth.max(link.depth.into());
                self.created_goal = Some((state, link));
                return Ok(());
            }
            let location = self.closed.locate(space, &state);
            if !self.is_plainly_known(space, location, &state, g) {
                self.waiting.push(Successor { state, location, link });
            }
        }
        Ok(check_for_failure(space)?)
    }

    #[inline]
    pub fn file_successors<H>(
        &mut self,
        space: &S,
        heuristic: &H,
        work: &mut Work,
    ) -> Result<(), Halt>
    where
        H: Heuristic<S, Memo = Memo>,
    {
        while let Some(successor) = self.next_successor(work)? {
            self.file(space, heuristic, successor, work)?;
        }
        Ok(())
    }

    /// Returns the node that stands for the successor's state, unless that is left out.
    #[inline]
    pub fn file<H>(
        &mut self,
        space: &S,
        heuristic: &H,
        successor: Successor<S>,
        work: &mut Work,
    ) -> Result<Option<NodeId>, Halt>
    where
        H: Heuristic<S, Memo = Memo>,
    {
        match self.closed.find(space, successor.location, &successor.state) {
            None => self.add_new(space, heuristic, successor, work),
            Some(node) if self.is_cheaper(successor.link.g, node) => {
                self.take_cheaper_path(space, heuristic, node, successor, work).map(|()| Some(node))
            }
            Some(known) => Ok(Some(known)),
        }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Engine<S, H>
    for BestFirstEngine<S, H::Memo, F, C>
{
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        if matches!(self.graph.rules.order, Order::Weighted(weight) if !(0.0..f64::INFINITY).contains(&weight))
        {
            return Err(Error::InvalidWeight.into());
        }
        self.graph.test_starts(space);
        let found = self.search(space, heuristic, run);
        let Self { graph, proof, .. } = self;
        proof.tell(graph, space, heuristic, run);
        let Some(last) = found? else {
            return Ok(proof.conclude_without_goal(graph, space, heuristic, run));
        };
        // The counts are to be as if no successor had ever waited. The solution stands without them.
        let _ = graph.file_successors(space, heuristic, run.work);
        show_goal(graph, last, run);
        run.offer(graph.solution(space, last)?);
        Ok(Ending::Found)
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        self.graph.most_promising(space, heuristic, self.paused.map(|node| node.id))
    }
}
