//! The workers between their rounds: what is proved, what the next round is, and how the search ends.

use super::migrant::{Address, Migrant};
use super::pace::{MOST_IN_GRAIN, Pace};
use super::round::Round;
use super::states::SharedStates;
use super::worker::{Interruption, Shared, Worker, beats};
use crate::algorithms::best_first::driver::Lone;
use crate::algorithms::best_first::graph::Popped;
use crate::frontier::{Frontier, NodeId};
use crate::run::fork;
use crate::run::path::{Route, path_along};
use crate::run::{Ending, Halt, Run, Total, Work};
use crate::{Error, Heuristic, PathOf, SearchSpace, StopReason};

const MOST_WORKERS: usize = 512;
/// Workers and their copies may take one part in so many of the memory.
const MEMORY_SHARE: usize = 8;
/// In grains for each thread: a round that is worth its start, and the longest one.
const AMPLE_ROUND: u64 = 8;
const LONGEST_ROUND: u64 = 256;
/// A round has reached too far if it expands one in so many of its nodes in vain.
const WASTEFUL: u64 = 16;

pub(super) struct Crew<S: SearchSpace<State: Send + Sync, Action: Send>, Memo: Send, F: Send> {
    workers: Vec<Worker<S, Memo, F>>,
    states: SharedStates<S::State, S::Cost>,
    pace: Pace,
    /// How far above the least f a round reaches. It is 0 while that f has nodes enough for all.
    reach: u64,
    /// Whether the next round is worth more than the calling thread.
    is_busy: bool,
    /// The best so far, and its worker.
    goal: Option<(Popped<S::Cost>, usize)>,
    /// Its part of the search's bytes.
    pub bytes: usize,
}

impl<S, Memo: Clone + Send, F: Frontier + Default + Send> Crew<S, Memo, F>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
{
    /// What a worker needs for the nodes that it has set aside or is sending.
    const WORKER_BYTES: usize =
        MOST_IN_GRAIN as usize * (4 * size_of::<Popped<S::Cost>>() + size_of::<Migrant<S, Memo>>());

    /// Copies the nodes of a paused search, unless memory or time is too short for that.
    pub fn take_over(
        lone: &Lone<S, Memo, F>,
        pace: Pace,
        (space, heuristic): (&S, &impl Heuristic<S, Memo = Memo>),
        run: &mut Run<S>,
    ) -> Option<Self> {
        let (workers, states) = (Vec::new(), SharedStates::new(lone.graph.rules.drops_dominated));
        let mut crew =
            Self { workers, states, pace, reach: 0, is_busy: true, goal: None, bytes: 0 };
        let before = run.budget().used();
        let is_ready = before <= run.budget().limit() / MEMORY_SHARE
            && crew.hire(lone, run) > 1
            && crew.inherit(lone, space, heuristic, run.work).is_ok();
        crew.bytes = run.budget().used() - before;
        if !is_ready {
            run.budget().release(crew.bytes);
        }
        is_ready.then_some(crew)
    }

    /// Returns the number of threads for this run, each of which has a worker.
    fn hire(&mut self, lone: &Lone<S, Memo, F>, run: &mut Run<S>) -> usize {
        let affordable = run.budget().limit() / MEMORY_SHARE / Self::WORKER_BYTES;
        let threads = run.limits.thread_count(None).min(MOST_WORKERS);
        while self.workers.len() < threads.min(affordable)
            && run.budget().charge(Self::WORKER_BYTES).is_ok()
        {
            self.workers.push(Worker::new(self.workers.len(), lone.graph.rules));
        }
        threads.min(self.workers.len())
    }

