//! The fastest way to a cheapest solution.

use crate::Puzzle;
use crate::heuristics::Matching;
use crate::parts::Parts;
use search_core::hierarchy::Hierarchical;
use search_core::{BestFirst, Portfolio, Rank, Search};

/// A best-first expansion takes as long as this many hierarchical ones.
const HIERARCHY_SHARE: u32 = 12;
/// What the quick searches add to each remaining move, in percent of the dearest move's cost.
const SURCHARGES: [u32; 5] = [300, 100, 50, 30, 15];
/// The share of the memory for each direction's tables.
const TABLE_SHARE: usize = 8;

/// Sets up the search behind `--algorithm auto`, for any valid puzzle. It also returns the bytes
/// that its tables take of `memory`, which the search's own limit does not see.
///
/// A hierarchical search from both ends proves the optimum. Beside it, a quick search finds some
/// solution at once or proves that there is none; with `keeps_improving` it goes on to better ones,
/// which is worth its time if a limit may cut the proof short.
///
/// ```
/// use fixme_domain::{Puzzle, auto_search};
/// use search_core::{Limits, Search};
///
/// let puzzle = Puzzle::parse_line("RR_BB_GG_ _GG_BB_RR")?;
/// let (mut search, table_bytes) = auto_search(&puzzle, 1 << 30, false);
/// let outcome = search.run(&Limits::none().memory((1 << 30) - table_bytes))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(70), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn auto_search(
    puzzle: &Puzzle,
    memory: usize,
    keeps_improving: bool,
) -> (impl Search<Puzzle>, usize) {
    let (start, dearest) = (puzzle.start, puzzle.costs.into_iter().fold(1, u32::max));
    let quick = move |percent: u32| {
        let heuristic = Matching::inflated(puzzle, (dearest * percent).div_ceil(100));
        BestFirst::astar(puzzle, heuristic).reopen(false).start(start)
    };
    let surcharges =
        SURCHARGES.into_iter().take(if keeps_improving { SURCHARGES.len() } else { 1 });
    let mut team = Portfolio::new().with_series(1, surcharges.map(quick));
    let mut table_bytes = Matching::bytes(puzzle);

    let hierarchy = Parts::new(puzzle, memory / TABLE_SHARE)
        .zip(Parts::new(&puzzle.reversed(), memory / TABLE_SHARE));
    if hierarchy.is_none() || !suits_hierarchy(puzzle) {
        team = team.with(1, BestFirst::astar(puzzle, Matching::new(puzzle)).start(start));
        table_bytes += Matching::bytes(puzzle);
    }
    if let Some((forward, backward)) = hierarchy {
        table_bytes += forward.bytes() + backward.bytes();
        let prover = Hierarchical::new(puzzle, start, forward).or_backwards(puzzle.goal, backward);
        team = team.with(HIERARCHY_SHARE, prover);
    }
    (team, table_bytes)
}

/// Whether plain A* has no chance beside the hierarchy. It has one where the space is small, where
/// balls are so crowded that few moves commute, or where one detour is worth very many others.
pub(crate) fn suits_hierarchy(puzzle: &Puzzle) -> bool {
    use search_core::SearchSpace;
    let empty_cells = (puzzle.grid.floor & !puzzle.start.occupied()).count_ones();
    let is_even = puzzle.costs.into_iter().all(|cost| cost / 32 < puzzle.least_action_cost());
    empty_cells >= 5 && puzzle.rank_count() > 1 << 24 && is_even
}
