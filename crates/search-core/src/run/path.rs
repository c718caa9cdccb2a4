//! Paths, and their replay from the states that an engine kept.

use super::Total;
use crate::Cost;
use crate::space::successor;
use crate::{Error, SearchSpace};
use std::fmt;

/// A replay that has an action as cheap as the engine's still looks for a cheaper one to the same
/// state: among all that remain if they are known to be few, and otherwise among the next few.
const KNOWN_FEW: usize = 1024;
const NEXT_FEW: usize = 16;

/// A path through the space `S`.
pub type PathOf<S> =
    Path<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

/// A sequence of legal actions from a start.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Path<State, Action, Cost> {
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The start, and then the state after each action.
    pub states: Vec<State>,
    /// The sum of the actions' costs.
    pub cost: Cost,
    /// How often that sum was rounded, which only searches care about.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) roundings: u32,
}

impl<State, Action, C: Cost> Path<State, Action, C> {
    pub(crate) fn new(
        states: Vec<State>,
        actions: Vec<Action>,
        total: Total<C>,
    ) -> Result<Self, Error> {
        // Narrowing the sum to its type may round it once more.
        let roundings =
            total.roundings().saturating_add((total.to_cost().to_code() != total.code).into());
        let path = Self { actions, states, cost: total.to_cost(), roundings };
        if total.fits() { Ok(path) } else { Err(Error::CostOverflow) }
    }

    pub(crate) fn total(&self) -> Total<C> {
        let total = Total::of(self.cost).unwrap_or(Total::UNBOUNDED);
        Total::rounded(total.code, self.roundings)
    }
}

impl<State: PartialEq, Action: PartialEq, Cost: PartialEq> PartialEq for Path<State, Action, Cost> {
    fn eq(&self, other: &Self) -> bool {
        (&self.actions, &self.states, &self.cost) == (&other.actions, &other.states, &other.cost)
    }
}

impl<State: fmt::Debug, Action: fmt::Debug, Cost: fmt::Debug> fmt::Debug
    for Path<State, Action, Cost>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { actions, states, cost, .. } = self;
        f.debug_struct("Path")
            .field("actions", actions)
            .field("states", states)
            .field("cost", cost)
            .finish()
    }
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
    Path::new(states, actions, total)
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
    let total = route.last().map_or(Total::ZERO, |&(_, total)| total);
    Path::new(route.into_iter().map(|(state, _)| state).collect(), Vec::new(), total)
}

/// Whether `path` can be walked at its cost. Actions may be endless, so of each state's it tries few
/// more than the search has `generated` in all.
pub(crate) fn is_walkable<S: SearchSpace>(space: &S, path: &PathOf<S>, generated: u64) -> bool {
    let most = usize::try_from(generated).unwrap_or(usize::MAX).saturating_add(KNOWN_FEW);
    let (mut least, mut greatest) = (Total::ZERO, Total::ZERO);
    for (from, to) in path.states.iter().zip(&path.states[1..]) {
        let steps = space.actions(from).take(most).map(|action| successor(space, from, action));
        let arrivals = steps.filter(|(child, _)| space.key(child) == space.key(to));
        let mut costs = arrivals.filter_map(|(_, cost)| Total::ZERO.plus(cost).ok()?);
        let Some(first) = costs.next() else { return false };
        let (low, high) = costs.fold((first, first), |(low, high), it| (low.min(it), high.max(it)));
        (least, greatest) = (least + low, greatest + high);
    }
    !least.plainly_exceeds(path.total()) && !path.total().plainly_exceeds(greatest)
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
    Path::new(states, actions, total)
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
