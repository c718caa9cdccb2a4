//! Sliding tiles on the page.

use crate::page::{Description, Opened, Page, Posed, Setup, fault_in, scramble};
use crate::refusal::Refusal;
use search_cli::{Answer, Method, Puzzle as _};
use search_core::{Algorithm, Status};
use tiles_domain::command::{Rules, instance};
use tiles_domain::{Board, Moves, ParseError, Puzzle, Shape, Tiles, diagonal_file};

pub const PAGE: Page =
    Page { name: "tiles", heuristics: Tiles::<u64>::HEURISTICS, read, shuffle, open };

const TEXTBOOK_ORDER: &str = "LRUD";
const PUBLISHED_HEURISTICS: [&str; 2] = ["manhattan", "euclidean"];

/// Boards up to this size are shuffled thoroughly; larger ones stay easy enough to watch.
const SMALL_CELLS: usize = 10;
const THOROUGH_SHUFFLE: usize = 500;
const LIGHT_SHUFFLE: usize = 44;

const WRONG_PARITY: &str = "the tiles' order has the wrong parity, which no move changes. \
                            Swap any two numbered tiles to mend it";

fn read(setup: &Setup) -> Result<Posed, Refusal> {
    let start = parse_board(&setup.start, chosen_shape(setup)?).map_err(fault_in("start"))?;
    let goal = parse_goal(setup, start.shape())?;
    let puzzle = Puzzle::new(start, goal, moves(setup)).map_err(fault_in("goal"))?;
    // They would overestimate diagonal moves.
    let heuristics = PUBLISHED_HEURISTICS.into_iter().filter(|_| !setup.diagonal);
    let description = Description {
        rows: puzzle.shape().rows(),
        columns: puzzle.shape().columns(),
        start: numbers(puzzle.start().tiles()),
        goal: numbers(puzzle.goal().tiles()),
        unsolvable: (!puzzle.is_solvable()).then(|| WRONG_PARITY.into()),
        also_compared: heuristics.map(|name| (Algorithm::AStar.name(), name)).collect(),
        ..Description::default()
    };
    Ok(if setup.textbook {
        Posed { instance: instance(&puzzle, Rules::Textbook), description, recount }
    } else {
        Posed::new(instance(&puzzle, Rules::Library), description)
    })
}

fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let goal = parse_goal(setup, chosen_shape(setup)?)?;
    let moves_made =
        if goal.shape().cells() <= SMALL_CELLS { THOROUGH_SHUFFLE } else { LIGHT_SHUFFLE };
    let solved = Puzzle::new(goal.clone(), goal, moves(setup)).map_err(fault_in("goal"))?;
    let space = Tiles::<u128>::new(&solved).expect("every board fits in 128 bits");
    let start = text(&space.tiles(scramble(&space, &space.goal(), moves_made)));
    Ok(Setup { start, ..setup.clone() })
}

/// Reads a file of the 15-puzzle with diagonal moves, or one that holds only a square board.
fn open(file: &str) -> Result<Opened, ParseError> {
    let setup_of = |start: &Board| Setup {
        puzzle: PAGE.name.into(),
        start: text(start.tiles()),
        size: start.shape().to_string(),
        ..Setup::default()
    };
    if let Ok(start) = Board::parse(file, None) {
        return Ok(Opened { setup: setup_of(&start), algorithm: None });
    }
    let puzzle = diagonal_file::read(file)?;
    let goal = text(puzzle.goal().tiles());
    let setup = Setup { goal, diagonal: true, ..setup_of(puzzle.start()) };
    Ok(Opened { setup, algorithm: Some(Algorithm::AStar.name()) })
}

fn chosen_shape(setup: &Setup) -> Result<Shape, Refusal> {
    if setup.size.is_empty() { "3x3" } else { &setup.size }.parse().map_err(fault_in("size"))
}

/// A square board is taken whatever size is chosen, except 2x2: many a longer one begins like it.
fn parse_board(text: &str, chosen: Shape) -> Result<Board, ParseError> {
    let square = Board::parse(text, None).ok().filter(|board| board.shape().rows() > 2);
    square.map_or_else(|| Board::parse(text, Some(chosen)), Ok)
}

fn parse_goal(setup: &Setup, shape: Shape) -> Result<Board, Refusal> {
    if setup.goal.trim().is_empty() {
        return Ok(Board::ordered(shape));
    }
    Board::parse(&setup.goal, Some(shape)).map_err(fault_in("goal"))
}

fn moves(setup: &Setup) -> Moves {
    let moves = if setup.diagonal { Moves::diagonal() } else { Moves::four_way() };
    moves.ordered(TEXTBOOK_ORDER).ok().filter(|_| setup.textbook).unwrap_or(moves)
}

fn numbers(tiles: &[u8]) -> Vec<String> {
    tiles.iter().map(u8::to_string).collect()
}

fn text(tiles: &[u8]) -> String {
    numbers(tiles).join(if tiles.len() <= 10 { "" } else { " " })
}

/// In the published 8-puzzle figures the goal counts as expanded, and the depth of DFS is that of the goal.
fn recount(answer: &mut Answer) {
    if matches!(answer.status, Status::Solved(_)) {
        answer.stats.expanded += 1;
        if answer.method == Method::Library(Algorithm::Dfs) {
            answer.stats.max_depth = answer.length as u64;
        }
    }
}
