//! A census, against known counts and the reference.

use crate::graph::seeded_graph;
use search_core::query::QueryError;
use search_core::{Limits, Query, StopReason};

#[test]
fn a_census_counts_what_the_reference_does() {
    for seed in 0..300 {
        let graph = seeded_graph(seed);
        let exact = graph.reference(f64::from);
        let (backward, Some((&first, others))) = (graph.reversed(), graph.goals.split_first())
        else {
            continue;
        };
        let census =
            Query::in_space(&backward, first).also_from(others.iter().copied()).census().unwrap();
        let at = |distance: u32| {
            (0..exact.len())
                .filter(|&node| (exact[node] - f64::from(distance)).abs() < 0.5)
                .collect::<Vec<_>>()
        };
        assert!(census.counts.is_sorted_by(|a, b| a.0 < b.0));
        assert!(census.counts.iter().all(|&(distance, count)| at(distance).len() as u64 == count));
        assert_eq!(census.total(), exact.iter().filter(|it| it.is_finite()).count() as u64);
        let mut farthest = census.farthest;
        farthest.sort_unstable();
        assert_eq!(farthest, at(census.counts.last().unwrap().0));
    }
}

#[test]
fn a_limit_on_cost_ends_a_census_and_any_other_is_an_error() {
    let line = |limits| Query::unweighted(0i32, |&n| [n - 1, n + 1]).within(&limits).census();
    assert_eq!(line(Limits::none().cost(3)).unwrap().total(), 7);
    assert_eq!(line(Limits::none().nodes(9)), Err(QueryError::Stopped(StopReason::Nodes)));
}

/// For each value of one part of a cube, its number after each of the nine turns.
fn numbered(solved: [u8; 8], turn: impl Fn(&mut [u8; 8], usize)) -> Vec<[u16; 9]> {
    let turned = |mut part: [u8; 8], number: usize| {
        (0..=number % 3).for_each(|_| turn(&mut part, number / 3));
        part
    };
    let all = Query::unweighted(solved, |&part| (0..9).map(move |number| turned(part, number)));
    let all: Vec<_> = all.reachable().map(|found| found.unwrap().state).collect();
    let numbers: std::collections::HashMap<_, _> = all.iter().zip(0..).collect();
    all.iter().map(|&part| std::array::from_fn(|number| numbers[&turned(part, number)])).collect()
}

#[test]
fn the_pocket_cube_has_its_known_census() {
    // The corners that U, R and F move, in order. One corner stays where it is.
    let cycle = |part: &mut [u8; 8], face: usize| {
        let places = [[0, 1, 2, 3], [0, 3, 7, 4], [1, 0, 4, 5]][face];
        places.windows(2).for_each(|two| part.swap(two[0], two[1]));
        places
    };
    let places = numbered([0, 1, 2, 3, 4, 5, 6, 7], |part, face| _ = cycle(part, face));
    let twists = numbered([0; 8], |part, face| {
        for (place, twist) in cycle(part, face).into_iter().zip([2, 1, 2, 1]).filter(|_| face > 0) {
            part[place] = (part[place] + twist) % 3;
        }
    });
    let turns = |&(place, twist): &(u16, u16)| {
        places[usize::from(place)].into_iter().zip(twists[usize::from(twist)])
    };
    let census = Query::unweighted((0, 0), turns).census().unwrap();
    assert_eq!((census.total(), census.counts.last()), (3_674_160, Some(&(11, 2644))));
    assert_eq!(census.farthest.len(), 2644);
}
