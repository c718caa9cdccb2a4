//! A query's parts, turned into ones that several threads can call.

use super::closure::{Call, Local};
use super::estimate::FnHeuristic;
use super::posed::{FnGoal, Lifted, OwnGoal};
use super::source::InSpace;
use super::steps::{Fallible, Plain, Steps};
use super::wrappers::{OrNearest, Ruled, Watched};
use crate::heuristic::Zero;
use std::marker::PhantomData;

/// For a `Fn`.
pub struct AsItIs;
/// For a closure that could be a `Fn`, but was written where the compiler expected a `FnMut`, and so
/// is only that. One that is `Copy` holds no `&mut`.
pub struct Copied;

pub struct Called<F, How>(F, PhantomData<How>);

impl<Argument, Output, F: Fn(&Argument) -> Output> Call<Argument> for Called<F, AsItIs> {
    type Output = Output;

    #[inline]
    fn call(&self, argument: &Argument) -> Output {
        self.0(argument)
    }
}

impl<Argument, Output, F: FnMut(&Argument) -> Output + Copy> Call<Argument> for Called<F, Copied> {
    type Output = Output;

    #[inline]
    fn call(&self, argument: &Argument) -> Output {
        let mut copy = self.0;
        copy(argument)
    }
}

pub trait Share<How> {
    type Shared;

    fn share(self) -> Self::Shared;
}

/// Each line has a part's type, its type when shared, and the conversion.
macro_rules! share {
    ($([$($generics:tt)*] $part:ty => $shared:ty, $convert:expr;)*) => {$(
        impl<How, $($generics)*> Share<How> for $part {
            type Shared = $shared;

            fn share(self) -> $shared {
                let convert: fn(Self) -> $shared = $convert;
                convert(self)
            }
        }
    )*};
}

share! {
    [F] Local<F> => Called<F, How>, |local| Called(local.0.into_inner(), PhantomData);
    [F: Share<How>, K] Plain<F, K> => Plain<F::Shared, K>, |plain| Plain(plain.0.share(), plain.1);
    [F: Share<How>, K, E] Fallible<F, K, E> => Fallible<F::Shared, K, E>, |it| Fallible::new(it.0.share());
    [S, F: Share<How>] Steps<S, F> => Steps<S, F::Shared>, |steps| Steps::new(steps.successors.share());
    [P: Share<How>, F] Watched<P, F> => Watched<P::Shared, F>, |it| Watched(it.0.share(), it.1);
    [P: Share<How>, D] Ruled<P, D> => Ruled<P::Shared, D>, |it| Ruled(it.0.share(), it.1);
    [P: Share<How>] OrNearest<P> => OrNearest<P::Shared>, |it| OrNearest(it.0.share());
    [F: Share<How>] FnGoal<F> => FnGoal<F::Shared>, |goal| FnGoal(goal.0.share());
    [F: Share<How>] FnHeuristic<F> => FnHeuristic<F::Shared>, |it| FnHeuristic(it.0.share());
    [D] InSpace<D> => Self, |space| space;
    [H] Lifted<H> => Self, |heuristic| heuristic;
    [] OwnGoal => Self, |goal| goal;
    [] Zero => Self, |zero| zero;
}

impl<State, F: Clone, K> Clone for Steps<State, Plain<F, K>> {
    fn clone(&self) -> Self {
        Self::new(Plain(self.successors.0.clone(), PhantomData))
    }
}

/// Of a query that has not begun, and so has not failed.
impl<State, F: Clone, K, E> Clone for Steps<State, Fallible<F, K, E>> {
    fn clone(&self) -> Self {
        Self::new(Fallible::new(self.successors.0.clone()))
    }
}
