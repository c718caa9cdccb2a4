//! Paths, and their replay from the states that an engine kept.

use super::{Total, successor};
use crate::{Cost, Error, SearchSpace};

/// A replay that has an action as cheap as the engine's still looks for a cheaper one to the same
/// state: among all that remain if they are known to be few, and otherwise among the next few.
const KNOWN_FEW: usize = 1024;
const NEXT_FEW: usize = 16;

/// A path through the space `S`.
pub type PathOf<S> =
    Path<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

/// A sequence of legal actions from a start.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Path<State, Action, Cost> {
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The start, and then the state after each action.
    pub states: Vec<State>,
    /// The sum of the actions' costs.
    pub cost: Cost,
}

/// The states that an engine kept of a path, each with the cost at which it reached it.
pub(crate) type Route<S> = Vec<(<S as SearchSpace>::State, Total<<S as SearchSpace>::Cost>)>;

/// The path from `start` by way of `actions`, which must be legal.
pub fn follow<S: SearchSpace>(
    space: &S,
    start: S::State,
    actions: Vec<S::Action>,
) -> Result<PathOf<S>, Error> {
    let (mut states, mut total) = (vec![start], Total::ZERO);
    for (index, action) in actions.iter().enumerate() {
        let (child, cost) = successor(space, &states[index], action.clone());
        total = total.plus(cost)?.ok_or(Error::UnrepeatablePath)?;
        states.push(child);
    }
    Ok(Path { actions, states, cost: fitted(total)? })
}

/// The path that takes the cheapest action from each state's key to the next.
///
/// It is legal and rightly costed, whatever the engine merged, reopened or walked backwards.
pub fn replay<S: SearchSpace>(space: &S, states: Vec<S::State>) -> Result<PathOf<S>, Error> {
    replay_route(space, states.into_iter().map(|state| (state, Total::ZERO)).collect())
}

/// The path along `route`, at no more than its cost.
pub(crate) fn path_along<S: SearchSpace>(space: &S, route: Route<S>) -> Result<PathOf<S>, Error> {
    if S::IS_REPLAYED {
        return replay_route(space, route);
    }
    let (states, cost) = without_totals(route);
    Ok(Path { actions: Vec::new(), states, cost: fitted(cost)? })
}

/// The states, and the last total.
#[inline(never)]
fn without_totals<State, C: Cost>(route: Vec<(State, Total<C>)>) -> (Vec<State>, Total<C>) {
    let (mut states, mut last) = (Vec::with_capacity(route.len()), Total::ZERO);
    for (state, total) in route {
        states.push(state);
        last = total;
    }
    (states, last)
}

fn replay_route<S: SearchSpace>(space: &S, route: Route<S>) -> Result<PathOf<S>, Error> {
    let mut actions = Vec::with_capacity(route.len().saturating_sub(1));
    let (mut states, mut total) = (Vec::with_capacity(route.len()), Total::ZERO);
    for (mut state, expected) in route {
        if let Some(parent) = states.last() {
            let action;
            (action, state, total) = cheapest_step(space, (parent, total), (&state, expected))?;
            actions.push(action);
        }
        states.push(state);
    }
    Ok(Path { actions, states, cost: fitted(total)? })
}

fn cheapest_step<S: SearchSpace>(
    space: &S,
    (parent, before): (&S::State, Total<S::Cost>),
    (target, expected): (&S::State, Total<S::Cost>),
) -> Result<(S::Action, S::State, Total<S::Cost>), Error> {
    let mut cheapest: Option<(S::Action, S::State, Total<S::Cost>)> = None;
    let (mut actions, mut patience) = (space.actions(parent), usize::MAX);
    while patience > 0
        && let Some(action) = actions.next()
    {
        patience -= 1;
        let (child, cost) = successor(space, parent, action.clone());
        if space.key(&child) == space.key(target)
            && let Some(after) = before.plus(cost)?
            && cheapest.as_ref().is_none_or(|known| after < known.2)
        {
            cheapest = Some((action, child, after));
            if !after.exceeds(expected) {
                let remaining = actions.size_hint().1.filter(|&count| count <= KNOWN_FEW);
                patience = patience.min(remaining.unwrap_or(NEXT_FEW));
            }
        }
    }
    cheapest.ok_or(Error::UnrepeatablePath)
}

pub(crate) fn fitted<C: Cost>(total: Total<C>) -> Result<C, Error> {
    if total.fits() { Ok(total.to_cost()) } else { Err(Error::CostOverflow) }
}
