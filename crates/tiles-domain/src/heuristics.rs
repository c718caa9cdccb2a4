//! The heuristics that need no table. None counts the blank, and each is updated per move.
//!
//! ```
//! use search_core::astar;
//! use tiles_domain::{Board, Moves, Puzzle, Tiles, heuristics::TileDistance};
//!
//! let start = Board::parse("3 1 2 0", None)?;
//! let puzzle = Puzzle::new(start.clone(), Board::ordered(start.shape()), Moves::diagonal())?;
//! assert!(TileDistance::manhattan(&puzzle).is_err());
//! let space = Tiles::<u64>::new(&puzzle).unwrap();
//! assert_eq!(astar(&space, space.start(), TileDistance::chessboard(&puzzle))?.cost(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::rows::MAX_SIDE;
use crate::{Puzzle, Slide, Tiles, Word};
use search_core::Heuristic;
use std::fmt;
use std::sync::LazyLock;

/// A heuristic was asked for that overestimates when the blank moves diagonally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inadmissible(&'static str);

impl fmt::Display for Inadmissible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0;
        write!(
            f,
            "{name} is not admissible with diagonal moves: it counts one of them as more than 1"
        )
    }
}

impl std::error::Error for Inadmissible {}

pub(crate) fn four_way_only(puzzle: &Puzzle, name: &'static str) -> Result<(), Inadmissible> {
    if puzzle.moves().has_diagonals() { Err(Inadmissible(name)) } else { Ok(()) }
}

/// For each tile and cell, `measure` of the rows and columns from there to the tile's goal cell.
fn by_tile_and_cell<T: Copy + Default>(
    puzzle: &Puzzle,
    measure: impl Fn(usize, usize) -> T,
) -> [[T; 32]; 32] {
    let (shape, mut table) = (puzzle.shape(), [[T::default(); 32]; 32]);
    for (row, &home) in table.iter_mut().zip(&puzzle.goal().cells_by_tile()).skip(1) {
        for (cell, entry) in row.iter_mut().enumerate().take(shape.cells()) {
            let (rows, columns) = shape.gap(cell, home);
            *entry = measure(rows, columns);
        }
    }
    table
}

/// The sum of the tiles' distances from their goal cells, in whole moves.
#[derive(Clone, Debug)]
pub struct TileDistance([[u8; 32]; 32]);

impl TileDistance {
    /// Rows plus columns.
    pub fn manhattan(puzzle: &Puzzle) -> Result<Self, Inadmissible> {
        four_way_only(puzzle, "Manhattan distance")?;
        Ok(Self(by_tile_and_cell(puzzle, |rows, columns| (rows + columns) as u8)))
    }

    /// The larger of rows and columns.
    pub fn chessboard(puzzle: &Puzzle) -> Self {
        Self(by_tile_and_cell(puzzle, |rows, columns| rows.max(columns) as u8))
    }

    /// No distance at all.
    pub fn zero() -> Self {
        Self([[0; 32]; 32])
    }
}

impl<W: Word> Heuristic<Tiles<W>> for TileDistance {
    /// At most 24 tiles times 8 moves.
    type Memo = u8;

    fn init(&self, board: &W) -> u8 {
        (0..W::LANES).map(|cell| self.0[board.lane(cell)][cell]).sum()
    }

    #[inline]
    fn update(&self, sum: &u8, slide: &Slide, _: &W) -> u8 {
        let distances = &self.0[slide.tile()];
        sum - distances[slide.from()] + distances[slide.to()]
    }

    #[inline]
    fn value(&self, sum: &u8) -> Option<u32> {
        Some((*sum).into())
    }
}

/// The sum of the tiles' straight-line distances, rounded up to a whole move.
#[derive(Clone, Debug)]
pub struct Euclidean([[u32; 32]; 32]);

impl Euclidean {
    /// Distances are kept in these fractions of a move, rounded down, so that updates are exact.
    const UNIT: u32 = 1 << 16;

    /// The heuristic for this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Inadmissible> {
        four_way_only(puzzle, "Euclidean distance")?;
        Ok(Self(by_tile_and_cell(puzzle, |rows, columns| {
            ((rows * rows + columns * columns) as u64 * u64::from(Self::UNIT).pow(2)).isqrt() as u32
        })))
    }
}

impl<W: Word> Heuristic<Tiles<W>> for Euclidean {
    type Memo = u32;

    fn init(&self, board: &W) -> u32 {
        (0..W::LANES).map(|cell| self.0[board.lane(cell)][cell]).sum()
    }

