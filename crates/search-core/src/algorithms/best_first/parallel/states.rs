//! The closed set that all workers share: one index, into the chunks of all their lanes.
//!
//! An entry never changes. A cheaper path to its state gets an entry of its own, which takes over
//! the slot in the index. So a state, its cost and its parent always belong together, without a lock.
//!
//! Under a rule of dominance states are hashed by their groups, so that a look-up passes all of a
//! state's rivals.

use super::index::{Index, Place};
use super::lane::{CHUNK_LEN, Chunk, DONE, Lane, UNLISTED};
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::fork;
use crate::run::{Packed, Total};
use crate::space::dominance::{dominates, exists};
use crate::space::hash::{hash_by_rule, prefetch, same_key};
use crate::{Cost, SearchSpace};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

/// Capacities of the index. The calling thread is enough to fill a tiny one, and a small one grows
/// fourfold, which saves most of the rehashing for little memory.
const LEAST: usize = 1 << 13;
const TINY: usize = 1 << 15;
const SMALL: usize = 1 << 21;

/// Where a look-up has ended: at the state's slot, or at an empty one.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a, C> {
    pub hash: u64,
    place: Place<'a>,
    /// The cost of the cheapest path to the state so far, or to one that dominates it.
    pub g: Option<Total<C>>,
}

/// What came of an attempt to put a node in the index.
pub(super) enum Published {
    New,
    /// In the place of a dearer node.
    Cheaper {
        was_expanded: bool,
    },
    /// Another thread was first, with as good a path.
    TooLate,
}

pub(super) struct SharedStates<State, C: Cost> {
    index: Index,
    /// As many as the index has room for.
    chunks: Vec<OnceLock<Arc<Chunk<State, C>>>>,
    chunks_taken: AtomicUsize,
    drops_dominated: bool,
}

impl<State, C: Cost> SharedStates<State, C> {
    /// It has no room until it has grown.
    pub fn new(drops_dominated: bool) -> Self {
        Self { index: Index::new(), chunks: Vec::new(), chunks_taken: 0.into(), drops_dominated }
    }

    #[inline]
    pub fn hash(&self, space: &impl SearchSpace<State = State>, state: &State) -> u64 {
        hash_by_rule(space, state, self.drops_dominated)
    }

    /// Whether so many `nodes` fit, however so many `lanes` share them.
    pub fn has_room(&self, nodes: usize, lanes: usize) -> bool {
        self.chunks.len() > nodes / CHUNK_LEN + lanes
    }

    /// Whether a worker has asked for a chunk in vain.
    pub fn is_full(&self) -> bool {
        self.chunks_taken.load(Relaxed) > self.chunks.len()
    }

    /// Returns `false` if the index must grow first.
    #[cold]
    pub fn add_chunk(
        &self,
        lane: &mut Lane<State, C>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        budget.reserve(&mut lane.chunks, 1)?;
        let (chunk, number) = (Chunk::new(budget)?, self.chunks_taken.fetch_add(1, Relaxed));
        let Some(place) = self.chunks.get(number) else {
            chunk.free(budget);
            return Ok(false);
        };
        lane.chunks.push((place.get_or_init(|| Arc::new(chunk)).clone(), number * CHUNK_LEN));
        Ok(true)
    }

