//! One worker's states, in chunks that the other workers can read while it fills them.

use crate::closed::ClosedSet;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::{Packed, Total};
use crate::space::hash::hash_by_rule;
use crate::{Cost, SearchSpace};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

pub(super) const CHUNK_LEN: usize = 1 << 10;

/// A node's marks: that nobody need expand it, and that the index does not name it.
pub(super) const DONE: u8 = 1;
pub(super) const UNLISTED: u8 = 2;

pub(super) struct Chunk<State, C: Cost> {
    pub entries: Vec<OnceLock<(State, Packed<C>)>>,
    marks: [AtomicU8; CHUNK_LEN],
}

impl<State, C: Cost> Chunk<State, C> {
    pub fn new(budget: &mut Budget) -> Result<Self, OutOfMemory> {
        budget.charge(size_of::<Self>())?;
        let mut entries =
            budget.with_room(CHUNK_LEN).inspect_err(|_| budget.release(size_of::<Self>()))?;
        entries.resize_with(CHUNK_LEN, OnceLock::new);
        Ok(Self { entries, marks: [const { AtomicU8::new(0) }; CHUNK_LEN] })
    }

    pub fn free(self, budget: &mut Budget) {
        budget.release(size_of::<Self>());
        budget.free(self.entries);
    }

    #[inline]
    pub fn entry(&self, offset: usize) -> &(State, Packed<C>) {
        self.entries[offset].get().expect("an entry is filled before its number is known")
    }

    #[inline]
    pub fn marks(&self, offset: usize) -> u8 {
        self.marks[offset].load(Relaxed)
    }

    /// Returns the marks as they were. If two threads race here, one change is lost. A node that was
    /// replaced is then expanded or listed all the same, which only repeats work.
    #[inline]
    pub fn mark(&self, offset: usize, change: impl FnOnce(u8) -> u8) -> u8 {
        let before = self.marks(offset);
        self.marks[offset].store(change(before), Relaxed);
        before
    }
}

/// As a closed set it finds no state: the worker asks the shared index instead.
pub(super) struct Lane<State, C: Cost> {
    /// Each with the number that the index has for its first entry.
    pub chunks: Vec<(Arc<Chunk<State, C>>, usize)>,
    len: usize,
    /// The cost of the next state to be inserted.
    pub next_g: Total<C>,
    drops_dominated: bool,
}

impl<State, C: Cost> Lane<State, C> {
    pub fn new(drops_dominated: bool) -> Self {
        Self { chunks: Vec::new(), len: 0, next_g: Total::ZERO, drops_dominated }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len == self.chunks.len() * CHUNK_LEN
    }

    #[inline]
    pub fn place(&self, node: NodeId) -> (&Chunk<State, C>, usize) {
        (&self.chunks[node as usize / CHUNK_LEN].0, node as usize % CHUNK_LEN)
    }

    #[inline]
    pub fn shared_number(&self, node: NodeId) -> usize {
        self.chunks[node as usize / CHUNK_LEN].1 + node as usize % CHUNK_LEN
    }

    #[inline]
    pub fn mark(&self, node: NodeId, change: impl FnOnce(u8) -> u8) -> u8 {
        let (chunk, offset) = self.place(node);
        chunk.mark(offset, change)
    }
}

impl<S: SearchSpace> ClosedSet<S> for Lane<S::State, S::Cost> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        hash_by_rule(space, state, self.drops_dominated)
    }

    #[inline]
    fn find(&self, _: &S, _: u64, _: &S::State) -> Option<NodeId> {
        None
    }

    /// The worker has seen to that, since a chunk needs a number from the shared set.
    #[inline]
    fn make_room(&mut self, _: &S, _: &mut Budget) -> Result<(), OutOfMemory> {
        Ok(())
    }

    #[inline]
    fn insert(&mut self, _: &S, _: u64, state: S::State) {
        let (chunk, offset) = self.place(self.len as NodeId);
        chunk.entries[offset].get_or_init(|| (state, Packed::new(self.next_g)));
        self.len += 1;
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        let (chunk, offset) = self.place(node);
        &chunk.entry(offset).0
    }

    fn clear(&mut self) {
        *self = Self::new(self.drops_dominated);
    }
}
