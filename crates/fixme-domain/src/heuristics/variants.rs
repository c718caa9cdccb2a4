//! Forms of [`Matching`] for the searches of `auto`.

use super::{DEAD_END, Matching};
use crate::{Balls, Move, Puzzle};
use search_core::Heuristic;

/// [`Matching`] for beams, which ask each board for its moves too.
pub(crate) struct Counting(pub Matching);

impl Heuristic<Puzzle> for Counting {
    type Memo = (u32, u32);

    fn init(&self, balls: &Balls) -> (u32, u32) {
        let sum = self.0.init(balls);
        (sum, self.0.value(&sum).and_then(|_| self.0.moves_left(&sum, balls)).unwrap_or(0))
    }

    #[inline]
    fn update(&self, &(sum, moves): &(u32, u32), step: &Move, child: &Balls) -> (u32, u32) {
        let (cost, before, after) = self.0.change(*step, child);
        (sum - cost * before + cost * after, moves - before + after)
    }

    #[inline]
    fn value(&self, (sum, _): &(u32, u32)) -> Option<u32> {
        self.0.value(sum)
    }

    #[inline]
    fn moves_left(&self, &(_, moves): &(u32, u32), _: &Balls) -> Option<u32> {
        Some(moves)
    }
}

/// Halfway between what is left to the goal and what has been gained from the start, by
/// [`Matching`]. It is consistent, and adds up to a constant with that of the reversed puzzle. On a
/// board without odd cycles the half is whole.
pub(crate) struct Balanced {
    ahead: Matching,
    behind: Matching,
    whole: u32,
}

impl Balanced {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (ahead, behind) = (Matching::new(puzzle), Matching::towards(puzzle, puzzle.start));
        Self { whole: ahead.init(&puzzle.start), ahead, behind }
    }
}

impl Heuristic<Puzzle> for Balanced {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        if self.whole == DEAD_END {
            return DEAD_END;
        }
        (self.ahead.init(balls) + self.whole - self.behind.init(balls)) / 2
    }

    #[inline]
    fn update(&self, half: &u32, step: &Move, child: &Balls) -> u32 {
        let (colour, cells) = (step.colour as usize, child.of(step.colour));
        let (ahead, behind) = (&self.ahead.alone[colour], &self.behind.alone[colour]);
        let lead = |cells| ahead.steps(cells) as i32 - behind.steps(cells) as i32;
        let change = (lead(cells) - lead(cells ^ step.cells())) / 2;
        half.wrapping_add_signed(change * self.ahead.costs[colour] as i32)
    }

    #[inline]
    fn value(&self, half: &u32) -> Option<u32> {
        Some(*half).filter(|&half| half != DEAD_END)
    }
}
