//! A search's progress and its answer, as the page shows them.

use search_cli::internal::format_bytes;
use search_cli::{Amount, Answer, Event};
use search_core::{Guarantee, Limits, Status, StopReason};
use serde::Serialize;
use std::collections::HashMap;

/// More than any 8-puzzle needs. DFS on a larger board can find many millions.
const MAX_MOVES_SENT: usize = 500_000;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Progress {
    Searching { expanded: u64, lower_bound: u64, best_cost: Option<u64> },
    Building { table: String, states: u64, total: u64 },
}

impl Progress {
    /// A notice only announces a table, whose building has its own events.
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Searching { stats, lower_bound, best_cost, .. } => {
                let (lower_bound, best_cost) = (whole(lower_bound), best_cost.map(whole));
                Some(Self::Searching { expanded: stats.expanded, lower_bound, best_cost })
            }
            Event::Building { what, done, total, .. } => {
                Some(Self::Building { table: what.into(), states: done, total })
            }
            _ => None,
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    status: &'static str,
    /// What is proved, or which limit was reached, in a few words.
    verdict: String,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    cost: Option<u64>,
    length: Option<usize>,
    optimal: bool,
    lower_bound: u64,
    expanded: u64,
    generated: u64,
    search_depth: u64,
    seconds: f64,
    /// The distinct moves of the solution. A long one repeats a few, so `path` only points at them.
    moves: Vec<Move>,
    path: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Move {
    notation: String,
    cost: u32,
    /// The cells that it changes, in reading order.
    cells: Vec<usize>,
}

impl Report {
    pub fn new(answer: &Answer, limits: &Limits) -> Self {
        let (moves, path) = moves_and_path(answer);
        Self {
            status: match answer.status {
                Status::Solved(_) => "solved",
                Status::Exhausted => "no_path",
                Status::Stopped(StopReason::Cancelled) => "stopped",
                Status::Stopped(_) => "limit",
            },
            verdict: verdict(answer, limits),
            algorithm: answer.method.name(),
            heuristic: answer.heuristic,
            cost: answer.cost.as_ref().map(whole),
            length: answer.cost.as_ref().map(|_| answer.length),
            optimal: answer.is_optimal,
            lower_bound: whole(&answer.lower_bound),
            expanded: answer.stats.expanded,
            generated: answer.stats.generated,
            search_depth: answer.stats.max_depth,
            seconds: answer.stats.elapsed.as_secs_f64(),
            moves,
            path,
        }
    }
}

fn whole(cost: &Amount) -> u64 {
    cost.to_f64() as u64
}

fn moves_and_path(answer: &Answer) -> (Vec<Move>, Vec<usize>) {
    fn cells_of(drawing: &str) -> impl Iterator<Item = &str> {
        drawing.split([',', ' ', '\n']).filter(|cell| !cell.is_empty())
    }
    let (mut moves, mut indices, mut path) = (Vec::new(), HashMap::new(), Vec::new());
    let mut drawings = answer.drawings();
    let mut before = drawings.next().unwrap_or_default();
    for ((notation, cost), after) in
        answer.moves().zip(answer.move_costs()).zip(drawings).take(MAX_MOVES_SENT)
    {
        let pairs = cells_of(&before).zip(cells_of(&after)).enumerate();
        let cells = pairs.filter(|(_, (old, new))| old != new).map(|(cell, _)| cell).collect();
        let made = Move { notation, cost: cost as u32, cells };
        path.push(*indices.entry(made).or_insert_with_key(|new| {
            moves.push(new.clone());
            moves.len() - 1
        }));
        before = after;
    }
    (moves, path)
}

fn verdict(answer: &Answer, limits: &Limits) -> String {
    match answer.status {
        Status::Solved(_) if answer.is_optimal => "Optimal".into(),
        Status::Solved(Guarantee::FewestMoves) => "Fewest moves".into(),
        Status::Solved(Guarantee::WithinFactor(factor)) => format!("At most {factor} × optimal"),
        Status::Solved(_) => "Not proved optimal".into(),
        Status::Exhausted => "No solution".into(),
        Status::Stopped(StopReason::Time) => {
            format!("Time limit ({} s)", limits.max_time().unwrap_or_default().as_secs_f64())
        }
        Status::Stopped(StopReason::Memory) => {
            format!("Memory limit ({})", format_bytes(limits.max_memory().unwrap_or_default()))
        }
        Status::Stopped(StopReason::Nodes) => "Node limit".into(),
        Status::Stopped(StopReason::Incomplete) => "Width limit".into(),
        Status::Stopped(_) => "Stopped".into(),
    }
}
