//! How the bound grows from pass to pass.

use super::duplicates::DuplicatePolicy;
use crate::run::Total;
use crate::{Cost, SearchSpace};

/// How the bound of the next pass is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    /// One more move.
    Depth,
    /// The least f that was cut off.
    Least,
    /// The same, and each pass looks ahead from its most promising nodes.
    Probing,
    /// A step that doubles until the work does.
    DoublingWork,
    /// The first f plus a margin that doubles, exclusive.
    Margin,
    /// No bound but the best solution.
    SinglePass,
}

impl Schedule {
    /// A rule of dominance keeps a cheapest solution, and may lose all the shortest.
    pub fn prepare<S: SearchSpace, D: DuplicatePolicy<S>>(self, mut policy: D) -> D {
        if self != Self::Depth {
            policy.allow_dominance();
        }
        policy
    }
}

/// The bounds on f of the passes so far.
pub(super) struct BoundPlanner<C: Cost> {
    /// The last one, or `None` before the first pass.
    bound: Option<Total<C>>,
    step: Total<C>,
    last_work: u64,
}

impl<C: Cost> BoundPlanner<C> {
    pub fn new() -> Self {
        Self { bound: None, step: Total::ZERO, last_work: 0 }
    }

    /// The last bound has been raised to `bound`.
    pub fn raise(&mut self, bound: Total<C>) {
        self.bound = self.bound.max(Some(bound));
    }

    /// The bound after a pass that took `work` expansions and cut off nothing below `least_cut`.
    pub fn next(
        &mut self,
        schedule: Schedule,
        least_cut: Total<C>,
        work: u64,
        least_step: C,
    ) -> Total<C> {
        let doubled = self.step + self.step;
        let bound = match (schedule, self.bound) {
            (Schedule::SinglePass, _) => Total::UNBOUNDED,
            (Schedule::DoublingWork, Some(last)) => {
                if work < 2 * self.last_work {
                    self.step = doubled.max(least_cut.minus(last));
                } else if work > 4 * self.last_work {
                    self.step = self.step.times(0.5);
                }
                least_cut.max(last + self.step)
            }
            (Schedule::Margin, Some(last)) => {
                // The unit comes from the space, so that it makes no difference what that is.
                self.step = match Total::of(least_step) {
                    _ if doubled > Total::ZERO => doubled,
                    Ok(unit) if unit > Total::ZERO => unit,
                    _ => least_cut.minus(last),
                };
                last + self.step
            }
            _ => least_cut,
        };
        self.last_work = work;
        *self.bound.insert(bound)
    }
}
