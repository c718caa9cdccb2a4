//! The open-addressed closed set.

use super::ClosedSet;
use crate::SearchSpace;
use crate::engine::arena::Arena;
use crate::engine::hash::{hash_state, prefetch, same_key};
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};

const SLOTS: usize = 6;
/// The table grows when its groups hold this many nodes on average.
const MAX_LOAD: usize = 4;
/// Small tables grow fourfold, which saves most of the rehashing for little memory.
const FAST_GROWTH_GROUPS: usize = 1 << 20;
const EACH_TAG: u64 = 0x0101_0101_0101;

/// Half a cache line. All its tags are compared at once, so a look-up has few branches to
/// mispredict, and seldom reads a state that is not the one it wants.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Group {
    /// Seven bits of each node's hash, and one that is set; the top byte counts the nodes.
    tags: u64,
    nodes: [NodeId; SLOTS],
}

const _: () = assert!(size_of::<Group>() == 32);

impl Group {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.tags >> 56) as usize
    }
}

#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash & 0xFF | 1
}

/// A hash table of node numbers, 8 to 16 bytes a state once it is large, over an array of states: the fastest and
/// smallest general set, and the default.
#[derive(Clone, Debug)]
pub struct Compact<State> {
    states: Arena<State>,
    groups: Vec<Group>,
}

impl<State> Default for Compact<State> {
    fn default() -> Self {
        Self { states: Arena::default(), groups: Vec::new() }
    }
}

impl<State> Compact<State> {
    /// The group to try after `full_groups` full ones.
    #[inline(always)]
    fn index(&self, hash: u64, full_groups: usize) -> usize {
        ((hash >> 32) as usize).wrapping_add(full_groups) & self.groups.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn place(&mut self, hash: u64, node: NodeId) {
        let mut index = self.index(hash, 0);
        loop {
            let group = &mut self.groups[index];
            let slot = group.len();
            if slot < SLOTS {
                group.nodes[slot] = node;
                group.tags += tag(hash) << (8 * slot) | 1 << 56;
                return;
            }
            index = (index + 1) & (self.groups.len() - 1);
        }
    }

    #[cold]
    fn grow<S>(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory>
    where
        S: SearchSpace<State = State>,
    {
        const BATCH: usize = 32;
        let factor = if self.groups.len() < FAST_GROWTH_GROUPS { 4 } else { 2 };
        let groups = budget.filled((self.groups.len() * factor).max(64), Group::default())?;
        budget.free(std::mem::replace(&mut self.groups, groups));
        let count = self.states.len();
        let mut hashes = [0; BATCH];
        for first in (0..count).step_by(BATCH) {
            for (hash, node) in hashes.iter_mut().zip(first..count) {
                *hash = hash_state(space, &self.states[node]);
                prefetch(&self.groups[self.index(*hash, 0)]);
            }
            for (&hash, node) in hashes.iter().zip(first..count) {
                self.place(hash, node);
            }
        }
        Ok(())
    }
}

impl<S: SearchSpace> ClosedSet<S> for Compact<S::State> {
    #[inline(always)]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        let hash = hash_state(space, state);
        if let Some(group) = self.groups.get(self.index(hash, 0)) {
            prefetch(group);
        }
        hash
    }

    #[inline(always)]
    fn find(&self, space: &S, hash: u64, state: &S::State) -> Option<NodeId> {
        const LOW_BITS: u64 = 0x7F * EACH_TAG;
        let mut full_groups = 0;
        loop {
            let group = self.groups.get(self.index(hash, full_groups))?;
            let differences = group.tags ^ (tag(hash) * EACH_TAG);
            // The top bit of each byte in which nothing differs.
            let mut matches =
                !(((differences & LOW_BITS) + LOW_BITS) | differences) & (0x80 * EACH_TAG);
            while matches != 0 {
                let node = group.nodes[matches.trailing_zeros() as usize / 8];
                if same_key(space, &self.states[node], state) {
                    return Some(node);
                }
                matches &= matches - 1;
            }
            if group.len() < SLOTS {
                return None;
            }
            full_groups += 1;
        }
    }

    #[inline(always)]
    fn make_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.states.len() as usize >= self.groups.len() * MAX_LOAD {
            self.grow(space, budget)?;
        }
        self.states.make_room(budget)
    }

    #[inline(always)]
    fn insert(&mut self, _: &S, hash: u64, state: S::State) {
        self.place(hash, self.states.len());
        self.states.push(state);
    }

    #[inline(always)]
    fn state(&self, node: NodeId) -> &S::State {
        &self.states[node]
    }

    fn clear(&mut self) {
        self.states.clear();
        self.groups.fill(Group::default());
    }
}
