//! The error that all readers give.

use std::fmt;

/// Text that cannot be read: the cause, what was expected, and the line if there are several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: Option<usize>,
    cause: String,
}

impl ParseError {
    /// An error that has no line yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    /// The same error, placed on a line counted from 1.
    #[must_use]
    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same error, about a named part of the input.
    #[must_use]
    pub fn about(self, part: &str) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)?;
        if self.cause.contains(char::REPLACEMENT_CHARACTER) {
            f.write_str(". Some of it is in another encoding: save the file as UTF-8")?;
        }
        Ok(())
    }
}

impl std::error::Error for ParseError {}

/// A user's text as it may stand in a message: quoted, short, and without control characters.
///
/// ```
/// assert_eq!(puzzle_text::quoted("a\u{1b}[2J"), r#""a\u{1b}[2J""#);
/// ```
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
