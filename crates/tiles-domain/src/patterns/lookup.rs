//! From a real board to its entries in the tables.

use crate::{Puzzle, Slide, Tiles, Word};
use search_core::table::Patterns;

/// Numbers the ways to place up to 9 distinct tiles on a board. Each tile's cell is counted among
/// those that are still free, and those counts are the digits of the rank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ranking {
    /// Each digit's worth, and zero beyond the last.
    weights: [u32; 9],
}

impl Ranking {
    pub fn new(tiles: usize, cell_count: usize) -> Self {
        let weight = |digit| (digit + 1..tiles).map(|later| (cell_count - later) as u32).product();
        Self { weights: std::array::from_fn(|digit| if digit < tiles { weight(digit) } else { 0 }) }
    }

    /// The rank of the placement in the first lanes of `cells`. The other lanes do not matter.
    #[inline(always)]
    pub fn rank<W: Word>(&self, cells: W) -> u64 {
        let (mut free_below, mut rank) = (W::COUNTING, 0);
        let mut add = |digit: usize| {
            let cell = cells.lane(digit);
            rank += free_below.lane(cell) as u64 * u64::from(self.weights[digit]);
            free_below = free_below.decrement_above(cell);
        };
        // A fixed count costs less than a loop whose length changes from move to move.
        (0..6).for_each(&mut add);
        if self.weights[6] != 0 {
            (6..9).for_each(add);
        }
        rank
    }
}

/// Looks a board up after reflecting it. Its view holds each tile's reflected cell, in lanes
/// that are ordered by pattern.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    cell_count: usize,
    image: [u8; 32],
    lane_of_tile: [u8; 32],
    pattern_of_tile: [u8; 32],
    /// Each pattern's first lane, and its ranking.
    spans: [(u8, Ranking); 8],
}

impl Lookup {
    pub fn new(puzzle: &Puzzle, groups: &[Vec<usize>], image: &[usize]) -> Self {
        let mut lookup = Self {
            cell_count: image.len(),
            image: std::array::from_fn(|cell| image.get(cell).map_or(0, |&image| image as u8)),
            lane_of_tile: [0; 32],
            pattern_of_tile: [0; 32],
            spans: [(0, Ranking::default()); 8],
        };
        let mut lane = 0;
        for (pattern, homes) in groups.iter().enumerate() {
            lookup.spans[pattern] = (lane, Ranking::new(homes.len(), image.len()));
            for &home in homes {
                // A reflection is its own inverse: this is the tile whose home is reflected here.
                let tile = usize::from(puzzle.goal().tiles()[image[home]]);
                (lookup.lane_of_tile[tile], lookup.pattern_of_tile[tile]) = (lane, pattern as u8);
                lane += 1;
            }
        }
        lookup
    }
}

impl<W: Word> Patterns<Tiles<W>> for &Lookup {
    type View = W;

    fn view(&self, board: &W) -> W {
        let cells = (0..self.cell_count).filter(|&cell| board.lane(cell) != 0);
        cells.fold(W::default(), |view, cell| {
            view ^ W::single(self.lane_of_tile[board.lane(cell)].into(), self.image[cell].into())
        })
    }

    #[inline(always)]
    fn follow(&self, view: &W, slide: &Slide, _: &W) -> W {
        let change = self.image[slide.from()] ^ self.image[slide.to()];
        *view ^ W::single(self.lane_of_tile[slide.tile()].into(), change.into())
    }

    #[inline(always)]
    fn entry(&self, view: &W, pattern: usize) -> usize {
        let (first, ranking) = &self.spans[pattern % 8];
        ranking.rank(view.skip((*first).into())) as usize
    }

    #[inline(always)]
    fn changed_by(&self, slide: &Slide) -> Option<usize> {
        Some(self.pattern_of_tile[slide.tile()].into())
    }
}
