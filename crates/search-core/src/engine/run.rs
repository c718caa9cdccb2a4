//! One run of a search, as its engine sees it.

use super::evidence::Proved;
use super::{Evidence, LimitWatch, Total};
use crate::cost::UNBOUNDED;
use crate::memory::{Budget, OutOfMemory};
use crate::{Cost, Error, Limits, Observer, PathOf, SearchSpace, Stats, StopReason};

/// Why an engine's loop was left early. `?` makes one from an [`Error`] or an [`OutOfMemory`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Halt {
    /// A pause. The engine must be able to go on from here in a later run.
    Stop(StopReason),
    /// The end of the search.
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stop(reason)
    }
}

impl From<OutOfMemory> for Halt {
    fn from(_: OutOfMemory) -> Self {
        Self::Stop(StopReason::Memory)
    }
}

/// What an engine's inner loop counts and spends. It is the same for every space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub stats: Stats,
    pub budget: Budget,
    pub left_out: LeftOut,
}

/// The paths that were not followed, because of the cost limit or an overflow. Costs are codes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeftOut {
    /// The most that a solution may cost.
    pub ceiling: u64,
    /// No solution by way of such a path is cheaper, or shorter.
    pub least_f: u64,
    pub least_length: u64,
    pub is_over_ceiling: bool,
    pub has_overflowed: bool,
}

impl Default for LeftOut {
    fn default() -> Self {
        Self {
            ceiling: UNBOUNDED,
            least_f: UNBOUNDED,
            least_length: u64::MAX,
            is_over_ceiling: false,
            has_overflowed: false,
        }
    }
}

impl LeftOut {
    #[inline(always)]
    pub fn allows<C: Cost>(&self, g: Total<C>, f: Total<C>) -> bool {
        f.0 <= self.ceiling && g.fits()
    }

    #[cold]
    pub fn add(&mut self, f: u64, length: u64) {
        self.least_f = self.least_f.min(f);
        self.least_length = self.least_length.min(length);
        self.is_over_ceiling |= f > self.ceiling;
        self.has_overflowed |= f <= self.ceiling;
    }

    #[cfg(feature = "parallel")]
    pub fn absorb(&mut self, other: &Self) {
        self.least_f = self.least_f.min(other.least_f);
        self.least_length = self.least_length.min(other.least_length);
        self.is_over_ceiling |= other.is_over_ceiling;
        self.has_overflowed |= other.has_overflowed;
    }

    pub fn is_empty(&self) -> bool {
        !self.is_over_ceiling && !self.has_overflowed
    }
}

impl Work {
    /// Takes on the limits on memory and cost.
    #[inline(never)]
    pub fn obey<C: Cost>(&mut self, limits: &Limits) -> Result<(), Error> {
        self.budget.set_limit(limits.memory);
        self.left_out.ceiling = self.left_out.ceiling.min(limits.ceiling::<C>()?.0);
        Ok(())
    }

    pub fn stats_after(&self, more_time: std::time::Duration) -> Stats {
        Stats {
            bytes: self.budget.used(),
            peak_bytes: self.budget.peak().max(self.stats.peak_bytes),
            elapsed: self.stats.elapsed + more_time,
            ..self.stats
        }
    }
}

/// One run of a search: its limits and its observer, and all that the search has found so far.
pub struct Run<'r, S: SearchSpace> {
    pub(crate) work: &'r mut Work,
    pub(crate) watch: LimitWatch,
    pub(crate) watches_open_list: bool,
    pub(crate) watches_tree: bool,
    pub(super) proved: &'r mut Proved<S::Cost>,
    pub(super) best: &'r mut Option<PathOf<S>>,
    pub(crate) limits: &'r Limits,
    pub(super) observer: &'r mut dyn Observer<S>,
}

