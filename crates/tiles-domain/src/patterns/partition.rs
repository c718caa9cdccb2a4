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

/// Korf and Felner's. Three of its groups have one shape.
pub(super) fn six_six_six_six(shape: Shape) -> Option<Vec<u8>> {
    (Some(shape) == Shape::new(5, 5))
        .then(|| ["-aabb", "aaabb", "ccabb", "ccddd", "ccddd"].concat().into_bytes())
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

/// The image of each cell under each symmetry of the board: the reflections, and then the turns.
pub(super) fn symmetries(shape: Shape) -> impl Iterator<Item = Vec<usize>> {
    // Whether rows and columns swap, and then whether each is reversed.
    let ways = [0b100, 0b111, 0b001, 0b010, 0b011, 0b101, 0b110, 0b000];
    let possible =
        ways.into_iter().filter(move |way| way & 4 == 0 || shape.rows() == shape.columns());
    possible.map(move |way| {
        let image = |cell| {
            let (row, column) = shape.row_and_column(cell);
            let (row, column) = if way & 4 == 0 { (row, column) } else { (column, row) };
            let row = if way & 2 == 0 { row } else { shape.rows() - 1 - row };
            row * shape.columns() + if way & 1 == 0 { column } else { shape.columns() - 1 - column }
        };
        (0..shape.cells()).map(image).collect()
    })
}

/// A reflection that keeps `blank` in place, or else the identity.
pub(super) fn mirror(shape: Shape, blank: usize) -> Vec<usize> {
    let mut keeping = symmetries(shape).filter(|image| image[blank] == blank);
    keeping.next().unwrap_or_else(|| (0..shape.cells()).collect())
}
