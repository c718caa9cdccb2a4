//! A team's members at the same time, each on a thread.

use super::team::{Series, Team};
use crate::run::{Ending, Halt, Run};
use crate::{Limits, SearchResult, SearchSpace, Status, StopReason};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// So much work is done in turns first, so that an easy problem's result repeats exactly.
const EXPANSIONS_IN_TURNS: u64 = 1 << 18;
/// The members pool what they have found after each round.
const ROUND: Duration = Duration::from_millis(20);

impl<B: Send + ?Sized> Team<B> {
    pub(super) fn advance_on_threads<S>(
        &mut self,
        threads: usize,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt>
    where
        S: SearchSpace<State: Send, Action: Send>,
        B: Series<S>,
    {
        let (threads, mut turns_left) = (run.limits.thread_count(Some(threads)), 0);
        while !self.members.is_empty() {
            let threads = threads.min(self.members.len());
            let has_nodes = run.work.watch.nodes_left(run.work.stats.expanded) >= threads as u64;
            let is_early = run.stats().expanded < EXPANSIONS_IN_TURNS;
            if threads < 2 || turns_left > 0 || is_early || !has_nodes {
                turns_left = usize::saturating_sub(turns_left, 1);
                match self.take_turn((), run)? {
                    Some(ending) => return Ok(ending),
                    None => continue,
                }
            }
            run.poll()?;
            // Highest first, because a member that ends leaves the list.
            for (index, result) in self.run_round(threads, run).into_iter().rev() {
                let is_cramped = matches!(&result, Ok(outcome) if outcome.status == Status::Stopped(StopReason::Memory));
                // It had only a part of the free memory. In its turn it has all.
                turns_left = turns_left.max(usize::from(is_cramped) * self.members.len());
                if let Some(ending) = self.pool(index, result, false, run)? {
                    return Ok(ending);
                }
            }
        }
        Ok(self.end_without_members(run))
    }

    /// Runs the members that have had the fewest rounds for their shares.
    fn run_round<S>(&mut self, threads: usize, run: &mut Run<S>) -> Vec<(usize, SearchResult<S>)>
    where
        S: SearchSpace<State: Send, Action: Send>,
        B: Series<S>,
    {
        let mut waiting: Vec<_> = self.members.iter_mut().enumerate().collect();
        waiting.sort_by_cached_key(|(_, member)| member.time);
        waiting.truncate(threads);
        waiting.sort_by_cached_key(|(index, _)| *index);

        let used = run.budget().used();
        let free = run.budget().limit().saturating_sub(used) / threads;
        let nodes = run.work.watch.nodes_left(run.work.stats.expanded) / threads as u64;
        let limits = run.limits_for_helper(nodes, 0);
        let limits = limits.clone().time(limits.max_time().unwrap_or(ROUND).min(ROUND));
        let mut jobs: Vec<(usize, &mut B, Limits)> = Vec::new();
        for (index, member) in waiting {
            member.time += (1 << 40) / member.share(run);
            member.series.hear(run.lower_bound().to_cost(), run.best());
            let limits = limits.clone().memory(member.stats.bytes.saturating_add(free));
            jobs.push((index, &mut *member.series, limits));
        }

        let (jobs, results) = (Mutex::new(jobs), Mutex::new(Vec::new()));
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let work = || {
            while let Some((index, series, limits)) = next_job() {
                let result = series.run((), &limits);
                results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_cached_key(|(index, _)| *index);
        results
    }
}
