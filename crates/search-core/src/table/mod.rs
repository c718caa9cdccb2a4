//! Tables of distances: strong heuristics, or a replacement for the search.
//!
//! | | needs | holds |
//! |---|---|---|
//! | [`Table`] | reversible moves, and perhaps a closure | what is nearest to the goals, by hash. It is a heuristic. |
//! | [`PatternDatabase`] | an abstract space with a dense [rank](crate::rank) | every distance, a byte each. [`Table::dense`] or [`Additive`] make it a heuristic. |
//! | [`DistanceTable`] | a dense rank, and reversible moves that cost 1 | every shortest solution, in two bits a state |
//!
//! A table is built by walking away from the goals. So the space given to a builder must lead
//! backwards; where every move can be undone at the same cost, that is the space itself.

mod additive;
#[cfg(feature = "cache")]
mod cache;
mod distance;
mod lookup;
mod pattern;
mod progress;
mod projected;
mod sharing;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
