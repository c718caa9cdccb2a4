//! Small numbers packed side by side in one integer.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::BitXor;

/// A packed board: `u64` for up to 16 cells, which is faster, or `u128` for up to 25.
pub trait Word: Lanes + Debug + Eq + Hash + Send + Sync + 'static {}

impl Word for u64 {}
impl Word for u128 {}

/// Seals [`Word`]. A word has as many lanes as a lane has values that are used.
pub trait Lanes: Copy + Default + BitXor<Output = Self> {
    const LANES: usize;
    /// Each lane holds 1.
    const ONES: Self;
    /// Each lane holds its own number.
    const COUNTING: Self;

    fn lane(self, index: usize) -> usize;
    /// The word with `value` in one lane.
    fn single(index: usize, value: usize) -> Self;
    /// Takes 1 from each lane above `index`; a lane that is 0 spoils those above it.
    fn decrement_above(self, index: usize) -> Self;
    fn first_zero_lane(self) -> usize;
    /// Drops the first `count` lanes.
    fn skip(self, count: usize) -> Self;

    fn pack(values: impl IntoIterator<Item = usize>) -> Self {
        let lanes = values.into_iter().enumerate();
        lanes.fold(Self::default(), |word, (index, value)| word ^ Self::single(index, value))
    }
}

macro_rules! lanes {
    ($word:ty, $lanes:literal, $bits:literal) => {
        impl Lanes for $word {
            const LANES: usize = $lanes;
            const ONES: Self = (Self::MAX >> (Self::BITS - $lanes * $bits)) / ((1 << $bits) - 1);
            const COUNTING: Self = {
                let (mut word, mut lane) = (0, 0);
                while lane < $lanes {
                    word |= lane << ($bits * lane);
                    lane += 1;
                }
                word
            };

            #[inline]
            fn lane(self, index: usize) -> usize {
                self.skip(index) as usize & ((1 << $bits) - 1)
            }
            #[inline]
            fn single(index: usize, value: usize) -> Self {
                (value as Self).wrapping_shl($bits * index as u32)
            }
            #[inline]
            fn decrement_above(self, index: usize) -> Self {
                self.wrapping_sub((Self::ONES - 1).wrapping_shl($bits * index as u32))
            }
            #[inline]
            fn first_zero_lane(self) -> usize {
                // Subtracting 1 from each lane first borrows in the lowest one that is zero.
                let borrows = self.wrapping_sub(Self::ONES) & !self & Self::ONES << ($bits - 1);
                borrows.trailing_zeros() as usize / $bits
            }
            #[inline]
            fn skip(self, count: usize) -> Self {
                self.wrapping_shr($bits * count as u32)
            }
        }
    };
}

lanes!(u64, 16, 4);
lanes!(u128, 25, 5);
