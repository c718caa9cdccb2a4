//! The result of a job, whatever the puzzle, and its JSON.

use crate::{Exit, Failure, Job, Method, format_bytes};
use search_core::{Limits, Outcome, Stats, Status, StopReason};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::io::{self, Write};

/// One move of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move in the puzzle's notation.
    pub notation: String,
    /// Its cost.
    pub cost: u32,
    /// The board afterwards, in reading order: ASCII letters, or for sliding tiles their numbers.
    pub cells: Vec<u8>,
}

/// How a job ended.
pub struct Answer {
    /// Solved, without a solution, or stopped.
    pub status: Status,
    /// The cost of the solution, or of the best one so far.
    pub cost: Option<u64>,
    /// The number of its moves.
    pub length: usize,
    /// No solution is cheaper.
    pub lower_bound: u32,
    /// The work done. Its time is that of the whole job.
    pub stats: Stats,
    /// The algorithm.
    pub method: Method,
    /// The heuristic that was used, if any.
    pub heuristic: Option<&'static str>,
    limits: Limits,
    /// Steps are made on demand: a DFS path may have millions.
    step: Box<dyn Fn(usize) -> Option<Step> + Send>,
}

impl Answer {
    /// Wraps an outcome. `describe` gets the state before a move, the move, and the state after it.
    pub fn new<State: Send + 'static, Action: Send + 'static>(
        job: &Job,
        heuristic: &'static str,
        outcome: Outcome<State, Action, u32>,
        describe: impl Fn(&State, &Action, &State) -> Step + Send + 'static,
    ) -> Self {
        let (cost, path) = (outcome.cost().map(u64::from), outcome.solution);
        let mut stats = outcome.stats;
        stats.elapsed = job.elapsed();
        Self {
            cost,
            length: path.as_ref().map_or(0, |path| path.actions.len()),
            lower_bound: outcome.lower_bound,
            stats,
            heuristic: job.method.uses_heuristic().then_some(heuristic),
            step: Box::new(move |index| {
                let path = path.as_ref()?;
                let action = path.actions.get(index)?;
                Some(describe(&path.states[index], action, &path.states[index + 1]))
            }),
            ..Self::without_search(job, outcome.status)
        }
    }

    /// An answer that took no search: the puzzle is unsolvable, or a table hit a limit.
    pub fn without_search(job: &Job, status: Status) -> Self {
        let mut stats = Stats::default();
        stats.elapsed = job.elapsed();
        Self {
            status,
            cost: None,
            length: 0,
            lower_bound: 0,
            stats,
            method: job.method,
            heuristic: None,
            limits: job.limits.clone(),
            step: Box::new(|_| None),
        }
    }

    /// Counts in the work, the bound and the best solution of an earlier attempt that stopped.
    #[must_use]
    pub fn after(mut self, earlier: Self) -> Self {
        let elapsed = self.stats.elapsed;
        self.stats.absorb(&earlier.stats);
        self.stats.elapsed = elapsed;
        self.lower_bound = self.lower_bound.max(earlier.lower_bound);
        if earlier.cost.is_some_and(|earlier| self.cost.is_none_or(|cost| earlier < cost)) {
            (self.cost, self.length, self.step) = (earlier.cost, earlier.length, earlier.step);
        }
        self
    }

    /// For a search that was run with other costs, and so has proved nothing about the true ones.
    #[must_use]
    pub fn at_true_cost(mut self) -> Self {
        self.cost = self.cost.map(|_| self.steps().map(|step| u64::from(step.cost)).sum());
        self.lower_bound = 0;
        self
    }

    /// The moves of the solution, or of the best one so far.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        (0..self.length).map_while(&self.step)
    }

    /// Whether the solution is proved cheapest.
    pub fn is_optimal(&self) -> bool {
        self.cost.is_some_and(|cost| cost <= self.lower_bound.into())
    }

    /// Why the search stopped, if it did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        if let Status::Stopped(reason) = self.status { Some(reason) } else { None }
    }

    /// Fails if a limit was reached, with its name, the bound so far, and what to try.
    pub fn check_finished(&self) -> Result<(), Failure> {
        self.check_finished_or_try(match self.method {
            Method::Auto => "--algorithm weighted-astar, which need not be optimal",
            _ => "--algorithm auto",
        })
    }

    /// Like [`check_finished`](Self::check_finished), with `other` as the other thing to try.
    pub fn check_finished_or_try(&self, other: &str) -> Result<(), Failure> {
        let Some(reason) = self.stop_reason() else { return Ok(()) };
        let (cause, remedy) = self.cause_and_remedy(reason);
        let (method, expanded, bound) = (self.method, self.stats.expanded, self.lower_bound);
        let best =
            self.cost.map_or(String::new(), |cost| format!(", and the best so far costs {cost}"));
        Err(Failure::new(
            Exit::Limit,
            format!(
                "{method} stopped {cause} after {expanded} nodes. The lower bound on the cost is \
                 {bound}{best}. Try {remedy}, or {other}"
            ),
        ))
    }

    fn cause_and_remedy(&self, reason: StopReason) -> (String, &'static str) {
        let limits = &self.limits;
        match reason {
            StopReason::Nodes => ("at the node limit".to_owned(), "a higher --max-nodes"),
            StopReason::Time => {
                let seconds = limits.max_time().unwrap_or_default().as_secs_f64();
                (format!("at the time limit of {seconds} s"), "a longer --timeout")
            }
            StopReason::Memory => {
                let size = format_bytes(limits.max_memory().unwrap_or(self.stats.peak_bytes));
                (format!("at the memory limit of {size}"), "a higher --max-memory")
            }
            StopReason::Incomplete => {
                ("at the limit of its width".to_owned(), "a higher --beam-width")
            }
            _ => ("on request".to_owned(), "again"),
        }
    }

    /// Writes the answer as one line of JSON.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

struct Moves<'a>(&'a Answer);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps().map(|step| step.notation))
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let status = match self.status {
            Status::Solved(_) => "solved",
            Status::Exhausted => "no_path",
            Status::Stopped(_) => "limit",
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", status)?;
        map.serialize_entry("moves", &self.cost.map(|_| Moves(self)))?;
        map.serialize_entry("cost", &self.cost)?;
        map.serialize_entry("optimal", &self.is_optimal())?;
        map.serialize_entry("lower_bound", &(status != "no_path").then_some(self.lower_bound))?;
        map.serialize_entry("generated", &self.stats.generated)?;
        map.serialize_entry("expanded", &self.stats.expanded)?;
        map.serialize_entry("search_depth", &self.stats.max_depth)?;
        map.serialize_entry("seconds", &self.stats.elapsed.as_secs_f64())?;
        map.serialize_entry("algorithm", self.method.name())?;
        map.serialize_entry("heuristic", &self.heuristic)?;
        if let (Some(reason), Err(failure)) = (self.stop_reason(), self.check_finished()) {
            map.serialize_entry("limit", limit_name(reason))?;
            map.serialize_entry("message", &failure.message)?;
        }
        map.end()
    }
}

pub(crate) fn limit_name(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Nodes => "nodes",
        StopReason::Time => "time",
        StopReason::Memory => "memory",
        StopReason::Incomplete => "width",
        _ => "cancelled",
    }
}
