//! Faults in a space, a heuristic or a setting.

use super::witness::Witness;
use std::fmt;

/// Why a search cannot give an answer. Reaching a limit is not an error: see
/// [`Status::Stopped`](crate::Status::Stopped).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// An action's cost was negative or NaN. [`Query::on_invalid_cost`](crate::Query::on_invalid_cost)
    /// shows which.
    InvalidCost,
    /// A heuristic's value was negative or NaN.
    InvalidEstimate,
    /// A path's cost does not fit the cost type, and there is no answer without that path.
    CostOverflow,
    /// A heuristic weight was negative, infinite or NaN.
    InvalidWeight,
    /// A rank was not below the space's count of ranks.
    InvalidRank,
    /// A table or a hierarchical search was asked of a space whose costs it cannot handle.
    UnsupportedCost,
    /// A path that the search found could not be replayed from its start.
    UnrepeatablePath,
    /// An action has no inverse at the same cost, in a search that walks backwards.
    Irreversible,
    /// A limit on cost was negative or NaN.
    InvalidCostLimit,
    /// A time limit was set on a system without a clock, such as `wasm32-unknown-unknown`.
    NoClock,
    /// The search cannot go on, because its closure for successors failed earlier.
    Abandoned,
    /// A [table](crate::table) or a [rule for pruning](crate::MovePruning) would give wrong answers.
    Unsound(Box<Witness>),
    /// The path of a search that was paused no longer exists, or has another cost. Search again.
    SpaceChanged,
}

impl Error {
    pub(crate) fn unsound(finding: String, cure: impl Into<String>) -> Self {
        Self::Unsound(Box::new(Witness { finding, cure: cure.into() }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidCost => {
                "an action's cost is negative or NaN; `Query::on_invalid_cost` shows which, and \
                 `Query::bellman_ford` takes costs below zero"
            }
            Self::InvalidEstimate => "the heuristic's value is negative or NaN",
            Self::CostOverflow => "a path's cost overflows the cost type",
            Self::InvalidWeight => "the heuristic's weight is negative, infinite or NaN",
            Self::InvalidRank => "a state's rank is not below the count of ranks",
            Self::UnsupportedCost => {
                "tables and hierarchies need integer costs, and a distance table costs of 1"
            }
            Self::UnrepeatablePath => {
                "the path found cannot be replayed: the space has changed or is not deterministic, \
                 its key or rank merges states that differ, or its backward form does not mirror it"
            }
            Self::Irreversible => {
                "an action has no inverse at the same cost; a bidirectional search then needs a \
                 backward space, or predecessors, of its own"
            }
            Self::InvalidCostLimit => "the limit on cost is negative or NaN",
            Self::Abandoned => "the search cannot go on after its successors have failed",
            Self::SpaceChanged => {
                "the space changed while the search was paused, and its path no longer holds"
            }
            Self::Unsound(witness) => return witness.fmt(f),
            Self::NoClock => "this system has no clock; limit the nodes instead of the time",
        })
    }
}

impl std::error::Error for Error {}
