//! A board as it is typed: a list of tiles, or rows of them.

use crate::board::parse_tile;
use crate::{Board, Shape};
use puzzle_text::ParseError;

/// On a board this small, a longer number can only be several tiles.
const MOST_DIGITS: usize = 10;

/// Rows decide the shape. A list has `shape`, or else is square. No side is over `most`.
pub(crate) fn read(most: usize, text: &str, shape: Option<Shape>) -> Result<Board, ParseError> {
    let rows = rows(text)?;
    let tiles = rows.concat();
    let found = if rows.len() > 1 && rows.len() < tiles.len() {
        shape_of_rows(most, &rows)?
    } else {
        shape.map_or_else(|| square(most, tiles.len()), Ok)?
    };
    if let Some(wanted) = shape.filter(|&wanted| wanted != found) {
        return Err(ParseError::new(format!("its rows make a {found} board; expected {wanted}")));
    }
    Board::new(found, tiles)
}

/// Lines, slashes and brackets part rows, and so do spaces between rows of digits.
fn rows(text: &str) -> Result<Vec<Vec<u8>>, ParseError> {
    let text = text.replace(['[', '('], " ").replace([']', ')', '/', '\r'], "\n");
    let words = puzzle_text::cells(&text)?;
    let digits = |word: &String| word.chars().map(|digit| parse_tile(&digit.to_string())).collect();
    let are_rows = words.len() == 1 || words.iter().all(|word| word.len() > 1);
    if are_rows
        && words.concat().len() <= MOST_DIGITS
        && let Ok(rows) = words.iter().map(digits).collect()
    {
        return Ok(rows);
    }
    let lines = text.lines().map(puzzle_text::cells).collect::<Result<Vec<_>, _>>()?;
    let filled = lines.into_iter().filter(|cells| !cells.is_empty());
    filled.map(|cells| cells.iter().map(|cell| parse_tile(cell)).collect()).collect()
}

fn shape_of_rows(most: usize, rows: &[Vec<u8>]) -> Result<Shape, ParseError> {
    let lengths = || rows.iter().map(Vec::len);
    let votes = |&len: &usize| (lengths().filter(|&other| other == len).count(), len);
    let (count, columns) = (rows.len(), lengths().max_by_key(votes).unwrap_or(0));
    if let Some((len, row)) = lengths().zip(1..).find(|&(len, _)| len != columns) {
        let fault = match columns.checked_sub(len) {
            Some(1) => "lacks a tile".to_owned(),
            _ => format!("has {}", so_many_tiles(len)),
        };
        let missing = say_missing(&rows.concat(), count * columns);
        return Err(ParseError::new(format!(
            "row {row} {fault}{missing}; expected rows of {columns}"
        )));
    }
    Shape::up_to(most, count, columns).ok_or_else(|| {
        ParseError::new(format!("the board is {count}x{columns}; expected 2x2 to {most}x{most}"))
    })
}

fn square(most: usize, count: usize) -> Result<Shape, ParseError> {
    let square = Shape::up_to(most, count.isqrt(), count.isqrt());
    square.filter(|square| square.cells() == count).ok_or_else(|| {
        let (tiles, verb) = (so_many_tiles(count), if count == 1 { "makes" } else { "make" });
        ParseError::new(format!(
            "{tiles} {verb} no square board; expected 4, 9, 16, ... {}, or slashes between the rows",
            most * most
        ))
    })
}

pub(crate) fn so_many_tiles(count: usize) -> String {
    format!("{count} {}", if count == 1 { "tile" } else { "tiles" })
}

/// A clause that names the tile that a board of so many `cells` lacks, if there is just one.
pub(crate) fn say_missing(tiles: &[u8], cells: usize) -> String {
    let missing: Vec<_> = (0..=u8::MAX).take(cells).filter(|tile| !tiles.contains(tile)).collect();
    if let [tile] = missing[..] { format!(", and tile {tile} is missing") } else { String::new() }
}
