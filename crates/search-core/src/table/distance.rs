//! A complete breadth-first table in two bits a state.

use super::BuildError;
use super::sweep::{Recorder, sweep};
use crate::ledger::Ledger;
use crate::memory::Budget;
use crate::path::replay;
use crate::space::successor;
use crate::{Error, Guarantee, Limits, Observer, Rank, SearchResult, Status, Unrank};
use std::fmt;

/// The distance to the nearest goal from every state, modulo 3. That is enough to tell which
/// neighbour is nearer, and so to read off a shortest solution without a search.
///
/// Every action must cost 1 and have an inverse. The table takes two bits for each rank, and
/// building it three more.
///
/// ```
/// use search_core::{Limits, Rank, SearchSpace, Unrank, table::DistanceTable};
///
/// struct Ring;
///
/// impl SearchSpace for Ring {
///     type State = u64;
///     type Action = u64;
///     type Cost = u32;
///     fn actions(&self, _: &u64) -> impl Iterator<Item = u64> { [1, 99].into_iter() }
///     fn apply(&self, at: &mut u64, step: u64) -> u32 { *at = (*at + step) % 100; 1 }
///     fn is_goal(&self, at: &u64) -> bool { *at == 0 }
/// }
/// impl Rank for Ring {
///     fn rank_count(&self) -> u64 { 100 }
///     fn rank(&self, at: &u64) -> u64 { *at }
/// }
/// impl Unrank for Ring {
///     fn unrank(&self, rank: u64) -> u64 { rank }
/// }
///
/// let table = DistanceTable::build(&Ring, [0], &Limits::none(), &mut ())?;
/// assert_eq!(table.solve(&Ring, 70)?.cost(), Some(30));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DistanceTable(Vec<u8>);

impl DistanceTable {
    /// Builds the table. `goals` must be all the goals of `space`. The observer's lower bound is
    /// the distance that has been reached.
    pub fn build<S: Unrank>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Self, BuildError> {
        sweep(space, goals, &ModuloThree(space.rank_count()), limits, observer).map(Self)
    }

    /// A shortest solution from `start`, or the proof that there is none.
    pub fn solve<S: Rank>(&self, space: &S, start: S::State) -> SearchResult<S> {
        Self::solve_stored(space, start, |index| self.0.get(usize::try_from(index).ok()?).copied())
    }

    /// Like [`solve`](Self::solve), for a table that is not in memory. `byte` returns one byte of
    /// [`as_bytes`](Self::as_bytes); if it cannot, the result is [`Error::InvalidRank`].
    pub fn solve_stored<S: Rank>(
        space: &S,
        start: S::State,
        mut byte: impl FnMut(u64) -> Option<u8>,
    ) -> SearchResult<S> {
        let mut code_of = |state: &S::State| {
            let rank = space.rank(state);
            let mut bit = |plane| Some(byte(rank / 8 * 2 + plane)? >> (rank % 8) & 1);
            bit(0).zip(bit(1)).map(|(low, high)| low | high << 1).ok_or(Error::InvalidRank)
        };
        Ledger::<S>::new(Budget::default()).run(&Limits::none(), &mut (), |ledger, meter| {
            let mut code = code_of(&start)?;
            if code == 0 {
                return Ok(Status::Exhausted);
            }
            let mut states = vec![start];
            while let Some(state) = states.last().filter(|state| !space.is_goal(state)) {
                ledger.stats.expanded += 1;
                code = (code + 1) % 3 + 1;
                let mut nearer = None;
                for action in space.actions(state) {
                    ledger.stats.generated += 1;
                    let (child, _) = successor(space, state, action);
                    if code_of(&child)? == code {
                        nearer = Some(child);
                        break;
                    }
                }
                // Only a table of another space leads nowhere, or round in a circle.
                let is_circling = ledger.stats.expanded > space.rank_count();
                states.push(nearer.filter(|_| !is_circling).ok_or(Error::UnrepeatablePath)?);
            }
            ledger.stats.max_depth = ledger.stats.expanded;
            ledger.offer(replay(space, states)?, meter);
            Ok(Status::Solved(Guarantee::Cheapest))
        })
    }

    /// The table for storing. A rank's code is 0 if it has no solution, and otherwise 1 plus its
    /// distance modulo 3. Bit `r % 8` of bytes `r / 8 * 2` and the next hold its low and high bit.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Takes back what [`as_bytes`](Self::as_bytes) gave. Nothing is checked, so keep a checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DistanceTable({} bytes)", self.0.len())
    }
}

struct ModuloThree(u64);

impl Recorder for ModuloThree {
    const NEEDS_UNIT_COSTS: bool = true;

    fn blank(&self) -> (u64, u8) {
        (self.0.div_ceil(64) * 16, 0)
    }

    #[inline]
    fn record(&self, table: &mut [u8], distance: u64, word: usize, ranks: u64) {
        let code = (distance % 3 + 1) as u8;
        for (planes, ranks) in table[word * 16..][..16].chunks_exact_mut(2).zip(ranks.to_le_bytes())
        {
            planes[0] |= ranks * (code & 1);
            planes[1] |= ranks * (code >> 1);
        }
    }
}
