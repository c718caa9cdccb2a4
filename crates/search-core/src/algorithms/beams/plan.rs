//! Which stretch the next beam searches, how wide it is, and what it favours.

use crate::space::hash::hash_key;

/// A weight for the estimate, and what each remaining move adds to it, in mean costs of a move. No
/// one of these is best for all problems. The first few are the surest to find some solution.
const ORDERS: [(f64, f64); 8] = [
    (1.0, 6.0),
    (1.0, 12.0),
    (1.0, 2.3),
    (1.0, 3.5),
    (1.5, 3.5),
    (1.0, 0.9),
    (1.25, 0.6),
    (1.0, 0.3),
];
const FIRST_WIDTH: usize = 4;
const LEAST_WIDTH: usize = 30;
/// The widest beam takes about this fraction of all the work before it.
const SHARE_OF_WORK: f64 = 0.25;
const SHORTEST_STRETCH: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The ends of the stretch, as places in the best solution.
    pub first: usize,
    pub last: usize,
    /// Whether it goes from the starts to the goals.
    pub is_whole: bool,
    pub is_backwards: bool,
    pub width: usize,
    pub weight: f64,
    pub surcharge: f64,
    /// It is given up beyond this depth, once it has come no nearer for `patience` layers.
    pub usual_depth: u64,
    pub patience: u64,
    /// Whether it is given up once a path turns back.
    pub needs_layers: bool,
    /// Breaks ties.
    pub seed: u64,
}

impl Stretch {
    /// The narrowest whole beam in order of g + h. The weight only gives ties to the lower h.
    pub const fn by_f(patience: u64) -> Self {
        Self {
            first: 0,
            last: 0,
            is_whole: true,
            is_backwards: false,
            width: 1,
            weight: 1.001,
            surcharge: 0.0,
            usual_depth: 0,
            patience,
            needs_layers: true,
            seed: 0,
        }
    }
}

pub(super) struct Planner {
    seed: u64,
    draws: u64,
    beams: usize,
    max_width: usize,
}

impl Planner {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0, beams: 0, max_width: 1 << 30 }
    }

    /// Returns `false` if there is no narrower beam.
    pub fn keep_below(&mut self, width: usize) -> bool {
        self.max_width = (width / 2).max(1);
        width > 1
    }

    /// `moves` is the length of the best solution, and `work` the expansions so far.
    pub fn next(&mut self, moves: Option<usize>, work: u64, is_reversible: bool) -> Stretch {
        self.beams += 1;
        let (weight, surcharge) =
            ORDERS[self.below(if moves.is_some() { ORDERS.len() } else { 4 })];
        let width = match moves {
            None => FIRST_WIDTH << (self.beams - 1).min(28),
            Some(moves) => {
                let widest = work as f64 * SHARE_OF_WORK / (moves + 1) as f64;
                LEAST_WIDTH + (widest * self.fraction().powi(2)) as usize
            }
        };
        let width = width.min(self.max_width);
        let patience = if moves.is_some() { 16 + width.isqrt() } else { 256 + width / 4 } as u64;
        let moves = moves.unwrap_or(0);
        let (first, last, is_backwards) = self.stretch(moves, is_reversible);
        Stretch {
            first,
            last,
            is_whole: last - first == moves && !is_backwards,
            is_backwards,
            width,
            weight,
            surcharge,
            usual_depth: (last - first) as u64 * 3 / 2,
            patience,
            needs_layers: false,
            seed: self.draw(),
        }
    }

    fn stretch(&mut self, moves: usize, is_reversible: bool) -> (usize, usize, bool) {
        let is_backwards = is_reversible && moves > 0 && self.below(2) == 0;
        let spare = moves.saturating_sub(SHORTEST_STRETCH);
        match self.below(10) {
            0..3 => (0, moves, is_backwards),
            5.. if is_reversible => {
                let left_out = spare - self.below(spare * 3 / 4 + 1);
                let first = self.below(left_out + 1);
                (first, moves - (left_out - first), is_backwards)
            }
            _ if is_backwards => (0, moves - self.below(spare + 1), true),
            _ => (self.below(spare + 1), moves, false),
        }
    }

    fn draw(&mut self) -> u64 {
        self.draws += 1;
        hash_key(&hash_key(&(self.seed, self.draws)))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }

    fn fraction(&mut self) -> f64 {
        (self.draw() >> 11) as f64 / (1u64 << 53) as f64
    }
}
