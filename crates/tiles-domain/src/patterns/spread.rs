//! Tables with an entry for every choice of cells, even where two tiles would share one. They are
//! two or three times the size, but a move changes an entry's number by a sum that is known
//! beforehand. So there is no rank to compute, and the entries can be prefetched.

use super::Pattern;
use super::lookup::Lookup;
use crate::{Slide, Tiles, Word};
use search_core::Heuristic;
use search_core::table::{BuildError, PatternDatabase};

impl Pattern {
    /// The size of the table when it is spread out.
    pub fn spread_bytes(&self) -> usize {
        self.cell_count().saturating_pow(self.homes().len() as u32)
    }

    /// This pattern's `table` with an entry for every choice of cells: each tile's cell is a digit of
    /// an entry's number, the first tile's the highest.
    pub fn spread(&self, table: &PatternDatabase) -> Result<PatternDatabase, BuildError> {
        let mut dense = table.as_bytes().iter().copied();
        PatternDatabase::filled_by(self.spread_bytes(), |all| {
            fill(all, self.cell_count(), (1 << self.cell_count()) - 1, &mut dense);
        })
    }
}

/// Placements come in the same order in both tables.
fn fill(block: &mut [u8], cell_count: usize, mut free: u32, dense: &mut impl Iterator<Item = u8>) {
    let (all_free, part) = (free, block.len() / cell_count);
    while free != 0 {
        let cell = free.trailing_zeros() as usize;
        free &= free - 1;
        if part == 1 {
            block[cell] = dense.next().unwrap_or(0);
        } else {
            fill(&mut block[cell * part..][..part], cell_count, all_free ^ 1 << cell, dense);
        }
    }
}

/// No split has more than five groups, and each has an entry in both sums.
const LANES: usize = 12;

/// The greater of two sums of spread tables: for the board, and for its mirror image.
pub(super) struct Spread<'t> {
    cell_count: usize,
    tiles: Box<[[Share<'t>; 2]; 32]>,
    /// For each sum, one tile of each group.
    leaders: [Vec<usize>; 2],
}

/// What a tile has to do with one of the sums.
#[derive(Clone, Copy)]
struct Share<'t> {
    table: &'t PatternDatabase,
    /// Where its group's entry lies in the memo, and all ones there.
    lane: usize,
    mask: [u32; LANES],
    /// What it adds to that entry's number in each cell.
    worth: [u32; 32],
}

impl Share<'_> {
    /// No entry of a board that can be solved is a dead end.
    #[inline]
    fn distance(&self, entry: u32) -> u32 {
        self.table.as_bytes()[entry as usize].into()
    }

    /// The group's entry before a move of the tile, and what the move adds to that.
    #[inline]
    fn step(&self, memo: &Memo, slide: Slide) -> (u32, u32) {
        (memo.entries[self.lane], self.worth[slide.to()].wrapping_sub(self.worth[slide.from()]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Memo {
    entries: [u32; LANES],
    sums: [u32; 2],
}

impl<'t> Spread<'t> {
    pub fn new(lookups: [&Lookup; 2], patterns: &[Pattern], tables: &'t [PatternDatabase]) -> Self {
        let cell_count = patterns[0].cell_count();
        let nothing = Share { table: &tables[0], lane: 0, mask: [0; LANES], worth: [0; 32] };
        let (mut tiles, mut leaders) = (Box::new([[nothing; 2]; 32]), [Vec::new(), Vec::new()]);
        for (side, lookup) in lookups.into_iter().enumerate() {
            let table_of: Vec<_> = lookup.tables().collect();
            for tile in 1..cell_count {
                let (group, place, image) = lookup.about(tile);
                let (table, lane) = (table_of[group], 2 * group + side);
                let later_tiles = patterns[table].homes().len() - 1 - place;
                let unit = (cell_count as u32).pow(later_tiles as u32);
                tiles[tile][side] = Share {
                    table: &tables[table],
                    lane,
                    mask: std::array::from_fn(|other| if other == lane { u32::MAX } else { 0 }),
                    worth: image.map(|cell| unit * u32::from(cell)),
                };
                leaders[side].extend((place == 0).then_some(tile));
            }
        }
        Self { cell_count, tiles, leaders }
    }
}

impl<W: Word> Heuristic<Tiles<W>> for Spread<'_> {
    type Memo = Memo;

    fn init(&self, board: &W) -> Memo {
        let mut entries = [0; LANES];
        for cell in 0..self.cell_count {
            for share in &self.tiles[board.lane(cell)] {
                entries[share.lane] += share.worth[cell];
            }
        }
        let sums = [0, 1].map(|side| {
            let shares = self.leaders[side].iter().map(|&tile| &self.tiles[tile][side]);
            shares.map(|share| share.distance(entries[share.lane])).sum()
        });
        Memo { entries, sums }
    }

    /// The parent's entry is nearly always still in the cache, so its distance need not be kept.
    #[inline]
    fn update(&self, parent: &Memo, &slide: &Slide, _: &W) -> Memo {
        let mut memo = *parent;
        for (share, sum) in self.tiles[slide.tile()].iter().zip(&mut memo.sums) {
            let (entry, step) = share.step(parent, slide);
            *sum = *sum + share.distance(entry.wrapping_add(step)) - share.distance(entry);
            // Writing one lane would stall the copy of the whole memo that follows.
            memo.entries = std::array::from_fn(|lane| {
                memo.entries[lane].wrapping_add(step & share.mask[lane])
            });
        }
        memo
    }

    #[inline]
    fn value(&self, memo: &Memo) -> Option<u32> {
        Some(memo.sums[0].max(memo.sums[1]))
    }
}
