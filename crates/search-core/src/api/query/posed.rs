//! A query's parts as the space and the heuristic that an engine takes.

use super::closure::Call;
use super::source::{ActionOf, CostOf, Source, WithGoals};
use crate::cost::Arithmetic;
use crate::heuristic::Hooks;
use crate::{Dominance, Heuristic, SearchSpace};
use std::hash::Hash;

pub trait Goal<P: Source> {
    fn is_met(&self, source: &P, state: &P::State) -> bool;

    #[inline]
    fn dominance(source: &P) -> impl Dominance<P::State> {
        source.added_dominance()
    }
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
    #[inline]
    fn is_met(&self, source: &P, state: &P::State) -> bool {
        source.space().is_goal(state)
    }

    #[inline]
    fn dominance(source: &P) -> impl Dominance<P::State> {
        source.dominance()
    }
}

impl<P: WithGoals> HasGoal<P> for OwnGoal {}

#[derive(Clone)]
pub struct FnGoal<F>(pub F);

impl<P: Source, F: Call<P::State, Output = bool>> Goal<P> for FnGoal<F> {
    #[inline]
    fn is_met(&self, _: &P, state: &P::State) -> bool {
        self.0.call(state)
    }
}

impl<P: Source, F: Call<P::State, Output = bool>> HasGoal<P> for FnGoal<F> {}

/// A source's space with the query's goal.
pub struct Posed<P: Source, G> {
    pub source: P,
    pub goal: G,
    /// It is empty unless the query asks for the nearest path.
    pub starts_for_nearest: Vec<P::State>,
}

impl<P: Source, G: Goal<P>> SearchSpace for Posed<P, G> {
    type State = P::State;
    type Action = ActionOf<P>;
    type Cost = CostOf<P>;

    const HAS_UNDO: bool = P::Space::HAS_UNDO;
    const IS_REPLAYED: bool = P::Space::IS_REPLAYED;

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.goal.is_met(&self.source, state)
    }

    #[inline]
    fn actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        self.source.space().actions(state)
    }

    #[inline]
    fn apply(&self, state: &mut P::State, action: Self::Action) -> Self::Cost {
        self.source.space().apply(state, action)
    }

    #[inline]
    fn apply_to_copy(&self, state: &P::State, action: Self::Action) -> (P::State, Self::Cost) {
        let (child, cost) = self.source.space().apply_to_copy(state, action);
        if !cost.is_valid() {
            self.source.report_invalid_cost(state, &child, cost);
        }
        (child, cost)
    }

    #[inline]
    fn undoes(&self, previous: &Self::Action, action: &Self::Action) -> bool {
        self.source.space().undoes(previous, action)
    }

    #[inline]
    fn move_number(&self, action: &Self::Action, position: usize) -> usize {
        self.source.space().move_number(action, position)
    }

    #[inline]
    fn detached_actions<'a>(
        &'a self,
        state: &P::State,
        previous: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> + use<'a, P, G> {
        self.source.space().detached_actions(state, previous)
    }

    #[inline]
    fn key<'s>(&self, state: &'s P::State) -> impl Eq + Hash + use<'s, P, G> {
        self.source.space().key(state)
    }

    #[inline]
    fn dominance(&self) -> impl Dominance<P::State> {
        G::dominance(&self.source)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.source.space().heap_bytes(state)
    }

    fn least_action_cost(&self) -> Self::Cost {
        self.source.space().least_action_cost()
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.source.space().has_failed()
    }
}

/// A heuristic of a source's space, as one of the [`Posed`] space.
#[derive(Clone)]
pub struct Lifted<H>(pub H);

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> Heuristic<Posed<P, G>> for Lifted<H> {
    type Memo = H::Memo;

    #[inline]
    fn init(&self, state: &P::State) -> H::Memo {
        self.0.init(state)
    }

    #[inline]
    fn update(&self, parent: &H::Memo, action: &ActionOf<P>, child: &P::State) -> H::Memo {
        self.0.update(parent, action, child)
    }

    #[inline]
    fn value(&self, memo: &H::Memo) -> Option<CostOf<P>> {
        self.0.value(memo)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }

    #[inline]
    fn moves_left(&self, memo: &H::Memo, state: &P::State) -> Option<u32> {
        self.0.moves_left(memo, state)
    }

    #[inline]
    fn foresee(&self, parent: &H::Memo, action: &ActionOf<P>) {
        self.0.foresee(parent, action);
    }

    #[inline]
    fn hooks(&self) -> Hooks<'_, P::State, H::Memo> {
        self.0.hooks()
    }
}
