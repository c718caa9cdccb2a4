//! The shape that this crate's algorithms have, and how one becomes a [`Search`].

use super::{Ending, Halt, Run, Tracker};
use crate::heuristic::Zero;
use crate::{Limits, Observer, PathOf, Search, SearchResult, SearchSpace};
use std::fmt;

/// An algorithm under way. It is lent its space and its heuristic for each run, so whoever holds it
/// may own them or borrow them.
pub(crate) trait Engine<S: SearchSpace, H> {
    /// Goes on until the end, or until `run` halts it. After a pause it can be called again.
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt>;

    /// See [`Search::most_promising`].
    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>>;
}

/// An engine that is given [`Zero`], whatever heuristic there is.
pub(crate) struct WithoutHeuristic<E>(pub E);

impl<S: SearchSpace, H, E: Engine<S, Zero>> Engine<S, H> for WithoutHeuristic<E> {
    fn advance(&mut self, space: &S, _: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        self.0.advance(space, &Zero, run)
    }

    fn most_promising(&self, space: &S, _: &H) -> Option<PathOf<S>> {
        self.0.most_promising(space, &Zero)
    }
}

/// An engine, with all that it has found so far.
pub(crate) struct Tracked<S: SearchSpace, E> {
    pub engine: E,
    pub tracker: Tracker<S>,
}

impl<S: SearchSpace, E> Tracked<S, E> {
    pub fn new(engine: E) -> Self {
        Self { engine, tracker: Tracker::default() }
    }

    pub fn run<H>(
        &mut self,
        space: &S,
        heuristic: &H,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> SearchResult<S>
    where
        E: Engine<S, H>,
    {
        self.tracker.run(limits, observer, |run| self.engine.advance(space, heuristic, run))
    }

    /// The last run, which need not copy the solution.
    pub fn finish<H>(&mut self, space: &S, heuristic: &H, limits: &Limits) -> SearchResult<S>
    where
        E: Engine<S, H>,
    {
        self.tracker.finish(limits, |run| self.engine.advance(space, heuristic, run))
    }
}

/// An engine that borrows its space for good, and owns its heuristic.
pub(crate) struct OnSpace<'a, S: SearchSpace, H, E> {
    pub space: &'a S,
    pub heuristic: H,
    pub tracked: Tracked<S, E>,
}

impl<'a, S: SearchSpace, H, E> OnSpace<'a, S, H, E> {
    pub fn new(space: &'a S, heuristic: H, engine: E) -> Self {
        Self { space, heuristic, tracked: Tracked::new(engine) }
    }
}

impl<S: SearchSpace, H, E: Engine<S, H>> Search<S> for OnSpace<'_, S, H, E> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.tracked.run(self.space, &self.heuristic, limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        self.tracked.engine.most_promising(self.space, &self.heuristic)
    }
}

impl<S: SearchSpace, H, E> fmt::Debug for OnSpace<'_, S, H, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.tracked.tracker).finish()
    }
}
