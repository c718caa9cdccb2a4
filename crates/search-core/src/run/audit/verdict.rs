//! Holds a search's estimates and claims against a sample. Each fault rests on a real path to a goal,
//! so a table that is merely inconsistent passes.

use super::sample::{Sample, Way};
use super::view::View;
use crate::Error;
use crate::heuristic::origin::Assumed;

pub(crate) const GOAL_CURE: &str = "Build the table from all the goals of this search.";
pub(crate) const PRUNING_CURE: &str = "Learn the rules from this state too (on a map with walls, from every cell), or do without pruning.";

/// What a search says of its starts, in the unit that it counts.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// Infinite for "no solution".
    pub lower_bound: f64,
    /// Infinite without a solution.
    pub best: f64,
    /// The share of a sum that rounding may account for.
    pub rounding: f64,
    /// `None` if it has used no tables.
    pub assumed: Option<Assumed>,
}

impl Claim {
    pub fn agrees_with(&self, true_cost: f64) -> bool {
        !self.exceeds(self.lower_bound, true_cost) && !self.exceeds(true_cost, self.best)
    }

    fn exceeds(&self, cost: f64, other: f64) -> bool {
        cost > other * (1.0 + self.rounding)
    }

    /// Returns each state's way to a goal, if none refutes the claim or an estimate.
    pub fn judge(&self, sample: &mut Sample, view: &mut dyn View) -> Result<Vec<Way>, Error> {
        let ways = sample.ways(view);
        let nearest = |a: &usize, b: &usize| {
            ways[*a].cost.total_cmp(&ways[*b].cost).then(ways[*a].moves.cmp(&ways[*b].moves))
        };
        let start = sample.starts.iter().copied().min_by(nearest);
        let refuted = start.filter(|&start| self.exceeds(self.lower_bound, ways[start].cost));
        if self.assumed.is_none() && refuted.is_none() {
            return Ok(ways);
        }
        let is_overestimated = |&state: &usize| {
            ways[state].cost.is_finite() && self.exceeds(view.estimate(state), ways[state].cost)
        };
        match ((0..ways.len()).filter(is_overestimated).min_by(nearest), refuted) {
            // Whether a heuristic of their own may overestimate is for users to say.
            (Some(_), _) if self.assumed.is_none() && self.lower_bound.is_finite() => Ok(ways),
            (Some(state), _) => Err(self.overestimate(sample, view, &ways, state)),
            (None, Some(start)) => Err(self.missed_solution(sample, view, &ways, start)),
            (None, None) => Ok(ways),
        }
    }

    fn cures(&self) -> String {
        let assumed = self.assumed.map(|assumed| assumed.cures().collect::<Vec<_>>().join(" "));
        assumed.unwrap_or_else(|| "Check the heuristic, and the space's `undoes` and `key`.".into())
    }

    /// The nearest such state, so its first move is the one that the tables do not allow for.
    fn overestimate(
        &self,
        sample: &mut Sample,
        view: &mut dyn View,
        ways: &[Way],
        state: usize,
    ) -> Error {
        let (shown, cost) = (view.show(state), ways[state].cost);
        let said = match view.estimate(state) {
            f64::INFINITY => format!("the heuristic takes the state {shown} for a dead end"),
            estimate => format!("the heuristic estimates {estimate} at the state {shown}"),
        };
        let Some(step) = sample.first_move(view, ways, state) else {
            return Error::unsound(
                format!("{said}, which is a goal"),
                format!("{GOAL_CURE} {}", self.cures()),
            );
        };
        let (position, to) = (step.position, view.show(step.to));
        let finding = format!(
            "{said}, but its move {position}, to {to}, begins a way to a goal that costs {cost}"
        );
        Error::unsound(finding, self.cures())
    }

    /// Sound pruning keeps the earliest of the best solutions, so a rule that prunes it is at fault.
    fn missed_solution(
        &self,
        sample: &mut Sample,
        view: &mut dyn View,
        ways: &[Way],
        start: usize,
    ) -> Error {
        let (mut states, mut moves) = (vec![start], Vec::new());
        while let Some(step) = sample.first_move(view, ways, states[moves.len()]) {
            states.push(step.to);
            moves.push(step);
        }
        let numbers: Vec<_> = moves.iter().map(|step| step.number).collect();
        let pruned = view.first_pruned(&numbers);
        let stretch = pruned.clone().unwrap_or(0..moves.len().min(8));
        let positions: Vec<_> = moves[stretch.clone()].iter().map(|step| step.position).collect();
        let finding = format!(
            "the search misses a solution that costs {}: it {} the moves {positions:?} from {} to {}",
            ways[start].cost,
            if pruned.is_some() { "prunes" } else { "begins with" },
            view.show(states[stretch.start]),
            view.show(states[stretch.end]),
        );
        Error::unsound(finding, pruned.map_or_else(|| self.cures(), |_| PRUNING_CURE.into()))
    }
}
