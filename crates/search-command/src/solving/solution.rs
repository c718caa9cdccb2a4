//! A puzzle's path, as an answer shows it.

use super::answer::Steps;
use crate::{Amount, Puzzle};
use search_core::PathOf;
use std::sync::Arc;

pub(super) struct Solution<P: Puzzle> {
    pub puzzle: Arc<P>,
    pub start: P::State,
    pub path: Option<PathOf<P>>,
}

impl<P: Puzzle> Solution<P> {
    /// Its cost, and whether that meets the bound. A search may have run on a variant with other
    /// costs, so the moves are priced again.
    pub fn price(&self, lower_bound: P::Cost) -> (Option<Amount>, bool) {
        let Some(path) = &self.path else { return (None, false) };
        let sum: f64 = (0..).map_while(|index| self.cost(index)).fold(0.0, |sum, cost| sum + cost);
        let claimed = Amount::new(path.cost);
        if (sum - claimed.to_f64()).abs() > 1e-6 * sum {
            return (Some(Amount::new(sum)), false);
        }
        (Some(claimed), path.cost <= lower_bound)
    }

    fn step(&self, index: usize) -> Option<(&P::State, &P::Action)> {
        let path = self.path.as_ref()?;
        path.states.get(index).zip(path.actions.get(index))
    }
}

impl<P: Puzzle> Steps for Solution<P> {
    fn notation(&self, index: usize) -> Option<String> {
        self.step(index).map(|(before, action)| self.puzzle.write_move(before, action))
    }

    fn cost(&self, index: usize) -> Option<f64> {
        let (before, action) = self.step(index)?;
        Some(Amount::new(self.puzzle.apply_to_copy(before, action.clone()).1).to_f64())
    }

    fn drawing(&self, index: usize) -> Option<String> {
        let state = self.path.as_ref().map_or(Some(&self.start), |path| path.states.get(index));
        Some(self.puzzle.draw(state?)?.trim_end_matches('\n').to_owned())
    }
}
