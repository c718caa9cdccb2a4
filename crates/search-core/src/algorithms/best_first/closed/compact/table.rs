//! An open-addressed hash table of node numbers.

use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::space::hash::prefetch;
use std::ops::Range;

const SLOTS: usize = 6;
/// The table is full when its groups hold this many nodes on average.
const MAX_LOAD: usize = 4;
const LEAST_GROUPS: usize = 8;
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
    /// The top bit of each byte that has the tag of `hash`. A byte above one of those may show too,
    /// which only costs a comparison: an empty slot names node 0.
    #[inline]
    fn matches(&self, hash: u64) -> u64 {
        let differences = self.tags ^ (tag(hash) * EACH_TAG);
        differences.wrapping_sub(EACH_TAG) & !differences & (0x80 * EACH_TAG)
    }

    #[inline]
    fn len(&self) -> usize {
        (self.tags >> 56) as usize
    }
}

#[inline]
fn tag(hash: u64) -> u64 {
    hash & 0xFF | 1
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HashIndex {
    groups: Vec<Group>,
    /// How many more nodes it takes.
    room: usize,
    /// What the budget was charged.
    bytes: usize,
}

impl HashIndex {
    /// A table for at least `nodes` nodes. The smallest is only paid for: an aligned block is slow
    /// to allocate, and a tiny search seldom needs it. Call [`allocate`](Self::allocate) before use.
    pub fn new(nodes: usize, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let mut table = Self::without_groups(nodes, budget)?;
        table.add_groups(usize::MAX);
        Ok(table)
    }

    /// The same, with its groups still to be [added](Self::add_groups).
    pub fn without_groups(nodes: usize, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let len = nodes.div_ceil(MAX_LOAD).next_power_of_two().max(LEAST_GROUPS);
        let groups = if len == LEAST_GROUPS {
            budget.charge(len * size_of::<Group>()).map(|()| Vec::new())?
        } else {
            budget.with_room(len)?
        };
        Ok(Self { groups, room: len * MAX_LOAD, bytes: len * size_of::<Group>() })
    }

    /// Adds those for at `most` so many nodes, and returns whether it has all.
    pub fn add_groups(&mut self, most: usize) -> bool {
        let all =
            Some(self.bytes / size_of::<Group>()).filter(|&all| all > LEAST_GROUPS).unwrap_or(0);
        self.groups.resize(all.min(self.groups.len() + most / MAX_LOAD), Group::default());
        self.groups.len() == all
    }

    #[inline]
    pub fn allocate(&mut self) {
        if self.groups.is_empty() {
            self.groups = vec![Group::default(); LEAST_GROUPS];
        }
    }

    pub fn free(self, budget: &mut Budget) {
        budget.release(self.bytes);
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    pub fn room(&self) -> usize {
        self.room
    }

    pub fn clear(&mut self) {
        self.groups.fill(Group::default());
        self.room = self.bytes / size_of::<Group>() * MAX_LOAD;
    }

    #[inline]
    fn wrap(&self, index: usize) -> usize {
        index & self.groups.len().wrapping_sub(1)
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        if let Some(group) = self.groups.get(self.wrap((hash >> 32) as usize)) {
            prefetch(group);
        }
    }

    #[inline]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let (mut index, mut stride) = ((hash >> 32) as usize, 0);
        loop {
            let group = self.groups.get(self.wrap(index))?;
            let mut matches = group.matches(hash);
            while matches != 0 {
                let node = group.nodes[matches.trailing_zeros() as usize / 8];
                if is_wanted(node) {
                    return Some(node);
                }
                matches &= matches - 1;
            }
            if group.len() < SLOTS {
                return None;
            }
            // Growing strides keep the many states of one hash from crowding out their neighbours.
            stride += 1;
            index += stride;
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, node: NodeId) {
        self.room -= 1;
        let (mut index, mut stride) = ((hash >> 32) as usize, 0);
        loop {
            index = self.wrap(index + stride);
            let group = &mut self.groups[index];
            let slot = group.len();
            if slot < SLOTS {
                group.nodes[slot] = node;
                group.tags += tag(hash) << (8 * slot) | 1 << 56;
                return;
            }
            stride += 1;
        }
    }

    /// Inserts many nodes, a batch at a time so that their cache misses overlap. `hash_of` gives
    /// `None` for a node that is to be left out.
    pub fn fill(&mut self, nodes: Range<NodeId>, hash_of: impl Fn(NodeId) -> Option<u64>) {
        const BATCH: usize = 32;
        self.allocate();
        let mut hashes = [None; BATCH];
        for first in nodes.clone().step_by(BATCH) {
            for (hash, node) in hashes.iter_mut().zip(first..nodes.end) {
                *hash = hash_of(node).inspect(|&hash| self.prefetch(hash));
            }
            for (&hash, node) in hashes.iter().zip(first..nodes.end) {
                if let Some(hash) = hash {
                    self.insert(hash, node);
                }
            }
        }
    }
}
