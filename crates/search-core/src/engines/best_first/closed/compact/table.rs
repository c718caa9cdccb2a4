//! An open-addressed hash table of node numbers.

use crate::engine::hash::prefetch;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};

const SLOTS: usize = 6;
/// The table is full when its groups hold this many nodes on average.
const MAX_LOAD: usize = 4;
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

static NO_GROUP: Group = Group { tags: 0, nodes: [0; SLOTS] };

impl Group {
    /// The top bit of each byte whose tag is the same in `tags`.
    #[inline(always)]
    fn matches(&self, tags: u64) -> u64 {
        const LOW_BITS: u64 = 0x7F * EACH_TAG;
        let differences = self.tags ^ tags;
        !(((differences & LOW_BITS) + LOW_BITS) | differences) & (0x80 * EACH_TAG)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.tags >> 56) as usize
    }
}

#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash & 0xFF | 1
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    groups: Vec<Group>,
    /// How many more nodes it takes.
    room: usize,
}

impl Table {
    /// A table for at least `nodes` nodes.
    pub fn new(nodes: usize, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let groups =
            budget.filled(nodes.div_ceil(MAX_LOAD).next_power_of_two(), Group::default())?;
        Ok(Self { room: groups.len() * MAX_LOAD, groups })
    }

    pub fn free(self, budget: &mut Budget) {
        budget.free(self.groups);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    pub fn clear(&mut self) {
        self.groups.fill(Group::default());
        self.room = self.groups.len() * MAX_LOAD;
    }

    #[inline(always)]
    fn wrap(&self, index: usize) -> usize {
        index & self.groups.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        if let Some(group) = self.groups.get(self.wrap((hash >> 32) as usize)) {
            prefetch(group);
        }
    }

    /// The nodes whose tag is that of `hash`.
    #[inline(always)]
    pub fn candidates(&self, hash: u64) -> Candidates<'_> {
        let index = self.wrap((hash >> 32) as usize);
        let (group, tags) = (self.groups.get(index).unwrap_or(&NO_GROUP), tag(hash) * EACH_TAG);
        Candidates { table: self, group, tags, matches: group.matches(tags), index, stride: 0 }
    }

    #[inline(always)]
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
    pub fn fill(&mut self, count: u32, hash_of: &dyn Fn(NodeId) -> Option<u64>) {
        const BATCH: usize = 32;
        let mut hashes = [None; BATCH];
        for first in (0..count).step_by(BATCH) {
            for (hash, node) in hashes.iter_mut().zip(first..count) {
                *hash = hash_of(node).inspect(|&hash| self.prefetch(hash));
            }
            for (&hash, node) in hashes.iter().zip(first..count) {
                if let Some(hash) = hash {
                    self.insert(hash, node);
                }
            }
        }
    }
}

pub(super) struct Candidates<'t> {
    table: &'t Table,
    group: &'t Group,
    tags: u64,
    matches: u64,
    index: usize,
    stride: usize,
}

impl Iterator for Candidates<'_> {
    type Item = NodeId;

    #[inline(always)]
    fn next(&mut self) -> Option<NodeId> {
        while self.matches == 0 {
            if self.group.len() < SLOTS {
                return None;
            }
            // Growing strides keep the many states of one hash from crowding out their neighbours.
            self.stride += 1;
            self.index = self.table.wrap(self.index + self.stride);
            self.group = &self.table.groups[self.index];
            self.matches = self.group.matches(self.tags);
        }
        let slot = self.matches.trailing_zeros() as usize / 8;
        self.matches &= self.matches - 1;
        self.group.nodes.get(slot).copied()
    }
}
