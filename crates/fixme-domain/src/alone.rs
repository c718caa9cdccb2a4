//! What one colour needs on an otherwise empty board.

use crate::assignment::cheapest_matching;
use crate::balls::cells_in;
use crate::grid::{MAX_CELLS, UNREACHABLE};
use crate::subsets::{SubsetRanks, choose};
use crate::{Colour, Puzzle};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The number of ways to place one colour's balls.
pub(crate) fn placements(puzzle: &Puzzle, colour: Colour) -> usize {
    choose(puzzle.shape().cells() as u32, puzzle.goal.of(colour).count_ones()) as usize
}

/// The moves that one colour needs when it is alone.
#[derive(Debug)]
pub(crate) struct Alone {
    /// For each goal cell, the steps to it from every cell.
    steps_to: Vec<[u8; 32]>,
    pub ranks: &'static SubsetRanks,
    /// By rank, the moves plus one, or 0 while unknown. No colour needs more than 12 times 13.
    known: Vec<AtomicU8>,
}

impl Alone {
    pub fn new(puzzle: &Puzzle, colour: Colour) -> Self {
        let goal = puzzle.goal.of(colour);
        Self {
            steps_to: cells_in(goal).map(|cell| puzzle.grid.steps_to(1 << cell)).collect(),
            ranks: SubsetRanks::of_size(goal.count_ones()),
            known: (0..placements(puzzle, colour)).map(|_| AtomicU8::new(0)).collect(),
        }
    }

    #[inline]
    pub fn placements(&self) -> usize {
        self.known.len()
    }

    /// The moves from any set of cells, or `None` if the goal is out of its reach.
    pub fn checked_steps(&self, cells: u32) -> Option<u32> {
        let has_count = cells.count_ones() as usize == self.steps_to.len();
        has_count.then(|| self.steps(cells)).filter(|&steps| steps + 1 < UNREACHABLE.into())
    }

    /// The moves from a set of cells that can reach the goal.
    #[inline]
    pub fn steps(&self, cells: u32) -> u32 {
        let entry = &self.known[self.ranks.rank(cells)];
        let known = entry.load(Relaxed);
        u32::from(if known == 0 { self.compute(cells, entry) } else { known }) - 1
    }

    #[cold]
    fn compute(&self, cells: u32, entry: &AtomicU8) -> u8 {
        let mut balls = [0; MAX_CELLS];
        balls.iter_mut().zip(cells_in(cells)).for_each(|(ball, cell)| *ball = cell);
        let steps = |ball: usize, target: usize| self.steps_to[target][balls[ball]].into();
        let known =
            (cheapest_matching(self.steps_to.len(), steps) + 1).min(UNREACHABLE.into()) as u8;
        entry.store(known, Relaxed);
        known
    }
}
