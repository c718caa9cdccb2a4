//! A growing array that is quick while it is small, and never moves its items once it is large.

use crate::memory::{Budget, OutOfMemory};
use std::ops::{Index, IndexMut};

const HEAD_LEN: usize = 1 << 18;
/// Up to here it grows fourfold, which saves copies and wastes little.
const FAST_GROWTH_LEN: usize = 1 << 14;
const CHUNK_LEN: usize = 1 << 14;
/// Leaves the top bit of a node number or a depth free for a flag.
const MAX_LEN: u32 = (1 << 31) - 1;

/// A plain vector, and then chunks. A vector alone needs several times its size while it grows, so
/// a search could not fill its memory limit; chunks alone slow a small search by a fifth.
#[derive(Clone, Debug)]
pub(crate) struct Arena<T> {
    head: Vec<T>,
    chunks: Vec<Vec<T>>,
    chunked_len: usize,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { head: Vec::new(), chunks: Vec::new(), chunked_len: 0 }
    }
}

impl<T> Arena<T> {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        (self.head.len() + self.chunked_len) as u32
    }

    #[inline(always)]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let has_room = self.head.len() < self.head.capacity()
            || self.chunked_len < self.chunks.len() * CHUNK_LEN;
        if has_room { Ok(()) } else { self.grow(budget) }
    }

    /// Call [`Arena::make_room`] first.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.head.len() < self.head.capacity() {
            self.head.push(item);
        } else {
            self.chunks[self.chunked_len / CHUNK_LEN].push(item);
            self.chunked_len += 1;
        }
    }

    pub fn clear(&mut self) {
        self.head.clear();
        self.chunks.iter_mut().for_each(Vec::clear);
        self.chunked_len = 0;
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.head.len() < HEAD_LEN {
            let len = self.head.len();
            let more = if len < FAST_GROWTH_LEN { (3 * len).max(256) } else { len };
            return budget.reserve(&mut self.head, more);
        }
        if self.len() > MAX_LEN - CHUNK_LEN as u32 {
            return Err(OutOfMemory);
        }
        let mut chunk = Vec::new();
        budget.reserve(&mut self.chunks, 1)?;
        budget.reserve(&mut chunk, CHUNK_LEN)?;
        self.chunks.push(chunk);
        Ok(())
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        match (index as usize).checked_sub(self.head.len()) {
            None => &self.head[index as usize],
            Some(beyond) => &self.chunks[beyond / CHUNK_LEN][beyond % CHUNK_LEN],
        }
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        match (index as usize).checked_sub(self.head.len()) {
            None => &mut self.head[index as usize],
            Some(beyond) => &mut self.chunks[beyond / CHUNK_LEN][beyond % CHUNK_LEN],
        }
    }
}
