//! Faults in a space, a heuristic or a setting.

use std::fmt;

/// Why a search cannot give an answer. Reaching a limit is not an error: see
/// [`Status::Stopped`](crate::Status::Stopped).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// An action has no inverse at the same cost, in a search or a table that walks backwards.
    Irreversible,
    /// A limit on cost was negative or NaN.
    InvalidCostLimit,
    /// A time limit was set on a system without a clock, such as `wasm32-unknown-unknown`.
    NoClock,
    /// The search cannot go on, because its closure for successors failed earlier.
    Abandoned,
    /// A [learned](crate::MovePruning::learn) rule fails in a state that is not among the samples.
    UnsoundPruning,
    /// A table's [projection](crate::table::Plan::projection) or its goals would give wrong bounds.
    UnsoundProjection,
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
                "the path found cannot be replayed: the space is not deterministic, its key or \
                 rank merges states that differ, or its backward form does not mirror it"
            }
            Self::Irreversible => {
                "an action has no inverse at the same cost; a bidirectional search then needs a \
                 backward space of its own, and a table cannot be built from it"
            }
            Self::InvalidCostLimit => "the limit on cost is negative or NaN",
            Self::Abandoned => "the search cannot go on after its successors have failed",
            Self::UnsoundPruning => {
                "moves that are redundant in the samples are not so in another state; add it to \
                 the samples, or do without pruning. `Checker::pruning` finds such states"
            }
            Self::UnsoundProjection => {
                "a table would be wrong: states with one projection lead to different ones, or a \
                 goal was not given. `Checker::table` finds such states"
            }
            Self::NoClock => "this system has no clock; limit the nodes instead of the time",
        })
    }
}

impl std::error::Error for Error {}
