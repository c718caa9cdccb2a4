//! The space of a query's closure for successors.

use super::closure::{Call, Local};
use super::source::Source;
use crate::cost::{Coded, Quantity};
use crate::{Path, PathOf, SearchSpace};
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::{Mutex, OnceLock};

/// How to read an `Item` of what a closure lists.
pub trait Form<State, Item> {
    type Cost: Quantity;
    type Label: Clone;
    /// The cost of every step, if they are all the same.
    const UNIT: Option<Self::Cost> = None;
    const HAS_LABELS: bool = false;
    /// The label of every step, if they have none of their own.
    const LABEL: Option<Self::Label>;

    fn read(item: Item) -> (State, Self::Cost, Self::Label);
}

pub struct Unweighted;

impl<State> Form<State, State> for Unweighted {
    type Cost = u32;
    type Label = ();
    const UNIT: Option<u32> = Some(1);
    const LABEL: Option<()> = Some(());

    #[inline]
    fn read(state: State) -> (State, u32, ()) {
        (state, 1, ())
    }
}

pub struct Weighted;

impl<State, C: Quantity> Form<State, (State, C)> for Weighted {
    type Cost = C;
    type Label = ();
    const LABEL: Option<()> = Some(());

    #[inline]
    fn read((state, cost): (State, C)) -> (State, C, ()) {
        (state, cost, ())
    }
}

pub struct Labelled;

impl<State, C: Quantity, Label: Clone> Form<State, (State, C, Label)> for Labelled {
    type Cost = C;
    type Label = Label;
    const HAS_LABELS: bool = true;
    const LABEL: Option<Label> = None;

    #[inline]
    fn read(step: (State, C, Label)) -> (State, C, Label) {
        step
    }
}

/// A closure for successors, whether it can fail or not.
pub trait Successors<State> {
    type Item;
    type Form: Form<State, Self::Item>;
    type Failure;

    /// Nothing, if the closure fails.
    fn of(&self, state: &State) -> impl Iterator<Item = Self::Item> + use<State, Self>;

    /// Where the first failure is kept, once there is one.
    #[inline]
    fn failure(&self) -> Option<&Mutex<Option<Self::Failure>>> {
        None
    }
}

pub struct Plain<F, K>(pub(super) F, pub(super) PhantomData<K>);

impl<State, F: Call<State, Output = I>, I: IntoIterator, K: Form<State, I::Item>> Successors<State>
    for Plain<F, K>
{
    type Item = I::Item;
    type Form = K;
    type Failure = Infallible;

    #[inline]
    fn of(&self, state: &State) -> impl Iterator<Item = I::Item> + use<State, F, I, K> {
        self.0.call(state).into_iter()
    }
}

pub struct Fallible<F, K, E>(pub(super) F, OnceLock<Mutex<Option<E>>>, PhantomData<K>);

impl<F, K, E> Fallible<F, K, E> {
    pub(super) fn new(successors: F) -> Self {
        Self(successors, OnceLock::new(), PhantomData)
    }
}

impl<State, F, I: IntoIterator, K: Form<State, I::Item>, E> Successors<State> for Fallible<F, K, E>
where
    F: Call<State, Output = Result<I, E>>,
{
    type Item = I::Item;
    type Form = K;
    type Failure = E;

    #[inline]
    fn of(&self, state: &State) -> impl Iterator<Item = I::Item> + use<State, F, I, K, E> {
        let keep = |error| drop(self.1.set(Mutex::new(Some(error))));
        let listed = self.1.get().is_none().then(|| self.0.call(state).map_err(keep).ok());
        listed.flatten().into_iter().flatten()
    }

    #[inline]
    fn failure(&self) -> Option<&Mutex<Option<E>>> {
        self.1.get()
    }
}

/// A space without goals, whose actions are what a closure lists.
pub struct Steps<State, F> {
    pub(super) successors: F,
    state: PhantomData<fn(&State)>,
}

impl<State, F> Steps<State, F> {
    pub(super) fn new(successors: F) -> Self {
        Self { successors, state: PhantomData }
    }
}

impl<State, F, K> Steps<State, Plain<Local<F>, K>> {
    pub fn plain(successors: F) -> Self {
        Self::new(Plain(Local::new(successors), PhantomData))
    }
}

impl<State, F, K, E> Steps<State, Fallible<Local<F>, K, E>> {
    pub fn fallible(successors: F) -> Self {
        Self::new(Fallible::new(Local::new(successors)))
    }
}

type StepCost<State, F> =
    <<F as Successors<State>>::Form as Form<State, <F as Successors<State>>::Item>>::Cost;
type StepLabel<State, F> =
    <<F as Successors<State>>::Form as Form<State, <F as Successors<State>>::Item>>::Label;

impl<State: Clone + Eq + Hash, F: Successors<State>> SearchSpace for Steps<State, F> {
    type State = State;
    type Action = (State, StepCost<State, F>, StepLabel<State, F>);
    type Cost = Coded<StepCost<State, F>>;

    const HAS_UNDO: bool = false;
    const IS_REPLAYED: bool = F::Form::HAS_LABELS;

    #[inline]
    fn actions(&self, state: &State) -> impl Iterator<Item = Self::Action> {
        self.detached_actions(state, None)
    }

    #[inline]
    fn detached_actions<'a>(
        &'a self,
        state: &State,
        _: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> + use<'a, State, F> {
        self.successors.of(state).map(F::Form::read)
    }

    #[inline]
    fn apply(&self, state: &mut State, (next, cost, _): Self::Action) -> Self::Cost {
        *state = next;
        Coded::new(cost)
    }

    #[inline]
    fn apply_to_copy(&self, _: &State, (next, cost, _): Self::Action) -> (State, Self::Cost) {
        (next, Coded::new(cost))
    }

    #[inline]
    fn is_goal(&self, _: &State) -> bool {
        false
    }

    fn least_action_cost(&self) -> Self::Cost {
        F::Form::UNIT.map_or(crate::Cost::ZERO, Coded::new)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.successors.failure().is_some()
    }
}

impl<State: Clone + Eq + Hash, F: Successors<State>> Source for Steps<State, F> {
    type Space = Self;
    type State = State;
    type Action = StepLabel<State, F>;
    type Cost = StepCost<State, F>;
    type Failure = F::Failure;

    #[inline]
    fn space(&self) -> &Self {
        self
    }

    #[inline]
    fn wrap(cost: Self::Cost) -> Coded<Self::Cost> {
        Coded::new(cost)
    }

    #[inline]
    fn unwrap(cost: Coded<Self::Cost>) -> Self::Cost {
        cost.get()
    }

    fn shown_path(
        Path { actions, states, cost, roundings }: PathOf<Self>,
    ) -> Path<State, Self::Action, Self::Cost> {
        let actions = match F::Form::LABEL {
            Some(label) => vec![label; states.len() - 1],
            None => actions.into_iter().map(|(_, _, label)| label).collect(),
        };
        Path { actions, states, cost: cost.get(), roundings }
    }

    fn take_failure(&self) -> Option<F::Failure> {
        self.successors.failure()?.lock().ok()?.take()
    }
}
