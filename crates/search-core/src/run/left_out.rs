//! What a search has not followed, and must allow for in its claims.

use super::Total;
use crate::cost::{Cost, UNBOUNDED};

/// The paths that were not followed, because of the cost limit or an overflow. Costs are codes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeftOut {
    /// The most that a solution may cost.
    pub max_cost: u64,
    /// No solution by way of such a path is cheaper, or shorter.
    pub least_f: u64,
    pub least_length: u64,
    pub is_over_max_cost: bool,
    pub has_overflowed: bool,
}

impl Default for LeftOut {
    fn default() -> Self {
        Self {
            max_cost: UNBOUNDED,
            least_f: UNBOUNDED,
            least_length: u64::MAX,
            is_over_max_cost: false,
            has_overflowed: false,
        }
    }
}

impl LeftOut {
    #[inline]
    pub fn allows<C: Cost>(&self, g: Total<C>, f: Total<C>) -> bool {
        f.least() <= self.max_cost && g.fits()
    }

    /// Notes a path that is not allowed. Returns `true` if that is for an overflow.
    #[cold]
    pub fn add<C: Cost>(&mut self, f: Total<C>, length: u64) -> bool {
        let has_overflowed = f.least() <= self.max_cost;
        self.least_f = self.least_f.min(f.code);
        self.least_length = self.least_length.min(length);
        self.is_over_max_cost |= !has_overflowed;
        self.has_overflowed |= has_overflowed;
        has_overflowed
    }

    #[cfg(feature = "parallel")]
    pub fn absorb(&mut self, other: &Self) {
        self.least_f = self.least_f.min(other.least_f);
        self.least_length = self.least_length.min(other.least_length);
        self.is_over_max_cost |= other.is_over_max_cost;
        self.has_overflowed |= other.has_overflowed;
    }

    pub fn is_empty(&self) -> bool {
        !self.is_over_max_cost && !self.has_overflowed
    }
}
