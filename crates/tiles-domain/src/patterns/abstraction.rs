//! The abstract puzzle of one pattern.

use super::lookup::Ranking;
use crate::{Moves, Shape, Word};
use search_core::table::{BuildError, PatternDatabase};
use search_core::{Limits, Observer, Rank, SearchSpace, Stats, Unrank};
use std::marker::PhantomData;

/// A group of tiles, known by their goal cells. The other tiles all look alike and move for
/// nothing, so the tables of disjoint patterns may be added.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    shape: Shape,
    has_diagonals: bool,
    homes: Vec<usize>,
    blank_home: usize,
}

impl Pattern {
    pub(super) fn new(shape: Shape, moves: &Moves, homes: Vec<usize>, blank_home: usize) -> Self {
        Self { shape, has_diagonals: moves.has_diagonals(), homes, blank_home }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.shape.cells()
    }

    pub(super) fn homes(&self) -> &[usize] {
        &self.homes
    }

    /// Whether `image`, a symmetry of the board, turns the goal of `other` into this one's.
    pub(super) fn is_image_of(&self, other: &Self, image: &[usize]) -> bool {
        let goal = Abstract::<u128>::new(self).goal();
        self.homes.len() == other.homes.len()
            && other.homes.iter().all(|&home| self.homes.contains(&image[home]))
            && goal.region >> image[other.blank_home] & 1 == 1
    }

    /// All that the table depends on, as the key of a cache.
    pub fn description(&self) -> String {
        let Self { shape, homes, blank_home, .. } = self;
        let moves = if self.has_diagonals { "diagonal" } else { "four-way" };
        let homes: Vec<_> = homes.iter().map(usize::to_string).collect();
        format!("tiles v1 {shape} {moves} blank {blank_home} cells {}", homes.join(" "))
    }

    /// The size of the table: a byte for each placement of the tiles.
    pub fn table_bytes(&self) -> usize {
        (0..self.homes.len()).map(|placed| self.shape.cells() - placed).product()
    }

    /// Builds the table, and tells `progress` how many abstract states it has visited.
    pub fn build(
        &self,
        limits: &Limits,
        mut progress: impl FnMut(u64),
    ) -> Result<PatternDatabase, BuildError> {
        self.build_with(limits, 1, &mut |visited, _, _| progress(visited))
    }

    /// `progress` also hears of the entries that are done, and of their total. It is not generic, so
    /// that the sweep is compiled once, in this crate.
    pub(crate) fn build_with(
        &self,
        limits: &Limits,
        threads: usize,
        progress: &mut dyn FnMut(u64, u64, u64),
    ) -> Result<PatternDatabase, BuildError> {
        if self.shape.cells() <= 16 {
            Abstract::<u64>::new(self).build(limits, threads, progress)
        } else {
            Abstract::<u128>::new(self).build(limits, threads, progress)
        }
    }
}

/// The pattern's tiles, and the region in which the blank roams without moving them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Placement<W> {
    /// A lane for each tile's cell.
    cells: W,
    /// A bit for each cell without one of the tiles.
    free: u32,
    region: u32,
}

struct Abstract<'a, W> {
    pattern: &'a Pattern,
    ranking: Ranking,
    neighbours: [u32; 32],
    not_first_column: u32,
    not_last_column: u32,
    word: PhantomData<W>,
}

impl<'a, W: Word> Abstract<'a, W> {
    fn new(pattern: &'a Pattern) -> Self {
        let (cells, columns) = (pattern.shape.cells(), pattern.shape.columns());
        let without =
            |column| (0..cells).filter(|cell| cell % columns != column).map(|cell| 1 << cell).sum();
        let mut space = Self {
            pattern,
            ranking: Ranking::new(pattern.homes.len() + 1, cells),
            neighbours: [0; 32],
            not_first_column: without(0),
            not_last_column: without(columns - 1),
            word: PhantomData,
        };
        space.neighbours = std::array::from_fn(|cell| space.widen(1 << cell));
        space
    }

    fn goal(&self) -> Placement<W> {
        let Pattern { shape, homes, blank_home, .. } = self.pattern;
        let free = homes.iter().fold((1 << shape.cells()) - 1, |free, home| free ^ 1 << home);
        self.placement(W::pack(homes.iter().copied()), free, *blank_home)
    }

