//! One pass shared among threads.
//!
//! A thread walks a subtree for a slice of expansions, and then turns what is left of its branch
//! into new tasks. Each thread takes the leftmost task, so together they keep close to the order of
//! one thread and reach the goal after about the same number of nodes.

use super::lazy::{self, Divisible};
use super::walk::{Mover, Node, Pass, Walk};
use crate::duplicates::DuplicatePolicy;
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::Budget;
use crate::{Cancel, Heuristic, Limits, SearchSpace, Stats, StopReason};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const SLICE: u64 = 1 << 15;
/// The slice while some thread has no task to take.
const SHORT_SLICE: u64 = 1 << 8;
/// How long the threads work between two reports to the observer.
const ROUND: Duration = Duration::from_millis(50);

struct Task<S: SearchSpace, Memo> {
    node: Node<S, Memo>,
    /// Begins with the node's ancestors. The tasks of one branch share it.
    lineage: Arc<[S::State]>,
}

impl<S: SearchSpace, Memo> Task<S, Memo> {
    fn ancestors(&self) -> &[S::State] {
        &self.lineage[..self.node.depth as usize]
    }
}

/// A task's place in the order of one thread: its parent task's place, and then its own number.
type Place = Vec<u32>;

pub(super) struct ParallelWalk<'a, S: SearchSpace, H: Heuristic<S>, D, M> {
    space: &'a S,
    duplicates: D,
    tasks: BTreeMap<Place, Task<S, H::Memo>>,
    goals: Vec<Vec<S::State>>,
    mover: PhantomData<M>,
}

impl<'a, S: SearchSpace, H: Heuristic<S>, D, M> ParallelWalk<'a, S, H, D, M> {
    pub fn new(space: &'a S, duplicates: D) -> Self {
        Self { space, duplicates, tasks: BTreeMap::new(), goals: Vec::new(), mover: PhantomData }
    }
}

impl<S, H, D, M> Walk<S, H> for ParallelWalk<'_, S, H, D, M>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<S, Memo: Send> + Sync,
    D: DuplicatePolicy<S> + Clone + Sync,
    M: Mover<S>,
{
    fn new_pass(&mut self) {
        self.tasks.clear();
    }

    fn begin(&mut self, node: Node<S, H::Memo>) {
        self.tasks.insert(Place::new(), Task { node, lineage: Arc::new([]) });
    }

    fn next_goal(
        &mut self,
        heuristic: &H,
        pass: &mut Pass,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<Option<Vec<S::State>>, Halt> {
        while self.goals.is_empty() && !self.tasks.is_empty() {
            meter.poll(ledger)?;
            let threads = rayon::current_num_threads();
            let over = Cancel::new();
            let mut limits = meter.slice(ledger, u64::MAX, 0).cancel_on(&over);
            limits.memory = limits.memory.map(|bytes| bytes / threads);
            limits.time = Some(limits.time.map_or(ROUND, |time| time.min(ROUND)));
            let pool = Pool {
                tasks: &mut self.tasks,
                goals: &mut self.goals,
                pass: &mut *pass,
                stats: Stats::default(),
                nodes_left: limits.nodes.unwrap_or(u64::MAX),
                busy: 0,
                halt: None,
            };
            let (pool, changed, began) = (Mutex::new(pool), Condvar::new(), Instant::now());
            let round = Round { pool, changed, limits, over, began, threads };
            let (space, duplicates) = (self.space, &self.duplicates);
            let work =
                || round.work(lazy::walk::<S, H, D, M>(space, duplicates.clone()), heuristic);
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| work()));
                work();
            });
            let Pool { stats, halt, .. } = *round.lock();
            ledger.stats.absorb(&stats);
            halt.map_or(Ok(()), Err)?;
        }
        Ok(self.goals.pop())
    }

    fn branch(&self) -> Vec<S::State> {
        let first = self.tasks.values().take(1);
        first.flat_map(|task| task.ancestors().iter().chain([&task.node.state])).cloned().collect()
    }
}

struct Pool<'r, S: SearchSpace, Memo> {
    tasks: &'r mut BTreeMap<Place, Task<S, Memo>>,
    goals: &'r mut Vec<Vec<S::State>>,
    pass: &'r mut Pass,
    stats: Stats,
    nodes_left: u64,
    busy: usize,
    halt: Option<Halt>,
}

/// What the threads share until the next goal, limit or report.
struct Round<'r, S: SearchSpace, Memo> {
    pool: Mutex<Pool<'r, S, Memo>>,
    changed: Condvar,
    limits: Limits,
    over: Cancel,
    began: Instant,
    threads: usize,
}

