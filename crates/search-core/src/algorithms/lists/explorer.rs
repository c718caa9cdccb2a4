//! A best-first search that hands over each node as it is popped.

use crate::algorithms::best_first::{AStar, Graph, Link, Order, Popped, Rules};
use crate::closed::Compact;
use crate::frontier::{Buckets, Frontier, NodeId};
use crate::heuristic::keep_if_needed;
use crate::memory::{Budget, OutOfMemory};
use crate::run::{Halt, Total, Tracked, WIDE, Work, check_for_failure, successor};
use crate::{Error, Heuristic, Limits, Outcome, SearchSpace, Status, StopReason};

/// Its limits are for its whole life, and it does not go on after a halt.
pub(crate) struct Explorer<S: SearchSpace, Memo, F = Buckets> {
    pub graph: Graph<S, Memo, F, Compact<S::State>>,
    pub work: Work,
    /// The node that [`Explorer::next`] has returned last.
    unexpanded: Option<Popped<S::Cost>>,
    /// Why it cannot begin.
    refusal: Option<Halt>,
}

/// An action of the node that is being expanded.
pub(super) struct Edge<S: SearchSpace> {
    /// Among the node's actions.
    pub position: u32,
    pub cost: Total<S::Cost>,
    /// The cost of the path by way of it.
    pub g: Total<S::Cost>,
    /// Its node, or else the state that has none because this path overflows.
    pub to: Result<NodeId, S::State>,
}

impl<S: SearchSpace, Memo> Explorer<S, Memo> {
    /// A*. A list has no weaker guarantee to give, so a heuristic that says that it can overestimate
    /// only finds dead ends: its weight is zero.
    pub fn cheapest_first<H: Heuristic<S, Memo = Memo>>(
        space: &S,
        heuristic: &H,
        starts: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Self {
        let order = if heuristic.is_admissible() { Order::Cheapest } else { Order::Weighted };
        let mut explorer = Self::new(space, order, starts, limits);
        // Tables are audited by a search for one solution.
        explorer.refusal = explorer.refusal.or(H::if_audited(|| {
            heuristic.hooks().origin?;
            let mut search = Tracked::new(AStar::astar(space, explorer.graph.starts()));
            match search.finish(space, heuristic, limits) {
                Err(error @ Error::Unsound(_)) => Some(error.into()),
                Ok(Outcome { status: Status::Stopped(reason), .. }) => {
                    (![StopReason::Cost, StopReason::Incomplete].contains(&reason))
                        .then_some(reason.into())
                }
                _ => None,
            }
        }));
        explorer
    }
}

impl<S: SearchSpace, Memo, F: Frontier + Default> Explorer<S, Memo, F> {
    pub fn new(
        space: &S,
        order: Order,
        starts: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Self {
        let graph = Graph::new(Rules::new(order), F::default(), Compact::default());
        let mut work = Work::default();
        let refusal = work.obey::<S::Cost>(limits, false).err().map(Halt::Fault);
        Self { graph: graph.starting_from(space, starts), work, unexpanded: None, refusal }
    }

    /// Expands the node that it returned last, and pops the next.
    #[inline]
    pub fn next(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
    ) -> Result<Option<Popped<S::Cost>>, Halt> {
        if let Some(mut node) = self.unexpanded.take() {
            self.work.check()?;
            self.graph.expand(space, heuristic, &mut node, &mut self.work)?;
        }
        self.unexpanded = self.pop(space, heuristic)?;
        Ok(self.unexpanded)
    }

    /// The next node, or `None` if all within the limit on cost have been popped. It fails if a path
    /// that overflowed should have come first.
    #[inline]
    pub(super) fn pop(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
    ) -> Result<Option<Popped<S::Cost>>, Halt> {
        let Self { graph, work, refusal, .. } = self;
        refusal.take().map_or(Ok(()), Err)?;
        graph.catch_up(space, heuristic, work)?;
        let node = graph.pop(heuristic);
        if work.left_out.has_overflowed
            && node.is_none_or(|node| {
                graph.rules.compares_costs() && node.f.code > work.left_out.least_f
            })
            && graph.misses_overflowed_path(space, work)
        {
            return Err(Error::CostOverflow.into());
        }
        Ok(node)
    }

    /// Expands a node, and notes each action that does not lead over the limit on cost. The one that
    /// undoes the last is taken too: where steps are free, it may be as cheap as any.
    pub(super) fn expand_noting(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        node: Popped<S::Cost>,
        mut note: impl FnMut(
            Edge<S>,
            &Graph<S, Memo, F, Compact<S::State>>,
            &mut Budget,
        ) -> Result<(), OutOfMemory>,
    ) -> Result<(), Halt> {
        let Self { graph, work, .. } = self;
        work.check()?;
        work.stats.expanded += 1;
        let parent = graph.state(node.id).clone();
        for (position, action) in space.actions(&parent).enumerate() {
            if position % WIDE == WIDE - 1 {
                work.watch.check_clock()?;
            }
            let kept = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &parent, action);
            let Some(g) = node.g.plus(cost)? else { continue };
            let overflowed = (!g.fits()).then(|| state.clone());
            let link = Link { parent: node.id, depth: node.depth + 1, g, action: kept };
            let filed = graph.file(space, heuristic, graph.successor(space, state, link), work)?;
            if let Some(to) = filed.map(Ok).or(overflowed.map(Err)) {
                note(
                    Edge { position: position as u32, cost: Total::of(cost)?, g, to },
                    graph,
                    &mut work.budget,
                )?;
            }
        }
        Ok(check_for_failure(space)?)
    }
}
