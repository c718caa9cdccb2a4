//! Numbers for the sets of cells that have a given size.

use crate::balls::cells_in;
use std::sync::LazyLock;

const LOW_CELLS: u32 = 13;
const HIGH_CELLS: u32 = 12;

static PASCAL: [[u32; 32]; 32] = {
    let (mut triangle, mut n) = ([[0; 32]; 32], 0);
    while n < 32 {
        triangle[n][0] = 1;
        let mut k = 1;
        while k <= n {
            triangle[n][k] = triangle[n - 1][k - 1] + triangle[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    triangle
};

pub(crate) fn choose(n: u32, k: u32) -> u32 {
    PASCAL[n as usize][k as usize]
}

/// The share in a set's rank of `cells`, when `below` of its cells come before them.
fn partial_rank(cells: u32, below: u32) -> u32 {
    cells_in(cells).zip(below + 1..).map(|(cell, count)| choose(cell as u32, count)).sum()
}

/// The place of a set among those of its size, in the combinatorial number system.
pub(crate) fn rank_subset(cells: u32) -> u32 {
    partial_rank(cells, 0)
}

/// Renumbers `cells` by their places within `among`.
pub(crate) fn squeeze(cells: u32, among: u32) -> u32 {
    cells_in(cells).map(|cell| 1 << (among & ((1 << cell) - 1)).count_ones()).sum()
}

/// [`rank_subset`] in two look-ups, for sets of one size.
#[derive(Debug)]
pub(crate) struct SubsetRanks {
    low: [u16; 1 << LOW_CELLS],
    high: [u32; 1 << HIGH_CELLS],
}

impl SubsetRanks {
    pub fn of_size(size: u32) -> &'static Self {
        use std::sync::OnceLock;
        static LOW: LazyLock<[u16; 1 << LOW_CELLS]> =
            LazyLock::new(|| std::array::from_fn(|cells| rank_subset(cells as u32) as u16));
        static BY_SIZE: [OnceLock<Box<SubsetRanks>>; 26] = [const { OnceLock::new() }; 26];
        let high = |cells: usize| {
            let below = size.checked_sub(cells.count_ones());
            below.map_or(0, |below| partial_rank((cells as u32) << LOW_CELLS, below))
        };
        BY_SIZE[size as usize]
            .get_or_init(|| Box::new(Self { low: *LOW, high: std::array::from_fn(high) }))
    }

    #[inline]
    pub fn rank(&self, cells: u32) -> usize {
        let high = self.high[(cells >> LOW_CELLS) as usize % (1 << HIGH_CELLS)];
        usize::from(self.low[cells as usize % (1 << LOW_CELLS)]) + high as usize
    }
}
