//! The closed set on `indexmap`.

use super::ClosedSet;
use crate::SearchSpace;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::space::hash::{hash_state, same_key};
use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};

/// An `indexmap` with fxhash. It stores each hash, so growing never hashes a state again: choose
/// it when keys are dear to compute.
#[derive(Clone, Debug)]
pub struct Hashed<State> {
    /// Hashes come from the space's key, so the map needs no hasher of its own.
    states: IndexMap<State, (), ()>,
    /// The size of the map's index; it holds 7 states for every 8 buckets.
    buckets: usize,
}

impl<State> Default for Hashed<State> {
    fn default() -> Self {
        Self { states: IndexMap::with_hasher(()), buckets: 0 }
    }
}

impl<S: SearchSpace> ClosedSet<S> for Hashed<S::State> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        hash_state(space, state)
    }

    #[inline]
    fn find(&self, space: &S, hash: u64, state: &S::State) -> Option<NodeId> {
        let raw = self.states.raw_entry_v1();
        raw.index_from_hash(hash, |kept| same_key(space, kept, state)).map(|node| node as NodeId)
    }

    #[inline]
    fn make_room(&mut self, _: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let capacity = |buckets: usize| buckets / 8 * 7;
        let len = self.states.len();
        if len == capacity(self.buckets) {
            let bytes = |buckets: usize| {
                let entries = capacity(buckets).saturating_mul(size_of::<(usize, S::State)>());
                entries.saturating_add(buckets.saturating_mul(size_of::<usize>() + 1))
            };
            let buckets = (self.buckets * 2).max(32);
            budget.reallocate(bytes(self.buckets), bytes(buckets), &mut || {
                self.states.try_reserve_exact(capacity(buckets) - len).is_ok()
            })?;
            self.buckets = buckets;
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, _: &S, hash: u64, state: S::State) {
        if let RawEntryMut::Vacant(entry) =
            self.states.raw_entry_mut_v1().from_hash(hash, |_| false)
        {
            entry.insert_hashed_nocheck(hash, state, ());
        }
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        self.states.get_index(node as usize).expect("the engine asks for kept states only").0
    }

    fn clear(&mut self) {
        self.states.clear();
    }
}
