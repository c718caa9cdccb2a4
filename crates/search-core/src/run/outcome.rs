//! What every search returns.

use crate::{Error, Path, SearchSpace};
use std::fmt;
use std::time::Duration;

/// The result of searching the space `S`.
pub type SearchResult<S> = Result<
    Outcome<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>,
    Error,
>;

/// How a search ended, what it found, and what it proved.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "State: serde::Serialize, Action: serde::Serialize, Cost: serde::Serialize",
        deserialize = "State: serde::Deserialize<'de>, Action: serde::Deserialize<'de>, Cost: serde::Deserialize<'de>"
    ))
)]
#[non_exhaustive]
pub struct Outcome<State, Action, Cost> {
    /// How the search ended.
    pub status: Status,
    /// The solution; for a stopped search, the best one so far, if there is one.
    pub solution: Option<Path<State, Action, Cost>>,
    /// If there is none, the way to the state with the lowest estimate. Only
    /// [`Query::or_nearest`](crate::Query::or_nearest) asks for it.
    #[cfg_attr(feature = "serde", serde(default = "Option::default"))]
    pub nearest: Option<Path<State, Action, Cost>>,
    /// No solution costs less than this, given an admissible heuristic.
    #[cfg_attr(feature = "serde", serde(with = "perhaps_infinite"))]
    pub lower_bound: Cost,
    /// The work done, over all runs of this search.
    pub stats: Stats,
}

impl<State, Action, Cost: Copy> Outcome<State, Action, Cost> {
    /// The cost of [`solution`](Self::solution).
    pub fn cost(&self) -> Option<Cost> {
        self.solution.as_ref().map(|path| path.cost)
    }

    /// Whether there is a solution and it is proved cheapest, given an admissible heuristic.
    pub fn is_optimal(&self) -> bool
    where
        Cost: PartialOrd,
    {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }
}

/// JSON writes an infinite number as `null`, so a bound is stored as an `Option`.
#[cfg(feature = "serde")]
mod perhaps_infinite {
    use serde::de::IntoDeserializer;
    use serde::de::value::SeqDeserializer;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(cost: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_some(cost)
    }

    pub fn deserialize<'de, C: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<C, D::Error> {
        let bare = || C::deserialize(f64::INFINITY.into_deserializer());
        let in_newtype =
            |_: D::Error| C::deserialize(SeqDeserializer::new([f64::INFINITY].into_iter()));
        Option::deserialize(from)?.map_or_else(|| bare().or_else(in_newtype), Ok)
    }
}

/// The three ways in which a search ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// It found a solution.
    Solved(Guarantee),
    /// It proved that there is no solution.
    Exhausted,
    /// It gave up. Unless the reason is [`StopReason::Incomplete`] or [`StopReason::Cost`], it can
    /// be run again and goes on where it stopped.
    Stopped(StopReason),
}

impl Status {
    /// Whether the search goes on when it is run again.
    pub(crate) fn is_paused(self) -> bool {
        matches!(self, Self::Stopped(reason) if !matches!(reason, StopReason::Incomplete | StopReason::Cost))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(guarantee) => write!(f, "solved, {guarantee}"),
            Self::Exhausted => f.write_str("there is no solution"),
            Self::Stopped(reason) => write!(f, "stopped: {reason}"),
        }
    }
}

/// What is proved about a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution is cheaper, given an admissible heuristic.
    Cheapest,
    /// No solution has fewer actions.
    FewestMoves,
    /// It costs at most this many times the cheapest, given an admissible heuristic.
    WithinFactor(f64),
    /// It is legal, and no more is known.
    None,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cheapest => f.write_str("at the least cost"),
            Self::FewestMoves => f.write_str("in the fewest moves"),
            Self::WithinFactor(factor) => write!(f, "within {factor} times the least cost"),
            Self::None => f.write_str("perhaps not at the least cost"),
        }
    }
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum StopReason {
    /// It expanded as many nodes as it was allowed.
    Nodes,
    /// Its time ran out.
    Time,
    /// It reached the memory limit, or the system refused it memory.
    Memory,
    /// It was cancelled.
    Cancelled,
    /// It ran out of nodes after discarding some, which proves nothing.
    Incomplete,
    /// It proved that no solution is within the [limit on cost](crate::Limits::cost).
    Cost,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Incomplete => "the search discarded nodes and then ran out of them",
            Self::Cost => "no solution is within the limit on cost",
        })
    }
}

/// Counts of the work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Successors created, each time, kept or not. Starts do not count, and the successor that
    /// [undoes](SearchSpace::undoes) the previous action is never created.
    pub generated: u64,
    /// Nodes whose successors were asked for, each time. A goal is not expanded.
    pub expanded: u64,
    /// States put in a closed set or a table of remembered results, starts included.
    pub stored: u64,
    /// Times that an expanded state went back to the frontier with a cheaper path.
    pub reopened: u64,
    /// Passes begun by a search with a growing bound.
    pub iterations: u64,
    /// The most actions between a start and a node put in the frontier or on the branch.
    pub max_depth: u64,
    /// Bytes that the search holds now. The space and the heuristic are not counted.
    pub bytes: usize,
    /// The most bytes that it held at once.
    pub peak_bytes: usize,
    /// Time spent running.
    pub elapsed: Duration,
}

impl Stats {
    /// Adds the work of a search that ran before or after this one.
    pub fn absorb(&mut self, other: &Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
        self.stored += other.stored;
        self.reopened += other.reopened;
        self.iterations += other.iterations;
        self.max_depth = self.max_depth.max(other.max_depth);
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
        self.elapsed += other.elapsed;
    }
}
