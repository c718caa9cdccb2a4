//! Byte accounting and fallible growth, for engines and plug-ins.

pub use super::huge_pages::use_huge_pages;

use super::huge_pages;
use std::fmt;

/// A smaller first block would only be outgrown sooner.
const MIN_BYTES: usize = 512;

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
    /// Whether the run is so short that copying a large block would make it late.
    pub(crate) is_hurried: bool,
}

/// A block that is being replaced. Both count while it is copied.
pub(crate) struct Growth {
    /// The room to ask for.
    pub items: usize,
    old_bytes: usize,
    new_bytes: usize,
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
        Self { limit, used: 0, peak: 0, is_hurried: false }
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
        huge_pages::advise(items.spare_capacity_mut());
        items.resize(len, value);
        Ok(items)
    }

    /// An empty vector with room for exactly `len` items.
    pub(crate) fn with_room<T>(&mut self, len: usize) -> Result<Vec<T>, OutOfMemory> {
        let mut items = Vec::new();
        let bytes = len.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?;
        self.reallocate(0, bytes, &mut || items.try_reserve_exact(len).is_ok())?;
        huge_pages::advise(items.spare_capacity_mut());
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
        let growth =
            self.begin_growth((items.len(), items.capacity(), size_of::<T>()), additional)?;
        self.end_growth(&growth, items.try_reserve_exact(growth.items).is_ok())
    }

    /// Charges for the successor of a block of `len` items of `size` bytes, which has room for `old`.
    /// It is compiled once for all types.
    #[inline(never)]
    pub(crate) fn begin_growth(
        &mut self,
        (len, old, size): (usize, usize, usize),
        additional: usize,
    ) -> Result<Growth, OutOfMemory> {
        let least = if old == 0 { MIN_BYTES / size.max(1) } else { old.saturating_mul(2) };
        let new = len.saturating_add(additional).max(least);
        let (old_bytes, new_bytes) = (old.saturating_mul(size), new.saturating_mul(size));
        self.charge(new_bytes)?;
        Ok(Growth { items: new - len, old_bytes, new_bytes })
    }

    #[inline(never)]
    pub(crate) fn end_growth(
        &mut self,
        growth: &Growth,
        has_grown: bool,
    ) -> Result<(), OutOfMemory> {
        self.release(if has_grown { growth.old_bytes } else { growth.new_bytes });
        if has_grown { Ok(()) } else { Err(OutOfMemory) }
    }

    /// Accounts for `allocate` replacing a block.
    pub(crate) fn reallocate(
        &mut self,
        old_bytes: usize,
        new_bytes: usize,
        allocate: &mut dyn FnMut() -> bool,
    ) -> Result<(), OutOfMemory> {
        self.charge(new_bytes)?;
        self.end_growth(&Growth { items: 0, old_bytes, new_bytes }, allocate())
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
