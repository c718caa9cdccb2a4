//! What a plan's space and closures must be like for its table to be admissible.

use super::{Plan, Reached};
use crate::run::sample::sample;
use crate::space::hash::{StateMap, hash_key};
use crate::{Error, SearchSpace};
use indexmap::IndexSet;

const SAMPLED_STATES: usize = 1000;

/// A condition that fails at some state.
#[derive(Clone, Copy)]
pub(crate) enum Breach {
    NoWayBack,
    OtherSuccessors,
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
    ) -> Option<(&'s S::State, Breach)> {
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
            let includes = |all: &[_], some: &[_]| some.iter().all(|step| self.covers(all, step));
            let differ = |theirs: Vec<_>| !includes(&ours, &theirs) || !includes(&theirs, &ours);
            if self.space.is_goal(state) && !is_given {
                Some((state, Breach::GoalNotGiven))
            } else if first != state && differ(self.steps(first)) {
                Some((state, Breach::OtherSuccessors))
            } else {
                (!ours.iter().all(has_way_back)).then_some((state, Breach::NoWayBack))
            }
        })
    }

    fn sample(&self) -> Result<IndexSet<S::State>, Error> {
        sample(self.space, self.goals.iter().take(SAMPLED_STATES / 4).cloned(), SAMPLED_STATES, 0)
    }

    pub(super) fn spot_check(&self) -> Result<(), Error> {
        match self.first_breach(self.sample()?.iter()) {
            None if !self.goals.is_empty() => Ok(()),
            Some((_, Breach::NoWayBack)) => Err(Error::Irreversible),
            _ => Err(Error::UnsoundProjection),
        }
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
