//! A space made from two closures.

use super::SearchSpace;
use super::cost::Cost;
use super::dominance::{Dominance, NoRule, Rule};
use std::hash::Hash;
use std::marker::PhantomData;

/// A [`SearchSpace`] without a type of its own, for the builders and their plug-ins. For one search,
/// a [`Query`](crate::Query) is easier.
///
/// `successors` lists each next state with the cost of the step, and that pair is also the action.
///
/// ```
/// use search_core::{dijkstra, from_fn};
///
/// let numbers = from_fn(|&n: &u32| [(n + 1, 1), (n * 3, 2)], |&n| n == 28);
/// assert_eq!(dijkstra(&numbers, 1)?.solution.unwrap().states, [1, 3, 9, 27, 28]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_fn<State, C, I, F, G>(successors: F, is_goal: G) -> FnSpace<State, F, G>
where
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    F: Fn(&State) -> I,
    G: Fn(&State) -> bool,
{
    FnSpace { successors, is_goal, rule: NoRule, state: PhantomData }
}

/// The space that [`from_fn`] makes.
#[derive(Clone, Copy)]
pub struct FnSpace<State, F, G, D = NoRule> {
    successors: F,
    is_goal: G,
    rule: D,
    state: PhantomData<fn(&State)>,
}

impl<State, F, G> FnSpace<State, F, G> {
    /// Gives it a rule of [`Dominance`]: `group` is what must be equal, and `is_no_worse` compares the rest.
    pub fn with_dominance<
        Group: Eq + Hash,
        K: Fn(&State) -> Group,
        W: Fn(&State, &State) -> bool,
    >(
        self,
        group: K,
        is_no_worse: W,
    ) -> FnSpace<State, F, G, Rule<K, W>> {
        let Self { successors, is_goal, state, .. } = self;
        FnSpace { successors, is_goal, rule: Rule::new(group, is_no_worse), state }
    }
}

impl<State, F, G, D> std::fmt::Debug for FnSpace<State, F, G, D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FnSpace").finish_non_exhaustive()
    }
}

impl<State, C, I, F, G, D: Dominance<State>> SearchSpace for FnSpace<State, F, G, D>
where
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    F: Fn(&State) -> I,
    G: Fn(&State) -> bool,
{
    type State = State;
    type Action = (State, C);
    type Cost = C;

    const HAS_UNDO: bool = false;

    #[inline]
    fn actions(&self, state: &State) -> impl Iterator<Item = (State, C)> {
        (self.successors)(state).into_iter()
    }

    #[inline]
    fn apply(&self, state: &mut State, (next, cost): (State, C)) -> C {
        *state = next;
        cost
    }

    #[inline]
    fn apply_to_copy(&self, _: &State, step: (State, C)) -> (State, C) {
        step
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn detached_actions<'a>(
        &'a self,
        state: &State,
        _: Option<&(State, C)>,
    ) -> impl Iterator<Item = (State, C)> + use<'a, State, C, I, F, G, D> {
        (self.successors)(state).into_iter()
    }

    #[inline]
    fn dominance(&self) -> impl Dominance<State> {
        &self.rule
    }
}
