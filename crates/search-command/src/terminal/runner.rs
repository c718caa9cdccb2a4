//! From flags to jobs, and to what is done with their answers.

use super::flags::{Flags, LimitFlags, Ties};
use super::json::write_json;
use super::progress::ProgressLine;
use super::report::{check_finished, describe, draw_steps};
use crate::system::allocator::limit_heaps;
use crate::system::console::{PROGRAM_NAME, print_aside, print_with};
use crate::{Answer, Event, Failure, Instance, Job, Method};
use search_core::Limits;

/// A thread's stack and its small blocks are outside any search's account, so each needs this much.
const MEMORY_PER_THREAD: usize = 4 << 20;

/// Makes the jobs of one command.
pub struct Runner<'a> {
    /// The limits of each job.
    pub limits: Limits,
    pub(super) flags: Flags,
    pub(super) threads: usize,
    report: Box<dyn Fn(&Event) + Sync + 'a>,
}

impl<'a> Runner<'a> {
    /// For a command that has only the limit flags. Progress shows on a terminal.
    pub fn with_limits(limits: &LimitFlags) -> Self {
        let mut flags = Flags::default();
        (flags.limits, flags.threads) = (limits.clone(), Some(1));
        Self::new(&flags, true)
    }

    /// Unless it `shows_progress` on a terminal, only `--progress` turns that on.
    pub fn new(flags: &Flags, shows_progress: bool) -> Self {
        let (progress, limits) =
            (ProgressLine::new(flags.limits.progress, shows_progress), flags.limits.limits());
        let memory = limits.max_memory().unwrap_or(usize::MAX);
        let threads = flags.thread_count().min(memory / MEMORY_PER_THREAD).max(1);
        limit_heaps(memory);
        Self {
            limits,
            flags: flags.clone(),
            threads,
            report: Box::new(move |event| progress.show(event)),
        }
    }

    /// Also passes every event to `listener`.
    #[must_use]
    pub fn listening(self, listener: impl Fn(&Event) + Sync + 'a) -> Self {
        let report = self.report;
        let both = move |event: &Event| {
            listener(event);
            report(event);
        };
        Self { report: Box::new(both), ..self }
    }

    /// The method that the flags ask for, or else `default`.
    pub fn method(&self, default: Method) -> Method {
        self.flags.method(default)
    }

    /// Whether `--json` and `--show` were given.
    pub fn json_and_show(&self) -> (bool, bool) {
        (self.flags.json, self.flags.show)
    }

    /// A job whose clock starts now.
    pub fn job(&self, method: Method) -> Job<'_> {
        let mut job = Job::new(method, self.limits.clone());
        (job.heuristic, job.threads) = (self.flags.heuristic.as_deref(), self.threads);
        (job.cache_name, job.report) = (PROGRAM_NAME.get().copied(), &*self.report);
        job.repeats_exactly = self.flags.threads.is_none();
        job.shard = self.flags.shard;
        job.takes_oldest = self.flags.ties == Ties::Oldest;
        job
    }

    /// Solves one instance, with a trace if the flags ask for one.
    pub fn solve(&self, job: Job, instance: &Instance) -> Result<Answer, Failure> {
        self.flags.tracing.around(job, |job| job.solve(instance))
    }

    /// Prints an answer as the flags ask.
    pub fn present(&self, answer: &Answer) -> Result<(), Failure> {
        let Flags { json, show, .. } = self.flags;
        if json && show {
            // Standard output stays one line of JSON.
            let _ = print_aside(true, |out| draw_steps(out, answer));
        }
        print_with(|out| if json { write_json(out, answer) } else { describe(out, answer, show) })?;
        check_finished(answer, None)
    }
}
