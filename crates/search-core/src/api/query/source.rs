//! Where a query's states come from.

use crate::cost::Quantity;
use crate::{Path, PathOf, SearchSpace};
use std::convert::Infallible;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::Mutex;

pub(super) type ActionOf<P> = <<P as Source>::Space as SearchSpace>::Action;
pub(crate) type CostOf<P> = <<P as Source>::Space as SearchSpace>::Cost;

/// A space, and the types in which a query shows its answers.
pub trait Source {
    type Space: SearchSpace<State = Self::State>;
    type State: Clone + Eq + Hash;
    type Action;
    type Cost: Quantity;
    type Failure;

    fn space(&self) -> &Self::Space;
    fn wrap(cost: Self::Cost) -> CostOf<Self>;
    fn unwrap(cost: CostOf<Self>) -> Self::Cost;
    fn shown_path(path: PathOf<Self::Space>) -> Path<Self::State, Self::Action, Self::Cost>;
    fn take_failure(&self) -> Option<Self::Failure>;

    #[inline]
    fn report_invalid_cost(&self, _from: &Self::State, _to: &Self::State, _cost: CostOf<Self>) {}
}

/// A source whose space knows its goals.
pub trait WithGoals: Source {}

#[derive(Clone)]
pub struct InSpace<D>(pub D);

impl<D: Deref<Target: SearchSpace + Sized>> Source for InSpace<D> {
    type Space = D::Target;
    type State = <D::Target as SearchSpace>::State;
    type Action = ActionOf<Self>;
    type Cost = CostOf<Self>;
    type Failure = Infallible;

    #[inline]
    fn space(&self) -> &D::Target {
        &self.0
    }

    #[inline]
    fn wrap(cost: Self::Cost) -> Self::Cost {
        cost
    }

    #[inline]
    fn unwrap(cost: Self::Cost) -> Self::Cost {
        cost
    }

    fn shown_path(path: PathOf<D::Target>) -> PathOf<D::Target> {
        path
    }

    fn take_failure(&self) -> Option<Infallible> {
        None
    }
}

impl<D: Deref<Target: SearchSpace + Sized>> WithGoals for InSpace<D> {}

/// A source with a closure that hears of invalid costs.
pub struct Watched<P, F>(pub(super) P, pub(super) Mutex<F>);

impl<P, F> Watched<P, F> {
    pub fn new(source: P, report: F) -> Self {
        Self(source, Mutex::new(report))
    }
}

impl<P: Source, F: FnMut(&P::State, &P::State, P::Cost)> Source for Watched<P, F> {
    type Space = P::Space;
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;
    type Failure = P::Failure;

    #[inline]
    fn space(&self) -> &P::Space {
        self.0.space()
    }

    #[inline]
    fn wrap(cost: P::Cost) -> CostOf<P> {
        P::wrap(cost)
    }

    #[inline]
    fn unwrap(cost: CostOf<P>) -> P::Cost {
        P::unwrap(cost)
    }

    fn shown_path(path: PathOf<P::Space>) -> Path<P::State, P::Action, P::Cost> {
        P::shown_path(path)
    }

    fn take_failure(&self) -> Option<P::Failure> {
        self.0.take_failure()
    }

    #[cold]
    fn report_invalid_cost(&self, from: &P::State, to: &P::State, cost: CostOf<P>) {
        if let Ok(mut report) = self.1.lock() {
            report(from, to, P::unwrap(cost));
        }
    }
}

impl<P: WithGoals, F: FnMut(&P::State, &P::State, P::Cost)> WithGoals for Watched<P, F> {}
