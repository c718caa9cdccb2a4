//! How long an expansion takes, and what follows from it: when threads pay, and in which pieces they
//! share the work.

use crate::SearchSpace;
use crate::run::{Halt, Run};
use std::time::Duration;

/// Work of less than this is not worth a thread's start.
const GRAIN: Duration = Duration::from_micros(200);
pub(super) const MOST_IN_GRAIN: u64 = 1024;
/// Threads take over a frontier that holds so much work.
const WIDE: Duration = Duration::from_millis(2);
/// A closed set that is an array, or small, is faster than the shared one. Threads make up for that
/// only where an expansion takes this long.
const SLOW: Duration = Duration::from_micros(1);
/// They copy the stored nodes. So those must be few, or one in so many of them open.
const FEW_NODES: u64 = 1 << 20;
const THIN: u64 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    pub time: Duration,
    pub expansions: u64,
}

impl Pace {
    fn time_for(self, expansions: u64) -> Duration {
        self.time.mul_f64(expansions as f64 / self.expansions.max(1) as f64)
    }

    /// The expansions in a [`GRAIN`].
    pub fn grain(self) -> u64 {
        let fitting = self.expansions as f64 * GRAIN.div_duration_f64(self.time);
        (fitting as u64).clamp(1, MOST_IN_GRAIN)
    }
}

/// Times a search that is still alone, in ever longer laps.
#[derive(Default)]
pub(super) struct Gauge {
    /// Before the lap at hand.
    expansions: u64,
    lap: Pace,
    earlier: [Pace; 2],
    has_given_up: bool,
}

impl Gauge {
    /// Calls `search`, and returns `None` at the end of a lap.
    pub fn time<S: SearchSpace, T>(
        &mut self,
        run: &mut Run<S>,
        search: impl FnOnce(&mut Run<S>) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let length = (3 * self.expansions).clamp(1, (self.expansions / 8).max(4096));
        let (began, expanded) = (run.work.watch.elapsed(), run.stats().expanded);
        let ended = run.pausing_at(expanded + length.saturating_sub(self.lap.expansions), search);
        self.lap.time += run.work.watch.elapsed().saturating_sub(began);
        self.lap.expansions += run.stats().expanded - expanded;
        if matches!(ended, Ok(None)) {
            self.expansions += self.lap.expansions;
            self.earlier = [self.earlier[1], std::mem::take(&mut self.lap)];
        }
        ended
    }

    /// The pace, if threads would pay. One slow lap may be an accident, so the faster of two counts.
    pub fn pace_if_wide(&self, stored: u64, is_quick: bool) -> Option<Pace> {
        let pace = self.earlier.into_iter().min_by_key(|pace| pace.time_for(1 << 10))?;
        let open = stored.saturating_sub(self.expansions);
        let pays = open > 1
            && pace.time_for(open) >= WIDE
            && (!is_quick || pace.time_for(1) >= SLOW)
            && (stored <= FEW_NODES || stored <= THIN * open);
        (pays && !self.has_given_up).then_some(pace)
    }

    pub fn give_up(&mut self) {
        self.has_given_up = true;
    }
}
