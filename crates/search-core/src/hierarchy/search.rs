//! Raises the slack until one direction finds a solution within it.

use super::Hierarchy;
use super::prover::{Prover, Verdict};
use crate::cost::{Arithmetic, estimate_level};
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::Budget;
use crate::path::replay;
use crate::{Error, Guarantee, Limits, Observer, Search, SearchResult, SearchSpace, Status};

/// The expansions in a direction's turn.
const TURN: u64 = 256;
/// The direction that settled the last slack is likely to settle the next, so its turn is longer.
const FAVOURITE_TURN: u64 = 4 * TURN;

/// A hierarchical search: a cheapest solution, if the [`Hierarchy`] keeps its contract.
///
/// At the memory limit it forgets answers and goes on. If there is no solution and the estimate
/// does not see that, it never ends: put it in a [`Portfolio`](crate::Portfolio) with a search that
/// does. Its counts include the work on parts. The [module](crate::hierarchy) has an example.
#[must_use]
pub struct Hierarchical<'a, S: SearchSpace, H: Hierarchy<S>> {
    engine: Engine<'a, S, H>,
    ledger: Ledger<S>,
}

struct Engine<'a, S: SearchSpace, H: Hierarchy<S>> {
    space: &'a S,
    /// Forwards, and perhaps backwards: each with the state that it starts from.
    directions: Vec<(S::State, Prover<S, H>)>,
    current: usize,
    favourite: usize,
    end_of_turn: u64,
    slack: u32,
}

impl<'a, S: SearchSpace, H: Hierarchy<S>> Hierarchical<'a, S, H> {
    /// A search from `start`.
    pub fn new(space: &'a S, start: S::State, hierarchy: H) -> Self {
        let directions = vec![(start, Prover::new(hierarchy))];
        let engine =
            Engine { space, directions, current: 0, favourite: 0, end_of_turn: 0, slack: 0 };
        Self { engine, ledger: Ledger::new(Budget::default()) }
    }

    /// Also searches from the only goal towards the start, in turns; one way is often far cheaper.
    ///
    /// `hierarchy` must lead back to the start, with the same unit, and estimate the goal as the
    /// forward one estimates the start.
    pub fn or_backwards(mut self, goal: S::State, hierarchy: H) -> Self {
        self.engine.directions.truncate(1);
        self.engine.directions.push((goal, Prover::new(hierarchy)));
        self
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Search<S> for Hierarchical<'_, S, H> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.ledger.run(limits, observer, |ledger, meter| self.engine.advance(ledger, meter))
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Engine<'_, S, H> {
    fn advance(&mut self, ledger: &mut Ledger<S>, meter: &mut Meter<S>) -> Result<Status, Halt> {
        if !S::Cost::IS_EXACT {
            return Err(Error::UnsupportedCost.into());
        }
        let (start, Prover { hierarchy, .. }) = &self.directions[0];
        let Some(base) = estimate_level(hierarchy.estimate(start))? else {
            return Ok(Status::Exhausted);
        };
        let unit = hierarchy.unit().level();
        if ledger.stats.iterations == 0 {
            self.begin_pass(ledger);
        }
        loop {
            ledger.raise_lower(base.saturating_add(unit.saturating_mul(self.slack.into())));
            meter.check(ledger)?;
            if ledger.stats.expanded >= self.end_of_turn {
                self.begin_turn((self.current + 1) % self.directions.len(), ledger);
            }
            let prover = &mut self.directions[self.current].1;
            match prover.advance(self.end_of_turn.min(meter.next_poll), ledger)? {
                Verdict::Paused => {}
                Verdict::Beyond if self.slack >= u32::MAX / 2 => {
                    return Err(Error::CostOverflow.into());
                }
                Verdict::Beyond => {
                    (self.slack, self.favourite) =
                        (prover.hierarchy.next_slack(self.slack), self.current);
                    self.begin_pass(ledger);
                }
                Verdict::Within(mut states) => {
                    if self.current > 0 {
                        states.reverse();
                    }
                    ledger.offer(replay(self.space, states)?, meter);
                    // The guarantee follows when the replayed cost meets the bound.
                    return Ok(Status::Solved(Guarantee::None));
                }
            }
        }
    }

    fn begin_pass(&mut self, ledger: &mut Ledger<S>) {
        ledger.stats.iterations += 1;
        for (root, prover) in &mut self.directions {
            prover.ask(root.clone(), self.slack, true);
        }
        self.begin_turn(self.favourite, ledger);
    }

    fn begin_turn(&mut self, direction: usize, ledger: &Ledger<S>) {
        let turn = if direction == self.favourite { FAVOURITE_TURN } else { TURN };
        (self.current, self.end_of_turn) = (direction, ledger.stats.expanded + turn);
    }
}
