//! The "Fix me" puzzle: slide coloured balls into empty cells until the board matches a goal, as
//! cheaply as possible.
//!
//! ```
//! use fixme_domain::{Puzzle, heuristics::Matching};
//!
//! let puzzle = Puzzle::parse_line("RR_BB_GG_ RRBBG_G__")?;
//! let outcome = search_core::astar(&puzzle, puzzle.start(), Matching::new(&puzzle))?;
//! let path = outcome.solution.unwrap();
//! assert_eq!((path.cost, path.actions.len()), (14, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the `command` feature, [`Puzzle`] is a `search_command::Puzzle`.

mod alone;
mod assignment;
mod auto;
mod balls;
mod colour;
#[cfg(feature = "command")]
mod command;
pub mod course;
mod generate;
mod grid;
pub mod heuristics;
mod parts;
mod puzzle;
mod space;
mod subsets;
#[cfg(test)]
mod tests;

pub use auto::{auto_search, auto_search_on_threads};
pub use balls::{Balls, Move};
pub use colour::{Colour, Costs};
pub use generate::generate;
pub use grid::{Edition, Shape};
pub use puzzle::Puzzle;
pub use puzzle_text::ParseError;
