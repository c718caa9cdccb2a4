//! A job under way: the searches that a puzzle runs for it, counted as one.

use super::answer::Solution;
use super::puzzle::Solve;
use super::reporter::{Reporter, Tracing};
use crate::{Amount, Answer, Failure, Job, Method, Puzzle};
use search_core::depth_first::Part;
use search_core::{
    Algorithm, Cost, Error, Guarantee, Limits, Observer, Outcome, PathOf, Search, SearchSpace,
    Stats, Status, StopReason,
};
use std::sync::Arc;
use std::time::Duration;

type OutcomeOf<P> =
    Outcome<<P as SearchSpace>::State, <P as SearchSpace>::Action, <P as SearchSpace>::Cost>;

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
    status: Option<Status>,
    pub(super) part: Option<&'a Part<P::State>>,
    /// The count of expansions at which a trial ends, which is sooner than the job does.
    pub(super) trial_end: Option<u64>,
    held_bytes: usize,
    heuristic: Option<&'static str>,
    best: Option<PathOf<P>>,
    lower_bound: P::Cost,
    pub(super) stats: Stats,
    pub(super) table_time: Duration,
    tracing: Tracing<P>,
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

    /// Runs a search of your own, and names its heuristic. Its space may be a variant of the puzzle.
    pub fn run<S>(&mut self, name: &'static str, search: &mut dyn Search<S>) -> Result<(), Failure>
    where
        S: SearchSpace<State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        self.run_with(|limits, observer| Ok((search.run_observed(limits, observer)?, name)))
    }

    /// Like [`run`](Self::run), for a function that returns an outcome and the heuristic's name.
    pub fn run_with<S>(
        &mut self,
        search: impl FnOnce(
            &Limits,
            &mut dyn Observer<S>,
        ) -> Result<(OutcomeOf<P>, &'static str), Error>,
    ) -> Result<(), Failure>
    where
        S: SearchSpace<State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        let limits = self.limits();
        let mut tracing = self.tracing.take();
        let (mut outcome, name) = search(&limits, &mut Reporter::new(self, &mut tracing))?;
        self.tracing = tracing;
        // A table's look-up knows no limits.
        if outcome.is_optimal()
            && outcome.solution.as_ref().is_some_and(|path| !limits.allows_path(path))
        {
            (outcome.status, outcome.solution) = (Status::Stopped(StopReason::Cost), None);
        }
        (self.status, self.heuristic) = (Some(outcome.status), Some(name));
        self.stats.absorb(&outcome.stats);
        self.lower_bound = self.higher_bound(outcome.lower_bound);
        if let Some(path) = outcome.solution
            && self.best_cost().is_none_or(|best| path.cost <= best)
        {
            self.best = Some(path);
        }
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

    pub(super) fn answer(
        puzzle: &Arc<P>,
        start: &P::State,
        job: &Job,
        solve: &Solve<P>,
    ) -> Result<Answer, Failure> {
        let part = job.shard.map(|shard| Part::new(&**puzzle, start, shard));
        let mut task = Task {
            puzzle: &**puzzle,
            start,
            job,
            status: None,
            part: part.as_ref(),
            trial_end: None,
            held_bytes: 0,
            heuristic: None,
            best: None,
            lower_bound: P::Cost::ZERO,
            stats: Stats::default(),
            table_time: Duration::ZERO,
            tracing: Tracing::new(job),
        };
        let solved = solve(&mut task);
        let lacks_table = solved.is_err();
        let mut status = match solved {
            Ok(()) => task.status.ok_or_else(|| Failure::bad_input("the puzzle ran no search"))?,
            Err(failure) => Status::Stopped(failure.stop.ok_or(failure)?),
        };
        task.stats.elapsed = task.elapsed();
        task.tracing.finish(puzzle, job);
        let mut lower_bound = Amount::new(task.lower_bound);
        let solution = Solution { puzzle: puzzle.clone(), start: start.clone(), path: task.best };
        let (cost, mut is_optimal) = solution.price(task.lower_bound);
        // Only a beam discards nodes of its own accord. The others did so for the limit on cost.
        if status == Status::Stopped(StopReason::Incomplete)
            && !matches!(job.method, Method::Library(Algorithm::Beam(_)))
            && !job.limits.allows_cost(f64::MAX)
        {
            status = Status::Stopped(StopReason::Cost);
        }
        if part.is_some() {
            is_optimal = false;
            match status {
                Status::Solved(_) => status = Status::Solved(Guarantee::None),
                Status::Exhausted => {
                    (status, lower_bound) =
                        (Status::Stopped(StopReason::Cost), Amount::beyond_any());
                }
                Status::Stopped(_) => {}
            }
        }
        Ok(Answer {
            status,
            cost,
            length: solution.path.as_ref().map_or(0, |path| path.actions.len()),
            lower_bound,
            is_optimal,
            table_time: task.table_time,
            lacks_table,
            is_of_part: part.is_some(),
            stats: task.stats,
            method: job.method,
            heuristic: task.heuristic.filter(|_| job.method.uses_heuristic()),
            limits: job.limits.clone(),
            details: Vec::new(),
            separator: P::SEPARATOR,
            steps: Box::new(solution),
        })
    }
}
