//! Paths, and their replay from the states that an engine kept.

use crate::cost::extend;
use crate::space::successor;
use crate::{Cost, Error, SearchSpace};

/// A path through the space `S`.
pub type PathOf<S> =
    Path<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

/// A sequence of legal actions from a start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<State, Action, Cost> {
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The start, and then the state after each action.
    pub states: Vec<State>,
    /// The sum of the actions' costs.
    pub cost: Cost,
}

/// Finds the cheapest action between each state's key and the next.
///
/// Every path is made here, so each is legal and rightly costed whatever the engine merged,
/// reopened or walked backwards.
pub(crate) fn replay<S: SearchSpace>(
    space: &S,
    mut states: Vec<S::State>,
) -> Result<PathOf<S>, Error> {
    let mut actions = Vec::with_capacity(states.len().saturating_sub(1));
    let mut total = S::Cost::ZERO;
    for step in 1..states.len() {
        let mut cheapest: Option<(S::Action, S::State, S::Cost)> = None;
        for action in space.actions(&states[step - 1]) {
            let (child, cost) = successor(space, &states[step - 1], action.clone());
            let arrives = space.key(&child) == space.key(&states[step]);
            if arrives && cheapest.as_ref().is_none_or(|known| cost < known.2) {
                cheapest = Some((action, child, cost));
            }
        }
        let (action, child, cost) = cheapest.ok_or(Error::UnrepeatablePath)?;
        total = extend(total, cost)?;
        actions.push(action);
        states[step] = child;
    }
    Ok(Path { actions, states, cost: total })
}
