//! What a puzzle gives the viewer: a way from the fields of the page, or from a file, to an instance.

use crate::refusal::Refusal;
use puzzle_text::ParseError;
use search_command::{Answer, Instance, Method};
use search_core::SearchSpace;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub struct Page {
    pub name: &'static str,
    pub heuristics: &'static [&'static str],
    pub read: fn(&Setup) -> Result<Posed, Refusal>,
    /// The same puzzle with a random start that can reach the goal. A typed goal decides the size.
    pub shuffle: fn(&Setup) -> Result<Setup, Refusal>,
    /// Reads a file.
    pub open: fn(&str) -> Result<Opened, ParseError>,
    /// How much a file that cannot be read looks like one of this puzzle's.
    pub likeness: fn(&str) -> usize,
    /// Writes a file that [`open`](Self::open) reads.
    pub save: fn(&Setup, Method) -> Result<Saved, Refusal>,
}

/// The fields that make up a puzzle, as they were typed. Each puzzle reads those that it has.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[allow(clippy::struct_excessive_bools)] // Each is a switch of the page.
pub struct Setup {
    /// The name of its [`Page`]. Without one it is sliding tiles.
    pub puzzle: String,
    pub start: String,
    pub goal: String,
    /// The size, where the boards leave a choice.
    pub size: String,
    pub costs: String,
    pub wrap: bool,
    pub diagonal: bool,
    /// Whether tiles are searched and counted as in the published 8-puzzle figures.
    pub textbook: bool,
    /// The lines of a course file that are no part of its puzzle: `with open` and `no time`.
    pub with_open: bool,
    pub no_time: bool,
}

/// A puzzle that was read.
pub struct Posed {
    pub instance: Instance,
    pub description: Description,
    /// Changes the counts to those that the page has asked for.
    pub recount: fn(&mut Answer),
    /// The output file for a finished search, if the puzzle has such.
    pub write_answer: fn(&Answer) -> Option<String>,
}

impl Posed {
    pub fn new(instance: Instance, description: Description) -> Self {
        Self { instance, description, recount: |_| {}, write_answer: |_| None }
    }
}

/// What the page needs to draw a puzzle.
#[derive(Default, Serialize)]
pub struct Description {
    pub rows: usize,
    pub columns: usize,
    pub start: Vec<String>,
    pub goal: Vec<String>,
    /// The cost of a move for each colour that has one.
    pub costs: BTreeMap<char, u32>,
    /// Why the goal cannot be reached, if that shows without a search.
    pub unsolvable: Option<String>,
    /// What is worth knowing about a field that has no fault, by its name.
    pub notes: BTreeMap<&'static str, String>,
    /// Algorithms and heuristics that every comparison includes, whatever heuristic is chosen.
    pub also_compared: Vec<(&'static str, &'static str)>,
}

/// What a file holds.
#[derive(Serialize)]
pub struct Opened {
    pub setup: Setup,
    pub algorithm: Option<&'static str>,
    /// What had to be assumed.
    pub note: Option<&'static str>,
}

impl Opened {
    pub fn new(setup: Setup) -> Self {
        Self { setup, algorithm: None, note: None }
    }
}

/// An input file.
#[derive(Serialize)]
pub struct Saved {
    pub text: String,
    /// What the file cannot hold.
    pub notes: Vec<String>,
}

/// The number of letters in those words of a file that could be cells or rows.
pub fn letters_in_cells(file: &str, is_cell: impl Fn(&str) -> bool) -> usize {
    let words = file.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    words.filter(|word| is_cell(word)).map(str::len).sum()
}

pub fn fault_in(field: &'static str) -> impl Fn(ParseError) -> Refusal {
    move |error| Refusal::of_field(field, error)
}

pub fn each_letter(letters: &str) -> Vec<String> {
    letters.chars().map(String::from).collect()
}

/// Where random moves lead, none of which undoes the one before unless nothing else is left.
fn wander<S: SearchSpace>(space: &S, mut state: S::State, moves: usize) -> S::State {
    let mut previous = None;
    for _ in 0..moves {
        let onward: Vec<_> = space.detached_actions(&state, previous.as_ref()).collect();
        previous = fastrand::choice(onward);
        if let Some(action) = previous.clone() {
            space.apply(&mut state, action);
        }
    }
    state
}

/// A random state that can reach the goal, and is not the goal unless chance keeps to it.
pub fn scramble<S: SearchSpace>(space: &S, goal: &S::State, moves: usize) -> S::State {
    const ATTEMPTS: usize = 20;
    // Walks of one length would reach only the boards of one parity.
    let mut walks =
        (0..ATTEMPTS).map(|_| wander(space, goal.clone(), moves + fastrand::usize(..4)));
    walks.find(|state| state != goal).unwrap_or_else(|| goal.clone())
}
