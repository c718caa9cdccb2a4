//! Finds the puzzle that a request or a file is about.

use crate::page::{Opened, Page, Setup};
use crate::puzzles;
use crate::refusal::Refusal;
use axum::http::StatusCode;

/// A few letters make no board.
const MIN_LIKENESS: usize = 5;

pub fn all() -> impl Iterator<Item = &'static Page> {
    puzzles::ALL.iter().map(|puzzle| &puzzle.page)
}

pub fn of(setup: &Setup) -> Result<&'static Page, Refusal> {
    let name = if setup.puzzle.is_empty() { "tiles" } else { &setup.puzzle };
    all().find(|page| page.name == name).ok_or_else(|| {
        let known = all().map(|page| page.name).collect::<Vec<_>>().join(", ");
        let cause = format!("unknown puzzle {}; expected {known}", puzzle_text::quoted(name));
        Refusal::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {cause}"))
    })
}

/// Reads the file of any puzzle. One that fits none is explained as a file of the puzzle that it looks
/// like, or else of the `expected` one.
pub fn open(expected: &Page, bytes: &[u8]) -> Result<Opened, Refusal> {
    let text = puzzle_text::read_text(bytes).map_err(|error| Refusal::of_field("file", error))?;
    let any = || all().find_map(|page| (page.open)(&text).ok());
    let least = (expected.likeness)(&text).max(MIN_LIKENESS);
    let liker = all().filter(|page| (page.likeness)(&text) > least);
    let likest = liker.max_by_key(|page| (page.likeness)(&text)).unwrap_or(expected);
    (likest.open)(&text).or_else(|error| any().ok_or_else(|| Refusal::of_field("file", error)))
}
