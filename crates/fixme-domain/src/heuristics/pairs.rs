//! The heuristic that solves pairs of colours.

use super::{DEAD_END, Matching};
use crate::parts::Parts;
use crate::{Balls, Puzzle};
use search_core::hierarchy::Refined;
use search_core::{Heuristic, Limits};

/// [`Matching`], plus what the colours must spend to get out of each other's way: the dearest of the
/// three ways to solve the board as two separate pairs of colours.
///
/// Pairs are solved when they are first needed, and remembered. If a ball moves for nothing, this
/// is no more than `Matching`.
///
/// ```
/// use fixme_domain::{Puzzle, heuristics::Pairs};
/// use search_core::Heuristic;
///
/// // Red and yellow swap places, so one of them has to step aside.
/// let puzzle = Puzzle::parse_line("RY______G YR______G")?;
/// let pairs = Pairs::new(&puzzle, 1 << 20);
/// assert_eq!(pairs.value(&pairs.init(&puzzle.start())), Some(4));
/// # Ok::<(), fixme_domain::ParseError>(())
/// ```
pub struct Pairs(Result<Refined<Puzzle, Parts>, Matching>);

impl Pairs {
    /// The share of a memory limit in which it remembers its results.
    pub(crate) const SHARE: usize = 8;

    /// The heuristic for this puzzle's goal, in about `bytes` of memory beyond [`Matching::bytes`].
    pub fn new(puzzle: &Puzzle, bytes: usize) -> Self {
        let refined = Parts::new(puzzle, bytes / 2).map(|parts| {
            let left = bytes.saturating_sub(parts.bytes() - Matching::bytes(puzzle));
            Refined::new(parts, left)
        });
        Self(refined.ok_or_else(|| Matching::new(puzzle)))
    }

    /// Stops solving pairs at this limit on time, counted from now, or on a cancel.
    #[must_use]
    pub fn within(self, limits: &Limits) -> Self {
        Self(self.0.map(|refined| refined.within(&limits.clone().nodes(u64::MAX))))
    }

    /// Whether it is likely to save more time than it takes, as on a standard big board.
    pub fn pays_off(puzzle: &Puzzle) -> bool {
        let colours = puzzle.start.0.iter().filter(|&&cells| cells != 0).count();
        Parts::suit(puzzle) && colours > 2
    }
}

impl Heuristic<Puzzle> for Pairs {
    type Memo = u32;

    #[inline]
    fn init(&self, balls: &Balls) -> u32 {
        match &self.0 {
            Ok(refined) => refined.init(balls).unwrap_or(DEAD_END),
            Err(matching) => matching.init(balls),
        }
    }

    #[inline]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum).filter(|&sum| sum != DEAD_END)
    }
}
