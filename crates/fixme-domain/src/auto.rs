//! The fastest way to a cheapest solution.

use crate::heuristics::Matching;
use crate::parts::Parts;
use crate::{Balls, Puzzle};
use search_core::hierarchy::{Hierarchical, Hierarchy};
use search_core::{Beams, BestFirst, Rank, Search, SendPortfolio};

/// Shares of the expansions. One of a best-first search takes as long as a dozen of the hierarchy's.
const HIERARCHY_SHARE: u32 = 24;
const ASTAR_SHARE: u32 = 2;
/// For the beams, where a limit may cut the proof short and where none can.
const IMPROVING_SHARE: u32 = 24;
const PROVING_SHARE: u32 = 8;
/// The share of the memory for the tables of all hierarchies.
const TABLE_SHARE: usize = 4;

/// Sets up the search behind `--algorithm auto`, for any valid puzzle. It also returns the bytes
/// that its tables take of `memory`, which the search's own limit does not see.
///
/// A hierarchical search from both ends raises the lower bound, and beams find ever better solutions
/// until the two meet. With `keeps_improving` the beams get more of the time, which is worth it if a
/// limit may cut the proof short.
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
    auto_search_on_threads(puzzle, memory, keeps_improving, 1)
}

/// Like [`auto_search`]. On a hard board, up to `threads` of its searches run at the same time.
pub fn auto_search_on_threads(
    puzzle: &Puzzle,
    memory: usize,
    keeps_improving: bool,
    threads: usize,
) -> (impl Search<Puzzle>, usize) {
    let provers = provers(puzzle, memory / TABLE_SHARE, threads);
    let beams = |seed| {
        let towards = |&target: &Balls| Matching::towards(puzzle, target);
        Beams::new(puzzle, [puzzle.start], Matching::new(puzzle)).reversible(towards).seed(seed)
    };
    let beam_count = threads.saturating_sub(provers.len()).clamp(1, MAX_BEAMS);
    let table_bytes = (2 + 2 * beam_count) * Matching::bytes(puzzle)
        + provers.iter().map(|prover| prover.table_bytes).sum::<usize>();

    // Short of memory, a portfolio drops its members in this order, and it keeps the last.
    let can_prove = provers.first().is_some_and(|prover| !prover.is_relaxed);
    let astar = || BestFirst::astar(puzzle, Matching::new(puzzle)).start(puzzle.start);
    let mut team = SendPortfolio::new().threads(threads).with(1, quick_search(puzzle));
    if can_prove && !suits_hierarchy(puzzle) {
        team = team.with(ASTAR_SHARE, astar());
    }
    let share = if keeps_improving || !can_prove { IMPROVING_SHARE } else { PROVING_SHARE };
    team = (0..beam_count).fold(team, |team, seed| team.with(share, beams(seed as u64)));
    team = provers.into_iter().fold(team, |team, prover| team.with(prover.share, prover.search));
    (if can_prove { team } else { team.with(ASTAR_SHARE, astar()) }, table_bytes)
}

const MAX_BEAMS: usize = 4;

/// Finds some solution of a standard board within milliseconds, or runs dry if there is none. It
/// counts each remaining move as three of the dearest more than it is.
pub(crate) fn quick_search(puzzle: &Puzzle) -> impl Search<Puzzle> + Send {
    let heuristic = Matching::inflated(puzzle, 3 * puzzle.costs.into_iter().fold(1, u32::max));
    BestFirst::astar(puzzle, heuristic).reopen(false).start(puzzle.start)
}

struct Prover<'a> {
    search: Hierarchical<'a, Puzzle, Parts>,
    share: u32,
    table_bytes: usize,
    is_relaxed: bool,
}

/// One search that goes both ways, or one for each way and thread.
fn provers(puzzle: &Puzzle, bytes: usize, threads: usize) -> Vec<Prover<'_>> {
    let reversed = puzzle.reversed();
    let ends = || Parts::with_root(puzzle, bytes / 2).zip(Parts::with_root(&reversed, bytes / 2));
    let Some(((forward, start), (backward, goal))) = ends() else { return Vec::new() };
    let (table_bytes, is_relaxed) = (forward.bytes() + backward.bytes(), forward.is_relaxed());
    let search = Hierarchical::new(puzzle, start, forward).or_backwards(goal, backward);
    vec![Prover { search, share: HIERARCHY_SHARE, table_bytes, is_relaxed }]
}

/// Whether plain A* has no chance beside the hierarchy. It has one where the space is small, where
/// balls are so crowded that few moves commute, or where one detour is worth very many others.
pub(crate) fn suits_hierarchy(puzzle: &Puzzle) -> bool {
    use search_core::SearchSpace;
    let empty_cells = (puzzle.grid.floor & !puzzle.start.occupied()).count_ones();
    let is_even = puzzle.costs.into_iter().all(|cost| cost / 32 < puzzle.least_action_cost());
    empty_cells >= 5 && puzzle.rank_count() > 1 << 24 && is_even
}
