//! HiRiQ: the searches that need no table, and on request the table beside a plain complete search.

use crate::choosing;
use crate::table::{Found, Table};
use hiriq_domain::heuristics::Pegs;
use hiriq_domain::{Board, HiRiQ, UpToSymmetry};
use search_core::table::DistanceTable;
use search_core::{BestFirst, Limits, Rank, SearchSpace, Side, Unrank, bidirectional};
use std::cell::OnceCell;

fn boards(moves: usize, count: u64) -> Vec<Board> {
    let scramble = |seed| {
        let (mut random, mut board) = (fastrand::Rng::with_seed(seed), Board::GOAL);
        for _ in 0..moves {
            let steps: Vec<_> = HiRiQ.actions(&board).collect();
            HiRiQ.apply(&mut board, steps[random.u32(..steps.len() as u32) as usize]);
        }
        board
    };
    (0..count).map(scramble).collect()
}

fn from_both_ends(space: &impl SearchSpace<State = Board, Cost = u32>, start: Board) -> Found {
    let to_start = |board: &Board| board.weight().abs_diff(start.weight());
    Found::by(bidirectional(
        Side::new(space, [start], Pegs),
        Side::new(space, [Board::GOAL], to_start),
    ))
}

pub fn compare(table: &mut Table) {
    let near = boards(16, 8);
    table.group("hiriq, 16 random moves");
    table.row("A*", || {
        near.iter().map(|&board| Found::by(BestFirst::astar(&HiRiQ, Pegs).start(board))).sum()
    });
    table.row("bidirectional", || near.iter().map(|&board| from_both_ends(&HiRiQ, board)).sum());
    table.row("bidirectional, up to symmetry", || {
        near.iter().map(|&board| from_both_ends(&UpToSymmetry, board)).sum()
    });
    let instances: Vec<_> = near.iter().map(|&board| (&HiRiQ, board, Pegs)).collect();
    choosing::compare(table, "hiriq", &instances);
}

/// The cost column holds the greatest distance for the two complete searches.
pub fn compare_with_baseline(table: &mut Table) {
    table.group("hiriq, complete");
    table.slow_row("plain BFS, a byte a board", plain_complete_search);
    let build = || DistanceTable::build(&HiRiQ, [Board::GOAL], &Limits::none(), &mut ()).unwrap();
    let (distances, farthest) = (OnceCell::new(), Board::from_config(-2_147_450_879, 32).unwrap());
    let solve = |board| Found::of(&distances.get_or_init(build).solve(&HiRiQ, board).unwrap());
    table.slow_row("distance table, build", || solve(farthest));
    let board = boards(200, 1)[0];
    table.row("distance table, one board", || solve(board));
}

/// Scans an array of distances for each layer in turn.
fn plain_complete_search() -> Found {
    const UNSEEN: u8 = u8::MAX;
    let mut distances = vec![UNSEEN; HiRiQ.rank_count() as usize];
    distances[HiRiQ.rank(&Board::GOAL) as usize] = 0;
    // A move changes the rank by a constant, whatever the board.
    let mut flips = [0; 64];
    for board in boards(100, 50) {
        for step in HiRiQ.actions(&board) {
            let mut child = board;
            HiRiQ.apply(&mut child, step);
            flips[step.number()] = (HiRiQ.rank(&board) ^ HiRiQ.rank(&child)) as usize;
        }
    }
    let (mut generated, mut depth) = (0, 0);
    loop {
        let before = generated;
        for first in (0..distances.len()).step_by(64) {
            let mut layer = distances[first..first + 64]
                .iter()
                .rev()
                .fold(0u64, |bits, &known| bits << 1 | u64::from(known == depth));
            while layer != 0 {
                let rank = first + layer.trailing_zeros() as usize;
                layer &= layer - 1;
                for step in HiRiQ.actions(&HiRiQ.unrank(rank as u64)) {
                    let known = &mut distances[rank ^ flips[step.number()]];
                    *known = (*known).min(depth + 1);
                    generated += 1;
                }
            }
        }
        if generated == before {
            return Found::new(depth - 1, generated);
        }
        depth += 1;
    }
}
