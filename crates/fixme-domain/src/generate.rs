//! Random puzzles.

use crate::grid::Grid;
use crate::{Balls, Colour, Edition, Puzzle, Shape};
use search_core::SearchSpace;

/// `SplitMix64`. It is written out here because a seed must give the same puzzle in every release.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }
}

/// A random solvable puzzle of the standard edition, the same for the same arguments.
///
/// About two cells in three hold a ball: 2 each of R, B and G on a small board, and 4 of each
/// colour on a big one. With `scramble`, the start is that many random moves from the goal, or
/// fewer where moves cancel out. Without it, the start is as random as the goal.
///
/// ```
/// use fixme_domain::{Shape, generate};
///
/// let puzzle = generate(Shape::BIG, 7, Some(3));
/// assert!(search_core::bfs(&puzzle, puzzle.start())?.solution.unwrap().actions.len() <= 3);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn generate(shape: Shape, seed: u64, scramble: Option<u32>) -> Puzzle {
    let mut random = Random(seed);
    let palette = [Colour::Red, Colour::Blue, Colour::Green, Colour::Yellow];
    let palette = &palette[..if shape.cells() < 12 { 3 } else { 4 }];
    let mut deal = || {
        let (mut cells, mut balls): (Vec<_>, _) = ((0..shape.cells()).collect(), Balls::default());
        for &colour in palette.iter().cycle().take(shape.cells() * 2 / 3) {
            balls.0[colour as usize] |= 1 << cells.swap_remove(random.below(cells.len()));
        }
        balls
    };
    let (goal, start) = (deal(), deal());
    let costs = Edition::Standard.costs().0.map(Option::unwrap_or_default);
    let mut puzzle = Puzzle { grid: Grid::new(shape, Edition::Standard, 0), start, goal, costs };

    // Balls can take any order on a grid with two empty cells, but not in a single line.
    let is_line = shape.rows().min(shape.columns()) == 1;
    if let Some(moves) = scramble.or(is_line.then_some(1000)) {
        let (mut balls, mut previous) = (goal, None);
        for _ in 0..moves {
            let mut steps: Vec<_> = puzzle.detached_actions(&balls, previous.as_ref()).collect();
            if steps.is_empty() {
                steps.extend(puzzle.actions(&balls));
            }
            previous = steps.get(random.below(steps.len())).copied();
            if let Some(step) = previous {
                balls.make(step);
            }
        }
        puzzle.start = balls;
    }
    puzzle
}
