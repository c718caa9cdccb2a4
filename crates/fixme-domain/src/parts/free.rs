//! Balls that move for nothing could go round in circles, so the hierarchy takes an easier puzzle.
//! There such a ball vanishes at its first move, and appears again with the last move into its goal
//! cell. Both still need an empty cell next to it, so a ball that is shut in keeps its price.

use super::edges::{Edges, out_of};
use crate::grid::MAX_CELLS;
use crate::{Balls, Puzzle};

/// A bit for each colour that is on the board and costs nothing.
#[derive(Clone, Copy)]
pub(super) struct FreeBalls(u8);

impl FreeBalls {
    /// With the start and the goal of the easier puzzle.
    pub fn new(puzzle: &Puzzle) -> (Self, Balls, Balls) {
        let (mut free, mut start, mut goal) = (Self(0), puzzle.start, puzzle.goal);
        for index in (0..4).filter(|&index| puzzle.costs[index] == 0 && puzzle.goal.0[index] != 0) {
            free.0 |= 1 << index;
            // A cell that has the colour in both could be emptied and filled for ever. A bit beyond
            // the board tells a colour whose balls have all vanished from one that a part leaves out.
            let (both, mark) = (start.0[index] & goal.0[index], 1 << (MAX_CELLS + index));
            start.0[index] ^= both | mark;
            goal.0[index] ^= both | mark;
        }
        (free, start, goal)
    }

    #[inline]
    pub fn exist(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn has_colour(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// With two such colours, the step opposite to one's vanishing can be the other's appearing.
    #[inline]
    pub fn has_true_undo(self) -> bool {
        self.0 & self.0.wrapping_sub(1) == 0
    }

    /// Returns `false` for the move of a ball that has a cost.
    #[inline]
    pub fn take(self, balls: &mut Balls, goal: &Balls, (from, to): (u8, u8)) -> bool {
        let appears = balls.occupied() >> from & 1 == 0;
        let (cell, colour) =
            if appears { (to, goal.colour_in(to)) } else { (from, balls.colour_in(from)) };
        let is_free = self.has_colour(colour as usize);
        balls.0[colour as usize] ^= u32::from(is_free) << cell;
        is_free
    }
}

/// The steps of one such colour that begin at a cell as it is now, and all that it has left.
#[inline]
pub(super) fn steps(edges: &Edges, cells: u32, goal: u32, full: u32) -> (u128, u128) {
    let (vanishing, appearing) = (out_of(cells & !goal) & edges.all, edges.entering(goal & !cells));
    (vanishing | appearing & out_of(!full), vanishing | appearing)
}
