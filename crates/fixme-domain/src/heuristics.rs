//! Admissible heuristics. A move updates one colour's share. For none at all, use
//! [`Zero`](search_core::heuristic::Zero).

use crate::assignment::cheapest_matching;
use crate::auto::suits_hierarchy;
use crate::balls::cells_in;
use crate::grid::{MAX_CELLS, UNREACHABLE};
use crate::parts::Parts;
use crate::subsets::{SubsetRanks, choose};
use crate::{Balls, Colour, Move, Puzzle};
use search_core::hierarchy::Refined;
use search_core::{Heuristic, Limits};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The memo of a dead end. No move changes whether a board is one, so it is never updated.
const DEAD_END: u32 = u32::MAX;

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
}

impl Heuristic<Puzzle> for Manhattan {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        weighted_sum(self.costs, |colour| {
            let steps = cells_in(balls.of(colour)).map(|cell| self.steps[colour as usize][cell]);
            steps.map(|steps| (steps != UNREACHABLE).then_some(u32::from(steps))).sum()
        })
    }

    #[inline(always)]
    fn update(&self, sum: &u32, step: &Move, _: &Balls) -> u32 {
        let (cost, steps) = (self.costs[step.colour as usize], &self.steps[step.colour as usize]);
        sum - cost * u32::from(steps[step.from() % 32]) + cost * u32::from(steps[step.to() % 32])
    }

    fn moves_left(&self, _: &u32, balls: &Balls) -> Option<u32> {
        let steps =
            |index: usize| cells_in(balls.0[index]).map(move |cell| self.steps[index][cell]);
        Some((0..4).flat_map(steps).map(u32::from).sum())
    }

    #[inline(always)]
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
}

impl Heuristic<Puzzle> for Matching {
    type Memo = u32;

    fn init(&self, balls: &Balls) -> u32 {
        weighted_sum(self.costs, |colour| {
            self.alone[colour as usize].checked_steps(balls.of(colour))
        })
    }

    #[inline(always)]
    fn update(&self, sum: &u32, step: &Move, child: &Balls) -> u32 {
        let (cost, alone) = (self.costs[step.colour as usize], &self.alone[step.colour as usize]);
        let cells = child.of(step.colour);
        sum - cost * alone.steps(cells ^ step.cells()) + cost * alone.steps(cells)
    }

    #[inline(always)]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum).filter(|&sum| sum != DEAD_END)
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    #[inline(always)]
    fn moves_left(&self, _: &u32, balls: &Balls) -> Option<u32> {
        Some((0..4).map(|index| self.alone[index].steps(balls.0[index])).sum())
    }
}

/// [`Matching`] for beams, which ask each board for its moves too.
pub(crate) struct Counting(pub Matching);

impl Heuristic<Puzzle> for Counting {
    type Memo = (u32, u32);

    fn init(&self, balls: &Balls) -> (u32, u32) {
        let sum = self.0.init(balls);
        (sum, self.0.value(&sum).and_then(|_| self.0.moves_left(&sum, balls)).unwrap_or(0))
    }

    #[inline(always)]
    fn update(&self, &(sum, moves): &(u32, u32), step: &Move, child: &Balls) -> (u32, u32) {
        let (cost, alone) =
            (self.0.costs[step.colour as usize], &self.0.alone[step.colour as usize]);
        let cells = child.of(step.colour);
        let (before, after) = (alone.steps(cells ^ step.cells()), alone.steps(cells));
        (sum - cost * before + cost * after, moves - before + after)
    }

    #[inline(always)]
    fn value(&self, (sum, _): &(u32, u32)) -> Option<u32> {
        self.0.value(sum)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn update(&self, half: &u32, step: &Move, child: &Balls) -> u32 {
        let (colour, cells) = (step.colour as usize, child.of(step.colour));
        let (ahead, behind) = (&self.ahead.alone[colour], &self.behind.alone[colour]);
        let lead = |cells| ahead.steps(cells) as i32 - behind.steps(cells) as i32;
        let change = (lead(cells) - lead(cells ^ step.cells())) / 2;
        half.wrapping_add_signed(change * self.ahead.costs[colour] as i32)
    }

    #[inline(always)]
    fn value(&self, half: &u32) -> Option<u32> {
        Some(*half).filter(|&half| half != DEAD_END)
    }
}

/// [`Matching`], plus what the colours must spend to get out of each other's way: the dearest of the
/// three ways to solve the board as two separate pairs of colours.
///
/// Pairs are solved when they are first needed, and remembered. If a ball moves for nothing, this
/// is no more than `Matching`.
///
/// ```
/// use fixme_domain::{Puzzle, heuristics::Pairs};
/// use search_core::Heuristic;
///
/// // Red and yellow swap places, so one of them has to step aside.
/// let puzzle = Puzzle::parse_line("RY______G YR______G")?;
/// let pairs = Pairs::new(&puzzle, 1 << 20);
/// assert_eq!(pairs.value(&pairs.init(&puzzle.start())), Some(4));
/// # Ok::<(), fixme_domain::ParseError>(())
/// ```
pub struct Pairs(Result<Refined<Puzzle, Parts>, Matching>);

impl Pairs {
    /// The heuristic for this puzzle's goal, in about `bytes` of memory beyond [`Matching::bytes`].
    pub fn new(puzzle: &Puzzle, bytes: usize) -> Self {
        let refined = Parts::new(puzzle, bytes / 2).map(|parts| {
            let left = bytes.saturating_sub(parts.bytes() - Matching::bytes(puzzle));
            Refined::new(parts, left)
        });
        Self(refined.ok_or_else(|| Matching::new(puzzle)))
    }

    /// Stops solving pairs at this limit on time, counted from now, or on a cancel.
    #[must_use]
    pub fn within(self, limits: &Limits) -> Self {
        Self(self.0.map(|refined| refined.within(&limits.clone().nodes(u64::MAX))))
    }

    /// Whether it is likely to save more time than it takes, as on a standard big board.
    pub fn pays_off(puzzle: &Puzzle) -> bool {
        let colours = puzzle.start.0.iter().filter(|&&cells| cells != 0).count();
        suits_hierarchy(puzzle) && colours > 2
    }
}

impl Heuristic<Puzzle> for Pairs {
    type Memo = u32;

    #[inline]
    fn init(&self, balls: &Balls) -> u32 {
        match &self.0 {
            Ok(refined) => refined.init(balls).unwrap_or(DEAD_END),
            Err(matching) => matching.init(balls),
        }
    }

    #[inline(always)]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum).filter(|&sum| sum != DEAD_END)
    }
}

/// The number of ways to place one colour's balls.
fn placements(puzzle: &Puzzle, colour: Colour) -> usize {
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

    #[inline(always)]
    pub fn placements(&self) -> usize {
        self.known.len()
    }

    /// The moves from any set of cells, or `None` if the goal is out of its reach.
    pub fn checked_steps(&self, cells: u32) -> Option<u32> {
        let has_count = cells.count_ones() as usize == self.steps_to.len();
        has_count.then(|| self.steps(cells)).filter(|&steps| steps + 1 < UNREACHABLE.into())
    }

    /// The moves from a set of cells that can reach the goal.
    #[inline(always)]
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
