//! Keeps a run within its limits on nodes and time, and notices a cancel.

use crate::{Cancel, Error, Limits, StopReason};
pub(crate) use clock::Stopwatch;
use std::time::Duration;

/// Polls come at least this often while expansions keep their pace, and reports no more often.
const PERIOD: Duration = Duration::from_millis(1);
/// The most expansions between two polls. A space may turn slow at any time, so these bound how
/// late a search stops; `Limits` documents them.
const TIMED_INTERVAL: u64 = 32;
const WATCHED_INTERVAL: u64 = 256;

/// A loop pays one comparison with `next_poll` for each expansion; all else hides behind it.
#[derive(Clone, Debug, Default)]
pub(crate) struct LimitWatch {
    /// The count of expansions at which to call [`LimitWatch::poll`].
    pub next_poll: u64,
    last_expansion: u64,
    interval: u64,
    /// `None` if nothing but the node limit needs a poll.
    max_interval: Option<u64>,
    time_limit: Option<Duration>,
    cancels: Vec<Cancel>,
    stopwatch: Option<Stopwatch>,
    last_poll: Duration,
    next_report: Duration,
}

impl LimitWatch {
    /// A watch for a run that begins now, after `expanded` expansions.
    pub fn new(limits: &Limits, expanded: u64, is_observed: bool) -> Result<Self, Error> {
        if limits.time.is_some() && !Stopwatch::EXISTS {
            return Err(Error::NoClock);
        }
        let last_expansion = expanded.saturating_add(limits.nodes.unwrap_or(u64::MAX));
        let max_interval = match limits.time {
            Some(_) => Some(TIMED_INTERVAL),
            None => (is_observed || !limits.cancels.is_empty()).then_some(WATCHED_INTERVAL),
        };
        Ok(Self {
            next_poll: if max_interval.is_some() { expanded } else { last_expansion },
            last_expansion,
            interval: 1,
            max_interval,
            time_limit: limits.time,
            cancels: limits.cancels.clone(),
            stopwatch: (!limits.is_untimed).then(Stopwatch::start),
            last_poll: Duration::ZERO,
            next_report: Duration::ZERO,
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.as_ref().map_or(Duration::ZERO, Stopwatch::elapsed)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn nodes_left(&self, expanded: u64) -> u64 {
        self.last_expansion.saturating_sub(expanded)
    }

    /// Sets the count of expansions at which polls fail, and returns the one before.
    pub fn stop_at(&mut self, expanded: u64) -> u64 {
        self.next_poll = self.next_poll.min(expanded);
        std::mem::replace(&mut self.last_expansion, expanded)
    }

    /// Makes every further poll fail.
    #[cfg(feature = "parallel")]
    pub fn use_up_nodes(&mut self) {
        (self.next_poll, self.last_expansion) = (0, 0);
    }

    /// Fails if the search is cancelled or out of time.
    #[cold]
    pub fn check_clock(&self) -> Result<(), StopReason> {
        if self.cancels.iter().any(Cancel::is_triggered) {
            return Err(StopReason::Cancelled);
        }
        let is_late = self.time_limit.is_some_and(|limit| self.elapsed() >= limit);
        if is_late { Err(StopReason::Time) } else { Ok(()) }
    }

    /// The same limits on time and cancelling, with a clock that starts now.
    pub fn restarted(&self) -> Self {
        Self { stopwatch: self.time_limit.map(|_| Stopwatch::start()), ..self.clone() }
    }

    /// Fails if a limit is reached. Otherwise says whether an observer is due a report.
    #[cold]
    #[inline(never)]
    pub fn poll(&mut self, expanded: u64) -> Result<bool, StopReason> {
        if self.cancels.iter().any(Cancel::is_triggered) {
            return Err(StopReason::Cancelled);
        }
        if expanded >= self.last_expansion {
            return Err(StopReason::Nodes);
        }
        let Some(max_interval) = self.max_interval else {
            self.next_poll = self.last_expansion;
            return Ok(false);
        };
        let now = self.elapsed();
        if self.time_limit.is_some_and(|limit| now >= limit) {
            return Err(StopReason::Time);
        }
        let is_slow = now.saturating_sub(self.last_poll) >= PERIOD;
        self.interval = if is_slow { 1 } else { (self.interval * 2).min(max_interval) };
        self.last_poll = now;
        self.next_poll = (expanded + self.interval).min(self.last_expansion);
        let is_due = now >= self.next_report;
        if is_due && Stopwatch::EXISTS {
            self.next_report = now + PERIOD;
        }
        Ok(is_due)
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod clock {
    use std::time::{Duration, Instant};

    #[derive(Clone, Debug)]
    pub struct Stopwatch(Instant);

    impl Stopwatch {
        pub const EXISTS: bool = true;

        pub fn start() -> Self {
            Self(Instant::now())
        }

        pub fn elapsed(&self) -> Duration {
            self.0.elapsed()
        }
    }
}

/// Bare WebAssembly has no clock, and asking for the time panics.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod clock {
    use std::time::Duration;

    #[derive(Clone, Debug)]
    pub struct Stopwatch;

    impl Stopwatch {
        pub const EXISTS: bool = false;

        pub fn start() -> Self {
            Self
        }

        pub fn elapsed(&self) -> Duration {
            Duration::ZERO
        }
    }
}
