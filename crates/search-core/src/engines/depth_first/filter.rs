//! Which moves a walk tries from a node.

use super::part::Part;
use super::pruning::{History, MovePruning};
use super::walk::Node;
use crate::SearchSpace;
use crate::duplicates::DuplicatePolicy;
use crate::engine::successor;
use crate::puzzle::space::result_needs_drop;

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

    /// Hands each action that is left to `take`, with the history that it leads to.
    #[inline(always)]
    pub fn each_action<S: SearchSpace<State = State>, Memo, E>(
        self,
        space: &S,
        Node { state, previous, history, depth, .. }: &Node<S, Memo>,
        mut take: impl FnMut(S::Action, History) -> Result<(), E>,
    ) -> Result<(), E> {
        let rules = self.pruning.map_or(&[][..], |pruning| pruning.after(*history));
        let part = self.part.filter(|part| part.depth == depth + 1);
        macro_rules! offer {
            ($action:ident, $position:expr) => {
                let history = History::after(rules, space.move_number(&$action, $position));
                if history != History::REDUNDANT
                    && part.is_none_or(|part| leads_into(part, space, state, $action.clone()))
                {
                    take($action, history)?;
                }
            };
        }
        // A tuned space leaves the undo out sooner than a filter can, but that loses the positions.
        let numbers_its_moves = |action| space.move_number(action, usize::MAX) != usize::MAX;
        let detached = || space.detached_actions(state, previous.as_ref());
        if !result_needs_drop(&detached) && previous.as_ref().is_some_and(numbers_its_moves) {
            for action in detached() {
                offer!(action, usize::MAX);
            }
            return Ok(());
        }
        for (position, action) in space.actions(state).enumerate() {
            if !previous.as_ref().is_some_and(|previous| space.undoes(previous, &action)) {
                offer!(action, position);
            }
        }
        Ok(())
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
