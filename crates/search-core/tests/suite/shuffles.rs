//! Seeded puzzles whose moves permute five pieces, and their true distances.

use search_core::SearchSpace;
use std::collections::HashMap;

pub type Pieces = [u8; 5];
pub const SOLVED: Pieces = [0, 1, 2, 3, 4];

pub struct Shuffles {
    /// Where each place gets its piece from, and the cost. Every move has an inverse of its cost.
    pub moves: Vec<(Pieces, u32)>,
    pub least_action_cost: u32,
}

impl Shuffles {
    /// Some have moves that are free, that do nothing, that commute or that are there twice.
    pub fn seeded(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let costs = random.choice([1..=1, 1..=1, 0..=2, 2..=5]).unwrap();
        let mut moves = Vec::new();
        for _ in 0..random.usize(2..=3) {
            let (mut shuffle, cost) = (SOLVED, random.u32(costs.clone()));
            let from = random.usize(..4);
            let to = random.usize(from + 2..=5);
            random.shuffle(&mut shuffle[from..to]);
            let inverse = SOLVED.map(|piece| place_of(shuffle, piece));
            moves.extend([(shuffle, cost), (inverse, cost)]);
        }
        random.shuffle(&mut moves);
        Self { moves, least_action_cost: if random.bool() { *costs.start() } else { 0 } }
    }

    /// Bellman and Ford's least total of `measure` for each state that can be solved, sorted.
    pub fn reference(&self, measure: impl Fn(u32) -> u32) -> Vec<(Pieces, u32)> {
        let (mut least, mut before) = (HashMap::from([(SOLVED, 0)]), HashMap::new());
        while before != least {
            before.clone_from(&least);
            for (pieces, distance) in &before {
                for (shuffle, cost) in &self.moves {
                    let known = least.entry(shuffled(*pieces, *shuffle)).or_insert(u32::MAX);
                    *known = (distance + measure(*cost)).min(*known);
                }
            }
        }
        let mut all: Vec<_> = least.into_iter().collect();
        all.sort_unstable();
        all
    }
}

pub fn place_of(pieces: Pieces, piece: u8) -> u8 {
    pieces.iter().position(|&one| one == piece).unwrap() as u8
}

fn shuffled(pieces: Pieces, shuffle: Pieces) -> Pieces {
    shuffle.map(|from| pieces[usize::from(from)])
}

impl SearchSpace for Shuffles {
    type State = Pieces;
    type Action = usize;
    type Cost = u32;

    fn actions(&self, _: &Pieces) -> impl Iterator<Item = usize> {
        0..self.moves.len()
    }

    fn apply(&self, pieces: &mut Pieces, action: usize) -> u32 {
        *pieces = shuffled(*pieces, self.moves[action].0);
        self.moves[action].1
    }

    fn is_goal(&self, pieces: &Pieces) -> bool {
        *pieces == SOLVED
    }

    fn undoes(&self, &previous: &usize, &action: &usize) -> bool {
        shuffled(self.moves[previous].0, self.moves[action].0) == SOLVED
    }

    fn least_action_cost(&self) -> u32 {
        self.least_action_cost
    }
}
