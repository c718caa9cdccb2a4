//! Which moves a walk tries from a node, and where it ends.

use super::duplicates::DuplicatePolicy;
use super::part::Part;
use super::pass::Node;
use super::pruning::{History, MovePruning};
use crate::SearchSpace;
use crate::run::{OnSpace, onward_actions, successor};

/// What a walk leaves out, beside the undo.
pub(crate) struct Filter<'a, State> {
    pruning: Option<&'a MovePruning>,
    part: Option<&'a Part<State>>,
    /// Takes the place of the space's goal.
    subgoal: Option<&'a Subgoal<'a, State>>,
}

pub(crate) type Subgoal<'a, State> = dyn Fn(&State) -> bool + Sync + 'a;

impl<State> Clone for Filter<'_, State> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State> Copy for Filter<'_, State> {}

impl<'a, State> Filter<'a, State> {
    pub const NONE: Self = Self { pruning: None, part: None, subgoal: None };

    /// Beside a policy that remembers states, either could lose solutions.
    pub fn beside<S: SearchSpace, D: DuplicatePolicy<S>>(
        pruning: Option<&'a MovePruning>,
        part: Option<&'a Part<State>>,
    ) -> Self {
        if D::ALLOWS_MOVE_PRUNING { Self { pruning, part, subgoal: None } } else { Self::NONE }
    }

    pub fn is_none(self) -> bool {
        self.pruning.is_none() && self.part.is_none() && self.subgoal.is_none()
    }

    pub fn up_to(self, subgoal: &'a Subgoal<'a, State>) -> Self {
        Self { subgoal: Some(subgoal), ..self }
    }

    #[inline]
    pub fn is_goal(self, space: &impl SearchSpace<State = State>, state: &State) -> bool {
        self.subgoal.map_or_else(|| space.is_goal(state), |is_subgoal| is_subgoal(state))
    }

    /// A search whose audit knows what is left out.
    pub fn search<S: SearchSpace<State = State>, H, E>(
        self,
        space: &'a S,
        heuristic: H,
        engine: E,
    ) -> OnSpace<'a, S, H, E> {
        let pruning = self.pruning.map(|pruning| pruning as _);
        OnSpace { pruning, is_part: self.part.is_some(), ..OnSpace::new(space, heuristic, engine) }
    }

    /// Hands each action that is left to `take`, with its position and the history that it leads to.
    #[inline]
    pub fn each_action<S: SearchSpace<State = State>, Memo, E>(
        self,
        space: &S,
        Node { state, previous, history, depth, .. }: &Node<S, Memo>,
        mut take: impl FnMut(usize, S::Action, History) -> Result<(), E>,
    ) -> Result<(), E> {
        let rules = self.pruning.map_or(&[][..], |pruning| pruning.after(*history));
        let part = self.part.filter(|part| part.depth == depth + 1);
        // A tuned space leaves the undo out sooner than a test can, but that loses the positions.
        let needs_positions = |last: &&S::Action| {
            self.pruning.is_some() && space.move_number(last, usize::MAX) == usize::MAX
        };
        let tested = previous.as_ref().filter(needs_positions);
        let left_out = previous.as_ref().filter(|_| tested.is_none());
        for (position, action) in onward_actions(space, state, left_out).enumerate() {
            let history = History::after(rules, space.move_number(&action, position));
            if history != History::REDUNDANT
                && !tested.is_some_and(|last| space.undoes(last, &action))
                && part.is_none_or(|part| leads_into(part, space, state, action.clone()))
            {
                take(position, action, history)?;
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
