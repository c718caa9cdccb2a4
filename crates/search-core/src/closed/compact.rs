//! The open-addressed closed set.

use super::ClosedSet;
use crate::SearchSpace;
use crate::arena::Arena;
use crate::frontier::NodeId;
use crate::hash::{hash_state, prefetch, same_key};
use crate::memory::{Budget, OutOfMemory};

const EMPTY: u32 = 0;
/// Small tables grow fourfold, which saves most of the rehashing for little memory.
const FAST_GROWTH_SLOTS: usize = 1 << 20;

/// A hash table of four-byte slots over an array of states: the fastest and smallest general set,
/// and the default.
#[derive(Clone, Debug)]
pub struct Compact<State> {
    states: Arena<State>,
    /// The bits in `mask` hold a node number plus one. The others hold bits of its hash, which
    /// settle most mismatches without a look at the state.
    slots: Vec<u32>,
    mask: u32,
}

impl<State> Default for Compact<State> {
    fn default() -> Self {
        Self { states: Arena::default(), slots: Vec::new(), mask: 0 }
    }
}

impl<State> Compact<State> {
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((hash >> 32) as u32 & self.mask) as usize
    }

    #[inline]
    fn place(&mut self, hash: u64, node: NodeId) {
        let mut index = self.home(hash);
        while self.slots[index] != EMPTY {
            index = (index + 1) & self.mask as usize;
        }
        self.slots[index] = (hash as u32 & !self.mask) | (node + 1);
    }

    #[cold]
    fn grow<S>(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory>
    where
        S: SearchSpace<State = State>,
    {
        const BATCH: usize = 32;
        let factor = if self.slots.len() < FAST_GROWTH_SLOTS { 4 } else { 2 };
        let len = (self.slots.len() * factor).max(64);
        let slots = budget.filled(len, EMPTY)?;
        budget.free(std::mem::replace(&mut self.slots, slots));
        self.mask = (len - 1) as u32;
        let count = self.states.len();
        let mut hashes = [0; BATCH];
        for first in (0..count).step_by(BATCH) {
            for (hash, node) in hashes.iter_mut().zip(first..count) {
                *hash = hash_state(space, &self.states[node]);
                prefetch(&self.slots[self.home(*hash)]);
            }
            for (&hash, node) in hashes.iter().zip(first..count) {
                self.place(hash, node);
            }
        }
        Ok(())
    }
}

impl<S: SearchSpace> ClosedSet<S> for Compact<S::State> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        let hash = hash_state(space, state);
        if let Some(slot) = self.slots.get(self.home(hash)) {
            prefetch(slot);
        }
        hash
    }

    #[inline]
    fn find(&self, space: &S, hash: u64, state: &S::State) -> Option<NodeId> {
        let mut index = self.home(hash);
        loop {
            let slot = self.slots.get(index).copied().filter(|&slot| slot != EMPTY)?;
            if (slot ^ hash as u32) & !self.mask == 0 {
                let node = (slot & self.mask) - 1;
                if same_key(space, &self.states[node], state) {
                    return Some(node);
                }
            }
            index = (index + 1) & self.mask as usize;
        }
    }

    #[inline]
    fn make_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.states.len() as usize >= self.slots.len() / 2 {
            self.grow(space, budget)?;
        }
        self.states.make_room(budget)
    }

    #[inline]
    fn insert(&mut self, _: &S, hash: u64, state: S::State) {
        self.place(hash, self.states.len());
        self.states.push(state);
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        &self.states[node]
    }

    fn clear(&mut self) {
        self.states.clear();
        self.slots.fill(EMPTY);
    }
}
