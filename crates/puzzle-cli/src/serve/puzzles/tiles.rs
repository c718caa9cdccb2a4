//! Sliding tiles on the page.

use super::{Description, Instance, Kind, Opened, Refusal, Setup, fault_in, scramble};
use crate::tiles::{SlidingTiles, answer};
use cli_support::{Answer, Failure, Job, Method, Problem};
use search_core::best_first::GoalTest;
use search_core::{Algorithm, BestFirst, Status};
use tiles_domain::{Board, Moves, ParseError, Puzzle, Shape, Tiles, Word, diagonal_file};

const TEXTBOOK_ORDER: &str = "LRUD";
const PUBLISHED_HEURISTICS: [&str; 2] = ["manhattan", "euclidean"];

/// Boards up to this size are shuffled thoroughly; larger ones stay easy enough to watch.
const SMALL_CELLS: usize = 10;
const THOROUGH_SHUFFLE: usize = 500;
const LIGHT_SHUFFLE: usize = 44;

const WRONG_PARITY: &str = "the tiles' order has the wrong parity, which no move changes. \
                            Swap any two numbered tiles to mend it";

pub fn read(setup: &Setup) -> Result<Instance, Refusal> {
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
    let tiles = SlidingTiles(puzzle);
    let problem =
        if setup.textbook { Box::new(Textbook(tiles)) as _ } else { Box::new(tiles) as _ };
    Ok(Instance { problem, description })
}

pub fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let goal = parse_goal(setup, chosen_shape(setup)?)?;
    let moves_made =
        if goal.shape().cells() <= SMALL_CELLS { THOROUGH_SHUFFLE } else { LIGHT_SHUFFLE };
    let solved = Puzzle::new(goal.clone(), goal, moves(setup)).map_err(fault_in("goal"))?;
    let space = space_of(&solved);
    let start = text(&space.tiles(scramble(&space, &space.goal(), moves_made)));
    Ok(Setup { start, ..setup.clone() })
}

/// Reads a file of the 15-puzzle with diagonal moves, or one that holds only a square board.
pub fn open(file: &str) -> Result<Opened, ParseError> {
    let setup_of = |start: &Board| Setup {
        puzzle: Kind::Tiles,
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

fn space_of(puzzle: &Puzzle) -> Tiles<u128> {
    Tiles::new(puzzle).expect("every board fits in 128 bits")
}

fn numbers(tiles: &[u8]) -> Vec<String> {
    tiles.iter().map(u8::to_string).collect()
}

fn text(tiles: &[u8]) -> String {
    numbers(tiles).join(if tiles.len() <= 10 { "" } else { " " })
}

/// Counts as the published 8-puzzle figures do: BFS tests a node for the goal when it removes it,
/// the goal counts as expanded, and the depth of DFS is that of the goal.
struct Textbook(SlidingTiles);

impl Problem for Textbook {
    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        let puzzle = &self.0.0;
        let mut found = if job.method != Method::Library(Algorithm::Bfs) || !puzzle.is_solvable() {
            self.0.solve(job)?
        } else if let Some(narrow) = Tiles::<u64>::new(puzzle) {
            bfs_testing_on_removal(&narrow, job)?
        } else {
            bfs_testing_on_removal(&space_of(puzzle), job)?
        };
        if matches!(found.status, Status::Solved(_)) {
            found.stats.expanded += 1;
            if job.method == Method::Library(Algorithm::Dfs) {
                found.stats.max_depth = found.length as u64;
            }
        }
        Ok(found)
    }

    fn start_cells(&self) -> Vec<u8> {
        self.0.start_cells()
    }

    fn draw(&self, cells: &[u8]) -> String {
        self.0.draw(cells)
    }
}

fn bfs_testing_on_removal<W: Word>(space: &Tiles<W>, job: &Job) -> Result<Answer, Failure> {
    let mut search = BestFirst::bfs(space).goal_test(GoalTest::OnRemoval).start(space.start());
    Ok(answer(job, "zero", space, job.run(&mut search, &job.limits)?))
}
