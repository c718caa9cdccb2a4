//! Checks of what a space promises beyond its three required methods.

use super::{Checker, Counterexample, Flaw, Verdict};
use crate::algorithms::bidirectional::is_action_mirrored;
use crate::run::{Total, onward_actions, successor};
use crate::space::hash::StateMap;
use crate::{Rank, SearchSpace, Unmake, Unrank};

impl<S: SearchSpace> Checker<'_, S> {
    /// States with one key agree on being a goal, and reach the same keys at the same least costs.
    /// Otherwise a search that keeps only one of them can lose solutions.
    pub fn key(&self) -> Verdict<S> {
        let space = self.space;
        let steps_of = |state: &S::State| -> Vec<_> {
            let steps = space.actions(state).map(|action| successor(space, state, action));
            // A step that stays at its key leads nowhere new.
            let onward = steps.filter(|(child, _)| space.key(child) != space.key(state));
            onward
                .filter_map(|(child, cost)| Some((child, Total::ZERO.plus(cost).ok()??)))
                .collect()
        };
        let covers = |steps: &[(S::State, Total<S::Cost>)],
                      others: &[(S::State, Total<S::Cost>)]| {
            others.iter().all(|(target, cost)| {
                let mut twins = steps.iter().filter(|step| space.key(&step.0) == space.key(target));
                twins.any(|step| !step.1.plainly_exceeds(*cost))
            })
        };
        let mut firsts = StateMap::default();
        self.each_state(Flaw::WrongKey, |state, _| {
            let first: &S::State = firsts.entry(space.key(state)).or_insert(state);
            if first == state {
                return None;
            }
            if space.is_goal(first) != space.is_goal(state) {
                return Some("a goal shares its key with a state that is none".to_owned());
            }
            let (ours, theirs) = (steps_of(state), steps_of(first));
            (!covers(&ours, &theirs) || !covers(&theirs, &ours))
                .then(|| "another state with this key has other successors or costs".to_owned())
        })
    }

    /// Every action can be taken back at the same cost. The space can then be its own backward
    /// form in a [`bidirectional`](crate::bidirectional()) search or for a [table](crate::table).
    pub fn reversible(&self) -> Verdict<S> {
        self.mirrored_by(self.space)
    }

    /// Wherever the space leads from A to B, `backward` leads from B to A at the same least cost.
    pub fn mirrored_by<B>(&self, backward: &B) -> Verdict<S>
    where
        B: SearchSpace<State = S::State, Cost = S::Cost>,
    {
        self.states.iter().try_for_each(|(state, _)| {
            let is_mirrored = |action: &S::Action| {
                is_action_mirrored(self.space, backward, state, action.clone(), usize::MAX)
            };
            let Some(action) = self.space.actions(state).find(|action| !is_mirrored(action)) else {
                return Ok(());
            };
            let detail = "there is no way back at the same cost".to_owned();
            Err(Counterexample {
                flaw: Flaw::Irreversible,
                state: state.clone(),
                action: Some(action),
                detail,
            })
        })
    }

    /// The space's overrides for speed, its [key](Self::key) among them, agree with `actions` and
    /// `apply`.
    pub fn shortcuts(&self) -> Verdict<S> {
        self.key()?;
        let space = self.space;
        let detached_differs = |state: &S::State, previous: Option<&S::Action>| {
            let step = |action| successor(space, state, action);
            let plain = onward_actions(space, state, previous).map(step);
            (!space.detached_actions(state, previous).map(step).eq(plain))
                .then(|| "the detached actions differ from the plain ones".to_owned())
        };
        self.each_state(Flaw::WrongShortcut, |state, _| detached_differs(state, None))?;
        self.each_action(Flaw::WrongShortcut, |state, action, child, cost| {
            let mut applied = state.clone();
            if space.apply(&mut applied, action.clone()) != cost || applied != *child {
                return Some("apply and apply_to_copy disagree".to_owned());
            }
            let mut pruned = space.actions(child).filter(|next| space.undoes(action, next));
            if pruned.any(|next| space.key(&successor(space, child, next).0) != space.key(state)) {
                return Some("an action is pruned as an undo but does not lead back".to_owned());
            }
            if cost < space.least_action_cost() {
                return Some(format!("a cost of {cost} is below the least action cost"));
            }
            detached_differs(child, Some(action))
        })
    }

    /// Ranks are in range, and equal exactly for equal keys.
    pub fn rank(&self) -> Verdict<S>
    where
        S: Rank,
    {
        let space = self.space;
        let (mut by_rank, mut by_key) = (StateMap::default(), StateMap::default());
        self.each_state(Flaw::WrongRank, |state, _| {
            let rank = space.rank(state);
            if rank >= space.rank_count() {
                Some(format!("the rank {rank} is not below {}", space.rank_count()))
            } else if space.key(by_rank.entry(rank).or_insert(state)) != space.key(state) {
                Some(format!("the rank {rank} belongs to another state too"))
            } else {
                let other = *by_key.entry(space.key(state)).or_insert(rank);
                (other != rank).then(|| format!("one key has the ranks {other} and {rank}"))
            }
        })
    }

    /// Unranking gives back each state's key, and `spread` marks exactly its successors.
    pub fn unrank(&self) -> Verdict<S>
    where
        S: Unrank,
    {
        self.rank()?;
        let space = self.space;
        let as_bits = |ranks: &mut dyn Iterator<Item = u64>| {
            let mut bits = vec![0u64; space.rank_count().div_ceil(64) as usize];
            ranks.for_each(|rank| bits[rank as usize / 64] |= 1 << (rank % 64));
            bits
        };
        let mut may_spread = true;
        self.each_state(Flaw::WrongUnrank, |state, _| {
            let rank = space.rank(state);
            if space.key(&space.unrank(rank)) != space.key(state) {
                return Some(format!("unranking {rank} gives another state"));
            }
            let mut spread = may_spread.then(|| as_bits(&mut std::iter::empty()))?;
            may_spread = space.spread(&as_bits(&mut std::iter::once(rank)), &mut spread);
            let mut ranks =
                space.actions(state).map(|next| space.rank(&successor(space, state, next).0));
            (may_spread && spread != as_bits(&mut ranks))
                .then(|| "spreading marks other states than the successors".to_owned())
        })
    }

    /// Making a move does what applying it does, and unmaking it restores the state.
    pub fn unmake(&self) -> Verdict<S>
    where
        S: Unmake,
    {
        self.each_action(Flaw::WrongUnmake, |state, action, child, cost| {
            let mut moved = state.clone();
            let (made_cost, undo) = self.space.make(&mut moved, action.clone());
            if moved != *child || made_cost != cost {
                return Some("make and apply disagree".to_owned());
            }
            self.space.unmake(&mut moved, undo);
            (moved != *state).then(|| "unmake does not restore the state".to_owned())
        })
    }
}