impl<S: SearchSpace> Run<'_, S> {
    /// Call it before each expansion. It counts the expansion, or halts at a limit.
    #[inline]
    pub fn count_expansion(&mut self) -> Result<(), Halt> {
        self.check()?;
        self.work.stats.expanded += 1;
        Ok(())
    }

    /// Halts at a limit, and reports progress to the observer when that is due.
    #[cold]
    #[inline(never)]
    pub fn poll(&mut self) -> Result<(), Halt> {
        let expanded = self.work.stats.expanded;
        let polled = self.watch.poll(self.limits, expanded);
        if polled != Ok(false) || self.watches_open_list {
            let lower_bound = self.lower_bound().to_cost();
            self.observer.progress(&self.work.stats_after(self.watch.elapsed()), lower_bound);
        }
        if self.lower_bound().0 > self.work.left_out.ceiling {
            return Err(StopReason::Cost.into());
        }
        if self.is_watched() {
            self.watch.next_poll = expanded + 1;
        }
        polled.map(drop).map_err(Halt::Stop)
    }

    /// The counts. The kit keeps the time and the bytes.
    #[inline]
    pub fn stats(&mut self) -> &mut Stats {
        &mut self.work.stats
    }

    /// The account through which the engine grows, so that the memory limit holds.
    #[inline]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.work.budget
    }

    /// The observer, for [`Observer::open_list`]. The kit makes the other calls.
    pub fn observer(&mut self) -> &mut dyn Observer<S> {
        self.observer
    }

    /// Whether to follow a path of `moves` actions that costs `g`, and whose solutions cost at least
    /// `f`. The answer is no if `g` overflows or `f` is over the [cost limit](Limits::cost), and
    /// the outcome then allows for what was left out.
    #[inline]
    pub fn admits(&mut self, g: Total<S::Cost>, f: Total<S::Cost>, moves: u64) -> bool {
        let is_allowed = self.work.left_out.allows(g, f);
        if !is_allowed {
            self.work.left_out.add(f.0, moves);
        }
        is_allowed
    }

    /// Adds to what is proved.
    pub fn prove(&mut self, evidence: Evidence<S::Cost>) {
        self.proved.add(evidence, &self.work.left_out);
        if self.proved.lower.0 > self.work.left_out.ceiling {
            self.watch.next_poll = 0;
        }
    }

    /// Keeps a solution and reports it, if it is the best so far and within the cost limit.
    pub fn offer(&mut self, path: PathOf<S>) {
        let cost = cost_of::<S>(&path);
        let is_better = self.best_cost().is_none_or(|best| cost < best);
        if is_better && self.admits(cost, cost, path.states.len().saturating_sub(1) as u64) {
            self.observer.solution(&path, self.proved.lower.min(cost).to_cost());
            *self.best = Some(path);
        }
    }

    /// The cost of the best solution that was offered.
    pub fn best_cost(&self) -> Option<Total<S::Cost>> {
        self.best.as_ref().map(cost_of::<S>)
    }

    /// Whether the lower bound has reached the best solution, so that nothing is left to find.
    pub fn is_settled(&self) -> bool {
        self.best_cost().is_some_and(|best| self.proved.meets(best))
    }

    /// The limits for a helper search that may expand `nodes` nodes while `bytes` are held
    /// elsewhere.
    pub fn limits_for_helper(&self, nodes: u64, bytes: usize) -> Limits {
        let nodes = nodes.min(self.watch.nodes_left(self.work.stats.expanded));
        self.limits.after(0, self.watch.elapsed(), bytes).nodes(nodes)
    }

    /// Calls `stage`, and returns `None` if that has not ended after so many expansions in all.
    pub(crate) fn pausing_at<T>(
        &mut self,
        expanded: u64,
        stage: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let so_far = self.work.stats.expanded;
        let last = self.watch.stop_at(expanded.min(so_far + self.watch.nodes_left(so_far)));
        let ended = stage(self);
        self.watch.stop_at(last);
        match ended {
            Err(Halt::Stop(StopReason::Nodes)) if self.work.stats.expanded >= expanded => Ok(None),
            ended => ended.map(Some),
        }
    }

    /// Whether every expansion comes after a poll.
    #[inline(always)]
    pub(crate) fn is_watched(&self) -> bool {
        self.watches_open_list | self.watches_tree
    }

    #[inline(always)]
    pub(crate) fn is_poll_due(&self) -> bool {
        self.work.stats.expanded >= self.watch.next_poll
    }

    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        if self.is_poll_due() { self.poll() } else { Ok(()) }
    }

    pub(crate) fn may_stop_early(&self) -> bool {
        self.limits.time.is_some() || self.limits.nodes.is_some()
    }

    pub(crate) fn best(&self) -> Option<&PathOf<S>> {
        self.best.as_ref()
    }

    pub(crate) fn lower_bound(&self) -> Total<S::Cost> {
        self.proved.lower.min(self.best_cost().unwrap_or(Total::UNBOUNDED))
    }
}

impl<S: SearchSpace> std::fmt::Debug for Run<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("stats", &self.work.stats).finish_non_exhaustive()
    }
}

pub(super) fn cost_of<S: SearchSpace>(path: &PathOf<S>) -> Total<S::Cost> {
    Total::of(path.cost).unwrap_or(Total::UNBOUNDED)
}
