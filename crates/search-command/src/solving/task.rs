//! What a puzzle tells the command, and what the command asks of it.

use crate::{Failure, Job, Method};
use search_core::depth_first::Part;
use search_core::heuristic::Zero;
use search_core::trace::Recorder;
use search_core::{Limits, PathOf, SearchSpace, Stats, Status, StopReason};
use std::time::Duration;

/// A search space that a command can read, solve and write. The [crate](crate) has an example.
pub trait Puzzle:
    SearchSpace<State: Send + Sync, Action: Send + Sync> + Send + Sync + Sized + 'static
{
    /// The names that `--heuristic` takes.
    const HEURISTICS: &[&str] = &["zero"];

    /// What stands between the moves of a solution.
    const SEPARATOR: &str = " ";

    /// Whether IDA* prunes only the move that [undoes](SearchSpace::undoes) the last one, and does not
    /// look for cycles. That is faster, but never ends if a move is free or there is no solution.
    const PRUNES_ONLY_UNDO: bool = false;

    /// Reads the command's argument, or a line of a batch, as a space and the start.
    fn read(text: &str) -> Result<(Self, Self::State), Failure>;

    /// A move from the state `before`, in the puzzle's notation.
    fn write_move(&self, before: &Self::State, action: &Self::Action) -> String;

    /// Passes the [heuristic that was asked for](Task::heuristic) to [`Task::search`]. For an `auto`
    /// of your own, look at [`Task::method`] and call [`Task::run`].
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        task.search("zero", &Zero)
    }

    /// A state for a person to look at.
    fn draw(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The goal, if there is only one and every move has an inverse of the same cost. It adds
    /// `--algorithm bidirectional`.
    fn goal_to_go_back_from(&self) -> Option<Self::State> {
        None
    }
}

pub(super) type RecorderOf<P> =
    Recorder<<P as SearchSpace>::State, <P as SearchSpace>::Action, <P as SearchSpace>::Cost>;

/// What [`Puzzle::solve`] is asked to do.
///
/// It may run several searches in turn. They share the limits, and the answer has their joint
/// counts, the best solution, the highest bound and the last status.
pub struct Task<'a, P: Puzzle> {
    /// The space.
    pub puzzle: &'a P,
    /// The state to set out from.
    pub start: &'a P::State,
    pub(super) job: &'a Job<'a>,
    pub(super) status: Option<Status>,
    pub(super) part: Option<&'a Part<P::State>>,
    /// The count of expansions at which a trial ends, which is sooner than the job does.
    pub(super) trial_end: Option<u64>,
    pub(super) held_bytes: usize,
    pub(super) heuristic: Option<&'static str>,
    pub(super) best: Option<PathOf<P>>,
    pub(super) lower_bound: P::Cost,
    pub(super) stats: Stats,
    pub(super) table_time: Duration,
    /// The tree that the job asks for, until it has been reported.
    pub(super) recorder: Option<RecorderOf<P>>,
}

impl<'a, P: Puzzle> Task<'a, P> {
    /// The algorithm that was asked for. A [shard](Job::shard) is always searched by IDA* on all threads.
    pub fn method(&self) -> Method {
        if self.part.is_some() { Method::ParallelIdaStar } else { self.job.method }
    }

    /// One of [`Puzzle::HEURISTICS`], or `None` if the choice is the puzzle's.
    pub fn heuristic(&self) -> Option<&'static str> {
        P::HEURISTICS.iter().copied().find(|&name| self.job.heuristic == Some(name))
    }

    /// The whole request, with its threads and its rule for ties.
    pub fn job(&self) -> &'a Job<'a> {
        self.job
    }

    /// What is left of the limits.
    pub fn limits(&self) -> Limits {
        let left = self
            .job
            .limits
            .after(self.stats.expanded, self.elapsed(), self.held_bytes)
            .threads(self.job.threads);
        self.trial_end
            .iter()
            .fold(left, |left, end| left.nodes(end.saturating_sub(self.stats.expanded)))
    }

    /// Whether time or nodes may run out, so that a solution on the way is worth some work.
    pub fn may_stop_early(&self) -> bool {
        self.job.limits.max_time().is_some() || self.job.limits.max_nodes().is_some()
    }

    /// Counts memory that a heuristic takes against the limit.
    pub fn hold(&mut self, bytes: usize) {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
    }

    /// Lets `search` try for at most so many expansions. Returns `false` if those or the memory ran out.
    pub fn is_settled_within(
        &mut self,
        nodes: u64,
        search: &dyn Fn(&mut Self) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let before = (self.trial_end, self.held_bytes);
        let nodes = self.limits().max_nodes().map_or(nodes, |left| left.min(nodes));
        self.trial_end = Some(self.stats.expanded.saturating_add(nodes));
        search(self)?;
        (self.trial_end, self.held_bytes) = before;
        Ok(!matches!(self.status, Some(Status::Stopped(StopReason::Nodes | StopReason::Memory))))
    }

    /// Answers that there is no solution, where that is proved without a search.
    pub fn no_path(&mut self) -> Result<(), Failure> {
        self.status = Some(Status::Exhausted);
        Ok(())
    }

    /// The time that counts against the limit.
    pub(super) fn elapsed(&self) -> Duration {
        let apart = self.job.time_for_tables.map_or(Duration::ZERO, |_| self.table_time);
        self.job.began.elapsed().saturating_sub(apart)
    }

    pub(super) fn best_cost(&self) -> Option<P::Cost> {
        self.best.as_ref().map(|path| path.cost)
    }

    pub(super) fn higher_bound(&self, bound: P::Cost) -> P::Cost {
        if bound > self.lower_bound { bound } else { self.lower_bound }
    }
}
