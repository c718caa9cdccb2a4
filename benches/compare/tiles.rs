//! Sliding tiles: the rivals, the algorithms, the heuristics, and two threads.

use crate::by_hand::Rivals;
use crate::choosing;
use crate::table::{Found, Table};
use search_core::closed::Hashed;
use search_core::depth_first::Expansion;
use search_core::duplicates::UndoOnly;
use search_core::frontier::BinaryHeap;
use search_core::heuristic::Zero;
use search_core::{
    Algorithm, BestFirst, Cancel, DepthFirst, Heuristic, Limits, SearchSpace, Side, bidirectional,
};
use std::cell::LazyCell;
use std::time::Duration;
use tiles_domain::heuristics::{Euclidean, LinearConflict, TileDistance};
use tiles_domain::patterns::PatternSet;
use tiles_domain::{Board, Moves, Puzzle, Shape, Tiles};

type Space = Tiles<u64>;

/// Square boards that are `moves` random moves from the goal, one for each seed.
fn scrambled(side: usize, moves: usize, seeds: std::ops::Range<u64>) -> Vec<Space> {
    let goal = Board::ordered(Shape::new(side, side).unwrap());
    let space_from =
        |start| Space::new(&Puzzle::new(start, goal.clone(), Moves::four_way()).unwrap()).unwrap();
    let solved = space_from(goal.clone());
    let scramble = |seed| {
        let (mut random, mut board, mut previous) =
            (fastrand::Rng::with_seed(seed), solved.goal(), None);
        for _ in 0..moves {
            let slides: Vec<_> = solved.detached_actions(&board, previous.as_ref()).collect();
            let slide = slides[random.u32(..slides.len() as u32) as usize];
            solved.apply(&mut board, slide);
            previous = Some(slide);
        }
        space_from(Board::new(goal.shape(), solved.tiles(board)).unwrap())
    };
    seeds.map(scramble).collect()
}

fn manhattan(space: &Space) -> TileDistance {
    TileDistance::manhattan(space.puzzle()).unwrap()
}

fn idastar<H: Heuristic<Space>>(space: &Space, heuristic: H) -> DepthFirst<'_, Space, H, UndoOnly> {
    DepthFirst::idastar(space, heuristic).duplicates(UndoOnly)
}

pub fn compare(table: &mut Table) {
    let (eights, fifteens, hard) =
        (scrambled(3, 101, 0..8), scrambled(4, 50, 0..8), scrambled(4, 60, 10..18));
    let rivals = |space: &Space| Rivals::new(space.puzzle().start());
    macro_rules! row {
        ($name:expr, $boards:expr, |$space:ident| $run:expr) => {
            table.row($name, || $boards.iter().map(|$space| $run).sum());
        };
    }
    macro_rules! search_row {
        ($name:expr, $boards:expr, |$space:ident| $builder:expr) => {
            row!($name, $boards, |$space| Found::by($builder.start($space.start())));
        };
    }

    table.group("15-puzzle IDA*");
    let unreached =
        Limits::none().nodes(1 << 60).time(Duration::MAX).memory(1 << 30).cancel_on(&Cancel::new());
    row!("pathfinding", fifteens, |space| rivals(space).peer_idastar());
    row!("by hand", fifteens, |space| rivals(space).idastar());
    search_row!("search-core", fifteens, |space| idastar(space, manhattan(space)));
    row!("search-core, all limits set", fifteens, |space| {
        Found::within(&unreached, idastar(space, manhattan(space)).start(space.start()))
    });
    search_row!("search-core, branch check", fifteens, |space| DepthFirst::idastar(
        space,
        manhattan(space)
    ));

    table.group("15-puzzle A*");
    let astar = |space| BestFirst::astar(space, manhattan(space));
    row!("pathfinding", fifteens, |space| rivals(space).peer_astar());
    row!("by hand", fifteens, |space| rivals(space).astar());
    search_row!("search-core", fifteens, |space| astar(space));
    search_row!("search-core, binary heap", fifteens, |space| astar(space)
        .frontier(BinaryHeap::default()));
    search_row!("search-core, hashed closed set", fifteens, |space| astar(space)
        .closed(Hashed::default()));

    table.group("8-puzzle BFS");
    row!("pathfinding", eights, |space| rivals(space).peer_bfs());
    search_row!("search-core", eights, |space| BestFirst::bfs(space));

    table.group("8-puzzle algorithms");
    for algorithm in Algorithm::ALL {
        row!(algorithm.name(), eights[..2], |space| Found::by(algorithm.start(
            space,
            [space.start()],
            &manhattan(space)
        )));
    }
    row!("bidirectional, no heuristic", eights[..2], |space| {
        Found::by(bidirectional(
            Side::new(space, [space.start()], Zero),
            Side::new(space, [space.goal()], Zero),
        ))
    });

    table.group("15-puzzle heuristics");
    let (few, set) = (scrambled(4, 34, 0..8), PatternSet::standard(fifteens[0].puzzle()));
    let build =
        |pattern: &tiles_domain::patterns::Pattern| pattern.build(&Limits::none(), |_| {}).unwrap();
    let tables = LazyCell::new(|| set.patterns().iter().map(build).collect::<Vec<_>>());
    search_row!("chessboard", few, |space| idastar(
        space,
        TileDistance::chessboard(space.puzzle())
    ));
    search_row!("euclidean", few, |space| idastar(space, Euclidean::new(space.puzzle()).unwrap()));
    search_row!("manhattan", few, |space| idastar(space, manhattan(space)));
    search_row!("linear-conflict", few, |space| idastar(
        space,
        LinearConflict::new(space.puzzle()).unwrap()
    ));
    search_row!("pdb", few, |space| idastar(space, set.heuristic(&tables)));

    for (name, boards) in [("8-puzzle", &eights), ("15-puzzle", &fifteens)] {
        let instances: Vec<_> =
            boards.iter().map(|one| (one, one.start(), manhattan(one))).collect();
        choosing::compare_with(table, name, &instances, &UndoOnly);
    }
    table.group("choosing, 15-puzzle with tables");
    if table.wants("solve") {
        let instances: Vec<_> =
            hard.iter().map(|one| (one, one.start(), set.heuristic(&tables))).collect();
        choosing::compare_with(table, "15-puzzle with tables", &instances, &UndoOnly);
    }

    table.group("walks, 15-puzzle with Manhattan distance");
    let lazy = |space| idastar(space, manhattan(space));
    search_row!("lazy", fifteens, |space| lazy(space));
    search_row!("eager", fifteens, |space| lazy(space).expansion(Expansion::Eager));

    table.group("15-puzzle threads");
    search_row!("one thread", hard, |space| idastar(space, manhattan(space)));
    row!("all cores", hard, |space| Found::by(
        idastar(space, manhattan(space)).starts_in_parallel([space.start()])
    ));
}
