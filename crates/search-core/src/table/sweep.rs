//! Visits a whole space in order of distance, with a few bits for each state.

use super::BuildError;
use crate::cost::Arithmetic;
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::{Budget, OutOfMemory};
use crate::space::successor;
use crate::{Error, Limits, Observer, Unrank};
use std::collections::BTreeMap;

type Bits = Vec<u64>;

/// What is made of the distances.
pub(super) trait Recorder {
    /// Whether any cost but 1 is an error.
    const NEEDS_UNIT_COSTS: bool;

    /// The size of the table, and the byte that it starts out filled with.
    fn blank(&self) -> (u64, u8);

    /// The ranks `64 * word + i`, for each bit `i` of `ranks`, are at `distance`. Distances come
    /// in rising order.
    fn record(&self, table: &mut [u8], distance: u64, word: usize, ranks: u64);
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

/// Builds the table that `recorder` describes. The observer's lower bound is the current distance.
pub(super) fn sweep<S: Unrank, R: Recorder>(
    space: &S,
    goals: impl IntoIterator<Item = S::State>,
    recorder: &R,
    limits: &Limits,
    observer: &mut dyn Observer<S>,
) -> Result<Vec<u8>, BuildError> {
    let mut ledger = Ledger::new(Budget::new(limits.memory.unwrap_or(usize::MAX)));
    let mut meter = Meter::new(limits, observer, &ledger.stats);
    run(space, goals, recorder, &mut ledger, &mut meter).map_err(|halt| match halt {
        Halt::Stop(reason) => BuildError::Stopped(reason),
        Halt::Fault(error) => BuildError::Search(error),
    })
}

/// A set of ranks for each distance that is still to come. Successors are marked without a look at
/// what was seen, which lets the cache misses overlap; seen ranks are masked out a word at a time.
struct Layers {
    words: usize,
    rank_count: u64,
    /// The set for one more than the current distance, where nearly all successors go.
    next: Bits,
    /// The others, with the current distance again after an action that costs nothing.
    farther: BTreeMap<u64, Bits>,
}

impl Layers {
    #[inline]
    fn mark(
        &mut self,
        rank: u64,
        distance: u64,
        cost: u64,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if rank >= self.rank_count {
            return Err(Error::InvalidRank.into());
        }
        let layer = if cost == 1 { &mut self.next } else { self.other(distance, cost, budget)? };
        layer[rank as usize / 64] |= 1 << (rank % 64);
        Ok(())
    }

    fn other(&mut self, distance: u64, cost: u64, budget: &mut Budget) -> Result<&mut Bits, Halt> {
        let distance = distance.checked_add(cost).ok_or(Error::CostOverflow)?;
        let layer = self.farther.entry(distance).or_default();
        if layer.is_empty() {
            *layer = budget.filled(self.words, 0)?;
        }
        Ok(layer)
    }
}

fn run<S: Unrank, R: Recorder>(
    space: &S,
    goals: impl IntoIterator<Item = S::State>,
    recorder: &R,
    ledger: &mut Ledger<S>,
    meter: &mut Meter<S>,
) -> Result<Vec<u8>, Halt> {
    if !S::Cost::IS_EXACT {
        return Err(Error::UnsupportedCost.into());
    }
    let fit = |len: u64| usize::try_from(len).or(Err(OutOfMemory));
    let (rank_count, (table_len, blank)) = (space.rank_count(), recorder.blank());
    let (words, table_len) = (fit(rank_count.div_ceil(64))?, fit(table_len)?);
    // Asking for all of it first fails at once, not after gigabytes have been filled.
    ledger.budget.clone().charge(table_len.saturating_add(words.saturating_mul(3 * 8)))?;
    let mut table = ledger.budget.filled(table_len, blank)?;
    let mut seen = ledger.budget.filled(words, 0u64)?;
    let mut current = ledger.budget.filled(words, 0u64)?;
    let next = ledger.budget.filled(words, 0)?;
    let mut layers = Layers { words, rank_count, next, farther: BTreeMap::new() };
    for goal in goals {
        layers.mark(space.rank(&goal), 0, 1, &mut ledger.budget)?;
    }
    std::mem::swap(&mut current, &mut layers.next);

    let mut distance = 0;
    loop {
        ledger.lower = distance;
        let mut count = 0;
        for (word, (ranks, seen)) in current.iter_mut().zip(&mut seen).enumerate() {
            *ranks &= !*seen;
            if *ranks != 0 {
                *seen |= *ranks;
                count += u64::from(ranks.count_ones());
                recorder.record(&mut table, distance, word, *ranks);
            }
        }
        if count > 0 {
            meter.poll(ledger)?;
            if space.spread(&current, &mut layers.next) {
                ledger.stats.expanded += count;
            } else {
                expand::<S, R>(space, &current, &mut layers, ledger, meter)?;
            }
            current.fill(0);
        }
        if !layers.farther.contains_key(&distance) {
            std::mem::swap(&mut current, &mut layers.next);
            distance = match layers.farther.first_key_value() {
                _ if current.iter().any(|&ranks| ranks != 0) => distance + 1,
                Some((&nearest, _)) => nearest,
                None => return Ok(table),
            };
        }
        if let Some(layer) = layers.farther.remove(&distance) {
            current.iter_mut().zip(&layer).for_each(|(ranks, more)| *ranks |= more);
            ledger.budget.free(layer);
        }
    }
}

fn expand<S: Unrank, R: Recorder>(
    space: &S,
    layer: &[u64],
    layers: &mut Layers,
    ledger: &mut Ledger<S>,
    meter: &mut Meter<S>,
) -> Result<(), Halt> {
    let distance = ledger.lower;
    for (&ranks, word) in layer.iter().zip(0u64..) {
        for bit in set_bits(ranks) {
            meter.check(ledger)?;
            ledger.stats.expanded += 1;
            let state = space.unrank(word * 64 + bit);
            for action in space.actions(&state) {
                let (child, cost) = successor(space, &state, action);
                if !cost.is_valid() {
                    return Err(Error::InvalidCost.into());
                }
                if R::NEEDS_UNIT_COSTS && cost.level() != 1 {
                    return Err(Error::UnsupportedCost.into());
                }
                ledger.stats.generated += 1;
                layers.mark(space.rank(&child), distance, cost.level(), &mut ledger.budget)?;
            }
        }
    }
    Ok(())
}
