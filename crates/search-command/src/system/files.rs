//! Reading input files.

use super::console::lock;
use crate::Failure;
use puzzle_text::ParseError;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

static LAST_READ: Mutex<Option<PathBuf>> = Mutex::new(None);

/// The file that was [read](read_file) last, which nothing may overwrite.
pub(crate) fn last_read() -> Option<PathBuf> {
    lock(&LAST_READ).clone()
}

pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub fn display_name(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format!("cannot read {}", display_name(path)), error)
}

/// Opens a file, or for `-` standard input.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead + Send>, Failure> {
    if is_dash(path) {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    Ok(Box::new(BufReader::new(File::open(path).map_err(|error| unreadable(path, &error))?)))
}

/// Decodes a whole file, or for `-` standard input, and parses it. A failure names the file.
pub fn read_file<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, Failure> {
    *lock(&LAST_READ) = Some(path.to_owned());
    let text = puzzle_text::read_text(open(path)?).map_err(|error| unreadable(path, &error))?;
    parse(&text).map_err(|error| Failure::bad_input(format!("{}: {error}", display_name(path))))
}
