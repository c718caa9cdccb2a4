//! Tests on random puzzles. They live inside the crate to reach the hierarchy on its own.

mod hierarchy;
mod searching;
mod solver;

use crate::{Edition, Puzzle, Shape};
use search_core::Rank;

/// Any shape, edition, ball counts, walls and costs, with at most `max_states` boards.
fn random_puzzle(random: &mut fastrand::Rng, max_states: u64) -> Puzzle {
    loop {
        let shapes =
            ["3x3", "3x3", "3x4", "4x3", "2x5", "4x4", "2x3", "2x2", "1x7", "5x1", "5x2", "5x5"];
        let shape: Shape = random.choice(shapes).unwrap().parse().unwrap();
        let edition = if random.u8(..3) == 0 { Edition::WrapAround } else { Edition::Standard };
        let walls = if edition == Edition::WrapAround { random.usize(..4) } else { 0 };
        let balls = random.usize(1..=shape.cells().min(9));
        let mut start: Vec<char> =
            (0..balls).map(|_| random.choice(['R', 'Y', 'B', 'G']).unwrap()).collect();
        start.extend(std::iter::repeat_n('X', walls));
        start.resize(shape.cells(), '_');
        random.shuffle(&mut start);
        let mut loose: Vec<char> = start.iter().copied().filter(|&cell| cell != 'X').collect();
        random.shuffle(&mut loose);
        let goal: String =
            start.iter().map(|&cell| if cell == 'X' { cell } else { loose.remove(0) }).collect();
        let [r, y, b, g] = match random.u8(..8) {
            0..=2 => [1, 1, 2, 10],
            3 => [(); 4].map(|()| random.u32(..3)),
            4 => [(); 4].map(|()| random.u32(1000..1004)),
            _ => [(); 4].map(|()| random.u32(1..8)),
        };
        let costs = format!("R={r},Y={y},B={b},G={g}").parse().unwrap();
        let puzzle = Puzzle::new(shape, edition, &String::from_iter(start), &goal, &costs).unwrap();
        if puzzle.rank_count() <= max_states {
            return puzzle;
        }
    }
}
