//! Byte accounting and fallible growth, for engines and plug-ins.

use std::fmt;

/// A smaller first block would only be outgrown sooner.
const MIN_BYTES: usize = 512;
/// A system that cannot spare this much cannot return a path either.
const SMALL_BYTES: usize = 1024;

/// The memory limit was reached, or the system refused an allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("out of memory")
    }
}

impl std::error::Error for OutOfMemory {}

/// The account of one search's memory. A plug-in grows through it, and so obeys the limit.
///
/// ```
/// use search_core::memory::{Budget, OutOfMemory};
///
/// let mut budget = Budget::new(1000);
/// let mut items: Vec<u64> = Vec::new();
/// budget.reserve(&mut items, 100)?;
/// assert_eq!(budget.used(), 800);
/// assert_eq!(budget.reserve(&mut items, 200), Err(OutOfMemory));
/// # Ok::<(), OutOfMemory>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limit: usize,
    used: usize,
    peak: usize,
}

impl Default for Budget {
    /// An account without a limit.
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl Budget {
    /// An empty account of at most `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0, peak: 0 }
    }

    /// The bytes held now.
    pub fn used(&self) -> usize {
        self.used
    }

    /// Counts `bytes` that are about to be allocated, unless they would pass the limit.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > 0 {
            let used = self.used.checked_add(bytes);
            self.used = used.filter(|&used| used <= self.limit).ok_or(OutOfMemory)?;
            self.peak = self.peak.max(self.used);
        }
        Ok(())
    }

    /// Gives back `bytes` that were charged and are now freed.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }

    /// Makes room in `items` for `additional` more. On failure nothing changes.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), OutOfMemory> {
        if items.capacity() - items.len() >= additional {
            return Ok(());
        }
        self.grow(items, additional)
    }

    /// Appends `item`. On failure nothing changes.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Allocates `len` copies of `value`.
    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
        let mut items = Vec::new();
        self.grow(&mut items, len)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Frees a vector that grew through this account.
    pub fn free<T>(&mut self, items: Vec<T>) {
        self.release(items.capacity() * size_of::<T>());
        drop(items);
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), OutOfMemory> {
        let (len, old) = (items.len(), items.capacity());
        if old > 0 {
            return self.grow_block((len, old, size_of::<T>()), additional, &mut |more| {
                items.try_reserve_exact(more).is_ok()
            });
        }
        // A tiny search spends much of its time on first blocks, so they take a shorter way.
        let first = additional.max(MIN_BYTES / size_of::<T>().max(1));
        let bytes = first.saturating_mul(size_of::<T>());
        self.charge(bytes)?;
        if bytes <= SMALL_BYTES {
            *items = Vec::with_capacity(first);
        } else if items.try_reserve_exact(first).is_err() {
            self.release(bytes);
            return Err(OutOfMemory);
        }
        Ok(())
    }

    /// Grows a block of `len` items of `size` bytes, which has room for `old`. It is compiled once
    /// for all types.
    pub(crate) fn grow_block(
        &mut self,
        (len, old, size): (usize, usize, usize),
        additional: usize,
        reserve: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), OutOfMemory> {
        let new =
            len.saturating_add(additional).max(old.saturating_mul(2)).max(MIN_BYTES / size.max(1));
        self.reallocate(old.saturating_mul(size), new.saturating_mul(size), &mut || {
            reserve(new - len)
        })
    }

    /// Accounts for `allocate` replacing a block. Both blocks count while it copies.
    pub(crate) fn reallocate(
        &mut self,
        old_bytes: usize,
        new_bytes: usize,
        allocate: &mut dyn FnMut() -> bool,
    ) -> Result<(), OutOfMemory> {
        self.charge(new_bytes)?;
        let allocated = allocate();
        self.release(if allocated { old_bytes } else { new_bytes });
        if allocated { Ok(()) } else { Err(OutOfMemory) }
    }

    pub(crate) fn set_limit(&mut self, limit: Option<usize>) {
        self.limit = limit.unwrap_or(usize::MAX);
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// Replaces the count with one that is kept elsewhere.
    pub(crate) fn set_used(&mut self, bytes: usize) {
        self.used = bytes;
        self.peak = self.peak.max(bytes);
    }
}
