//! A complete breadth-first table in two bits a state.

use super::BuildError;
use super::sweep::{Alone, Encoding, sweep};
use crate::heuristic::Zero;
use crate::heuristic::ledger::Ledger;
use crate::heuristic::origin::{Assumed, Origin};
use crate::run::audit::{Audit, Subject};
use crate::run::witness::show;
use crate::run::{Ending, Evidence, Halt, Run, Total, Tracker, replay, successor};
use crate::{Error, Limits, Observer, Rank, SearchResult, Unrank};
use std::fmt;

/// The distance to the nearest goal from every state, modulo 3. That is enough to tell which
/// neighbour is nearer, and so to read off a shortest solution without a search.
///
/// Every action must cost 1 and have an inverse. Its answers are [checked](super#what-is-checked) as
/// a search's are, so "no solution" takes a walk through all that the start can reach. The table takes
/// two bits for each rank, and building it three more.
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
pub struct DistanceTable(Vec<u8>, Ledger);

impl DistanceTable {
    /// Builds the table. `goals` must be all the goals of `space`. The observer's lower bound is
    /// the distance that has been reached.
    pub fn build<S: Unrank>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Self, BuildError> {
        sweep(space, goals, (&ModuloThree(space.rank_count()), &Alone), limits, observer)
            .map(Self::from_bytes)
    }

    /// Like [`build`](Self::build), on so many `threads` or else as many as the limits allow. A
    /// space that [spreads](Unrank::spread) its layers does that on one.
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn build_in_parallel<S: Unrank + Sync>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        threads: Option<usize>,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> Result<Self, BuildError> {
        let (recorder, crew) = (ModuloThree(space.rank_count()), super::sweep::Together(threads));
        sweep(space, goals, (&recorder, &crew), limits, observer).map(Self::from_bytes)
    }

    /// A shortest solution from `start`, or the proof that there is none.
    pub fn solve<S: Rank>(&self, space: &S, start: S::State) -> SearchResult<S> {
        solve(space, start, &self.1, |index| self.0.get(usize::try_from(index).ok()?).copied())
    }

    /// Like [`solve`](Self::solve), for a table that is not in memory. `byte` returns one byte of
    /// [`as_bytes`](Self::as_bytes); if it cannot, the result is [`Error::InvalidRank`].
    pub fn solve_stored<S: Rank>(
        space: &S,
        start: S::State,
        byte: impl FnMut(u64) -> Option<u8>,
    ) -> SearchResult<S> {
        solve(space, start, &Ledger::spent(), byte)
    }

    /// The table for storing. A rank's code is 0 if it has no solution, and otherwise 1 plus its
    /// distance modulo 3. Bit `r % 8` of bytes `r / 8 * 2` and the next hold its low and high bit.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Takes back what [`as_bytes`](Self::as_bytes) gave. Nothing is checked, so keep a checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes, Ledger::default())
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DistanceTable({} bytes)", self.0.len())
    }
}

fn solve<S: Rank>(
    space: &S,
    start: S::State,
    ledger: &Ledger,
    mut byte: impl FnMut(u64) -> Option<u8>,
) -> SearchResult<S> {
    let code_of = |state: &S::State| {
        let rank = space.rank(state);
        let mut bit = |plane| Some(byte(rank / 8 * 2 + plane)? >> (rank % 8) & 1);
        bit(0).zip(bit(1)).map(|(low, high)| low | high << 1).ok_or(Error::InvalidRank)
    };
    let origin = Origin::of_dense_table(
        ledger,
        space.rank_count(),
        Assumed::REVERSIBLE | Assumed::SAME_PUZZLE,
    );
    let subject = Subject { tables: Some(origin), ..Subject::new(space, &Zero) };
    Tracker::for_space(space).run(&Limits::none(), &mut (), |run| {
        let ended = descend(space, start.clone(), code_of, run);
        Audit::new(vec![start]).check(&subject, &ended, &Vec::new, run)?;
        ended
    })
}

fn descend<S: Rank>(
    space: &S,
    start: S::State,
    mut code_of: impl FnMut(&S::State) -> Result<u8, Error>,
    run: &mut Run<S>,
) -> Result<Ending, Halt> {
    let mut code = code_of(&start)?;
    if code == 0 {
        return Ok(Ending::Exhausted);
    }
    let mut states = vec![start];
    while let Some(state) = states.last().filter(|state| !space.is_goal(state)) {
        run.stats().expanded += 1;
        code = (code + 1) % 3 + 1;
        let mut nearer = None;
        for action in space.actions(state) {
            run.stats().generated += 1;
            let (child, _) = successor(space, state, action);
            if code_of(&child)? == code {
                nearer = Some(child);
                break;
            }
        }
        let is_circling = run.stats().expanded > space.rank_count();
        let astray = || {
            let cure = "Build the table again from this puzzle and its goals. Every move needs an inverse.";
            Error::unsound(
                format!("the table leads to no goal from the state {}", show(state)),
                cure,
            )
        };
        states.push(nearer.filter(|_| !is_circling).ok_or_else(astray)?);
    }
    run.stats().max_depth = run.stats().expanded;
    let path = replay(space, states)?;
    // Each action came one nearer, and none can come more.
    run.prove(Evidence::no_solution_below(Total::of(path.cost)?));
    run.offer(path);
    Ok(Ending::Found)
}

struct ModuloThree(u64);

impl Encoding for ModuloThree {
    const IS_MODULO: bool = true;

    fn checks_goals(&self) -> bool {
        true
    }

    fn blank(&self) -> (u64, u8) {
        (self.0.div_ceil(64) * 16, 0)
    }

    fn entries(&self) -> u64 {
        self.0
    }

    /// `old` gets the ranks that are at least two actions nearer.
    fn record(&self, table: &mut [u8], distance: u64, layer: &mut [u64], old: &mut [u64]) -> u64 {
        let (mut filled, code) = (0, (distance % 3 + 1) as u8);
        for ((ranks, old), bytes) in layer.iter_mut().zip(old).zip(table.as_chunks_mut::<16>().0) {
            let plane =
                |bit: usize| u64::from_le_bytes(std::array::from_fn(|byte| bytes[2 * byte + bit]));
            let (low, high) = (plane(0), plane(1));
            // The code of the distance two less.
            *old |= [!low & high, low & high, low & !high][usize::from(code - 1)];
            *ranks &= !(low | high);
            if *ranks != 0 {
                filled += u64::from(ranks.count_ones());
                for (planes, new) in bytes.chunks_exact_mut(2).zip(ranks.to_le_bytes()) {
                    planes[0] |= new * (code & 1);
                    planes[1] |= new * (code >> 1);
                }
            }
        }
        filled
    }
}
