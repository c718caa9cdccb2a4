//! Telling early that a search without a heuristic will not finish.

use crate::Puzzle;
use crate::heuristics::Matching;
use search_core::{Algorithm, BestFirst, Limits, Rank, Search, Stats};

/// The expansions that go into a lower bound on the number of moves.
const BOUND_EXPANSIONS: u64 = 50_000;
const LEAST_BYTES_PER_STATE: f64 = 32.0;
/// About an hour's work.
const MAX_SUCCESSORS: f64 = 2e11;

/// For BFS or DFID after the work in `stats`: the moves that a solution needs at least, if that
/// is plainly too deep for `memory` or for an hour. It takes some hundredths of a second.
pub fn depth_out_of_reach(
    algorithm: Algorithm,
    puzzle: &Puzzle,
    stats: &Stats,
    memory: usize,
) -> Option<u32> {
    matches!(algorithm, Algorithm::Bfs | Algorithm::Dfid).then_some(())?;
    let by_moves = puzzle.with_unit_costs();
    let mut search = BestFirst::astar(&by_moves, Matching::new(&by_moves)).start(puzzle.start);
    let limits = Limits::none().nodes(BOUND_EXPANSIONS).memory(memory / 4);
    let moves = search.run(&limits).ok()?.lower_bound;

    let (depth, to_go) = (stats.max_depth as f64, f64::from(moves) - stats.max_depth as f64);
    let is_too_deep = if algorithm == Algorithm::Bfs {
        // Layers grow ever more slowly, as more paths meet.
        let states = (stats.stored as f64).powf(1.0 + (to_go - 1.0) / depth / 2.0);
        states.min(puzzle.rank_count() as f64) * LEAST_BYTES_PER_STATE > memory as f64
    } else {
        (stats.generated as f64).powf(1.0 + (to_go - 1.0) / (depth + 1.0)) > MAX_SUCCESSORS
    };
    (to_go > 1.0 && is_too_deep).then_some(moves)
}
