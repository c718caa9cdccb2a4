//! The cube's geometry and tables, against known counts and exhaustive search.

use super::{Cube, Pieces, SOLVED};
use search_command::{Instance, Job, Method, Puzzle};
use search_core::check::Checker;
use search_core::table::Table;
use search_core::{Limits, MovePruning, distances};

fn scrambled(scramble: &str) -> Pieces {
    Cube::read(scramble).unwrap().1
}

#[test]
fn the_turns_are_those_of_a_cube() {
    let order = |turns: &str| (1..200).find(|&times| scrambled(&turns.repeat(times)) == SOLVED);
    assert_eq!([order("R U "), order("R U' "), order("R U R' U' ")], [105, 63, 6].map(Some));
    // The superflip turns every edge over in its place.
    let superflip = scrambled("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
    assert!(superflip[..8] == [0; 8] && !superflip[8..].contains(&0));
}

#[test]
fn the_tables_and_the_pruning_meet_their_conditions() {
    let cube = Cube::new();
    let checker = Checker::sample(&cube, [SOLVED], 200, 1).unwrap();
    checker.table(&Table::plan(&cube, [SOLVED], 0).projection(|it| cube.facings(it))).unwrap();
    for tilt in [0, 1] {
        checker.symmetry(|pieces| cube.tilted(tilt, pieces)).unwrap();
    }
    let pruning = MovePruning::learn(&cube, [SOLVED], 1000).unwrap();
    checker.pruning(&pruning).unwrap();
    assert_eq!(18 * 18 - pruning.rules().count(), 243);
}

#[test]
fn solutions_are_as_short_as_exhaustive_search_finds() {
    let cube = Cube::new();
    let near = distances(&cube, [SOLVED], &Limits::none().cost(3)).unwrap();
    assert_eq!(near.iter().count(), 1 + 18 + 243 + 3240);
    for scramble in
        ["", "R L R' U2 U", "F2 B2 U D' F B R", "R U R' U' R U R' U' R U R' U' R U R' U'"]
    {
        let from_start = distances(&cube, [scrambled(scramble)], &Limits::none().cost(4)).unwrap();
        let meetings =
            near.iter().filter_map(|(pieces, rest)| Some(from_start.get(pieces)? + rest));
        let fewest = meetings.min().unwrap_or(8);
        let instance = Instance::read::<Cube>(scramble).unwrap();
        let answer = Job::new(Method::Auto, Limits::none()).solve(&instance).unwrap();
        assert_eq!((answer.length, answer.is_optimal), (fewest as usize, true), "{scramble}");
    }
    assert!(Cube::read("R U3").is_err_and(|cause| cause.to_string().contains("\"U3\" is no turn")));
}

#[test]
fn a_cube_that_is_too_hard_to_prove_gets_a_short_solution_and_a_bound_under_a_limit() {
    let scramble = "U R2 D' F2 L2 U B2 D R2 U' F2 R F' L D B";
    let job = Job::new(Method::Auto, Limits::none().memory(8 << 20).nodes(600_000).threads(1));
    let answer = job.solve(&Instance::read::<Cube>(scramble).unwrap()).unwrap();
    assert!(answer.length > 0, "no solution within the limit");
    let solution = answer.moves().collect::<Vec<_>>().join(" ");
    assert_eq!(scrambled(&format!("{scramble} {solution}")), SOLVED);
    let bound: usize = answer.lower_bound.to_string().parse().unwrap();
    assert!(answer.length <= 22 && (5..=16).contains(&bound), "{solution}, at least {bound}");
    assert!(!answer.is_optimal);
}
