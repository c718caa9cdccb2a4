//! Admissible heuristics. A move updates one colour's share. For none at all, use
//! [`Zero`](search_core::heuristic::Zero).

mod pairs;
mod variants;

pub use pairs::Pairs;
pub(crate) use variants::{Balanced, Counting};

use crate::alone::{Alone, placements};
use crate::balls::cells_in;
use crate::grid::UNREACHABLE;
use crate::{Balls, Colour, Move, Puzzle};
use search_core::Heuristic;

/// The five algorithms and the command take every heuristic in this form, so that each search is
/// compiled once.
pub(crate) type Shared<'a> = dyn Heuristic<Puzzle, Memo = u32> + Sync + 'a;

/// The memo of a dead end. No move changes whether a board is one, so it is never updated.
pub(crate) const DEAD_END: u32 = u32::MAX;

fn weighted_sum(costs: [u32; 4], steps: impl Fn(Colour) -> Option<u32>) -> u32 {
    let shares = Colour::ALL.map(|colour| Some(costs[colour as usize] * steps(colour)?));
    shares.into_iter().sum::<Option<u32>>().unwrap_or(DEAD_END)
}

/// Each ball's steps to the nearest goal cell of its colour, times its cost. Steps go round walls
/// and across wrapping edges.
///
/// ```
/// use fixme_domain::{Puzzle, heuristics::Manhattan};
/// use search_core::Heuristic;
///
/// let puzzle = Puzzle::parse_line("RR_______ _RR______")?;
/// let manhattan = Manhattan::new(&puzzle);
/// assert_eq!(manhattan.value(&manhattan.init(&puzzle.start())), Some(1));
/// # Ok::<(), fixme_domain::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manhattan {
    steps: [[u8; 32]; 4],
    costs: [u32; 4],
}

impl Manhattan {
    /// The heuristic for this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { steps: puzzle.goal.0.map(|cells| puzzle.grid.steps_to(cells)), costs: puzzle.costs }
    }

    /// No distance at all.
    pub(crate) fn zero() -> Self {
        Self { steps: [[0; 32]; 4], costs: [0; 4] }
    }
}

impl Heuristic<Puzzle> for Manhattan {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        weighted_sum(self.costs, |colour| {
            let steps = cells_in(balls.of(colour)).map(|cell| self.steps[colour as usize][cell]);
            steps.map(|steps| (steps != UNREACHABLE).then_some(u32::from(steps))).sum()
        })
    }

    #[inline]
    fn update(&self, sum: &u32, step: &Move, _: &Balls) -> u32 {
        let (cost, steps) = (self.costs[step.colour as usize], &self.steps[step.colour as usize]);
        sum - cost * u32::from(steps[step.from() % 32]) + cost * u32::from(steps[step.to() % 32])
    }

    fn moves_left(&self, _: &u32, balls: &Balls) -> Option<u32> {
        let steps =
            |index: usize| cells_in(balls.0[index]).map(move |cell| self.steps[index][cell]);
        Some((0..4).flat_map(steps).map(u32::from).sum())
    }

    #[inline]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum).filter(|&sum| sum != DEAD_END)
    }
}

/// Each colour's cheapest matching of balls to goal cells, times its cost. That is exactly what
/// the colour would cost if it were alone on the board.
///
/// ```
/// use fixme_domain::{Puzzle, heuristics::Matching};
/// use search_core::Heuristic;
///
/// let puzzle = Puzzle::parse_line("RR_______ _RR______")?;
/// let matching = Matching::new(&puzzle);
/// assert_eq!(matching.value(&matching.init(&puzzle.start())), Some(2));
/// # Ok::<(), fixme_domain::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Matching {
    alone: [Alone; 4],
    costs: [u32; 4],
    is_admissible: bool,
}

impl Matching {
    /// The heuristic for this puzzle's goal. Each matching is computed when it is first needed.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::inflated(puzzle, 0)
    }

    /// The bytes that the heuristic takes for this puzzle: 50 KB for a standard big board, and at
    /// most 11 MB.
    pub fn bytes(puzzle: &Puzzle) -> usize {
        Colour::ALL.map(|colour| placements(puzzle, colour)).iter().sum()
    }

    /// For the way to any board that the start can reach.
    pub(crate) fn towards(puzzle: &Puzzle, goal: Balls) -> Self {
        Self::new(&Puzzle { goal, ..puzzle.clone() })
    }

    /// Counts each remaining move as `extra` dearer than it is, which draws a search to the goal.
    pub(crate) fn inflated(puzzle: &Puzzle, extra: u32) -> Self {
        let alone = Colour::ALL.map(|colour| Alone::new(puzzle, colour));
        Self { alone, costs: puzzle.costs.map(|cost| cost + extra), is_admissible: extra == 0 }
    }

    /// The cost of the ball that moved, and the moves that its colour needed before and needs now.
    #[inline]
    fn change(&self, step: Move, child: &Balls) -> (u32, u32, u32) {
        let (alone, cells) = (&self.alone[step.colour as usize], child.of(step.colour));
        (self.costs[step.colour as usize], alone.steps(cells ^ step.cells()), alone.steps(cells))
    }
}

impl Heuristic<Puzzle> for Matching {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        weighted_sum(self.costs, |colour| {
            self.alone[colour as usize].checked_steps(balls.of(colour))
        })
    }

    #[inline]
    fn update(&self, sum: &u32, step: &Move, child: &Balls) -> u32 {
        let (cost, before, after) = self.change(*step, child);
        sum - cost * before + cost * after
    }

    #[inline]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum).filter(|&sum| sum != DEAD_END)
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    #[inline]
    fn moves_left(&self, _: &u32, balls: &Balls) -> Option<u32> {
        Some((0..4).map(|index| self.alone[index].steps(balls.0[index])).sum())
    }
}
