//! Sets of moves in 128 bits: bit `32 * direction + cell` is the move out of that cell. Directions
//! that differ in bit 1 are opposite.

use crate::balls::cells_in;
use crate::grid::Grid;

#[inline]
pub(super) fn by_direction(moves: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (moves >> shift) as u32)
}

#[inline]
fn joined(sources: [u32; 4]) -> u128 {
    sources.into_iter().rev().fold(0, |moves, cells| moves << 32 | u128::from(cells))
}

/// All moves out of `cells`, whether the board has them or not.
#[inline]
pub(super) fn out_of(cells: u32) -> u128 {
    joined([cells; 4])
}

/// The cells that can go in one direction, and the rotation that takes them there.
#[derive(Clone, Copy, Default)]
struct Shift {
    sources: u32,
    rotation: u32,
}

pub(super) struct Edges {
    pub all: u128,
    targets: [u8; 128],
    /// For each move, those that share no cell with it.
    apart: [u128; 128],
    /// For each direction: within the board, and across an edge.
    shifts: [[Shift; 2]; 4],
    wraps: bool,
}

impl Edges {
    pub fn new(grid: &Grid) -> Self {
        let shifts = [[Shift::default(); 2]; 4];
        let mut edges = Self { all: 0, targets: [0; 128], apart: [0; 128], shifts, wraps: false };
        for to in cells_in(grid.floor) {
            for (direction, from) in grid.sources[to].map(usize::from).into_iter().enumerate() {
                if grid.floor >> from & 1 == 1 {
                    // Left and up lead to a lower cell, unless they cross an edge.
                    let wraps = (to < from) != (direction < 2);
                    let shift = &mut edges.shifts[direction][usize::from(wraps)];
                    *shift = Shift {
                        sources: shift.sources | 1 << from,
                        rotation: (32 + to - from) as u32 % 32,
                    };
                    edges.all |= 1 << (32 * direction + from);
                    edges.targets[32 * direction + from] = to as u8;
                    edges.wraps |= wraps;
                }
            }
        }
        edges.apart = std::array::from_fn(|step| {
            let (from, to) = edges.ends(step as u32);
            !(out_of(1 << from | 1 << to) | edges.entering(1 << from | 1 << to))
        });
        edges
    }

    #[inline]
    pub fn ends(&self, step: u32) -> (u8, u8) {
        (step as u8 % 32, self.targets[step as usize % 128])
    }

    #[inline]
    pub fn apart_from(&self, step: u32) -> u128 {
        self.apart[step as usize % 128]
    }

    /// Where `cells` arrive after one move in `direction`.
    #[inline]
    pub fn shifted(&self, cells: u32, direction: usize) -> u32 {
        let apply = |shift: Shift| (cells & shift.sources).rotate_left(shift.rotation);
        let [within, across] = self.shifts[direction];
        apply(within) | if self.wraps { apply(across) } else { 0 }
    }

    /// All moves into `cells`.
    #[inline]
    pub fn entering(&self, cells: u32) -> u128 {
        joined([0, 1, 2, 3].map(|direction| self.shifted(cells, direction ^ 2)))
    }
}
