//! The heuristics and every pruning rule, against exhaustive search on small boards.

use super::random_puzzle;
use crate::course::Algorithm;
use crate::heuristics::{Balanced, Counting, Manhattan, Matching, Pairs};
use crate::{Edition, Puzzle, Shape, auto_search, auto_search_on_threads, generate};
use search_core::check::Checker;
use search_core::{Heuristic, Limits, Rank, Search, SearchSpace, Status, astar, bfs, dijkstra};

fn puzzle(shape: &str, edition: Edition, start: &str, goal: &str) -> Puzzle {
    Puzzle::new(shape.parse().unwrap(), edition, start, goal, &"Y=1".parse().unwrap()).unwrap()
}

/// Checks every board that the start can reach, and returns how many there are.
fn check_heuristics(puzzle: &Puzzle) -> usize {
    let checker = Checker::explore(puzzle, [puzzle.start()], 100_000).unwrap();
    let (manhattan, matching) = (Manhattan::new(puzzle), Matching::new(puzzle));
    let verdict = (checker.shortcuts().and(checker.rank()))
        .and(checker.admissible(&manhattan).and(checker.consistent(&manhattan)))
        .and(checker.admissible(&matching).and(checker.consistent(&matching)))
        .and(checker.incremental(&manhattan).and(checker.incremental(&matching)))
        .and(checker.admissible(&Pairs::new(puzzle, 1 << 24)));
    assert_eq!(verdict, Ok(()), "{puzzle:?}");
    assert_eq!(checker.incremental(&Counting(matching)), Ok(()), "{puzzle:?}");
    if !puzzle.grid.has_odd_cycle() {
        let half = Balanced::new(puzzle);
        let verdict = checker.admissible(&half).and(checker.consistent(&half));
        assert_eq!(verdict.and(checker.incremental(&half)), Ok(()), "{puzzle:?}");
    }
    checker.exact_costs().count()
}

fn estimate(heuristic: &impl Heuristic<Puzzle>, puzzle: &Puzzle) -> Option<u32> {
    heuristic.value(&heuristic.init(&puzzle.start()))
}

#[test]
fn the_heuristics_hold_on_all_small_boards() {
    for goal in ["RRBBG_G__", "_GG_BB_RR", "GRB___BRG"] {
        let puzzle = puzzle("small", Edition::Standard, "RR_BB_GG_", goal);
        assert_eq!((check_heuristics(&puzzle), puzzle.rank_count()), (7560, 7560));
    }
}

#[test]
fn the_heuristics_hold_on_random_shapes() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        check_heuristics(&random_puzzle(&mut random, 3000));
    }
}

#[test]
fn matching_is_exact_for_a_lone_colour() {
    for (shape, start, goal) in
        [("4x4", "BBBBBB__________", "_B__B__B_B__B__B"), ("1x12", "RRRRRR______", "______RRRRRR")]
    {
        let puzzle = puzzle(shape, Edition::Standard, start, goal);
        let matching = Matching::new(&puzzle);
        for (balls, exact) in
            Checker::explore(&puzzle, [puzzle.start()], 10_000).unwrap().exact_costs()
        {
            assert_eq!(matching.value(&matching.init(balls)), exact);
        }
    }
}

#[test]
fn every_algorithm_proves_that_there_is_no_path() {
    for (shape, edition, start, goal) in [
        ("1x5", Edition::Standard, "RB___", "___BR"),
        ("2x2", Edition::Standard, "RBGY", "BRGY"),
        ("2x2", Edition::Standard, "RBG_", "BRG_"),
        ("1x6", Edition::WrapAround, "R_X__X", "__XR_X"),
        ("1x4", Edition::WrapAround, "RBG_", "BRG_"),
        ("2x2", Edition::Standard, "RR__", "RB__"),
    ] {
        let puzzle = puzzle(shape, edition, start, goal);
        check_heuristics(&puzzle);
        let (matching, none) = (Matching::new(&puzzle), Limits::none());
        for algorithm in Algorithm::ALL {
            assert_eq!(
                algorithm.start(&puzzle, &matching).run(&none).unwrap().status,
                Status::Exhausted
            );
        }
        assert_eq!(
            auto_search(&puzzle, 1 << 30, true).0.run(&none).unwrap().status,
            Status::Exhausted
        );
    }
}

