//! Sources that add one thing to another.

use super::source::{CostOf, Source, WithGoals};
use crate::{Dominance, Path, PathOf};
use std::sync::Mutex;

/// The items of a source that is the same as `P`, its first field, in all that has no default.
macro_rules! as_its_source {
    () => {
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
    };
}

/// A source with a closure that hears of invalid costs.
pub struct Watched<P, F>(pub(super) P, pub(super) Mutex<F>);

impl<P: Source, F: FnMut(&P::State, &P::State, P::Cost)> Source for Watched<P, F> {
    as_its_source!();

    const SEEKS_NEAREST: bool = P::SEEKS_NEAREST;

    #[cold]
    fn report_invalid_cost(&self, from: &P::State, to: &P::State, cost: CostOf<P>) {
        if let Ok(mut report) = self.1.lock() {
            report(from, to, P::unwrap(cost));
        }
    }

    #[inline]
    fn dominance(&self) -> impl Dominance<P::State> {
        self.0.dominance()
    }

    #[inline]
    fn added_dominance(&self) -> impl Dominance<P::State> {
        self.0.added_dominance()
    }
}

impl<P: WithGoals, F: FnMut(&P::State, &P::State, P::Cost)> WithGoals for Watched<P, F> {}

/// A source with a rule of dominance.
#[derive(Clone)]
pub struct Ruled<P, D>(pub(super) P, pub(super) D);

impl<P: Source, D: Dominance<P::State>> Source for Ruled<P, D> {
    as_its_source!();

    const SEEKS_NEAREST: bool = P::SEEKS_NEAREST;

    fn report_invalid_cost(&self, from: &P::State, to: &P::State, cost: CostOf<P>) {
        self.0.report_invalid_cost(from, to, cost);
    }

    #[inline]
    fn dominance(&self) -> impl Dominance<P::State> {
        &self.1
    }

    #[inline]
    fn added_dominance(&self) -> impl Dominance<P::State> {
        &self.1
    }
}

impl<P: WithGoals, D: Dominance<P::State>> WithGoals for Ruled<P, D> {}

/// A source whose query asks for the nearest path where there is no solution.
#[derive(Clone)]
pub struct OrNearest<P>(pub(super) P);

impl<P: Source> Source for OrNearest<P> {
    as_its_source!();

    const SEEKS_NEAREST: bool = true;

    fn report_invalid_cost(&self, from: &P::State, to: &P::State, cost: CostOf<P>) {
        self.0.report_invalid_cost(from, to, cost);
    }

    #[inline]
    fn dominance(&self) -> impl Dominance<P::State> {
        self.0.dominance()
    }

    #[inline]
    fn added_dominance(&self) -> impl Dominance<P::State> {
        self.0.added_dominance()
    }
}

impl<P: WithGoals> WithGoals for OrNearest<P> {}
