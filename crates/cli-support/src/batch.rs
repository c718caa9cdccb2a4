//! `--batch`: one instance a line in, one line of JSON out, in order and in constant memory.

use crate::files::{display_name, open};
use crate::process::{lock, note, print_with};
use crate::{Answer, Exit, Failure, Method, Problem, Runner};
use puzzle_text::{Line, Lines};
use search_core::{Cancel, StopReason};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError, RwLock};

/// How many finished lines may wait for an earlier one.
const MAX_WAITING: usize = 256;
/// A line of only these words is a spreadsheet's header, if it comes before the first instance.
const COLUMN_NAMES: [&str; 5] = ["start", "goal", "state", "board", "tiles"];
const MAX_TITLE_LINES: usize = 10;

fn is_header(line: &Line) -> bool {
    let words = puzzle_text::words(&line.text);
    !words.is_empty() && words.iter().all(|word| COLUMN_NAMES.contains(&word.as_str()))
}

/// Only a `#` on its own begins a comment: `#REF!` is a spreadsheet's broken cell.
fn is_comment(line: &Line) -> bool {
    puzzle_text::words(&line.text).first().is_some_and(|word| word == "#")
}

/// The line of a file's header, or 0. A stream is not read ahead, since its writer may be waiting
/// for an answer.
fn header_line(path: &Path, is_instance: impl Fn(&str) -> bool) -> usize {
    let file = path.is_file().then(|| open(path).ok()).flatten().filter(|_| path != Path::new("-"));
    let lines = file.into_iter().flat_map(Lines::new).map_while(Result::ok).take(MAX_TITLE_LINES);
    lines.take_while(|line| !is_instance(&line.text)).find(is_header).map_or(0, |line| line.number)
}

/// Solves each line of the file at `path`. Blank lines, comments, a header of column names and a
/// title above it are skipped.
pub fn run_batch<P: Problem>(
    path: &Path,
    runner: &Runner,
    method: Method,
    parse: impl Fn(&str) -> Result<P, Failure> + Sync,
) -> Result<Exit, Failure> {
    let (header, mut is_first) = (header_line(path, |text| parse(text).is_ok()), true);
    let is_instance = move |line: &io::Result<Line>| {
        let Ok(line) = line else { return true };
        !(line.number <= header
            || is_comment(line)
            || std::mem::take(&mut is_first) && is_header(line))
    };
    let lines = Mutex::new(Some(Lines::new(open(path)?).filter(is_instance).enumerate()));
    let batch = Batch {
        name: display_name(path),
        runner,
        method,
        whole_memory: RwLock::new(()),
        queue: Mutex::default(),
        printed: Condvar::new(),
        abandon: Cancel::new(),
    };
    let work = || {
        while !batch.abandon.is_triggered() {
            let mut source = lock(&lines);
            let Some((index, line)) = source.as_mut().and_then(Iterator::next) else { break };
            if line.is_err() {
                *source = None;
            }
            drop(source);
            batch.deliver(
                index,
                line.map(|line| {
                    (line.number, parse(&line.text).and_then(|problem| batch.solve(&problem)))
                }),
            );
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..runner.threads {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let queue = lock(&batch.queue);
    if queue.next == 0 {
        note(&format!("{} holds no instances", batch.name));
    }
    match queue.failure.clone() {
        Some(failure) => Err(failure),
        None if queue.bad_lines > 0 => Ok(Exit::BadInput),
        None if queue.limited_lines > 0 => Ok(Exit::Limit),
        None => Ok(Exit::Answer),
    }
}

/// A line's number and its result, unless reading failed.
type Finished = io::Result<(usize, Result<Answer, Failure>)>;

#[derive(Default)]
struct Queue {
    next: usize,
    waiting: BTreeMap<usize, Finished>,
    bad_lines: u64,
    limited_lines: u64,
    failure: Option<Failure>,
}

struct Batch<'a> {
    name: String,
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
    fn solve(&self, problem: &dyn Problem) -> Result<Answer, Failure> {
        let attempt = |shares: usize| {
            let mut job = self.runner.job(self.method);
            let memory = job.limits.max_memory().map_or(usize::MAX, |bytes| bytes / shares);
            (job.limits, job.threads) = (job.limits.memory(memory).cancel_on(&self.abandon), 1);
            job.solve(problem)
        };
        let sharing = self.whole_memory.read();
        let answer = attempt(self.runner.threads)?;
        drop(sharing);
        if self.runner.threads == 1 || answer.stop_reason() != Some(StopReason::Memory) {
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
                queue.failure = self.print(finished, queue).err();
            }
        }
        if queue.failure.is_some() {
            self.abandon.trigger();
        }
        self.printed.notify_all();
        let is_full = |queue: &mut Queue| queue.waiting.len() >= MAX_WAITING;
        drop(self.printed.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner));
    }

    fn print(&self, finished: Finished, queue: &mut Queue) -> Result<(), Failure> {
        let name = &self.name;
        let (number, result) =
            finished.map_err(|error| Failure::io(format!("cannot read {name}"), &error))?;
        match result {
            Ok(answer) => {
                print_with(|out| answer.write_json(out))?;
                if let Err(limit) = answer.check_finished() {
                    queue.limited_lines += 1;
                    note(&format!("{name}: line {number}: {limit}"));
                }
            }
            Err(failure) => {
                queue.bad_lines += 1;
                let message = format!("{name}: line {number}: {failure}");
                print_with(|out| write_error(out, &message))?;
                note(&message);
            }
        }
        Ok(())
    }
}

fn write_error(out: &mut dyn Write, message: &str) -> io::Result<()> {
    writeln!(out, r#"{{"status":"error","message":{}}}"#, serde_json::Value::from(message))
}
