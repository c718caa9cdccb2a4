//! The line above a board that gives its size.

use crate::Shape;
use crate::rows::{MAX_SIDE, read_rows};
use puzzle_text::{Line, ParseError, cells, quoted};

/// The shape that the first of two or more `lines` gives, or `None` if that line is a row.
pub(super) fn read(lines: &[Line]) -> Result<Option<Shape>, ParseError> {
    let (first, rows) = (cells(&lines[0].text)?, &lines[1..]);
    let width = |row: &Line| cells(&row.text).map_or(0, |cells| cells.len());
    if let [side] = &first[..] {
        // Rows such as 123 are one cell too.
        let is_row = side.len() > 1 && width(&rows[0]) == 1;
        return (!is_row).then(|| read_side(side)).transpose();
    }
    let numbers: Result<Vec<usize>, _> = first.iter().map(|cell| cell.parse()).collect();
    let (Ok(&[one, other, ref more @ ..]), Err(_)) = (numbers.as_deref(), read_rows(lines, None))
    else {
        return Ok(None);
    };
    let text = quoted(lines[0].text.trim());
    if let Ok(board) = read_rows(rows, None) {
        let shape = board.shape();
        let (rows, columns) = (shape.rows(), shape.columns());
        let counts_cells_or_tiles =
            |&count: &usize| (shape.cells() - 1..=shape.cells()).contains(&count);
        if [(rows, columns), (columns, rows)].contains(&(one, other))
            && more.iter().all(counts_cells_or_tiles)
        {
            return Ok(Some(shape));
        }
        return Err(ParseError::new(format!(
            "the header {text} is not the size of the {shape} board below it; expected \"{rows} {columns}\""
        )));
    }
    // The board has a fault. The blame goes to this line only if the rows agree among themselves.
    let columns = width(&rows[0]);
    match Shape::up_to(MAX_SIDE, one, other) {
        _ if first.len() == columns => Ok(None),
        Some(shape) if one == rows.len() || more.is_empty() && other == columns => Ok(Some(shape)),
        _ if rows.len() > 1 && width(&rows[1]) == columns => Err(ParseError::new(format!(
            "{text} is neither a header with the rows and columns, nor a row of {columns} tiles"
        ))),
        _ => Ok(None),
    }
}

fn read_side(cell: &str) -> Result<Shape, ParseError> {
    cell.parse().ok().and_then(|side| Shape::up_to(MAX_SIDE, side, side)).ok_or_else(|| {
        let cell = quoted(cell);
        ParseError::new(format!("{cell} is no side; expected a number from 2 to {MAX_SIDE}"))
    })
}
