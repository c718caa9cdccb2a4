//! Finds the puzzle that a request or a file is about.

use crate::page::{Opened, Page, Setup};
use crate::puzzles;
use crate::refusal::Refusal;
use axum::http::StatusCode;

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

/// Reads the file of any puzzle. One that fits none is explained as a file of the `expected` one.
pub fn open(expected: &Page, bytes: &[u8]) -> Result<Opened, Refusal> {
    let text = puzzle_text::read_text(bytes).map_err(|error| Refusal::of_field("file", error))?;
    let any = || all().find_map(|page| (page.open)(&text).ok());
    (expected.open)(&text).or_else(|error| any().ok_or_else(|| Refusal::of_field("file", error)))
}