    fn build(
        &self,
        limits: &Limits,
        threads: usize,
        report: &mut dyn FnMut(u64, u64, u64),
    ) -> Result<PatternDatabase, BuildError> {
        let (goal, Pattern { shape, homes, .. }) = (self.goal(), self.pattern);
        let blank_cells = (shape.cells() - homes.len()) as u64;
        let progress = &mut Progress { visited: 0, report };
        match threads {
            #[cfg(feature = "command")]
            _ => PatternDatabase::build_in_parallel(
                self,
                [goal],
                blank_cells,
                Some(threads),
                limits,
                progress,
            ),
            #[cfg(not(feature = "command"))]
            _ => PatternDatabase::build_grouped(self, [goal], blank_cells, limits, progress),
        }
    }

    /// The cells, and those one move from them. Bits beyond the board may be set.
    #[inline]
    fn widen(&self, cells: u32) -> u32 {
        let across =
            cells | (cells & self.not_first_column) >> 1 | (cells & self.not_last_column) << 1;
        let rising = if self.pattern.has_diagonals { across } else { cells };
        across | rising << self.pattern.shape.columns() | rising >> self.pattern.shape.columns()
    }

    #[inline]
    fn placement(&self, cells: W, free: u32, blank: usize) -> Placement<W> {
        let mut region = self.neighbours[blank % 32] & free;
        loop {
            // Several steps a round, because the loop's end is hard to predict.
            let near = self.widen(self.widen(region) & free) & free;
            region = self.widen(near) & free;
            if region == near {
                return Placement { cells, free, region };
            }
        }
    }
}

impl<W: Word> SearchSpace for Abstract<'_, W> {
    type State = Placement<W>;
    /// A tile's lane, and the cell that it goes to.
    type Action = (usize, usize);
    type Cost = u32;

    #[inline]
    fn actions(&self, placement: &Placement<W>) -> impl Iterator<Item = (usize, usize)> {
        let (mut next_lane, mut targets) = (0, 0u32);
        std::iter::from_fn(move || {
            while targets == 0 {
                if next_lane == self.pattern.homes.len() {
                    return None;
                }
                targets = self.neighbours[placement.cells.lane(next_lane)] & placement.region;
                next_lane += 1;
            }
            let to = targets.trailing_zeros() as usize;
            targets &= targets - 1;
            Some((next_lane - 1, to))
        })
    }

    #[inline]
    fn apply(&self, placement: &mut Placement<W>, (lane, to): (usize, usize)) -> u32 {
        let from = placement.cells.lane(lane);
        let cells = placement.cells ^ W::single(lane, from ^ to);
        *placement = self.placement(cells, placement.free ^ 1 << from ^ 1 << to, from);
        1
    }

    fn is_goal(&self, placement: &Placement<W>) -> bool {
        placement.cells == W::pack(self.pattern.homes.iter().copied())
            && placement.region >> self.pattern.blank_home & 1 == 1
    }
}

impl<W: Word> Rank for Abstract<'_, W> {
    fn rank_count(&self) -> u64 {
        let blank_cells = self.pattern.shape.cells() - self.pattern.homes.len();
        self.pattern.table_bytes() as u64 * blank_cells as u64
    }

    /// The region's first cell is ranked as one more tile, so a placement's ranks lie together.
    #[inline]
    fn rank(&self, placement: &Placement<W>) -> u64 {
        let tiles = self.pattern.homes.len();
        let blank = W::single(tiles, placement.region.trailing_zeros() as usize);
        self.ranking.rank(placement.cells ^ blank)
    }
}

impl<W: Word> Unrank for Abstract<'_, W> {
    fn unrank(&self, mut rank: u64) -> Placement<W> {
        let (tiles, cell_count) = (self.pattern.homes.len(), self.pattern.shape.cells());
        let mut cells = [0; 9];
        for placed in (0..=tiles).rev() {
            let choices = (cell_count - placed) as u64;
            cells[placed] = (rank % choices) as usize;
            rank /= choices;
            for later in placed + 1..=tiles {
                cells[later] += usize::from(cells[later] >= cells[placed]);
            }
        }
        let free = cells[..tiles].iter().fold((1 << cell_count) - 1, |free, cell| free ^ 1 << cell);
        self.placement(W::pack(cells[..tiles].iter().copied()), free, cells[tiles])
    }
}

struct Progress<'a> {
    visited: u64,
    report: &'a mut dyn FnMut(u64, u64, u64),
}

impl<S: SearchSpace> Observer<S> for Progress<'_> {
    fn progress(&mut self, stats: &Stats, _: S::Cost) {
        self.visited = stats.expanded;
    }

    fn table_progress(&mut self, done: u64, total: u64) {
        (self.report)(self.visited, done, total);
    }
}
