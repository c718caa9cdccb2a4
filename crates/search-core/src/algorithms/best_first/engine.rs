//! What stands around the loop: pausing at a limit and going on, the observer, and the ending.

use super::closed::ClosedSet;
use super::frontier::{Frontier, NodeId};
use super::graph::{Graph, Popped};
use super::proof::Proof;
use super::showing::{Unshown, show_goal};
use crate::run::{Ending, Engine, Estimator, Halt, Run};
use crate::space::shape::Like;
use crate::{Error, Heuristic, PathOf, SearchSpace};

/// A best-first search under way.
pub(crate) struct BestFirstEngine<S: SearchSpace, Memo, F, C> {
    pub graph: Graph<S, Memo, F, C>,
    pub proof: Proof<S::Cost>,
    /// A node that was popped, and not yet fully expanded when a limit paused the search.
    pub(super) paused: Option<Popped<S::Cost>>,
    unshown: Unshown,
}

impl<S: SearchSpace, Memo, F: Frontier, C: ClosedSet<S>> BestFirstEngine<S, Memo, F, C> {
    pub fn new(graph: Graph<S, Memo, F, C>) -> Self {
        Self { graph, proof: Proof::NOTHING, paused: None, unshown: Unshown::Starts }
    }

    /// The node that has left the frontier, and whose successors are still to be made.
    pub(super) fn unexpanded(&self) -> Option<NodeId> {
        self.paused.map(|node| node.id)
    }

    /// See [`Engine::nearest_of_all`].
    pub fn nearest(&self, space: &S, estimate: Estimator<S>) -> Option<PathOf<S>> {
        let graph = Some(&self.graph).filter(|graph| !graph.frontier.has_discarded())?;
        graph.most_promising(space, |node| estimate(graph.state(node)), self.unexpanded())
    }

    /// The best open node, once every successor that could change that has been filed. It is `None`
    /// if there is none, or if a goal has been created.
    #[inline]
    pub(super) fn pop_best(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        run: &mut Run<S>,
    ) -> Result<Option<Popped<S::Cost>>, Halt> {
        let Self { graph, proof, paused, unshown } = self;
        if paused.is_some() {
            return Ok(paused.take());
        }
        let mut may_wait = graph.lets_successors_wait() && !run.is_watched();
        loop {
            if !may_wait {
                graph.catch_up(space, heuristic, run.work)?;
            }
            if run.is_watched() {
                unshown.show(graph, space, heuristic, run);
            }
            if graph.created_goal.is_some() {
                return Ok(None);
            }
            match graph.pop(heuristic) {
                None if may_wait => may_wait = false,
                node => return Ok(node.inspect(|node| proof.note(graph, node))),
            }
        }
    }

    /// Halts if a limit has been reached, with `node` kept for the next run.
    #[inline]
    pub(super) fn pause_at_limit(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        node: Popped<S::Cost>,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        if run.work.is_poll_due() && node.taken == 0 {
            self.paused = Some(node);
            self.poll(space, heuristic, run)?;
            (self.paused, self.unshown) =
                (None, Unshown::expansion(&self.graph, node.id, run.stats()));
        }
        Ok(())
    }

    #[cold]
    fn poll(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        self.graph.catch_up(space, heuristic, run.work)?;
        self.proof.tell(&self.graph, space, heuristic, run);
        run.poll()?;
        while run.budget().is_hurried && self.graph.closed.grow_ahead(space, run.budget())? {
            run.work.watch.check_clock()?;
        }
        Ok(())
    }
}

impl<S: SearchSpace, Memo, F, C> BestFirstEngine<S, Memo, F, C> {
    pub(super) fn moved<T: Like<S>>(self) -> BestFirstEngine<T, Memo, F, C> {
        let Self { graph, proof, paused, unshown } = self;
        BestFirstEngine { graph: graph.moved(), proof, paused, unshown }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Engine<S, H>
    for BestFirstEngine<S, H::Memo, F, C>
{
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        if !(0.0..f64::INFINITY).contains(&self.graph.rules.weight) {
            return Err(Error::InvalidWeight.into());
        }
        self.graph.test_starts(space);
        let found = self.search(space, heuristic, run);
        let Self { graph, proof, .. } = self;
        proof.tell(graph, space, heuristic, run);
        let created = graph.created_goal.as_ref().map(|(_, link)| link.parent);
        let Some(last) = found?.or(created) else {
            return Ok(proof.conclude_without_goal(graph, space, heuristic, run));
        };
        // The counts are to be as if no successor had ever waited. The solution stands without them.
        let _ = graph.catch_up(space, heuristic, run.work);
        show_goal(graph, last, run);
        run.offer(graph.solution(space, last)?);
        Ok(Ending::Found)
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        let estimate = |node| heuristic.value(self.graph.nodes.memo(node));
        self.graph.most_promising(space, estimate, self.unexpanded())
    }

    fn nearest_of_all(&self, space: &S, estimate: Estimator<S>) -> Option<PathOf<S>> {
        self.nearest(space, estimate)
    }

    fn starts(&self) -> Vec<S::State> {
        self.graph.starts()
    }
}
