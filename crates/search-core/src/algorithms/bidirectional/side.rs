//! One of the two searches.

use crate::algorithms::best_first::{Graph, Order, Popped, Rules};
use crate::closed::{ClosedSet, Compact};
use crate::frontier::{Buckets, Frontier, NodeId};
use crate::run::{Halt, Run, Subject, Total};
use crate::space::hash::prefetch;
use crate::{Error, Heuristic, SearchSpace};
use std::fmt::{self, Debug};

/// A balanced side takes one more node at a time for each so many expansions.
const EXPANSIONS_PER_BATCH_NODE: u64 = 64;
const LARGEST_BATCH: u64 = 64;

/// One direction of a [`bidirectional`](super::bidirectional) search: a space, its heuristic, and where it starts.
pub struct Side<'a, S: SearchSpace, H: Heuristic<S>> {
    pub(super) space: &'a S,
    pub(super) heuristic: H,
    pub(super) graph: Graph<S, H::Memo, Buckets, Compact<S::State>>,
    /// The open nodes again, in order of g.
    by_g: Buckets,
    least_g: Option<NodeId>,
    /// The node to expand next, already removed.
    pub(super) next: Option<Popped<S::Cost>>,
    /// Nodes to expand before any successor is admitted, so that their cache misses overlap.
    batch: Vec<Popped<S::Cost>>,
    /// Nodes that were queued and not yet looked up on the other side.
    unmatched: Vec<NodeId>,
    /// The cost by way of a state that both sides know, its node here, and its node there.
    pub(super) meeting: Option<(Total<S::Cost>, NodeId, NodeId)>,
    pub(super) expanded: u64,
    pub(super) is_balanced: bool,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Side<'a, S, H> {
    /// A side that walks `space` from `starts`. `heuristic` estimates the cost to the other side's
    /// starts; pass [`Zero`](crate::heuristic::Zero) for none.
    pub fn new(space: &'a S, starts: impl IntoIterator<Item = S::State>, heuristic: H) -> Self {
        // The sides must meet in the very same state, so no rule of dominance holds.
        let graph = Graph::new(Rules::new(Order::Cheapest), Buckets::default(), Compact::default());
        let graph = graph.starting_from(space, starts);
        let (by_g, unmatched) = (Buckets::default(), Vec::new());
        Self {
            space,
            heuristic,
            graph,
            by_g,
            least_g: None,
            next: None,
            batch: Vec::new(),
            unmatched,
            meeting: None,
            expanded: 0,
            is_balanced: false,
        }
    }

    /// Promises that both sides' heuristics are consistent, and that at every state they add up to
    /// the same total. If both sides say so, the search can end when each has gone half of the way
    /// from the first estimate to the optimum.
    ///
    /// From distances `ahead` and `behind` that obey the triangle inequality, such a heuristic is
    /// `(ahead - behind + whole) / 2`, where `whole` is the distance from end to end.
    #[must_use]
    pub fn balanced(self) -> Self {
        Self { is_balanced: true, ..self }
    }

    pub(super) fn subject<'s>(&'s self, goals: &'s [S::State]) -> Subject<'s, S, H> {
        Subject { goals: Some(goals), ..Subject::new(self.space, &self.heuristic) }
    }

    pub(super) fn estimate(&self, state: &S::State) -> Result<Option<Total<S::Cost>>, Error> {
        Total::of_estimate(self.heuristic.value(&self.heuristic.init(state)))
    }

    /// Expands the batch and files its successors. The best of them that the other side knows too is
    /// the `meeting`.
    pub(super) fn settle<
        T: SearchSpace,
        B: SearchSpace<State = S::State, Cost = S::Cost>,
        G: Heuristic<B>,
    >(
        &mut self,
        other: &Side<B, G>,
        run: &mut Run<T>,
    ) -> Result<(), Halt> {
        while let Some(node) = self.batch.last_mut() {
            if node.taken == 0 {
                run.check()?;
            }
            self.graph.expand(self.space, &self.heuristic, node, run.work)?;
            self.batch.pop();
        }
        self.graph.file_waiting(self.space, &self.heuristic, run.work)?;
        self.unmatched.extend(self.graph.unqueued.iter().map(|&(node, _)| node));
        self.graph.push_unqueued(run.work)?;
        for &node in &self.unmatched {
            other.graph.closed.locate(other.space, self.graph.state(node));
        }
        while let Some(&node) = self.unmatched.last() {
            let g = self.graph.nodes.g(node);
            if !self.is_balanced {
                self.by_g.push(node, g.priority(Total::ZERO), run.budget())?;
            }
            self.unmatched.pop();
            if let Some(twin) = other.graph.find(other.space, self.graph.state(node)) {
                let cost = g + other.graph.nodes.g(twin);
                if !cost.fits() {
                    run.work.left_out.add(cost, 0);
                } else if self.meeting.is_none_or(|(best, ..)| cost < best) {
                    self.meeting = Some((cost, node, twin));
                }
            }
        }
        Ok(())
    }

    /// The least f and the least g among the open nodes, if there are any.
    pub(super) fn least(&mut self) -> Option<(Total<S::Cost>, Total<S::Cost>)> {
        self.next = self.next.or_else(|| self.graph.pop(&self.heuristic));
        let next = self.next?;
        if self.is_balanced {
            return Some((next.f, Total::ZERO));
        }
        // New nodes are never cheaper than their open parent, so a least node stays least.
        while self.least_g.is_none_or(|node| node != next.id && !self.graph.nodes.is_open(node)) {
            self.least_g = Some(self.by_g.pop()?);
        }
        Some((next.f, self.graph.nodes.g(self.least_g?)))
    }

    /// Chooses the nodes that the next [`settle`](Self::settle) expands.
    pub(super) fn take_batch(&mut self) {
        let more = (self.expanded / EXPANSIONS_PER_BATCH_NODE).min(LARGEST_BATCH);
        self.batch.extend(self.next.take());
        for _ in 0..if self.is_balanced { more } else { 0 } {
            self.batch.extend(self.graph.pop(&self.heuristic));
        }
        for removed in &self.batch {
            prefetch(self.graph.state(removed.id));
        }
        self.expanded += self.batch.len() as u64;
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Debug for Side<'_, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Side").field("expanded", &self.expanded).finish_non_exhaustive()
    }
}
