//! Pattern databases.

use super::BuildError;
use super::sweep::{Recorder, set_bits, sweep};
use crate::{Error, Limits, Observer, Unrank};
use std::fmt;

const UNREACHABLE: u8 = u8::MAX;

/// The exact distance to a goal from every state of an abstract space, a byte each.
///
/// If the abstraction keeps every real move at no greater cost, and maps real goals to abstract
/// ones, a look-up is an admissible heuristic. Costs must be integers, and distances above 254 are
/// stored as 254. Building takes three more bits for each rank, and one for each unit of the
/// greatest cost beyond 1. `examples/pattern_database.rs` has a whole puzzle.
///
/// ```
/// use search_core::{Limits, Rank, SearchSpace, Unrank, table::PatternDatabase};
///
/// /// One wheel of a combination lock.
/// struct Wheel;
///
/// impl SearchSpace for Wheel {
///     type State = u64;
///     type Action = u64;
///     type Cost = u32;
///     fn actions(&self, _: &u64) -> impl Iterator<Item = u64> { [1, 9].into_iter() }
///     fn apply(&self, digit: &mut u64, turn: u64) -> u32 { *digit = (*digit + turn) % 10; 1 }
///     fn is_goal(&self, digit: &u64) -> bool { *digit == 0 }
/// }
/// impl Rank for Wheel {
///     fn rank_count(&self) -> u64 { 10 }
///     fn rank(&self, digit: &u64) -> u64 { *digit }
/// }
/// impl Unrank for Wheel {
///     fn unrank(&self, rank: u64) -> u64 { rank }
/// }
///
/// let table = PatternDatabase::build(&Wheel, [0], &Limits::none())?;
/// assert_eq!(table.get(7), Some(3));
/// # Ok::<(), search_core::table::BuildError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PatternDatabase(Vec<u8>);

impl PatternDatabase {
    /// Builds the table whose entries are the ranks of `space`.
    pub fn build<S: Unrank>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Result<Self, BuildError> {
        Self::build_grouped(space, goals, 1, limits, &mut ())
    }

    /// Builds a smaller table, in which entry `e` is the least distance among the `group` ranks
    /// from `e * group` on. For sliding tiles this leaves out where the blank is. Such a table is
    /// still admissible, but may be inconsistent.
    pub fn build_grouped<S: Unrank>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        group: u64,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Self, BuildError> {
        let recorder = LeastOfGroup { rank_count: space.rank_count(), group: group.max(1) };
        sweep(space, goals, &recorder, limits, observer).map(Self)
    }

    /// The distance in `entry`, or `None` if no goal can be reached from there.
    ///
    /// # Panics
    ///
    /// If there is no such entry.
    #[inline(always)]
    pub fn get(&self, entry: usize) -> Option<u8> {
        Some(self.0[entry]).filter(|&distance| distance != UNREACHABLE)
    }

    /// The table for storing: each entry's distance, or 255 if it has none.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Takes back what [`as_bytes`](Self::as_bytes) gave. Nothing is checked, so keep a checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PatternDatabase({} entries)", self.0.len())
    }
}

struct LeastOfGroup {
    rank_count: u64,
    group: u64,
}

impl Recorder for LeastOfGroup {
    const NEEDS_UNIT_COSTS: bool = false;

    fn blank(&self) -> (u64, u8) {
        (self.rank_count.div_ceil(self.group), UNREACHABLE)
    }

    #[inline]
    fn record(
        &self,
        table: &mut [u8],
        distance: u64,
        word: usize,
        ranks: u64,
        seen: &mut u64,
    ) -> Result<u64, Error> {
        let ranks = ranks & !*seen;
        *seen |= ranks;
        let distance = distance.min(u64::from(UNREACHABLE - 1)) as u8;
        for bit in set_bits(ranks) {
            let entry = &mut table[((word as u64 * 64 + bit) / self.group) as usize];
            *entry = distance.min(*entry);
        }
        Ok(ranks)
    }
}
