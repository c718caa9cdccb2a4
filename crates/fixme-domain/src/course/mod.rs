//! The course's `input.txt` and `output.txt` as text, and its five algorithms.
//!
//! ```
//! use fixme_domain::course::{Input, Output};
//! use fixme_domain::{Costs, heuristics::Matching};
//! use search_core::{Limits, Search};
//!
//! let text = "BFS\nno open\nsmall\nR,R,_\nB,B,_\nG,G,_\nGoal state:\nR,R,B\nB,G,_\nG,_,_";
//! let Input { algorithm, puzzle, .. } = Input::parse(text, &Costs::default())?;
//! let outcome = algorithm.start(&puzzle, &Matching::new(&puzzle)).run(&Limits::none())?;
//! let moves = outcome.solution.unwrap().actions.iter().map(|&step| puzzle.notation(step)).collect();
//! let output = Output::solved(moves, 14, outcome.stats.generated);
//! assert_eq!(output.to_string(), "(2,2):B:(2,3)--(2,3):B:(1,3)--(3,2):G:(2,2)\nNum: 47\nCost: 14\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forecast;
mod input;
mod output;
mod solver;

pub use forecast::depth_out_of_reach;
pub use input::Input;
pub use output::{Fault, Output};
pub use solver::Solver;

use crate::Puzzle;
use search_core::{Heuristic, Search};
use std::fmt;

/// An algorithm that an input file can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Fewest moves, with the goal tested on creation.
    Bfs,
    /// Fewest moves, skipping states on the current branch.
    Dfid,
    /// Least cost, with the goal tested on removal.
    AStar,
    /// Least cost, on a stack, skipping states on the branch or already on the stack.
    IdaStar,
    /// Like IDA*, with the best successor first and a bound that falls to each solution's cost.
    Dfbnb,
}

impl Algorithm {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Bfs, Self::Dfid, Self::AStar, Self::IdaStar, Self::Dfbnb];

    /// Sets up the search as the course defines it. BFS and DFID ignore the heuristic. On its own it
    /// may never end on a hard board: [`Solver`] sees to that.
    pub fn start<'a>(
        self,
        puzzle: &'a Puzzle,
        heuristic: &'a (impl Heuristic<Puzzle> + ?Sized),
    ) -> Box<dyn Search<Puzzle> + 'a> {
        Solver::new(self, puzzle).start(heuristic)
    }

    /// The library's algorithm of the same name.
    pub fn in_library(self) -> search_core::Algorithm {
        use search_core::Algorithm::{AStar, Bfs, Dfbnb, Dfid, IdaStar};
        [Bfs, Dfid, AStar, IdaStar, Dfbnb][self as usize]
    }

    /// Whether it promises the fewest moves, and not the least cost.
    pub fn counts_moves(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfid)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["BFS", "DFID", "A*", "IDA*", "DFBnB"][*self as usize])
    }
}
