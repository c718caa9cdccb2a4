//! Costs, and the checked arithmetic that the engines do on them.

use crate::Error;
use std::fmt::{Debug, Display};

/// The cost of an action or a path: any primitive integer up to 64 bits, `f32` or `f64`.
///
/// Sums are checked, and a negative cost or a NaN is an [`Error`]. With floats, "cheapest" holds
/// up to the rounding of the sums.
pub trait Cost: Arithmetic + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The cost of the empty path.
    const ZERO: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// Seals [`Cost`]. The engines compare *levels*: `u64` codes that sort as the costs do. An integer
/// is its own level, and a float's is the bit pattern of its `f64` value.
pub trait Arithmetic: Copy {
    const IS_EXACT: bool;

    fn is_valid(self) -> bool;
    fn checked_plus(self, other: Self) -> Option<Self>;
    fn level(self) -> u64;
    /// Saturates.
    fn from_level(level: u64) -> Self;
    fn whole_level(number: u64) -> u64;
    /// Saturates below [`UNBOUNDED`].
    fn add_levels(a: u64, b: u64) -> u64;
    fn subtract_levels(a: u64, b: u64) -> u64;
    /// Rounds down.
    fn scale_level(level: u64, factor: f64) -> u64;
}

/// A level above that of every cost and every sum.
pub(crate) const UNBOUNDED: u64 = u64::MAX;

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[allow(clippy::cast_lossless)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Arithmetic for $integer {
            const IS_EXACT: bool = true;

            #[inline]
            fn is_valid(self) -> bool {
                self >= Self::ZERO
            }
            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                // A real cost must stay below a saturated sum.
                self.checked_add(other).filter(|sum| sum.level() < UNBOUNDED - 1)
            }
            #[inline]
            #[allow(clippy::cast_lossless)]
            fn level(self) -> u64 {
                self as u64
            }
            #[inline]
            fn from_level(level: u64) -> Self {
                Self::try_from(level).unwrap_or(Self::MAX)
            }
            #[inline]
            fn whole_level(number: u64) -> u64 {
                number
            }
            #[inline]
            fn add_levels(a: u64, b: u64) -> u64 {
                a.saturating_add(b).min(UNBOUNDED - 1)
            }
            #[inline]
            fn subtract_levels(a: u64, b: u64) -> u64 {
                a.saturating_sub(b)
            }
            #[inline]
            fn scale_level(level: u64, factor: f64) -> u64 {
                let scaled = level as f64 * factor;
                // From here on a product may have been rounded up by a whole unit or more.
                let is_coarse = scaled >= (1u64 << 50) as f64;
                (if is_coarse { scaled * (1.0 - 4.0 * f64::EPSILON) } else { scaled }) as u64
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Arithmetic for $float {
            const IS_EXACT: bool = false;

            #[inline]
            fn is_valid(self) -> bool {
                self >= 0.0
            }
            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
            #[inline]
            fn level(self) -> u64 {
                // -0.0 is valid, and its sign bit would sort it last.
                f64::from(self).abs().to_bits()
            }
            #[inline]
            fn from_level(level: u64) -> Self {
                f64::from_bits(level.min(f64::INFINITY.to_bits())) as Self
            }
            #[inline]
            fn whole_level(number: u64) -> u64 {
                (number as f64).to_bits()
            }
            #[inline]
            fn add_levels(a: u64, b: u64) -> u64 {
                (f64::from_bits(a) + f64::from_bits(b)).to_bits()
            }
            #[inline]
            fn subtract_levels(a: u64, b: u64) -> u64 {
                (f64::from_bits(a) - f64::from_bits(b)).max(0.0).to_bits()
            }
            #[inline]
            fn scale_level(level: u64, factor: f64) -> u64 {
                // `max` turns the NaN of infinity times zero into zero.
                (f64::from_bits(level) * factor).max(0.0).abs().to_bits()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
float_costs!(f32 f64);

/// The cost of a path after one more action.
#[inline(always)]
pub(crate) fn extend<C: Cost>(path: C, action: C) -> Result<C, Error> {
    if !action.is_valid() {
        return Err(Error::InvalidCost);
    }
    path.checked_plus(action).ok_or(Error::CostOverflow)
}

/// The level of a heuristic's value; `None` is a dead end.
#[inline(always)]
pub(crate) fn estimate_level<C: Cost>(value: Option<C>) -> Result<Option<u64>, Error> {
    match value {
        Some(estimate) if !estimate.is_valid() => Err(Error::InvalidEstimate),
        value => Ok(value.map(C::level)),
    }
}

/// The least level that a path of `actions` actions can have.
pub(crate) fn level_of_length<C: Cost>(least_action_cost: C, actions: u64) -> u64 {
    if least_action_cost.is_valid() {
        C::scale_level(least_action_cost.level(), actions as f64)
    } else {
        0
    }
}
