//! The moves of a puzzle, for the search.

use crate::subsets::{choose, rank_subset, squeeze};
use crate::{Balls, Colour, Move, Puzzle};
use search_core::{Rank, SearchSpace};

impl Puzzle {
    /// Empty cells in reading order; into each, the ball that moves left, up, right, then down.
    #[inline]
    fn moves(&self, balls: Balls) -> impl Iterator<Item = Move> {
        let occupied = balls.occupied();
        let (mut empty, mut to, mut ways) = (self.grid.floor & !occupied, 0, 0u32);
        std::iter::from_fn(move || {
            while ways == 0 {
                if empty == 0 {
                    return None;
                }
                to = empty.trailing_zeros() as usize;
                empty &= empty - 1;
                let [left, up, right, down] =
                    self.grid.sources[to].map(|from| occupied >> from & 1);
                ways = left | up << 1 | right << 2 | down << 3;
            }
            let from = self.grid.sources[to % 32][ways.trailing_zeros() as usize % 4];
            ways &= ways - 1;
            Some(Move { colour: balls.colour_in(from), from, to: to as u8 })
        })
    }
}

impl SearchSpace for Puzzle {
    type State = Balls;
    type Action = Move;
    type Cost = u32;

    #[inline]
    fn actions(&self, balls: &Balls) -> impl Iterator<Item = Move> {
        self.moves(*balls)
    }

    #[inline]
    fn apply(&self, balls: &mut Balls, step: Move) -> u32 {
        balls.make(step);
        self.cost(step.colour)
    }

    #[inline]
    fn is_goal(&self, balls: &Balls) -> bool {
        *balls == self.goal
    }

    #[inline]
    fn undoes(&self, previous: &Move, step: &Move) -> bool {
        previous.cells() == step.cells()
    }

    #[inline]
    fn detached_actions<'a>(
        &'a self,
        balls: &Balls,
        previous: Option<&Move>,
    ) -> impl Iterator<Item = Move> + use<'a> {
        let undo = previous.map_or(0, |previous| previous.cells());
        self.moves(*balls).filter(move |step| step.cells() != undo)
    }

    fn least_action_cost(&self) -> u32 {
        let present = Colour::ALL.into_iter().filter(|&colour| self.start.of(colour) != 0);
        present.map(|colour| self.cost(colour)).min().unwrap_or(0)
    }
}

/// Each colour in turn chooses its cells from those that are left. The ranks cover the boards with
/// the start's balls: 7,560 for a standard small board.
impl Rank for Puzzle {
    fn rank_count(&self) -> u64 {
        let (mut left, mut count) = (self.grid.floor.count_ones(), 1);
        for balls in self.start.0.map(u32::count_ones) {
            count *= u64::from(choose(left, balls));
            left -= balls;
        }
        count
    }

    fn rank(&self, balls: &Balls) -> u64 {
        let (mut left, mut rank) = (self.grid.floor, 0);
        for cells in balls.0 {
            let ways = choose(left.count_ones(), cells.count_ones());
            rank = rank * u64::from(ways) + u64::from(rank_subset(squeeze(cells, left)));
            left &= !cells;
        }
        rank
    }
}
