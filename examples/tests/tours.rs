//! The reader, and the model against every order of the places.

use super::Tours;
use search_core::check::Checker;
use search_core::{Algorithm, Query};

fn least_by_every_order(tours: &Tours, at: usize, time: u32, left: &[usize]) -> Option<u32> {
    let onward = if left.is_empty() { &[0][..] } else { left };
    let by_way_of = |&next: &usize| {
        let (travel, rest) =
            (tours.travel[at][next], left.iter().copied().filter(|&it| it != next));
        let time =
            Some(tours.opens[next].max(time + travel)).filter(|&it| it <= tours.closes[next])?;
        let rest: Vec<_> = rest.collect();
        Some(travel + if next == 0 { 0 } else { least_by_every_order(tours, next, time, &rest)? })
    };
    onward.iter().filter_map(by_way_of).min()
}

#[test]
fn the_answer_is_the_best_of_all_orders() {
    let mut solvable = 0;
    for seed in 0..150 {
        let (mut random, count) = (fastrand::Rng::with_seed(seed), 1 + seed as u32 % 7);
        let mut numbers = vec![count];
        numbers.extend((0..count * count).map(|_| random.u32(..20)));
        numbers.extend([0, 30 + 8 * count]);
        for _ in 1..count {
            let opens = random.u32(..8 * count);
            numbers.extend([opens, opens + random.u32(..40)]);
        }
        let words: Vec<_> = numbers.iter().map(u32::to_string).collect();
        let (tours, start) = Tours::parse(&words.join(" ")).unwrap();
        let least = least_by_every_order(&tours, 0, 0, &(1..count as usize).collect::<Vec<_>>());
        solvable += u32::from(least.is_some());

        let estimate = |van: &_| tours.least_travel(van);
        let checker = Checker::explore(&tours, [start.clone()], 100_000).unwrap();
        checker.admissible(&estimate).and(checker.dominance()).unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::Anytime, Algorithm::Auto] {
            let query = Query::in_space(&tours, start.clone()).heuristic(estimate);
            let outcome = query.solve(algorithm).unwrap();
            assert_eq!((outcome.cost(), outcome.is_optimal()), (least, least.is_some()), "{seed}");
        }
    }
    assert!((50..145).contains(&solvable), "{solvable}");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("", 1, "ends before the count of places"),
        ("# too many\n129", 2, "from 1 to 128"),
        ("2\n0 1.5\n", 2, "from place 0 to 1 must be a whole number"),
        ("2\n0 1\n-1 0", 3, "from place 1 to 0"),
        ("2\n0 1\n1 0\n0 9\n", 4, "ends before the time that place 1 opens"),
        ("2\n0 1\n1 0\n0 9\n5 4", 5, "place 1 closes must be a whole number from 5"),
        ("2\n0 1\n1 0\n0 9\n4 5\n\n6", 7, "nothing may follow"),
        ("1 0 0 99999999999", 1, "to 10000000"),
    ] {
        let error = Tours::parse(text).err().unwrap();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}
