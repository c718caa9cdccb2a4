//! The puzzle as a hierarchy: its parts are the boards that hold only some of the colours.
//! docs/fixme-auto.md has the argument for each rule.

mod edges;
mod free;
mod routes;
mod stubborn;

use crate::{Balls, Colour, Puzzle};
use edges::Edges;
use free::FreeBalls;
use routes::Routes;
use search_core::hierarchy::Hierarchy;
use search_core::{Rank, SearchSpace};
use std::collections::BTreeSet;

/// The colours of each part, as masks for the four words of a board. Neighbours make up a split.
const PAIRS: [[u32; 4]; 6] = {
    const ON: u32 = u32::MAX;
    [[ON, ON, 0, 0], [0, 0, ON, ON], [ON, 0, ON, 0], [0, ON, 0, ON], [ON, 0, 0, ON], [0, ON, ON, 0]]
};
const LISTED_EXCESSES: usize = 1024;

pub(crate) struct Parts {
    edges: Edges,
    routes: [Routes; 4],
    goal: Balls,
    free: FreeBalls,
    costs: [u32; 4],
    by_cost: [usize; 4],
    unit: u32,
    /// For each colour, the units that a detour costs.
    detour_units: [u32; 4],
    /// The moves that a detour adds: 2, or on a board with odd cycles 1.
    detour_moves: u32,
    /// The first sums of detours, if not every number is one.
    possible_excesses: Vec<u32>,
    /// For a board with all four colours, the pairs and then a split that leaves one colour out. The
    /// lone colour has no excess, so an empty board stands in for it.
    triples: Vec<[[u32; 4]; 8]>,
    /// The one in use, in place of the pairs alone.
    triple: Option<[[u32; 4]; 8]>,
}

impl Parts {
    /// Whether plain A* has no chance beside the hierarchy. It has one where the space is small, where
    /// balls are so crowded that few moves commute, or where one detour is worth very many others.
    pub fn suit(puzzle: &Puzzle) -> bool {
        let is_even = puzzle.costs.into_iter().all(|cost| cost / 32 < puzzle.least_action_cost());
        puzzle.empty_cells() >= 5 && puzzle.rank_count() > 1 << 24 && is_even
    }

    /// `None` if a ball on the board moves for nothing, since the search could then go round in
    /// circles. The tables take at most `bytes`.
    pub fn new(puzzle: &Puzzle, bytes: usize) -> Option<Self> {
        Self::with_root(puzzle, bytes).map(|(parts, _)| parts).filter(|parts| !parts.free.exist())
    }

    /// Also for balls that move for nothing, if some others do not; the hierarchy is then relaxed.
    /// It comes with the state that stands for the start.
    pub fn with_root(puzzle: &Puzzle, bytes: usize) -> Option<(Self, Balls)> {
        fn gcd(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let present = Colour::ALL.into_iter().filter(|&colour| puzzle.goal.of(colour) != 0);
        let colours = present.clone().count();
        let costs: Vec<_> =
            present.map(|colour| puzzle.cost(colour)).filter(|&cost| cost > 0).collect();
        if costs.is_empty() {
            return None;
        }
        let (edges, divisor) = (Edges::new(&puzzle.grid), costs.iter().copied().fold(0, gcd));
        let detour_moves = if puzzle.grid.has_odd_cycle() { 1 } else { 2 };
        let mut by_cost = [0, 1, 2, 3];
        by_cost.sort_by_key(|&index| puzzle.costs[index]);
        let without = |&left_out: &usize| {
            let triple = std::array::from_fn(|index| if index == left_out { 0 } else { u32::MAX });
            std::array::from_fn(|part| {
                PAIRS.get(part).copied().unwrap_or([triple, [0; 4]][part % 2])
            })
        };
        let (free, start, goal) = FreeBalls::new(puzzle);
        Some((
            Self {
                free,
                triples: by_cost
                    .iter()
                    .take(if colours == 4 { 4 } else { 0 })
                    .map(without)
                    .collect(),
                triple: None,
                routes: Colour::ALL.map(|colour| Routes::new(puzzle, colour, bytes / 4)),
                edges,
                goal,
                costs: puzzle.costs,
                by_cost,
                unit: divisor * detour_moves,
                detour_units: puzzle.costs.map(|cost| (cost / divisor).max(1)),
                detour_moves,
                possible_excesses: if costs.contains(&divisor) {
                    Vec::new()
                } else {
                    sums(&costs, divisor)
                },
            },
            start,
        ))
    }

    /// The colours of each part of a board that has more than two.
    #[inline]
    fn masks(&self, balls: &Balls) -> &[[u32; 4]] {
        match &self.triple {
            Some(triple) if !balls.0.contains(&0) => triple,
            _ => &PAIRS,
        }
    }

    #[cfg(test)]
    pub fn with_only_triple(self, index: usize) -> Self {
        Self { triple: Some(self.triples[index]), triples: Vec::new(), ..self }
    }

    pub fn bytes(&self) -> usize {
        self.routes.iter().map(Routes::bytes).sum()
    }
}

/// The lowest sums of `costs`, each taken any number of times, over `divisor`.
fn sums(costs: &[u32], divisor: u32) -> Vec<u32> {
    let mut waiting = BTreeSet::from([0]);
    let next = || {
        let sum = waiting.pop_first()?;
        waiting.extend(costs.iter().map(|cost| sum + cost / divisor));
        Some(sum)
    };
    std::iter::from_fn(next).take(LISTED_EXCESSES).collect()
}

impl Hierarchy<Puzzle> for Parts {
    /// The full cells, and the two bits of each one's colour.
    type Key = (u32, u32, u32);

