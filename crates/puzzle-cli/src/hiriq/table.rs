//! The table of every solvable board's distance. It stays on disk: a solution touches only a few
//! hundred of its blocks.

use crate::building::take_turn;
use cli_support::cache::Entry;
use cli_support::{Event, Job};
use hiriq_domain::{Board, HiRiQ, Move};
use search_core::table::DistanceTable;
use search_core::{Observer, Outcome, Rank, Stats};
use std::sync::OnceLock;

/// The table, if it was built and the cache would not take it.
static UNSTORED: OnceLock<DistanceTable> = OnceLock::new();

fn entry() -> Entry {
    Entry::new("hiriq v1 distances", (HiRiQ.rank_count() / 4) as usize)
}

/// A shortest solution of a solvable board, unless the table is missing or damaged.
pub fn look_up(board: Board) -> Option<Outcome<Board, Move, u32>> {
    if let Some(table) = UNSTORED.get() {
        return table.solve(&HiRiQ, board).ok();
    }
    let entry = entry();
    let mut reader = entry.open()?;
    DistanceTable::solve_stored(&HiRiQ, board, |index| reader.byte(index)).ok()
}

/// A shortest solution of a solvable board, unless a limit keeps the table from being built.
pub fn build_and_look_up(board: Board, job: &Job) -> Option<Outcome<Board, Move, u32>> {
    let _turn = take_turn(job).ok()?;
    look_up(board).or_else(|| {
        let mut progress = Progress { job, is_announced: false };
        let table =
            DistanceTable::build(&HiRiQ, [Board::GOAL], &job.limits_for_table(0), &mut progress);
        let table = table.ok()?;
        let outcome = table.solve(&HiRiQ, board).ok();
        if !entry().store_for(job, table.as_bytes()) {
            UNSTORED.get_or_init(|| table);
        }
        outcome
    })
}

struct Progress<'a> {
    job: &'a Job<'a>,
    is_announced: bool,
}

impl Observer<HiRiQ> for Progress<'_> {
    fn progress(&mut self, stats: &Stats, _: u32) {
        if !std::mem::replace(&mut self.is_announced, true) {
            (self.job.report)(&Event::Notice(
                "building the table of distances (128 MiB) for the cache",
            ));
        }
        (self.job.report)(&Event::Building {
            what: "the table of distances",
            states: stats.expanded,
        });
    }
}
