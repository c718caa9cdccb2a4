//! Times each row with criterion, and prints the table of cost, nodes and memory.

use crate::heap_meter;
use criterion::{Criterion, SamplingMode};
use regex::Regex;
use search_core::{Limits, Search, SearchSpace, Status};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// What one run found, summed over its instances.
#[derive(Clone, Copy, Default)]
pub struct Found {
    pub cost: u64,
    pub generated: u64,
    pub unsolved: u32,
    pub stopped: u32,
}

impl Found {
    pub fn new(cost: impl Into<u64>, generated: u64) -> Self {
        Self { cost: cost.into(), generated, ..Self::default() }
    }

    /// Runs a search without limits.
    pub fn by<S: SearchSpace<Cost = u32>>(search: impl Search<S>) -> Self {
        Self::within(&Limits::none(), search)
    }

    pub fn within<S: SearchSpace<Cost = u32>>(limits: &Limits, mut search: impl Search<S>) -> Self {
        Self::of(&search.run(limits).expect("valid costs"))
    }

    pub fn of<State, Action>(outcome: &search_core::Outcome<State, Action, u32>) -> Self {
        Self {
            unsolved: (outcome.status == Status::Exhausted).into(),
            stopped: matches!(outcome.status, Status::Stopped(_)).into(),
            ..Self::new(outcome.cost().unwrap_or(0), outcome.stats.generated)
        }
    }
}

impl std::iter::Sum for Found {
    fn sum<I: Iterator<Item = Self>>(runs: I) -> Self {
        runs.fold(Self::default(), |all, one| Self {
            cost: all.cost + one.cost,
            generated: all.generated + one.generated,
            unsolved: all.unsolved + one.unsolved,
            stopped: all.stopped + one.stopped,
        })
    }
}

struct Row {
    group: String,
    name: String,
    found: Found,
    bytes: usize,
    best: Duration,
}

pub struct Table {
    criterion: Criterion,
    group: String,
    rows: Vec<Row>,
    notes: Vec<String>,
}

impl Table {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(500))
            .configure_from_args();
        Self { criterion, group: String::new(), rows: Vec::new(), notes: Vec::new() }
    }

    /// Begins a group. Its rows' speeds are given against its first row.
    pub fn group(&mut self, name: &str) {
        name.clone_into(&mut self.group);
    }

    /// Times `run` many times, unless criterion's filter leaves it out.
    pub fn row(&mut self, name: &str, mut run: impl FnMut() -> Found) {
        self.sample(name, &mut run);
    }

    fn sample(&mut self, name: &str, run: &mut dyn FnMut() -> Found) {
        let (mut first, mut best) = (None, Duration::MAX);
        let mut group = self.criterion.benchmark_group(&self.group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            first.get_or_insert_with(|| heap_meter::measure(&mut *run));
            bencher.iter_custom(|rounds| {
                let began = Instant::now();
                for _ in 0..rounds {
                    black_box(run());
                }
                let elapsed = began.elapsed();
                best = best.min(elapsed.div_f64(rounds as f64));
                elapsed
            });
        });
        group.finish();
        if let Some((found, bytes)) = first {
            self.rows.push(Row {
                group: self.group.clone(),
                name: name.to_owned(),
                found,
                bytes,
                best,
            });
        }
    }

    /// Times `run` once. If it was quick and reached no limit, it is timed as a row instead.
    pub fn slow_row(&mut self, name: &str, mut run: impl FnMut() -> Found) {
        if !self.wants(name) {
            // Criterion lists it, or leaves it out too.
            return self.row(name, run);
        }
        let began = Instant::now();
        let ((found, bytes), best) = (heap_meter::measure(&mut run), began.elapsed());
        if found.stopped == 0 && best < Duration::from_millis(500) {
            return self.row(name, run);
        }
        self.rows.push(Row {
            group: self.group.clone(),
            name: name.to_owned(),
            found,
            bytes,
            best,
        });
    }

    /// A row that is not about speed. `measure` says what it has found.
    pub fn note(&mut self, name: &str, measure: impl FnOnce() -> String) {
        if self.wants(name) {
            self.notes.push(format!("{}, {name}: {}", self.group, measure()));
        }
    }

    pub fn wants(&self, name: &str) -> bool {
        is_wanted(&format!("{}/{name}", self.group))
    }

    /// Prints a Markdown table for each group.
    pub fn print(&self) {
        for rows in self.rows.chunk_by(|a, b| a.group == b.group) {
            println!(
                "\n| {:34} | {:>7} | {:>10} | {:>8} | {:>9} | {:>8} |",
                rows[0].group, "cost", "generated", "MiB", "ms", "speed"
            );
            println!(
                "|{:-<36}|{:->9}|{:->12}|{:->10}|{:->11}|{:->10}|",
                "", ":", ":", ":", ":", ":"
            );
            for Row { name, found, bytes, best, .. } in rows {
                let cost = match found {
                    Found { stopped: 1.., .. } => "limit".to_owned(),
                    Found { unsolved: 1.., .. } => "no path".to_owned(),
                    _ => found.cost.to_string(),
                };
                let (mib, ms) = (*bytes as f64 / f64::from(1 << 20), best.as_secs_f64() * 1e3);
                let (generated, speed) = (found.generated, rows[0].best.div_duration_f64(*best));
                println!(
                    "| {name:34} | {cost:>7} | {generated:>10} | {mib:>8.2} | {ms:>9.3} | {speed:>8.2} |"
                );
            }
        }
        for note in &self.notes {
            println!("\n{note}");
        }
    }
}

/// Whether criterion's arguments ask for this benchmark to be run. It has no way to say.
fn is_wanted(id: &str) -> bool {
    const SWITCHES: [&str; 9] =
        ["--bench", "--test", "--exact", "--quick", "--noplot", "--quiet", "--verbose", "-n", "-v"];
    let arguments: Vec<String> = std::env::args().collect();
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    let takes_value =
        |flag: &str| flag.starts_with('-') && !flag.contains('=') && !SWITCHES.contains(&flag);
    let filter =
        arguments.windows(2).find(|pair| !takes_value(&pair[0]) && !pair[1].starts_with('-'));
    let matches = |filter: &str| {
        if has("--exact") {
            filter == id
        } else {
            Regex::new(filter).is_ok_and(|regex| regex.is_match(id))
        }
    };
    !has("--list") && filter.is_none_or(|pair| matches(&pair[1]))
}

/// `pathfinding`'s A* on one of our spaces: the same states, successors and estimates.
pub fn peer_astar<S: SearchSpace<Cost = u32>>(
    space: &S,
    start: &S::State,
    estimate: impl Fn(&S::State) -> u32,
) -> Found {
    let generated = std::cell::Cell::new(0);
    let step = |state: &S::State, action| {
        generated.set(generated.get() + 1);
        let mut child = state.clone();
        let cost = space.apply(&mut child, action);
        (child, cost)
    };
    let successors = |state: &S::State| {
        let state = state.clone();
        space.detached_actions(&state, None).map(move |action| step(&state, action))
    };
    let found =
        pathfinding::prelude::astar(start, successors, estimate, |state| space.is_goal(state));
    Found {
        unsolved: found.is_none().into(),
        ..Found::new(found.map_or(0, |path| path.1), generated.get())
    }
}
