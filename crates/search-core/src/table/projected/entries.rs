//! The distances by hash, without keys. States that share an entry keep the least distance.

use super::Plan;
use super::region::{OUTDATED, Region};
use crate::SearchSpace;
use crate::heuristic::ledger::Ledger;
use crate::heuristic::look_up::Cells;
use crate::run::Halt;
use crate::table::Stored;
use crate::table::progress::Progress;
use crate::table::sharing::{Pieces, ROW, Shards};
use std::fmt;
use std::sync::Arc;

/// After the entries: the plan's fingerprint, and the number of entries in a byte.
pub(super) const TRAILER: usize = 9;
/// With so many entries for each state, few share one. More would only miss the cache.
const ENTRIES_PER_STATE: usize = 16;
/// A table may have this size however few its states are.
const SMALL_BYTES: usize = 1 << 16;

/// The entry for a hash, among so many.
#[inline]
pub(super) fn place(hash: u64, count: u64) -> u64 {
    ((u128::from(hash) * u128::from(count)) >> 64) as u64
}

/// What is stored of a [`Table`](crate::table::Table).
pub struct Entries(Arc<Vec<u8>>, Ledger);

impl Entries {
    pub(super) fn of<S: SearchSpace<State: Send + Sync> + Sync>(
        plan: &Plan<S>,
        Region { states, distances, rim, beyond }: &Region<S::State>,
        progress: &mut Progress,
    ) -> Result<Self, Halt> {
        let stored = distances.iter().copied().filter(|&distance| distance != OUTDATED);
        let is_narrow = beyond.or_else(|| stored.max()).is_none_or(|highest| highest < 15);
        let (shift, blank) = (u32::from(is_narrow), beyond.unwrap_or(u8::MAX));
        let ample = (states.len().saturating_mul(ENTRIES_PER_STATE) >> shift).max(SMALL_BYTES);
        let len = if rim.is_some() { plan.bytes } else { plan.bytes.min(ample) }.max(1);
        let mut bytes = progress.work.budget.with_room(len + TRAILER)?;
        bytes.resize(len, if is_narrow { (blank & 15) * 0x11 } else { blank });

        let is_on_rim =
            |index| rim.is_some_and(|(at, from)| index >= from && distances[index] == at);
        let on_rim = (0..states.len()).filter(|&index| is_on_rim(index)).count();
        progress.total = progress.work.stats.expanded + on_rim as u64;
        let threads = progress.threads_for(states.len() as u64, plan.threads);
        let (pieces, count) = (Pieces::new(0..states.len(), 512), (len as u64) << shift);
        let shards = Shards::new(&mut bytes, 8 + shift, threads);
        progress.together(threads, &|pace| {
            let mut outbox = shards.outbox(|bytes: &mut [u8], write| {
                Cells::lower(bytes, shift, write >> 8, write as u8);
            });
            let write = |hash, distance| {
                (distance < u64::from(blank)).then(|| place(hash, count) << 8 | distance)
            };
            let (mut writes, mut successors) = (Vec::new(), Vec::new());
            for index in std::iter::from_fn(|| pieces.take()).flatten() {
                let (state, distance) = (&states[index], distances[index].into());
                writes.extend(write((plan.hash)(state), distance));
                if is_on_rim(index) {
                    pace.count_expansion()?;
                    plan.add_successors(state, distance, &mut successors)?;
                    pace.generated += successors.len() as u64;
                    writes.extend(
                        successors.iter().filter_map(|child| write(child.hash, child.distance)),
                    );
                    successors.clear();
                }
                if writes.len() >= ROW {
                    outbox.send(&mut writes);
                }
            }
            outbox.send(&mut writes);
            Ok(())
        })?;
        drop(shards);
        bytes.extend(plan.fingerprint()?.to_le_bytes());
        bytes.push(1 << shift);
        Ok(Self::from_bytes(bytes))
    }

    pub(super) fn fingerprint(&self) -> Option<u64> {
        let (entries, &[fingerprint @ .., per_byte]) = self.0.split_last_chunk::<TRAILER>()?;
        (!entries.is_empty() && matches!(per_byte, 1 | 2)).then(|| u64::from_le_bytes(fingerprint))
    }

    pub(super) fn count(&self) -> u64 {
        (self.0.len() - TRAILER) as u64 * u64::from(self.0[self.0.len() - 1])
    }

    pub(super) fn ledger(&self) -> &Ledger {
        &self.1
    }

    pub(super) fn cells(&self) -> Cells {
        Cells::new(self.0.clone(), self.0.last() == Some(&2))
    }
}

impl Stored for Entries {
    fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes), Ledger::default())
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entries({} bytes)", self.0.len())
    }
}
