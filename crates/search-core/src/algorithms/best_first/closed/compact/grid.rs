//! An array with a cell for every point of a box. Neighbouring states share cache lines in it, and
//! a look-up probes nothing.

use super::coordinates::{Coordinates, MAX_AXES};
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use std::ops::RangeInclusive;

pub(super) const EMPTY: NodeId = NodeId::MAX;

/// A box may have this many cells for each state while it is small. A large one may have fewer, so
/// that it takes no more memory than a hash table does while it grows.
const SMALL_BOX_CELLS: u64 = 1 << 18;
const SMALL_BOX_SPARSENESS: u64 = 64;
/// The more each state weighs itself, the less its cells matter.
const LARGE_BOX_SPARSENESS: RangeInclusive<u64> = 7..=12;
/// Clearing so few cells costs less than fitting a box once more.
const TINY_BOX_CELLS: u64 = 1 << 16;

/// The most cells for `count` states of `size` bytes each.
pub(super) fn max_cells(count: u32, size: usize) -> u64 {
    let sparseness =
        (size as u64 / 2).clamp(*LARGE_BOX_SPARSENESS.start(), *LARGE_BOX_SPARSENESS.end());
    (u64::from(count) * SMALL_BOX_SPARSENESS)
        .min(SMALL_BOX_CELLS)
        .max(u64::from(count) * sparseness)
}

/// The least and the greatest value on each axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent([(i64, i64); MAX_AXES]);

impl Extent {
    pub const NOTHING: Self = Self([(i64::MAX, i64::MIN); MAX_AXES]);

    /// Returns `false` for a key with too many coordinates.
    #[inline]
    pub fn include(&mut self, coordinates: &Coordinates) -> bool {
        let Some(values) = coordinates.values() else { return false };
        for (range, &value) in self.0.iter_mut().zip(values) {
            *range = (range.0.min(value), range.1.max(value));
        }
        true
    }

    fn volume(&self) -> u64 {
        self.0.iter().map(|&range| len(range)).fold(1, u64::saturating_mul)
    }

    pub fn fits_in(&self, cells: u64) -> bool {
        self.volume() <= cells
    }

    /// A box of at most `cells`, with room on each side that has moved since `earlier`.
    pub fn with_room(&self, earlier: &Self, cells: u64) -> Option<Self> {
        let widened = |eighths: u64| {
            Self(std::array::from_fn(|axis| {
                let ((low, high), (old_low, old_high)) = (self.0[axis], earlier.0[axis]);
                let room =
                    |has_moved| if has_moved { len((low, high)) * eighths / 8 + 1 } else { 0 };
                (
                    low.saturating_sub_unsigned(room(low < old_low)),
                    high.saturating_add_unsigned(room(high > old_high)),
                )
            }))
        };
        let generous =
            [32, 16].into_iter().map(widened).filter(|extent| extent.fits_in(TINY_BOX_CELLS));
        generous.chain([8, 4, 2, 1].into_iter().map(widened)).find(|extent| extent.fits_in(cells))
    }
}

/// An axis that no key has counts as one value.
fn len((low, high): (i64, i64)) -> u64 {
    if low > high { 1 } else { high.abs_diff(low).saturating_add(1) }
}

/// The default has no cells.
///
/// A point outside the box may fall on the cell of another. That is no worse than two states with
/// the same coordinates, and saves a test on each axis.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    strides: [u64; MAX_AXES],
    /// For each number of coordinates, the index that the box's lowest corner would have.
    origins: [u64; MAX_AXES + 1],
    /// How many low bits of the sum to drop. Only a grid without a box drops any.
    shift: u32,
    /// Each one's node, or [`EMPTY`].
    cells: Vec<NodeId>,
}

impl Grid {
    /// A small grid for the first states, over which any points are strewn by their strides.
    pub fn without_box(budget: &mut Budget) -> Result<Self, OutOfMemory> {
        const BITS: u32 = 8;
        // Irrational fractions of 2^64, by which neighbouring points land far apart.
        const STRIDES: [u64; MAX_AXES] = [
            0xC13F_A9A9_02A6_328F,
            0x91E1_0DA5_C79E_7B1D,
            0x6A09_E667_F3BC_C909,
            0xBB67_AE85_84CA_A73B,
            0x3C6E_F372_FE94_F82B,
            0xA54F_F53A_5F1D_36F1,
            0x510E_527F_ADE6_82D1,
            0x9B05_688C_2B3E_6C1F,
        ];
        let cells = budget.filled(1 << BITS, EMPTY)?;
        Ok(Self { strides: STRIDES, origins: [0; MAX_AXES + 1], shift: 64 - BITS, cells })
    }

    /// A grid whose cells are still to be [added](Self::add_cells), and their number.
    pub fn new(extent: &Extent, budget: &mut Budget) -> Result<(Self, usize), OutOfMemory> {
        let (mut grid, mut count) = (Self::default(), 1);
        for (axis, &range) in extent.0.iter().enumerate() {
            grid.strides[axis] = count;
            grid.origins[axis + 1] =
                grid.origins[axis].wrapping_add(count.wrapping_mul(range.0 as u64));
            count *= len(range);
        }
        let count = count.try_into().or(Err(OutOfMemory))?;
        grid.cells = budget.with_room(count)?;
        Ok((grid, count))
    }

    /// Adds at `most` so many, and returns whether it has `all`.
    pub fn add_cells(&mut self, all: usize, most: usize) -> bool {
        self.cells.resize(all.min(self.cells.len().saturating_add(most)), EMPTY);
        self.cells.len() == all
    }

    pub fn free(self, budget: &mut Budget) {
        budget.free(self.cells);
    }

    #[inline]
    pub fn exists(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.cells.fill(EMPTY);
    }

    /// A point's cell and what it holds, if it has one.
    #[inline]
    pub fn get(&self, coordinates: &Coordinates) -> Option<(usize, NodeId)> {
        let values = coordinates.values()?;
        let mut index = 0u64.wrapping_sub(self.origins[values.len()]);
        for (axis, &value) in values.iter().enumerate() {
            index = index.wrapping_add(self.strides[axis].wrapping_mul(value as u64));
        }
        let index = index >> self.shift;
        Some((index as usize, *self.cells.get(index as usize)?))
    }

    /// Returns `false` if there is no cell, or if it is taken.
    #[inline]
    pub fn insert(&mut self, coordinates: &Coordinates, node: NodeId) -> bool {
        let Some((cell, EMPTY)) = self.get(coordinates) else { return false };
        self.cells[cell] = node;
        true
    }
}
