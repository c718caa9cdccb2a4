//! One thread's part of a round. It takes the steps of `step.rs` in a graph of its own.

use super::lane::{DONE, Lane, UNLISTED};
use super::round::Round;
use super::states::{Probe, Published, SharedStates};
use crate::algorithms::best_first::graph::{Graph, Popped};
use crate::algorithms::best_first::nodes::{Link, NO_PARENT};
use crate::algorithms::best_first::rules::{GoalTest, Rules};
use crate::closed::ClosedSet;
use crate::frontier::{Frontier, NodeId};
use crate::run::{Halt, Total, WIDE, Work};
use crate::space::hash::hash_state;
use crate::{Heuristic, SearchSpace};
use std::time::Duration;

/// So many successors wait to be filed, while their slots in the index are loaded. Half way, each one's
/// entry is loaded too.
const WAITING: usize = 48;
/// The most expansions between two looks at the clock and the other workers.
const BATCH: u64 = 32;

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

/// What all workers read.
pub(super) struct Shared<'a, S: SearchSpace, H> {
    pub space: &'a S,
    pub heuristic: &'a H,
    pub states: &'a SharedStates<S::State, S::Cost>,
}

/// Why a worker leaves a round early.
pub(super) enum Interruption {
    Halt(Halt),
    /// For a goal, for the index to grow, or because the round has had its expansions.
    Meeting,
}

impl Interruption {
    fn into_halt(self) -> Option<Halt> {
        if let Self::Halt(halt) = self { Some(halt) } else { None }
    }
}

impl<T: Into<Halt>> From<T> for Interruption {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

type LaneOf<S> = Lane<<S as SearchSpace>::State, <S as SearchSpace>::Cost>;

/// It is aligned so that no two workers write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<S: SearchSpace, Memo, F> {
    number: usize,
    pub graph: Graph<S, Memo, F, LaneOf<S>>,
    /// Where each root has come from, in the order of the roots.
    pub origins: Vec<(NodeId, Address)>,
    pub arrivals: Parcel<S, Memo>,
    /// Open nodes outside the frontier: those to take next, and those beyond the round's bound.
    ready: Vec<Popped<S::Cost>>,
    later: Vec<Popped<S::Cost>>,
    /// No node in the frontier has a lower f. It is unknown once more have been filed.
    frontier_f: Option<Total<S::Cost>>,
    /// A goal that it has popped, or the node that has created one.
    pub goal: Option<Popped<S::Cost>>,
    /// These are of the last round.
    pub work: Work,
    pub halts: Vec<Halt>,
    pub busy_time: Duration,
    expansions_drawn: u64,
}

impl<S: SearchSpace, Memo: Clone, F: Frontier + Default> Worker<S, Memo, F> {
    pub fn new(number: usize, rules: Rules) -> Self {
        Self {
            number,
            graph: Graph::new(rules, F::default(), Lane::new()),
            origins: Vec::new(),
            arrivals: Vec::new(),
            ready: Vec::new(),
            later: Vec::new(),
            frontier_f: None,
            goal: None,
            work: Work::default(),
            halts: Vec::new(),
            busy_time: Duration::ZERO,
            expansions_drawn: 0,
        }
    }

    /// Works until nobody has a node within the round's bound, or the round is cut short.
    pub fn take_part(
        &mut self,
        shared: &Shared<S, impl Heuristic<S, Memo = Memo>>,
        round: &Round<Parcel<S, Memo>>,
    ) {
        let _presence = round.join();
        self.ready.append(&mut self.later);
        (self.busy_time, self.expansions_drawn) = (Duration::ZERO, 0);
        loop {
            let began = self.work.watch.elapsed();
            let searched = self.search(shared, round);
            self.busy_time += self.work.watch.elapsed().saturating_sub(began);
            if let Err(interruption) = searched {
                round.cut_short();
                // The least f is known only if no successor waits.
                let is_brief = self.graph.waiting.len() < WIDE;
                let filed = is_brief.then(|| self.file_waiting(shared, 0).err()).flatten();
                let halts = [Some(interruption), filed].into_iter().flatten();
                self.halts.extend(halts.filter_map(Interruption::into_halt));
                return;
            }
            let Some(parcel) = round.receive() else { return };
            self.arrivals = parcel;
        }
    }

    /// Until it has no node within the bound.
    fn search(
        &mut self,
        shared: &Shared<S, impl Heuristic<S, Memo = Memo>>,
        round: &Round<Parcel<S, Memo>>,
    ) -> Result<(), Interruption> {
        self.settle_arrivals(shared)?;
        // Without this pause, the last nodes of a round would go from worker to worker.
        let mut shares_from = self.work.stats.expanded + round.grain;
        loop {
            if !self.expand_batch(shared, round)? {
                return Ok(());
            } else if round.is_cut_short() {
                return Err(Interruption::Meeting);
            } else if round.is_anyone_hungry() && self.work.stats.expanded >= shares_from {
                shares_from = self.work.stats.expanded + round.grain;
                self.share(shared.heuristic, round);
            }
            self.work.watch.check_clock()?;
        }
    }

