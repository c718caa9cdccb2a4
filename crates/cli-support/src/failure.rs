//! The ways in which a command ends.

use puzzle_text::ParseError;
use std::{fmt, io};

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// An answer, `no path` included.
    Answer = 0,
    /// A file could not be read or written, or `check` found a fault.
    Fault = 1,
    /// Bad usage or bad input.
    BadInput = 2,
    /// A limit was reached.
    Limit = 3,
    /// Ctrl-C.
    Interrupted = 130,
}

/// Why a command has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The exit code.
    pub exit: Exit,
    /// What to tell the user; empty if nobody is listening.
    pub message: String,
}

impl Failure {
    /// A failure with this exit code.
    pub fn new(exit: Exit, message: impl fmt::Display) -> Self {
        Self { exit, message: message.to_string() }
    }

    /// Bad usage or bad input.
    pub fn bad_input(message: impl fmt::Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// A heuristic was named that the puzzle does not have.
    pub fn unknown_heuristic(name: &str, known: &[&str]) -> Self {
        let name = puzzle_text::quoted(name);
        Self::bad_input(format!("unknown heuristic {name}; expected {}", known.join(", ")))
    }

    /// `what` could not be done. Input beyond the size limits counts as bad input.
    pub fn io(what: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Exit::Fault, ""),
            io::ErrorKind::InvalidData => Self::bad_input(format!("{what}: {error}")),
            _ => Self::new(Exit::Fault, format!("{what}: {error}")),
        }
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::bad_input(error)
    }
}

impl From<search_core::Error> for Failure {
    fn from(error: search_core::Error) -> Self {
        Self::bad_input(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
