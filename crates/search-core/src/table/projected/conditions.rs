//! What a plan's space and closures must be like for its table to be admissible.

use super::{Plan, Reached};
use crate::heuristic::origin::Assumed;
use crate::run::audit::GOAL_CURE;
use crate::run::sample::sample;
use crate::space::hash::{StateMap, hash_key};
use crate::table::faults::{goal_not_given, no_way_back, other_successors};
use crate::{Error, SearchSpace};
use indexmap::IndexSet;

const SAMPLED_STATES: usize = 1000;

const BACKWARD_CURE: &str = "Plan the table on a space of backward moves, such as Sokoban's pulls, and call \
    `Plan::backward`. With `Plan::counting`, count a move and its inverse alike.";

/// A condition that fails at some state.
pub(crate) enum Breach<State> {
    /// On the move to this state.
    NoWayBack(State),
    /// The first state has a move to the second. The third has the first's projection, and no such move.
    OtherSuccessors([State; 3]),
    GoalNotGiven,
}

impl<S: SearchSpace> Plan<'_, S> {
    /// What `action` counts in this table.
    pub(crate) fn share_of(&self, state: &S::State, action: S::Action) -> u64 {
        let mut child = state.clone();
        let counts = self.apply(&mut child, action).unwrap_or(0);
        if (self.look_alike)(state, &child) { 0 } else { counts }
    }

    /// The successors with another projection, each at what its action counts.
    fn steps(&self, state: &S::State) -> Vec<Reached<S::State>> {
        let mut steps = Vec::new();
        if self.add_successors(state, 0, &mut steps).is_err() {
            // Whoever found this state has reported its invalid cost, or the build will.
            steps.clear();
        }
        steps.retain(|step| !(self.look_alike)(state, &step.state));
        steps
    }

    fn covers(&self, steps: &[Reached<S::State>], wanted: &Reached<S::State>) -> bool {
        let mut likely = steps.iter().filter(|step| step.hash == wanted.hash);
        likely.any(|step| {
            step.distance <= wanted.distance && (self.look_alike)(&step.state, &wanted.state)
        })
    }

    /// The first of `states` at which a condition fails.
    pub(crate) fn first_breach<'s>(
        &'s self,
        states: impl Iterator<Item = &'s S::State>,
    ) -> Option<(&'s S::State, Breach<S::State>)> {
        let knows_goals = self.knows_goals();
        // The first state of each projection, by hash, and whether it is a given goal.
        let mut firsts = StateMap::<u64, Vec<(&S::State, bool)>>::default();
        let goals = self.goals.iter().map(|goal| (goal, true));
        goals.chain(states.map(|state| (state, false))).find_map(|(state, is_given)| {
            let hash = (self.hash)(state);
            let alike = firsts.entry(hash).or_default();
            let found = alike.iter().copied().find(|(first, _)| (self.look_alike)(first, state));
            let (first, is_given) = found.unwrap_or((state, is_given));
            alike.extend(found.is_none().then_some((first, is_given)));

            let ours = self.steps(state);
            let has_way_back = |step: &Reached<S::State>| {
                let back = Reached { state: state.clone(), hash, distance: step.distance };
                self.covers(&self.steps(&step.state), &back)
            };
            let unmatched =
                |from: &S::State, steps: &[Reached<_>], twin: &S::State, others: &[_]| {
                    let step = steps.iter().find(|step| !self.covers(others, step))?;
                    Some([from, &step.state, twin].map(S::State::clone))
                };
            let difference = (first != state).then(|| self.steps(first)).and_then(|theirs| {
                unmatched(state, &ours, first, &theirs)
                    .or_else(|| unmatched(first, &theirs, state, &ours))
            });
            if knows_goals && self.space.is_goal(state) && !is_given {
                Some((state, Breach::GoalNotGiven))
            } else if let Some(states) = difference {
                Some((state, Breach::OtherSuccessors(states)))
            } else {
                let one_way = ours.iter().find(|step| !self.is_backward && !has_way_back(step))?;
                Some((state, Breach::NoWayBack(one_way.state.clone())))
            }
        })
    }

    /// A backward space need not say what the puzzle's goals are.
    pub(super) fn knows_goals(&self) -> bool {
        !self.is_backward || self.goals.iter().all(|goal| self.space.is_goal(goal))
    }

    pub(crate) fn is_backward(&self) -> bool {
        self.is_backward
    }

    /// Some of the states that the build walks.
    pub(crate) fn sample(&self) -> Result<IndexSet<S::State>, Error> {
        sample(self.space, self.goals.iter().take(SAMPLED_STATES / 4).cloned(), SAMPLED_STATES, 0)
    }

    pub(super) fn spot_check(&self) -> Result<(), Error> {
        match self.first_breach(self.sample()?.iter()) {
            None if self.goals.is_empty() => {
                Err(Error::unsound("the table was given no goal".into(), GOAL_CURE))
            }
            None => Ok(()),
            Some((from, Breach::NoWayBack(to))) => Err(self.no_way_back(from, &to)),
            Some((_, Breach::OtherSuccessors(states))) => {
                Err(other_successors(self.space, states.each_ref()))
            }
            Some((goal, Breach::GoalNotGiven)) => Err(goal_not_given(goal)),
        }
    }

    pub(super) fn no_way_back(&self, from: &S::State, to: &S::State) -> Error {
        let doubt = Assumed::PROJECTION.cures().filter(|_| self.is_projected);
        no_way_back(
            self.space,
            from,
            to,
            &[BACKWARD_CURE].into_iter().chain(doubt).collect::<Vec<_>>().join(" "),
        )
    }

    /// A hash of the plan's behaviour on a sample. It changes with nearly any change to the moves or
    /// the closures, and with any to how this compiler and this machine hash a projection.
    pub(super) fn fingerprint(&self) -> Result<u64, Error> {
        let mut print = hash_key(&(self.bytes as u64, self.least_step()));
        let mut add = |hash: u64, number: u64| print = hash_key(&(print, hash, number));
        self.goals.iter().for_each(|goal| add((self.hash)(goal), 0));
        for state in &self.sample()? {
            self.steps(state).iter().for_each(|step| add(step.hash, step.distance));
        }
        Ok(print)
    }
}
