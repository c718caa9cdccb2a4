//! Where a query's states come from.

use crate::cost::Quantity;
use crate::space::dominance::NoRule;
use crate::{Dominance, Path, PathOf, SearchSpace};
use std::convert::Infallible;
use std::hash::Hash;
use std::ops::Deref;

pub(super) type ActionOf<P> = <<P as Source>::Space as SearchSpace>::Action;
pub(crate) type CostOf<P> = <<P as Source>::Space as SearchSpace>::Cost;

/// A space, and the types in which a query shows its answers.
pub trait Source {
    type Space: SearchSpace<State = Self::State>;
    type State: Clone + Eq + Hash;
    type Action;
    type Cost: Quantity;
    type Failure;

    const SEEKS_NEAREST: bool = false;

    fn space(&self) -> &Self::Space;
    fn wrap(cost: Self::Cost) -> CostOf<Self>;
    fn unwrap(cost: CostOf<Self>) -> Self::Cost;
    fn shown_path(path: PathOf<Self::Space>) -> Path<Self::State, Self::Action, Self::Cost>;
    fn take_failure(&self) -> Option<Self::Failure>;

    #[inline]
    fn report_invalid_cost(&self, _from: &Self::State, _to: &Self::State, _cost: CostOf<Self>) {}

    /// The rule for the way to the space's own goals.
    #[inline]
    fn dominance(&self) -> impl Dominance<Self::State> {
        self.space().dominance()
    }

    /// The rule for the way to any others. The space's own may be false for those.
    #[inline]
    fn added_dominance(&self) -> impl Dominance<Self::State> {
        NoRule
    }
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
