//! An array with a cell for every point of a box. Neighbouring states share cache lines in it, and
//! a look-up probes nothing.

use super::coordinates::{Coordinates, MAX_AXES};
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};

pub(super) const EMPTY: NodeId = NodeId::MAX;

/// A box may have this many cells for each state while it is small. A large one may have fewer, so
/// that it takes no more memory than a hash table does while it grows.
const SMALL_BOX_CELLS: u64 = 1 << 18;
const SMALL_BOX_SPARSENESS: u64 = 64;
const LARGE_BOX_SPARSENESS: u64 = 7;

/// The least and the greatest value on each axis.
#[derive(Clone, Copy)]
pub(super) struct Extent([(i64, i64); MAX_AXES]);

impl Extent {
    pub const NOTHING: Self = Self([(i64::MAX, i64::MIN); MAX_AXES]);

    /// Returns `false` for a key with too many coordinates.
    #[inline(always)]
    pub fn include(&mut self, coordinates: &Coordinates) -> bool {
        let Some(values) = coordinates.values() else { return false };
        for (range, &value) in self.0.iter_mut().zip(values) {
            *range = (range.0.min(value), range.1.max(value));
        }
        true
    }

    /// Whether a box around it would be small enough for so many states.
    pub fn suits(&self, states: u32) -> bool {
        let states = u64::from(states);
        let most = (states * SMALL_BOX_SPARSENESS).min(SMALL_BOX_CELLS).max(states * LARGE_BOX_SPARSENESS);
        self.0.iter().map(|&range| len(range)).fold(1, u64::saturating_mul) <= most
    }

    /// The box for so many states, with room on each side that has moved since `earlier`.
    pub fn with_room(&self, earlier: &Self, states: u32) -> Option<Self> {
        let widened = |shift: u32| {
            Self(std::array::from_fn(|axis| {
                let ((low, high), (old_low, old_high)) = (self.0[axis], earlier.0[axis]);
                let room = |has_moved| if has_moved { (len((low, high)) >> shift) + 1 } else { 0 };
                (low.saturating_sub_unsigned(room(low < old_low)), high.saturating_add_unsigned(room(high > old_high)))
            }))
        };
        (0..4).map(widened).find(|extent| extent.suits(states))
    }
}

/// An axis that no key has counts as one value.
fn len((low, high): (i64, i64)) -> u64 {
    if low > high { 1 } else { high.abs_diff(low).saturating_add(1) }
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    low: i64,
    len: u64,
}

/// The default has no cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    axes: [Axis; MAX_AXES],
    /// Each one's node, or [`EMPTY`].
    cells: Vec<NodeId>,
}

impl Grid {
    pub fn new(extent: &Extent, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let axes = extent.0.map(|range| Axis { low: range.0, len: len(range) });
        let count = axes.iter().map(|axis| axis.len).product::<u64>();
        Ok(Self { axes, cells: budget.filled(count.try_into().or(Err(OutOfMemory))?, EMPTY)? })
    }

    pub fn free(self, budget: &mut Budget) {
        budget.free(self.cells);
    }

    #[inline(always)]
    pub fn exists(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.cells.fill(EMPTY);
    }

    /// What the cell holds, or `None` outside the box.
    #[inline(always)]
    pub fn get(&self, coordinates: &Coordinates) -> Option<NodeId> {
        self.cells.get(self.index(coordinates)?).copied()
    }

    /// Returns `false` if there is no cell, or if it is taken.
    #[inline(always)]
    pub fn insert(&mut self, coordinates: &Coordinates, node: NodeId) -> bool {
        match self.index(coordinates).and_then(|index| self.cells.get_mut(index)) {
            Some(cell) if *cell == EMPTY => *cell = node,
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn index(&self, coordinates: &Coordinates) -> Option<usize> {
        let mut index = 0;
        for (axis, &value) in self.axes.iter().zip(coordinates.values()?) {
            let offset = value.wrapping_sub(axis.low) as u64;
            if offset >= axis.len {
                return None;
            }
            index = index * axis.len + offset;
        }
        Some(index as usize)
    }
}
