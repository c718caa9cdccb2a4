//! The space of a query's closure for successors.

use super::posed::Source;
use crate::SearchSpace;
use crate::cost::{Coded, Quantity};
use std::cell::RefCell;
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

/// A closure for successors, in any of its forms.
pub trait Successors<State> {
    type Cost: Quantity;
    type Failure;
    /// The cost of every step, if they are all the same.
    const UNIT: Option<Self::Cost>;
    const CAN_FAIL: bool = false;

    /// Nothing, if the closure fails.
    fn of(&mut self, state: &State)
    -> impl Iterator<Item = (State, Self::Cost)> + use<State, Self>;

    #[inline(always)]
    fn failure(&mut self) -> Option<&mut Option<Self::Failure>> {
        None
    }
}

macro_rules! successors {
    ($plain:ident, $fallible:ident $(<$cost:ident>)?: $item:ty => $cost_type:ty = $unit:expr, |$items:ident| $steps:expr) => {
        #[derive(Clone)]
        pub struct $plain<F>(F);

        impl<F> $plain<F> {
            pub fn new(successors: F) -> Self {
                Self(successors)
            }
        }

        impl<State, F, I $(, $cost: Quantity)?> Successors<State> for $plain<F>
        where
            F: FnMut(&State) -> I,
            I: IntoIterator<Item = $item>,
        {
            type Cost = $cost_type;
            type Failure = Infallible;
            const UNIT: Option<$cost_type> = $unit;

            #[inline(always)]
            fn of(&mut self, state: &State) -> impl Iterator<Item = (State, $cost_type)> + use<State, F, I $(, $cost)?> {
                let $items = self.0(state).into_iter();
                $steps
            }
        }

        pub struct $fallible<F, E>(F, Option<E>);

        impl<F, E> $fallible<F, E> {
            pub fn new(successors: F) -> Self {
                Self(successors, None)
            }
        }

        impl<State, F, I, E $(, $cost: Quantity)?> Successors<State> for $fallible<F, E>
        where
            F: FnMut(&State) -> Result<I, E>,
            I: IntoIterator<Item = $item>,
        {
            type Cost = $cost_type;
            type Failure = E;
            const CAN_FAIL: bool = true;
            const UNIT: Option<$cost_type> = $unit;

            #[inline(always)]
            fn of(&mut self, state: &State) -> impl Iterator<Item = (State, $cost_type)> + use<State, F, I, E $(, $cost)?> {
                let $items = self.0(state).map_err(|error| self.1 = Some(error)).into_iter().flatten();
                $steps
            }

            #[inline(always)]
            fn failure(&mut self) -> Option<&mut Option<E>> {
                Some(&mut self.1)
            }
        }
    };
}

successors!(Weighted, TryWeighted<C>: (State, C) => C = None, |steps| steps);
successors!(Unweighted, TryUnweighted: State => u32 = Some(1), |states| states.map(at_unit_cost));

#[inline(always)]
fn at_unit_cost<State>(state: State) -> (State, u32) {
    (state, 1)
}

/// A space without goals, whose action is the next state with the cost of the step.
#[derive(Clone)]
pub struct Steps<State, F> {
    /// A space is shared, and a closure may be `FnMut`. No call is made within another.
    successors: RefCell<F>,
    state: PhantomData<fn(&State)>,
}

impl<State, F> Steps<State, F> {
    pub fn new(successors: F) -> Self {
        Self { successors: RefCell::new(successors), state: PhantomData }
    }
}

impl<State: Clone + Eq + Hash, F: Successors<State>> SearchSpace for Steps<State, F> {
    type State = State;
    type Action = (State, F::Cost);
    type Cost = Coded<F::Cost>;

    const HAS_UNDO: bool = false;
    const IS_REPLAYED: bool = false;

    #[inline(always)]
    fn actions(&self, state: &State) -> impl Iterator<Item = Self::Action> {
        self.successors.borrow_mut().of(state)
    }

    #[inline(always)]
    fn detached_actions<'a>(
        &'a self,
        state: &State,
        _: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> + use<'a, State, F> {
        self.successors.borrow_mut().of(state)
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, (next, cost): Self::Action) -> Self::Cost {
        *state = next;
        Coded::new(cost)
    }

    #[inline(always)]
    fn apply_to_copy(&self, _: &State, (next, cost): Self::Action) -> (State, Self::Cost) {
        (next, Coded::new(cost))
    }

    #[inline(always)]
    fn is_goal(&self, _: &State) -> bool {
        false
    }

    fn least_action_cost(&self) -> Self::Cost {
        F::UNIT.map_or(crate::Cost::ZERO, Coded::new)
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        F::CAN_FAIL && matches!(self.successors.borrow_mut().failure(), Some(Some(_)))
    }
}

impl<State: Clone + Eq + Hash, F: Successors<State>> Source for Steps<State, F> {
    type Space = Self;
    type State = State;
    type Action = ();
    type Cost = F::Cost;
    type Failure = F::Failure;

    #[inline(always)]
    fn space(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn wrap(cost: F::Cost) -> Coded<F::Cost> {
        Coded::new(cost)
    }

    #[inline(always)]
    fn unwrap(cost: Coded<F::Cost>) -> F::Cost {
        cost.get()
    }

    fn shown_actions(_: Vec<(State, F::Cost)>, count: usize) -> Vec<()> {
        vec![(); count]
    }

    fn take_failure(&self) -> Option<F::Failure> {
        if F::CAN_FAIL { self.successors.borrow_mut().failure()?.take() } else { None }
    }
}
