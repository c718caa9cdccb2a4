//! Standard output and standard error, and the line of progress that gives way to them.

use crate::Failure;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub(crate) static PROGRAM_NAME: OnceLock<&str> = OnceLock::new();
/// The width of the line that stands unfinished on the terminal.
static SHOWN_WIDTH: AtomicUsize = AtomicUsize::new(0);

/// Locks a mutex whose data stays valid even if another thread panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows `line` on the terminal in place of the last one, until anything else is written.
pub(crate) fn show_status(line: &str) {
    let width = SHOWN_WIDTH.swap(line.len(), Relaxed);
    if width > 0 || !line.is_empty() {
        let _ = write!(io::stderr(), "\r{:width$}\r{line}", "");
    }
}

/// Writes a line to standard error, after the program's name.
pub fn note(message: &str) {
    show_status("");
    let _ = writeln!(io::stderr(), "{}: {message}", PROGRAM_NAME.get().unwrap_or(&"note"));
}

/// Lets `write` write to standard output or to standard error, and flushes it.
pub fn print_aside(
    is_on_stderr: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    show_status("");
    let (stream, name): (Box<dyn Write>, _) = if is_on_stderr {
        (Box::new(io::stderr()), "error")
    } else {
        (Box::new(io::stdout().lock()), "output")
    };
    let mut out = BufWriter::new(stream);
    let written = write(&mut out).and_then(|()| out.flush());
    written.map_err(|error| Failure::io(format!("cannot write to standard {name}"), &error))
}

/// Lets `write` write to standard output.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    print_aside(false, write)
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Result<(), Failure> {
    print_with(|out| out.write_all(text.as_bytes()))
}
