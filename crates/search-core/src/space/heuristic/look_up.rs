//! A look-up in a large table, in steps that a search can overlap with those of others.

use crate::space::cost::Cost;
use crate::space::hash::prefetch;
use std::sync::Arc;

const DEAD_END: u32 = u32::MAX;

pub(crate) type Locate<'a, State> = Arc<dyn Fn(&State) -> u64 + Send + Sync + 'a>;

/// An estimate is the greatest of several sums of look-ups. This is one term of one sum.
pub(crate) struct LookUp<'a, State> {
    pub cells: Cells,
    /// Finds a state's entry.
    pub locate: Locate<'a, State>,
    pub begins_sum: bool,
}

/// What the look-ups for one state have shown so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    last: u32,
    pub greatest: u32,
}

impl<State> LookUp<'_, State> {
    #[inline]
    pub fn prefetch(&self, entry: u64) {
        prefetch(self.cells.byte(entry));
    }

    #[inline]
    pub fn add_to(&self, sums: &mut Sums, entry: u64) {
        let so_far = if self.begins_sum { 0 } else { sums.last };
        sums.last = so_far.saturating_add(self.cells.get(entry));
        sums.greatest = sums.greatest.max(sums.last);
    }
}

impl<State> Clone for LookUp<'_, State> {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), locate: self.locate.clone(), ..*self }
    }
}

/// A sum as an estimate, or `None` for a dead end.
#[inline]
pub(crate) fn estimate_of<C: Cost>(sum: u32) -> Option<C> {
    (sum != DEAD_END).then(|| C::from_code(C::whole_code(sum.into())))
}

/// Distances of a byte or of half a byte each, the lower half first. All ones is a dead end.
#[derive(Clone)]
pub(crate) struct Cells {
    bytes: Arc<Vec<u8>>,
    /// 1 if two share a byte, or else 0.
    shift: u32,
}

impl Cells {
    pub fn new(bytes: Arc<Vec<u8>>, are_narrow: bool) -> Self {
        Self { bytes, shift: are_narrow.into() }
    }

    /// Where an entry begins in its byte, and the mask for its bits from there.
    #[inline]
    fn field(shift: u32, entry: u64) -> (u32, u8) {
        ((entry as u32 & shift) * 4, u8::MAX >> (4 * shift))
    }

    #[inline]
    fn byte(&self, entry: u64) -> &u8 {
        &self.bytes[usize::try_from(entry >> self.shift).unwrap_or(usize::MAX)]
    }

    #[inline]
    fn get(&self, entry: u64) -> u32 {
        let (offset, mask) = Self::field(self.shift, entry);
        let distance = self.byte(entry) >> offset & mask;
        if distance == mask { DEAD_END } else { distance.into() }
    }

    /// Lowers an entry to `distance`, unless it is lower.
    #[inline]
    pub fn lower(bytes: &mut [u8], shift: u32, entry: u64, distance: u8) {
        let ((offset, mask), byte) =
            (Self::field(shift, entry), &mut bytes[(entry >> shift) as usize]);
        *byte -= (*byte >> offset & mask).saturating_sub(distance) << offset;
    }
}
