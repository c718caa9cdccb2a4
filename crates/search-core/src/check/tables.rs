//! Checks of the conditions under which tables and move pruning are sound.

use super::{Checker, Counterexample, Flaw, Verdict};
use crate::cost::Arithmetic;
use crate::run::{Total, successor};
use crate::table::{Breach, Plan};
use crate::{Limits, MovePruning, SearchSpace};

/// In a sample, the most sequences that are tried from one state.
const SEQUENCES_PER_STATE: usize = 100_000;

impl<S: SearchSpace> Checker<'_, S> {
    /// The plan's table is admissible: its moves can be taken back, states with one projection have
    /// successors with the same projections and costs, and it was given every goal.
    ///
    /// It looks at the states that the plan walks too. If it [is complete](Self::is_complete), it
    /// also builds the table, and holds it against the true costs.
    pub fn table(&self, plan: &Plan<S>) -> Verdict<S>
    where
        S: SearchSpace<State: Send + Sync> + Sync,
    {
        let walked = plan.sample().unwrap_or_default();
        let ours = self.states.iter().map(|(state, _)| state).filter(|_| !plan.is_backward());
        let Some((state, breach)) = plan.first_breach(ours.chain(&walked)) else {
            self.each_action(Flaw::WrongShortcut, |_, _, _, cost| {
                (cost < self.space.least_action_cost())
                    .then(|| format!("a cost of {cost} is below the least action cost"))
            })?;
            return if self.is_complete { self.built_table(plan) } else { Ok(()) };
        };
        let (flaw, detail) = match breach {
            Breach::NoWayBack(_) => {
                (Flaw::Irreversible, "a move has no way back that counts the same")
            }
            Breach::OtherSuccessors(_) => (
                Flaw::WrongProjection,
                "another state with this projection has other projected successors or costs",
            ),
            Breach::GoalNotGiven => {
                (Flaw::WrongProjection, "no given goal has this goal's projection")
            }
        };
        Err(Counterexample { flaw, state: state.clone(), action: None, detail: detail.to_owned() })
    }

    fn built_table(&self, plan: &Plan<S>) -> Verdict<S>
    where
        S: SearchSpace<State: Send + Sync> + Sync,
    {
        match plan.build(&Limits::none()) {
            Ok(table) => self.admissible(&table),
            Err(error) => self.each_state(Flaw::WrongProjection, |_, _| Some(error.to_string())),
        }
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
            match pruning.lost_sequence(self.space, state, &mut { budget }) {
                Ok(lost) => Some(format!(
                    "the moves {:?} are pruned, but no earlier ones do as well",
                    lost?.0
                )),
                Err(error) => Some(error.to_string()),
            }
        })
    }
}
