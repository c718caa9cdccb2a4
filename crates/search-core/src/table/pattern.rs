//! Pattern databases.

use super::BuildError;
use super::sweep::{Alone, Encoding, set_bits, sweep};
use crate::heuristic::ledger::{Ledger, MOST_STATES};
use crate::heuristic::origin::{Assumed, Origin};
use crate::memory::Budget;
use crate::space::hash::prefetch;
use crate::{Limits, Observer, StopReason, Unrank};
use std::fmt;

const UNREACHABLE: u8 = u8::MAX;

/// The exact distance to a goal from every state of an abstract space, a byte each.
///
/// If the abstraction keeps every real move at no greater cost, and maps real goals to abstract
/// ones, a look-up is an admissible heuristic. Costs must be integers, and distances above 254 are
/// stored as 254. Building takes three more bits for each rank, and one for each unit of the
/// greatest cost beyond 1. `examples/pattern_database.rs` has a whole puzzle.
///
/// Searches [audit](super#what-is-checked) it within [`Table::dense`](super::Table::dense) or
/// [`Additive`](super::Additive). They cannot see it behind a heuristic of your own.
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
pub struct PatternDatabase(Vec<u8>, Ledger);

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
        sweep(space, goals, (&recorder, &Alone), limits, observer).map(Self::from_bytes)
    }

    /// Like [`build_grouped`](Self::build_grouped), on so many `threads` or else as many as the
    /// [limits](Limits::threads) allow. The table is the same. A `group` of 1 gives that of [`build`](Self::build).
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn build_in_parallel<S: Unrank + Sync>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        group: u64,
        threads: Option<usize>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Self, BuildError> {
        let recorder = LeastOfGroup { rank_count: space.rank_count(), group: group.max(1) };
        sweep(space, goals, (&recorder, &super::sweep::Together(threads)), limits, observer)
            .map(Self::from_bytes)
    }

    /// The distance in `entry`, or `None` if no goal can be reached from there.
    ///
    /// # Panics
    ///
    /// If there is no such entry.
    #[inline]
    pub fn get(&self, entry: usize) -> Option<u8> {
        Some(self.0[entry]).filter(|&distance| distance != UNREACHABLE)
    }

    /// Starts loading `entry` into the processor's cache, for [`Heuristic::foresee`](crate::Heuristic::foresee).
    #[inline]
    pub fn prefetch(&self, entry: usize) {
        self.0.get(entry).inspect(|&byte| prefetch(byte));
    }

    /// The table for storing: each entry's distance, or 255 if it has none.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Takes back what [`as_bytes`](Self::as_bytes) gave. Nothing is checked, so keep a checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes, Ledger::default())
    }

    /// A table of so many entries, all 0 until `fill` sets them, in memory that suits look-ups at
    /// random. It is for laying a built table out in another order.
    pub fn filled_by(entries: usize, fill: impl FnOnce(&mut [u8])) -> Result<Self, BuildError> {
        let mut bytes = Budget::default()
            .filled(entries, 0)
            .or(Err(BuildError::Stopped(StopReason::Memory)))?;
        fill(&mut bytes);
        Ok(Self::from_bytes(bytes))
    }

    #[inline]
    pub(super) fn origin<State>(&self) -> Origin<'_, State> {
        let assumed = Assumed::RELAXED | Assumed::REVERSIBLE | Assumed::SAME_PUZZLE;
        Origin::of_dense_table(&self.1, self.0.len() as u64, assumed)
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0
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

impl Encoding for LeastOfGroup {
    const IS_MODULO: bool = false;

    /// A backward space may have other goals, so this is left to the searches where they can walk
    /// all of it. In a group, a goal may share its entry with one that was given.
    fn checks_goals(&self) -> bool {
        self.group == 1 && self.rank_count > MOST_STATES as u64
    }

    fn blank(&self) -> (u64, u8) {
        (self.rank_count.div_ceil(self.group), UNREACHABLE)
    }

    fn entries(&self) -> u64 {
        self.blank().0
    }

    fn record(&self, table: &mut [u8], distance: u64, layer: &mut [u64], seen: &mut [u64]) -> u64 {
        let (distance, mut filled) = (distance.min(u64::from(UNREACHABLE - 1)) as u8, 0);
        for ((ranks, seen), word) in layer.iter_mut().zip(seen).zip(0u64..) {
            if *ranks == 0 {
                continue;
            }
            *ranks &= !*seen;
            *seen |= *ranks;
            for rank in set_bits(*ranks).map(|bit| word * 64 + bit) {
                // A division takes longer than all the rest.
                let entry =
                    &mut table[if self.group <= 1 { rank } else { rank / self.group } as usize];
                filled += u64::from(*entry == UNREACHABLE);
                *entry = distance.min(*entry);
            }
        }
        filled
    }
}