    /// On failure nothing changes.
    pub fn grow<S>(
        &mut self,
        space: &S,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory>
    where
        S: SearchSpace<State = State> + Sync,
        State: Send + Sync,
    {
        let old = self.index.capacity();
        let is_small = old < SMALL && 256 * old < budget.limit();
        let capacity = old.saturating_mul(if is_small { 4 } else { 2 }).max(LEAST);
        let threads = if capacity <= TINY { 1 } else { threads };
        let taken = self.chunks.len().min(*self.chunks_taken.get_mut());
        budget.reserve(&mut self.chunks, (capacity - old) / CHUNK_LEN)?;
        self.index.renew(capacity, threads, budget)?;

        let (index, mut chunks) =
            (&self.index, self.chunks.iter().zip(0..taken).collect::<Vec<_>>());
        fork(&mut chunks, threads, &|&mut (chunk, number)| {
            let Some(chunk) = chunk.get() else { return };
            let listed = (0..CHUNK_LEN).filter(|&offset| chunk.marks(offset) & UNLISTED == 0);
            let hash_at =
                |offset: usize| Some((self.hash(space, &chunk.entries[offset].get()?.0), offset));
            // Their waits for the index overlap.
            let hashed: Vec<_> =
                listed.filter_map(hash_at).inspect(|&(hash, _)| index.prefetch(hash)).collect();
            for (hash, offset) in hashed {
                while !index.find(hash, |_| false).try_put(hash, number * CHUNK_LEN + offset) {}
            }
        });
        self.chunks_taken = taken.into();
        self.chunks.resize_with(self.index.capacity() / CHUNK_LEN, OnceLock::new);
        Ok(())
    }

    #[inline]
    fn entry_at(&self, number: usize) -> (&Chunk<State, C>, usize) {
        let chunk = self.chunks[number / CHUNK_LEN].get();
        (chunk.expect("a chunk is listed before it is filled"), number % CHUNK_LEN)
    }

    #[inline]
    pub fn prefetch_slot(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    /// Starts to load the entry that a look-up will compare first.
    #[inline]
    pub fn prefetch_entry(&self, hash: u64) {
        let number = self.index.guess(hash);
        if let Some(chunk) = self.chunks[number / CHUNK_LEN].get() {
            prefetch(&chunk.entries[number % CHUNK_LEN]);
        }
    }

    /// Given the cost `at` which the state was reached, it also ends at one that dominates it.
    #[inline(always)]
    pub fn find(
        &self,
        space: &impl SearchSpace<State = State>,
        hash: u64,
        state: &State,
        at: Option<Total<C>>,
    ) -> Probe<'_, C> {
        let mut g = None;
        let place = self.index.find(hash, |number| {
            let (chunk, offset) = self.entry_at(number);
            let (known, cost) = chunk.entry(offset);
            let is_dominated = dominates(&space.dominance(), known, state)
                && self.drops_dominated
                && at.is_some_and(|at| !cost.get().exceeds(at));
            g = (is_dominated || same_key(space, known, state)).then(|| cost.get());
            g.is_some()
        });
        Probe { hash, place, g }
    }

    /// Puts a node where `probe` has ended. If another thread has filled that slot since, `is_better`
    /// says whether the node still beats a path of the given cost.
    #[inline]
    pub fn publish<'a>(
        &'a self,
        space: &impl SearchSpace<State = State>,
        (lane, node): (&Lane<State, C>, NodeId),
        mut probe: Probe<'a, C>,
        is_better: impl Fn(Total<C>) -> bool,
    ) -> Published {
        while !probe.place.try_put(probe.hash, lane.shared_number(node)) {
            let (chunk, offset) = lane.place(node);
            probe = self.find_again(space, probe.hash, chunk.entry(offset));
            if probe.g.is_some_and(|known| !is_better(known)) {
                chunk.mark(offset, |_| DONE | UNLISTED);
                return Published::TooLate;
            }
        }
        let Some(replaced) = probe.place.number() else { return Published::New };
        let (chunk, offset) = self.entry_at(replaced);
        Published::Cheaper { was_expanded: chunk.mark(offset, |_| DONE | UNLISTED) & DONE != 0 }
    }

    #[cold]
    fn find_again(
        &self,
        space: &impl SearchSpace<State = State>,
        hash: u64,
        (state, g): &(State, Packed<C>),
    ) -> Probe<'_, C> {
        self.find(space, hash, state, Some(g.get()))
    }

    /// Spares everybody the expansion of the nodes that a published one dominates. It looks only at
    /// those before it in the index, so that two nodes never drop each other.
    #[inline]
    pub fn drop_dominated_by(
        &self,
        space: &impl SearchSpace<State = State>,
        hash: u64,
        (lane, node): (&Lane<State, C>, NodeId),
    ) {
        let rule = space.dominance();
        if exists(&rule) && self.drops_dominated {
            let (state, g) = lane.place(node).0.entry(lane.place(node).1);
            self.index.find(hash, |number| {
                let (chunk, offset) = self.entry_at(number);
                let (other, cost) = chunk.entry(offset);
                let is_itself = same_key(space, state, other);
                if !is_itself && g.get() <= cost.get() && dominates(&rule, state, other) {
                    chunk.mark(offset, |_| DONE | UNLISTED);
                }
                is_itself
            });
        }
    }
}
