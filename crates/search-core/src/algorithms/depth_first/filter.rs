//! Which moves a walk tries from a node.

use super::duplicates::DuplicatePolicy;
use super::part::Part;
use super::pass::Node;
use super::pruning::{History, MovePruning};
use crate::SearchSpace;
use crate::run::successor;

/// What a walk leaves out, beside the undo.
pub(crate) struct Filter<'a, State> {
    pruning: Option<&'a MovePruning>,
    part: Option<&'a Part<State>>,
}

impl<State> Clone for Filter<'_, State> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State> Copy for Filter<'_, State> {}

impl<'a, State> Filter<'a, State> {
    pub const NONE: Self = Self { pruning: None, part: None };

    /// Beside a policy that remembers states, either could lose solutions.
    pub fn beside<S: SearchSpace, D: DuplicatePolicy<S>>(
        pruning: Option<&'a MovePruning>,
        part: Option<&'a Part<State>>,
    ) -> Self {
        if D::ALLOWS_MOVE_PRUNING { Self { pruning, part } } else { Self::NONE }
    }

    pub fn is_none(self) -> bool {
        self.pruning.is_none() && self.part.is_none()
    }

    /// The actions that are left, each with the history that it leads to.
    #[inline]
    pub fn actions<'n, S: SearchSpace<State = State>, Memo>(
        self,
        space: &'n S,
        Node { state, previous, history, depth, .. }: &'n Node<S, Memo>,
    ) -> impl Iterator<Item = (S::Action, History)>
    where
        State: 'n,
    {
        let rules = self.pruning.map_or(&[][..], |pruning| pruning.after(*history));
        let part = self.part.filter(|part| part.depth == depth + 1);
        space.actions(state).enumerate().filter_map(move |(position, action)| {
            let history = History::after(rules, space.move_number(&action, position));
            let is_left = history != History::REDUNDANT
                && !previous.as_ref().is_some_and(|previous| space.undoes(previous, &action))
                && part.is_none_or(|part| leads_into(part, space, state, action.clone()));
            is_left.then_some((action, history))
        })
    }
}

#[cold]
fn leads_into<S: SearchSpace>(
    part: &Part<S::State>,
    space: &S,
    state: &S::State,
    action: S::Action,
) -> bool {
    (part.holds)(&successor(space, state, action).0)
}
