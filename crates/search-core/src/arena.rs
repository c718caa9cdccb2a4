//! A growing array that never moves its items.

use crate::memory::{Budget, OutOfMemory};
use std::ops::{Index, IndexMut};

const CHUNK_BITS: u32 = 14;
const CHUNK_LEN: usize = 1 << CHUNK_BITS;
/// Leaves the top bit of a node number or a depth free for a flag.
const MAX_LEN: u32 = (1 << 31) - 1;

/// Grows a chunk at a time, so that a search can fill its memory limit: a doubling vector needs
/// three times its size while it moves.
#[derive(Clone, Debug)]
pub(crate) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: u32,
    capacity: u32,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0, capacity: 0 }
    }
}

impl<T> Arena<T> {
    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.len < self.capacity { Ok(()) } else { self.grow(budget) }
    }

    /// Call [`Arena::make_room`] first.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.chunks[(self.len >> CHUNK_BITS) as usize].push(item);
        self.len += 1;
    }

    pub fn clear(&mut self) {
        self.chunks.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flatten()
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.len == MAX_LEN {
            return Err(OutOfMemory);
        }
        let last = (self.len >> CHUNK_BITS) as usize;
        if last == self.chunks.len() {
            budget.push(&mut self.chunks, Vec::new())?;
        }
        // The first chunk doubles, which keeps a small search small.
        let chunk = &mut self.chunks[last];
        budget.reserve(chunk, if last == 0 { 16 } else { CHUNK_LEN })?;
        let capacity = last * CHUNK_LEN + chunk.capacity().min(CHUNK_LEN);
        self.capacity = (capacity as u32).min(MAX_LEN);
        Ok(())
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.chunks[(index >> CHUNK_BITS) as usize][index as usize % CHUNK_LEN]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[(index >> CHUNK_BITS) as usize][index as usize % CHUNK_LEN]
    }
}
