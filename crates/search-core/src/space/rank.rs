//! Ready-made numberings of arrangements, for [`Rank`](crate::Rank), [`Unrank`](crate::Unrank) and
//! dense [tables](crate::table). A tuple of rankings ranks tuples.
//!
//! ```
//! use search_core::rank::{MixedRadix, Permutations, Ranking};
//!
//! // Seven corners of a pocket cube: where they are, and how six of them are twisted.
//! let corners = (Permutations::<7>, MixedRadix([3; 6]));
//! assert_eq!(corners.count(), 3_674_160);
//! let state = ([0, 1, 2, 3, 4, 6, 5], [0, 0, 0, 0, 1, 2]);
//! assert_eq!(corners.rank(&state), 729 + 5);
//! assert_eq!(corners.unrank(734), state);
//! ```

/// The rank of a value that is not of the ranking's kind, and the count if there are too many. No
/// table can be built with either, and it says so.
const INVALID: u64 = u64::MAX;

/// Numbers all values of some kind from zero, without gaps.
pub trait Ranking {
    /// What is numbered.
    type Value;

    /// How many values there are, or `u64::MAX` if that or more. Ranks are then of no use.
    fn count(&self) -> u64;

    /// A number below the count, or `u64::MAX` for a value that is not of this kind.
    fn rank(&self, value: &Self::Value) -> u64;

    /// The value with this rank, which must be below the count.
    fn unrank(&self, rank: u64) -> Self::Value;
}

/// `N` digits, each below its own radix, in the order of a dictionary.
#[derive(Clone, Copy, Debug)]
pub struct MixedRadix<const N: usize>(pub [u8; N]);

impl<const N: usize> Ranking for MixedRadix<N> {
    type Value = [u8; N];

    #[inline]
    fn count(&self) -> u64 {
        self.0.iter().fold(1, |count, &radix| u64::saturating_mul(count, radix.into()))
    }

    #[inline]
    fn rank(&self, digits: &[u8; N]) -> u64 {
        let (mut rank, mut is_valid) = (0u64, true);
        for (&digit, &radix) in digits.iter().zip(&self.0) {
            rank = rank.wrapping_mul(radix.into()).wrapping_add(digit.into());
            is_valid &= digit < radix;
        }
        if is_valid { rank } else { INVALID }
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> [u8; N] {
        let mut digits = [0; N];
        for (digit, &radix) in digits.iter_mut().zip(&self.0).rev() {
            *digit = (rank % u64::from(radix)) as u8;
            rank /= u64::from(radix);
        }
        digits
    }
}

/// `K` different numbers below this one, whose order matters: where `K` pieces are among so many
/// places. They are in the order of a dictionary.
#[derive(Clone, Copy, Debug)]
pub struct PartialPermutations<const K: usize>(pub u8);

impl<const K: usize> PartialPermutations<K> {
    /// Each number is a digit: its place among those that are still free.
    #[inline]
    fn digits(self) -> MixedRadix<K> {
        MixedRadix(std::array::from_fn(|taken| usize::from(self.0).saturating_sub(taken) as u8))
    }
}

impl<const K: usize> Ranking for PartialPermutations<K> {
    type Value = [u8; K];

    #[inline]
    fn count(&self) -> u64 {
        self.digits().count()
    }

    #[inline]
    fn rank(&self, numbers: &[u8; K]) -> u64 {
        let (mut digits, mut is_valid) = (*numbers, true);
        for (index, &number) in numbers.iter().enumerate() {
            for &earlier in &numbers[..index] {
                digits[index] = digits[index].wrapping_sub((earlier < number).into());
                is_valid &= earlier != number;
            }
            is_valid &= number < self.0;
        }
        if is_valid { self.digits().rank(&digits) } else { INVALID }
    }

