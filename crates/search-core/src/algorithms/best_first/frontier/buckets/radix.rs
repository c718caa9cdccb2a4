//! A radix heap for priorities of any size.
//!
//! An entry whose f is above the *limit* waits in the bucket of the highest byte in which its f
//! differs from the limit, and of that byte's value. When the entries up to the limit are gone, the
//! lowest bucket sets a new limit, and its other entries spread over buckets of lower bytes. So an
//! entry moves once or twice, and is compared only with those of its own f.
//!
//! All lists are linked through one pool, so that `pop` never allocates.

use crate::frontier::{BinaryHeap, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

const END: u32 = u32::MAX;
const BUCKETS: usize = 8 * 256;
/// An entry that belongs further down the sorted list goes to the heap.
const MAX_INSERTION_STEPS: usize = 12;
const SHORT_LIST: usize = 12;

#[derive(Clone, Copy, Debug)]
struct Entry {
    priority: Priority,
    node: NodeId,
    next: u32,
}

#[derive(Clone, Debug)]
struct Wheel {
    /// The newest entry of each bucket, or [`END`].
    heads: [u32; BUCKETS],
    /// A bit for each bucket that is not empty.
    occupied: [u64; BUCKETS / 64],
}

#[derive(Clone, Debug)]
pub(super) struct RadixQueue {
    len: usize,
    pool: Vec<Entry>,
    free: u32,
    limit: u64,
    /// Entries up to the limit, best first.
    sorted: u32,
    /// The other entries up to the limit. Each is newer than any equal one in `sorted`.
    heap: BinaryHeap,
    /// Empty, or just one.
    wheel: Vec<Wheel>,
    /// A bit for each word of [`Wheel::occupied`] that is not zero.
    occupied_words: u32,
}

impl Default for RadixQueue {
    fn default() -> Self {
        let (pool, heap, wheel) = (Vec::new(), BinaryHeap::default(), Vec::new());
        Self { len: 0, pool, free: END, limit: 0, sorted: END, heap, wheel, occupied_words: 0 }
    }
}

impl RadixQueue {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes room for so many pushes.
    pub fn reserve(&mut self, pushes: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.grow(pushes, budget)?;
        if self.limit > 0 || pushes > MAX_INSERTION_STEPS {
            self.heap.reserve(pushes, budget)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn grow(&mut self, entries: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.wheel.is_empty() {
            budget.push(
                &mut self.wheel,
                Wheel { heads: [END; BUCKETS], occupied: [0; BUCKETS / 64] },
            )?;
        }
        if self.pool.len() + entries >= END as usize {
            return Err(OutOfMemory);
        }
        budget.reserve(&mut self.pool, entries.max(64))
    }

    #[inline]
    pub fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.free == END && self.pool.len() == self.pool.capacity() {
            self.grow(1, budget)?;
        }
        if priority.f > self.limit {
            let index = self.take_slot();
            let next = self.link_to_bucket(index, priority.f);
            self.fill(index, Entry { priority, node, next });
        } else {
            self.push_within_limit(node, priority, budget)?;
        }
        self.len += 1;
        Ok(())
    }

    #[inline(never)]
    fn push_within_limit(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.heap.least().is_none_or(|least| priority < least) {
            let (mut before, mut next) = (END, self.sorted);
            for _ in 0..=MAX_INSERTION_STEPS {
                if let Some(entry) =
                    self.pool.get(next as usize).filter(|entry| entry.priority < priority)
                {
                    (before, next) = (next, entry.next);
                    continue;
                }
                let index = self.take_slot();
                self.fill(index, Entry { priority, node, next });
                *self.link_after(before) = index;
                return Ok(());
            }
        }
        self.heap.push(node, priority, budget)
    }

    /// The queue must not be empty.
    #[inline]
    pub fn pop(&mut self) -> NodeId {
        self.len -= 1;
        if let Some(least) = self.heap.least() {
            if self.pool.get(self.sorted as usize).is_none_or(|entry| least <= entry.priority)
                && let Some(node) = self.heap.pop()
            {
                return node;
            }
        } else if self.sorted == END {
            self.raise_limit();
        }
        let entry = &mut self.pool[self.sorted as usize];
        (self.sorted, self.free, entry.next) = (entry.next, self.sorted, self.free);
        entry.node
    }

    pub fn clear(&mut self) {
        self.pool.clear();
        self.heap.clear();
        while self.occupied_words != 0 {
            self.take_lowest_bucket();
        }
        (self.len, self.free, self.limit, self.sorted) = (0, END, 0, END);
    }

    #[inline]
    fn take_slot(&mut self) -> u32 {
        match self.pool.get(self.free as usize) {
            Some(entry) => std::mem::replace(&mut self.free, entry.next),
            None => self.pool.len() as u32,
        }
    }

    #[inline]
    fn fill(&mut self, index: u32, entry: Entry) {
        match self.pool.get_mut(index as usize) {
            Some(slot) => *slot = entry,
            None => self.pool.push(entry),
        }
    }

    /// The link to the entry that follows `before` in the sorted list; after [`END`], to the first.
    #[inline]
    fn link_after(&mut self, before: u32) -> &mut u32 {
        self.pool.get_mut(before as usize).map_or(&mut self.sorted, |entry| &mut entry.next)
    }

    /// Makes an entry the newest of its bucket, and returns the one that it is to link to.
    #[inline]
    fn link_to_bucket(&mut self, index: u32, f: u64) -> u32 {
        let byte = ((f ^ self.limit) | 1).ilog2() as usize / 8;
        let (bucket, wheel) = (byte * 256 + (f >> (8 * byte)) as u8 as usize, &mut self.wheel[0]);
        wheel.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.occupied_words |= 1 << (bucket / 64);
        std::mem::replace(&mut wheel.heads[bucket], index)
    }

    /// Returns its number and its newest entry.
    #[inline]
    fn take_lowest_bucket(&mut self) -> (usize, u32) {
        let (word, wheel) =
            (self.occupied_words.trailing_zeros() as usize % 32, &mut self.wheel[0]);
        let bits = &mut wheel.occupied[word];
        let bucket = word * 64 + bits.trailing_zeros() as usize % 64;
        *bits &= *bits - 1;
        self.occupied_words ^= u32::from(*bits == 0) << word;
        (bucket, std::mem::replace(&mut wheel.heads[bucket], END))
    }

    /// Makes the least f the limit, and its entries the sorted list.
    #[inline(never)]
    fn raise_limit(&mut self) {
        let (bucket, newest) = self.take_lowest_bucket();
        let Entry { priority, next, .. } = self.pool[newest as usize];
        (self.limit, self.sorted) = (priority.f, newest);
        if next == END {
            return;
        }
        if bucket >= 256 {
            self.spread();
        }
        let (mut count, mut is_sorted, mut last_h, mut index) = (0, true, 0, self.sorted);
        while let Some(entry) = self.pool.get(index as usize) {
            is_sorted &= last_h <= entry.priority.h;
            (count, last_h, index) = (count + 1, entry.priority.h, entry.next);
        }
        if !is_sorted {
            self.sorted = self.sort(self.sorted, count).0;
        }
    }

    /// Keeps the entries of the list that have its least f, and files the others under lower bytes.
    #[inline]
    fn spread(&mut self) {
        // Each step reverses the order, so after both the newest are first again.
        let mut oldest = END;
        while let Some(entry) = self.pool.get_mut(self.sorted as usize) {
            self.limit = self.limit.min(entry.priority.f);
            (self.sorted, oldest, entry.next) = (entry.next, self.sorted, oldest);
        }
        while let Some(&Entry { priority, next, .. }) = self.pool.get(oldest as usize) {
            self.pool[oldest as usize].next = if priority.f == self.limit {
                std::mem::replace(&mut self.sorted, oldest)
            } else {
                self.link_to_bucket(oldest, priority.f)
            };
            oldest = next;
        }
    }

    /// A stable merge sort by h of the `count` entries from `first` on. Returns the sorted list and
    /// the rest.
    fn sort(&mut self, first: u32, count: usize) -> (u32, u32) {
        if count <= SHORT_LIST {
            return self.sort_short(first, count);
        }
        let (mut left, rest) = self.sort(first, count / 2);
        let (mut right, rest) = self.sort(rest, count - count / 2);
        let mut last = END;
        while let (Some(a), Some(b)) = (self.pool.get(left as usize), self.pool.get(right as usize))
        {
            let taken;
            (taken, left, right) = if b.priority.h < a.priority.h {
                (right, left, b.next)
            } else {
                (left, a.next, right)
            };
            *self.link_after(last) = taken;
            last = taken;
        }
        *self.link_after(last) = left.min(right);
        (self.sorted, rest)
    }

    /// Counts for each entry those that go before it, which has no branch to mispredict.
    #[inline]
    fn sort_short(&mut self, mut next: u32, count: usize) -> (u32, u32) {
        let (mut hs, mut indices, mut ranks) = ([0; SHORT_LIST], [0; SHORT_LIST], [0; SHORT_LIST]);
        for new in 0..count {
            let entry = &self.pool[next as usize];
            (hs[new], indices[new], next) = (entry.priority.h, next, entry.next);
            let mut rank = new;
            for old in 0..new {
                let goes_after = usize::from(hs[old] > hs[new]);
                ranks[old] += goes_after;
                rank -= goes_after;
            }
            ranks[new] = rank;
        }
        let mut in_order = [END; SHORT_LIST + 1];
        for (&rank, &index) in ranks.iter().zip(&indices).take(count) {
            in_order[rank] = index;
        }
        for pair in in_order[..=count].windows(2) {
            self.pool[pair[0] as usize].next = pair[1];
        }
        (in_order[0], next)
    }
}
