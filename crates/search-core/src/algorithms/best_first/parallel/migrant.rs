//! How a node gets into another graph: from the lone search to a worker, or from a busy worker to an
//! idle one.

use super::lane::{DONE, UNLISTED};
use super::round::Round;
use super::worker::{Interruption, Shared, Worker};
use crate::algorithms::best_first::graph::{Graph, Popped};
use crate::algorithms::best_first::nodes::{Link, NO_PARENT};
use crate::closed::ClosedSet;
use crate::frontier::{Frontier, NodeId};
use crate::run::Total;
use crate::{Heuristic, SearchSpace};

/// A node of some graph.
#[derive(Clone, Copy)]
pub(super) struct Address {
    /// `None` for the lone search.
    pub worker: Option<usize>,
    pub node: NodeId,
}

/// A node on its way to another graph, where it is a root.
pub(super) struct Migrant<S: SearchSpace, Memo> {
    from: Address,
    state: S::State,
    link: Link<S::Action, S::Cost>,
    memo: Memo,
}

impl<S: SearchSpace, Memo: Clone> Migrant<S, Memo> {
    pub fn of(graph: &Graph<S, Memo, impl Frontier, impl ClosedSet<S>>, from: Address) -> Self {
        let (nodes, node) = (&graph.nodes, from.node);
        let action = if S::HAS_UNDO { nodes.actions[node].clone() } else { None };
        let link = Link { parent: NO_PARENT, depth: nodes.depth(node), g: nodes.g(node), action };
        Self { from, state: graph.state(node).clone(), link, memo: nodes.memo(node).clone() }
    }
}

/// Open nodes for an idle worker, each with its f.
pub(super) type Parcel<S, Memo> = Vec<(Migrant<S, Memo>, Total<<S as SearchSpace>::Cost>)>;

impl<S: SearchSpace, Memo: Clone, F: Frontier + Default> Worker<S, Memo, F> {
    /// Sends the later half of its next nodes to an idle worker. Neighbours stay together, since they
    /// often have the same successors.
    #[cold]
    pub fn share(
        &mut self,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        round: &Round<Parcel<S, Memo>>,
    ) {
        let next = std::iter::from_fn(|| self.pop(heuristic, round.bound));
        let next: Vec<_> = next.take(2 * round.grain as usize).collect();
        let (kept, mut parcel) = (next.len().div_ceil(2), Vec::new());
        for (index, node) in next.into_iter().enumerate().rev() {
            if index < kept || node.taken > 0 {
                self.put_back(node);
            } else {
                let from = Address { worker: Some(self.number), node: node.id };
                parcel.push((Migrant::of(&self.graph, from), node.f));
            }
        }
        if !parcel.is_empty() {
            round.send(parcel);
        }
    }

    pub fn settle_arrivals<H>(&mut self, shared: &Shared<S, H>) -> Result<(), Interruption> {
        while let Some((migrant, f)) = self.arrivals.last() {
            let (depth, g, f) = (migrant.link.depth, migrant.link.g, *f);
            let heap_bytes = shared.space.heap_bytes(&migrant.state);
            self.make_room_for_root(shared, g, heap_bytes)?;
            let Some((migrant, _)) = self.arrivals.pop() else { break };
            let id = self.add_root(shared.space, migrant);
            self.graph.closed.mark(id, |_| UNLISTED);
            self.ready.push(Popped { id, depth, g, f, taken: 0 });
        }
        Ok(())
    }

    /// Takes a node of the lone search, and puts it in the index.
    pub fn inherit(
        &mut self,
        shared: &Shared<S, impl Heuristic<S, Memo = Memo>>,
        migrant: Migrant<S, Memo>,
        is_open: bool,
    ) -> Result<(), Interruption> {
        let &Shared { space, heuristic, states } = shared;
        self.work.watch.check_clock()?;
        self.make_room_for_root(shared, migrant.link.g, space.heap_bytes(&migrant.state))?;
        let hash = states.hash(space, &migrant.state);
        let probe = states.find(space, hash, &migrant.state, None);
        let node = self.add_root(space, migrant);
        states.publish(space, (&self.graph.closed, node), probe, |_| false);
        if is_open {
            self.graph.open(node, heuristic, &mut self.work);
        } else {
            self.graph.closed.mark(node, |_| DONE);
        }
        Ok(self.graph.push_unqueued(&mut self.work)?)
    }

    fn make_room_for_root<H>(
        &mut self,
        shared: &Shared<S, H>,
        g: Total<S::Cost>,
        heap_bytes: usize,
    ) -> Result<(), Interruption> {
        self.make_room(shared.states, g)?;
        self.work.budget.reserve(&mut self.origins, 1)?;
        Ok(self.graph.make_room(shared.space, heap_bytes, &mut self.work)?)
    }

    /// It is not in the frontier.
    fn add_root(
        &mut self,
        space: &S,
        Migrant { from, state, link, memo }: Migrant<S, Memo>,
    ) -> NodeId {
        let node = self.graph.nodes.len();
        self.graph.closed.insert(space, 0, state);
        self.graph.nodes.push(&link, memo, false);
        if S::HAS_UNDO {
            self.graph.nodes.actions.push(link.action);
        }
        self.origins.push((node, from));
        node
    }
}
