//! The five algorithms with their help, against exhaustive search.

use super::random_puzzle;
use crate::course::{Algorithm, Solver};
use crate::heuristics::{Manhattan, Matching};
use crate::{Edition, Puzzle, Shape, generate};
use search_core::{Limits, Search, Status, StopReason, astar, dijkstra, distances};

const BY_COST: [Algorithm; 3] = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Dfbnb];

fn impatient(algorithm: Algorithm, puzzle: &Puzzle) -> Solver<'_> {
    let mut solver = Solver::new(algorithm, puzzle);
    solver.patience = 0;
    solver
}

#[test]
fn thousands_of_small_boards_of_both_editions_take_few_nodes() {
    let (mut random, mut grown) = (fastrand::Rng::with_seed(7), 0);
    for (edition, goal) in [
        (Edition::Standard, "RRBBG_G__"),
        (Edition::Standard, "BGR_G__RB"),
        (Edition::WrapAround, "GRRBB__GX"),
    ] {
        let with_start = |start: &str| {
            Puzzle::new(Shape::SMALL, edition, start, goal, &crate::Costs::default()).unwrap()
        };
        let solved = with_start(goal);
        let table = distances(&solved, [solved.goal], &Limits::none()).unwrap();
        let boards: Vec<_> = table.iter().collect();
        for _ in 0..700 {
            let (balls, cheapest) = boards[random.usize(..boards.len())];
            let (puzzle, algorithm) = (with_start(&solved.letters(balls)), random.choice(BY_COST));
            let solver = impatient(algorithm.unwrap(), &puzzle);
            let (outcome, heuristic) = solver.solve(&Limits::none().nodes(8000), &mut ()).unwrap();
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (Some(cheapest), true),
                "{puzzle:?}"
            );
            grown += u32::from(heuristic == "exact");
        }
    }
    assert!(grown > 200, "{grown}");
}

#[test]
fn the_hierarchy_gives_the_same_costs_as_a_table() {
    let (mut random, mut grown) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..800 {
        let puzzle = random_puzzle(&mut random, 30_000);
        let cheapest = dijkstra(&puzzle, puzzle.start).unwrap().cost();
        let mut solver = impatient(BY_COST[random.usize(1..3)], &puzzle);
        solver.max_table_boards = 0;
        let (outcome, heuristic) = solver.solve(&Limits::none().nodes(50_000), &mut ()).unwrap();
        if outcome.status == Status::Stopped(StopReason::Nodes) {
            assert!(Some(outcome.lower_bound) <= cheapest, "{puzzle:?}");
        } else {
            assert_eq!(outcome.cost(), cheapest, "{puzzle:?}");
            grown += u32::from(heuristic == "exact");
        }
    }
    assert!(grown > 20, "{grown}");
}

#[test]
fn big_boards_grow_too_and_count_both_attempts() {
    let mut grown = 0;
    for seed in 0..30 {
        let puzzle = generate(Shape::BIG, seed, Some(60));
        let cheapest = astar(&puzzle, puzzle.start, Matching::new(&puzzle)).unwrap().cost();
        for algorithm in BY_COST {
            let (outcome, heuristic) =
                impatient(algorithm, &puzzle).solve(&Limits::none(), &mut ()).unwrap();
            assert_eq!((outcome.cost(), outcome.is_optimal()), (cheapest, true), "seed {seed}");
            assert_eq!(heuristic == "exact", outcome.stats.expanded > 4096, "seed {seed}");
            grown += u32::from(heuristic == "exact");
        }
    }
    assert!(grown > 5, "{grown}");
}

#[test]
fn a_given_heuristic_is_kept_and_its_counts_too() {
    let puzzle = Puzzle::parse_line("RGBR_G_B_ BGR_G__RB").unwrap();
    let (manhattan, limits) = (Manhattan::new(&puzzle), Limits::none().nodes(20_000));
    for algorithm in Algorithm::ALL {
        let helped =
            impatient(algorithm, &puzzle).solve_with(&manhattan, &limits, &mut ()).unwrap();
        let plain = algorithm.start(&puzzle, &manhattan).run(&limits).unwrap();
        assert_eq!((helped.status, helped.stats.generated), (plain.status, plain.stats.generated));
    }
}

#[test]
fn balls_that_cannot_pass_in_a_corridor_end_every_algorithm() {
    let (shape, costs) = ("1x12".parse().unwrap(), crate::Costs::default());
    let puzzle =
        Puzzle::new(shape, Edition::Standard, "RGB_________", "GRB_________", &costs).unwrap();
    for solver in Algorithm::ALL.map(|algorithm| impatient(algorithm, &puzzle)) {
        let named = solver.solve_with(&Manhattan::new(&puzzle), &Limits::none(), &mut ()).unwrap();
        let (chosen, _) = solver.solve(&Limits::none(), &mut ()).unwrap();
        assert_eq!((named.status, chosen.status), (Status::Exhausted, Status::Exhausted));
    }
}

#[test]
fn only_a_hopeless_search_is_called_so() {
    for algorithm in [Algorithm::Bfs, Algorithm::Dfid] {
        let verdict = |puzzle: Puzzle| {
            let limits = Limits::none().nodes(3000);
            let (outcome, _) = Solver::new(algorithm, &puzzle).solve(&limits, &mut ()).unwrap();
            crate::course::depth_out_of_reach(
                algorithm.in_library(),
                &puzzle,
                &outcome.stats,
                4 << 30,
            )
        };
        assert!(verdict(generate(Shape::BIG, 3, None)).is_some_and(|moves| moves > 20));
        assert_eq!(verdict(generate(Shape::BIG, 3, Some(7))), None);
        assert_eq!(verdict(generate(Shape::SMALL, 3, Some(11))), None);
    }
}
