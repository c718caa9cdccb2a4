//! Checks of the conditions under which tables and move pruning are sound.

use super::{Checker, Counterexample, Flaw, Verdict};
use crate::cost::Arithmetic;
use crate::run::{Total, successor};
use crate::table::{Breach, Plan};
use crate::{MovePruning, SearchSpace};

/// In a sample, the most sequences that are tried from one state.
const SEQUENCES_PER_STATE: usize = 100_000;

impl<S: SearchSpace> Checker<'_, S> {
    /// The plan's table is admissible: its moves can be taken back, states with one projection have
    /// successors with the same projections and costs, and it was given every goal.
    pub fn table(&self, plan: &Plan<S>) -> Verdict<S> {
        let Some((state, breach)) = plan.first_breach(self.states.iter().map(|(state, _)| state))
        else {
            return self.each_action(Flaw::WrongShortcut, |_, _, _, cost| {
                (cost < self.space.least_action_cost())
                    .then(|| format!("a cost of {cost} is below the least action cost"))
            });
        };
        let (flaw, detail) = match breach {
            Breach::NoWayBack => {
                (Flaw::Irreversible, "a move has no way back that counts the same")
            }
            Breach::OtherSuccessors => (
                Flaw::WrongProjection,
                "another state with this projection has other projected successors or costs",
            ),
            Breach::GoalNotGiven => {
                (Flaw::WrongProjection, "no given goal has this goal's projection")
            }
        };
        Err(Counterexample { flaw, state: state.clone(), action: None, detail: detail.to_owned() })
    }

    /// No action counts in the tables of two of the plans, so they may be added.
    pub fn counted_once<'p, 'a: 'p>(
        &self,
        plans: impl IntoIterator<Item = &'p Plan<'a, S>>,
    ) -> Verdict<S>
    where
        S: 'a,
    {
        let plans: Vec<_> = plans.into_iter().collect();
        self.each_action(Flaw::CountedTwice, |state, action, _, _| {
            let mut counting =
                (0..plans.len()).filter(|&n| plans[n].share_of(state, action.clone()) > 0);
            let (first, second) = counting.next().zip(counting.next())?;
            Some(format!("the tables {first} and {second} both count an action"))
        })
    }

    /// The image of a goal is a goal, and that of a move is a move at no greater cost. So no image is
    /// farther from a goal than its state. Other such maps are left to
    /// [`admissible`](Self::admissible), such as the inverse of a permutation.
    pub fn symmetry(&self, image: impl Fn(&S::State) -> S::State) -> Verdict<S> {
        let space = self.space;
        self.each_state(Flaw::WrongSymmetry, |state, _| {
            (space.is_goal(state) && !space.is_goal(&image(state)))
                .then(|| "the image of a goal is none".to_owned())
        })?;
        self.each_action(Flaw::WrongSymmetry, |state, _, child, cost| {
            let (from, to) = (image(state), image(child));
            let mut steps = space.actions(&from).map(|action| successor(space, &from, action));
            let total = |cost: S::Cost| Total::<S::Cost>::from_code(cost.to_code());
            let is_mirrored = from == to
                || steps.any(|step| step.0 == to && !total(step.1).plainly_exceeds(total(cost)));
            (!is_mirrored).then(|| "no move as cheap leads from one image to the other".to_owned())
        })
    }

    /// Each sequence that is pruned is [redundant](MovePruning) wherever it is legal.
    pub fn pruning(&self, pruning: &MovePruning) -> Verdict<S> {
        let budget = if self.is_complete { usize::MAX } else { SEQUENCES_PER_STATE };
        self.each_state(Flaw::WrongPruning, |state, _| {
            match pruning.lost_sequence(self.space, state, budget) {
                Ok(lost) => Some(format!(
                    "the moves {:?} are pruned, but no earlier ones do as well",
                    lost?
                )),
                Err(error) => Some(error.to_string()),
            }
        })
    }
}
