//! The result of a job, whatever the puzzle and its type of cost.

use crate::{Method, Puzzle};
use search_core::{Cost, Limits, PathOf, Stats, Status};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A cost of any type. It displays as the cost does.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    text: String,
    number: f64,
}

impl Amount {
    pub(crate) fn new(cost: impl Cost) -> Self {
        let text = cost.to_string();
        // An `f32` that shows as 0.1 is another number as an `f64`.
        Self { number: text.parse().unwrap_or(cost.to_f64()), text }
    }

    /// The bound of a shard that holds no solution at any cost. Every reader of JSON keeps it exact.
    pub(super) fn beyond_any() -> Self {
        Self::new((1u64 << 53) - 1)
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        self.number
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// How a [`Job`](crate::Job) ended.
pub struct Answer {
    /// Solved, without a solution, or stopped.
    pub status: Status,
    /// The cost of the solution, or of the best one so far.
    pub cost: Option<Amount>,
    /// The number of its moves.
    pub length: usize,
    /// No solution is cheaper.
    pub lower_bound: Amount,
    /// Whether the solution is proved cheapest.
    pub is_optimal: bool,
    /// The work done. Its time is that of the whole job.
    pub stats: Stats,
    /// The algorithm.
    pub method: Method,
    /// The last heuristic that was used, if any.
    pub heuristic: Option<&'static str>,
    /// The time that went into building, loading and awaiting tables.
    pub table_time: Duration,
    /// Whether a limit struck before a table that the search needs was ready.
    pub lacks_table: bool,
    pub(crate) is_of_part: bool,
    pub(crate) limits: Limits,
    pub(crate) details: Vec<(&'static str, Vec<Amount>)>,
    pub(crate) separator: &'static str,
    /// They are written on demand: a path of DFS may have millions.
    pub(super) steps: Box<dyn Steps>,
}

impl Answer {
    /// The moves of the solution in the puzzle's notation.
    pub fn moves(&self) -> impl Iterator<Item = String> {
        (0..self.length).map_while(|index| self.steps.notation(index))
    }

    /// The cost of each move.
    pub fn move_costs(&self) -> impl Iterator<Item = f64> {
        (0..self.length).map_while(|index| self.steps.cost(index))
    }

    /// The start and the state after each move, if the puzzle draws them.
    pub fn drawings(&self) -> impl Iterator<Item = String> {
        (0..=self.length).map_while(|index| self.steps.drawing(index))
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, cost, .. } = self;
        f.debug_struct("Answer").field("status", status).field("cost", cost).finish_non_exhaustive()
    }
}

pub(super) trait Steps: Send {
    fn notation(&self, index: usize) -> Option<String>;
    fn cost(&self, index: usize) -> Option<f64>;
    fn drawing(&self, index: usize) -> Option<String>;
}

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
        if (sum - claimed.number).abs() > 1e-6 * sum {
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
        Some(Amount::new(self.puzzle.apply_to_copy(before, action.clone()).1).number)
    }

    fn drawing(&self, index: usize) -> Option<String> {
        let state = self.path.as_ref().map_or(Some(&self.start), |path| path.states.get(index));
        Some(self.puzzle.draw(state?)?.trim_end_matches('\n').to_owned())
    }
}
