//! What has been proved about the excesses of states.

use crate::memory::Budget;
use crate::space::hash::{hash_key, prefetch};
use std::hash::Hash;

const FIRST_SLOTS: usize = 1 << 10;

/// `low <= excess <= high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub low: u32,
    pub high: u32,
}

impl Bounds {
    /// Also marks a free slot.
    pub const UNKNOWN: Self = Self { low: 0, high: u32::MAX };
}

/// An open-addressed table. It is only a cache, so when it may not grow it forgets instead.
pub(super) struct BoundsTable<Key> {
    slots: Vec<(Key, Bounds)>,
    len: usize,
}

impl<Key: Copy + Default + Eq + Hash> BoundsTable<Key> {
    pub fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    #[inline]
    fn home(&self, key: &Key) -> usize {
        ((u128::from(hash_key(key)) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot of `key`, or the free one where it belongs.
    #[inline]
    fn slot(&self, key: &Key) -> Option<usize> {
        let mut index = self.home(key);
        loop {
            let (kept, bounds) = self.slots.get(index)?;
            if kept == key || *bounds == Bounds::UNKNOWN {
                return Some(index);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
    }

    #[inline]
    pub fn prefetch(&self, key: &Key) {
        // A probe often runs on into the next cache line.
        let home = self.home(key);
        for index in [home, home + 64 / size_of::<(Key, Bounds)>()] {
            self.slots.get(index).inspect(|slot| prefetch(*slot));
        }
    }

    #[inline]
    pub fn get(&self, key: &Key) -> Bounds {
        self.slot(key).map_or(Bounds::UNKNOWN, |index| self.slots[index].1)
    }

    /// Adds a proof to what is known. Returns whether a state was added.
    #[inline]
    pub fn tighten(&mut self, key: Key, proved: Bounds, budget: &mut Budget) -> bool {
        let has_room = self.len * 3 < self.slots.len() * 2 || self.grow(budget);
        let Some(index) = self.slot(&key) else { return false };
        let known = self.slots[index].1;
        if known == Bounds::UNKNOWN && !has_room {
            // Taking an occupied slot keeps every chain of probes whole.
            let home = self.home(&key);
            if home != index {
                self.slots[home] = (key, proved);
            }
            return home != index;
        }
        self.slots[index] =
            (key, Bounds { low: known.low.max(proved.low), high: known.high.min(proved.high) });
        self.len += usize::from(known == Bounds::UNKNOWN);
        known == Bounds::UNKNOWN
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> bool {
        let len = (self.slots.len() * 2).max(FIRST_SLOTS);
        let Ok(slots) = budget.filled(len, (Key::default(), Bounds::UNKNOWN)) else { return false };
        let old = std::mem::replace(&mut self.slots, slots);
        for entry in old.iter().filter(|(_, bounds)| *bounds != Bounds::UNKNOWN) {
            if let Some(index) = self.slot(&entry.0) {
                self.slots[index] = *entry;
            }
        }
        budget.free(old);
        true
    }
}
