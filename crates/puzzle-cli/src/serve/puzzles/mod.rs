//! From the fields of the page, or from a file, to a puzzle.

mod fixme;
mod hiriq;
mod tiles;

use super::refusal::Refusal;
use cli_support::Problem;
use puzzle_text::ParseError;
use search_core::SearchSpace;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    FixMe,
    #[default]
    Tiles,
    HiRiQ,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::FixMe, Self::Tiles, Self::HiRiQ];

    pub fn name(self) -> &'static str {
        ["fixme", "tiles", "hiriq"][self as usize]
    }

    pub fn heuristics(self) -> &'static [&'static str] {
        match self {
            Self::FixMe => &fixme_cli::HEURISTICS,
            Self::Tiles => &crate::tiles::HEURISTICS,
            Self::HiRiQ => &crate::hiriq::HEURISTICS,
        }
    }
}

/// The fields that make up a puzzle, as they were typed. Each puzzle reads those that it has.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub puzzle: Kind,
    start: String,
    goal: String,
    size: String,
    costs: String,
    wrap: bool,
    diagonal: bool,
    /// Whether tiles are searched and counted as in the published 8-puzzle figures.
    textbook: bool,
}

/// A puzzle that was read.
pub struct Instance {
    pub problem: Box<dyn Problem + Send>,
    pub description: Description,
}

/// What the page needs to draw a puzzle.
#[derive(Default, Serialize)]
pub struct Description {
    rows: usize,
    columns: usize,
    start: Vec<String>,
    goal: Vec<String>,
    /// The cost of a move for each colour that has one.
    costs: BTreeMap<char, u32>,
    /// Why the goal cannot be reached, if that shows without a search.
    unsolvable: Option<String>,
    /// Algorithms and heuristics that every comparison includes, whatever heuristic is chosen.
    also_compared: Vec<(&'static str, &'static str)>,
}

/// What a file holds.
#[derive(Serialize)]
pub struct Opened {
    setup: Setup,
    algorithm: Option<&'static str>,
}

impl Setup {
    pub fn read(&self) -> Result<Instance, Refusal> {
        match self.puzzle {
            Kind::FixMe => fixme::read(self),
            Kind::Tiles => tiles::read(self),
            Kind::HiRiQ => hiriq::read(self),
        }
    }

    /// The same puzzle with a random start that can reach the goal.
    pub fn shuffled(&self) -> Result<Self, Refusal> {
        match self.puzzle {
            Kind::FixMe => fixme::shuffle(self),
            Kind::Tiles => tiles::shuffle(self),
            Kind::HiRiQ => Ok(hiriq::shuffle()),
        }
    }
}

/// Reads the file of any puzzle. One that fits none is explained as a file of the `expected` one.
pub fn open(expected: Kind, bytes: &[u8]) -> Result<Opened, Refusal> {
    let text = puzzle_text::read_text(bytes).map_err(|error| Refusal::of_field("file", error))?;
    let open_as = |kind| match kind {
        Kind::FixMe => fixme::open(&text),
        Kind::Tiles => tiles::open(&text),
        Kind::HiRiQ => hiriq::open(&text),
    };
    let any = || Kind::ALL.into_iter().find_map(|kind| open_as(kind).ok());
    open_as(expected).or_else(|error| any().ok_or_else(|| Refusal::of_field("file", error)))
}

fn fault_in(field: &'static str) -> impl Fn(ParseError) -> Refusal {
    move |error| Refusal::of_field(field, error)
}

fn each_letter(letters: &str) -> Vec<String> {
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
fn scramble<S: SearchSpace>(space: &S, goal: &S::State, moves: usize) -> S::State {
    const ATTEMPTS: usize = 20;
    // Walks of one length would reach only the boards of one parity.
    let mut walks =
        (0..ATTEMPTS).map(|_| wander(space, goal.clone(), moves + fastrand::usize(..4)));
    walks.find(|state| state != goal).unwrap_or_else(|| goal.clone())
}
