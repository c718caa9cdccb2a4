//! The puzzle for search-command: which heuristic and which search a task gets.

use crate::heuristics::Config;
use crate::{Board, HiRiQ, Move, UpToSymmetry};
use search_command::{Failure, Method, Puzzle, Recipe, Task};
use search_core::table::DistanceTable;
use search_core::{Algorithm, Heuristic, Rank, Side, bidirectional};
use std::time::Duration;

/// What a search may try before the table is built for it. It reaches boards of about 12 moves.
const TRIAL_NODES: u64 = 100_000;
/// With less time than this, building the table could use it all.
const BUILD_TIME: Duration = Duration::from_secs(20);

impl Puzzle for HiRiQ {
    const HEURISTICS: &[&str] = &["zero", "pegs", "config"];
    const SEPARATOR: &str = ", ";

    fn read(text: &str) -> Result<(Self, Board), Failure> {
        Ok((Self, text.parse()?))
    }

    fn write_move(&self, &before: &Board, step: &Move) -> String {
        step.notation(before)
    }

    fn draw(&self, board: &Board) -> Option<String> {
        Some(board.to_string())
    }

    fn goal_to_go_back_from(&self) -> Option<Board> {
        Some(Board::GOAL)
    }

    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let method = task.method();
        let needs_bound = method.uses_heuristic()
            && !matches!(method, Method::Library(Algorithm::Greedy | Algorithm::Beam(_)));
        match task.heuristic() {
            Some("config") if needs_bound => Err(Failure::bad_input(format!(
                "config is not admissible, so {method} cannot use it; use --algorithm greedy or beam"
            ))),
            _ if !task.start.is_solvable() => task.no_path(),
            None if method == Method::Auto => by_table(task),
            Some("config") => search(task, "config", &Config),
            Some("zero") => by_pegs(task, "zero", 0),
            _ => by_pegs(task, "pegs", 1),
        }
    }
}

/// All heuristics go through one pointer type, so each algorithm is compiled once.
fn search(
    task: &mut Task<HiRiQ>,
    name: &'static str,
    heuristic: &(dyn Heuristic<HiRiQ, Memo = u32> + Sync),
) -> Result<(), Failure> {
    task.search(name, heuristic)
}

/// Estimates the difference in white pixels, times `worth`.
fn by_pegs(task: &mut Task<HiRiQ>, name: &'static str, worth: u32) -> Result<(), Failure> {
    let towards = |end: Board| move |board: &Board| worth * board.weight().abs_diff(end.weight());
    if !matches!(task.method(), Method::Auto | Method::Bidirectional) {
        return search(task, name, &towards(Board::GOAL));
    }
    let side = |from, to| Side::new(&UpToSymmetry, [from], towards(to));
    let (start, goal) = (*task.start, Board::GOAL);
    task.run(name, &mut bidirectional(side(start, goal), side(goal, start)))
}

/// The table of every solvable board's distance stays on disk if it can: a solution touches only a
/// few hundred of its blocks.
fn by_table(task: &mut Task<HiRiQ>) -> Result<(), Failure> {
    let table =
        Recipe::new("hiriq v1 distances", (HiRiQ.rank_count() / 4) as usize, |limits, building| {
            DistanceTable::build(&HiRiQ, [Board::GOAL], limits, building)
        });
    let start = *task.start;
    let stored = task.open_table(&table);
    let mut found = stored.and_then(|byte| DistanceTable::solve_stored(&HiRiQ, start, byte).ok());
    if found.is_none() {
        let plain = |task: &mut Task<HiRiQ>| by_pegs(task, "pegs", 1);
        let tables = task.tables_if_needed(&[table], TRIAL_NODES, BUILD_TIME, &plain)?;
        found = tables.map(|tables| tables[0].solve(&HiRiQ, start)).transpose()?;
    }
    found.map_or(Ok(()), |outcome| task.run_with::<HiRiQ>(|_, _| Ok((outcome, "table"))))
}
