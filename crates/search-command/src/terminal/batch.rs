//! `--batch`: one instance a line in, one line of JSON out, in order and in constant memory.

use super::batch_file::{Entry, Reader, entries};
use super::json::{write_error, write_json};
use super::report::check_finished;
use super::runner::Runner;
use crate::failure::Exit;
use crate::solving::job::InBatch;
use crate::system::console::{lock, note, print_with};
use crate::{Answer, Failure, Instance, Method};
use search_core::{Cancel, Status, StopReason};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError, RwLock};

/// How many finished lines may wait for an earlier one.
const MAX_WAITING: usize = 256;

pub fn run_batch(
    path: &Path,
    runner: &Runner,
    method: Method,
    read: Reader,
) -> Result<(), Failure> {
    let entries = Mutex::new(entries(path, read)?.enumerate());
    let batch = Batch {
        runner,
        method,
        whole_memory: RwLock::new(()),
        queue: Mutex::default(),
        printed: Condvar::new(),
        abandon: Cancel::new(),
    };
    let work = || {
        while !batch.abandon.is_triggered() {
            let Some((index, entry)) = lock(&entries).next() else { break };
            let solve = |Entry { place, text }| {
                (place, Failure::from_panics(|| batch.solve(&read(&text)?)))
            };
            batch.deliver(index, entry.map(solve));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..runner.threads {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut queue = lock(&batch.queue);
    queue.failure.take().or(queue.exit.map(|exit| exit.because(""))).map_or(Ok(()), Err)
}

/// A line's place and its result, unless reading failed.
type Finished = Result<(String, Result<Answer, Failure>), Failure>;

#[derive(Default)]
struct Queue {
    next: usize,
    waiting: BTreeMap<usize, Finished>,
    /// A bad line outweighs one that reached a limit.
    exit: Option<Exit>,
    failure: Option<Failure>,
}

struct Batch<'a> {
    runner: &'a Runner<'a>,
    method: Method,
    /// Jobs with a share of the memory read it, and a job with all of the memory writes it.
    whole_memory: RwLock<()>,
    queue: Mutex<Queue>,
    printed: Condvar,
    abandon: Cancel,
}

impl Batch<'_> {
    /// A line that runs out of its share of the memory is run again alone, with all of it.
    fn solve(&self, instance: &Instance) -> Result<Answer, Failure> {
        let attempt = |shares: usize| {
            let mut job = self.runner.job(self.method);
            let memory = job.limits.max_memory().map_or(usize::MAX, |bytes| bytes / shares);
            (job.limits, job.threads) = (job.limits.memory(memory).cancel_on(&self.abandon), 1);
            job.batch = Some(InBatch { threads: self.runner.threads, shares });
            job.solve(instance)
        };
        let sharing = self.whole_memory.read();
        let answer = attempt(self.runner.threads)?;
        drop(sharing);
        if self.runner.threads == 1 || answer.status != Status::Stopped(StopReason::Memory) {
            return Ok(answer);
        }
        let _alone = self.whole_memory.write();
        attempt(1)
    }

    fn deliver(&self, index: usize, finished: Finished) {
        let mut guard = lock(&self.queue);
        let queue = &mut *guard;
        queue.waiting.insert(index, finished);
        while let Some(finished) = queue.waiting.remove(&queue.next) {
            queue.next += 1;
            if queue.failure.is_none() {
                queue.failure = queue.print(finished).err();
            }
        }
        if queue.failure.is_some() {
            self.abandon.trigger();
        }
        self.printed.notify_all();
        let is_full = |queue: &mut Queue| queue.waiting.len() >= MAX_WAITING;
        drop(self.printed.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner));
    }
}

impl Queue {
    fn print(&mut self, finished: Finished) -> Result<(), Failure> {
        match finished? {
            (place, Ok(answer)) => {
                print_with(|out| write_json(out, &answer))?;
                if let Err(limit) = check_finished(&answer, None) {
                    self.exit.get_or_insert(Exit::Limit);
                    note(&format!("{place}: {limit}"));
                }
            }
            (place, Err(failure)) => {
                self.exit = Some(Exit::BadInput);
                let message = format!("{place}: {failure}");
                print_with(|out| write_error(out, None, &message))?;
                note(&message);
            }
        }
        Ok(())
    }
}
