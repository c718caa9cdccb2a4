//! Finding the states to check, and their costs to a goal.

use super::{Checker, ExploreError};
use crate::engine::Total;
use crate::engine::hash::hash_key;
use crate::{Limits, SearchSpace, distances, from_fn};
use indexmap::IndexSet;

/// The lengths of a sample's random walks double up to 2 to this power, and then begin again.
const LONGEST_WALK_BITS: u64 = 10;

impl<'a, S: SearchSpace> Checker<'a, S> {
    /// Finds all states that `starts` can reach, if there are at most `max_states`, and their true
    /// costs to a goal. It uses only `actions`, `apply` and `is_goal`.
    pub fn explore(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        max_states: usize,
    ) -> Result<Self, ExploreError> {
        let mut states: IndexSet<_> = starts.into_iter().collect();
        add_nearest(space, &mut states, max_states.saturating_add(1))?;
        if states.len() > max_states {
            return Err(ExploreError::TooLarge);
        }
        Self::of_states(space, states)
    }

    /// Takes about `count` states of a space too large to explore: half of them nearest to `starts`,
    /// and half along random walks from there. The same `seed` gives the same sample.
    ///
    /// A counterexample in a sample is real, but a pass proves nothing. An estimate is held against
    /// the paths to a goal within the sample, so put a goal among the starts if moves can be undone.
    ///
    /// ```
    /// use search_core::{check::Checker, from_fn};
    ///
    /// let endless = from_fn(|&n: &i64| [(n + 1, 1u64), (n - 1, 1)], |&n| n == 0);
    /// let checker = Checker::sample(&endless, [0], 1000, 7)?;
    /// assert!(checker.admissible(&|n: &i64| n.unsigned_abs()).is_ok());
    /// assert!(checker.admissible(&|n: &i64| n.unsigned_abs().pow(2) / 100).is_err());
    /// # Ok::<(), search_core::check::ExploreError>(())
    /// ```
    pub fn sample(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        count: usize,
        seed: u64,
    ) -> Result<Self, ExploreError> {
        let mut states: IndexSet<_> = starts.into_iter().collect();
        add_nearest(space, &mut states, count / 2)?;
        let mut draws = 0u64;
        let mut random_below = |bound: usize| {
            draws += 1;
            (hash_key(&hash_key(&(seed, draws))) % bound as u64) as usize
        };
        // Walks may keep to known states, so their steps are limited too.
        let mut steps_left = count.saturating_mul(8);
        for walk in 0.. {
            if states.is_empty() || states.len() >= count || steps_left == 0 {
                break;
            }
            let mut state = states[random_below(states.len())].clone();
            for _ in 0..steps_left.min(count - states.len()).min(2 << (walk % LONGEST_WALK_BITS)) {
                steps_left -= 1;
                let mut children = steps(space, &state)?;
                if children.is_empty() {
                    break;
                }
                state = children.swap_remove(random_below(children.len())).0;
                states.insert(state.clone());
            }
        }
        Self::of_states(space, states)
    }

    fn of_states(space: &'a S, states: IndexSet<S::State>) -> Result<Self, ExploreError> {
        let (mut incoming, mut is_complete) = (vec![Vec::new(); states.len()], true);
        for (number, state) in states.iter().enumerate() {
            for (child, cost) in steps(space, state)? {
                match states.get_index_of(&child) {
                    Some(index) => incoming[index].push((number, cost)),
                    None => is_complete = false,
                }
            }
        }
        let backward = from_fn(|&number: &usize| incoming[number].iter().copied(), |_| false);
        let goals = (0..states.len()).filter(|&number| space.is_goal(&states[number]));
        let costs = distances(&backward, goals, &Limits::none()).map_err(ExploreError::Search)?;
        if costs.stopped().is_some() {
            return Err(ExploreError::TooLarge);
        }
        let states = states.into_iter().zip(0..).map(|(state, number)| (state, costs.get(&number)));
        Ok(Self { space, states: states.collect(), is_complete })
    }
}

/// Adds successors breadth first, until there are no more or `states` holds at least `count`.
fn add_nearest<S: SearchSpace>(
    space: &S,
    states: &mut IndexSet<S::State>,
    count: usize,
) -> Result<(), ExploreError> {
    let mut next = 0;
    while next < states.len() && states.len() < count {
        states.extend(steps(space, &states[next])?.into_iter().map(|(child, _)| child));
        next += 1;
    }
    Ok(())
}

/// The successors of `state` that no wall bars, with their costs.
fn steps<S: SearchSpace>(
    space: &S,
    state: &S::State,
) -> Result<Vec<(S::State, S::Cost)>, ExploreError> {
    let mut steps = Vec::new();
    for action in space.actions(state) {
        let mut child = state.clone();
        let cost = space.apply(&mut child, action);
        steps.extend(Total::ZERO.plus(cost).map_err(ExploreError::Search)?.map(|_| (child, cost)));
    }
    Ok(steps)
}
