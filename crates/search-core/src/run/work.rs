//! What an engine's inner loop counts and spends, and why it may have to stop.

use super::memory::{Budget, OutOfMemory};
use super::{LeftOut, LimitWatch};
use crate::{Cost, Error, Limits, SearchSpace, Stats, StopReason};

/// One node's successors may be endless, so the limits are checked after every so many.
pub(crate) const WIDE: usize = 256;

/// A run with less time than this is taken to be part of a game's frame.
const FRAME: std::time::Duration = std::time::Duration::from_millis(20);

/// Why an engine's loop was left early. `?` makes one from an [`Error`] or an [`OutOfMemory`].
#[derive(Clone, Debug, PartialEq)]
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

/// Passes on the failure of a space's last call for actions. Its owner knows the cause.
#[inline]
pub(crate) fn check_for_failure(space: &impl SearchSpace) -> Result<(), Error> {
    if space.has_failed() { Err(Error::Abandoned) } else { Ok(()) }
}

/// It is the same for every space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub stats: Stats,
    pub budget: Budget,
    pub left_out: LeftOut,
    pub watch: LimitWatch,
}

impl Work {
    /// Takes on the limits of a run that begins now.
    pub fn obey<C: Cost>(&mut self, limits: &Limits, is_observed: bool) -> Result<(), Error> {
        self.budget.set_limit(limits.memory);
        self.budget.is_hurried = limits.time.is_some_and(|time| time < FRAME);
        self.left_out.max_cost = self.left_out.max_cost.min(limits.max_cost::<C>()?.code);
        self.watch = LimitWatch::new(limits, self.stats.expanded, is_observed)?;
        Ok(())
    }

    #[inline]
    pub fn is_poll_due(&self) -> bool {
        self.stats.expanded >= self.watch.next_poll
    }

    /// Halts at a limit, for a search that has no observer. Call it before each expansion.
    #[inline]
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.is_poll_due() {
            self.watch.poll(self.stats.expanded)?;
        }
        Ok(())
    }

    /// Halts at a limit in the middle of a [wide](WIDE) node, whose `count` successors wait in a
    /// vector of `T` and own `heap_bytes` each. What has been `paid` for such vectors is kept up.
    #[cold]
    pub fn check_wide_node<T>(
        &mut self,
        count: usize,
        heap_bytes: usize,
        paid: &mut usize,
    ) -> Result<(), Halt> {
        // While a vector doubles, it takes three times its size.
        let bytes = (count + WIDE).saturating_mul(3 * size_of::<T>() + heap_bytes);
        self.budget.charge(bytes.saturating_sub(*paid))?;
        *paid = bytes.max(*paid);
        Ok(self.watch.check_clock()?)
    }

    /// For one of so many threads: the same limits, no counts, and an equal part of the free memory.
    #[cfg(feature = "parallel")]
    pub fn part(&self, parts: usize) -> Self {
        let used = self.budget.used();
        let mut budget = Budget::new(used + self.budget.limit().saturating_sub(used) / parts);
        budget.set_used(used);
        Self { stats: Stats::default(), budget, ..self.clone() }
    }

    /// Adds what its [parts](Self::part) have done.
    #[cfg(feature = "parallel")]
    pub fn absorb(&mut self, parts: &mut dyn Iterator<Item = &Self>) {
        let before = self.budget.used();
        let (mut used, mut peak) = (before, before);
        for part in parts {
            self.stats.absorb(&part.stats);
            self.left_out.absorb(&part.left_out);
            (used, peak) = (used + part.budget.used() - before, peak + part.budget.peak() - before);
        }
        self.budget.set_used(peak);
        self.budget.set_used(used);
    }

    /// The counts, with the bytes and with the time of the run so far.
    pub fn stats_now(&self) -> Stats {
        Stats {
            bytes: self.budget.used(),
            peak_bytes: self.budget.peak().max(self.stats.peak_bytes),
            elapsed: self.stats.elapsed + self.watch.elapsed(),
            ..self.stats
        }
    }
}
