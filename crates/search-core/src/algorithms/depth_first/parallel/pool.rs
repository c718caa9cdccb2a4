//! The tasks of a pass, and how threads share them within the limits.

use super::slice::{Leftovers, Subtree};
use crate::algorithms::depth_first::pass::{Node, Pass};
use crate::algorithms::depth_first::walk::Divisible;
use crate::run::path::Route;
use crate::run::{Halt, LeftOut, Run, Stopwatch, Tracker, Work};
use crate::{Cancel, Heuristic, Limits, SearchSpace, Stats, StopReason};
use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const SLICE: u64 = 1 << 17;
/// The slice while some thread has no task to take.
const SHORT_SLICE: u64 = 1 << 8;
/// About the longest that a slice or a wait lasts, so that the observer hears of progress.
const MAX_WAIT: Duration = Duration::from_millis(50);

/// A task's place in the order of one thread: its parent task's place, and then its own number.
type Place = Vec<u32>;

/// The work that is left of a pass.
pub(super) struct Backlog<S: SearchSpace, Memo> {
    /// Each with the bytes that it frees.
    tasks: BTreeMap<Place, (Subtree<S, Memo>, usize)>,
    pub goals: Vec<Route<S>>,
    bytes: usize,
    /// What one expansion can leave behind as tasks, going by the slices so far.
    bytes_per_expansion: usize,
    /// It starts small, until the above and the pace of the space are known.
    longest_slice: u64,
}

impl<S: SearchSpace, Memo> Backlog<S, Memo> {
    pub fn new() -> Self {
        let (tasks, goals) = (BTreeMap::new(), Vec::new());
        Self { tasks, goals, bytes: 0, bytes_per_expansion: 1, longest_slice: 1 }
    }

    pub fn clear(&mut self) {
        self.tasks.clear();
        self.bytes = 0;
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn add_root(&mut self, node: Node<S, Memo>) {
        self.tasks.insert(Place::new(), (Subtree { node, lineage: Arc::default() }, 0));
    }

    pub fn first_branch(&self) -> Route<S> {
        let Some((task, _)) = self.tasks.values().next() else { return Vec::new() };
        [task.ancestors(), &[(task.node.state.clone(), task.node.g)]].concat()
    }

    /// Adds the tasks that a slice left of the one at `place`, which lay at `depth`.
    fn add(&mut self, space: &S, (place, depth): (&Place, u64), tasks: Vec<Subtree<S, Memo>>) {
        let Some(deepest) = tasks.first() else { return };
        let levels = deepest.node.depth.saturating_sub(depth).max(1) as usize;
        let (before, mut lineages, mut tasks) =
            (self.bytes, 0, tasks.into_iter().zip(0..).peekable());
        while let Some((task, number)) = tasks.next() {
            let place = [&place[..], &[number]].concat();
            // Of the tasks that share a lineage, the one that is taken last frees it.
            let frees =
                tasks.peek().is_none_or(|(next, _)| !Arc::ptr_eq(&next.lineage, &task.lineage));
            let lineage =
                task.lineage.iter().map(|step| size_of_val(step) + space.heap_bytes(&step.0));
            lineages += usize::from(frees);
            // The map's nodes may be half empty.
            let bytes = 2 * size_of::<(Place, Subtree<S, Memo>, usize)>()
                + size_of_val(&place[..])
                + space.heap_bytes(&task.node.state)
                + if frees { lineage.sum() } else { 0 };
            self.bytes += bytes;
            self.tasks.insert(place, (task, bytes));
        }
        let each = (self.bytes - before) / levels.max(lineages);
        self.bytes_per_expansion = self.bytes_per_expansion.max(each);
    }
}

/// What the threads share until the next goal or limit.
pub(super) struct Pool<'r, S: SearchSpace, Memo> {
    shared: Mutex<Shared<'r, S, Memo>>,
    changed: Condvar,
    /// With `over` among its cancels.
    limits: Limits,
    over: Cancel,
    began: Stopwatch,
    threads: usize,
    /// The bytes that the search holds outside the walk.
    held: usize,
}

