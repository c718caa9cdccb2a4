//! A search's progress and its answer, as the page shows them.

use cli_support::{Answer, Event, format_bytes};
use search_core::{Guarantee, Limits, Status, StopReason};
use serde::Serialize;
use std::collections::HashMap;

/// More than any 8-puzzle needs. DFS on a larger board can find many millions.
const MAX_MOVES_SENT: usize = 500_000;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Progress {
    Searching { expanded: u64, lower_bound: u32, best_cost: Option<u32> },
    Building { table: String, states: u64 },
}

impl Progress {
    /// A notice only announces a table, whose building has its own events.
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Searching { stats, lower_bound, best_cost } => {
                Some(Self::Searching { expanded: stats.expanded, lower_bound, best_cost })
            }
            Event::Building { what, states } => Some(Self::Building { table: what.into(), states }),
            Event::Notice(_) => None,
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
    lower_bound: u32,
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
    pub fn new(answer: &Answer, limits: &Limits, start: Vec<u8>) -> Self {
        let (moves, path) = moves_and_path(answer, start);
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
            cost: answer.cost,
            length: answer.cost.map(|_| answer.length),
            optimal: answer.is_optimal(),
            lower_bound: answer.lower_bound,
            expanded: answer.stats.expanded,
            generated: answer.stats.generated,
            search_depth: answer.stats.max_depth,
            seconds: answer.stats.elapsed.as_secs_f64(),
            moves,
            path,
        }
    }
}

fn moves_and_path(answer: &Answer, mut board: Vec<u8>) -> (Vec<Move>, Vec<usize>) {
    let (mut moves, mut indices, mut path) = (Vec::new(), HashMap::new(), Vec::new());
    for step in answer.steps().take(MAX_MOVES_SENT) {
        let cells = (0..board.len()).filter(|&cell| board[cell] != step.cells[cell]).collect();
        let made = Move { notation: step.notation, cost: step.cost, cells };
        path.push(*indices.entry(made).or_insert_with_key(|new| {
            moves.push(new.clone());
            moves.len() - 1
        }));
        board = step.cells;
    }
    (moves, path)
}

fn verdict(answer: &Answer, limits: &Limits) -> String {
    match answer.status {
        Status::Solved(_) if answer.is_optimal() => "Optimal".into(),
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
