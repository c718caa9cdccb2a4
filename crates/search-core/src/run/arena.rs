//! A growing array that is a plain vector while memory is plentiful, and can yet fill a limit.

use crate::memory::{Budget, OutOfMemory};
use std::ops::{Index, IndexMut};

/// Small enough for the allocator's quickest path.
const FIRST_LEN: usize = 1 << 6;
const CHUNK_LEN: usize = 1 << 14;
/// The vector doubles only while it stays within this fraction of the limit.
const HEAD_SHARE: usize = 16;
/// Leaves the top bit of a node number or a depth free for a flag.
const MAX_LEN: usize = (1 << 31) - 1;

/// A vector, and then chunks. A vector alone needs three times its size while it doubles, so a
/// search could not fill its memory limit; chunks alone slow it by a fifth.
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
    #[inline]
    pub fn len(&self) -> u32 {
        (self.head.len() + self.chunked_len) as u32
    }

    #[inline]
    pub fn make_room(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.head.len() == self.head.capacity() { self.grow(budget) } else { Ok(()) }
    }

    /// Call [`Arena::make_room`] first.
    #[inline]
    pub fn push(&mut self, item: T) {
        // With this very test the compiler drops the vector's own. Passing the item to the rare call
        // would have it built in memory on the common path too.
        if self.head.len() == self.head.capacity() {
            self.next_chunk().push(item);
        } else {
            self.head.push(item);
        }
    }

    pub fn clear(&mut self) {
        self.head.clear();
        self.chunks.iter_mut().for_each(Vec::clear);
        self.chunked_len = 0;
    }

    #[cold]
    #[inline(never)]
    fn next_chunk(&mut self) -> &mut Vec<T> {
        self.chunked_len += 1;
        &mut self.chunks[(self.chunked_len - 1) / CHUNK_LEN]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.chunked_len < self.chunks.len() * CHUNK_LEN {
            return Ok(());
        }
        if self.chunks.is_empty()
            && let Some(more) = growth(self.head.len(), size_of::<T>(), budget)
        {
            let grown = budget.reserve(&mut self.head, more);
            if grown.is_ok() || self.head.len() < CHUNK_LEN {
                return grown;
            }
        }
        if self.len() as usize > MAX_LEN - CHUNK_LEN {
            return Err(OutOfMemory);
        }
        let mut chunk = Vec::new();
        budget.reserve(&mut self.chunks, 1)?;
        budget.reserve(&mut chunk, CHUNK_LEN)?;
        self.chunks.push(chunk);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn in_chunks(chunks: &[Vec<T>], index: usize) -> &T {
        &chunks[index / CHUNK_LEN][index % CHUNK_LEN]
    }

    #[cold]
    #[inline(never)]
    fn in_chunks_mut(chunks: &mut [Vec<T>], index: usize) -> &mut T {
        &mut chunks[index / CHUNK_LEN][index % CHUNK_LEN]
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        let (index, len) = (index as usize, self.head.len());
        if index < len { &self.head[index] } else { Self::in_chunks(&self.chunks, index - len) }
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        let (index, len) = (index as usize, self.head.len());
        if index < len {
            &mut self.head[index]
        } else {
            Self::in_chunks_mut(&mut self.chunks, index - len)
        }
    }
}

/// How many items to add to a vector of `len` items of `size` bytes, unless chunks are due.
fn growth(len: usize, size: usize, budget: &Budget) -> Option<usize> {
    // Growing fourfold at first saves copies, and wastes little.
    if len < CHUNK_LEN {
        return Some((3 * len).max(FIRST_LEN));
    }
    let fits = 2 * len <= MAX_LEN && len * size <= budget.limit() / HEAD_SHARE / 2;
    (fits && !budget.is_hurried).then_some(len)
}
