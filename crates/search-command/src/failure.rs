//! The ways in which a command fails.

use search_core::StopReason;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{fmt, io};

/// The exit codes other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// A file could not be read or written, or a check found a fault.
    Fault = 1,
    /// Bad usage or bad input.
    BadInput = 2,
    /// A limit was reached.
    Limit = 3,
}

/// Why a command has no answer. With `?`, any error becomes bad input, which exits with 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(crate) exit: Exit,
    /// Empty if all has been said, or nobody is listening.
    pub(crate) message: String,
    /// A limit that struck outside a search. It ends a job with an answer.
    pub(crate) stop: Option<StopReason>,
}

impl Failure {
    /// Bad usage or bad input. The message should name the cause.
    pub fn bad_input(message: impl fmt::Display) -> Self {
        Exit::BadInput.because(message)
    }

    /// `what` could not be done, which exits with 1. Invalid data counts as bad input.
    pub fn io(what: impl fmt::Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::Fault.because(""),
            io::ErrorKind::InvalidData => Self::bad_input(format!("{what}: {error}")),
            _ => Exit::Fault.because(format!("{what}: {error}")),
        }
    }

    /// Calls `work`, and turns a panic into a failure, so that it costs only that piece of work.
    pub fn from_panics<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Err(Exit::Fault.because(format!("internal error: {text}")))
        })
    }

    pub(crate) fn stopped(reason: StopReason) -> Self {
        Self { stop: Some(reason), ..Exit::Limit.because(reason) }
    }
}

impl Exit {
    /// A failure with this exit code.
    pub fn because(self, message: impl fmt::Display) -> Failure {
        Failure { exit: self, message: message.to_string(), stop: None }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::bad_input(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
