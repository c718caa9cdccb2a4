//! A board in a file, a row to a line.

use crate::board::parse_tile;
use crate::typed::so_many_tiles;
use crate::{Board, Shape};
use puzzle_text::{Line, ParseError};

/// The tiles of a 16x16 board still fit in a byte.
pub(crate) const MAX_SIDE: usize = 16;

/// A line with a word in it and too few tiles to be a mistyped row.
pub(crate) fn is_title(line: &Line) -> bool {
    let words = puzzle_text::words(&line.text);
    let (tiles, others): (Vec<_>, Vec<_>) = words.iter().partition(|word| parse_tile(word).is_ok());
    let is_word = |word: &&String| {
        word.chars().filter(|&letter| letter.is_alphabetic() || !letter.is_ascii()).count()
            > usize::from(!tiles.is_empty())
    };
    tiles.len() < 3 && others.iter().any(is_word)
}

/// A line that would be one more row of the board `below` but for one cell, and so is no title.
pub(crate) fn is_mistyped_row(line: &Line, below: &[Line]) -> bool {
    let tiles = |line: &Line| -> Vec<_> {
        puzzle_text::words(&line.text).iter().filter_map(|word| parse_tile(word).ok()).collect()
    };
    let (own, width) = (tiles(line), puzzle_text::words(&line.text).len());
    !own.is_empty()
        && own.len() + 1 == width
        && below.first().is_some_and(|next| tiles(next).len() == width)
        && own.iter().all(|&tile| usize::from(tile) < (below.len() + 1) * width)
        && !below.iter().flat_map(tiles).any(|tile| own.contains(&tile))
}

/// Without `shape`, the first row and the number of rows give it.
pub(crate) fn read_rows(rows: &[Line], shape: Option<Shape>) -> Result<Board, ParseError> {
    let (mut tiles, mut first_bad_line, mut columns) =
        (Vec::new(), None, shape.map(Shape::columns));
    for line in rows {
        let here = |error: ParseError| error.at(line.number);
        let cells = match &puzzle_text::cells(&line.text).map_err(here)?[..] {
            [digits] if rows.len() <= 3 && digits.len() <= 3 => {
                digits.chars().map(String::from).collect()
            }
            cells => cells.to_vec(),
        };
        let (found, wanted) = (cells.len(), *columns.get_or_insert(cells.len()));
        if found != wanted {
            let found = so_many_tiles(found);
            return Err(here(ParseError::new(format!("the row has {found}; expected {wanted}"))));
        }
        for cell in cells {
            let tile = parse_tile(&cell).map_err(here)?;
            if tiles.contains(&tile) || usize::from(tile) >= rows.len() * wanted {
                first_bad_line.get_or_insert(line.number);
            }
            tiles.push(tile);
        }
    }
    let (count, columns) = (rows.len(), columns.unwrap_or(0));
    let last_line = rows.last().map_or(1, |line| line.number);
    let found = Shape::up_to(MAX_SIDE, count, columns)
        .filter(|&found| shape.is_none_or(|shape| shape == found));
    let found = found.ok_or_else(|| {
        let wanted =
            shape.map_or(format!("2x2 to {MAX_SIDE}x{MAX_SIDE}"), |shape| shape.to_string());
        ParseError::new(format!("the board is {count}x{columns}; expected {wanted}")).at(last_line)
    })?;
    Board::new(found, tiles).map_err(|error| error.at(first_bad_line.unwrap_or(last_line)))
}
