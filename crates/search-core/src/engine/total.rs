//! Checked sums of costs.

use crate::Error;
use crate::cost::{Cost, UNBOUNDED};
use crate::frontier::Priority;
use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;

/// A sum of costs, such as a node's g or f. It never wraps around, and may be more than the cost
/// type holds: [`Run::admits`](super::Run::admits) sees to that.
///
/// ```
/// use search_core::engine::Total;
///
/// let tenths = (0..3).try_fold(Total::ZERO, |sum, _| sum.plus(0.1).unwrap()).unwrap();
/// assert!(tenths > Total::of(0.3)? && !tenths.exceeds(Total::of(0.3)?));
/// assert_eq!(tenths.plus(f64::INFINITY), Ok(None));
/// assert!(tenths.plus(-1.0).is_err());
/// # Ok::<(), search_core::Error>(())
/// ```
pub struct Total<C>(pub(crate) u64, PhantomData<fn() -> C>);

impl<C: Cost> Total<C> {
    /// The empty sum.
    pub const ZERO: Self = Self::from_code(0);
    /// More than every sum.
    pub const UNBOUNDED: Self = Self::from_code(UNBOUNDED);

    #[inline(always)]
    pub(crate) const fn from_code(code: u64) -> Self {
        Self(code, PhantomData)
    }

    /// One cost as a sum.
    #[inline(always)]
    pub fn of(cost: C) -> Result<Self, Error> {
        if cost.is_valid() { Ok(Self::from_code(cost.to_code())) } else { Err(Error::InvalidCost) }
    }

    /// A heuristic's value as a sum, or `None` for a dead end.
    #[inline(always)]
    pub fn of_estimate(estimate: Option<C>) -> Result<Option<Self>, Error> {
        match estimate {
            Some(h) if !h.is_valid() => Err(Error::InvalidEstimate),
            h => Ok(h.map(|h| Self::from_code(h.to_code()))),
        }
    }

    /// The sum after an action, or `None` if its cost is infinite.
    #[inline(always)]
    pub fn plus(self, cost: C) -> Result<Option<Self>, Error> {
        let step = Self::of(cost)?;
        Ok(if cost.is_wall() { None } else { Some(self + step) })
    }

    /// The f of a node whose g this is, or `None` for a dead end.
    #[inline(always)]
    pub fn plus_estimate(self, estimate: Option<C>) -> Result<Option<Self>, Error> {
        Ok(Self::of_estimate(estimate)?.map(|h| self + h))
    }

    /// Whether it is more than `other`, and not by [rounding](crate::cost#floats) alone.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> bool {
        self > other.with_tolerance()
    }

    /// The sum as a cost; the greatest cost if it is more than that.
    #[inline(always)]
    pub fn to_cost(self) -> C {
        C::from_code(self.0)
    }

    /// The place in a [frontier](crate::frontier) of a node with this f and the estimate `h`.
    #[inline(always)]
    pub fn priority(self, h: Self) -> Priority {
        Priority { f: self.rounded().0, h: h.0 }
    }

    #[inline(always)]
    pub(crate) fn fits(self) -> bool {
        C::holds_code(self.0)
    }

    /// The same sum, which must fit. It shows the compiler that adding a narrow cost cannot saturate.
    #[inline(always)]
    pub(crate) fn known_to_fit(self) -> Self {
        if C::IS_EXACT && size_of::<C>() < 8 {
            Self::from_code(u64::from(self.0 as u32))
        } else {
            self
        }
    }

    /// The most that does not exceed it.
    #[inline(always)]
    pub(crate) fn with_tolerance(self) -> Self {
        Self::from_code(self.0.saturating_add(2 * C::GRAIN))
    }

    /// The most that it exceeds, if there is such a sum.
    pub(crate) fn just_below(self) -> Option<Self> {
        self.0.checked_sub(2 * C::GRAIN + 1).map(Self::from_code)
    }

    /// Whether it exceeds `other` by more than the rounding in other people's sums could explain.
    pub(crate) fn plainly_exceeds(self, other: Self) -> bool {
        self.0 > other.0.saturating_add(128 * C::GRAIN)
    }

    /// Sums that differ only by rounding mostly come out the same.
    #[inline(always)]
    pub(crate) fn rounded(self) -> Self {
        if C::IS_EXACT {
            return self;
        }
        Self::from_code(self.0.saturating_add(C::GRAIN / 2) & !(C::GRAIN - 1))
    }

    /// Rounds down.
    #[inline(always)]
    pub(crate) fn times(self, factor: f64) -> Self {
        Self::from_code(C::scale_code(self.0, factor))
    }

    /// Stops at zero.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self::from_code(C::subtract_codes(self.0, other.0))
    }
}

impl<C: Cost> std::ops::Add for Total<C> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_code(C::add_codes(self.0, other.0))
    }
}

impl<C> Clone for Total<C> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Total<C> {}

impl<C> PartialEq for Total<C> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<C> Eq for Total<C> {}

impl<C> PartialOrd for Total<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C> Ord for Total<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<C: Cost> fmt::Debug for Total<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_cost(), f)
    }
}
