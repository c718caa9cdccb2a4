//! Sliding-tile puzzles from 2x2 to 5x5, with any goal and with four-way or diagonal moves.
//!
//! ```
//! use search_core::idastar;
//! use tiles_domain::{Board, Moves, Puzzle, Tiles, heuristics::LinearConflict};
//!
//! let start = Board::parse("1,2,5,3,4,0,6,7,8", None)?;
//! let puzzle = Puzzle::new(start.clone(), Board::ordered(start.shape()), Moves::four_way())?;
//! assert!(puzzle.is_solvable());
//!
//! let space = Tiles::<u64>::new(&puzzle).expect("9 cells fit in 64 bits");
//! let path = idastar(&space, space.start(), LinearConflict::new(&puzzle)?)?.solution.unwrap();
//! let moves: Vec<_> = path.actions.iter().map(|&slide| puzzle.direction(slide).name()).collect();
//! assert_eq!(moves, ["U", "L", "L"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `command` feature adds `auto`, named goals, board files and larger boards, for search-command.

mod board;
#[cfg(feature = "command")]
pub mod command;
pub mod diagonal_file;
pub mod heuristics;
mod moves;
pub mod patterns;
mod puzzle;
mod rows;
mod space;
mod typed;
mod word;

pub use board::{Board, Shape};
pub use moves::{Direction, Moves};
pub use puzzle::Puzzle;
pub use puzzle_text::ParseError;
pub use space::{Slide, Tiles};
pub use word::Word;
