//! The making of a larger index, in steps between which a search can pause.

use super::coordinates::Coordinates;
use super::grid::{Extent, Grid, max_cells};
use super::table::HashIndex;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use std::ops::Range;

/// The least room in the table where there is no grid.
const LEAST_TABLE_NODES: usize = 1 << 10;
/// A table for up to so many nodes stays in the cache.
const SMALL_TABLE_NODES: usize = 1 << 16;
/// Smaller tables grow fourfold, which saves most of the rehashing for little memory.
const FAST_GROWTH_NODES: usize = 1 << 22;
/// An index may be rebuilt while it still has room for one in so many of its nodes.
pub(super) const EARLY: usize = 64;

/// The loops over states that rebuilding an index needs. All else is compiled only once.
pub(super) trait Keys {
    fn state_size(&self) -> usize;
    /// Returns `false` at a key with too many coordinates.
    fn include(&self, nodes: Range<NodeId>, extent: &mut Extent) -> bool;
    /// Returns how many found no cell.
    fn place(&self, nodes: Range<NodeId>, grid: &mut Grid) -> usize;
    fn coordinates(&self, node: NodeId) -> Coordinates;
    fn hash(&self, node: NodeId) -> u64;
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub grid: Grid,
    /// The nodes that are not in the grid.
    pub table: HashIndex,
    /// Whether too many states have shared their cells for a grid to pay.
    is_crowded: bool,
    /// Whether there is a grid, or else a small table.
    pub is_quick: bool,
}

impl Index {
    pub fn free(self, budget: &mut Budget) {
        self.grid.free(budget);
        self.table.free(budget);
    }

    /// The first, for the first few states.
    pub fn first(budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let table = HashIndex::new(0, budget)?;
        let grid = Grid::without_box(budget).unwrap_or_default();
        Ok(Self { grid, table, is_crowded: false, is_quick: true })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rebuild {
    /// It is for exactly so many nodes.
    pub count: u32,
    pub index: Index,
    stage: Stage,
    /// The first node that the stage has yet to look at.
    next: NodeId,
    /// The box of the states so far, and that of the first half.
    extents: [Extent; 2],
    strays: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Measuring,
    ClearingGrid { cells: usize },
    Placing,
    ClearingTable,
    Hashing,
}

impl Rebuild {
    pub fn new(count: u32, old: &Index) -> Self {
        let index = Index { is_crowded: old.is_crowded, ..Index::default() };
        let extents = [Extent::NOTHING; 2];
        Self { count, index, stage: Stage::Measuring, next: 0, extents, strays: 0 }
    }

    /// Works on about so many nodes, and returns whether the index is complete. After a failure it
    /// can only be freed.
    pub fn step(
        &mut self,
        keys: &dyn Keys,
        piece: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        let count = self.count;
        let mut nodes = self.next..count.min(self.next.saturating_add(piece));
        let Index { grid, table, is_crowded, .. } = &mut self.index;
        match self.stage {
            Stage::Measuring => {
                // A few states often show that no box will do.
                let ends = [count / 64, count / 2].into_iter().filter(|&end| end > nodes.start);
                nodes.end = ends.fold(nodes.end, NodeId::min);
                let ([extent, earlier], cells) =
                    (&mut self.extents, max_cells(count, keys.state_size()));
                if *is_crowded || !keys.include(nodes.clone(), extent) || !extent.fits_in(cells) {
                    return self.begin_table(budget);
                }
                self.next = nodes.end;
                if nodes.end == count / 2 {
                    *earlier = *extent;
                } else if nodes.end == count {
                    let made = extent.with_room(earlier, cells).map(|it| Grid::new(&it, budget));
                    let Some(Ok((new, cells))) = made else { return self.begin_table(budget) };
                    (*grid, self.stage, self.next) = (new, Stage::ClearingGrid { cells }, 0);
                }
            }
            Stage::ClearingGrid { cells } => {
                if grid.add_cells(cells, piece as usize) {
                    self.stage = Stage::Placing;
                }
            }
            Stage::Placing => {
                self.next = nodes.end;
                self.strays += keys.place(nodes, grid);
                *is_crowded = self.strays > count as usize / 4;
                if *is_crowded {
                    std::mem::take(grid).free(budget);
                }
                if *is_crowded || self.next == count {
                    return self.begin_table(budget);
                }
            }
            Stage::ClearingTable => {
                if table.add_groups(piece as usize) {
                    self.stage = Stage::Hashing;
                }
            }
            Stage::Hashing if self.strays == 0 => return Ok(true),
            Stage::Hashing => {
                let is_in_grid = |node| {
                    grid.exists()
                        && grid.get(&keys.coordinates(node)).is_some_and(|(_, held)| held == node)
                };
                self.next = nodes.end;
                table.fill(nodes, |node| (!is_in_grid(node)).then(|| keys.hash(node)));
                return Ok(self.next == count);
            }
        }
        Ok(false)
    }

    /// For the nodes that have found no cell.
    fn begin_table(&mut self, budget: &mut Budget) -> Result<bool, OutOfMemory> {
        let (nodes, has_grid) = (self.count as usize, self.index.grid.exists());
        if !has_grid {
            self.strays = nodes;
        }
        let when_full = nodes + nodes / EARLY + 1;
        // Beside a grid, the room is what keeps rebuilding rare.
        let capacity = match nodes {
            _ if has_grid => 2 * self.strays + nodes / 16,
            ..FAST_GROWTH_NODES => (2 * when_full).max(LEAST_TABLE_NODES),
            _ => when_full,
        };
        self.index.table = HashIndex::without_groups(capacity, budget)?;
        self.index.is_quick = has_grid || capacity <= SMALL_TABLE_NODES;
        (self.stage, self.next) = (Stage::ClearingTable, 0);
        Ok(false)
    }
}
