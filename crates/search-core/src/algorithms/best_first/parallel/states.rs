//! The closed set that all workers share: one index, into chunks of states that each worker fills
//! for itself.
//!
//! An entry never changes. A cheaper path to its state gets an entry of its own, which takes over
//! the slot in the index. So a state, its cost and its parent always belong together, without a lock.

use super::fork::fork;
use crate::closed::ClosedSet;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::{Packed, Total};
use crate::space::hash::{hash_state, prefetch, same_key};
use crate::{Cost, SearchSpace};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};

const CHUNK_LEN: usize = 1 << 10;
/// The index is in so many pieces, which threads can clear and move at the same time.
const SEGMENTS: usize = 1 << 7;
/// The index has 2 to the power of so many slots. A small one grows fourfold.
const LEAST_BITS: u32 = 13;
const SMALL_BITS: u32 = 20;
const MOST_BITS: u32 = 31;

/// A slot of the index holds the upper half of a hash, and an entry's number plus one.
const EMPTY: u64 = 0;
const TAG: u64 = !0 << 32;

struct Chunk<State, C: Cost> {
    entries: Vec<OnceLock<(State, Packed<C>)>>,
    /// Whether each node has been expanded or replaced, so that nobody need expand it.
    is_done: [AtomicBool; CHUNK_LEN],
}

/// One worker's states. As a closed set it finds none of them: the worker asks the shared index.
pub(super) struct Lane<State, C: Cost> {
    /// Each with the number of its first entry.
    chunks: Vec<(Arc<Chunk<State, C>>, usize)>,
    len: usize,
    /// The cost of the next state to be inserted.
    pub next_g: Total<C>,
}

impl<State, C: Cost> Lane<State, C> {
    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0, next_g: Total::ZERO }
    }

    #[inline]
    fn place(&self, node: NodeId) -> (&Chunk<State, C>, usize) {
        (&self.chunks[node as usize / CHUNK_LEN].0, node as usize % CHUNK_LEN)
    }

    /// Whether the node is still to be expanded, which it is not afterwards.
    #[inline]
    pub fn take(&self, node: NodeId) -> bool {
        let (chunk, offset) = self.place(node);
        chunk.take(offset)
    }

    /// Undoes [`take`](Self::take).
    pub fn give_back(&self, node: NodeId) {
        let (chunk, offset) = self.place(node);
        chunk.is_done[offset].store(false, Relaxed);
    }
}

impl<State, C: Cost> Chunk<State, C> {
    #[inline]
    fn entry(&self, offset: usize) -> &(State, Packed<C>) {
        self.entries[offset].get().expect("an entry is filled before its number is known")
    }

    /// If two threads race here, a replaced node is expanded, which only repeats work.
    #[inline]
    fn take(&self, offset: usize) -> bool {
        let was_done = self.is_done[offset].load(Relaxed);
        self.is_done[offset].store(true, Relaxed);
        !was_done
    }
}

impl<S: SearchSpace> ClosedSet<S> for Lane<S::State, S::Cost> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        hash_state(space, state)
    }

    #[inline]
    fn find(&self, _: &S, _: u64, _: &S::State) -> Option<NodeId> {
        None
    }

    /// [`SharedStates::make_room`] has done that.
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
        *self = Self::new();
    }
}

/// Where a look-up has ended: at the state's slot, or at an empty one.
#[derive(Clone, Copy)]
pub(super) struct Probe<C> {
    position: usize,
    slot: u64,
    /// The cost of the cheapest path to the state so far.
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
    segments: Vec<Vec<AtomicU64>>,
    bits: u32,
    /// As many as the index has room for.
    chunks: Vec<OnceLock<Arc<Chunk<State, C>>>>,
    chunks_taken: AtomicUsize,
}

impl<State, C: Cost> SharedStates<State, C> {
    /// It has no room until it has grown.
    pub fn new() -> Self {
        Self { segments: Vec::new(), bits: 0, chunks: Vec::new(), chunks_taken: 0.into() }
    }

    /// Without the chunks, which the workers pay for.
    pub fn bytes(&self) -> usize {
        Self::bytes_with(self.bits)
    }

