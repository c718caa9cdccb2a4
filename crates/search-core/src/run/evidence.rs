//! What an engine can prove about all solutions, and the guarantee that follows.

use super::{LeftOut, Total};
use crate::{Cost, Guarantee, Heuristic, Outcome, SearchSpace};

/// A fact about every solution, for [`Run::prove`](crate::engine::Run::prove).
///
/// Each constructor states what must be true. A distance from the start, such as the radius of a
/// search that tests no goals, is none of these. Paths that the run did not
/// [admit](crate::engine::Run::admits) may be ignored: it allows for them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Evidence<C: Cost>(Fact<C>);

#[derive(Clone, Copy, Debug)]
enum Fact<C: Cost> {
    Nothing,
    /// No solution costs less than `total` over `factor`.
    Cost {
        total: Total<C>,
        factor: f64,
    },
    /// No solution has fewer actions, and no action costs less.
    Length {
        moves: u64,
        least_step: Total<C>,
    },
}

impl<C: Cost> Evidence<C> {
    /// Some cheapest solution passes through a node that is still to be searched, or has been
    /// offered; and none of those nodes or solutions has a lower g + h than `f`.
    ///
    /// It proves nothing if `heuristic` says that it is not admissible.
    pub fn least_f<S: SearchSpace<Cost = C>>(f: Total<C>, heuristic: &impl Heuristic<S>) -> Self {
        Self::least_weighted_f(f, 1.0, heuristic)
    }

    /// Like [`least_f`](Self::least_f), for g + `weight` × h.
    pub(crate) fn least_weighted_f<S: SearchSpace<Cost = C>>(
        f: Total<C>,
        weight: f64,
        heuristic: &impl Heuristic<S>,
    ) -> Self {
        let fact = Fact::Cost { total: f, factor: weight.max(1.0) };
        Self(if heuristic.is_admissible() { fact } else { Fact::Nothing })
    }

    /// Every path of fewer than `moves` actions has been tested, and none is a solution.
    pub fn fewest_moves<S: SearchSpace<Cost = C>>(moves: u64, space: &S) -> Self {
        let least_step = Total::of(space.least_action_cost()).unwrap_or(Total::ZERO);
        Self(Fact::Length { moves, least_step })
    }

    /// What another search of the same problem has proved.
    pub(crate) fn of_outcome<State, Action>(outcome: &Outcome<State, Action, C>) -> Self {
        Self::no_solution_below(Total::of(outcome.lower_bound).unwrap_or(Total::ZERO))
    }

    /// No solution costs less than `total`, by an argument of the engine's own.
    pub fn no_solution_below(total: Total<C>) -> Self {
        Self(Fact::Cost { total, factor: 1.0 })
    }
}

/// The strongest evidence so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proved<C: Cost> {
    pub lower: Total<C>,
    pub fewest_moves: Option<u64>,
    /// A solution that costs no more than the total is within the factor.
    within: Option<(Total<C>, f64)>,
}

impl<C: Cost> Proved<C> {
    pub const NOTHING: Self = Self { lower: Total::ZERO, fewest_moves: None, within: None };

    #[inline(never)]
    pub fn add(&mut self, Evidence(fact): Evidence<C>, left_out: &LeftOut) {
        let cap = Total::from_code(left_out.least_f);
        let lower = match fact {
            Fact::Nothing => return,
            Fact::Cost { total, factor: 1.0 } => total.min(cap),
            Fact::Cost { total, factor } => {
                let capped = (total.min(cap), factor);
                self.within = self.within.filter(|known| known.0 > capped.0).or(Some(capped));
                total.times(factor.recip()).min(cap)
            }
            Fact::Length { moves, least_step } => {
                let moves = moves.min(left_out.least_length);
                self.fewest_moves = self.fewest_moves.max(Some(moves));
                least_step.times(moves as f64)
            }
        };
        // Rounding alone proves nothing beyond the limit on cost.
        let most = Total::from_code(left_out.max_cost);
        self.lower = self.lower.max(if lower.exceeds(most) { lower } else { lower.min(most) });
    }

    /// Whether the lower bound has reached `cost`.
    pub fn meets(&self, cost: Total<C>) -> bool {
        !cost.exceeds(self.lower)
    }

    /// What holds for a solution. The lower bound is squared with it.
    pub fn guarantee(&mut self, cost: Total<C>, moves: u64) -> Guarantee {
        // A bound above a real solution shows that the heuristic overestimates.
        let is_refuted = self.lower.plainly_exceeds(cost);
        let is_cheapest = !is_refuted && self.meets(cost);
        if is_refuted {
            (self.lower, self.within) = (Total::ZERO, None);
        } else if is_cheapest {
            self.lower = cost;
        }
        match self.within {
            _ if self.fewest_moves.is_some_and(|fewest| moves <= fewest) => Guarantee::FewestMoves,
            _ if is_cheapest => Guarantee::Cheapest,
            Some((total, factor)) if !cost.exceeds(total) => Guarantee::WithinFactor(factor),
            _ => Guarantee::None,
        }
    }
}
