//! A stand-in for any space with the same types.

use super::{SearchSpace, cost::Cost};
use std::hash::Hash;
use std::marker::PhantomData;

/// A paused search is kept as one of this space, so that it borrows nothing and its type has a name.
/// It has no actions, and is never searched.
pub(crate) struct Shape<State, Action, C>(PhantomData<fn(State, Action, C)>);

pub(crate) type ShapeOf<S> =
    Shape<<S as SearchSpace>::State, <S as SearchSpace>::Action, <S as SearchSpace>::Cost>;

impl<State, Action, C> Shape<State, Action, C> {
    /// It finds states by their whole value.
    pub const PLAIN: Self = Self(PhantomData);
}

impl<State: Clone + Eq + Hash, Action: Clone, C: Cost> SearchSpace for Shape<State, Action, C> {
    type State = State;
    type Action = Action;
    type Cost = C;

    fn actions(&self, _: &State) -> impl Iterator<Item = Action> {
        std::iter::empty()
    }

    fn apply(&self, _: &mut State, _: Action) -> C {
        C::ZERO
    }

    fn is_goal(&self, _: &State) -> bool {
        false
    }
}

/// A space with the same types as `S`.
pub(crate) trait Like<S: SearchSpace>:
    SearchSpace<State = S::State, Action = S::Action, Cost = S::Cost>
{
}

impl<S: SearchSpace, T> Like<S> for T where
    T: SearchSpace<State = S::State, Action = S::Action, Cost = S::Cost>
{
}