    /// Three quarters of the slots.
    fn chunks_with(bits: u32) -> usize {
        (3 << bits >> 2) / CHUNK_LEN
    }

    fn bytes_with(bits: u32) -> usize {
        let slots = if bits == 0 { 0 } else { 1usize << bits };
        slots.saturating_mul(size_of::<u64>()) + Self::chunks_with(bits) * size_of::<[usize; 2]>()
    }

    /// Whether so many `nodes` fit, however so many `lanes` share them.
    pub fn has_room(&self, nodes: usize, lanes: usize) -> bool {
        self.chunks.len() > nodes / CHUNK_LEN + lanes
    }

    /// Whether a worker has asked for a chunk in vain.
    pub fn is_full(&self) -> bool {
        self.chunks_taken.load(Relaxed) > self.chunks.len()
    }

    /// Makes room in `lane` for one more state, or returns `false` if the index must grow first.
    #[inline]
    pub fn make_room(
        &self,
        lane: &mut Lane<State, C>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        if lane.len < lane.chunks.len() * CHUNK_LEN {
            Ok(true)
        } else {
            self.add_chunk(lane, budget)
        }
    }

    #[cold]
    fn add_chunk(
        &self,
        lane: &mut Lane<State, C>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        budget.reserve(&mut lane.chunks, 1)?;
        let mut entries = budget.with_room(CHUNK_LEN)?;
        if let Err(full) = budget.charge(size_of::<Chunk<State, C>>()) {
            budget.free(entries);
            return Err(full);
        }
        let number = self.chunks_taken.fetch_add(1, Relaxed);
        let Some(place) = self.chunks.get(number) else {
            budget.free(entries);
            budget.release(size_of::<Chunk<State, C>>());
            return Ok(false);
        };
        entries.resize_with(CHUNK_LEN, OnceLock::new);
        let chunk = Chunk { entries, is_done: [const { AtomicBool::new(false) }; CHUNK_LEN] };
        lane.chunks.push((place.get_or_init(|| Arc::new(chunk)).clone(), number * CHUNK_LEN));
        Ok(true)
    }

    /// On failure nothing changes.
    pub fn grow(&mut self, threads: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let is_roomy = Self::bytes_with(SMALL_BITS) < budget.limit() / 16;
        let bits =
            (self.bits + if self.bits < SMALL_BITS && is_roomy { 2 } else { 1 }).max(LEAST_BITS);
        let threads = if bits <= SMALL_BITS - 4 { 1 } else { threads };
        let mut grown = Self { bits, ..Self::new() };
        budget.reallocate(self.bytes(), grown.bytes(), &mut || {
            bits <= MOST_BITS && grown.allocate(threads)
        })?;
        // A slot's place follows from its upper bits, so each segment moves to one stretch, in order.
        let index = Index { segments: &grown.segments, bits };
        fork(&mut self.segments, threads, &|segment| {
            let slots = std::mem::take(segment).into_iter().map(AtomicU64::into_inner);
            slots.filter(|&slot| slot != EMPTY).for_each(|slot| index.add(slot));
        });
        let taken = self.chunks.len().min(*self.chunks_taken.get_mut());
        (self.segments, self.bits, self.chunks_taken) = (grown.segments, bits, taken.into());
        self.chunks.resize_with(Self::chunks_with(bits), OnceLock::new);
        Ok(())
    }

    fn allocate(&mut self, threads: usize) -> bool {
        let len = (1 << self.bits) / SEGMENTS;
        self.segments.resize_with(SEGMENTS, Vec::new);
        fork(&mut self.segments, threads, &|segment| {
            if let Ok(room) = Budget::default().with_room(len) {
                *segment = room;
                segment.resize_with(len, AtomicU64::default);
            }
        });
        self.segments.iter().all(|segment| segment.len() == len)
    }

