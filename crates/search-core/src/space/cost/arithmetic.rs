//! The arithmetic of the primitive costs.

use super::Cost;

/// Seals [`Cost`]. The engines add and compare *codes*: `u64` values that sort as the costs do. An
/// integer is its own code, and a float's is the bit pattern of its `f64` value.
pub trait Arithmetic: Copy {
    /// The narrowest type that holds the code of any path.
    type Stored: Copy + Into<u64> + Send + Sync;
    /// Counts how often a sum was rounded. For integers it takes no room.
    type Roundings: Count;
    /// The difference between the codes of two neighbouring floats, or 0 for integers.
    const LAST_DIGIT: u64;
    const IS_EXACT: bool = Self::LAST_DIGIT == 0;

    fn store(code: u64) -> Self::Stored;
    /// The roundings of the sum of two codes, which have had so many `earlier` ones.
    fn roundings_of_sum(a: u64, b: u64, earlier: u32) -> u32;
    /// The sum in the type itself, where numbers may be negative. Only integers overflow.
    fn checked_sum(self, other: Self) -> Option<Self>;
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

pub trait Count: Copy + Send + Sync {
    fn new(count: u32) -> Self;
    fn get(self) -> u32;
}

impl Count for () {
    #[inline]
    fn new(_: u32) {}
    #[inline]
    fn get(self) -> u32 {
        0
    }
}

impl Count for u32 {
    #[inline]
    fn new(count: u32) -> Self {
        count
    }
    #[inline]
    fn get(self) -> u32 {
        self
    }
}

/// A code above that of every cost and every sum.
pub(crate) const UNBOUNDED: u64 = u64::MAX;
const SATURATED: u64 = UNBOUNDED - 1;
const INFINITE: u64 = f64::INFINITY.to_bits();

macro_rules! integer_costs {
    ($($integer:ty: $stored:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[allow(clippy::cast_lossless)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        #[allow(clippy::cast_lossless)]
        impl Arithmetic for $integer {
            type Stored = $stored;
            type Roundings = ();
            const LAST_DIGIT: u64 = 0;

            #[inline]
            fn store(code: u64) -> $stored {
                code as $stored
            }
            #[inline]
            fn roundings_of_sum(_: u64, _: u64, _: u32) -> u32 {
                0
            }
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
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
    ($($float:ty: $roundings:ident),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Arithmetic for $float {
            type Stored = u64;
            type Roundings = u32;
            const LAST_DIGIT: u64 = 1 << (f64::MANTISSA_DIGITS - Self::MANTISSA_DIGITS);

            #[inline]
            fn store(code: u64) -> u64 {
                code
            }
            #[inline]
            fn roundings_of_sum(a: u64, b: u64, earlier: u32) -> u32 {
                $roundings(f64::from_code(a), f64::from_code(b), earlier)
            }
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                Some(self + other)
            }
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

integer_costs!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u64, usize: u64);
integer_costs!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u64, isize: u64);
float_costs!(f32: roundings_as_f32, f64: roundings_as_f64);

/// These sums are kept as `f64`, so they do not drift. One that is no `f32` is rounded once, at the end.
#[inline]
#[allow(clippy::float_cmp)]
fn roundings_as_f32(a: f64, b: f64, earlier: u32) -> u32 {
    (earlier > 0 || f64::from((a + b) as f32) != a + b).into()
}

#[inline]
#[allow(clippy::float_cmp)]
fn roundings_as_f64(a: f64, b: f64, earlier: u32) -> u32 {
    earlier.saturating_add((a + b - a.max(b) != a.min(b)).into())
}
