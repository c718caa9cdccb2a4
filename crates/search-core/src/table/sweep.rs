//! Visits a whole space in order of distance, with a few bits for each state.
//!
//! Threads queue their writes for the parts of one array, each part with a lock. So nothing needs
//! atomics, and cache misses overlap.

use super::BuildError;
use super::faults::{goal_not_given, no_way_back};
use super::progress::{Pace, Progress, watched};
use super::sharing::{Pieces, ROW, Shards, lock};
use crate::cost::Arithmetic;
use crate::memory::{Budget, OutOfMemory};
use crate::run::{Halt, successor};
use crate::{Error, Limits, Observer, Unrank};
use std::collections::BTreeMap;
use std::sync::Mutex;

type Bits = Vec<u64>;

/// The words of a layer that a thread takes at a time.
const PIECE: usize = 256;

/// What is made of the distances.
pub(super) trait Encoding {
    /// Whether it keeps distances modulo 3. Every action must then cost 1, and none may lead to a rank
    /// that is `seen`.
    const IS_MODULO: bool;

    /// Whether it is an error to come to a goal that was not given.
    fn checks_goals(&self) -> bool;

    /// The size of the table, and the byte that it starts out filled with.
    fn blank(&self) -> (u64, u8);

    /// The number of entries.
    fn entries(&self) -> u64;

    /// Records that the ranks in `layer` were reached at `distance`, leaves only the new ones in it,
    /// and returns how many entries that has filled. `seen` is the recorder's own, at first zeros.
    ///
    /// Distances come in rising order.
    fn record(&self, table: &mut [u8], distance: u64, layer: &mut [u64], seen: &mut [u64]) -> u64;
}

/// The numbers of the set bits, lowest first.
#[inline]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros().into());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Who expands a layer. Only a space that is `Sync` can have more than one thread.
pub(super) trait Crew<S> {
    fn threads(&self, expansions: u64, progress: &Progress) -> usize;
    fn expand(threads: usize, layer: &Layer<S>, progress: &mut Progress) -> Result<(), Halt>;
}

pub(super) struct Alone;

impl<S: Unrank> Crew<S> for Alone {
    fn threads(&self, _: u64, _: &Progress) -> usize {
        1
    }

    fn expand(_: usize, layer: &Layer<S>, progress: &mut Progress) -> Result<(), Halt> {
        progress.alone(&|pace| layer.expand(pace))
    }
}

/// So many threads, or as many as the limits allow.
#[cfg(feature = "parallel")]
pub(super) struct Together(pub Option<usize>);

#[cfg(feature = "parallel")]
impl<S: Unrank + Sync> Crew<S> for Together {
    fn threads(&self, expansions: u64, progress: &Progress) -> usize {
        progress.threads_for(expansions, self.0)
    }

    fn expand(threads: usize, layer: &Layer<S>, progress: &mut Progress) -> Result<(), Halt> {
        progress.together(threads, &|pace| layer.expand(pace))
    }
}

/// Builds the table that `recorder` describes.
pub(super) fn sweep<S: Unrank, R: Encoding, C: Crew<S>>(
    space: &S,
    goals: impl IntoIterator<Item = S::State>,
    (recorder, crew): (&R, &C),
    limits: &Limits,
    observer: &mut dyn Observer<S>,
) -> Result<Vec<u8>, BuildError> {
    watched(limits, observer, |progress| {
        let fit = |len: u64| usize::try_from(len).or(Err(OutOfMemory));
        let (rank_count, (table_len, blank)) = (space.rank_count(), recorder.blank());
        let (words, table_len) = (fit(rank_count.div_ceil(64))?, fit(table_len)?);
        let budget = &mut progress.work.budget;
        // Asking for all of it first fails at once, not after gigabytes have been filled.
        budget.clone().charge(table_len.saturating_add(words.saturating_mul(3 * 8)))?;
        let mut table = budget.filled(table_len, blank)?;
        let (mut seen, mut current) = (budget.filled(words, 0u64)?, budget.filled(words, 0u64)?);
        let (mut next, mut farther) = (budget.filled(words, 0u64)?, BTreeMap::new());
        // A backward or abstract space need not say what its goals are.
        let mut knows_goals = recorder.checks_goals();
        for goal in goals {
            knows_goals &= space.is_goal(&goal);
            let rank = Some(space.rank(&goal)).filter(|&rank| rank < rank_count);
            mark(&mut current, rank.ok_or(Error::InvalidRank)?);
        }
        progress.total = recorder.entries();
        loop {
            let distance = progress.distance;
            let filled = recorder.record(&mut table, distance, &mut current, &mut seen);
            let count = count_ranks(&current);
            if count > 0 {
                progress.begin_stage(count, filled);
                progress.poll()?;
                if space.spread(&current, &mut next) {
                    progress.work.stats.expanded += count;
                } else {
                    let (threads, mut budget) =
                        (crew.threads(count, progress), progress.work.budget.clone());
                    let layer = Layer {
                        space,
                        ranks: &current,
                        distance,
                        needs_unit_costs: R::IS_MODULO,
                        refuses_goals: knows_goals && distance > 0,
                        pieces: Pieces::new(0..words, PIECE),
                        next: Shards::new(&mut next, 6, threads),
                        farther: Mutex::new((&mut farther, &mut budget)),
                    };
                    C::expand(threads, &layer, progress)?;
                    progress.work.budget = budget;
                }
                if R::IS_MODULO {
                    check_ways_back(space, &current, (&next, &seen))?;
                }
                current.fill(0);
            }
            if !farther.contains_key(&distance) {
                std::mem::swap(&mut current, &mut next);
                progress.distance = match farther.first_key_value() {
                    _ if current.iter().any(|&ranks| ranks != 0) => distance + 1,
                    Some((&nearest, _)) => nearest,
                    None => return Ok(table),
                };
            }
            if let Some(layer) = farther.remove(&progress.distance) {
                current.iter_mut().zip(&layer).for_each(|(ranks, more)| *ranks |= more);
                progress.work.budget.free(layer);
            }
        }
    })
}

