//! What a search keeps between its runs, and the outcome that follows from it.

use super::evidence::Proved;
use super::{Halt, Run, Total, Work};
use crate::space::shape::Like;
use crate::{
    Cost, Error, Limits, Observer, Outcome, Path, PathOf, SearchResult, SearchSpace, Status,
    StopReason,
};
use std::fmt;

/// How an engine's loop ended. Whenever a solution was offered, the outcome is that solution with
/// the guarantee that the evidence gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has offered a solution, and looks for no better one.
    Found,
    /// It has followed every path that the run admitted and that could lead to a solution.
    Exhausted,
    /// It has no nodes left, but discarded some.
    Incomplete,
}

/// The counts, the proved bounds and the best solution of one search, over all its runs.
pub struct Tracker<S: SearchSpace> {
    pub(crate) work: Work,
    pub(crate) best: Option<PathOf<S>>,
    proved: Proved<S::Cost>,
    ending: Option<Result<Status, Error>>,
    /// Whether every step so far was shown. The rest of a tree would make no sense otherwise.
    is_traced: bool,
}

impl<S: SearchSpace> Default for Tracker<S> {
    fn default() -> Self {
        let work = Work::default();
        Self { work, best: None, proved: Proved::NOTHING, ending: None, is_traced: true }
    }
}

impl<S: SearchSpace> Tracker<S> {
    /// The same as `default`, for a space whose type has no name.
    pub fn for_space(_: &S) -> Self {
        Self::default()
    }

    pub(crate) fn moved<T: Like<S>>(self) -> Tracker<T> {
        let Self { work, best, proved, ending, is_traced } = self;
        Tracker { work, best, proved, ending, is_traced }
    }

    /// Calls `advance` for one run, unless the search has ended. This is all that
    /// [`Search::run_observed`](crate::Search::run_observed) has to do.
    pub fn run(
        &mut self,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
        advance: impl FnOnce(&mut Run<'_, S>) -> Result<Ending, Halt>,
    ) -> SearchResult<S> {
        let status = self.advance(limits, observer, advance)?;
        Ok(self.outcome(status, self.best.clone()))
    }

    /// Like [`run`](Self::run) for the last run, which need not copy the solution.
    #[inline]
    pub(crate) fn finish(
        &mut self,
        limits: &Limits,
        advance: impl FnOnce(&mut Run<'_, S>) -> Result<Ending, Halt>,
    ) -> SearchResult<S> {
        let status = self.advance(limits, &mut (), advance)?;
        let best = self.best.take();
        Ok(self.outcome(status, best))
    }

    fn advance(
        &mut self,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
        advance: impl FnOnce(&mut Run<'_, S>) -> Result<Ending, Halt>,
    ) -> Result<Status, Error> {
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let Self { work, best, proved, .. } = self;
        work.obey::<S::Cost>(limits, observer.is_listening())?;
        let watches_open_list = observer.watches_open_list();
        let watches_tree = self.is_traced && observer.watches_tree();
        let mut run = Run { work, watches_open_list, watches_tree, proved, best, limits, observer };
        let advanced = advance(&mut run);
        self.is_traced = run.watches_tree;
        run.work.stats = run.work.stats_now();
        let ending = match advanced {
            // The limit on cost holds for the rest of the search.
            Err(Halt::Stop(StopReason::Cost)) => Ok(Status::Stopped(StopReason::Cost)),
            Err(Halt::Stop(reason)) => return Ok(Status::Stopped(reason)),
            Err(Halt::Fault(error)) => Err(error),
            Ok(ending) => {
                let best = best.as_ref().map(|path| (path.total(), path.states.len()));
                conclude(ending, best, proved, work)
            }
        };
        self.ending.insert(ending).clone()
    }

    #[inline]
    fn outcome(
        &self,
        status: Status,
        solution: Option<PathOf<S>>,
    ) -> Outcome<S::State, S::Action, S::Cost> {
        let best = solution.as_ref().map_or(Total::UNBOUNDED, Path::total);
        let lower_bound = self.proved.lower.min(best).to_cost();
        Outcome { status, solution, nearest: None, lower_bound, stats: self.work.stats }
    }
}

/// `best` is the best solution's cost and its number of states.
#[inline(never)]
fn conclude<C: Cost>(
    ending: Ending,
    best: Option<(Total<C>, usize)>,
    proved: &mut Proved<C>,
    Work { left_out, .. }: &Work,
) -> Result<Status, Error> {
    if let Some((cost, states)) = best {
        return Ok(Status::Solved(proved.guarantee(cost, states.saturating_sub(1) as u64)));
    }
    Ok(match ending {
        Ending::Exhausted if left_out.is_empty() => Status::Exhausted,
        _ if proved.lower.code > left_out.max_cost => Status::Stopped(StopReason::Cost),
        _ if left_out.has_overflowed => return Err(Error::CostOverflow),
        _ => Status::Stopped(StopReason::Incomplete),
    })
}

impl<S: SearchSpace> fmt::Debug for Tracker<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Tracker").field("ending", &self.ending))
            .field("best_cost", &self.best.as_ref().map(|path| path.cost))
            .field("lower_bound", &self.proved.lower)
            .field("stats", &self.work.stats)
            .finish_non_exhaustive()
    }
}