    #[inline]
    fn unrank(&self, rank: u64) -> [u8; K] {
        let mut numbers = self.digits().unrank(rank);
        for index in (0..K).rev() {
            for later in index + 1..K {
                numbers[later] += u8::from(numbers[later] >= numbers[index]);
            }
        }
        numbers
    }
}

/// The numbers below `N` in any order, in the order of a dictionary. Up to 20 can be counted.
#[derive(Clone, Copy, Debug)]
pub struct Permutations<const N: usize>;

impl<const N: usize> Permutations<N> {
    const ALL: PartialPermutations<N> = {
        assert!(N <= u8::MAX as usize, "a permutation has at most 255 numbers");
        PartialPermutations(N as u8)
    };
}

impl<const N: usize> Ranking for Permutations<N> {
    type Value = [u8; N];

    #[inline]
    fn count(&self) -> u64 {
        Self::ALL.count()
    }

    #[inline]
    fn rank(&self, numbers: &[u8; N]) -> u64 {
        Self::ALL.rank(numbers)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> [u8; N] {
        Self::ALL.unrank(rank)
    }
}

/// Sets of a fixed size among up to 64 places, as a bit for each place, in numerical order: where
/// pieces are that look alike.
#[derive(Clone, Copy, Debug)]
pub struct Combinations {
    chosen: usize,
    places: usize,
}

/// The ways to choose the second index among the first.
static BINOMIALS: [[u64; 65]; 65] = {
    let (mut table, mut cell) = ([[0; 65]; 65], 0);
    while cell < 65 * 65 {
        table[cell / 65][cell % 65] = match (cell / 65, cell % 65) {
            (_, 0) => 1,
            (0, _) => 0,
            (places, chosen) => table[places - 1][chosen - 1] + table[places - 1][chosen],
        };
        cell += 1;
    }
    table
};

impl Combinations {
    /// The ways to choose so many among the `places`, or `None` unless `chosen <= places <= 64`.
    pub const fn new(chosen: usize, places: usize) -> Option<Self> {
        if chosen <= places && places <= 64 { Some(Self { chosen, places }) } else { None }
    }
}

impl Ranking for Combinations {
    type Value = u64;

    #[inline]
    fn count(&self) -> u64 {
        BINOMIALS[self.places][self.chosen]
    }

    #[inline]
    fn rank(&self, &set: &u64) -> u64 {
        let (mut rank, mut rest, mut taken) = (0, set, 0);
        while rest != 0 {
            taken += 1;
            rank += BINOMIALS[rest.trailing_zeros() as usize][taken];
            rest &= rest - 1;
        }
        if taken == self.chosen && rank < self.count() { rank } else { INVALID }
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> u64 {
        let (mut set, mut left) = (0, self.chosen);
        for place in (0..self.places).rev() {
            if left > 0 && BINOMIALS[place][left] <= rank {
                rank -= BINOMIALS[place][left];
                (set, left) = (set | 1 << place, left - 1);
            }
        }
        set
    }
}

/// The first part changes slowest.
macro_rules! product {
    ($($part:ident $index:tt),*; $($backwards:tt),*) => {
        impl<$($part: Ranking),*> Ranking for ($($part,)*) {
            type Value = ($($part::Value,)*);

            #[inline]
            fn count(&self) -> u64 {
                1u64$(.saturating_mul(self.$index.count()))*
            }

            #[inline]
            fn rank(&self, value: &Self::Value) -> u64 {
                0u64$(.saturating_mul(self.$index.count().max(1)).saturating_add(self.$index.rank(&value.$index)))*
            }

            #[inline]
            fn unrank(&self, rank: u64) -> Self::Value {
                let mut ranks = [$((self.$index.count(), rank)),*];
                $(ranks[$backwards - 1].1 = ranks[$backwards].1 / ranks[$backwards].0;)*
                ($(self.$index.unrank(ranks[$index].1 % ranks[$index].0),)*)
            }
        }
    };
}

product!(A 0, B 1; 1);
product!(A 0, B 1, C 2; 2, 1);
product!(A 0, B 1, C 2, D 3; 3, 2, 1);
