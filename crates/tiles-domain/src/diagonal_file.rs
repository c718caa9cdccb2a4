//! The files of the 15-puzzle with diagonal moves.
//!
//! ```
//! use search_core::{Limits, Search};
//! use tiles_domain::{Tiles, diagonal_file};
//!
//! let rows = "8 9 10 11\n12 13 14 15\n";
//! let puzzle = diagonal_file::read(&format!("5 1 2 3\n4 0 6 7\n{rows}\n0 1 2 3\n4 5 6 7\n{rows}"))?;
//! let space = Tiles::new(&puzzle).unwrap();
//! let outcome = diagonal_file::search(&space).run(&Limits::none())?;
//! let output = diagonal_file::write(&space, &outcome.solution.unwrap(), &outcome.stats);
//! assert!(output.ends_with("\n\n1\n9\n2\n1 1\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::heuristics::TileDistance;
use crate::rows::{is_title, read_rows};
use crate::{Board, Moves, Puzzle, Shape, Tiles};
use puzzle_text::ParseError;
use search_core::frontier::BinaryHeap;
use search_core::{BestFirst, Heuristic, PathOf, Search, Stats};

const SIDE: usize = 4;

/// Reads four rows of the start and four of the goal. A title above them, a label such as `Goal:`
/// between them, and anything after them are ignored.
pub fn read(text: &str) -> Result<Puzzle, ParseError> {
    let lines = puzzle_text::lines(text);
    let mut rest = &lines[..];
    let last_line = lines.last().map_or(1, |line| line.number);
    let mut next_board = |name| {
        let titles = rest.iter().take_while(|line| is_title(line)).count();
        let rows = rest[titles..].get(..SIDE).ok_or_else(|| {
            let found = rest.len() - titles;
            let cause = format!("the file ends after {found} rows of the {name}; expected {SIDE}");
            ParseError::new(cause).at(last_line)
        })?;
        rest = &rest[titles + SIDE..];
        read_rows(rows, Shape::new(SIDE, SIDE)).map_err(|error| error.about(name))
    };
    let (start, goal) = (next_board("start")?, next_board("goal")?);
    Puzzle::new(start, goal, Moves::diagonal().ordered("L,UL,U,UR,R,DR,D,DL")?)
}

/// The search that the files' counts are defined by: A* with chessboard distance, in which the
/// oldest node goes first among equal f.
pub fn search(space: &Tiles<u64>) -> impl Search<Tiles<u64>> {
    let heuristic = TileDistance::chessboard(space.puzzle());
    BestFirst::astar(space, heuristic).frontier(BinaryHeap::oldest_first()).start(space.start())
}

/// The fourteen lines of the output: the input's nine, an empty one, the depth, the number of
/// distinct states, the moves' numbers, and f along the path.
pub fn write(space: &Tiles<u64>, path: &PathOf<Tiles<u64>>, stats: &Stats) -> String {
    fn spaced(numbers: impl Iterator<Item = impl ToString>) -> String {
        numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
    }
    let puzzle = space.puzzle();
    let rows = |board: &Board| board.tiles().chunks(SIDE).map(|row| spaced(row.iter())).collect();
    let (start, goal): (String, String) = (rows(puzzle.start()), rows(puzzle.goal()));
    let moves = spaced(path.actions.iter().map(|&slide| puzzle.direction(slide) as u8 + 1));
    let chessboard = TileDistance::chessboard(puzzle);
    let f = |(g, state)| g + usize::from(Heuristic::<Tiles<u64>>::init(&chessboard, state));
    let f_values = spaced(path.states.iter().enumerate().map(f));
    format!("{start}\n{goal}\n{}\n{}\n{moves}{f_values}", path.cost, stats.stored)
}
