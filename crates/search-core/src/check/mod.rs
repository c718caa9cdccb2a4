//! Tests of a space and its heuristics against exhaustive search.

mod dominance;
mod explore;
mod heuristics;
mod report;
mod spaces;
mod tables;

pub use report::{Counterexample, ExploreError, Flaw, Verdict};

use crate::SearchSpace;
use crate::cost::Arithmetic;
use crate::run::successor;
use std::fmt;

/// Explores a small space completely, or [samples](Self::sample) a large one, and then looks for
/// counterexamples in it.
///
/// ```
/// use search_core::check::{Checker, Flaw};
/// use search_core::from_fn;
///
/// let ring = from_fn(|&n: &u32| [((n + 1) % 10, 1), ((n + 9) % 10, 1)], |&n| n == 0);
/// let checker = Checker::explore(&ring, [5], 1000)?;
/// checker.admissible(&|&n: &u32| n.min(10 - n))?;
/// let found = checker.admissible(&|&n: &u32| n).unwrap_err();
/// assert_eq!((found.flaw, found.state), (Flaw::Inadmissible, 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checker<'a, S: SearchSpace> {
    space: &'a S,
    /// The states, whatever their keys, each with its least cost to a goal by way of the others.
    states: Vec<(S::State, Option<S::Cost>)>,
    is_complete: bool,
}

impl<S: SearchSpace> Checker<'_, S> {
    /// Each state with its true cost to a goal, or `None` if it reaches none. In a sample the cost
    /// is that of the best path within the sample.
    pub fn exact_costs(&self) -> impl Iterator<Item = (&S::State, Option<S::Cost>)> {
        self.states.iter().map(|(state, cost)| (state, *cost))
    }

    /// Whether it holds every reachable state, so that a check that passes is a proof.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn each_state<'s>(
        &'s self,
        flaw: Flaw,
        mut fault: impl FnMut(&'s S::State, Option<S::Cost>) -> Option<String>,
    ) -> Verdict<S> {
        for (state, exact) in self.exact_costs() {
            if let Some(detail) = fault(state, exact) {
                return Err(Counterexample { flaw, state: state.clone(), action: None, detail });
            }
        }
        Ok(())
    }

    fn each_action(
        &self,
        flaw: Flaw,
        mut fault: impl FnMut(&S::State, &S::Action, &S::State, S::Cost) -> Option<String>,
    ) -> Verdict<S> {
        for (state, _) in &self.states {
            for action in self.space.actions(state) {
                let (child, cost) = successor(self.space, state, action.clone());
                if !cost.is_wall()
                    && let Some(detail) = fault(state, &action, &child, cost)
                {
                    let (state, action) = (state.clone(), Some(action));
                    return Err(Counterexample { flaw, state, action, detail });
                }
            }
        }
        Ok(())
    }
}

impl<S: SearchSpace> fmt::Debug for Checker<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Checker").field("states", &self.states.len()))
            .field("is_complete", &self.is_complete)
            .finish()
    }
}
