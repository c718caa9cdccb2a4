//! Fix me: the course's five algorithms, the heuristics, the plug-ins, and `pathfinding`.

use crate::choosing;
use crate::table::{Found, Table, peer_astar};
use fixme_domain::course::{Algorithm, Input};
use fixme_domain::heuristics::{Manhattan, Matching, Pairs};
use fixme_domain::{Balls, Costs, Puzzle, Shape, auto_search, generate};
use search_core::closed::{Dense, Hashed, NoClosedSet};
use search_core::frontier::BinaryHeap;
use search_core::heuristic::Zero;
use search_core::{BestFirst, Cancel, Heuristic, Limits};
use std::error::Error;
use std::path::Path;
use std::time::Duration;

const MEMORY: usize = 1 << 30;

fn auto(puzzle: &Puzzle, limits: &Limits) -> Found {
    Found::within(limits, auto_search(puzzle, MEMORY, false).0)
}

fn astar(puzzle: &Puzzle, heuristic: impl Heuristic<Puzzle>, limits: &Limits) -> Found {
    Found::within(limits, BestFirst::astar(puzzle, heuristic).start(puzzle.start()))
}

fn peer(puzzle: &Puzzle) -> Found {
    let matching = Matching::new(puzzle);
    peer_astar(puzzle, &puzzle.start(), |balls: &Balls| {
        matching.value(&matching.init(balls)).unwrap_or(0)
    })
}

pub fn compare(table: &mut Table) {
    let none = &Limits::none();
    let boards = |shape, scramble, seeds: &[u64]| -> Vec<Puzzle> {
        seeds.iter().map(|&seed| generate(shape, seed, scramble)).collect()
    };
    let small = boards(Shape::SMALL, Some(10), &[1, 2, 3, 4]);
    let shallow = boards(Shape::BIG, Some(4), &[1, 2, 3, 4]);
    let scrambled = boards(Shape::BIG, Some(10), &[1, 3, 5, 6, 7, 8]);
    let deep = boards(Shape::BIG, Some(50), &[2, 3, 4, 5, 6, 7, 8]);
    macro_rules! row {
        ($name:expr, $boards:expr, |$puzzle:ident| $run:expr) => {
            table.row($name, || $boards.iter().map(|$puzzle| $run).sum());
        };
    }

    for (name, boards) in [("fixme small", &small), ("fixme big, 4 moves", &shallow)] {
        table.group(name);
        for algorithm in Algorithm::ALL {
            row!(&algorithm.to_string(), boards, |puzzle| Found::by(
                algorithm.start(puzzle, &Matching::new(puzzle))
            ));
        }
    }

    table.group("fixme heuristics, small");
    row!("zero", small, |puzzle| astar(puzzle, Zero, none));
    row!("manhattan", small, |puzzle| astar(puzzle, Manhattan::new(puzzle), none));
    row!("matching", small, |puzzle| astar(puzzle, Matching::new(puzzle), none));
    row!("pairs", small, |puzzle| astar(puzzle, Pairs::new(puzzle, MEMORY), none));

    table.group("fixme closed sets, small");
    let bfs = BestFirst::bfs;
    row!("hashed", small, |puzzle| Found::by(
        bfs(puzzle).closed(Hashed::default()).start(puzzle.start())
    ));
    row!("compact", small, |puzzle| Found::by(bfs(puzzle).start(puzzle.start())));
    row!("dense", small, |puzzle| Found::by(
        bfs(puzzle).closed(Dense::default()).start(puzzle.start())
    ));
    row!("none", small, |puzzle| Found::by(
        bfs(puzzle).closed(NoClosedSet::default()).start(puzzle.start())
    ));

    table.group("fixme big, 10 moves");
    row!("A*, manhattan", scrambled, |puzzle| astar(puzzle, Manhattan::new(puzzle), none));
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Dfbnb] {
        row!(&format!("{algorithm}, matching"), scrambled, |puzzle| {
            Found::by(algorithm.start(puzzle, &Matching::new(puzzle)))
        });
    }

    for (name, boards) in [("small", &small), ("10 moves", &scrambled), ("50 moves", &deep)] {
        let instances: Vec<_> =
            boards.iter().map(|one| (one, one.start(), Matching::new(one))).collect();
        choosing::compare(table, &format!("fixme, {name}"), &instances);
    }

    table.group("fixme big, 50 moves");
    let matching = |puzzle| BestFirst::astar(puzzle, Matching::new(puzzle));
    let unreached =
        Limits::none().nodes(1 << 60).time(Duration::MAX).memory(MEMORY).cancel_on(&Cancel::new());
    row!("pathfinding A*, matching", deep, |puzzle| peer(puzzle));
    row!("A*, matching", deep, |puzzle| astar(puzzle, Matching::new(puzzle), none));
    row!("A*, matching, all limits set", deep, |puzzle| astar(
        puzzle,
        Matching::new(puzzle),
        &unreached
    ));
    row!("A*, matching, binary heap", deep, |puzzle| {
        Found::by(matching(puzzle).frontier(BinaryHeap::default()).start(puzzle.start()))
    });
    row!("A*, matching, hashed closed set", deep, |puzzle| {
        Found::by(matching(puzzle).closed(Hashed::default()).start(puzzle.start()))
    });
    row!("A*, pairs", deep, |puzzle| astar(puzzle, Pairs::new(puzzle, MEMORY), none));
    row!("auto", deep, |puzzle| auto(puzzle, none));
}

/// Every algorithm, heuristic and plug-in on a user's file, each within 5 s and 1 GiB.
pub fn compare_on_file(table: &mut Table, path: &Path) -> Result<(), Box<dyn Error>> {
    let text = puzzle_text::read_text(std::fs::File::open(path)?)?;
    let puzzle = &Input::parse(&text, &Costs::default())?.puzzle;
    let limits = &Limits::none().time(Duration::from_secs(5)).memory(MEMORY);
    let matching = || BestFirst::astar(puzzle, Matching::new(puzzle));

    table.group("your file");
    table.slow_row("auto", || auto(puzzle, limits));
    for algorithm in Algorithm::ALL {
        let run = || Found::within(limits, algorithm.start(puzzle, &Matching::new(puzzle)));
        table.slow_row(&algorithm.to_string(), run);
    }
    table.slow_row("A*, zero", || astar(puzzle, Zero, limits));
    table.slow_row("A*, manhattan", || astar(puzzle, Manhattan::new(puzzle), limits));
    table.slow_row("A*, pairs", || astar(puzzle, Pairs::new(puzzle, MEMORY), limits));
    table.slow_row("A*, binary heap", || {
        Found::within(limits, matching().frontier(BinaryHeap::default()).start(puzzle.start()))
    });
    table.slow_row("A*, hashed closed set", || {
        Found::within(limits, matching().closed(Hashed::default()).start(puzzle.start()))
    });
    // It cannot be limited, so it runs only where ours finds a solution.
    if table.wants("pathfinding A*")
        && let Found { stopped: 0, unsolved: 0, .. } = astar(puzzle, Matching::new(puzzle), limits)
    {
        table.slow_row("pathfinding A*", || peer(puzzle));
    }
    Ok(())
}
