//! The board without its balls: its size, its edges and its walls.

use crate::Costs;
use crate::balls::cells_in;
use puzzle_text::{ParseError, quoted};
use std::fmt;
use std::str::FromStr;

pub(crate) const MAX_CELLS: usize = 25;
/// Stands for a missing neighbour: no mask ever has this bit.
const NOWHERE: u8 = 31;
pub(crate) const UNREACHABLE: u8 = u8::MAX;

/// The rules of one edition of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// Balls stop at the edges. R and Y cost 1, B 2 and G 10.
    Standard,
    /// A ball that leaves one edge enters at the opposite one, and `X` is a wall. B costs 1, G 3
    /// and R 10; Y has no cost unless it is given one.
    WrapAround,
}

impl Edition {
    /// The edition's own cost table.
    pub fn costs(self) -> Costs {
        Costs(match self {
            Self::Standard => [Some(1), Some(1), Some(2), Some(10)],
            Self::WrapAround => [Some(10), None, Some(1), Some(3)],
        })
    }
}

/// The size of a board: any rectangle of up to 25 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    /// 3x3.
    pub const SMALL: Self = Self { rows: 3, columns: 3 };
    /// 5x5.
    pub const BIG: Self = Self { rows: 5, columns: 5 };

    /// The shape, if it has from 1 to 25 cells.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        (1..=MAX_CELLS).contains(&rows.checked_mul(columns)?).then_some(Self { rows, columns })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }
}

impl FromStr for Shape {
    type Err = ParseError;

    /// Reads `small`, `big` or `ROWSxCOLUMNS`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = puzzle_text::words(text).join(" ");
        let sides = name.split_once(['x', '×']);
        let side = |side: &str| side.trim().parse().ok();
        let shape = match name.as_str() {
            "small" => Some(Self::SMALL),
            "big" => Some(Self::BIG),
            _ => sides.and_then(|(rows, columns)| Self::new(side(rows)?, side(columns)?)),
        };
        shape.ok_or_else(|| {
            ParseError::new(format!(
                "{} is no size; expected small, big, or ROWSxCOLUMNS with 1 to {MAX_CELLS} cells",
                quoted(text.trim())
            ))
        })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SMALL => f.write_str("small"),
            Self::BIG => f.write_str("big"),
            Self { rows, columns } => write!(f, "{rows}x{columns}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub shape: Shape,
    pub edition: Edition,
    /// The cells that are no walls.
    pub floor: u32,
    /// For each cell, those from which a ball enters it by moving left, up, right and down.
    pub sources: [[u8; 4]; 32],
}

impl Grid {
    pub fn new(shape: Shape, edition: Edition, walls: u32) -> Self {
        let Shape { rows, columns } = shape;
        let floor = ((1 << shape.cells()) - 1) & !walls;
        let mut sources = [[NOWHERE; 4]; 32];
        for cell in cells_in(floor) {
            let (row, column) = (cell / columns, cell % columns);
            let around = [
                (column + 1 == columns, row, (column + 1) % columns),
                (row + 1 == rows, (row + 1) % rows, column),
                (column == 0, row, (column + columns - 1) % columns),
                (row == 0, (row + rows - 1) % rows, column),
            ];
            sources[cell] = around.map(|(crosses_edge, row, column)| {
                let source = row * columns + column;
                let is_open = floor >> source & 1 == 1 && source != cell;
                let is_allowed = !crosses_edge || edition == Edition::WrapAround;
                if is_open && is_allowed { source as u8 } else { NOWHERE }
            });
        }
        Self { shape, edition, floor, sources }
    }

    /// Whether a ball could return to its cell in an odd number of moves, were there no walls.
    pub fn has_odd_cycle(&self) -> bool {
        let is_odd_ring = |side: usize| side > 1 && side % 2 == 1;
        self.edition == Edition::WrapAround
            && (is_odd_ring(self.shape.rows) || is_odd_ring(self.shape.columns))
    }

    pub fn neighbours(&self, cell: usize) -> u32 {
        self.sources[cell].iter().fold(0, |mask, source| mask | 1 << source) & self.floor
    }

    /// For each cell, the steps that a lone ball needs to the nearest of `targets`.
    pub fn steps_to(&self, targets: u32) -> [u8; 32] {
        let mut steps = [UNREACHABLE; 32];
        let (mut ring, mut seen, mut count) = (targets, targets, 0);
        while ring != 0 {
            cells_in(ring).for_each(|cell| steps[cell] = count);
            ring = cells_in(ring).fold(0, |next, cell| next | self.neighbours(cell)) & !seen;
            (seen, count) = (seen | ring, count + 1);
        }
        steps
    }
}
