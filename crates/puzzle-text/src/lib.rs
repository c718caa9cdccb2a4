//! Reads text as people save it, for every puzzle reader of the workspace.
//!
//! [`Lines`] turns bytes into numbered lines whatever the line ending, and
//! [`cells`] splits a line whatever the separator. [`Numbers`] reads a file of numbers.
//!
//! ```
//! let saved = "\u{feff}R;\"B\";_;;\r\n\r\nG\tY\t_";
//! let lines = puzzle_text::lines(saved);
//! assert_eq!(puzzle_text::cells(&lines[0].text)?, ["R", "B", "_"]);
//! assert_eq!((lines[1].number, lines.len()), (3, 2));
//! # Ok::<(), puzzle_text::ParseError>(())
//! ```

mod cells;
mod error;
mod lines;
mod numbers;

pub use cells::{cells, words};
pub use error::{ParseError, quoted};
pub use lines::{Line, Lines, MAX_FILE_BYTES, MAX_LINE_BYTES, lines, read_text};
pub use numbers::Numbers;
