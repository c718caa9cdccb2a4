//! The result of a job, whatever the puzzle and its type of cost.

use crate::Method;
use search_core::{Cost, Limits, Stats, Status};
use std::fmt;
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
