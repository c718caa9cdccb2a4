//! Costs that a primitive number stands for.

use super::{Arithmetic, Cost};
use std::cmp::Ordering;
use std::fmt;
use std::time::Duration;

/// A cost that one primitive number stands for. The numbers must add and compare as the values do.
///
/// | type | its number | a path may cost up to |
/// |---|---|---|
/// | every [`Cost`] | itself | |
/// | `Duration` | nanoseconds | 584 years |
/// | a pair of integers, compared in order | the first × 2<sup>32</sup> + the second | 2<sup>31</sup> − 2 in each; neither may be negative |
/// | `OrderedFloat`, `NotNan` | the float | |
///
/// ```
/// use search_core::{Query, cost::Quantity};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Cents(u32);
///
/// impl Quantity for Cents {
///     type Number = u32;
///     fn to_number(self) -> u32 { self.0 }
///     fn from_number(number: u32) -> Self { Self(number) }
/// }
///
/// let fares = Query::weighted(0, |&stop| [(stop + 1, Cents(120)), (stop + 3, Cents(300))]);
/// let trip = fares.goal(|&stop| stop == 4).dijkstra()?.solution.unwrap();
/// assert_eq!(trip.cost, Cents(420));
/// # Ok::<(), search_core::query::QueryError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "implement `search_core::cost::Quantity` for it, by naming a number that stands for it",
    note = "`OrderedFloat` and `NotNan` need search-core's feature `ordered-float`"
)]
pub trait Quantity: Copy + fmt::Debug + 'static {
    /// A primitive integer or float.
    type Number: Cost;

    /// The number for this value. For one that is too large, return a number that is no larger than
    /// the value's would be, and that [`from_number`](Self::from_number) does not give back.
    fn to_number(self) -> Self::Number;

    /// The value for a sum of numbers; if there is none, the nearest below it. An integer that does
    /// not come back from `to_number` counts as an overflow.
    fn from_number(number: Self::Number) -> Self;
}

#[diagnostic::do_not_recommend]
impl<C: Cost> Quantity for C {
    type Number = C;

    #[inline]
    fn to_number(self) -> C {
        self
    }
    #[inline]
    fn from_number(number: C) -> C {
        number
    }
}

impl Quantity for Duration {
    type Number = u128;

    #[inline]
    fn to_number(self) -> u128 {
        self.as_nanos()
    }
    #[inline]
    fn from_number(nanoseconds: u128) -> Self {
        const SECOND: u128 = 1_000_000_000;
        // Dividing 128 bits is slow, and a search's sums never need it.
        match u64::try_from(nanoseconds) {
            Ok(few) => Self::from_nanos(few),
            Err(_) => u64::try_from(nanoseconds / SECOND)
                .map_or(Self::MAX, |seconds| Self::new(seconds, (nanoseconds % SECOND) as u32)),
        }
    }
}

/// The primitive integers, which the parts of a pair must be or stand for.
#[diagnostic::on_unimplemented(
    message = "the parts of a pair must be integers, and `{Self}` is not"
)]
pub trait Whole: Cost + Ord {}

impl<C: Cost + Ord> Whole for C {}

/// Stands for a part that is too large. Two such parts still add up without a carry.
const PART_OVERFLOW: u64 = (1 << 31) - 1;

impl<A: Quantity<Number: Whole>, B: Quantity<Number: Whole>> Quantity for (A, B) {
    type Number = i64;

    #[inline]
    fn to_number(self) -> i64 {
        let (first, second) = (self.0.to_number(), self.1.to_number());
        if !first.is_valid() || !second.is_valid() {
            return -1;
        }
        (first.to_code().min(PART_OVERFLOW) << 32 | second.to_code().min(PART_OVERFLOW)) as i64
    }

    #[inline]
    fn from_number(number: i64) -> Self {
        let part = |shift: u32| u64::from((number >> shift) as u32).min(PART_OVERFLOW - 1);
        (
            A::from_number(A::Number::from_code(part(32))),
            B::from_number(B::Number::from_code(part(0))),
        )
    }
}

#[cfg(feature = "ordered-float")]
mod ordered {
    use super::Quantity;
    use ordered_float::{NotNan, OrderedFloat};

