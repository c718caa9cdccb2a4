//! Boards as people write them.

use crate::typed::{self, say_missing, so_many_tiles};
use puzzle_text::{ParseError, quoted};
use std::fmt;
use std::str::FromStr;

/// The longest side of a board that fits in a [`Word`](crate::Word). Only the module `command` takes
/// longer ones, and it keeps them to itself.
pub(crate) const PACKED_SIDE: usize = 5;

/// The size of a board: 2 to 5 rows and 2 to 5 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    /// The shape, if both sides are from 2 to 5.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        Self::up_to(PACKED_SIDE, rows, columns)
    }

    pub(crate) fn up_to(most: usize, rows: usize, columns: usize) -> Option<Self> {
        [rows, columns]
            .iter()
            .all(|side| (2..=most).contains(side))
            .then_some(Self { rows, columns })
    }

    pub(crate) fn parse_up_to(most: usize, text: &str) -> Result<Self, ParseError> {
        let side = |side: &str| side.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        sides.and_then(|(rows, columns)| Self::up_to(most, side(rows)?, side(columns)?)).ok_or_else(
            || {
                let text = quoted(text);
                ParseError::new(format!(
                    "{text} is no size; expected ROWSxCOLUMNS from 2x2 to {most}x{most}"
                ))
            },
        )
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells, which are numbered from 0 in reading order.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The rows and the columns between two cells.
    pub(crate) fn gap(self, a: usize, b: usize) -> (usize, usize) {
        let (a, b) = (self.row_and_column(a), self.row_and_column(b));
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }
}

impl FromStr for Shape {
    type Err = ParseError;

    /// Reads `ROWSxCOLUMNS`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_up_to(PACKED_SIDE, text)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// An arrangement of the tiles 1, 2, ... and the blank, which is 0. It displays as a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    tiles: Vec<u8>,
}

impl Board {
    /// The board with these tiles in reading order. Each must occur once.
    pub fn new(shape: Shape, tiles: Vec<u8>) -> Result<Self, ParseError> {
        let (count, last) = (tiles.len(), (shape.cells() - 1) as u8);
        if count != shape.cells() {
            let (count, cells) = (so_many_tiles(count), shape.cells());
            let missing = say_missing(&tiles, cells);
            return Err(ParseError::new(format!("{count}; a {shape} board has {cells}{missing}")));
        }
        let Some(missing) = (0..=last).find(|tile| !tiles.contains(tile)) else {
            return Ok(Self { shape, tiles });
        };
        let wrong = tiles.iter().enumerate().find_map(|(cell, &tile)| {
            let fault = if tile > last { "is too high" } else { "is repeated" };
            (tile > last || tiles[..cell].contains(&tile)).then(|| format!("tile {tile} {fault}"))
        });
        Err(ParseError::new(format!(
            "{} and tile {missing} is missing; expected each of 0 to {last} once, with 0 as the blank",
            wrong.unwrap_or_default()
        )))
    }

    /// The board 0, 1, 2, ... with the blank at the top left.
    pub fn ordered(shape: Shape) -> Self {
        Self { shape, tiles: (0..=(shape.cells() - 1) as u8).collect() }
    }

    /// Reads tiles in reading order, parted by commas, semicolons or spaces. Up to ten may also be rows
    /// of digits. The blank is 0, `_`, `x` or `*`.
    ///
    /// Rows that are parted by slashes or lines decide the shape. A plain list is square, unless it has `shape`.
    ///
    /// ```
    /// use tiles_domain::Board;
    ///
    /// assert_eq!(Board::parse("[1, 0, 2, 3]", None)?, Board::parse("1023", None)?);
    /// assert!(Board::parse("1 1 2 3", None).unwrap_err().to_string().contains("1 is repeated"));
    /// # Ok::<(), tiles_domain::ParseError>(())
    /// ```
    pub fn parse(text: &str, shape: Option<Shape>) -> Result<Self, ParseError> {
        typed::read(PACKED_SIDE, text, shape)
    }

    /// The board's size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tiles in reading order.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// For each tile, its cell.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }
}

pub(crate) fn parse_tile(cell: &str) -> Result<u8, ParseError> {
    if ["_", "x", "X", "*"].contains(&cell) {
        return Ok(0);
    }
    cell.parse().map_err(|_| {
        let has_digits = cell.contains(|letter: char| letter.is_ascii_digit());
        let stray = cell.matches(|letter: char| has_digits && !letter.is_ascii_digit()).next();
        ParseError::new(format!(
            "{} is no tile{}; expected a number, with 0 as the blank",
            quoted(cell),
            stray.map_or(String::new(), |letter| format!(", since {} is no digit", quoted(letter)))
        ))
    })
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = (self.tiles.len() - 1).ilog10() as usize + 1;
        let draw = |&tile: &u8| match tile {
            0 => format!("{:>width$}", "_"),
            _ => format!("{tile:width$}"),
        };
        let row = |tiles: &[u8]| tiles.iter().map(draw).collect::<Vec<_>>().join(" ");
        f.write_str(&self.tiles.chunks(self.shape.columns).map(row).collect::<Vec<_>>().join("\n"))
    }
}
