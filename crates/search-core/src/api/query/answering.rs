//! From an engine's result to a query's answer.

use super::error::QueryError;
use super::posed::{Goal, Posed};
use super::source::Source;
use crate::algorithms::best_first::AStar;
use crate::run::path::is_walkable;
use crate::run::{Engine, Halt, Tracked};
use crate::{Error, Heuristic, Limits, Outcome, PathOf, SearchResult, SearchSpace};

/// What a query on the source `P` returns.
pub type Answer<P> = Result<
    Outcome<<P as Source>::State, <P as Source>::Action, <P as Source>::Cost>,
    QueryError<<P as Source>::Failure>,
>;

impl<P: Source, G: Goal<P>> Posed<P, G> {
    /// The only run of a search.
    #[inline]
    pub(super) fn finish<H: Heuristic<Self>>(
        &self,
        engine: impl Engine<Self, H>,
        heuristic: &H,
        limits: &Limits,
    ) -> Answer<P> {
        let mut search = Tracked::new(engine);
        let mut result = search.finish(self, heuristic, limits);
        if P::SEEKS_NEAREST {
            result = self.with_nearest_of(&search.engine, result, heuristic, limits);
        }
        self.answer(result)
    }

    pub(super) fn with_nearest_of<H: Heuristic<Self>>(
        &self,
        engine: &impl Engine<Self, H>,
        result: SearchResult<Self>,
        heuristic: &H,
        limits: &Limits,
    ) -> SearchResult<Self> {
        let estimate = &|state: &P::State| heuristic.value(&heuristic.init(state));
        self.with_nearest(result, heuristic, limits, |is_paused| {
            let of_all = engine.nearest_of_all(self, estimate);
            of_all.or_else(|| is_paused.then(|| engine.most_promising(self, heuristic))?)
        })
    }

    /// Adds the nearest path to an outcome without a solution. If the search has not `kept` one, A* finds it.
    pub(super) fn with_nearest<H: Heuristic<Self>>(
        &self,
        result: SearchResult<Self>,
        heuristic: &H,
        limits: &Limits,
        kept: impl FnOnce(bool) -> Option<PathOf<Self>>,
    ) -> SearchResult<Self> {
        let mut outcome = result?;
        if P::SEEKS_NEAREST && outcome.solution.is_none() {
            outcome.nearest = kept(outcome.status.is_paused());
            if outcome.nearest.is_none() {
                let stats = outcome.stats;
                let limits = limits.after(stats.expanded, stats.elapsed, stats.bytes);
                let mut astar = Tracked::new(AStar::astar(self, self.starts_for_nearest.clone()));
                outcome.stats.absorb(&astar.finish(self, heuristic, &limits)?.stats);
                outcome.nearest = astar.engine.most_promising(self, heuristic);
            }
        }
        Ok(outcome)
    }

    /// For a search that was paused, during which the space may have changed.
    pub(super) fn confirmed(&self, result: SearchResult<Self>) -> SearchResult<Self> {
        let outcome = result.map_err(|error| match error {
            Error::UnrepeatablePath => Error::SpaceChanged,
            error => error,
        })?;
        let mut paths = outcome.solution.iter().chain(&outcome.nearest);
        let end = outcome.solution.as_ref().and_then(|path| path.states.last());
        let holds = paths.all(|path| is_walkable(self, path, outcome.stats.generated))
            && end.is_none_or(|end| self.is_goal(end));
        if holds { Ok(outcome) } else { Err(Error::SpaceChanged) }
    }

    pub fn explain(&self, halt: Halt) -> QueryError<P::Failure> {
        match (self.source.take_failure(), halt) {
            (Some(failure), _) => QueryError::Successors(failure),
            (None, Halt::Fault(error)) => QueryError::Search(error),
            (None, Halt::Stop(reason)) => QueryError::Stopped(reason),
        }
    }

    #[inline]
    pub fn answer(&self, result: SearchResult<Self>) -> Answer<P> {
        // A search may have found a way round a state whose successors failed.
        let result = if self.has_failed() { Err(Error::Abandoned) } else { result };
        let Outcome { status, solution, nearest, lower_bound, stats } =
            result.map_err(|error| self.explain(error.into()))?;
        Ok(Outcome {
            status,
            solution: solution.map(P::shown_path),
            nearest: nearest.map(P::shown_path),
            lower_bound: P::unwrap(lower_bound),
            stats,
        })
    }
}
