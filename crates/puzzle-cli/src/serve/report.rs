//! A search's answer, as the page shows it.

use super::tree::{Tree, cells_of};
use crate::page::Posed;
use search_command::internal::format_bytes;
use search_command::{Amount, Answer, Job, Method};
use search_core::{Algorithm, Guarantee, Limits, Status, StopReason};
use serde::Serialize;
use std::collections::HashMap;

/// More than any 8-puzzle needs. DFS on a larger board can find many millions.
const MAX_MOVES_SENT: usize = 500_000;

#[derive(Serialize)]
pub struct Report {
    status: &'static str,
    /// What is proved, or which limit was reached, in a few words.
    verdict: String,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    ties: &'static str,
    cost: Option<u64>,
    length: Option<usize>,
    optimal: bool,
    lower_bound: u64,
    expanded: u64,
    generated: u64,
    search_depth: u64,
    /// Without the tables' time.
    seconds: f64,
    table_seconds: f64,
    lacks_table: bool,
    pub notes: Vec<String>,
    pub tree: Option<Tree>,
    /// The text of the puzzle's output file.
    output: Option<String>,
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
    pub fn new(answer: &Answer, job: &Job, posed: &Posed) -> Self {
        let (moves, path) = moves_and_path(answer);
        let is_whole = !matches!(answer.status, Status::Stopped(_)) && path.len() == answer.length;
        let takes_oldest = job.takes_oldest && job.method == Method::Library(Algorithm::AStar);
        Self {
            status: match answer.status {
                Status::Solved(_) => "solved",
                Status::Exhausted => "no_path",
                Status::Stopped(StopReason::Cancelled) => "stopped",
                Status::Stopped(_) => "limit",
            },
            verdict: verdict(answer, &job.limits),
            algorithm: answer.method.name(),
            heuristic: answer.heuristic,
            ties: if takes_oldest { "oldest" } else { "newest" },
            cost: answer.cost.as_ref().map(whole),
            length: answer.cost.as_ref().map(|_| answer.length),
            optimal: answer.is_optimal,
            lower_bound: whole(&answer.lower_bound),
            expanded: answer.stats.expanded,
            generated: answer.stats.generated,
            search_depth: answer.stats.max_depth,
            seconds: answer.stats.elapsed.as_secs_f64(),
            table_seconds: answer.table_time.as_secs_f64(),
            lacks_table: answer.lacks_table,
            notes: Vec::new(),
            tree: None,
            output: is_whole.then(|| (posed.write_answer)(answer)).flatten(),
            moves,
            path,
        }
    }
}

pub fn whole(cost: &Amount) -> u64 {
    cost.to_f64() as u64
}

fn moves_and_path(answer: &Answer) -> (Vec<Move>, Vec<usize>) {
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
        Status::Stopped(StopReason::Memory) if answer.lacks_table => "Table does not fit".into(),
        Status::Stopped(StopReason::Time) if answer.lacks_table => "Table not ready in time".into(),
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