    /// Returns `false` once there is no node to expand, and no successor waits.
    #[inline]
    fn expand_batch(
        &mut self,
        shared @ &Shared { space, heuristic, states }: &Shared<S, impl Heuristic<S, Memo = Memo>>,
        round: &Round<Parcel<S, Memo>>,
    ) -> Result<bool, Interruption> {
        let tests_on_removal = self.graph.rules.goal_test == GoalTest::OnRemoval;
        for _ in 0..round.grain.min(BATCH) {
            self.file_waiting(shared, WAITING)?;
            let Some(mut node) = self.pop(heuristic, round.bound) else {
                let has_filed = !self.graph.waiting.is_empty();
                return self.file_waiting(shared, 0).map(|()| has_filed);
            };
            if tests_on_removal && space.is_goal(self.graph.state(node.id)) {
                self.goal = Some(node);
                return Err(Interruption::Meeting);
            }
            if self.expansions_drawn == 0 {
                self.expansions_drawn = round.draw_expansions();
            }
            if self.expansions_drawn == 0 {
                self.put_back(node);
                return Err(Interruption::Meeting);
            }
            self.expansions_drawn -= 1;
            let earlier = self.graph.waiting.len();
            let expanded = self.graph.expand(space, heuristic, &mut node, &mut self.work);
            expanded.inspect_err(|_| self.put_back(node))?;
            if self.graph.created_goal.is_some() {
                self.goal = Some(node);
                return Err(Interruption::Meeting);
            }
            let new = self.graph.waiting.range(earlier..);
            new.for_each(|successor| states.prefetch_slot(successor.location));
        }
        Ok(true)
    }

    /// Takes an open node that is within the bound, and that no cheaper one has replaced.
    #[inline]
    fn pop(
        &mut self,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        bound: u64,
    ) -> Option<Popped<S::Cost>> {
        loop {
            let node = match self.ready.pop() {
                Some(node) => node,
                None if self.frontier_f.is_some_and(|f| f.least() > bound) => return None,
                None => {
                    let node = self.graph.pop(heuristic);
                    self.frontier_f = Some(node.map_or(Total::UNBOUNDED, |node| node.f));
                    node?
                }
            };
            if node.f.least() > bound {
                self.later.push(node);
            } else if self.graph.closed.mark(node.id, |marks| marks | DONE) & DONE == 0 {
                return Some(node);
            }
        }
    }

    fn put_back(&mut self, node: Popped<S::Cost>) {
        self.graph.closed.mark(node.id, |marks| marks & !DONE);
        self.ready.push(node);
    }

    /// Files all but the last `spared` successors, unless somebody has reached them as cheaply. Whatever
    /// stops that leaves them waiting.
    fn file_waiting(
        &mut self,
        &Shared { space, heuristic, states }: &Shared<S, impl Heuristic<S, Memo = Memo>>,
        spared: usize,
    ) -> Result<(), Interruption> {
        while self.graph.waiting.len() > spared
            && let Some(successor) = self.graph.waiting.pop_front()
        {
            if let Some(coming) = self.graph.waiting.get(WAITING / 2) {
                states.prefetch_entry(coming.location);
            }
            let (hash, g, rules) = (successor.location, successor.link.g, self.graph.rules);
            let probe = states.find(space, hash, &successor.state);
            if probe.g.is_some_and(|known| !beats(g, known, &rules)) {
                continue;
            }
            if let Err(interruption) = self.make_room(states, g) {
                self.graph.waiting.push_front(successor);
                return Err(interruption);
            }
            self.frontier_f = None;
            if let Some(node) = self.graph.file(space, heuristic, successor, &mut self.work)? {
                self.publish(space, states, node, probe);
            }
        }
        Ok(self.graph.push_unqueued(&mut self.work)?)
    }

    /// For a node that costs `g`.
    #[inline]
    fn make_room(
        &mut self,
        states: &SharedStates<S::State, S::Cost>,
        g: Total<S::Cost>,
    ) -> Result<(), Interruption> {
        let lane = &mut self.graph.closed;
        lane.next_g = g;
        let has_room = !lane.is_full() || states.add_chunk(lane, &mut self.work.budget)?;
        if has_room { Ok(()) } else { Err(Interruption::Meeting) }
    }

    /// Shows the others the node that was stored last.
    #[inline]
    fn publish(
        &mut self,
        space: &S,
        states: &SharedStates<S::State, S::Cost>,
        node: NodeId,
        probe: Probe<S::Cost>,
    ) {
        let (lane, stats) = (&self.graph.closed, &mut self.work.stats);
        let is_better = |known| beats(lane.next_g, known, &self.graph.rules);
        match states.publish(space, (lane, node), probe, is_better) {
            Published::New => {}
            Published::TooLate => stats.stored -= 1,
            Published::Cheaper { was_expanded } => {
                stats.stored -= 1;
                stats.reopened += u64::from(was_expanded);
            }
        }
    }

    /// Sends the later half of its next nodes to an idle worker. Neighbours stay together, since they
    /// often have the same successors.
    #[cold]
    fn share(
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

    fn settle_arrivals<H>(&mut self, shared: &Shared<S, H>) -> Result<(), Interruption> {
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
        let hash = hash_state(space, &migrant.state);
        let probe = states.find(space, hash, &migrant.state);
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

    /// The least f of its open nodes, which is unknown while a successor waits.
    pub fn least_f(
        &mut self,
        heuristic: &impl Heuristic<S, Memo = Memo>,
    ) -> Option<Total<S::Cost>> {
        if !self.graph.waiting.is_empty() || !self.graph.unqueued.is_empty() {
            return None;
        }
        if self.frontier_f.is_none() {
            let best = self.graph.pop(heuristic);
            self.frontier_f = Some(best.map_or(Total::UNBOUNDED, |node| node.f));
            self.later.extend(best);
        }
        let aside = self.ready.iter().chain(&self.later).map(|node| node.f);
        let arriving = self.arrivals.iter().map(|&(_, f)| f);
        aside.chain(arriving).chain(self.frontier_f).min()
    }
}

/// Whether a path that costs `g` is worth more than a known one.
#[inline]
pub(super) fn beats<C: crate::Cost>(g: Total<C>, known: Total<C>, rules: &Rules) -> bool {
    rules.compares_costs() && known.exceeds(g)
}
