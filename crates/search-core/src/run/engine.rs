//! The shape that this crate's algorithms have, and how one becomes a [`Search`].

use super::audit::{Audit, Pruning, Subject};
use super::{Ending, Halt, Run, Tracker};
use crate::heuristic::Zero;
use crate::{Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, StopReason};
use std::fmt;

pub(crate) type Estimator<'a, S> =
    &'a dyn Fn(&<S as SearchSpace>::State) -> Option<<S as SearchSpace>::Cost>;

/// An algorithm under way. It is lent its space and its heuristic for each run, so whoever holds it
/// may own them or borrow them.
pub(crate) trait Engine<S: SearchSpace, H> {
    /// Goes on until the end, or until `run` halts it. After a pause it can be called again.
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt>;

    /// See [`Search::most_promising`].
    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>>;

    /// If it keeps every state that it sees: the path to the one with the lowest `estimate`.
    fn nearest_of_all(&self, _space: &S, _estimate: Estimator<S>) -> Option<PathOf<S>> {
        None
    }

    /// Before the first run: the starts from which it relies on the heuristic, for an audit.
    fn starts(&self) -> Vec<S::State>;
}

/// An engine that is given [`Zero`], whatever heuristic there is.
pub(crate) struct WithoutHeuristic<E>(pub E);

impl<S: SearchSpace, H: Heuristic<S>, E: Engine<S, Zero>> Engine<S, H> for WithoutHeuristic<E> {
    fn advance(&mut self, space: &S, _: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        self.0.advance(space, &Zero, run)
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        let of_all = self.0.nearest_of_all(space, &|state| heuristic.value(&heuristic.init(state)));
        of_all.or_else(|| self.0.most_promising(space, &Zero))
    }

    fn nearest_of_all(&self, space: &S, estimate: Estimator<S>) -> Option<PathOf<S>> {
        self.0.nearest_of_all(space, estimate)
    }

    fn starts(&self) -> Vec<S::State> {
        Vec::new()
    }
}

/// An engine, with all that it has found so far.
pub(crate) struct Tracked<S: SearchSpace, E> {
    pub engine: E,
    pub tracker: Tracker<S>,
    pub audit: Option<Box<Audit<S::State>>>,
}

impl<S: SearchSpace, E> Tracked<S, E> {
    pub fn new(engine: E) -> Self {
        Self { engine, tracker: Tracker::default(), audit: None }
    }

    pub fn run<H: Heuristic<S>>(
        &mut self,
        subject: &Subject<S, H>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> SearchResult<S>
    where
        E: Engine<S, H>,
    {
        let Self { engine, tracker, audit } = self;
        tracker.run(limits, observer, |run| {
            advance_audited(engine, audit, subject, run)
                .unwrap_or_else(|| engine.advance(subject.space, subject.heuristic, run))
        })
    }

    /// The last run, which need not copy the solution.
    pub fn finish<H: Heuristic<S>>(
        &mut self,
        space: &S,
        heuristic: &H,
        limits: &Limits,
    ) -> SearchResult<S>
    where
        E: Engine<S, H>,
    {
        let Self { engine, tracker, audit } = self;
        tracker.finish(limits, |run| {
            H::if_audited(|| advance_audited(engine, audit, &Subject::new(space, heuristic), run))
                .unwrap_or_else(|| engine.advance(space, heuristic, run))
        })
    }
}

/// An engine that relies on tables or pruning pauses now and then for an audit. `None` if it relies on neither.
#[inline]
fn advance_audited<S: SearchSpace, H: Heuristic<S>>(
    engine: &mut impl Engine<S, H>,
    audit: &mut Option<Box<Audit<S::State>>>,
    subject @ &Subject { space, heuristic, .. }: &Subject<S, H>,
    run: &mut Run<S>,
) -> Option<Result<Ending, Halt>> {
    subject.ledger()?;
    let audit = audit.get_or_insert_with(|| Box::new(Audit::new(engine.starts())));
    loop {
        let ended = if audit.is_confirming() {
            Some(Ok(Ending::Exhausted))
        } else {
            run.pausing_at(audit.next_review, |run| engine.advance(space, heuristic, run))
                .transpose()
        };
        let branch =
            || engine.most_promising(space, heuristic).map_or(Vec::new(), |path| path.states);
        let paused = Err(StopReason::Nodes.into());
        if let Err(halt) = audit.check(subject, ended.as_ref().unwrap_or(&paused), &branch, run) {
            return Some(Err(halt));
        } else if ended.is_some() {
            return ended;
        }
    }
}

/// An engine that borrows its space for good, and owns its heuristic.
pub(crate) struct OnSpace<'a, S: SearchSpace, H, E> {
    pub space: &'a S,
    pub heuristic: H,
    pub tracked: Tracked<S, E>,
    /// These two are for the [`Subject`] of an audit.
    pub pruning: Option<&'a (dyn Pruning<S> + Sync)>,
    pub is_part: bool,
}

impl<'a, S: SearchSpace, H, E> OnSpace<'a, S, H, E> {
    pub fn new(space: &'a S, heuristic: H, engine: E) -> Self {
        Self::of(space, heuristic, Tracked::new(engine))
    }

    pub fn of(space: &'a S, heuristic: H, tracked: Tracked<S, E>) -> Self {
        Self { space, heuristic, tracked, pruning: None, is_part: false }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, E: Engine<S, H>> Search<S> for OnSpace<'_, S, H, E> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        let Self { space, ref heuristic, pruning, is_part, .. } = *self;
        let subject = Subject { pruning, is_part, ..Subject::new(space, heuristic) };
        self.tracked.run(&subject, limits, observer)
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
