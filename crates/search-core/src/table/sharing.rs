//! How threads divide a range to read, and write to one array at random.

use crate::space::hash::prefetch;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands out a range, a piece at a time.
pub(super) struct Pieces {
    next: AtomicUsize,
    end: usize,
    len: usize,
}

impl Pieces {
    pub fn new(range: Range<usize>, len: usize) -> Self {
        Self { next: range.start.into(), end: range.end, len }
    }

    pub fn take(&self) -> Option<Range<usize>> {
        let start = self.next.fetch_add(self.len, Ordering::Relaxed);
        (start < self.end).then(|| start..self.end.min(start + self.len))
    }
}

/// An array in parts, each with a lock. A *write* is a number whose high bits name an element.
pub(super) struct Shards<'t, T> {
    parts: Vec<Mutex<&'t mut [T]>>,
    /// The bits of a write that do not name its element.
    low_bits: u32,
    /// Those that do not name its part.
    part_bits: u32,
}

impl<'t, T> Shards<'t, T> {
    /// The element of a write is `write >> low_bits`.
    pub fn new(array: &'t mut [T], low_bits: u32, threads: usize) -> Self {
        let parts = if threads == 1 { 1 } else { 4 * threads };
        let len = array.len().div_ceil(parts).next_power_of_two();
        let parts = array.chunks_mut(len).map(Mutex::new).collect();
        Self { parts, low_bits, part_bits: len.ilog2() + low_bits }
    }

    /// `apply` makes one write, counted from the beginning of the slice.
    pub fn outbox<F: Fn(&mut [T], u64)>(&self, apply: F) -> Outbox<'_, 't, T, F> {
        Outbox { shards: self, queues: vec![Vec::new(); self.parts.len()], apply }
    }
}

/// Writes are made in rows of about this many, which take one lock and overlap their cache misses.
pub(super) const ROW: usize = 256;
/// A part of this size is probably in the cache.
const CACHED_BYTES: usize = 1 << 20;

/// One thread's writes. Dropping it makes those that still wait.
pub(super) struct Outbox<'s, 't, T, F: Fn(&mut [T], u64)> {
    shards: &'s Shards<'t, T>,
    queues: Vec<Vec<u64>>,
    apply: F,
}

impl<T, F: Fn(&mut [T], u64)> Outbox<'_, '_, T, F> {
    /// Takes all of `writes`, which should be a row of them.
    #[inline(never)]
    pub fn send(&mut self, writes: &mut Vec<u64>) {
        if self.queues.len() == 1 {
            return make(self.shards, 0, writes, &self.apply);
        }
        for write in writes.drain(..) {
            self.queues[(write >> self.shards.part_bits) as usize].push(write);
        }
        for (part, queue) in
            self.queues.iter_mut().enumerate().filter(|(_, queue)| queue.len() >= ROW)
        {
            make(self.shards, part, queue, &self.apply);
        }
    }
}

fn make<T>(shards: &Shards<T>, part: usize, writes: &mut Vec<u64>, apply: &impl Fn(&mut [T], u64)) {
    let (mut guard, mask) = (lock(&shards.parts[part]), (1 << shards.part_bits) - 1);
    let slice = &mut **guard;
    if size_of_val(slice) > CACHED_BYTES {
        for write in &*writes {
            prefetch(&slice[((write & mask) >> shards.low_bits) as usize]);
        }
    }
    writes.drain(..).for_each(|write| apply(slice, write & mask));
}

impl<T, F: Fn(&mut [T], u64)> Drop for Outbox<'_, '_, T, F> {
    fn drop(&mut self) {
        for (part, queue) in self.queues.iter_mut().enumerate() {
            make(self.shards, part, queue, &self.apply);
        }
    }
}
