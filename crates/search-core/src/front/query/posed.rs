//! A query's parts as the space and the heuristic that an engine takes.

use super::{Answer, QueryError};
use crate::cost::{Cost, Quantity};
use crate::engine::Halt;
use crate::{Heuristic, Outcome, Path, PathOf, SearchResult, SearchSpace};
use std::cell::RefCell;
use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Deref;

type ActionOf<P> = <<P as Source>::Space as SearchSpace>::Action;
pub(crate) type CostOf<P> = <<P as Source>::Space as SearchSpace>::Cost;

/// Where a query's states come from, and the types in which it shows its answers.
pub trait Source {
    type Space: SearchSpace<State = Self::State>;
    type State: Clone + Eq + Hash;
    type Action;
    type Cost: Quantity;
    type Failure;

    fn space(&self) -> &Self::Space;
    fn wrap(cost: Self::Cost) -> CostOf<Self>;
    fn unwrap(cost: CostOf<Self>) -> Self::Cost;
    fn shown_actions(actions: Vec<ActionOf<Self>>, count: usize) -> Vec<Self::Action>;
    fn take_failure(&self) -> Option<Self::Failure>;
}

pub struct InSpace<D>(pub D);

impl<D: Deref<Target: SearchSpace + Sized>> Source for InSpace<D> {
    type Space = D::Target;
    type State = <D::Target as SearchSpace>::State;
    type Action = ActionOf<Self>;
    type Cost = CostOf<Self>;
    type Failure = Infallible;

    #[inline(always)]
    fn space(&self) -> &D::Target {
        &self.0
    }

    #[inline(always)]
    fn wrap(cost: Self::Cost) -> Self::Cost {
        cost
    }

    #[inline(always)]
    fn unwrap(cost: Self::Cost) -> Self::Cost {
        cost
    }

    fn shown_actions(actions: Vec<Self::Action>, _: usize) -> Vec<Self::Action> {
        actions
    }

    fn take_failure(&self) -> Option<Infallible> {
        None
    }
}

pub trait Goal<P: Source> {
    fn is_met(&self, source: &P, state: &P::State) -> bool;
}

/// A closure for successors has no goal of its own, and every search of it would find nothing.
#[diagnostic::on_unimplemented(
    message = "this query has no goal",
    note = "call `.goal(|state| ...)` before naming the algorithm"
)]
pub trait HasGoal<P: Source>: Goal<P> {}

#[derive(Clone)]
pub struct OwnGoal;

impl<P: Source> Goal<P> for OwnGoal {
    #[inline(always)]
    fn is_met(&self, source: &P, state: &P::State) -> bool {
        source.space().is_goal(state)
    }
}

impl<D: Deref<Target: SearchSpace + Sized>> HasGoal<InSpace<D>> for OwnGoal {}

pub struct FnGoal<F>(RefCell<F>);

impl<F> FnGoal<F> {
    pub fn new(is_goal: F) -> Self {
        Self(RefCell::new(is_goal))
    }
}

impl<P: Source, F: FnMut(&P::State) -> bool> Goal<P> for FnGoal<F> {
    #[inline(always)]
    fn is_met(&self, _: &P, state: &P::State) -> bool {
        self.0.borrow_mut()(state)
    }
}

impl<P: Source, F: FnMut(&P::State) -> bool> HasGoal<P> for FnGoal<F> {}

/// What a query's [heuristic](crate::Query::heuristic) may return: the cost `C`, or `Option<C>`.
#[diagnostic::on_unimplemented(
    message = "a heuristic returns `{C}` or `Option<{C}>`, not `{Self}`"
)]
pub trait Estimate<C>: Copy {
    /// The estimate, or `None` for a dead end.
    fn into_option(self) -> Option<C>;
}

impl<C: Quantity> Estimate<C> for C {
    #[inline(always)]
    fn into_option(self) -> Option<C> {
        Some(self)
    }
}

impl<C: Quantity> Estimate<C> for Option<C> {
    #[inline(always)]
    fn into_option(self) -> Self {
        self
    }
}

pub struct FnHeuristic<F, P>(RefCell<F>, PhantomData<fn(&P)>);

impl<F, P> FnHeuristic<F, P> {
    pub fn new(estimate: F) -> Self {
        Self(RefCell::new(estimate), PhantomData)
    }
}

impl<P: Source, F, R> Heuristic<P::Space> for FnHeuristic<F, P>
where
    F: FnMut(&P::State) -> R,
    R: Estimate<P::Cost>,
{
    type Memo = R;

    #[inline(always)]
    fn init(&self, state: &P::State) -> R {
        self.0.borrow_mut()(state)
    }

    #[inline(always)]
    fn value(&self, memo: &R) -> Option<CostOf<P>> {
        Some(P::wrap(memo.into_option()?))
    }

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        false
    }
}

/// A source's space with the query's goal.
#[derive(Clone)]
pub struct Posed<P, G> {
    pub source: P,
    pub goal: G,
}

