//! The size of a board, told from the way it was typed.

use crate::page::Setup;

/// Rows and columns.
pub type Size = (usize, usize);

pub fn size_text((rows, columns): Size) -> String {
    format!("{rows}x{columns}")
}

/// The size that the page prefers where the text leaves a choice.
pub fn preferred_size(setup: &Setup) -> &str {
    if setup.size.is_empty() { "3x3" } else { &setup.size }
}

/// How many cells each row of a text has. A plain list is one row.
pub struct Rows(Vec<usize>);

impl Rows {
    /// Lines and slashes part rows. Where `is_spelt` holds for the words, each letter is a cell,
    /// and spaces part rows too.
    pub fn of(text: &str, is_spelt: impl Fn(&[String]) -> bool) -> Self {
        let text = text.replace([']', ')', '/'], "\n").replace(['[', '('], " ");
        let lines = text.lines().map(|line| line.trim().trim_matches([',', ';']));
        let lines: Vec<_> = lines.filter_map(|line| puzzle_text::cells(line).ok()).collect();
        let words = lines.concat();
        Self(if is_spelt(&words) {
            words.iter().map(|word| word.chars().count()).collect()
        } else {
            lines.iter().map(Vec::len).filter(|&cells| cells > 0).collect()
        })
    }

    pub fn cells(&self) -> usize {
        self.0.iter().sum()
    }

    /// Whether it is one row, or one column.
    pub fn is_list(&self) -> bool {
        self.0.len() <= 1 || self.0.len() == self.cells()
    }

    /// The size, if there are several rows of several cells, and all are alike.
    pub fn size(&self) -> Option<Size> {
        let (rows, columns) = (self.0.len(), *self.0.first()?);
        (rows > 1 && columns > 1 && self.unevenness().is_none()).then_some((rows, columns))
    }

    pub fn unevenness(&self) -> Option<String> {
        let first = *self.0.first()?;
        let (cells, row) = self.0.iter().zip(1..).find(|(cells, _)| **cells != first)?;
        let unit = if first == 1 { "cell" } else { "cells" };
        Some(format!(
            "row 1 has {first} {unit} and row {row} has {cells}; expected rows of one length"
        ))
    }

    /// The size that its rows give, or else `preferred` or a square if it has the cells for that.
    pub fn plain_size(&self, preferred: Size) -> Option<Size> {
        let (cells, side) = (self.cells(), self.cells().isqrt());
        let mut sizes = [preferred, (side, side)].into_iter();
        self.size().or_else(|| sizes.find(|&(rows, columns)| cells > 1 && rows * columns == cells))
    }

    /// The size nearest to a square that has these cells, in at least two rows.
    pub fn rectangle(&self) -> Option<Size> {
        let cells = self.cells();
        (2..=cells.isqrt())
            .rfind(|&rows| cells.is_multiple_of(rows))
            .map(|rows| (rows, cells / rows))
    }
}
