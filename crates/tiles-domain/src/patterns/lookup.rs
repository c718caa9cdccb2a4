//! From a real board to its entries in the tables.

use crate::{Puzzle, Slide, Tiles, Word};
use search_core::table::Patterns;

/// The rank of the first `len` lanes of `cells` among all ways to place that many distinct tiles on
/// `cell_count` cells. Each cell is counted among those that are still free.
#[inline(always)]
pub(super) fn placement_rank<W: Word>(mut cells: W, len: usize, cell_count: usize) -> u64 {
    let (mut free_below, mut rank) = (W::COUNTING, 0);
    for placed in 0..len {
        let cell = cells.lane(0);
        rank = rank * (cell_count - placed) as u64 + free_below.lane(cell) as u64;
        (free_below, cells) = (free_below.decrement_above(cell), cells.skip(1));
    }
    rank
}

/// Looks a board up after reflecting it. Its view holds each tile's reflected cell, in lanes
/// that are ordered by pattern.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    cell_count: usize,
    image: [u8; 32],
    lane_of_tile: [u8; 32],
    pattern_of_tile: [u8; 32],
    /// Each pattern's first lane and number of lanes.
    spans: [(u8, u8); 8],
}

impl Lookup {
    pub fn new(puzzle: &Puzzle, groups: &[Vec<usize>], image: &[usize]) -> Self {
        let mut lookup = Self {
            cell_count: image.len(),
            image: std::array::from_fn(|cell| image.get(cell).map_or(0, |&image| image as u8)),
            lane_of_tile: [0; 32],
            pattern_of_tile: [0; 32],
            spans: [(0, 0); 8],
        };
        let mut lane = 0;
        for (pattern, homes) in groups.iter().enumerate() {
            lookup.spans[pattern] = (lane, homes.len() as u8);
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
        let (first, len) = self.spans[pattern % 8];
        placement_rank(view.skip(first.into()), len.into(), self.cell_count) as usize
    }

    #[inline(always)]
    fn changed_by(&self, slide: &Slide) -> Option<usize> {
        Some(self.pattern_of_tile[slide.tile()].into())
    }
}