    #[inline]
    fn key(&self, balls: &Balls) -> Self::Key {
        let [_, yellow, blue, green] = balls.0;
        (balls.occupied(), yellow | green, blue | green)
    }

    fn estimate(&self, balls: &Balls) -> Option<u32> {
        let share = |index: usize| {
            if self.free.has_colour(index) {
                return Some(0);
            }
            Some(self.costs[index] * self.routes[index].alone.checked_steps(balls.0[index])?)
        };
        (0..4).map(share).sum()
    }

    fn unit(&self) -> u32 {
        self.unit
    }

    #[inline]
    fn next_slack(&self, slack: u32) -> u32 {
        let above = self.possible_excesses.partition_point(|&excess| excess <= slack);
        self.possible_excesses.get(above).copied().unwrap_or(slack + 1)
    }

    #[inline]
    fn is_solved(&self, balls: &Balls) -> bool {
        let astray = |index: usize| match balls.0[index] {
            0 => 0,
            cells => cells ^ self.goal.0[index],
        };
        astray(0) | astray(1) | astray(2) | astray(3) == 0
    }

    #[inline]
    fn split_count(&self, balls: &Balls) -> usize {
        if balls.0.iter().filter(|&&cells| cells != 0).count() > 2 {
            self.masks(balls).len() / 2
        } else {
            0
        }
    }

    #[inline]
    fn part(&self, balls: &Balls, index: usize) -> Balls {
        let mask = self.masks(balls)[index];
        Balls(std::array::from_fn(|colour| balls.0[colour] & mask[colour]))
    }

    #[inline]
    fn steps(&mut self, balls: &Balls, slack: u32, excesses: &[u32], failed: u128) -> u128 {
        let (mut leaving, mut usable, mut wrong) = (0, 0, 0);
        for (index, &cells) in balls.0.iter().enumerate().filter(|(_, cells)| **cells != 0) {
            wrong |= cells ^ self.goal.0[index];
            if self.free.has_colour(index) {
                let (now, ever) =
                    free::steps(&self.edges, cells, self.goal.0[index], balls.occupied());
                (leaving, usable) = (leaving | now, usable | ever);
                continue;
            }
            // What the parts without this colour must spend, this colour cannot.
            let others =
                excesses.iter().zip(self.masks(balls)).filter(|(_, part)| part[index] == 0);
            let budget = slack - others.map(|(&excess, _)| excess).max().unwrap_or(0);
            let detours = if budget == 0 { 0 } else { budget / self.detour_units[index] };
            let edges = self.routes[index].usable(
                &self.edges,
                cells,
                detours.saturating_mul(self.detour_moves),
            );
            (leaving, usable) = (leaving | edges & edges::out_of(cells), usable | edges);
        }
        stubborn::smallest_set(&self.edges, balls.occupied(), wrong, leaving, usable, failed)
    }

    /// The cheapest balls go first, which saves a fifth of the work.
    #[inline]
    fn next_step(&self, balls: &Balls, untried: u128) -> u32 {
        let mut steps = untried;
        if self.split_count(balls) > 0 {
            let of_colour = |index: &usize| untried & edges::out_of(balls.0[index % 4]);
            steps = self.by_cost.iter().map(of_colour).find(|&steps| steps != 0).unwrap_or(untried);
        }
        steps.trailing_zeros()
    }

    #[inline]
    fn take(&self, balls: &mut Balls, step: u32) -> u32 {
        let (from, to) = self.edges.ends(step);
        if self.free.exist() && self.free.take(balls, &self.goal, (from, to)) {
            return 0;
        }
        let colour = balls.colour_in(from);
        let (alone, before) = (&self.routes[colour as usize].alone, balls.of(colour));
        balls.make(crate::Move { colour, from, to });
        let added_moves = 1 + alone.steps(balls.of(colour)) - alone.steps(before);
        (added_moves >> (self.detour_moves - 1)) * self.detour_units[colour as usize]
    }

    #[inline]
    fn commuting(&self, step: u32) -> u128 {
        self.edges.apart_from(step)
    }

    #[inline]
    fn undoing(&self, step: u32) -> u128 {
        let opposite = (step / 32) ^ 2;
        u128::from(self.free.has_true_undo())
            << (32 * opposite + u32::from(self.edges.ends(step).1))
    }

    fn is_relaxed(&self) -> bool {
        self.free.exist()
    }

    fn variant_count(&self) -> usize {
        1 + self.triples.len()
    }

    fn use_variant(&mut self, variant: usize) {
        if !self.triples.is_empty() {
            self.triple = variant.checked_sub(1).map(|index| self.triples[index]);
        }
    }
}
