//! The errors of a builder, each with its states and its cure.

use crate::run::audit::GOAL_CURE;
use crate::run::witness::{show, show_move};
use crate::{Error, SearchSpace};
use std::hash::Hash;

pub(super) fn no_way_back<S: SearchSpace>(
    space: &S,
    from: &S::State,
    to: &S::State,
    cure: &str,
) -> Error {
    Error::unsound(
        format!("{} has no way back that counts the same", show_move(space, from, to)),
        cure,
    )
}

pub(super) fn goal_not_given(goal: &impl Hash) -> Error {
    Error::unsound(
        format!("the state {} is a goal, but the table was not given it", show(goal)),
        GOAL_CURE,
    )
}

/// `twin` has the projection of `from`, and no move like the one to `to`.
pub(super) fn other_successors<S: SearchSpace>(
    space: &S,
    [from, to, twin]: [&S::State; 3],
) -> Error {
    let (step, twin) = (show_move(space, from, to), show(twin));
    Error::unsound(
        format!("{step} has no counterpart from {twin}, although both begin in one projection"),
        "A projection must keep all that decides which moves are legal and what they do. Keep more, or \
         plan the table on a smaller puzzle of its own and use `Table::relaxed`.",
    )
}