/// What one slice of a task leaves behind.
struct Leftovers<S: SearchSpace, Memo> {
    tasks: Vec<Task<S, Memo>>,
    goals: Vec<Vec<S::State>>,
    halt: Option<Halt>,
}

impl<'r, S: SearchSpace, Memo> Round<'r, S, Memo> {
    fn lock(&self) -> MutexGuard<'_, Pool<'r, S, Memo>> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work<H: Heuristic<S, Memo = Memo>>(&self, mut walk: impl Divisible<S, H>, heuristic: &H) {
        let mut ledger = Ledger::new(Budget::default());
        let mut pool = self.lock();
        while !self.over.is_triggered() {
            if pool.tasks.is_empty() || pool.nodes_left == 0 {
                if pool.busy == 0 {
                    break;
                }
                // With a timeout, so that a panic in another thread's space cannot hang this one.
                pool = self
                    .changed
                    .wait_timeout(pool, ROUND)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
                if self.began.elapsed() > ROUND {
                    break;
                }
                continue;
            }
            let Some((place, task)) = pool.tasks.pop_first() else { break };
            let is_scarce = pool.tasks.len() + pool.busy + 1 < self.threads;
            let slice = pool.nodes_left.min(if is_scarce { SHORT_SLICE } else { SLICE });
            let mut pass = *pool.pass;
            pool.nodes_left -= slice;
            pool.busy += 1;
            drop(pool);

            // Every slice may expand its first node, or a slow start could stall the search.
            let time_left = self.limits.after(0, self.began.elapsed(), 0).time.unwrap_or_default();
            let limits = self.limits.clone().nodes(slice).time(time_left.max(ROUND / 10));
            ledger.stats = Stats::default();
            let left = run_slice(&mut walk, heuristic, task, &mut pass, &mut ledger, &limits);

            pool = self.lock();
            pool.busy -= 1;
            pool.nodes_left += slice - ledger.stats.expanded;
            pool.pass.least_cut = pool.pass.least_cut.min(pass.least_cut);
            pool.stats.absorb(&ledger.stats);
            pool.halt = pool.halt.or(left.halt);
            pool.goals.extend(left.goals);
            for (task, number) in left.tasks.into_iter().zip(0..) {
                pool.tasks.insert([&place[..], &[number]].concat(), task);
            }
            let is_due = time_left.is_zero() || self.limits.is_cancelled();
            if is_due || pool.halt.is_some() || !pool.goals.is_empty() {
                self.over.trigger();
            }
            self.changed.notify_all();
        }
        pool.stats.peak_bytes += ledger.budget.peak();
    }
}

fn run_slice<S: SearchSpace, H: Heuristic<S>>(
    walk: &mut impl Divisible<S, H>,
    heuristic: &H,
    task: Task<S, H::Memo>,
    pass: &mut Pass,
    ledger: &mut Ledger<S>,
    limits: &Limits,
) -> Leftovers<S, H::Memo> {
    let mut left = Leftovers { tasks: Vec::new(), goals: Vec::new(), halt: None };
    let mut observer = ();
    let mut meter = Meter::new(limits, &mut observer, &ledger.stats);
    ledger.budget.set_limit(limits.memory);
    walk.new_pass();
    if let Err(full) = walk.assume_ancestors(task.ancestors(), &mut ledger.budget) {
        return Leftovers { tasks: vec![task], halt: Some(full.into()), ..left };
    }
    let (above, depth) = (task.lineage, task.node.depth as usize);
    let from_start = |branch: Vec<S::State>| [&above[..depth], &branch].concat();
    walk.begin(task.node);

    // After the first halt or goal the walk halts at every node, and each becomes a task.
    let no_nodes = Limits::none().nodes(0);
    let mut no_observer = ();
    let mut draining = Meter::new(&no_nodes, &mut no_observer, &Stats::default());
    let mut lineage: Option<Arc<[S::State]>> = None;
    loop {
        let meter = if lineage.is_some() { &mut draining } else { &mut meter };
        let step = walk.next_goal(heuristic, pass, ledger, meter);
        if step.as_ref().is_ok_and(Option::is_none) {
            return left;
        }
        let lineage = lineage.get_or_insert_with(|| from_start(walk.branch()).into()).clone();
        match step {
            Ok(goal) => left.goals.extend(goal.map(from_start)),
            Err(halt @ Halt::Fault(_)) => return Leftovers { halt: Some(halt), ..left },
            Err(halt) => {
                left.halt = left.halt.or((halt == Halt::Stop(StopReason::Memory)).then_some(halt));
                left.tasks.extend(walk.give_up_node().map(|node| Task { node, lineage }));
            }
        }
    }
}
