//! HiRiQ: peg solitaire on the 33-hole cross, with jumps that can also be undone.
//!
//! ```
//! use hiriq_domain::{Board, HiRiQ, heuristics::Pegs};
//!
//! let board = Board::from_config(1626, 6)?;
//! assert!(board.is_solvable());
//! let path = search_core::astar(&HiRiQ, board, Pegs)?.solution.unwrap();
//! assert_eq!(path.cost, 5);
//! println!("{board}\nbegins with {}", path.actions[0].notation(board));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the `command` feature, [`HiRiQ`] is a `search_command::Puzzle` with its own `auto`.

mod board;
mod class;
#[cfg(feature = "command")]
mod command;
mod cross;
pub mod heuristics;
mod space;

pub use board::Board;
pub use puzzle_text::ParseError;
pub use space::{HiRiQ, Move, UpToSymmetry};
