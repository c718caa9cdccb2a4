//! Why a query has no answer.

use crate::{Error, Path, StopReason};
use std::convert::Infallible;
use std::fmt;

/// Why a [`Query`](crate::Query) has no answer. `E` is the error of its successors, if they can fail.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueryError<E = Infallible> {
    /// A cost or an estimate was bad.
    Search(Error),
    /// The closure for successors failed.
    Successors(E),
    /// A limit cut a list short. A search for one solution reports that in its
    /// [`Status`](crate::Status) instead.
    Stopped(StopReason),
}

impl<E> From<Error> for QueryError<E> {
    fn from(error: Error) -> Self {
        Self::Search(error)
    }
}

impl<E: fmt::Display> fmt::Display for QueryError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(error) => error.fmt(f),
            Self::Successors(error) => error.fmt(f),
            Self::Stopped(reason) => reason.fmt(f),
        }
    }
}

impl<E: std::error::Error> std::error::Error for QueryError<E> {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Successors(error) = self { error.source() } else { None }
    }
}

/// Why [`Query::bellman_ford`](crate::Query::bellman_ford) has no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum CycleError<Path, E = Infallible> {
    /// A reachable cycle that costs less than nothing. Its first state is also its last.
    NegativeCycle(Path),
    /// What any query can fail with.
    Other(QueryError<E>),
}

impl<State: fmt::Debug, Action, Cost: fmt::Debug, E: fmt::Display> fmt::Display
    for CycleError<Path<State, Action, Cost>, E>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegativeCycle(Path { states, cost, .. }) => {
                write!(f, "no path is cheapest, since the cycle {states:?} costs {cost:?}")
            }
            Self::Other(error) => error.fmt(f),
        }
    }
}

impl<State: fmt::Debug, Action: fmt::Debug, Cost: fmt::Debug, E: std::error::Error>
    std::error::Error for CycleError<Path<State, Action, Cost>, E>
{
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Other(error) = self { error.source() } else { None }
    }
}
