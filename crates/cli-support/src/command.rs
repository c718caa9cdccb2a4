//! From flags to jobs, and from answers to the terminal.

use crate::allocator::{keep_for_the_next_search, max_idle_bytes};
use crate::process::{print, print_with};
use crate::progress::ProgressLine;
use crate::report::{comparison_table, describe, draw_steps, failed_row};
use crate::{Answer, Event, Exit, Failure, Job, LimitFlags, Method, Problem, SearchFlags, Ties};
use search_core::Limits;
use std::time::Duration;

const COMPARISON_TIME: Duration = Duration::from_secs(10);

/// Makes the jobs of one command.
pub struct Runner<'a> {
    /// The limits of each job.
    pub limits: Limits,
    pub(crate) threads: usize,
    heuristic: Option<&'a str>,
    ties: Ties,
    report: Box<dyn Fn(&Event) + Sync + 'a>,
}

impl<'a> Runner<'a> {
    /// For a command that has only the limit flags. Progress shows on a terminal.
    pub fn with_limits(flags: &LimitFlags) -> Self {
        let flags =
            SearchFlags { limits: flags.clone(), threads: Some(1), ..SearchFlags::default() };
        Self::new(&flags, None, true)
    }

    /// For a general solver. Unless `shows_progress`, only `--progress` turns that on.
    pub fn new(flags: &SearchFlags, heuristic: Option<&'a str>, shows_progress: bool) -> Self {
        let progress = ProgressLine::new(flags.limits.progress, shows_progress);
        let report = Box::new(move |event: &Event| progress.show(event));
        let (limits, threads) = (flags.limits.limits(), flags.thread_count());
        keep_for_the_next_search(max_idle_bytes(limits.max_memory().map(|bytes| bytes / threads)));
        Self { limits, threads, heuristic, ties: flags.ties, report }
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

    /// A job whose clock starts now.
    pub fn job(&self, method: Method) -> Job<'_> {
        let mut job = Job::new(method, self.limits.clone(), &*self.report);
        (job.heuristic, job.ties, job.threads) = (self.heuristic, self.ties, self.threads);
        job
    }

    /// Compares the methods on one problem, or solves it and prints the answer, as the flags ask.
    pub fn solve_and_present(
        &self,
        problem: &dyn Problem,
        flags: &SearchFlags,
        separator: &str,
    ) -> Result<Exit, Failure> {
        if flags.compare {
            return self.compare(problem, flags);
        }
        present(problem, &problem.solve(&self.job(flags.method(Method::Auto)))?, flags, separator)
    }

    /// Runs every method on `problem`, and prints each row as it comes. One that fails says why; if
    /// all do, that is the command's failure.
    pub fn compare(&self, problem: &dyn Problem, flags: &SearchFlags) -> Result<Exit, Failure> {
        let mut unprinted = if flags.json { String::new() } else { comparison_table(None) };
        let (mut has_answer, mut first_failure) = (false, None);
        let applies = |&method: &Method| method != Method::ParallelIdaStar || self.threads > 1;
        for method in Method::all().filter(applies) {
            let mut job = self.job(flags.with_parameters(method));
            job.limits = job.limits.time(flags.limits.timeout.unwrap_or(COMPARISON_TIME));
            let result = job.solve(problem);
            has_answer |= result.is_ok();
            if let Err(failure) = &result {
                unprinted += &failed_row(method, failure, flags.json);
            }
            if has_answer {
                print(&std::mem::take(&mut unprinted))?;
            }
            match result {
                Ok(answer) if flags.json => print_with(|out| answer.write_json(out))?,
                Ok(answer) => print(&comparison_table(Some(&answer)))?,
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        first_failure.filter(|_| !has_answer).map_or(Ok(Exit::Answer), Err)
    }
}

/// Prints an answer as the flags ask: as JSON, or for a person with `separator` between the moves.
pub fn present(
    problem: &dyn Problem,
    answer: &Answer,
    flags: &SearchFlags,
    separator: &str,
) -> Result<Exit, Failure> {
    if flags.json && flags.show {
        // Standard output stays one line of JSON.
        let _ = draw_steps(&mut std::io::BufWriter::new(std::io::stderr()), problem, answer);
    }
    print_with(|out| {
        if flags.json {
            answer.write_json(out)
        } else {
            describe(out, problem, answer, separator, flags.show)
        }
    })?;
    answer.check_finished().map(|()| Exit::Answer)
}
