//! The fastest way to a cheapest solution.

use crate::heuristics::{Balanced, Counting, Matching};
use crate::parts::Parts;
use crate::{Balls, Puzzle};
use search_core::hierarchy::{Hierarchical, Hierarchy};
use search_core::{Beams, BestFirst, Search, SendPortfolio, Side, bidirectional};

/// The share of the memory for each direction's tables.
const TABLE_SHARE: usize = 8;
const MAX_BEAMS: usize = 4;
const MAX_PROVERS: usize = 8;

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

/// Like [`auto_search`]. On a hard board, up to eight threads share the proof, and more run the beams.
pub fn auto_search_on_threads(
    puzzle: &Puzzle,
    memory: usize,
    keeps_improving: bool,
    threads: usize,
) -> (impl Search<Puzzle>, usize) {
    // A prover that waits for a core misses what the others find.
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let prover_count = if threads > 1 { threads.min(cores()).min(MAX_PROVERS) } else { 1 };
    let parts = |puzzle: &Puzzle| Parts::with_root(puzzle, memory / TABLE_SHARE / prover_count);
    let ends = parts(puzzle).zip(parts(&puzzle.reversed()));
    let can_prove = ends.as_ref().is_some_and(|((forward, _), _)| !forward.is_relaxed());
    let shares = Shares::new(puzzle, keeps_improving, can_prove);
    let beam_count = threads.saturating_sub(prover_count).clamp(1, MAX_BEAMS);
    let matchings = 1 + 2 * beam_count + if shares.meeting > 0 { 4 } else { 1 };
    let mut table_bytes = matchings * Matching::bytes(puzzle);

    // Short of memory, a portfolio drops its members in this order, and it keeps the last.
    let astar = || BestFirst::astar(puzzle, Matching::new(puzzle)).start(puzzle.start);
    let mut team = SendPortfolio::new().threads(threads).with(1, quick_search(puzzle));
    if shares.meeting > 0 {
        team = team.with(shares.meeting, from_both_ends(puzzle));
    } else if can_prove && !Parts::suit(puzzle) {
        team = team.with(shares.astar, astar());
    }
    for seed in 0..beam_count as u64 {
        let towards = |&target: &Balls| Counting(Matching::towards(puzzle, target));
        let beams = Beams::new(puzzle, [puzzle.start], towards(&puzzle.goal)).reversible(towards);
        team = team.with(shares.beams, beams.seed(seed));
    }
    let more_ends = std::iter::from_fn(|| parts(puzzle).zip(parts(&puzzle.reversed())));
    let mut provers = Vec::new();
    for ((forward, start), (backward, goal)) in ends.into_iter().chain(more_ends).take(prover_count)
    {
        table_bytes += forward.bytes() + backward.bytes();
        provers.push(Hierarchical::new(puzzle, start, forward).or_backwards(goal, backward));
    }
    if provers.len() > 1 {
        Hierarchical::cooperate(&mut provers);
    }
    team = provers.into_iter().rev().fold(team, |team, prover| team.with(shares.hierarchy, prover));
    (if can_prove { team } else { team.with(shares.astar, astar()) }, table_bytes)
}

/// Of the expansions. On a roomy board, one of a best-first search takes as long as a dozen of the
/// hierarchy's, and one of a beam half as long.
struct Shares {
    hierarchy: u32,
    beams: u32,
    astar: u32,
    /// For the search from both ends, which pays where few moves commute.
    meeting: u32,
}

impl Shares {
    fn new(puzzle: &Puzzle, keeps_improving: bool, can_prove: bool) -> Self {
        let can_meet = can_prove && !puzzle.grid.has_odd_cycle();
        let (hierarchy, meeting, astar) = match puzzle.empty_cells() {
            0..=2 if can_meet => (1, 36, 0),
            3..=4 if can_meet => (16, 8, 0),
            0..=2 => (8, 0, 24),
            _ => (28, 0, 2),
        };
        Self {
            hierarchy,
            meeting,
            astar,
            beams: if keeps_improving || !can_prove { 12 } else { 8 },
        }
    }
}

pub(crate) fn from_both_ends(puzzle: &Puzzle) -> impl Search<Puzzle> + Send {
    let side = |from, puzzle_of_side: &Puzzle| {
        Side::new(puzzle, [from], Balanced::new(puzzle_of_side)).balanced()
    };
    bidirectional(side(puzzle.start, puzzle), side(puzzle.goal, &puzzle.reversed()))
}

/// Finds some solution of a standard board within milliseconds, or runs dry if there is none. It
/// counts each remaining move as three of the dearest more than it is.
pub(crate) fn quick_search(puzzle: &Puzzle) -> impl Search<Puzzle> + Send {
    let heuristic = Matching::inflated(puzzle, 3 * puzzle.costs.into_iter().fold(1, u32::max));
    BestFirst::astar(puzzle, heuristic).reopen(false).start(puzzle.start)
}
