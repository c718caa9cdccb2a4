//! One run of a search, as its engine sees it.

use super::evidence::Proved;
use super::memory::Budget;
use super::{Evidence, Halt, Total, Work};
use crate::{Limits, Observer, Path, PathOf, SearchSpace, Stats, StopReason};

/// One run of a search: its limits and its observer, and all that the search has found so far.
pub struct Run<'r, S: SearchSpace> {
    pub(crate) work: &'r mut Work,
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
    pub(crate) fn poll(&mut self) -> Result<(), Halt> {
        let expanded = self.work.stats.expanded;
        let polled = self.work.watch.poll(expanded);
        if polled != Ok(false) || self.watches_open_list {
            let lower_bound = self.lower_bound().to_cost();
            self.observer.progress(&self.work.stats_now(), lower_bound);
        }
        if self.lower_bound().code > self.work.left_out.max_cost {
            return Err(StopReason::Cost.into());
        }
        if self.is_watched() {
            self.work.watch.next_poll = expanded + 1;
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
            self.work.left_out.add(f, moves);
        }
        is_allowed
    }

    /// Adds to what is proved.
    pub fn prove(&mut self, evidence: Evidence<S::Cost>) {
        self.proved.add(evidence, &self.work.left_out);
        if self.proved.lower.code > self.work.left_out.max_cost {
            self.work.watch.next_poll = 0;
        }
    }

    /// Keeps a solution and reports it, if it is the best so far and within the cost limit.
    pub fn offer(&mut self, path: PathOf<S>) {
        let cost = path.total();
        let is_better = self.best_cost().is_none_or(|best| cost < best);
        if is_better && self.admits(cost, cost, path.states.len().saturating_sub(1) as u64) {
            self.observer.solution(&path, self.proved.lower.min(cost).to_cost());
            *self.best = Some(path);
        }
    }

    /// The cost of the best solution that was offered.
    pub fn best_cost(&self) -> Option<Total<S::Cost>> {
        self.best.as_ref().map(Path::total)
    }

    /// Whether the lower bound has reached the best solution, so that nothing is left to find.
    pub(crate) fn is_settled(&self) -> bool {
        self.best_cost().is_some_and(|best| self.proved.meets(best))
    }

    /// The limits for a helper search that may expand `nodes` nodes while `bytes` are held
    /// elsewhere.
    pub(crate) fn limits_for_helper(&self, nodes: u64, bytes: usize) -> Limits {
        let nodes = nodes.min(self.work.watch.nodes_left(self.work.stats.expanded));
        self.limits.after(0, self.work.watch.elapsed(), bytes).nodes(nodes)
    }

    /// Calls `stage`, and returns `None` if that has not ended after so many expansions in all.
    pub(crate) fn pausing_at<T>(
        &mut self,
        expanded: u64,
        stage: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let so_far = self.work.stats.expanded;
        let last =
            self.work.watch.stop_at(expanded.min(so_far + self.work.watch.nodes_left(so_far)));
        let ended = stage(self);
        self.work.watch.stop_at(last);
        match ended {
            Err(Halt::Stop(StopReason::Nodes)) if self.work.stats.expanded >= expanded => Ok(None),
            ended => ended.map(Some),
        }
    }

    /// Whether every expansion comes after a poll.
    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.watches_open_list | self.watches_tree
    }

    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        if self.work.is_poll_due() { self.poll() } else { Ok(()) }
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