    #[inline]
    fn index(&self) -> Index<'_> {
        Index { segments: &self.segments, bits: self.bits }
    }

    #[inline]
    fn place(&self, slot: u64) -> (&Chunk<State, C>, usize) {
        let number = (slot & !TAG) as usize - 1;
        let chunk = self.chunks[number / CHUNK_LEN].get();
        (chunk.expect("a chunk is listed before it is filled"), number % CHUNK_LEN)
    }

    #[inline]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.index().slot(self.index().home(hash)));
    }

    /// Starts to load the entry that a look-up will compare first.
    #[inline]
    pub fn prefetch_entry(&self, hash: u64) {
        let (_, slot) = self.index().next_match(self.index().home(hash), hash);
        if slot != EMPTY {
            let (chunk, offset) = self.place(slot);
            prefetch(&chunk.entries[offset]);
        }
    }

    #[inline]
    pub fn find<S>(&self, space: &S, hash: u64, state: &State) -> Probe<C>
    where
        S: SearchSpace<State = State>,
    {
        self.find_from(self.index().home(hash), space, hash, state)
    }

    #[inline]
    fn find_from<S>(&self, mut position: usize, space: &S, hash: u64, state: &State) -> Probe<C>
    where
        S: SearchSpace<State = State>,
    {
        loop {
            let slot;
            (position, slot) = self.index().next_match(position, hash);
            if slot == EMPTY {
                return Probe { position, slot, g: None };
            }
            let (chunk, offset) = self.place(slot);
            let (known, g) = chunk.entry(offset);
            if same_key(space, known, state) {
                return Probe { position, slot, g: Some(g.get()) };
            }
            position += 1;
        }
    }

    /// Puts the last node of `lane` where `probe` has ended. If another thread has filled that slot
    /// since, `is_better` says whether the node still beats a path of the given cost.
    #[inline]
    pub fn publish<S: SearchSpace<State = State>>(
        &self,
        space: &S,
        lane: &Lane<State, C>,
        (hash, mut probe): (u64, Probe<C>),
        is_better: impl Fn(Total<C>) -> bool,
    ) -> Published {
        let (offset, (own, first)) =
            ((lane.len - 1) % CHUNK_LEN, &lane.chunks[(lane.len - 1) / CHUNK_LEN]);
        let slot = hash & TAG | (first + offset + 1) as u64;
        let try_at = |probe: &Probe<C>| {
            self.index().slot(probe.position).compare_exchange(probe.slot, slot, AcqRel, Acquire)
        };
        while try_at(&probe).is_err() {
            probe = self.find_from(probe.position, space, hash, &own.entry(offset).0);
            if probe.g.is_some_and(|known| !is_better(known)) {
                own.take(offset);
                return Published::TooLate;
            }
        }
        if probe.slot == EMPTY {
            return Published::New;
        }
        let (chunk, offset) = self.place(probe.slot);
        Published::Cheaper { was_expanded: !chunk.take(offset) }
    }
}

/// The slots as one array, with linear probing.
#[derive(Clone, Copy)]
struct Index<'a> {
    segments: &'a [Vec<AtomicU64>],
    bits: u32,
}

impl<'a> Index<'a> {
    #[inline]
    fn home(self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.bits)) as usize
    }

    /// The position wraps around.
    #[inline]
    fn slot(self, position: usize) -> &'a AtomicU64 {
        let shift = self.bits - SEGMENTS.ilog2();
        &self.segments[(position >> shift) % SEGMENTS][position & ((1 << shift) - 1)]
    }

    /// The first slot from `position` on that is empty or has the tag of `hash`.
    #[inline]
    fn next_match(self, mut position: usize, hash: u64) -> (usize, u64) {
        loop {
            let slot = self.slot(position).load(Acquire);
            if slot == EMPTY || (slot ^ hash) & TAG == 0 {
                return (position, slot);
            }
            position += 1;
        }
    }

    /// For a slot whose state is not in the index.
    fn add(self, slot: u64) {
        let takes = |place: &AtomicU64| {
            place.load(Relaxed) == EMPTY
                && place.compare_exchange(EMPTY, slot, Relaxed, Relaxed).is_ok()
        };
        let mut position = self.home(slot);
        while !takes(self.slot(position)) {
            position += 1;
        }
    }
}
