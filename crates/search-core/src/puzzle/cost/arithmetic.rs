//! The arithmetic of the primitive costs.

use super::Cost;

/// Seals [`Cost`]. The engines add and compare *codes*: `u64` values that sort as the costs do. An
/// integer is its own code, and a float's is the bit pattern of its `f64` value.
pub trait Arithmetic: Copy {
    /// Sums are rounded to multiples of this before they are ordered. It is 0 for integers.
    const GRAIN: u64;
    const IS_EXACT: bool = Self::GRAIN == 0;
    /// Whether a sum is more precise than the type can hold.
    const ROUNDS_SUMS: bool = false;

    fn is_valid(self) -> bool;
    fn is_wall(self) -> bool;
    fn to_code(self) -> u64;
    /// Saturates.
    fn from_code(code: u64) -> Self;
    /// Whether a path may have this cost.
    fn holds_code(code: u64) -> bool;
    fn whole_code(number: u64) -> u64;
    /// Saturates below [`UNBOUNDED`].
    fn add_codes(a: u64, b: u64) -> u64;
    fn subtract_codes(a: u64, b: u64) -> u64;
    /// Rounds down.
    fn scale_code(code: u64, factor: f64) -> u64;
}

/// A code above that of every cost and every sum.
pub(crate) const UNBOUNDED: u64 = u64::MAX;
const SATURATED: u64 = UNBOUNDED - 1;
const INFINITE: u64 = f64::INFINITY.to_bits();

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[allow(clippy::cast_lossless)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        #[allow(clippy::cast_lossless)]
        impl Arithmetic for $integer {
            const GRAIN: u64 = 0;

            #[inline]
            fn is_valid(self) -> bool {
                self >= Self::ZERO
            }
            #[inline]
            fn is_wall(self) -> bool {
                false
            }
            #[inline]
            fn to_code(self) -> u64 {
                if Self::BITS > 64 { (self as u128).min(SATURATED as u128) as u64 } else { self as u64 }
            }
            #[inline]
            fn from_code(code: u64) -> Self {
                Self::try_from(code).unwrap_or(Self::MAX)
            }
            #[inline]
            fn holds_code(code: u64) -> bool {
                code <= Self::MAX.to_code().min(SATURATED - 1)
            }
            #[inline]
            fn whole_code(number: u64) -> u64 {
                number
            }
            #[inline]
            fn add_codes(a: u64, b: u64) -> u64 {
                a.saturating_add(b).min(SATURATED)
            }
            #[inline]
            fn subtract_codes(a: u64, b: u64) -> u64 {
                a.saturating_sub(b)
            }
            #[inline]
            fn scale_code(code: u64, factor: f64) -> u64 {
                let scaled = code as f64 * factor;
                // From here on a product may have been rounded up by a whole unit or more.
                let is_coarse = scaled >= (1u64 << 50) as f64;
                (if is_coarse { scaled * (1.0 - 4.0 * f64::EPSILON) } else { scaled }) as u64
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $grain:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Arithmetic for $float {
            const GRAIN: u64 = $grain;
            const ROUNDS_SUMS: bool = size_of::<Self>() < size_of::<f64>();

            #[inline]
            fn is_valid(self) -> bool {
                self >= 0.0
            }
            #[inline]
            fn is_wall(self) -> bool {
                self == Self::INFINITY
            }
            #[inline]
            fn to_code(self) -> u64 {
                // -0.0 is valid, and its sign bit would sort it last.
                f64::from(self).abs().to_bits()
            }
            #[inline]
            fn from_code(code: u64) -> Self {
                f64::from_bits(code.min(INFINITE)) as Self
            }
            #[inline]
            fn holds_code(code: u64) -> bool {
                code <= Self::MAX.to_code()
            }
            #[inline]
            fn whole_code(number: u64) -> u64 {
                (number as f64).to_bits()
            }
            #[inline]
            fn add_codes(a: u64, b: u64) -> u64 {
                (f64::from_code(a) + f64::from_code(b)).to_bits()
            }
            #[inline]
            fn subtract_codes(a: u64, b: u64) -> u64 {
                (f64::from_code(a) - f64::from_code(b)).max(0.0).to_bits()
            }
            #[inline]
            fn scale_code(code: u64, factor: f64) -> u64 {
                // `max` turns the NaN of infinity times zero into zero.
                (f64::from_code(code) * factor).max(0.0).abs().to_bits()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
// An `f64` sum drifts by up to half a last digit a step, so its grain covers thousands of steps. An
// `f32` sum does not drift, and its grain is two of its own last digits.
float_costs!(f32: 1 << 30, f64: 1 << 12);
