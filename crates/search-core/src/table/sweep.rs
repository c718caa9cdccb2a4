//! Visits a whole space in order of distance, with a few bits for each state.

use super::BuildError;
use crate::cost::Arithmetic;
use crate::engine::successor;
use crate::engine::{Halt, LimitWatch, Work};
use crate::memory::{Budget, OutOfMemory};
use crate::{Error, Limits, Observer, Unrank};
use std::collections::BTreeMap;

type Bits = Vec<u64>;

/// What is made of the distances.
pub(super) trait Recorder {
    /// Whether any cost but 1 is an error.
    const NEEDS_UNIT_COSTS: bool;

    /// The size of the table, and the byte that it starts out filled with.
    fn blank(&self) -> (u64, u8);

    /// The ranks `64 * word + i`, for each bit `i` of `ranks`, were reached at `distance`. Records
    /// and returns those that are new. `seen` is a word of the recorder's own, at first zero.
    ///
    /// It is called for every word at each distance, and distances come in rising order.
    fn record(
        &self,
        table: &mut [u8],
        distance: u64,
        word: usize,
        ranks: u64,
        seen: &mut u64,
    ) -> Result<u64, Error>;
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
    let work = Work { budget: Budget::new(limits.memory.unwrap_or(usize::MAX)), ..Work::default() };
    let watch = LimitWatch::new(limits, 0, observer.is_listening()).map_err(BuildError::Search)?;
    let mut progress = Progress { work, distance: 0, watch, limits, observer };
    run(space, goals, recorder, &mut progress).map_err(|halt| match halt {
        Halt::Stop(reason) => BuildError::Stopped(reason),
        Halt::Fault(error) => BuildError::Search(error),
    })
}

struct Progress<'r, S> {
    work: Work,
    distance: u64,
    watch: LimitWatch,
    limits: &'r Limits,
    observer: &'r mut dyn Observer<S>,
}

impl<S: Unrank> Progress<'_, S> {
    fn poll(&mut self) -> Result<(), Halt> {
        if self.watch.poll(self.limits, self.work.stats.expanded)? {
            let stats = self.work.stats_after(self.watch.elapsed());
            self.observer.progress(&stats, S::Cost::from_code(self.distance));
        }
        Ok(())
    }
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
    progress: &mut Progress<S>,
) -> Result<Vec<u8>, Halt> {
    if !S::Cost::IS_EXACT {
        return Err(Error::UnsupportedCost.into());
    }
    let fit = |len: u64| usize::try_from(len).or(Err(OutOfMemory));
    let (rank_count, (table_len, blank)) = (space.rank_count(), recorder.blank());
    let (words, table_len) = (fit(rank_count.div_ceil(64))?, fit(table_len)?);
    let budget = &mut progress.work.budget;
    // Asking for all of it first fails at once, not after gigabytes have been filled.
    budget.clone().charge(table_len.saturating_add(words.saturating_mul(3 * 8)))?;
    let mut table = budget.filled(table_len, blank)?;
    let mut seen = budget.filled(words, 0u64)?;
    let mut current = budget.filled(words, 0u64)?;
    let next = budget.filled(words, 0)?;
    let mut layers = Layers { words, rank_count, next, farther: BTreeMap::new() };
    for goal in goals {
        layers.mark(space.rank(&goal), 0, 1, budget)?;
    }
    std::mem::swap(&mut current, &mut layers.next);

    let mut distance = 0;
    loop {
        progress.distance = distance;
        let mut count = 0;
        for (word, (ranks, seen)) in current.iter_mut().zip(&mut seen).enumerate() {
            *ranks = recorder.record(&mut table, distance, word, *ranks, seen)?;
            if *ranks != 0 {
                count += u64::from(ranks.count_ones());
            }
        }
        if count > 0 {
            progress.poll()?;
            if space.spread(&current, &mut layers.next) {
                progress.work.stats.expanded += count;
            } else {
                expand::<S, R>(space, &current, &mut layers, progress)?;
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
            progress.work.budget.free(layer);
        }
    }
}

fn expand<S: Unrank, R: Recorder>(
    space: &S,
    layer: &[u64],
    layers: &mut Layers,
    progress: &mut Progress<S>,
) -> Result<(), Halt> {
    let distance = progress.distance;
    for (&ranks, word) in layer.iter().zip(0u64..) {
        for bit in set_bits(ranks) {
            if progress.work.stats.expanded >= progress.watch.next_poll {
                progress.poll()?;
            }
            progress.work.stats.expanded += 1;
            let state = space.unrank(word * 64 + bit);
            for action in space.actions(&state) {
                let (child, cost) = successor(space, &state, action);
                if !cost.is_valid() {
                    return Err(Error::InvalidCost.into());
                }
                if R::NEEDS_UNIT_COSTS && cost.to_code() != 1 {
                    return Err(Error::UnsupportedCost.into());
                }
                progress.work.stats.generated += 1;
                layers.mark(
                    space.rank(&child),
                    distance,
                    cost.to_code(),
                    &mut progress.work.budget,
                )?;
            }
        }
    }
    Ok(())
}