/// An action that gains two at once has no inverse, and distances modulo 3 would mislead.
fn check_ways_back<S: Unrank>(
    space: &S,
    layer: &[u64],
    (next, old): (&[u64], &[u64]),
) -> Result<(), Error> {
    if next.iter().zip(old).all(|(next, old)| next & old == 0) {
        return Ok(());
    }
    let is_old = |state: &S::State| {
        let rank = space.rank(state);
        old.get((rank / 64) as usize).is_some_and(|word| word >> (rank % 64) & 1 == 1)
    };
    let ranks = layer
        .iter()
        .zip(0u64..)
        .flat_map(|(&bits, word)| set_bits(bits).map(move |bit| word * 64 + bit));
    for from in ranks.map(|rank| space.unrank(rank)) {
        if let Some(to) =
            space.actions(&from).map(|action| successor(space, &from, action).0).find(is_old)
        {
            return Err(no_way_back(
                space,
                &from,
                &to,
                "A distance table needs an inverse for every move: use a `PatternDatabase` of backward moves.",
            ));
        }
    }
    Err(Error::UnrepeatablePath)
}

fn count_ranks(layer: &[u64]) -> u64 {
    layer.iter().filter(|&&ranks| ranks != 0).map(|ranks| u64::from(ranks.count_ones())).sum()
}

#[inline]
fn mark(ranks: &mut [u64], rank: u64) {
    ranks[(rank / 64) as usize] |= 1 << (rank % 64);
}

/// The ranks at one distance, and the sets for the distances to come. Successors are marked without
/// a look at what was seen, which lets the cache misses overlap; seen ranks are masked out later.
pub(super) struct Layer<'a, S> {
    space: &'a S,
    ranks: &'a [u64],
    distance: u64,
    needs_unit_costs: bool,
    refuses_goals: bool,
    pieces: Pieces,
    /// The set for one more than this distance, where nearly all successors go.
    next: Shards<'a, u64>,
    /// The others, with this distance again after an action that costs nothing.
    farther: Mutex<(&'a mut BTreeMap<u64, Bits>, &'a mut Budget)>,
}

impl<S: Unrank> Layer<'_, S> {
    fn expand(&self, pace: &mut Pace) -> Result<(), Halt> {
        let (space, rank_count) = (self.space, self.space.rank_count());
        let (mut outbox, mut next, mut others) = (self.next.outbox(mark), Vec::new(), Vec::new());
        while let Some(words) = self.pieces.take() {
            for (word, &ranks) in words.clone().zip(&self.ranks[words]) {
                for bit in set_bits(ranks) {
                    pace.count_expansion()?;
                    let state = space.unrank(word as u64 * 64 + bit);
                    if self.refuses_goals && space.is_goal(&state) {
                        return Err(goal_not_given(&state).into());
                    }
                    // A chain of iterators is much faster this way than in a `for` loop.
                    space.actions(&state).for_each(|action| {
                        let mut child = state.clone();
                        let (cost, rank) = (space.apply(&mut child, action), space.rank(&child));
                        if cost.to_code() == 1 && rank < rank_count {
                            next.push(rank);
                        } else {
                            others.push((rank, cost));
                        }
                    });
                    if next.len() + others.len() >= ROW {
                        pace.generated += (next.len() + others.len()) as u64;
                        outbox.send(&mut next);
                        self.mark_farther(&mut others)?;
                    }
                }
            }
        }
        pace.generated += (next.len() + others.len()) as u64;
        outbox.send(&mut next);
        self.mark_farther(&mut others)
    }

    #[inline(never)]
    fn mark_farther(&self, successors: &mut Vec<(u64, S::Cost)>) -> Result<(), Halt> {
        if successors.is_empty() {
            return Ok(());
        }
        let (layers, budget) = &mut *lock(&self.farther);
        for (rank, cost) in successors.drain(..) {
            if rank >= self.space.rank_count() {
                return Err(Error::InvalidRank.into());
            } else if !cost.is_valid() {
                return Err(Error::InvalidCost.into());
            } else if self.needs_unit_costs {
                return Err(Error::UnsupportedCost.into());
            }
            let distance = self.distance.checked_add(cost.to_code()).ok_or(Error::CostOverflow)?;
            let layer = layers.entry(distance).or_default();
            if layer.is_empty() {
                *layer = budget.filled(self.ranks.len(), 0)?;
            }
            mark(layer, rank);
        }
        Ok(())
    }
}
