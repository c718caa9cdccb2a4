//! The search space: one word a board, and no allocation for a move.

use crate::{Board, Direction, Puzzle, Word};
use search_core::{Error, MovePruning, SearchSpace};
use std::num::NonZeroU8;

/// A tile's move into the blank. It costs 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    tile: u8,
    /// The cell plus one, so that `Option<Slide>` needs no byte of its own.
    from_plus_one: NonZeroU8,
    to: u8,
}

impl Slide {
    /// The tile that moves.
    #[inline]
    pub fn tile(self) -> usize {
        usize::from(self.tile) % 32
    }

    /// The cell that it leaves, where the blank is afterwards.
    #[inline]
    pub fn from(self) -> usize {
        usize::from(self.from_plus_one.get() - 1) % 32
    }

    /// The cell that it enters, where the blank was.
    #[inline]
    pub fn to(self) -> usize {
        usize::from(self.to) % 32
    }
}

impl Puzzle {
    /// Where the blank goes in `slide`.
    ///
    /// # Panics
    ///
    /// If the slide was made on a board of another shape.
    pub fn direction(&self, slide: Slide) -> Direction {
        let leads_there =
            |way: &Direction| way.step(self.shape(), slide.to()) == Some(slide.from());
        Direction::CLOCKWISE.into_iter().find(leads_there).expect("a slide joins two neighbours")
    }
}

/// The [`SearchSpace`] of a [`Puzzle`]. A state is a [`Word`] that holds each cell's tile.
#[derive(Clone, Debug)]
pub struct Tiles<W> {
    start: W,
    goal: W,
    puzzle: Puzzle,
    /// For the blank's cell and its previous one, the cells that it may go to: a byte each, plus
    /// one, first in the lowest byte. With no previous cell, the blank's own stands in.
    onward: [[u64; 32]; 32],
    /// For the blank's cell and the one that it goes to, the place of that direction among the moves.
    directions: [[u8; 32]; 32],
}

impl<W: Word> Tiles<W> {
    /// The space of `puzzle`, if its board fits in a `W`.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let shape = puzzle.shape();
        if shape.cells() > W::LANES {
            return None;
        }
        let mut onward = [[0; 32]; 32];
        for (blank, lists) in onward.iter_mut().enumerate().take(shape.cells()) {
            let neighbours: Vec<_> = puzzle.moves().neighbours(shape, blank).collect();
            for &previous in neighbours.iter().chain([&blank]) {
                let cells = neighbours.iter().rev().filter(|&&cell| cell != previous);
                lists[previous] = cells.fold(0, |list, &cell| list << 8 | (cell as u64 + 1));
            }
        }
        let mut directions = [[0; 32]; 32];
        for (direction, number) in puzzle.moves().directions().iter().zip(0..) {
            for (blank, numbers) in directions.iter_mut().enumerate().take(shape.cells()) {
                direction.step(shape, blank).inspect(|&cell| numbers[cell] = number);
            }
        }
        let pack = |board: &Board| W::pack(board.tiles().iter().map(|&tile| tile.into()));
        let (start, goal) = (pack(puzzle.start()), pack(puzzle.goal()));
        Some(Self { start, goal, puzzle: puzzle.clone(), onward, directions })
    }

    /// The puzzle's start, as a state.
    pub fn start(&self) -> W {
        self.start
    }

    /// The puzzle's goal, as a state.
    pub fn goal(&self) -> W {
        self.goal
    }

    /// The puzzle that this is the space of.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The redundant sequences among about so many, for an IDA* that prunes more than the undo.
    pub fn learn_pruning(&self, sequences: usize) -> Result<MovePruning, Error> {
        // Tiles are distinct, so what a sequence does depends only on where the blank is.
        let home = self.goal.first_zero_lane();
        let with_blank_in = |cell| {
            let tile = self.goal.lane(cell);
            self.goal ^ W::single(cell, tile) ^ W::single(home, tile)
        };
        MovePruning::learn(self, (0..self.puzzle.shape().cells()).map(with_blank_in), sequences)
    }

    /// A state's tiles in reading order.
    pub fn tiles(&self, state: W) -> Vec<u8> {
        (0..self.puzzle.shape().cells()).map(|cell| state.lane(cell) as u8).collect()
    }
}

impl<W: Word> SearchSpace for Tiles<W> {
    type State = W;
    type Action = Slide;
    type Cost = u32;

    #[inline]
    fn actions(&self, board: &W) -> impl Iterator<Item = Slide> {
        self.detached_actions(board, None)
    }

    #[inline]
    fn apply(&self, board: &mut W, slide: Slide) -> u32 {
        *board =
            *board ^ W::single(slide.from(), slide.tile()) ^ W::single(slide.to(), slide.tile());
        1
    }

    #[inline]
    fn is_goal(&self, board: &W) -> bool {
        *board == self.goal
    }

    #[inline]
    fn undoes(&self, previous: &Slide, slide: &Slide) -> bool {
        slide.tile == previous.tile
    }

    #[inline]
    fn move_number(&self, slide: &Slide, _: usize) -> usize {
        self.directions[slide.to()][slide.from()].into()
    }

    #[inline]
    fn detached_actions<'a>(
        &'a self,
        board: &W,
        previous: Option<&Slide>,
    ) -> impl Iterator<Item = Slide> + use<'a, W> {
        let (blank, before) = if let Some(slide) = previous {
            (slide.from(), slide.to())
        } else {
            let blank = board.first_zero_lane() % 32;
            (blank, blank)
        };
        let (board, mut cells) = (*board, self.onward[blank][before]);
        std::iter::from_fn(move || {
            let from_plus_one = NonZeroU8::new(cells as u8)?;
            cells >>= 8;
            let tile = board.lane(usize::from(from_plus_one.get() - 1)) as u8;
            Some(Slide { tile, from_plus_one, to: blank as u8 })
        })
    }

    fn least_action_cost(&self) -> u32 {
        1
    }
}
