//! One problem: a start, a goal and the moves.

use crate::{Board, Moves, Shape};
use puzzle_text::ParseError;

/// A start and a goal of one shape, and the moves that are allowed. [`Tiles`](crate::Tiles) is its
/// search space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    moves: Moves,
}

impl Puzzle {
    /// The puzzle, unless the boards differ in shape.
    pub fn new(start: Board, goal: Board, moves: Moves) -> Result<Self, ParseError> {
        if start.shape() != goal.shape() {
            let (start, goal) = (start.shape(), goal.shape());
            let cause =
                format!("the start is {start} and the goal {goal}; expected the same tiles");
            return Err(ParseError::new(cause));
        }
        Ok(Self { start, goal, moves })
    }

    /// The first board.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The moves and their order.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The size of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// The puzzle of getting from the goal to the start.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { start: self.goal.clone(), goal: self.start.clone(), moves: self.moves.clone() }
    }

    /// Whether the goal can be reached, decided without a search.
    ///
    /// A four-way move is one swap and takes the blank one step, so the parity of the permutation
    /// must be that of the blank's distance; all such boards are solvable. With diagonal moves the
    /// blank can go round a triangle, and every board is.
    pub fn is_solvable(&self) -> bool {
        let homes = self.goal.cells_by_tile();
        let targets: Vec<_> = self.start.tiles().iter().map(|&tile| homes[tile as usize]).collect();
        let later_and_lower =
            |cell: usize| targets[cell..].iter().filter(|&&target| target < targets[cell]).count();
        let inversions: usize = (0..targets.len()).map(later_and_lower).sum();
        let (rows, columns) = self.shape().gap(self.start.cells_by_tile()[0], homes[0]);
        self.moves.has_diagonals() || (inversions + rows + columns).is_multiple_of(2)
    }
}
