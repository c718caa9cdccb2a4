//! Tables of distances for spaces with a dense [rank](crate::Unrank): pattern databases, which
//! make strong heuristics, and compact complete tables, which replace the search.
//!
//! A table is built by walking away from the goals. So the space given to a builder must lead
//! backwards; where every move can be undone at the same cost, that is the space itself.

mod additive;
mod distance;
mod pattern;
mod sweep;

pub use additive::{Additive, AdditiveMemo, Patterns};
pub use distance::DistanceTable;
pub use pattern::PatternDatabase;

use crate::{Error, StopReason};
use std::fmt;

/// Why a table was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A limit was reached. Each state visited counts as a node.
    Stopped(StopReason),
    /// The space has a bad cost or rank.
    Search(Error),
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(reason) => reason.fmt(f),
            Self::Search(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for BuildError {}
