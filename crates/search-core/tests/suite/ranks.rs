//! The ready-made rankings, against plain enumeration.

use search_core::rank::{Combinations, MixedRadix, PartialPermutations, Permutations, Ranking};
use std::fmt::Debug;

/// Those of `candidates` that are `wanted` get the ranks from zero in order, and the others none.
fn check<R: Ranking<Value: PartialEq + Debug>>(
    ranking: &R,
    candidates: impl Iterator<Item = R::Value>,
    wanted: impl Fn(&R::Value) -> bool,
) {
    let mut count = 0;
    for value in candidates {
        if wanted(&value) {
            assert_eq!((ranking.rank(&value), &ranking.unrank(count)), (count, &value));
            count += 1;
        } else {
            assert_eq!(ranking.rank(&value), u64::MAX, "{value:?}");
        }
    }
    assert_eq!(ranking.count(), count);
}

/// All arrays of digits below 7.
fn arrays<const N: usize>() -> impl Iterator<Item = [u8; N]> + Clone {
    let digit = |number: u32, place| (number / 7u32.pow((N - 1 - place) as u32) % 7) as u8;
    (0..7u32.pow(N as u32)).map(move |number| std::array::from_fn(|place| digit(number, place)))
}

fn distinct_below(numbers: &[u8], bound: u8) -> bool {
    numbers.iter().enumerate().all(|(index, one)| *one < bound && !numbers[..index].contains(one))
}

#[test]
fn each_ranking_numbers_its_values_in_order_and_refuses_others() {
    check(&Permutations::<4>, arrays(), |numbers| distinct_below(numbers, 4));
    check(&Permutations::<0>, arrays(), |_| true);
    for bound in [0, 2, 3, 6] {
        check(&PartialPermutations::<3>(bound), arrays(), |numbers| distinct_below(numbers, bound));
    }
    check(&MixedRadix([2, 1, 5]), arrays(), |&[a, b, c]| a < 2 && b < 1 && c < 5);
    for chosen in 0..=7 {
        let is_wanted = |set: &u64| *set < 1 << 7 && set.count_ones() as usize == chosen;
        check(&Combinations::new(chosen, 7).unwrap(), 0..1 << 9, is_wanted);
    }
    let product = (MixedRadix([3]), Permutations::<2>, Combinations::new(2, 3).unwrap());
    let triples = arrays().flat_map(|a| arrays().flat_map(move |b| (0..9).map(move |c| (a, b, c))));
    check(&product, triples, |(a, b, c)| a[0] < 3 && distinct_below(b, 2) && [3, 5, 6].contains(c));
}

#[test]
fn the_largest_rankings_fit_and_larger_ones_say_so() {
    let last = Permutations::<20>.count() - 1;
    assert_eq!(last, 2_432_902_008_176_639_999);
    assert_eq!(Permutations::<20>.unrank(last), std::array::from_fn(|place| 19 - place as u8));
    let halves = Combinations::new(32, 64).unwrap();
    assert_eq!(halves.rank(&(u64::MAX << 32)), halves.count() - 1);
    assert_eq!(halves.unrank(halves.count() - 1), u64::MAX << 32);
    assert_eq!(Permutations::<21>.count(), u64::MAX);
    assert_eq!((halves, halves).count(), u64::MAX);
    assert!(Combinations::new(2, 65).is_none() && Combinations::new(3, 2).is_none());
}