#[test]
fn the_five_algorithms_and_auto_keep_their_promises() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let puzzle = random_puzzle(&mut random, 8000);
        let cheapest = dijkstra(&puzzle, puzzle.start()).unwrap().cost();
        let length =
            |path: Option<search_core::PathOf<Puzzle>>| path.map(|path| path.actions.len());
        let shortest = length(bfs(&puzzle, puzzle.start()).unwrap().solution);
        let pairs = Pairs::new(&puzzle, 1 << 22);
        for algorithm in Algorithm::ALL {
            let outcome =
                algorithm.start(&puzzle, &pairs).run(&Limits::none().nodes(8000)).unwrap();
            match outcome.status {
                Status::Stopped(_) => {
                    assert!(!matches!(algorithm, Algorithm::Bfs | Algorithm::AStar));
                }
                _ if algorithm.counts_moves() => assert_eq!(length(outcome.solution), shortest),
                _ => assert_eq!(outcome.cost(), cheapest, "{algorithm} on {puzzle:?}"),
            }
        }
        let outcome = auto_search(&puzzle, 1 << 30, random.bool()).0.run(&Limits::none()).unwrap();
        assert_eq!(
            (outcome.cost(), outcome.is_optimal()),
            (cheapest, cheapest.is_some()),
            "{puzzle:?}"
        );
    }
}

#[test]
fn auto_agrees_with_plain_astar_on_big_boards() {
    let mut beyond_the_estimate = 0;
    for seed in 0..40 {
        let puzzle = generate(Shape::BIG, seed, Some(45));
        let cheapest = astar(&puzzle, puzzle.start(), Matching::new(&puzzle)).unwrap().cost();
        let outcome = auto_search(&puzzle, 1 << 30, false).0.run(&Limits::none()).unwrap();
        assert_eq!((outcome.cost(), outcome.is_optimal()), (cheapest, true), "seed {seed}");
        assert_eq!(
            astar(&puzzle, puzzle.start(), Pairs::new(&puzzle, 1 << 26)).unwrap().cost(),
            cheapest
        );
        beyond_the_estimate += u32::from(cheapest > estimate(&Matching::new(&puzzle), &puzzle));
    }
    assert!(beyond_the_estimate >= 10);
}

#[test]
fn auto_soon_has_a_solution_and_a_bound_for_a_random_big_board() {
    for seed in 0..20 {
        let puzzle = generate(Shape::BIG, seed, None);
        let outcome =
            auto_search(&puzzle, 1 << 30, true).0.run(&Limits::none().nodes(100_000)).unwrap();
        assert!(puzzle.is_goal(outcome.solution.unwrap().states.last().unwrap()));
        assert!(Some(outcome.lower_bound) >= estimate(&Matching::new(&puzzle), &puzzle));
    }
}

#[test]
fn generated_puzzles_are_solvable_and_repeat() {
    for shape in
        ["small", "1x1", "1x2", "1x9", "2x2", "2x3", "4x2"].map(|shape| shape.parse().unwrap())
    {
        for seed in 0..30 {
            let puzzle = generate(shape, seed, None);
            assert!(bfs(&puzzle, puzzle.start()).unwrap().solution.is_some(), "{puzzle:?}");
            assert_eq!(puzzle, generate(shape, seed, None));
        }
    }
}

#[test]
fn auto_proves_a_big_board_with_a_free_colour() {
    let line = "_B_Y__G_R_GGYRB_YBGRR_Y_B _YR_B___GBG_BB_YG__RYGRYR";
    let puzzle = Puzzle::parse_line_with_costs(line, &"R=0".parse().unwrap()).unwrap();
    let outcome =
        auto_search(&puzzle, 1 << 30, false).0.run(&Limits::none().nodes(500_000)).unwrap();
    assert!(outcome.is_optimal());
}

#[test]
fn auto_proves_the_same_cost_on_threads() {
    let puzzle = Puzzle::parse_line("R_GGY_RG_RG_Y___RB_BBBY_Y YBGRRYG_RY_G_Y__BBB____GR").unwrap();
    let [alone, together] = [1, 4].map(|threads| {
        auto_search_on_threads(&puzzle, 1 << 30, false, threads).0.run(&Limits::none()).unwrap()
    });
    assert!(together.is_optimal() && together.cost() == alone.cost());
    assert!(together.stats.expanded > 1 << 18, "too easy for the threads to begin");
}

#[test]
fn auto_has_a_solution_in_little_memory() {
    let puzzle = Puzzle::parse_line("RRRRRYYYYYBBBBBGGGGG_____ _____GGGGGBBBBBYYYYYRRRRR").unwrap();
    let (mut search, table_bytes) = auto_search(&puzzle, 8 << 20, true);
    let limits = Limits::none().memory((8 << 20) - table_bytes).nodes(600_000);
    assert!(search.run(&limits).unwrap().solution.is_some());
}