    macro_rules! ordered_floats {
        ($($float:ty)*) => {$(
            impl Quantity for OrderedFloat<$float> {
                type Number = $float;

                fn to_number(self) -> $float {
                    self.0
                }
                fn from_number(number: $float) -> Self {
                    Self(number)
                }
            }

            impl Quantity for NotNan<$float> {
                type Number = $float;

                fn to_number(self) -> $float {
                    self.into_inner()
                }
                fn from_number(number: $float) -> Self {
                    // No sum of valid costs is NaN.
                    Self::new(number).unwrap_or_default()
                }
            }
        )*};
    }

    ordered_floats!(f32 f64);
}

/// A [`Quantity`] as the cost of a [`SearchSpace`](crate::SearchSpace). It holds only the number,
/// so a search is as fast as with that.
///
/// ```
/// use search_core::{cost::Coded, dijkstra, from_fn};
/// use std::time::Duration;
///
/// let hour = Coded::new(Duration::from_secs(3600));
/// let days = from_fn(|&day: &u8| [(day + 1, hour)], |&day| day == 2);
/// assert_eq!(dijkstra(&days, 0)?.cost().unwrap().get(), Duration::from_secs(7200));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Coded<T: Quantity>(T::Number);

impl<T: Quantity> Coded<T> {
    /// Wraps a value.
    #[inline]
    pub fn new(value: T) -> Self {
        Self(value.to_number())
    }

    /// The value.
    #[inline]
    pub fn get(self) -> T {
        T::from_number(self.0)
    }
}

impl<T: Quantity> From<T> for Coded<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Quantity> PartialEq for Coded<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Quantity> PartialOrd for Coded<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl<T: Quantity> fmt::Debug for Coded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// As the value's `Debug`.
impl<T: Quantity> fmt::Display for Coded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl<T: Quantity + serde::Serialize> serde::Serialize for Coded<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Quantity + serde::Deserialize<'de>> serde::Deserialize<'de> for Coded<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

impl<T: Quantity> Cost for Coded<T> {
    const ZERO: Self = Self(T::Number::ZERO);

    fn to_f64(self) -> f64 {
        self.0.to_f64()
    }
}

impl<T: Quantity> Arithmetic for Coded<T> {
    type Stored = <T::Number as Arithmetic>::Stored;
    type Roundings = <T::Number as Arithmetic>::Roundings;
    const LAST_DIGIT: u64 = T::Number::LAST_DIGIT;

    #[inline]
    fn store(code: u64) -> Self::Stored {
        T::Number::store(code)
    }
    #[inline]
    fn roundings_of_sum(a: u64, b: u64, earlier: u32) -> u32 {
        T::Number::roundings_of_sum(a, b, earlier)
    }
    #[inline]
    fn checked_sum(self, other: Self) -> Option<Self> {
        let stands_for_a_value = |number| T::from_number(number).to_number() == number;
        let sum = self.0.checked_sum(other.0)?;
        (!Self::IS_EXACT || stands_for_a_value(other.0) && stands_for_a_value(sum))
            .then_some(Self(sum))
    }
    #[inline]
    fn is_valid(self) -> bool {
        self.0.is_valid()
    }
    #[inline]
    fn is_wall(self) -> bool {
        self.0.is_wall()
    }
    #[inline]
    fn to_code(self) -> u64 {
        self.0.to_code()
    }
    #[inline]
    fn from_code(code: u64) -> Self {
        Self(T::Number::from_code(code))
    }
    #[inline]
    fn holds_code(code: u64) -> bool {
        T::Number::holds_code(code)
            && (!Self::IS_EXACT || Self::from_code(code).get().to_number().to_code() == code)
    }
    #[inline]
    fn whole_code(number: u64) -> u64 {
        T::Number::whole_code(number)
    }
    #[inline]
    fn add_codes(a: u64, b: u64) -> u64 {
        T::Number::add_codes(a, b)
    }
    #[inline]
    fn subtract_codes(a: u64, b: u64) -> u64 {
        T::Number::subtract_codes(a, b)
    }
    #[inline]
    fn scale_code(code: u64, factor: f64) -> u64 {
        T::Number::scale_code(code, factor)
    }
}