struct Shared<'r, S: SearchSpace, Memo> {
    backlog: &'r mut Backlog<S, Memo>,
    pass: &'r mut Pass,
    /// The counts that the search has not yet been told of.
    unreported: Stats,
    left_out: LeftOut,
    nodes_left: u64,
    /// The bytes of the threads' stacks and policies.
    walk_bytes: usize,
    /// The bytes that running slices may yet take.
    promised_bytes: usize,
    busy: usize,
    halt: Option<Halt>,
}

/// What a thread may spend on one task.
struct Allowance {
    nodes: u64,
    /// For the tasks that it leaves, and as much again for its walk to grow.
    bytes: usize,
}

impl<'r, S: SearchSpace, Memo> Pool<'r, S, Memo> {
    pub fn new(
        backlog: &'r mut Backlog<S, Memo>,
        pass: &'r mut Pass,
        run: &Run<S>,
        threads: usize,
        held: usize,
    ) -> Self {
        let over = Cancel::new();
        let limits = run.limits_for_helper(u64::MAX, held).cancel_on(&over);
        let shared = Mutex::new(Shared {
            backlog,
            pass,
            unreported: Stats::default(),
            left_out: run.work.left_out,
            nodes_left: limits.nodes.unwrap_or(u64::MAX),
            walk_bytes: 0,
            promised_bytes: 0,
            busy: 0,
            halt: None,
        });
        Self {
            shared,
            changed: Condvar::new(),
            limits,
            over,
            began: Stopwatch::start(),
            threads,
            held,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Shared<'r, S, Memo>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn report_to(&self, work: &mut Work) {
        let mut shared = self.lock();
        work.stats.absorb(&std::mem::take(&mut shared.unreported));
        work.left_out.absorb(&shared.left_out);
        work.budget.set_used(self.held + shared.backlog.bytes + shared.walk_bytes);
    }

    pub fn halt(&self) -> Option<Halt> {
        self.lock().halt.take()
    }

    /// Takes tasks until none are left or all must stop. `between_turns` is told whether some wait.
    pub fn work<H: Heuristic<S, Memo = Memo>>(
        &self,
        space: &S,
        mut walk: impl Divisible<S, H>,
        heuristic: &H,
        between_turns: &mut dyn FnMut(bool) -> Result<(), Halt>,
    ) where
        Memo: Clone,
    {
        let _release_others = EndOnDrop(self);
        let (mut tracker, mut last) = (Tracker::default(), None);
        walk.new_pass();
        let mut shared = self.lock();
        while !self.over.is_triggered() {
            let held = tracker.work.budget.used();
            if let Some(allowance) = self.allowance(&mut shared)
                && let Some((place, (task, task_bytes))) = shared.backlog.tasks.pop_first()
            {
                let (mut pass, mut left, depth) =
                    (*shared.pass, Leftovers::none(), task.node.depth);
                (tracker.work.stats, tracker.work.left_out) = (Stats::default(), shared.left_out);
                drop(shared);
                let ran = tracker.run(&self.limits_for(&allowance, held), &mut (), |run| {
                    // Every slice may expand its first node, or a slow start could stall the search.
                    run.work.watch.next_poll = 1;
                    left.add_slice(
                        (task, &mut last),
                        (space, heuristic),
                        &mut walk,
                        &mut pass,
                        run,
                    );
                    Err(StopReason::Nodes.into())
                });

                shared = self.lock();
                shared.backlog.bytes -= task_bytes;
                shared.backlog.add(space, (&place, depth), left.tasks);
                shared.backlog.goals.extend(left.goals);
                shared.pass.least_cut = shared.pass.least_cut.min(pass.least_cut);
                // A cancel may only mean that another thread has ended the turn.
                let halt = left
                    .halt
                    .filter(|halt| !self.over.is_triggered() || matches!(halt, Halt::Fault(_)));
                shared.halt = shared.halt.take().or(halt).or(ran.err().map(Halt::Fault));
                shared.settle(&allowance, &tracker.work, held);
                self.changed.notify_all();
            } else if shared.busy == 0 {
                break;
            } else {
                let waited = self.changed.wait_timeout(shared, MAX_WAIT);
                shared = waited.unwrap_or_else(PoisonError::into_inner).0;
            }
            if shared.halt.is_some() || !shared.backlog.goals.is_empty() {
                break;
            }
            let has_spare_tasks = shared.backlog.tasks.len() > 1;
            drop(shared);
            let polled = between_turns(has_spare_tasks);
            shared = self.lock();
            if let Err(halt) = polled {
                shared.halt.get_or_insert(halt);
                break;
            }
        }
    }

    /// Sets aside the nodes and bytes for one slice, if there is a task and they suffice.
    fn allowance(&self, shared: &mut Shared<S, Memo>) -> Option<Allowance> {
        let backlog = &mut *shared.backlog;
        let (task, _) = backlog.tasks.values().next().filter(|_| shared.nodes_left > 0)?;
        let is_scarce = backlog.tasks.len() + shared.busy < self.threads;
        let slice = backlog.longest_slice.min(if is_scarce { SHORT_SLICE } else { SLICE });
        // Beginning and ending a slice take time in proportion to its depth.
        let mut nodes = shared.nodes_left.min(slice.max(task.node.depth));
        let mut bytes = 0;
        if let Some(limit) = self.limits.memory {
            // A task's bytes are an estimate, which real peaks exceeded by a hundredth.
            let limit = limit - limit / 16;
            let free =
                limit.saturating_sub(backlog.bytes + shared.walk_bytes + shared.promised_bytes);
            // A thread that works alone has it all, so the limit is reached only once it is.
            let share = free / (self.threads - shared.busy).max(1) / 2;
            bytes = if share < backlog.bytes_per_expansion { free / 2 } else { share };
            nodes = nodes.min((bytes / backlog.bytes_per_expansion) as u64);
            if nodes == 0 {
                shared.halt =
                    shared.halt.take().or((shared.busy == 0).then_some(StopReason::Memory.into()));
                return None;
            }
        }
        shared.nodes_left -= nodes;
        shared.promised_bytes += 2 * bytes;
        shared.busy += 1;
        Some(Allowance { nodes, bytes })
    }

    /// The limits for a slice whose walk holds `held` bytes.
    fn limits_for(&self, allowance: &Allowance, held: usize) -> Limits {
        let mut limits = self.limits.after(0, self.began.elapsed(), 0).nodes(allowance.nodes);
        limits.memory = limits.memory.map(|_| held + allowance.bytes);
        limits
    }
}

impl<S: SearchSpace, Memo> Shared<'_, S, Memo> {
    /// Takes back what a slice did not spend. Its walk held `held` bytes before.
    fn settle(&mut self, allowance: &Allowance, work: &Work, held: usize) {
        self.busy -= 1;
        self.backlog.longest_slice = if work.stats.elapsed > MAX_WAIT {
            work.stats.expanded.div_ceil(2).max(1)
        } else {
            (self.backlog.longest_slice * 2).min(SLICE)
        };
        self.nodes_left += allowance.nodes - work.stats.expanded;
        self.promised_bytes -= 2 * allowance.bytes;
        self.walk_bytes = self.walk_bytes + work.budget.used() - held;
        self.left_out.absorb(&work.left_out);
        self.unreported.absorb(&Stats { elapsed: Duration::ZERO, peak_bytes: 0, ..work.stats });
    }
}

/// However one thread ends, a panic included, the others end too.
struct EndOnDrop<'p, 'r, S: SearchSpace, Memo>(&'p Pool<'r, S, Memo>);

impl<S: SearchSpace, Memo> Drop for EndOnDrop<'_, '_, S, Memo> {
    fn drop(&mut self) {
        self.0.over.trigger();
        self.0.changed.notify_all();
    }
}
