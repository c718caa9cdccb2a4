//! Checked sums of costs.
//!
//! A float sum counts its roundings, and only those give it a tolerance, so an exact sum is never taken
//! for a cheaper one. An estimate that is no whole number counts as rounded once. An f within its
//! tolerance of the highest f popped becomes that f, so that rounding breaks no tie.

use super::error::Error;
use crate::cost::{Cost, Count, UNBOUNDED};
use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;

/// The last digits that a rounded sum is allowed beyond one for each rounding. They are for its
/// terms, and for a heuristic's own arithmetic.
const SPARE_DIGITS: u64 = 4;

/// A node's place in the order of a search. Lower is better, and `f` counts before `h`.
///
/// Integer costs appear as they are, and floats as bit patterns that sort the same way. An engine
/// makes one with [`Total::priority`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Priority {
    /// What the algorithm orders by: g + h for A*, h for greedy search, the depth for BFS.
    pub f: u64,
    /// The heuristic's estimate, for breaking ties.
    pub h: u64,
}

/// A sum of costs, such as a node's g or f. It never wraps around, and may be more than the cost
/// type holds: [`Run::admits`](crate::engine::Run::admits) sees to that.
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
#[derive(Clone, Copy)]
pub struct Total<C> {
    pub(crate) code: u64,
    /// How often it was rounded.
    roundings: u32,
    cost: PhantomData<C>,
}

impl<C: Cost> Total<C> {
    /// The empty sum.
    pub const ZERO: Self = Self::from_code(0);
    /// More than every sum.
    pub const UNBOUNDED: Self = Self::from_code(UNBOUNDED);

    #[inline]
    pub(crate) const fn from_code(code: u64) -> Self {
        Self::rounded(code, 0)
    }

    #[inline]
    pub(crate) const fn rounded(code: u64, roundings: u32) -> Self {
        Self { code, roundings, cost: PhantomData }
    }

    #[inline]
    pub(crate) fn roundings(self) -> u32 {
        if C::IS_EXACT { 0 } else { self.roundings }
    }

    /// One cost as a sum.
    #[inline]
    pub fn of(cost: C) -> Result<Self, Error> {
        if cost.is_valid() { Ok(Self::from_code(cost.to_code())) } else { Err(Error::InvalidCost) }
    }

    /// A heuristic's value as a sum, or `None` for a dead end.
    #[inline]
    pub fn of_estimate(estimate: Option<C>) -> Result<Option<Self>, Error> {
        match estimate {
            Some(h) if !h.is_valid() => Err(Error::InvalidEstimate),
            h => Ok(h.map(Self::of_valid_estimate)),
        }
    }

    /// An estimate that is no whole number may have been rounded unseen. To allow for that never makes
    /// a solution seem cheaper, since a goal's estimate is zero.
    #[inline]
    #[allow(clippy::float_cmp)]
    pub(crate) fn of_valid_estimate(h: C) -> Self {
        let is_whole = C::IS_EXACT || h.to_f64() as i64 as f64 == h.to_f64();
        Self::rounded(h.to_code(), (!is_whole).into())
    }

    /// The sum after an action, or `None` if its cost is infinite.
    #[inline]
    pub fn plus(self, cost: C) -> Result<Option<Self>, Error> {
        let step = Self::of(cost)?;
        Ok(if cost.is_wall() { None } else { Some(self + step) })
    }

    /// The f of a node whose g this is, or `None` for a dead end.
    #[inline]
    pub fn plus_estimate(self, estimate: Option<C>) -> Result<Option<Self>, Error> {
        Ok(Self::of_estimate(estimate)?.map(|h| self + h))
    }

    /// Whether it is more than `other`, and not by its own [rounding](crate::cost#floats) alone.
    #[inline]
    pub fn exceeds(self, other: Self) -> bool {
        self.least() > other.code
    }

    /// The sum as a cost; the greatest cost if it is more than that.
    #[inline]
    pub fn to_cost(self) -> C {
        C::from_code(self.code)
    }

    /// The place in a [frontier](crate::frontier) of a node with this f and the estimate `h`.
    #[inline]
    pub fn priority(self, h: Self) -> Priority {
        Priority { f: self.code, h: h.code }
    }

    #[inline]
    pub(crate) fn fits(self) -> bool {
        C::holds_code(self.code)
    }

    /// The same sum, which must fit. It shows the compiler that adding a narrow cost cannot saturate.
    #[inline]
    pub(crate) fn known_to_fit(self) -> Self {
        Self { code: C::store(self.code).into(), ..self }
    }

    /// How far rounding can have moved its code. That is 0 for an exact sum.
    #[inline]
    pub(crate) fn tolerance(self) -> u64 {
        match self.roundings() {
            0 => 0,
            count => (u64::from(count) + SPARE_DIGITS) * C::LAST_DIGIT,
        }
    }

    /// The least code that it may stand for.
    #[inline]
    pub(crate) fn least(self) -> u64 {
        self.code.saturating_sub(self.tolerance())
    }

    /// Whether rounding alone may part the two.
    #[inline]
    pub(crate) fn ties_with(self, other: Self) -> bool {
        self.code.abs_diff(other.code) <= self.tolerance() + other.tolerance()
    }

    /// The most that it exceeds, if there is such a sum.
    pub(crate) fn just_below(self) -> Option<Self> {
        self.least().checked_sub(1).map(Self::from_code)
    }

    /// The most that the rounding in other people's sums could make of it.
    pub(crate) fn generous(self) -> Self {
        let doubt = if C::IS_EXACT { 0 } else { (256 * C::LAST_DIGIT).max(1 << 19) };
        Self::from_code(self.code.saturating_add(doubt))
    }

    /// Whether it exceeds `other` by more than the rounding in other people's sums could explain.
    pub(crate) fn plainly_exceeds(self, other: Self) -> bool {
        self > other.generous()
    }

    /// A code that is mostly the same for sums that only rounding parts.
    #[inline]
    pub(crate) fn coarse(self) -> u64 {
        let grain = self.tolerance().next_power_of_two();
        self.code.saturating_add(grain / 2) & !(grain - 1)
    }

    /// Rounds down.
    #[inline]
    pub(crate) fn times(self, factor: f64) -> Self {
        Self { code: C::scale_code(self.code, factor), ..self }
    }

    /// Stops at zero.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self { code: C::subtract_codes(self.code, other.code), ..self }
    }
}

/// A total that [fits](Total::fits) its type, in as few bytes as that allows.
#[derive(Clone, Copy)]
pub(crate) struct Packed<C: Cost>(C::Stored, C::Roundings);

impl<C: Cost> Packed<C> {
    #[inline]
    pub fn new(total: Total<C>) -> Self {
        Self(C::store(total.code), Count::new(total.roundings))
    }

    #[inline]
    pub fn get(self) -> Total<C> {
        Total::rounded(self.0.into(), self.1.get())
    }
}

impl<C: Cost> std::ops::Add for Total<C> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let earlier = self.roundings().saturating_add(other.roundings());
        Self::rounded(
            C::add_codes(self.code, other.code),
            C::roundings_of_sum(self.code, other.code, earlier),
        )
    }
}

impl<C: Cost> PartialEq for Total<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl<C: Cost> Eq for Total<C> {}

impl<C: Cost> PartialOrd for Total<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Total<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.code.cmp(&other.code)
    }
}

impl<C: Cost> fmt::Debug for Total<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_cost(), f)
    }
}