    fn inherit(
        &mut self,
        lone: &Lone<S, Memo, F>,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        work: &mut Work,
    ) -> Result<(), Interruption> {
        let (nodes, count) = (&lone.graph.nodes, self.workers.len());
        while !self.states.has_room(nodes.len() as usize, count) {
            self.states.grow(space, count, &mut work.budget)?;
        }
        let shared = Shared { space, heuristic, states: &self.states };
        let is_open = |&node: &NodeId| nodes.is_open(node) || lone.unexpanded() == Some(node);
        let (open, closed): (Vec<_>, Vec<_>) = (0..nodes.len()).partition(is_open);
        let part =
            |all: &[NodeId], number| all.len() * number / count..all.len() * (number + 1) / count;
        for (number, worker) in self.workers.iter_mut().enumerate() {
            std::mem::swap(&mut worker.work, work);
            let mut its_nodes =
                closed[part(&closed, number)].iter().chain(&open[part(&open, number)]);
            let inherited = its_nodes.try_for_each(|&node| {
                let migrant = Migrant::of(&lone.graph, Address { worker: None, node });
                worker.inherit(&shared, migrant, is_open(&node))
            });
            std::mem::swap(&mut worker.work, work);
            inherited?;
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        lone: &mut Lone<S, Memo, F>,
        space: &S,
        heuristic: &(impl Heuristic<S, Memo = Memo> + Sync),
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        let before = run.budget().used();
        let ended = self.search(lone, space, heuristic, run);
        self.bytes = self.bytes + run.budget().used() - before;
        ended
    }

    fn search(
        &mut self,
        lone: &mut Lone<S, Memo, F>,
        space: &S,
        heuristic: &(impl Heuristic<S, Memo = Memo> + Sync),
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        run.watches_tree = false;
        let (threads, mut last_round) = (self.hire(lone, run), Ok(()));
        loop {
            match self.least_f(heuristic) {
                Some(f) if f == Total::UNBOUNDED => {
                    return Ok(self.conclude(lone, space, heuristic, run));
                }
                Some(f) => lone.proof.raise(f),
                None => {}
            }
            let solution = self.solution(lone, space)?;
            lone.proof.tell(&lone.graph, space, heuristic, run);
            if let Some(path) = solution {
                run.offer(path);
                return Ok(Ending::Found);
            }
            last_round?;
            run.poll()?;
            if self.states.is_full() {
                self.states.grow(space, threads, run.budget())?;
            }
            let threads = if self.is_busy { threads } else { 1 };
            last_round = match self.run_round(lone, (space, heuristic), threads, run.work) {
                Err(Halt::Fault(error)) => return Err(error.into()),
                // A worker that is alone has all the memory that is left.
                Err(Halt::Stop(StopReason::Memory)) if threads > 1 => {
                    self.is_busy = false;
                    Ok(())
                }
                ended => ended,
            };
        }
    }

    /// Of all open nodes and the goal, if every successor has been filed.
    fn least_f(&mut self, heuristic: &impl Heuristic<S, Memo = Memo>) -> Option<Total<S::Cost>> {
        let goal = self.goal.map_or(Total::UNBOUNDED, |(goal, _)| goal.f);
        let mut each = self.workers.iter_mut().map(|worker| worker.least_f(heuristic));
        each.try_fold(goal, |least, f| Some(least.min(f?)))
    }

    fn run_round(
        &mut self,
        lone: &Lone<S, Memo, F>,
        (space, heuristic): (&S, &(impl Heuristic<S, Memo = Memo> + Sync)),
        threads: usize,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let (grain, before) = (self.pace.grain(), work.stats);
        let grains = match (threads, self.reach) {
            (1, _) => 1,
            (_, 0) => LONGEST_ROUND,
            _ => 4 * AMPLE_ROUND,
        };
        let expansions =
            work.watch.nodes_left(before.expanded).min(grains * grain * threads as u64);
        let below_goal = self.goal.and_then(|(goal, _)| goal.f.just_below());
        let bound = lone.proof.highest_f.code.saturating_add(self.reach);
        let round = Round::new(below_goal.map_or(bound, |f| f.code.min(bound)), grain, expansions);

        let shared = Shared { space, heuristic, states: &self.states };
        let together = if threads > 1 && expansions > grain { self.workers.len() } else { 1 };
        for workers in self.workers.chunks_mut(together) {
            sharing_work(workers, work, |workers| {
                fork(workers, threads, &|worker| worker.take_part(&shared, &round));
            });
        }

        let (was_cut_short, mut halt) = (round.is_cut_short(), None);
        self.workers[0].arrivals.extend(round.into_undelivered().into_iter().flatten());
        for (number, worker) in self.workers.iter_mut().enumerate() {
            let goals = self.goal.into_iter().chain(worker.goal.take().map(|goal| (goal, number)));
            self.goal = goals.min_by_key(|(goal, _)| goal.f);
            self.pace.time += worker.busy_time;
            let halts = halt.into_iter().chain(worker.halts.drain(..));
            halt = halts.max_by_key(|halt| matches!(halt, Halt::Fault(_)));
        }
        let (expanded, reopened) =
            (work.stats.expanded - before.expanded, work.stats.reopened - before.reopened);
        self.pace.expansions += expanded;
        self.is_busy = was_cut_short || expanded >= grain;
        let ample = AMPLE_ROUND * grain * threads as u64;
        if expanded > 2 * ample || reopened > expanded / WASTEFUL {
            self.reach /= 2;
        } else if expanded < ample && !was_cut_short && lone.graph.rules.compares_costs() {
            self.reach = self.reach.saturating_mul(2) | 1;
        }
        halt.map_or(Ok(()), Err)
    }

    /// The path to the goal, once no open node can lead to a better one.
    fn solution(&self, lone: &mut Lone<S, Memo, F>, space: &S) -> Result<Option<PathOf<S>>, Error> {
        let Some((goal, worker)) =
            self.goal.filter(|(goal, _)| !goal.f.exceeds(lone.proof.highest_f))
        else {
            return Ok(None);
        };
        let created = self.workers[worker].graph.created_goal.as_ref();
        let last = created.map(|(state, link)| {
            lone.proof.raise(Total::from_code(link.depth.into()));
            (state.clone(), link.g)
        });
        self.path(lone, space, (worker, goal.id), last).map(Some)
    }

    /// For workers that have all run dry.
    fn conclude(
        &mut self,
        lone: &mut Lone<S, Memo, F>,
        space: &S,
        heuristic: &impl Heuristic<S>,
        run: &mut Run<S>,
    ) -> Ending {
        let graph = &mut lone.graph;
        for worker in &mut self.workers {
            graph.overflowed.append(&mut worker.graph.overflowed);
        }
        graph.overflowed.retain(|(state, g)| {
            let hash = self.states.hash(space, state);
            let known = self.states.find(space, hash, state, Some(*g)).g;
            known.is_none_or(|known| beats(*g, known, &graph.rules))
        });
        lone.proof.conclude_without_goal(graph, space, heuristic, run)
    }

    pub fn most_promising(
        &self,
        lone: &Lone<S, Memo, F>,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
    ) -> Option<PathOf<S>> {
        let graphs = self.workers.iter().map(|worker| &worker.graph);
        let nearest = graphs
            .map(|graph| graph.nearest(|node| heuristic.value(graph.nodes.memo(node))))
            .zip(0..);
        let ((.., node), worker) =
            nearest.filter_map(|(node, worker)| Some((node?, worker))).min()?;
        self.path(lone, space, (worker, node), None).ok()
    }

    /// The path to a worker's node, and on to `last`. It leads back from graph to graph.
    fn path(
        &self,
        lone: &Lone<S, Memo, F>,
        space: &S,
        (worker, node): (usize, NodeId),
        last: Option<(S::State, Total<S::Cost>)>,
    ) -> Result<PathOf<S>, Error> {
        let (mut backwards, mut at): (Route<S>, _) =
            (last.into_iter().collect(), Address { worker: Some(worker), node });
        while let Some(worker) = at.worker {
            let Worker { graph, origins, .. } = &self.workers[worker];
            at = if let Some(node) = graph.nodes.parent(at.node) {
                backwards.push((graph.state(at.node).clone(), graph.nodes.g(at.node)));
                Address { node, ..at }
            } else {
                origins[origins.partition_point(|&(root, _)| root < at.node)].1
            };
        }
        let mut route = lone.graph.route_to(at.node);
        route.extend(backwards.into_iter().rev());
        if let Some((_, cost)) = route.last_mut() {
            *cost = lone.graph.after_savings(*cost, at.node, lone.unexpanded());
        }
        path_along(space, route)
    }
}

/// Gives each worker the search's limits and an equal part of the free memory, and afterwards adds
/// what they have done to `work`.
fn sharing_work<S: SearchSpace, Memo, F>(
    workers: &mut [Worker<S, Memo, F>],
    work: &mut Work,
    job: impl FnOnce(&mut [Worker<S, Memo, F>]),
) {
    let part = work.part(workers.len());
    for worker in &mut *workers {
        worker.work = part.clone();
    }
    job(workers);
    work.absorb(&mut workers.iter().map(|worker| &worker.work));
}

/// Freeing millions of states that own memory would be a good part of a search, on one thread.
impl<S: SearchSpace<State: Send + Sync, Action: Send>, Memo: Send, F: Send> Drop
    for Crew<S, Memo, F>
{
    fn drop(&mut self) {
        self.states = SharedStates::new(false);
        let mut workers: Vec<_> = self.workers.drain(..).map(Some).collect();
        fork(&mut workers, usize::MAX, &|worker| *worker = None);
    }
}
