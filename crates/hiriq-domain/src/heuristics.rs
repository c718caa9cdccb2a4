//! Estimates of the moves to the goal.

use crate::Board;
use search_core::{Heuristic, SearchSpace};

/// The white pixels less one. It is admissible, because a move changes their number by one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pegs;

impl<S: SearchSpace<State = Board, Cost = u32>> Heuristic<S> for Pegs {
    type Memo = u8;

    #[inline]
    fn init(&self, board: &Board) -> u8 {
        board.weight().abs_diff(1) as u8
    }

    #[inline]
    fn value(&self, moves: &u8) -> Option<u32> {
        Some((*moves).into())
    }
}

/// The original solver's order: how far [`Board::config`] is from the goal's. It is not admissible,
/// and suits only greedy and beam search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Config;

impl<S: SearchSpace<State = Board, Cost = u32>> Heuristic<S> for Config {
    type Memo = u32;

    #[inline]
    fn init(&self, board: &Board) -> u32 {
        board.config().abs_diff(Board::GOAL.config()) as u32
    }

    #[inline]
    fn value(&self, distance: &u32) -> Option<u32> {
        Some(*distance)
    }

    fn is_admissible(&self) -> bool {
        false
    }
}
