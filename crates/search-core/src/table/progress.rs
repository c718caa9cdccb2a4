//! The limits and the progress of a build, on one thread or several.

use super::BuildError;
use crate::cost::Arithmetic;
use crate::run::{Halt, Work};
use crate::{Limits, Observer, SearchSpace, Stats};
use std::ops::Range;

/// Runs `build` within `limits`. The observer's lower bound is the distance that it has reached.
pub(super) fn watched<S: SearchSpace, T>(
    limits: &Limits,
    observer: &mut dyn Observer<S>,
    build: impl FnOnce(&mut Progress) -> Result<T, Halt>,
) -> Result<T, BuildError> {
    if !S::Cost::IS_EXACT {
        return Err(BuildError::Search(crate::Error::UnsupportedCost));
    }
    let mut work = Work::default();
    work.obey::<S::Cost>(limits, observer.is_listening()).map_err(BuildError::Search)?;
    let mut progress = Progress {
        work,
        distance: 0,
        total: 0,
        stage: (0..0, 0..0),
        limits,
        report: &mut |stats, distance, (done, total)| {
            observer.progress(stats, S::Cost::from_code(distance));
            observer.table_progress(done, total);
        },
    };
    let table = build(&mut progress).map_err(|halt| match halt {
        Halt::Stop(reason) => BuildError::Stopped(reason),
        Halt::Fault(error) => BuildError::Search(error),
    })?;
    let total = progress.total;
    observer.table_progress(total, total);
    Ok(table)
}

pub(super) struct Progress<'r> {
    pub work: Work,
    pub distance: u64,
    pub total: u64,
    /// The expansions of the stage at hand, and how much of the total is done before and after it.
    stage: (Range<u64>, Range<u64>),
    limits: &'r Limits,
    report: &'r mut dyn FnMut(&Stats, u64, (u64, u64)),
}

/// What a thread does of a stage. All share the work among themselves.
type Share<'a> = dyn Fn(&mut Pace) -> Result<(), Halt> + 'a;
type SyncShare<'a> = dyn Fn(&mut Pace) -> Result<(), Halt> + Sync + 'a;

impl Progress<'_> {
    /// The next so many `expansions` get `part` of the total done.
    pub fn begin_stage(&mut self, expansions: u64, part: u64) {
        let (expanded, done) = (self.work.stats.expanded, self.stage.1.end);
        self.stage = (expanded..expanded + expansions, done..done + part);
    }

    /// The threads for so many `expansions`, if the build asks for `wanted`.
    pub fn threads_for(&self, expansions: u64, wanted: Option<usize>) -> usize {
        /// Less work is over before a thread has started.
        const LEAST_PER_THREAD: u64 = 512;
        let most = usize::try_from(expansions / LEAST_PER_THREAD).unwrap_or(usize::MAX);
        if cfg!(feature = "parallel") {
            self.limits.thread_count(wanted).min(most).max(1)
        } else {
            1
        }
    }

    pub fn poll(&mut self) -> Result<(), Halt> {
        let expanded = self.work.stats.expanded;
        if self.work.watch.poll(expanded)? {
            let (expansions, done) = &self.stage;
            let share = (expanded - expansions.start) as f64
                / (expansions.end - expansions.start).max(1) as f64;
            let done = done.start + (share * (done.end - done.start) as f64) as u64;
            let stats = self.work.stats_now();
            (self.report)(&stats, self.distance, (done.min(self.total), self.total));
        }
        Ok(())
    }

    /// Adds a thread's counts, and says after how many more expansions it must come again.
    fn add(&mut self, (expanded, generated): (u64, u64), goes_on: bool) -> Result<u64, Halt> {
        self.work.stats.expanded += expanded;
        self.work.stats.generated += generated;
        if goes_on && self.work.stats.expanded >= self.work.watch.next_poll {
            self.poll()?;
        }
        Ok(self.work.watch.next_poll.saturating_sub(self.work.stats.expanded))
    }

    pub fn alone(&mut self, share: &Share) -> Result<(), Halt> {
        Pace::run(share, &mut |counts, goes_on| self.add(counts, goes_on))
    }

    /// Helpers learn of a limit a little late, so they may pass the one on nodes.
    #[cfg(feature = "parallel")]
    pub fn together(&mut self, threads: usize, share: &SyncShare) -> Result<(), Halt> {
        use std::sync::OnceLock;
        use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
        const INTERVAL: u64 = 256;

        let (counts, halt) = ([const { AtomicU64::new(0) }; 2], OnceLock::new());
        let [expanded, generated] = &counts;
        let take = || (expanded.swap(0, Relaxed), generated.swap(0, Relaxed));
        let note = |(more_expanded, more_generated)| {
            expanded.fetch_add(more_expanded, Relaxed);
            generated.fetch_add(more_generated, Relaxed);
            halt.get().cloned().map_or(Ok(INTERVAL), Err)
        };
        let end = |result: Result<(), Halt>| result.err().map(|cause| halt.set(cause));
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                let help = || end(Pace::run(share, &mut |counts, _| note(counts)));
                drop(std::thread::Builder::new().spawn_scoped(scope, help));
            }
            end(Pace::run(share, &mut |counts, goes_on| {
                Ok(note(counts)?.min(self.add(take(), goes_on)?))
            }));
        });
        self.add(take(), false)?;
        halt.into_inner().map_or(Ok(()), Err)
    }

    #[cfg(not(feature = "parallel"))]
    pub fn together(&mut self, _threads: usize, share: &SyncShare) -> Result<(), Halt> {
        self.alone(share)
    }
}

type Reckon<'a> = dyn FnMut((u64, u64), bool) -> Result<u64, Halt> + 'a;

/// One thread's counts since it last asked whether to go on.
pub(super) struct Pace<'a> {
    expanded: u64,
    allowed: u64,
    pub generated: u64,
    reckon: &'a mut Reckon<'a>,
}

impl Pace<'_> {
    fn run(share: &Share, reckon: &mut Reckon) -> Result<(), Halt> {
        let mut pace =
            Pace { expanded: 0, allowed: 0, generated: 0, reckon: &mut |a, b| reckon(a, b) };
        share(&mut pace)?;
        pace.reckon(false)
    }

    #[inline]
    pub fn count_expansion(&mut self) -> Result<(), Halt> {
        if self.expanded >= self.allowed {
            self.reckon(true)?;
        }
        self.expanded += 1;
        Ok(())
    }

    #[cold]
    fn reckon(&mut self, goes_on: bool) -> Result<(), Halt> {
        let counts = (std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
        self.allowed = (self.reckon)(counts, goes_on)?;
        Ok(())
    }
}