impl<P: Source, G: Goal<P>> Posed<P, G> {
    #[inline(always)]
    pub fn shown_path(path: PathOf<Self>) -> Path<P::State, P::Action, P::Cost> {
        let Path { actions, states, cost } = path;
        Path { actions: P::shown_actions(actions, states.len() - 1), states, cost: P::unwrap(cost) }
    }

    pub fn explain(&self, halt: Halt) -> QueryError<P::Failure> {
        match (self.source.take_failure(), halt) {
            (Some(failure), _) => QueryError::Successors(failure),
            (None, Halt::Fault(error)) => QueryError::Search(error),
            (None, Halt::Stop(reason)) => QueryError::Stopped(reason),
        }
    }

    #[inline(always)]
    pub fn answer(&self, result: SearchResult<Self>) -> Answer<P> {
        let Outcome { status, solution, lower_bound, stats, is_survey } =
            result.map_err(|error| self.explain(error.into()))?;
        let (solution, lower_bound) = (solution.map(Self::shown_path), P::unwrap(lower_bound));
        Ok(Outcome { status, solution, lower_bound, stats, is_survey })
    }
}

impl<P: Source, G: Goal<P>> SearchSpace for Posed<P, G> {
    type State = P::State;
    type Action = ActionOf<P>;
    type Cost = CostOf<P>;

    const HAS_UNDO: bool = P::Space::HAS_UNDO;
    const IS_REPLAYED: bool = P::Space::IS_REPLAYED;

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.goal.is_met(&self.source, state)
    }

    #[inline(always)]
    fn actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        self.source.space().actions(state)
    }

    #[inline(always)]
    fn apply(&self, state: &mut P::State, action: Self::Action) -> Self::Cost {
        self.source.space().apply(state, action)
    }

    #[inline(always)]
    fn apply_to_copy(&self, state: &P::State, action: Self::Action) -> (P::State, Self::Cost) {
        self.source.space().apply_to_copy(state, action)
    }

    #[inline(always)]
    fn undoes(&self, previous: &Self::Action, action: &Self::Action) -> bool {
        self.source.space().undoes(previous, action)
    }

    #[inline(always)]
    fn detached_actions<'a>(
        &'a self,
        state: &P::State,
        previous: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> + use<'a, P, G> {
        self.source.space().detached_actions(state, previous)
    }

    #[inline(always)]
    fn key<'s>(&self, state: &'s P::State) -> impl Eq + Hash + use<'s, P, G> {
        self.source.space().key(state)
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.source.space().heap_bytes(state)
    }

    fn least_action_cost(&self) -> Self::Cost {
        self.source.space().least_action_cost()
    }

    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.source.space().has_failed()
    }
}

/// A heuristic of a source's space, as one of the [`Posed`] space.
#[derive(Clone)]
pub struct Lifted<H>(pub H);

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> Heuristic<Posed<P, G>> for Lifted<H> {
    type Memo = H::Memo;

    #[inline(always)]
    fn init(&self, state: &P::State) -> H::Memo {
        self.0.init(state)
    }

    #[inline(always)]
    fn update(&self, parent: &H::Memo, action: &ActionOf<P>, child: &P::State) -> H::Memo {
        self.0.update(parent, action, child)
    }

    #[inline(always)]
    fn value(&self, memo: &H::Memo) -> Option<CostOf<P>> {
        self.0.value(memo)
    }

    #[inline(always)]
    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }

    #[inline(always)]
    fn moves_left(&self, memo: &H::Memo, state: &P::State) -> Option<u32> {
        self.0.moves_left(memo, state)
    }

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        self.0.is_incremental()
    }

    #[inline(always)]
    fn look_ups(&self) -> usize {
        self.0.look_ups()
    }

    #[inline(always)]
    fn defer(&self, parent: &H::Memo, action: Option<&ActionOf<P>>, child: &P::State) -> H::Memo {
        self.0.defer(parent, action, child)
    }

    #[inline(always)]
    fn request(&self, look_up: usize, memo: &mut H::Memo, state: &P::State) {
        self.0.request(look_up, memo, state);
    }

    #[inline(always)]
    fn prefetch(&self, look_up: usize, memo: &H::Memo) {
        self.0.prefetch(look_up, memo);
    }

    #[inline(always)]
    fn receive(&self, look_up: usize, memo: &mut H::Memo) {
        self.0.receive(look_up, memo);
    }
}

/// A heuristic that falls back on zero if it says that it can overestimate. A list of cheapest
/// paths has no weaker guarantee to give.
pub struct IfAdmissible<H>(pub H);

impl<S: SearchSpace, H: Heuristic<S>> Heuristic<S> for IfAdmissible<H> {
    type Memo = H::Memo;

    #[inline(always)]
    fn init(&self, state: &S::State) -> H::Memo {
        self.0.init(state)
    }

    #[inline(always)]
    fn update(&self, parent: &H::Memo, action: &S::Action, child: &S::State) -> H::Memo {
        self.0.update(parent, action, child)
    }

    #[inline(always)]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.0.value(memo).map(|h| if self.0.is_admissible() { h } else { S::Cost::ZERO })
    }

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        self.0.is_incremental()
    }
}
