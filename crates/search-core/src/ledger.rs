//! The bookkeeping that all engines share: counts, bounds, limits, and the final outcome.

use crate::cost::Arithmetic;
use crate::memory::{Budget, OutOfMemory};
use crate::{
    Error, Guarantee, Limits, Observer, Outcome, PathOf, SearchResult, SearchSpace, Stats, Status,
    StopReason,
};
use std::time::{Duration, Instant};

/// Why an engine's loop was left early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt {
    Stop(StopReason),
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::Stop(StopReason::Memory)
    }
}

/// What a search knows, kept between its runs.
pub(crate) struct Ledger<S: SearchSpace> {
    pub stats: Stats,
    pub budget: Budget,
    /// The level of the proved lower bound.
    pub lower: u64,
    pub best: Option<PathOf<S>>,
    ending: Option<Result<Status, Error>>,
}

impl<S: SearchSpace> Ledger<S> {
    pub fn new(budget: Budget) -> Self {
        Self { stats: Stats::default(), budget, lower: 0, best: None, ending: None }
    }

    /// One run of an engine. `advance` returns how the search ended, or halts to pause it.
    pub fn run(
        &mut self,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
        advance: impl FnOnce(&mut Self, &mut Meter<'_, S>) -> Result<Status, Halt>,
    ) -> SearchResult<S> {
        if let Some(ending) = self.ending {
            return ending.map(|status| self.outcome(status));
        }
        self.budget.set_limit(limits.memory);
        let mut meter = Meter::new(limits, observer, &self.stats);
        let advanced = advance(self, &mut meter);
        self.stats = meter.snapshot(self);
        let ending = match advanced {
            Err(Halt::Stop(reason)) => return Ok(self.outcome(Status::Stopped(reason))),
            Err(Halt::Fault(error)) => Err(error),
            Ok(status) => Ok(self.settle(status)),
        };
        self.ending = Some(ending);
        ending.map(|status| self.outcome(status))
    }

    /// Keeps `path` and reports it, if it is the best so far.
    pub fn offer(&mut self, path: PathOf<S>, meter: &mut Meter<'_, S>) {
        if self.best.as_ref().is_none_or(|best| path.cost < best.cost) {
            meter.observer.solution(&path, S::Cost::from_level(self.lower.min(path.cost.level())));
            self.best = Some(path);
        }
    }

    pub fn best_level(&self) -> Option<u64> {
        self.best.as_ref().map(|path| path.cost.level())
    }

    pub fn raise_lower(&mut self, level: u64) {
        self.lower = self.lower.max(level);
    }

    /// Squares an engine's claim with the bound that it proved.
    fn settle(&mut self, status: Status) -> Status {
        let (Status::Solved(claim), Some(cost)) = (status, self.best_level()) else {
            return status;
        };
        if claim == Guarantee::FewestMoves {
            status
        } else if S::Cost::IS_EXACT && self.lower > cost {
            // A bound above a real solution shows that the heuristic overestimates.
            self.lower = 0;
            Status::Solved(Guarantee::None)
        } else if claim == Guarantee::Cheapest || self.lower >= cost {
            self.lower = cost;
            Status::Solved(Guarantee::Cheapest)
        } else {
            status
        }
    }

    fn lower_bound(&self) -> S::Cost {
        S::Cost::from_level(self.best_level().map_or(self.lower, |cost| cost.min(self.lower)))
    }

    fn outcome(&self, status: Status) -> Outcome<S::State, S::Action, S::Cost> {
        let lower_bound = self.lower_bound();
        Outcome { status, solution: self.best.clone(), lower_bound, stats: self.stats }
    }
}

/// Polls are spaced to come about this often, however slow an expansion is.
const POLL_PERIOD: Duration = Duration::from_millis(1);
const MAX_POLL_INTERVAL: u64 = 4096;

/// Watches the limits during one run. A loop pays one comparison with `next_poll` for each
/// expansion; the limits and the observer all hide behind it.
pub(crate) struct Meter<'r, S: SearchSpace> {
    /// The count of expansions at which to call [`Meter::poll`].
    pub next_poll: u64,
    pub watches_open_list: bool,
    pub observer: &'r mut dyn Observer<S>,
    limits: &'r Limits,
    last_expansion: u64,
    interval: u64,
    began: Instant,
    last_poll: Duration,
    earlier_runs: Duration,
}

impl<'r, S: SearchSpace> Meter<'r, S> {
    pub fn new(limits: &'r Limits, observer: &'r mut dyn Observer<S>, stats: &Stats) -> Self {
        Self {
            next_poll: stats.expanded,
            watches_open_list: observer.watches_open_list(),
            observer,
            limits,
            last_expansion: stats.expanded.saturating_add(limits.nodes.unwrap_or(u64::MAX)),
            interval: 1,
            began: Instant::now(),
            last_poll: Duration::ZERO,
            earlier_runs: stats.elapsed,
        }
    }

    /// Call before each expansion.
    #[inline]
    pub fn check(&mut self, ledger: &Ledger<S>) -> Result<(), Halt> {
        if ledger.stats.expanded >= self.next_poll { self.poll(ledger) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub fn poll(&mut self, ledger: &Ledger<S>) -> Result<(), Halt> {
        let stats = self.snapshot(ledger);
        let now = stats.elapsed.saturating_sub(self.earlier_runs);
        self.observer.progress(&stats, ledger.lower_bound());
        if self.limits.is_cancelled() {
            return Err(Halt::Stop(StopReason::Cancelled));
        }
        if stats.expanded >= self.last_expansion {
            return Err(Halt::Stop(StopReason::Nodes));
        }
        if self.limits.time.is_some_and(|limit| now >= limit) {
            return Err(Halt::Stop(StopReason::Time));
        }
        self.interval = if self.watches_open_list {
            1
        } else if now.saturating_sub(self.last_poll) < POLL_PERIOD {
            (self.interval * 2).min(MAX_POLL_INTERVAL)
        } else {
            self.interval.div_ceil(2)
        };
        self.last_poll = now;
        self.next_poll = (stats.expanded + self.interval).min(self.last_expansion);
        Ok(())
    }

    /// The limits for a helper search that may expand `nodes` nodes while `bytes` are held
    /// elsewhere.
    pub fn slice(&self, ledger: &Ledger<S>, nodes: u64, bytes: usize) -> Limits {
        let nodes_left = self.last_expansion.saturating_sub(ledger.stats.expanded);
        self.limits.after(0, self.began.elapsed(), bytes).nodes(nodes.min(nodes_left))
    }

    fn snapshot(&self, ledger: &Ledger<S>) -> Stats {
        Stats {
            bytes: ledger.budget.used(),
            peak_bytes: ledger.budget.peak().max(ledger.stats.peak_bytes),
            elapsed: self.earlier_runs + self.began.elapsed(),
            ..ledger.stats
        }
    }
}
