//! Tables of distances: strong heuristics, or a replacement for the search.
//!
//! | | needs | holds |
//! |---|---|---|
//! | [`Table`] | reversible or [backward](Plan::backward) moves, and perhaps a closure | what is nearest to the goals, by hash. It is a heuristic. |
//! | [`PatternDatabase`] | an abstract space with a dense [rank](crate::rank) | every distance, a byte each. [`Table::dense`] or [`Additive`] make it a heuristic. |
//! | [`DistanceTable`] | a dense rank, and reversible moves that cost 1 | every shortest solution, in two bits a state |
//!
//! A table is built by walking away from the goals. So the space given to a builder must lead
//! backwards; where every move can be undone at the same cost, that is the space itself.
//!
//! # What is checked
//!
//! A table rests on promises: about inverse moves, goals, projections, sums and symmetries, and that
//! the puzzle has not changed. So does [`MovePruning`]. A broken one is an [`Error::Unsound`], which
//! shows the states and moves at fault. Nothing has to be called for that.
//!
//! - A builder checks the states that it keeps.
//! - A search walks the space plainly around its starts, its best path and the goals, now and then
//!   and at its end. No estimate and no bound may be above a real way to a goal in that sample.
//! - If the sample is the whole space, that is a proof. It is so for up to about 260,000 moves, and
//!   for a map of up to two million states that a table covers. The table remembers it, in up to 40
//!   bytes a state, so later searches pay for a look-up. In a larger space the first search pays for
//!   a large sample, and each later one for its path and a few hundredths of its work.
//! - "No solution" is confirmed without the tables and the pruning, as part of the search. Without a
//!   limit on memory, a space that is too large for that is an error after about 512 MiB.
//!
//! A mistake can go unseen only in a space that is too large to walk, away from all those places, or
//! where a limit on time or memory leaves no room for the walk.

mod additive;
#[cfg(feature = "cache")]
mod cache;
mod distance;
mod faults;
mod lookup;
mod pattern;
mod progress;
mod projected;
mod sharing;
mod source;
mod sweep;

pub use additive::{Additive, AdditiveMemo, Patterns};
#[cfg(feature = "cache")]
pub use cache::{Cache, CacheFile, CacheReader};
pub use distance::DistanceTable;
pub use lookup::{Table, TableMemo};
pub use pattern::PatternDatabase;
pub use projected::{Entries, Plan};

pub(crate) use projected::Breach;

use crate::{Error, MovePruning, StopReason};
use std::{fmt, io};

/// A table that is all in its bytes, and so can be kept on disk.
pub trait Stored {
    /// The table for storing.
    fn as_bytes(&self) -> &[u8];

    /// Takes back what [`as_bytes`](Self::as_bytes) gave.
    fn from_bytes(bytes: Vec<u8>) -> Self;
}

macro_rules! stored {
    ($($table:ty),*) => {$(
        impl Stored for $table {
            fn as_bytes(&self) -> &[u8] {
                self.as_bytes()
            }

            fn from_bytes(bytes: Vec<u8>) -> Self {
                Self::from_bytes(bytes)
            }
        }
    )*};
}

stored!(PatternDatabase, DistanceTable, MovePruning);

/// Why a table was not built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// A limit was reached. Each state visited counts as a node.
    Stopped(StopReason),
    /// The space has a bad cost or rank, or breaks a condition.
    Search(Error),
    /// It could not be written to the cache's folder.
    Cache(io::ErrorKind),
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(reason) => reason.fmt(f),
            Self::Search(error) => error.fmt(f),
            Self::Cache(cause) => write!(f, "cannot write to the table cache: {cause}"),
        }
    }
}

impl std::error::Error for BuildError {}
