//! One thread's part of a round. It takes the steps of `step.rs` in a graph of its own.

use super::lane::{DONE, Lane};
use super::migrant::{Address, Parcel};
use super::round::Round;
use super::states::{Probe, Published, SharedStates};
use crate::algorithms::best_first::graph::{Graph, Popped};
use crate::algorithms::best_first::rules::{GoalTest, Rules};
use crate::frontier::{Frontier, NodeId};
use crate::run::{Halt, Total, WIDE, Work};
use crate::{Heuristic, SearchSpace};
use std::time::Duration;

/// So many successors wait to be filed, while their slots in the index are loaded. Half way, each one's
/// entry is loaded too.
const WAITING: usize = 48;
/// The most expansions between two looks at the clock and the other workers.
const BATCH: u64 = 32;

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

/// It is aligned so that no two workers write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<S: SearchSpace, Memo, F> {
    pub number: usize,
    pub graph: Graph<S, Memo, F, Lane<S::State, S::Cost>>,
    /// Where each root has come from, in the order of the roots.
    pub origins: Vec<(NodeId, Address)>,
    pub arrivals: Parcel<S, Memo>,
    /// Open nodes outside the frontier: those to take next, and those beyond the round's bound.
    pub ready: Vec<Popped<S::Cost>>,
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
            // The shared index sees to dominance.
            graph: Graph::new(
                Rules { drops_dominated: false, ..rules },
                F::default(),
                Lane::new(rules.drops_dominated),
            ),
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
    pub fn pop(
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

    pub fn put_back(&mut self, node: Popped<S::Cost>) {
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
            let probe = states.find(space, hash, &successor.state, Some(g));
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
    pub fn make_room(
        &mut self,
        states: &SharedStates<S::State, S::Cost>,
        g: Total<S::Cost>,
    ) -> Result<(), Interruption> {
        let lane = &mut self.graph.closed;
        lane.next_g = g;
        let has_room = !lane.is_full() || states.add_chunk(lane, &mut self.work.budget)?;
        if has_room { Ok(()) } else { Err(Interruption::Meeting) }
    }

    /// Shows the others a node that has just been stored.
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
            Published::TooLate => return stats.stored -= 1,
            Published::Cheaper { was_expanded } => {
                stats.stored -= 1;
                stats.reopened += u64::from(was_expanded);
            }
        }
        states.drop_dominated_by(space, probe.hash, (lane, node));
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
