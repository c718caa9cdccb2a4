//! Which goal cells make up each pattern, and which symmetry gives the second look-up.

use crate::Shape;

// A partition is a label for each cell, drawn for a blank at the top left.

pub(super) fn standard(shape: Shape) -> Vec<u8> {
    let (rows, columns) = (shape.rows(), shape.columns());
    let drawn: &[&str] = match (rows, columns) {
        (4, 4) => &["-bba", "bbaa", "bbaa", "ccca"],
        (5, 5) => &["-aabb", "aaebb", "ceeeb", "ccedd", "ccddd"],
        _ => &[],
    };
    if !drawn.is_empty() {
        return drawn.concat().into_bytes();
    }
    // Elsewhere: equal strips across the longer side.
    let tiles = shape.cells() - 1;
    let groups = tiles.div_ceil(if tiles < 16 { 6 } else { 5 });
    let label = |cell: usize| {
        let (row, column) = shape.row_and_column(cell);
        let place = if rows >= columns { cell } else { column * rows + row };
        b'a' + (place.saturating_sub(1) * groups / tiles) as u8
    };
    (0..shape.cells()).map(label).collect()
}

pub(super) fn seven_eight(shape: Shape) -> Option<Vec<u8>> {
    (Some(shape) == Shape::new(4, 4))
        .then(|| ["-aaa", "aaaa", "bbbb", "bbbb"].concat().into_bytes())
}

/// The cells of each pattern. The drawing is flipped to put its corner near the blank, and that
/// corner then takes the label that the blank covers.
pub(super) fn groups(shape: Shape, labels: &[u8], blank: usize) -> Vec<Vec<usize>> {
    let (blank_row, blank_column) = shape.row_and_column(blank);
    let flip = |index, near, side| if 2 * near >= side { side - 1 - index } else { index };
    let flipped = |cell| {
        let (row, column) = shape.row_and_column(cell);
        flip(row, blank_row, shape.rows()) * shape.columns()
            + flip(column, blank_column, shape.columns())
    };
    let label = |cell| labels[if flipped(cell) == 0 { flipped(blank) } else { flipped(cell) }];
    let group = |letter| {
        (0..shape.cells()).filter(|&cell| cell != blank && label(cell) == letter).collect()
    };
    (b'a'..=b'h').map(group).filter(|cells: &Vec<usize>| !cells.is_empty()).collect()
}

/// The image of each cell under a reflection that keeps `blank` in place, or else the identity.
pub(super) fn mirror(shape: Shape, blank: usize) -> Vec<usize> {
    let (last_row, last_column) = (shape.rows() - 1, shape.columns() - 1);
    let reflections: [&dyn Fn(usize, usize) -> (usize, usize); 4] = [
        &|row, column| (column, row),
        &|row, column| (last_column - column, last_row - row),
        &|row, column| (row, last_column - column),
        &|row, column| (last_row - row, column),
    ];
    let diagonals_to_skip = if last_row == last_column { 0 } else { 2 };
    let mut images = reflections.iter().skip(diagonals_to_skip).map(|reflect| {
        let places = (0..shape.cells()).map(|cell| shape.row_and_column(cell));
        let places = places.map(|(row, column)| reflect(row, column));
        places.map(|(row, column)| row * shape.columns() + column).collect::<Vec<_>>()
    });
    images.find(|image| image[blank] == blank).unwrap_or_else(|| (0..shape.cells()).collect())
}
