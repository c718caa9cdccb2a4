//! Pattern databases and distance tables, against the reference.

use crate::graph::{Graph, seeded_graph};
use search_core::table::{BuildError, DistanceTable, PatternDatabase};
use search_core::{Error, Limits, StopReason};

#[test]
fn a_pattern_database_holds_exact_distances_and_a_grouped_one_their_least() {
    for seed in 0..1000 {
        let scale: fn(u32) -> u32 = if seed % 10 == 0 { |cost| cost * 20 } else { |cost| cost };
        let graph = seeded_graph(seed).map(scale);
        let exact = graph.reference(f64::from);
        for group in [1, 3] {
            let (backward, goals) = (graph.reversed(), graph.goals.clone());
            let table =
                PatternDatabase::build_grouped(&backward, goals, group, &Limits::none(), &mut ());
            let table = table.unwrap();
            for (entry, distances) in exact.chunks(group as usize).enumerate() {
                let least = distances.iter().copied().fold(f64::INFINITY, f64::min);
                assert_eq!(
                    table.get(entry),
                    least.is_finite().then_some(least.min(254.0) as u8),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_distance_table_gives_shortest_solutions() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..20 {
        let pairs = (0..170).map(|_| (random.usize(..150), random.usize(..150)));
        let mut graph = Graph::new(150, pairs.flat_map(|(a, b)| [(a, b, 1u32), (b, a, 1)]), 0);
        (graph.starts, graph.goals) = ((0..150).collect(), vec![0, 99]);
        let table = DistanceTable::build(&graph, [0, 99], &Limits::none(), &mut ()).unwrap();
        for (start, exact) in graph.reference(f64::from).into_iter().enumerate() {
            let outcome = table.solve(&graph, start).unwrap();
            assert_eq!(outcome.cost(), exact.is_finite().then_some(exact as u32));
            assert!(outcome.solution.iter().all(|path| graph.is_solution(path)));
        }
    }
}

#[test]
fn a_build_obeys_limits_and_refuses_what_it_cannot_hold() {
    let chain = Graph::new(1000, (1..1000).map(|node| (node - 1, node, 2u32)), 0);
    let build = |limits| PatternDatabase::build(&chain, [0], &limits).err();
    assert_eq!(build(Limits::none().memory(1000)), Some(BuildError::Stopped(StopReason::Memory)));
    assert_eq!(build(Limits::none().nodes(10)), Some(BuildError::Stopped(StopReason::Nodes)));

    let (none, fault) = (Limits::none(), |error| Some(BuildError::Search(error)));
    let fractions = Graph::new(2, [(0, 1, 0.5)], 0);
    assert_eq!(
        DistanceTable::build(&chain, [0], &none, &mut ()).err(),
        fault(Error::UnsupportedCost)
    );
    assert_eq!(PatternDatabase::build(&fractions, [0], &none).err(), fault(Error::UnsupportedCost));
    assert_eq!(PatternDatabase::build(&chain, [1000], &none).err(), fault(Error::InvalidRank));
}

#[test]
fn the_bytes_are_those_of_the_first_release() {
    let line = Graph::new(11, (1..10).flat_map(|n| [(n - 1, n, 1u32), (n, n - 1, 1)]), 0);
    let distances = vec![0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 255];
    let mut planes = vec![0b0110_1101, 0b1011_0110, 0b11, 0b01];
    planes.resize(16, 0);

    let none = Limits::none();
    assert_eq!(PatternDatabase::build(&line, [0], &none).unwrap().as_bytes(), distances);
    assert_eq!(DistanceTable::build(&line, [0], &none, &mut ()).unwrap().as_bytes(), planes);
    let (database, table) =
        (PatternDatabase::from_bytes(distances), DistanceTable::from_bytes(planes));
    for (node, distance) in (0..10).map(Some).chain([None]).enumerate() {
        assert_eq!(database.get(node), distance);
        assert_eq!(table.solve(&line, node).unwrap().cost(), distance.map(u32::from));
    }
}

#[test]
fn a_distance_table_of_a_directed_space_is_right_or_an_error() {
    let (mut right, mut refused) = (0, 0);
    for seed in 0..3000 {
        let graph = seeded_graph(seed).map(|_| 1u32);
        let table = DistanceTable::build(&graph, graph.goals.clone(), &Limits::none(), &mut ());
        for (start, exact) in graph.reference(f64::from).into_iter().enumerate() {
            let Some(outcome) =
                table.as_ref().ok().and_then(|table| table.solve(&graph, start).ok())
            else {
                refused += 1;
                continue;
            };
            assert_eq!(outcome.cost(), exact.is_finite().then_some(exact as u32), "seed {seed}");
            right += 1;
        }
    }
    assert!(right > 1000 && refused > 1000);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_build_the_tables_that_one_does_and_report_their_progress() {
    use crate::projections::Reports;
    let (mut random, nodes, none) = (fastrand::Rng::with_seed(3), 40_000, Limits::none());
    let pairs = (0..2 * nodes).map(|_| (random.usize(..nodes), random.usize(..nodes)));
    let unit = Graph::new(nodes, pairs.flat_map(|(a, b)| [(a, b, 1u32), (b, a, 1)]), 0);
    let weighted = unit.map(|_| random.choice([0, 1, 1, 1, 1, 2]).unwrap());

    let mut reports = Reports::default();
    let shared =
        PatternDatabase::build_in_parallel(&weighted, [0], 3, Some(3), &none, &mut reports);
    assert_eq!(shared, PatternDatabase::build_grouped(&weighted, [0], 3, &none, &mut ()));
    assert!(reports.rise_to_their_total(), "{:?}", reports.0);
    let shared = DistanceTable::build_in_parallel(&unit, [0], Some(3), &none, &mut ());
    assert_eq!(shared, DistanceTable::build(&unit, [0], &none, &mut ()));
    let stopped =
        DistanceTable::build_in_parallel(&unit, [0], Some(3), &none.nodes(20_000), &mut ());
    assert_eq!(stopped, Err(BuildError::Stopped(StopReason::Nodes)));
}
