//! Finding the states to check, and their costs to a goal.

use super::{Checker, ExploreError};
use crate::run::sample::{add_nearest, sample, steps};
use crate::{Limits, SearchSpace, distances, from_fn};
use indexmap::IndexSet;

impl<'a, S: SearchSpace> Checker<'a, S> {
    /// Finds all states that `starts` can reach, if there are at most `max_states`, and their true
    /// costs to a goal. It uses only `actions`, `apply` and `is_goal`.
    pub fn explore(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        max_states: usize,
    ) -> Result<Self, ExploreError> {
        let mut states: IndexSet<_> = starts.into_iter().collect();
        add_nearest(space, &mut states, max_states.saturating_add(1))
            .map_err(ExploreError::Search)?;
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
        let states = sample(space, starts, count, seed).map_err(ExploreError::Search)?;
        Self::of_states(space, states)
    }

    fn of_states(space: &'a S, states: IndexSet<S::State>) -> Result<Self, ExploreError> {
        let (mut incoming, mut is_complete) = (vec![Vec::new(); states.len()], true);
        for (number, state) in states.iter().enumerate() {
            for (child, cost) in steps(space, state).map_err(ExploreError::Search)? {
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
