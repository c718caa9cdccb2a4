//! What a check reports.

use crate::{Error, SearchSpace};
use std::fmt::{self, Debug};

/// The rule that a [`Counterexample`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The estimate is negative, NaN or above the true cost, or a false dead end.
    Inadmissible,
    /// The estimate falls by more than an action costs.
    Inconsistent,
    /// [`Heuristic::update`](crate::Heuristic::update) and [`Heuristic::init`](crate::Heuristic::init) disagree.
    WrongUpdate,
    /// A rank is out of range, shared by two keys, or different for one key.
    WrongRank,
    /// [`Unrank::unrank`](crate::Unrank::unrank) or [`Unrank::spread`](crate::Unrank::spread) disagrees with the plain form.
    WrongUnrank,
    /// [`Unmake::make`](crate::Unmake::make) differs from `apply`, or `unmake` does not restore the state.
    WrongUnmake,
    /// [`SearchSpace::undoes`], `detached_actions` or `least_action_cost` is wrong.
    WrongShortcut,
    /// Two states share a [key](SearchSpace::key), but differ in being a goal or in where they lead.
    WrongKey,
    /// The space's rule of [dominance](crate::Dominance) prefers a state that is worse.
    WrongDominance,
    /// An action has no way back at the same cost.
    Irreversible,
    /// A table's [projection](crate::table::Plan::projection) merges states that lead to different
    /// ones, or a goal is missing.
    WrongProjection,
    /// An action counts in two tables of a [sum](crate::table::Table::sum).
    CountedTwice,
    /// A [symmetry](crate::table::Table::with_symmetries) does not keep the goals or the moves.
    WrongSymmetry,
    /// A sequence is [pruned](crate::MovePruning) where it is not redundant.
    WrongPruning,
}

/// A state at which a check fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<State, Action> {
    /// The rule that is broken.
    pub flaw: Flaw,
    /// Where it is broken.
    pub state: State,
    /// The action from that state, if the rule is about one.
    pub action: Option<Action>,
    /// The values that disagree.
    pub detail: String,
}

impl<State: Debug, Action: Debug> fmt::Display for Counterexample<State, Action> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:?}", self.detail, self.state)?;
        self.action.iter().try_for_each(|action| write!(f, ", taking {action:?}"))
    }
}

impl<State: Debug, Action: Debug> std::error::Error for Counterexample<State, Action> {}

/// Why a space could not be explored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExploreError {
    /// It has more states than were allowed.
    TooLarge,
    /// A cost is invalid or overflows.
    Search(Error),
}

impl fmt::Display for ExploreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the space has too many states to check"),
            Self::Search(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl std::error::Error for ExploreError {}

/// The result of one check on the space `S`.
pub type Verdict<S> =
    Result<(), Counterexample<<S as SearchSpace>::State, <S as SearchSpace>::Action>>;
