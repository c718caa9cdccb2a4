//! A query's closure for estimates, as a heuristic.

use super::closure::Call;
use super::posed::{Goal, Posed};
use super::source::{CostOf, Source};
use crate::Heuristic;
use crate::cost::Quantity;
use crate::heuristic::Hooks;

/// What a query's [heuristic](crate::Query::heuristic) may return: the cost `C`, or `Option<C>`.
#[diagnostic::on_unimplemented(
    message = "a heuristic returns `{C}` or `Option<{C}>`, not `{Self}`"
)]
pub trait Estimate<C>: Copy {
    /// The estimate, or `None` for a dead end.
    fn into_option(self) -> Option<C>;
}

impl<C: Quantity> Estimate<C> for C {
    #[inline]
    fn into_option(self) -> Option<C> {
        Some(self)
    }
}

impl<C: Quantity> Estimate<C> for Option<C> {
    #[inline]
    fn into_option(self) -> Self {
        self
    }
}

#[derive(Clone)]
pub struct FnHeuristic<F>(pub F);

impl<P: Source, G: Goal<P>, F, R> Heuristic<Posed<P, G>> for FnHeuristic<F>
where
    F: Call<P::State, Output = R>,
    R: Estimate<P::Cost>,
{
    type Memo = R;

    #[inline]
    fn init(&self, state: &P::State) -> R {
        self.0.call(state)
    }

    #[inline]
    fn value(&self, memo: &R) -> Option<CostOf<P>> {
        Some(P::wrap(memo.into_option()?))
    }

    #[inline]
    fn hooks(&self) -> Hooks<'_, P::State, R> {
        Hooks::AFRESH
    }

    fn if_audited<T>(_: impl FnOnce() -> Option<T>) -> Option<T> {
        None
    }
}
