//! Boards, and the three ways to write one.

use crate::cross::{CROSS, PIXELS, class_of, pixel_at};
use puzzle_text::{ParseError, quoted};
use std::fmt;
use std::str::FromStr;

/// Which of the 33 pixels are white. They are numbered from 0 in reading order. It displays as a
/// cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) u64);

impl Board {
    /// Only the centre, pixel 16, is white.
    pub const GOAL: Self = Self(1 << 16);

    /// Reads the pair that the original program uses. Bit `i - 1` of `config` is pixel `i` for 1 to
    /// 31, and it is negated when pixel 32 is white. `weight` counts the white pixels, which tells
    /// the colour of pixel 0.
    ///
    /// ```
    /// use hiriq_domain::Board;
    ///
    /// assert_eq!(Board::from_config(32768, 1)?, Board::GOAL);
    /// assert!(Board::from_config(32768, 5).is_err());
    /// # Ok::<(), hiriq_domain::ParseError>(())
    /// ```
    pub fn from_config(config: i64, weight: i64) -> Result<Self, ParseError> {
        if config.unsigned_abs() >= 1 << 31 {
            let cause =
                format!("config {config} is out of range; expected -2147483647 to 2147483647");
            return Err(ParseError::new(cause));
        }
        let pixels = config.unsigned_abs() << 1 | u64::from(config < 0) << 32;
        let whites = i64::from(pixels.count_ones());
        match (config, weight.saturating_sub(whites)) {
            (0, 1) => Err(ParseError::new(
                "config 0 with weight 1 is ambiguous: the white pixel is 0 or 32; give the board as letters",
            )),
            // Zero has no sign to show pixel 32.
            (0, 2) => Ok(Self(1 | 1 << 32)),
            (_, extra @ (0 | 1)) => Ok(Self(pixels | extra as u64)),
            _ => Err(ParseError::new(format!(
                "weight {weight} contradicts config {config}, which has {whites} white pixels; \
                 expected {whites}, or {} if pixel 0 is white",
                whites + 1
            ))),
        }
    }

    /// The `config` of [`from_config`](Self::from_config).
    pub fn config(self) -> i64 {
        let magnitude = (self.0 >> 1 & 0x7FFF_FFFF) as i64;
        if self.is_white(32) { -magnitude } else { magnitude }
    }

    /// The number of white pixels.
    pub fn weight(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether this pixel is white.
    pub fn is_white(self, pixel: usize) -> bool {
        pixel < PIXELS && self.0 >> pixel & 1 == 1
    }

    /// The 33 letters W and B.
    pub fn letters(self) -> String {
        (0..PIXELS).map(|pixel| self.letter(pixel)).collect()
    }

    pub(crate) fn letter(self, pixel: usize) -> char {
        if self.is_white(pixel) { 'W' } else { 'B' }
    }

    /// Whether the goal can be reached, decided without a search.
    ///
    /// No move leaves a board's class. A complete breadth-first search shows that every board of
    /// the goal's class that has a move at all is solvable.
    pub fn is_solvable(self) -> bool {
        class_of(self.0) == class_of(Self::GOAL.0) && CROSS.legal_runs.of(self.0) != 0
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads 33 letters W and B, in a row or drawn as a cross, or the two numbers config and weight.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        // A spreadsheet saves the cross's empty corners as separators, which `cells` drops.
        let cells = puzzle_text::cells(text)?;
        if let [config, weight] = &cells[..]
            && let (Ok(config), Ok(weight)) = (config.parse(), weight.parse())
        {
            return Self::from_config(config, weight);
        }
        if let [config] = &cells[..]
            && let Ok(config) = config.parse::<i32>()
            && cells[0].len() < PIXELS
        {
            return Err(ParseError::new(format!(
                "config {config} has no weight; expected the number of white pixels after it"
            )));
        }
        let (letters, mut pixels) = (cells.concat(), 0);
        for (pixel, letter) in letters.chars().enumerate() {
            match letter {
                'W' | 'w' if pixel < PIXELS => pixels |= 1 << pixel,
                'W' | 'w' | 'B' | 'b' => {}
                _ => {
                    let letter = quoted(&letter.to_string());
                    return Err(ParseError::new(format!(
                        "pixel {pixel} is {letter}; expected W or B"
                    )));
                }
            }
        }
        if letters.len() != PIXELS {
            let found = letters.len();
            return Err(ParseError::new(format!(
                "the board has {found} letters; expected {PIXELS}"
            )));
        }
        Ok(Self(pixels))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw_row = |row| {
            let letter = |column| pixel_at((row, column)).map_or(' ', |pixel| self.letter(pixel));
            (0..7)
                .flat_map(|column| [letter(column), ' '])
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        f.write_str(&(0..7).map(draw_row).collect::<Vec<_>>().join("\n"))
    }
}
