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
    #[inline]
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

/// How a group of tiles is looked up: in which table, and after which symmetry of the board.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub table: usize,
    /// The goal cells of the table's tiles.
    pub homes: Vec<usize>,
    /// The table's cell for each of the board's.
    pub image: Vec<usize>,
}

/// Its view of a board holds the image of each tile's cell, in lanes that are ordered by group.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    cell_count: usize,
    group_count: usize,
    images: [[u8; 32]; 8],
    lane_of_tile: [u8; 32],
    group_of_tile: [u8; 32],
    /// Each group's first lane, its table, and its ranking.
    spans: [(u8, u8, Ranking); 8],
}

impl Lookup {
    /// The board is reflected by `mirror` before each group's own symmetry.
    pub fn new(puzzle: &Puzzle, groups: &[Group], mirror: &[usize]) -> Self {
        let mut lookup = Self {
            cell_count: mirror.len(),
            group_count: groups.len(),
            images: [[0; 32]; 8],
            lane_of_tile: [0; 32],
            group_of_tile: [0; 32],
            spans: [(0, 0, Ranking::default()); 8],
        };
        let mut first_lane = 0;
        for (number, Group { table, homes, image }) in groups.iter().enumerate() {
            lookup.spans[number] =
                (first_lane, *table as u8, Ranking::new(homes.len(), mirror.len()));
            for (cell, &tile) in puzzle.goal().tiles().iter().enumerate() {
                lookup.images[number][cell] = image[mirror[cell]] as u8;
                if let Some(place) = homes.iter().position(|&home| home == image[mirror[cell]]) {
                    lookup.lane_of_tile[usize::from(tile)] = first_lane + place as u8;
                    lookup.group_of_tile[usize::from(tile)] = number as u8;
                }
            }
            first_lane += homes.len() as u8;
        }
        lookup
    }

    /// The tile's group, its place in that, and the image of each cell.
    pub fn about(&self, tile: usize) -> (usize, usize, &[u8; 32]) {
        let group = usize::from(self.group_of_tile[tile]);
        (group, (self.lane_of_tile[tile] - self.spans[group].0).into(), self.image_for(tile))
    }

    pub fn tables(&self) -> impl Iterator<Item = usize> {
        self.spans[..self.group_count].iter().map(|span| span.1.into())
    }

    #[inline]
    fn image_for(&self, tile: usize) -> &[u8; 32] {
        &self.images[usize::from(self.group_of_tile[tile]) % 8]
    }
}

impl<W: Word> Patterns<Tiles<W>> for &Lookup {
    type View = W;

    fn view(&self, board: &W) -> W {
        let tiles = (0..self.cell_count).map(|cell| (board.lane(cell), cell));
        tiles.filter(|&(tile, _)| tile != 0).fold(W::default(), |view, (tile, cell)| {
            view ^ W::single(self.lane_of_tile[tile].into(), self.image_for(tile)[cell].into())
        })
    }

    #[inline]
    fn follow(&self, view: &W, slide: &Slide, _: &W) -> W {
        let image = self.image_for(slide.tile());
        let change = image[slide.from()] ^ image[slide.to()];
        *view ^ W::single(self.lane_of_tile[slide.tile()].into(), change.into())
    }

    #[inline]
    fn entry(&self, view: &W, group: usize) -> usize {
        let (first, _, ranking) = &self.spans[group % 8];
        ranking.rank(view.skip((*first).into())) as usize
    }

    #[inline]
    fn database(&self, group: usize) -> usize {
        self.spans[group % 8].1.into()
    }

    fn pattern_count(&self, _: usize) -> usize {
        self.group_count
    }

    #[inline]
    fn changed_by(&self, slide: &Slide) -> Option<usize> {
        Some(self.group_of_tile[slide.tile()].into())
    }
}
