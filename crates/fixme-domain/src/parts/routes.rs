//! Which moves one colour can still make on its way to the goal.

use super::edges::{Edges, by_direction, out_of};
use crate::alone::Alone;
use crate::balls::cells_in;
use crate::{Colour, Puzzle};

/// With this many moves to spare, nearly every edge is usable, and all count as such.
const MAX_SPARE: usize = 4;
/// Enough for six balls on 25 cells. With more, filling the table costs more than it saves.
const MAX_PLACEMENTS: usize = 180_000;
/// No move has this bit, so it can mark an entry as computed.
const KNOWN: u128 = 1 << 31;

pub(super) struct Routes {
    pub alone: Alone,
    /// By the number of spare moves and then by rank. It is empty if it would be too large.
    usable: Vec<u128>,
}

impl Routes {
    pub fn new(puzzle: &Puzzle, colour: Colour, bytes: usize) -> Self {
        let alone = Alone::new(puzzle, colour);
        let entries = alone.placements() * MAX_SPARE;
        let fits = alone.placements() <= MAX_PLACEMENTS && entries * size_of::<u128>() <= bytes;
        Self { alone, usable: vec![0; if fits { entries } else { 0 }] }
    }

    pub fn bytes(&self) -> usize {
        self.alone.placements() + size_of_val(&self.usable[..])
    }

    /// A superset of the moves in all plans that take this colour, alone, from `cells` to its goal
    /// with at most `spare` moves more than it needs.
    #[inline]
    pub fn usable(&mut self, edges: &Edges, cells: u32, spare: u32) -> u128 {
        let index = (spare as usize).min(MAX_SPARE) * self.alone.placements()
            + self.alone.ranks.rank(cells);
        match self.usable.get(index) {
            None => edges.all,
            Some(0) => self.compute(edges, cells, spare, index),
            Some(known) => known ^ KNOWN,
        }
    }

    #[inline(never)]
    fn compute(&mut self, edges: &Edges, cells: u32, spare: u32, index: usize) -> u128 {
        let (needed, mut usable) = (self.alone.steps(cells), 0);
        for (sources, direction) in
            by_direction(out_of(cells) & edges.entering(!cells)).into_iter().zip(0..)
        {
            for step in cells_in(sources).map(|from| 32 * direction + from as u32) {
                let (from, to) = edges.ends(step);
                let next = cells ^ 1 << from ^ 1 << to;
                if let Some(left) = (spare + needed).checked_sub(1 + self.alone.steps(next)) {
                    usable |= 1 << step | self.usable(edges, next, left);
                }
            }
        }
        self.usable[index] = usable | KNOWN;
        usable
    }
}