    #[inline]
    fn update(&self, sum: &u32, slide: &Slide, _: &W) -> u32 {
        let distances = &self.0[slide.tile()];
        sum - distances[slide.from()] + distances[slide.to()]
    }

    #[inline]
    fn value(&self, sum: &u32) -> Option<u32> {
        Some(sum.div_ceil(Self::UNIT))
    }
}

/// The moves that a line's conflicts add, given the goal places along it of the tiles that belong in
/// it: two for each tile outside the longest run that is in order.
pub(crate) fn extra_moves(places: impl Iterator<Item = usize>) -> u8 {
    let (mut count, mut longest_ending_at) = (0, [0u8; MAX_SIDE]);
    for place in places {
        count += 1;
        longest_ending_at[place] = longest_ending_at[..place].iter().max().unwrap_or(&0) + 1;
    }
    2 * (count - longest_ending_at.iter().max().unwrap_or(&0))
}

/// [`extra_moves`] by a line's code. That has three bits for each cell: 0, or 1 plus the goal place
/// along the line of a tile that belongs in it.
static CONFLICTS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let places =
        |code: usize| (0..5).filter_map(move |cell| (code >> (3 * cell) & 7).checked_sub(1));
    (0..1 << 15).map(|code| extra_moves(places(code))).collect()
});

/// Manhattan distance, plus two moves for each tile that must leave its goal row or column so that
/// the others there can pass.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    manhattan: TileDistance,
    /// The rows and then the columns, each as its first cell, its step and its length.
    lines: Vec<[usize; 3]>,
    /// For each line and tile, the tile's digit in that line's code.
    digits: Vec<[u8; 32]>,
    /// For each cell, its row's and its column's number in `lines`.
    lines_of_cell: [[u8; 2]; 32],
    conflicts: &'static [u8],
}

impl LinearConflict {
    /// The heuristic for this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Inadmissible> {
        four_way_only(puzzle, "linear conflict")?;
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let across = (0..rows).map(|row| [row * columns, 1, columns]);
        let lines: Vec<_> =
            across.chain((0..columns).map(|column| [column, columns, rows])).collect();
        let (mut digits, mut lines_of_cell) = (vec![[0; 32]; lines.len()], [[0; 2]; 32]);
        for (line, &[first, step, len]) in lines.iter().enumerate() {
            for place in 0..len {
                let cell = first + place * step;
                lines_of_cell[cell][usize::from(line >= rows)] = line as u8;
                digits[line][usize::from(puzzle.goal().tiles()[cell])] = place as u8 + 1;
            }
            digits[line][0] = 0;
        }
        let manhattan = TileDistance::manhattan(puzzle)?;
        Ok(Self { manhattan, lines, digits, lines_of_cell, conflicts: &CONFLICTS })
    }

    #[inline]
    fn conflicts_in(&self, line: usize, board: impl Word) -> u8 {
        let ([first, step, len], digits) = (self.lines[line], &self.digits[line]);
        let digit = |place| usize::from(digits[board.lane(first + place * step)]);
        self.conflicts[(0..len).fold(0, |code, place| code | digit(place) << (3 * place))]
    }
}

impl<W: Word> Heuristic<Tiles<W>> for LinearConflict {
    /// A tile in conflict is at most 4 moves from home, so no tile adds more than 8.
    type Memo = u8;

    fn init(&self, board: &W) -> u8 {
        let conflicts: u8 = (0..self.lines.len()).map(|line| self.conflicts_in(line, *board)).sum();
        Heuristic::<Tiles<W>>::init(&self.manhattan, board) + conflicts
    }

    /// Only a goal line that the tile enters or leaves can change.
    #[inline]
    fn update(&self, sum: &u8, slide: &Slide, board: &W) -> u8 {
        let sum = Heuristic::<Tiles<W>>::update(&self.manhattan, sum, slide, board);
        let (tile, from, to) = (slide.tile(), slide.from(), slide.to());
        let (left, entered) = (self.lines_of_cell[from], self.lines_of_cell[to]);
        let axis = usize::from(left[0] == entered[0]);
        let lines = [left[axis], entered[axis]].map(usize::from);
        let Some(line) = lines.into_iter().find(|&line| self.digits[line][tile] != 0) else {
            return sum;
        };
        let parent = *board ^ W::single(from, tile) ^ W::single(to, tile);
        sum + self.conflicts_in(line, *board) - self.conflicts_in(line, parent)
    }

    #[inline]
    fn value(&self, sum: &u8) -> Option<u32> {
        Some((*sum).into())
    }
}
